"""The one shape to which every source of ratings is brought: a header, if any, and labelled rows of cells."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .names import LABELS, squashed

MOST_ROWS = 5_000_000
SAMPLED_ROWS = 200
STEPS = (4999, 997, 211, 31)
EMPTY = {"", "NA", "#N/A"}  # as R and spreadsheets write a missing score; as words they are words
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,.'\s]\d{3})+")

Row = tuple[str, list[Any]]  # what an error message calls the row, and its cells


@dataclass
class Table:
    """Rows may be short. The last two fields are set where the source or its format leaves no doubt."""

    source: str
    header: list[str]  # empty if there is none
    rows: list[Row]
    word_position: int | None = None
    scale: tuple[float, float] | None = None

    @cached_property
    def width(self) -> int:
        return max(len(self.header), max((len(cells) for _, cells in self.rows), default=0))

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of each heading, in its squashed form."""
        return {squashed(heading): at for at, heading in enumerate(self.header)}

    def heading(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def column(self, at: int) -> list[Any]:
        return [cells[at] if at < len(cells) else None for _, cells in self.rows]

    def sample(self, at: int) -> list[Any]:
        """Filled cells from all over a column, enough to judge it by."""
        if at not in self._samples:
            filled = [cell for cell in self.column(at) if cell is not None and cell != ""]
            # A prime step cannot fall in with the period of a table that has a row for each word and category.
            step = next((prime for prime in STEPS if len(filled) // prime >= SAMPLED_ROWS), 1)
            self._samples[at] = [cell for cell in filled[::step] if not is_empty(cell)]
        return self._samples[at]

    @cached_property
    def _samples(self) -> dict[int, list[Any]]:
        return {}

    def numbers(self, at: int, name: str, as_labels: bool = False) -> list[float]:
        """A column's scores, with NaN for an empty cell. Any other cell that holds no score is an error."""
        cells = self.column(at)
        values = list(map(_sign if as_labels else number, cells))
        for (row, _), cell, value in zip(self.rows, cells, values, strict=True):
            if not (math.isfinite(value) or is_empty(cell)):
                wanted = "positive, negative or neutral" if as_labels else "a number"
                advice = ". A formula has no value until a spreadsheet program saves it" * str(cell).startswith("=")
                raise ValueError(f"{self.source}, {row}: the {name} score {cell!r:.80} is not {wanted}{advice}")
        return values


def without_thousands(table: Table) -> Table:
    """For a layout whose numbers are all whole, in which a spreadsheet may have written 2009 as 2,009 or 2.009."""

    def whole(cell: Any) -> Any:
        return re.sub(r"[^-\d]", "", cell) if isinstance(cell, str) and THOUSANDS.fullmatch(cell) else cell

    return replace(table, rows=[(row, list(map(whole, cells))) for row, cells in table.rows])


def number(cell: Any) -> float:
    """The cell's value, allowing a decimal comma and a typographic minus. NaN if it is not a number."""
    if isinstance(cell, str):
        if "_" in cell:  # Python reads the phrase 9_11 as 911
            return math.nan
        cell = cell.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def is_number(cell: Any) -> bool:
    return math.isfinite(number(cell))


def is_label(cell: Any) -> bool:
    return math.isfinite(_sign(cell))


def _sign(cell: Any) -> float:
    return LABELS.get(str(cell).strip().lower(), math.nan)


def is_empty(score: Any) -> bool:
    if isinstance(score, str):
        return score.strip() in EMPTY
    return score is None or str(score) in ("nan", "<NA>")  # NumPy's and pandas's own


def mostly(test: Any, items: list[Any]) -> bool:
    """Whether more than half of the items pass a test."""
    return 2 * sum(bool(test(item)) for item in items) > len(items)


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
