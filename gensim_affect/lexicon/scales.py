"""Turns scores into ratings: from -1 to 1 with 0 neutral, or for an intensity such as anger, from 0 to 1."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .names import CATEGORIES, POLES, VAD
from .strays import check_no_stray

Scale = tuple[float, float] | Mapping[str, tuple[float, float]]
Ratings = dict[str, dict[Any, float]]  # by dimension, and then by word


@dataclass(frozen=True)
class Scores:
    """What one source says on one dimension. A word may come more than once."""

    source: str
    words: Sequence[Any]
    values: Sequence[float]
    rows: Sequence[str] = ()  # what an error message calls each
    scale: tuple[float, float] | None = None  # the published one
    are_ratings: bool = False  # already, so that no scale applies
    all_words: Collection[Any] = ()  # of a source of categories; those that `words` lacks have none of this one


def as_scores(source: str, ratings: Ratings) -> dict[str, Scores]:
    return {name: Scores(source, list(some), list(some.values()), are_ratings=True) for name, some in ratings.items()}


def normalise(sources: Iterable[dict[str, Scores]], scale: Scale | None) -> Ratings:
    """A word that is listed more than once gets the mean of its ratings."""
    parts: dict[str, list[Scores]] = defaultdict(list)
    for source in sources:
        for dimension, scores in source.items():
            parts[dimension].append(scores)
    scales = scale if isinstance(scale, Mapping) else dict.fromkeys(parts, scale)
    return {name: _ratings(name, some, scales.get(name)) for name, some in parts.items()}


def with_valence(ratings: Ratings) -> Ratings:
    """If there is no valence, positive less negative becomes it."""
    for positive, negative in POLES:
        if "valence" not in ratings and positive in ratings and negative in ratings:
            praise = ratings[positive]
            blame = ratings[negative]
            valence = {word: max(-1.0, min(praise.get(word, 0) - blame.get(word, 0), 1.0)) for word in praise | blame}
            return {"valence": valence} | ratings
    return ratings


def weighted_means(entries: Iterable[tuple[Any, float, float]]) -> dict[Any, float]:
    """Each word's mean, from its entries of word, value and weight."""
    totals: dict[Any, float] = defaultdict(float)
    weights: dict[Any, float] = defaultdict(float)
    for word, value, weight in entries:
        totals[word] += value * weight
        weights[word] += weight
    return {word: total / weights[word] for word, total in totals.items()}


def _ratings(dimension: str, parts: list[Scores], scale: tuple[float, float] | None) -> dict[Any, float]:
    if scale is not None and not (len(scale) == 2 and -math.inf < scale[0] < scale[1] < math.inf):
        raise ValueError(f"scale must be (low, high) with low below high, not {scale}")
    is_intensity = _is_intensity(dimension, parts, scale)
    unscaled = [part for part in parts if not (scale or part.scale or part.are_ratings)]
    evident = _evident_scale(dimension, unscaled, is_intensity) if unscaled else (-1, 1)

    words = [word for part in parts for word in part.words]
    values: list[float] = []
    for part in parts:
        if part.are_ratings:
            values += part.values
        else:
            values += _rescaled(dimension, part, scale or part.scale or evident, is_intensity)
    ratings = dict(zip(words, map(float, values), strict=True))
    if len(ratings) < len(words):
        ratings = weighted_means((word, value, 1) for word, value in zip(words, values, strict=True))
    if is_intensity:
        return {word: 0.0 for part in parts for word in part.all_words} | ratings
    return ratings


def _is_intensity(dimension: str, parts: list[Scores], scale: tuple[float, float] | None) -> bool:
    """Whether the low end of the scale means none, where for valence it means the opposite."""
    low = scale[0] if scale else 0
    if dimension in VAD or low < 0 or any(min(part.values, default=0) < 0 for part in parts):
        return False
    return dimension in CATEGORIES or (low == 0 and any(part.all_words for part in parts))


def _evident_scale(dimension: str, parts: list[Scores], is_intensity: bool) -> tuple[float, float]:
    words = [word for part in parts for word in part.words]
    values = np.concatenate([part.values for part in parts])
    largest = max(1.0, np.abs(values).max())
    if is_intensity and largest > 1 and values.min() > 0:
        raise ValueError(
            f"{parts[0].source}: no {dimension} score is 0, so the score for none is unknown. "
            "Give the scale, as in Lexicon.read(path, scale=(1, 5)) or --scale 1 5"
        )
    if not is_intensity and values.min() >= 0:
        raise ValueError(
            f"{parts[0].source}: no {dimension} score is negative, so its neutral point is unknown. "
            "Give the scale, as in Lexicon.read(path, scale=(1, 9)) or --scale 1 9"
        )
    places = [f"{part.source}, {row}" for part in parts for row in part.rows]
    check_no_stray(words, values, places, is_category=dimension in CATEGORIES)
    return 0 if is_intensity else -largest, largest


def _rescaled(dimension: str, part: Scores, scale: tuple[float, float], is_intensity: bool) -> list[float]:
    low, high = scale
    values = np.array(part.values)
    for at in np.flatnonzero((values < low) | (values > high))[:1]:
        raise ValueError(
            f"{part.source}, {part.rows[at]}: the {dimension} score {values[at]:g} is outside {low:g} to {high:g}"
        )
    zero = low if is_intensity else (low + high) / 2
    half_range = high - low if is_intensity else (high - low) / 2
    ratings: list[float] = ((values - zero) / half_range).clip(-1, 1).tolist()
    return ratings
