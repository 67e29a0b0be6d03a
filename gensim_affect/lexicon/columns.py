"""Decides which columns of a table hold the words and the ratings."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

Column = str | int
Columns = Column | Sequence[Column] | Mapping[str, Column]

DIMENSIONS = ("valence", "arousal", "dominance")
WARRINER = {"vmeansum": "valence", "ameansum": "arousal", "dmeansum": "dominance"}
GLASGOW = {"val": "valence", "arou": "arousal", "dom": "dominance"}
WORD_NAMES = {"word", "words", "term", "token", "lemma", "phrase"}
SCORE_NAMES = {"score", "rating", "value", "mean", "polarity", "sentiment", "sentimentscore", "label"}
NOT_RATINGS = re.compile(
    r"^(|(word|row|item)?(id|no|nr|n|num|number)|row|idx|unnamed\d*|len|length|var|se|sem|dev|sigma)$"
    r"|index|rank|count|freq|raters|deviation|variance|std|stdev|^sd|sd$"
)
LABELS = {"positive": 1, "pos": 1, "negative": -1, "neg": -1, "neutral": 0, "neu": 0}
EMPTY = {"", "NA", "#N/A"}  # as R and spreadsheets write a missing score; as words they are words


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


def is_empty(score: Any) -> bool:
    if isinstance(score, str):
        return score.strip() in EMPTY
    return score is None or str(score) in ("nan", "<NA>")  # NumPy's and pandas's own


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def names_a_column(name: str) -> str | None:
    """What this heading usually means, if anything: "word", "score" or a dimension."""
    name = _squashed(name)
    if name in WORD_NAMES:
        return "word"
    if name in SCORE_NAMES:
        return "score"
    name = re.sub("^(mean|avg|average)|(mean|avg|average|score|rating)$", "", name)
    return name if name in DIMENSIONS else WARRINER.get(name) or GLASGOW.get(name)


def is_warriner(header: list[str]) -> bool:
    return any(_squashed(name) in WARRINER for name in header)


class Layout:
    """A table's columns. `header` may be empty, and rows may be short."""

    def __init__(self, source: str, header: list[str], rows: Sequence[list[Any]]) -> None:
        self.source = source
        self.header = header
        self.rows = rows
        self.width = max(len(header), *map(len, rows))
        self.meanings = [names_a_column(name) for name in header]

    def word_position(self, word_column: Column | None) -> int:
        if word_column is not None:
            return self._position(word_column)
        if "word" in self.meanings:
            return self.meanings.index("word")
        filled = filter(self._cells, range(self.width))
        wordy = [at for at in filled if not self._is_numeric(at) and not self.holds_labels(at)]
        if len(wordy) != 1:
            raise self._unclear("the words", "word_column")
        return wordy[0]

    def rating_positions(self, columns: Columns | None, word_position: int) -> dict[str, int]:
        """The position of each dimension."""
        if isinstance(columns, Mapping):
            return {name: self._position(column) for name, column in columns.items()}
        if columns is not None:
            listed = [columns] if isinstance(columns, Column) else columns
            return self._name(list(map(self._position, listed)))
        named = [at for name in DIMENSIONS for at, meaning in enumerate(self.meanings) if meaning == name]
        if named:
            return self._name(named)
        possible = [at for at in range(self.width) if at != word_position and self._may_be_rating(at, word_position)]
        scores = [at for at in possible if not self.holds_labels(at)]
        # Beside labels, signed scores say more. Unsigned ones may be strengths or confidences.
        if len(scores) == 1 and any(number(cell) < 0 for cell in self._cells(scores[0])):
            possible = scores
        if len(possible) != 1:
            raise self._unclear("the ratings", "columns")
        return self._name(possible)

    def holds_labels(self, at: int) -> bool:
        cells = self._cells(at)
        return 2 * sum(str(cell).strip().lower() in LABELS for cell in cells) > len(cells)

    def _name(self, positions: list[int]) -> dict[str, int]:
        named = {}
        for at in positions:
            heading = self.header[at] if at < len(self.header) else ""
            meaning = names_a_column(heading)
            if meaning in DIMENSIONS:
                named[meaning] = at
            elif len(positions) == 1:
                named["valence"] = at
            else:
                named[heading.lower()] = at
        if "" in named or len(named) != len(positions) or not named:
            raise ValueError(
                f"{self.source}: say which column is which, as in columns={{'valence': 1, 'arousal': 2}} or "
                "--columns valence=1 arousal=2"
            )
        return named

    def _position(self, column: Column) -> int:
        if isinstance(column, int) and 0 <= column < self.width:
            return column
        for form in (str, _squashed):
            found = [at for at, name in enumerate(self.header) if form(name) == form(str(column))]
            if len(found) == 1:
                return found[0]
        raise ValueError(f"{self.source} has no one column {column!r}. Its columns are {self._listing()}")

    def _cells(self, at: int) -> list[Any]:
        return [row[at] for row in self.rows if at < len(row) and not is_empty(row[at])]

    def _is_numeric(self, at: int) -> bool:
        cells = self._cells(at)
        return 2 * sum(math.isfinite(number(cell)) for cell in cells) >= max(len(cells), 1)

    def _may_be_rating(self, at: int, word_position: int) -> bool:
        if self.holds_labels(at):
            return True
        if at < len(self.header) and self.meanings[at] == "score":
            return _squashed(self.header[at]) != "label" or self._is_numeric(at)
        if not self._is_numeric(at) or (at < len(self.header) and NOT_RATINGS.search(_squashed(self.header[at]))):
            return False
        values = sorted(map(number, self._cells(at)))
        counts_rows = values[0] in (0, 1) and values == [values[0] + row for row in range(len(values))]
        # A filtered table's index has gaps, but no scale has so many whole steps, each used once.
        are_ids = len(set(values)) == len(values) > 101 and values[0] >= 0 and all(map(float.is_integer, values))
        is_index = counts_rows and (at < word_position or len(values) > 10)
        return not (are_ids or is_index)

    def _listing(self) -> str:
        return ", ".join(map(repr, self.header)) or f"0 to {self.width - 1}, with no header"

    def _unclear(self, what: str, option: str) -> ValueError:
        flag = "--" + option.replace("_", "-")
        return ValueError(
            f"{self.source}: it is unclear which column holds {what}; pass {option}= or {flag}. "
            f"Its columns are {self._listing()}"
        )
