"""Finds the row that names a table's columns, which may lie below a title or be missing."""

from statistics import median_low
from typing import NamedTuple

from .cells import is_figure, is_heading, name_key, word_count
from .table import ReadOptions, Row, cell_text

SEARCHED_ROWS = 30
COMPARED_ROWS = 100
COMPARED_COLUMNS = 50
SENTENCE_WORDS = 4  # a cell with so many words is no ordinary heading

Cells = list[str]


class Top(NamedTuple):
    """The rows above a table's data."""

    preamble: tuple[Row, ...]
    header: Cells | None

    @property
    def height(self) -> int:
        """How many rows these are."""
        return len(self.preamble) + (self.header is not None)

    def headings(self, width: int) -> Cells:
        """A name for each of `width` columns. Without a header they are named by position."""
        if self.header is None:
            return [str(position) for position in range(width)]
        return self.header + [""] * (width - len(self.header))


def find_top(rows: list[Row], options: ReadOptions, name: str) -> Top:
    """Divide a table's first rows into a preamble, a header and data. `name` is the file's."""
    if options.header_row == 0:
        return Top((), None)
    texts = [_trimmed(row) for row in rows[: SEARCHED_ROWS + COMPARED_ROWS]]
    if not any(texts):
        raise ValueError(f"{name} is empty, or its first {SEARCHED_ROWS + COMPARED_ROWS} rows are")
    if options.header_row is None:
        position, is_header = _first_table_row(texts, options.columns, name)
    elif options.header_row <= len(rows):
        position = options.header_row - 1
        is_header = True
    else:
        raise ValueError(f"--header-row must be one of the first {len(rows):,} rows of {name}")
    header = list(map(cell_text, rows[position])) if is_header else None
    return Top(tuple(rows[:position]), header)


def _trimmed(row: Row) -> Cells:
    """The cells as text, up to the last that is filled."""
    cells = [cell_text(cell).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _first_table_row(rows: list[Cells], names: tuple[str, ...], name: str) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header."""
    filled = [position for position, row in enumerate(rows) if row]
    # Judged by the later rows, since a short table may have more rows above it than in it.
    width = median_low(len(rows[position]) for position in filled[len(filled) // 2 :])
    searched = filled[:SEARCHED_ROWS]
    # A lone cell above a wider table is its title.
    searched = [position for position in searched if len(rows[position]) >= min(width, 2)] or searched

    scores = {position: _header_score(rows, position, names) for position in searched}
    wanted = {name_key(column) for column in names if not column.isdecimal()}
    naming = [position for position in searched if wanted.intersection(map(name_key, rows[position]))]
    # Further down, a name may be only a value, as "comment" is in a column of types.
    naming = [position for position in naming if scores[position] > 0 or position == searched[0]]

    candidates = []
    for position in naming or searched:
        candidates.append(position)
        is_data = scores[position] < 0 or (scores[position] == 0 and _has_sentence(rows[position]))
        is_set_apart = position + 1 not in filled
        if is_data and len(rows[position]) >= width and not is_set_apart:
            break
    best = max(candidates, key=lambda position: (scores[position], sum(map(bool, rows[position]))))
    if naming or scores[best] > 0:
        return best, True

    first = searched[0]
    if scores[first] < 0 or _has_sentence(rows[first]):
        return first, False
    if len(rows[first]) > 1 and any(map(_has_sentence, rows[first + 1 :])):
        return first, True
    raise ValueError(
        f"cannot tell whether row {first + 1} of {name}, {rows[first]!r:.80}, names the columns: "
        f"pass --header-row {first + 1} if it does, or --header-row 0 if there is no header"
    )


def _header_score(rows: list[Cells], position: int, names: tuple[str, ...]) -> int:
    """How many of a row's cells look like headings, less how many look like the rest of their column."""
    row = rows[position]
    filled = [cell for cell in row if cell]
    if len(filled) > 1 and filled == [str(number) for number in range(len(filled))]:
        return len(row)  # pandas numbers the columns that have no names
    others = [other for other in rows if other != row]  # files that were joined repeat their header
    score = 0
    for column, cell in enumerate(row[:COMPARED_COLUMNS]):
        if not cell:
            continue
        below = _filled_cells(rows[position + 1 :], column)
        holds_figures = 2 * sum(map(is_figure, below)) > len(below)
        if cell in _filled_cells(others, column) or (holds_figures and is_figure(cell)):
            score -= 1
        else:
            score += holds_figures + is_heading(cell, names)
    return score


def _filled_cells(rows: list[Cells], column: int) -> Cells:
    return [row[column] for row in rows if column < len(row) and row[column]]


def _has_sentence(row: Cells) -> bool:
    """A survey's headings are questions, so those do not count."""
    return any(word_count(cell) >= SENTENCE_WORDS and not cell.endswith(("?", ":")) for cell in row)
