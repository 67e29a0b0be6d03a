"""Turns tables of scores into ratings in [-1, 1]."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .columns import LABELS, Column, Columns, Layout, is_empty, number
from .tables import Table

Scale = tuple[float, float] | Mapping[str, tuple[float, float]]

STRAY_FACTOR = 10


class Score(NamedTuple):
    word: Any
    value: float
    table: Table
    row: str
    is_label: bool  # then `value` is already -1, 0 or 1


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
        is_label = layout.holds_labels(at)
        for row, cells in table.rows:
            word, cell = (cells[position] if position < len(cells) else None for position in (word_at, at))
            if word is None or word == "" or is_empty(cell):
                continue
            value = LABELS.get(str(cell).strip().lower(), math.nan) if is_label else number(cell)
            if not math.isfinite(value):
                wanted = "positive, negative or neutral" if is_label else "a number"
                raise ValueError(f"{table.source}, {row}: the {dimension} score {cell!r:.80} is not {wanted}")
            scores[dimension].append(Score(word, value, table, row, is_label))
        if not scores[dimension]:
            raise ValueError(f"{table.source} rates no word for {dimension}")
    return scores


def _check_ends(scores: list[Score]) -> None:
    """A year in a title, or a total, would pass for the largest score and shrink all the others."""
    may_be_title = not scores[0].table.header
    may_be_total = str(scores[-1].word).lower() in ("total", "sum")
    for is_suspect, end, others in ((may_be_title, scores[0], scores[1:]), (may_be_total, scores[-1], scores[:-1])):
        if is_suspect and abs(end.value) > STRAY_FACTOR * max((abs(other.value) for other in others), default=0) > 0:
            raise ValueError(
                f"{end.table.source}, {end.row}: {end.value:g} is far from every other score. "
                "Delete the row if it is a title or a total; otherwise pass scale= or --scale"
            )


def _rescale(dimension: str, scores: list[Score], scale: tuple[float, float] | None) -> dict[Any, float]:
    if scale is not None and not (len(scale) == 2 and -math.inf < scale[0] < scale[1] < math.inf):
        raise ValueError(f"scale must be (low, high) with low below high, not {scale}")
    if scale is None and (unscaled := [score for score in scores if not (score.table.scale or score.is_label)]):
        if min(score.value for score in unscaled) >= 0:
            raise ValueError(
                f"{unscaled[0].table.source}: no {dimension} score is negative, so its neutral point is unknown. "
                "Give the scale, as in Lexicon.read(path, scale=(1, 9)) or --scale 1 9"
            )
        _check_ends(unscaled)
        largest = max(1, *(abs(score.value) for score in unscaled))
    ratings = defaultdict(list)
    for word, value, table, row, is_label in scores:
        low, high = (-1, 1) if is_label else scale or table.scale or (-largest, largest)
        if not low <= value <= high:
            raise ValueError(f"{table.source}, {row}: the {dimension} score {value:g} is outside {low:g} to {high:g}")
        rating = (value - (low + high) / 2) / ((high - low) / 2)
        ratings[word].append(min(1.0, max(-1.0, rating)))
    return {word: math.fsum(values) / len(values) for word, values in ratings.items()}
