"""Turns tables of scores into ratings in [-1, 1]."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .columns import Column, Columns, Layout, number
from .tables import Table

Scale = tuple[float, float] | Mapping[str, tuple[float, float]]

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none"}  # in a score's cell; as words they are words


class Score(NamedTuple):
    word: Any
    value: float
    table: Table
    row: str


def normalise(
    tables: Sequence[Table], scale: Scale | None, columns: Columns | None, word_column: Column | None
) -> dict[str, dict[Any, float]]:
    """Each dimension's ratings by word."""
    scores: dict[str, list[Score]] = defaultdict(list)
    for table in tables:
        for dimension, column in _read_scores(table, columns, word_column).items():
            scores[dimension] += column
    return {
        dimension: _rescale(dimension, column, scale.get(dimension) if isinstance(scale, Mapping) else scale)
        for dimension, column in scores.items()
    }


def _read_scores(table: Table, columns: Columns | None, word_column: Column | None) -> dict[str, list[Score]]:
    if not table.rows:
        raise ValueError(f"{table.source} rates no word")
    layout = Layout(table.source, table.header, [cells for _, cells in table.rows])
    word_at = table.word_position
    if word_at is None or word_column is not None:
        word_at = layout.word_position(word_column)
    scores: dict[str, list[Score]] = {}
    for dimension, at in layout.rating_positions(columns, word_at).items():
        scores[dimension] = []
        for row, cells in table.rows:
            word, cell = (cells[position] if position < len(cells) else None for position in (word_at, at))
            if word is None or word == "" or str(cell).strip().lower() in MISSING:
                continue
            if not math.isfinite(value := number(cell)):
                raise ValueError(f"{table.source}, {row}: the {dimension} score {cell!r} is not a number")
            scores[dimension].append(Score(word, value, table, row))
        if not scores[dimension]:
            raise ValueError(f"{table.source} rates no word for {dimension}")
    return scores


def _rescale(dimension: str, scores: list[Score], scale: tuple[float, float] | None) -> dict[Any, float]:
    if scale is not None and not (len(scale) == 2 and -math.inf < scale[0] < scale[1] < math.inf):
        raise ValueError(f"scale must be (low, high) with low below high, not {scale}")
    if scale is None and (unscaled := [score for score in scores if not score.table.scale]):
        if min(score.value for score in unscaled) >= 0:
            raise ValueError(
                f"{unscaled[0].table.source}: no {dimension} score is negative, so its neutral point is unknown. "
                "Give the scale, as in Lexicon(ratings, scale=(1, 9)) or Lexicon.read(path, scale=(0, 1))"
            )
        largest = max(1, *(abs(score.value) for score in unscaled))
    ratings = defaultdict(list)
    for word, value, table, row in scores:
        low, high = scale or table.scale or (-largest, largest)
        if not low <= value <= high:
            raise ValueError(f"{table.source}, {row}: the {dimension} score {value:g} is outside {low:g} to {high:g}")
        ratings[word].append(min(1.0, max(-1.0, (value - (low + high) / 2) / ((high - low) / 2))))
    return {word: math.fsum(values) / len(values) for word, values in ratings.items()}
