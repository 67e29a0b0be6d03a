"""Finds the words that a measure uses."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..lexicon import Lexicon
from ..propagation.space import Floats, Rows, unit


def unit_rows(vectors: KeyedVectors, rows: Rows | Sequence[int]) -> Floats:
    return unit(vectors.vectors[np.asarray(rows, dtype=np.intp)].astype(np.float32))


def counts_of(vectors: KeyedVectors) -> NDArray[Any]:
    """Without counts, every word is taken to be frequent."""
    return np.asarray(vectors.expandos.get("count", np.full(len(vectors), np.inf)))[: len(vectors)]


def rated_rows(vectors: KeyedVectors, lexicon: Lexicon, min_count: int, dimension: int = 0) -> tuple[Rows, Floats]:
    """The rows that are rated and frequent, commonest first, with their ratings."""
    ratings, counts = lexicon.ratings_for(vectors.index_to_key)[:, dimension], counts_of(vectors)
    rows = np.flatnonzero(~np.isnan(ratings) & (counts >= min_count))
    rows = rows[np.argsort(-counts[rows], kind="stable")]
    return rows, ratings[rows]


def shared_words(first: KeyedVectors, second: KeyedVectors) -> list[Hashable]:
    """Commonest first."""
    words = (first.index_to_key[row] for row in np.argsort(-counts_of(first), kind="stable"))
    return [word for word in words if word in second.key_to_index]
