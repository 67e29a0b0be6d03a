"""Decides which columns of a table hold the words and the ratings, and reads them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from .names import CATEGORIES, VAD, category_of, meaning_of, squashed
from .scales import Scores
from .tables import Table, is_label, is_number, mostly, number

Column = str | int
Columns = Column | Sequence[Column] | Mapping[str, Column]

NOT_RATINGS = re.compile(
    r"^(|(word|row|item)?(id|no|nr|n|num|number)|row|idx|unnamed\d*|len|length|var|se|sem|dev|sigma)$"
    r"|index|rank|count|freq|raters|deviation|variance|std|stdev|^sd|sd$"
)


def listed_columns(columns: Columns) -> list[Column]:
    if isinstance(columns, Mapping):
        return list(columns.values())
    return [columns] if isinstance(columns, Column) else list(columns)


def column_scores(table: Table, word_at: int, at: int, dimension: str) -> Scores:
    """The words that a column rates, with their scores."""
    rows = [(row, cells) for row, cells in table.rows if word_at < len(cells) and cells[word_at] not in (None, "")]
    table = replace(table, rows=rows)
    has_labels = mostly(is_label, table.sample(at))
    values = table.numbers(at, dimension, has_labels)
    is_rated = [not math.isnan(value) for value in values]
    if not any(is_rated):
        raise ValueError(f"{table.source} rates no word for {dimension}")
    for row, cells in table.rows if 0 < len(table.header) < table.width else ():
        if any(str(cell).isdecimal() for cell in cells[len(table.header) :]):
            raise ValueError(f"{table.source}, {row}: there are more cells than headings, as after a decimal comma")
    names = [row for row, _ in rows]
    words, values, names = (list[Any](compress(items, is_rated)) for items in (table.column(word_at), values, names))
    return Scores(table.source, words, values, names, table.scale, are_ratings=has_labels)


def word_position(table: Table, word_column: Column | None) -> int:
    if word_column is not None:
        return _position(table, word_column)
    if table.word_position is not None:
        return table.word_position
    meanings = list(map(meaning_of, table.header))
    if "word" in meanings:
        return meanings.index("word")
    wordy = [at for at in text_positions(table) if not mostly(is_label, table.sample(at))]
    if len(wordy) > 1:
        wordy = [at for at in wordy if not names_dimensions(table, at)]
    if len(wordy) == 2 and all(repeats(table, at) for at in wordy):
        # A row for each word and category, in a language whose categories are not known.
        wordy = [max(wordy, key=lambda at: len(set(map(str, table.column(at)))))]
    if len(wordy) != 1:
        raise _unclear(table, "the words", "word_column")
    return wordy[0]


def text_positions(table: Table) -> list[int]:
    return [at for at in range(table.width) if mostly(_is_text, table.sample(at))]


def _is_text(cell: object) -> bool:
    return not is_number(cell)


def names_dimensions(table: Table, at: int) -> bool:
    return mostly(lambda cell: str(cell).strip().lower() in {*CATEGORIES, *VAD}, table.sample(at))


def repeats(table: Table, at: int) -> bool:
    """Whether a column's values come at least twice on average."""
    return 2 * len(set(map(str, table.column(at)))) <= len(table.rows)


def rating_positions(table: Table, columns: Columns | None, word_at: int) -> dict[str, int]:
    """The position of each dimension."""
    if isinstance(columns, Mapping):
        return {name: _position(table, column) for name, column in columns.items()}
    if columns is not None:
        return _named(table, [_position(table, column) for column in listed_columns(columns)])
    if named := vad_positions(table):
        return named
    possible = [at for at in range(table.width) if at != word_at and _may_be_rating(table, at, word_at)]
    scores = [at for at in possible if not mostly(is_label, table.sample(at))]
    # Beside labels, signed scores say more. Unsigned ones may be strengths or confidences.
    if len(scores) == 1 and any(number(cell) < 0 for cell in table.column(scores[0])):
        possible = scores
    if len(possible) != 1:
        raise _unclear(table, "the ratings", "columns")
    return _named(table, possible)


def vad_positions(table: Table) -> dict[str, int]:
    meanings = list(map(meaning_of, table.header))
    return _named(table, [at for name in VAD for at, meaning in enumerate(meanings) if meaning == name])


def _named(table: Table, positions: list[int]) -> dict[str, int]:
    """A lone column is valence, unless its heading names another dimension."""
    named = {}
    for at in positions:
        heading = table.heading(at)
        if (meaning := meaning_of(heading)) in VAD:
            named[meaning] = at
        elif len(positions) > 1:
            named[category_of(heading) or heading.lower()] = at
        elif category_of(heading) not in (None, "happiness"):  # labMT's happiness runs from sad to happy
            named[str(category_of(heading))] = at
        else:
            named["valence"] = at
    if "" in named or len(named) != len(positions):
        raise ValueError(
            f"{table.source}: say which column is which, as in columns={{'valence': 1, 'arousal': 2}} or "
            "--columns valence=1 arousal=2"
        )
    return named


def _position(table: Table, column: Column) -> int:
    if isinstance(column, int) and 0 <= column < table.width:
        return column
    for form in (str, squashed):
        found = [at for at, name in enumerate(table.header) if form(name) == form(str(column))]
        if len(found) == 1:
            return found[0]
    raise ValueError(f"{table.source} has no one column {column!r}. Its columns are {_listing(table)}")


def _may_be_rating(table: Table, at: int, word_at: int) -> bool:
    cells = table.sample(at)
    name = squashed(table.heading(at))
    if mostly(is_label, cells) or (meaning_of(name) == "score" and name != "label"):
        return True
    if not cells or mostly(_is_text, cells) or (at < len(table.header) and NOT_RATINGS.search(name)):
        return False
    values = sorted(map(number, filter(is_number, table.column(at))))
    counts_rows = values[0] in (0, 1) and values == [values[0] + row for row in range(len(values))]
    # A filtered table's index has gaps, but no scale has so many whole steps, each used once.
    are_ids = len(set(values)) == len(values) > 101 and values[0] >= 0 and all(map(float.is_integer, values))
    return not (are_ids or (counts_rows and (at < word_at or len(values) > 10)))


def _listing(table: Table) -> str:
    return ", ".join(map(repr, table.header)) or f"0 to {table.width - 1}, with no header"


def _unclear(table: Table, what: str, option: str) -> ValueError:
    flag = "--" + option.replace("_", "-")
    return ValueError(
        f"{table.source}: it is unclear which column holds {what}; pass {option}= or {flag}. "
        f"Its columns are {_listing(table)}"
    )
