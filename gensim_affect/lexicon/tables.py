"""The one shape to which every source of ratings is brought: a header, if any, and labelled rows of cells."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import mode
from typing import Any

from .columns import DIMENSIONS, LABELS, is_empty, is_warriner, names_a_column, number

MOST_ROWS = 5_000_000
SAMPLED_ROWS = 200
BROKEN_NUMBER = re.compile(r"[-+.,(]*\d\S*|#\S+[!?]|[-+]?(inf|infinity|nan)|n/a", re.IGNORECASE)

Row = tuple[str, list[Any]]  # what an error message calls the row, and its cells


@dataclass
class Table:
    source: str
    header: list[str]  # empty if there is none
    rows: list[Row]
    word_position: int | None = None  # set where the source leaves no doubt
    scale: tuple[float, float] | None = None  # set for a published lexicon

    def __post_init__(self) -> None:
        if is_warriner(self.header):
            self.scale = (1, 9)


def check_row_count(count: int, source: object) -> None:
    if count > MOST_ROWS:
        raise ValueError(f"{source} has more than {MOST_ROWS:,} rows, the limit for a lexicon")


def memory_table(ratings: Any) -> Table:
    if not hasattr(ratings, "items"):
        raise TypeError(f"a lexicon is a name, a path, a dict, a DataFrame or a Lexicon, not {type(ratings).__name__}")
    check_row_count(len(ratings), "the lexicon")
    if hasattr(ratings, "columns"):
        return _frame_table(ratings)
    return pairs_table("the lexicon", list(ratings.items()), getattr(ratings, "name", None) or "valence")


def pairs_table(source: str, pairs: list[tuple[Any, Any]], name: str = "valence") -> Table:
    """From words, each with a score or with a mapping of column name to score."""
    names = list({key: None for _, score in pairs if isinstance(score, Mapping) for key in score}) or [name]
    rows = []
    for word, score in pairs:
        scores = map(score.get, names) if isinstance(score, Mapping) else [score]
        rows.append((f"word {word!r}", [word, *scores]))
    return Table(source, ["word", *map(str, names)], rows, word_position=0)


def _frame_table(frame: Any) -> Table:
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = [(f"row {label!r}", row) for label, row in zip(frame.index, cells, strict=True)]
    header = [str(name) for name in frame.columns]
    if frame.index.dtype.kind not in "iuf":
        # The index may hold the words. It comes last, so that positions in `columns` are the frame's own.
        header.append(str(frame.index.name or "index"))
        for word, row in zip(frame.index, cells, strict=True):
            row.append(word)
    return Table("the DataFrame", header, rows)


def is_entry(cells: list[str]) -> bool:
    """Whether these cells may be a word and its score."""
    return sum(map(bool, cells)) > 1 and (_has_number(cells) or any(cell.lower() in LABELS for cell in cells))


def grid_table(source: str, rows: list[Row]) -> Table:
    """From rows of text, among which the header is yet to be found."""
    if not any(is_entry(cells) for _, cells in rows[:SAMPLED_ROWS]):
        raise ValueError(
            f"{source} has no column of scores. A lexicon file is a table of words with numbers or labels, "
            "or a list of words with 'positive' or 'negative' in its name"
        )
    start, header = _find_header([cells for _, cells in rows[:SAMPLED_ROWS]])
    rows = rows[start:]
    if header:
        return Table(source, header, rows)
    if all(len(cells) >= 4 and cells[3].startswith("[") for _, cells in rows):  # VADER's layout
        return Table(source, ["word", "valence", "sd", "raw ratings"], rows, word_position=0, scale=(-4, 4))
    sample = [cells for _, cells in rows[:SAMPLED_ROWS]]
    if 2 * sum(map(_is_like_nrc_vad, sample)) > len(sample):
        return Table(source, ["word", *DIMENSIONS], rows, word_position=0)
    return Table(source, [], rows)


def _has_number(cells: list[str]) -> bool:
    return any(math.isfinite(number(cell)) for cell in cells)


def _is_like_nrc_vad(cells: list[str]) -> bool:
    return len(cells) >= 4 and not any(cells[4:]) and all(0 <= number(cell) <= 1 for cell in cells[1:4])


def _find_header(rows: list[list[str]]) -> tuple[int, list[str]]:
    """Where the entries start, and the header above them. Titles and notes before it are passed over."""
    if [cell for cell in rows[0] if cell] in (["0", "1"], ["0", "1", "2", "3"]):  # pandas's names for unnamed columns
        return 1, []
    for at, cells in enumerate(rows):
        if not _has_number(cells) and len(set(filter(None, map(names_a_column, cells)))) > 1:
            return at + 1, cells
    entries = [cells for cells in rows if is_entry(cells)]
    scored = list(filter(_has_number, entries))
    if 2 * len(scored) >= len(entries):
        entries = scored  # so "word, positive, negative" is their header
    width = mode(sum(map(bool, cells)) for cells in entries)
    start = rows.index(entries[0])
    while start and _is_unrated_or_mistyped(rows[start - 1], like=entries[0]):
        start -= 1
    above = rows[start - 1] if start else []
    is_header = len(above) >= width and sum(map(bool, above)) >= max(2, width - 1)
    return start, above if is_header else []


def _is_unrated_or_mistyped(cells: list[str], like: list[str]) -> bool:
    """Such a row is no header, although it holds no score."""
    if len(cells) != len(like):
        return False
    for cell, model in zip(cells, like, strict=True):
        is_score = is_entry([model, model])
        if is_score and not (is_empty(cell) or BROKEN_NUMBER.fullmatch(cell)):
            return False
        if not is_score and model and not cell:
            return False
    return True
