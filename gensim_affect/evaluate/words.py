"""Finds the words that a measure uses."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.space import Floats, Rows, unit
from ..lexicon import Lexicon
from ..lexicon.counts import commonest_first, word_counts

COSINES_AT_ONCE = 4_000_000


def unit_rows(vectors: KeyedVectors, rows: Rows | Sequence[int]) -> Floats:
    return unit(vectors.vectors[np.asarray(rows, dtype=np.intp)].astype(np.float32))


def nearest_rows(directions: Floats, count: int, rows: Rows | None = None) -> Rows:
    """For each of two or more unit vectors, or for some `rows` of them, its `count` nearest others, or all of those."""
    rows = np.arange(len(directions)) if rows is None else rows
    count = min(count, len(directions) - 1)
    nearest = np.empty((len(rows), count), dtype=np.intp)
    step = max(1, COSINES_AT_ONCE // len(directions))
    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        distances = -directions[part] @ directions.T
        distances[np.arange(len(part)), part] = np.inf
        nearest[start : start + step] = distances.argpartition(count - 1, axis=1)[:, :count]
    return nearest


def counts_of(vectors: KeyedVectors) -> NDArray[Any]:
    """Without counts, every word is taken to be frequent."""
    counts = word_counts(vectors)
    return np.full(len(vectors), np.inf) if counts is None else counts


def polarity_of(lexicon: Lexicon) -> Lexicon:
    """The one dimension that tells positive words from negative ones."""
    dimensions = lexicon.trained_dimensions
    if "valence" in dimensions:
        return lexicon.select("valence")
    if len(dimensions) > 1 or lexicon.is_intensity[0]:
        raise ValueError(
            f"this compares positive words with negative ones, and the lexicon rates {', '.join(dimensions):.200}. "
            "Give one that has valence, or select a dimension that runs from -1 to 1"
        )
    return lexicon


def rated_rows(vectors: KeyedVectors, lexicon: Lexicon, min_count: int) -> tuple[Rows, Floats]:
    """The rows that are rated and frequent, commonest first, with their ratings on the lexicon's one dimension."""
    (ratings,) = lexicon.ratings_for(vectors.index_to_key).T
    counts = counts_of(vectors)
    rows = np.flatnonzero(~np.isnan(ratings) & (counts >= min_count))
    rows = rows[np.argsort(-counts[rows], kind="stable")]
    return rows, ratings[rows]


def shared_words(first: KeyedVectors, second: KeyedVectors) -> list[Hashable]:
    """Commonest first."""
    words = (first.index_to_key[row] for row in commonest_first(first))
    return [word for word in words if word in second.key_to_index]
