"""Keeps a model's own matrices in step with ``wv``, which gensim lets a user add to and sort."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray


@dataclass(frozen=True)
class RowOrder:
    """The words that a model's rows belong to.

    `keys` is the very list that ``wv`` had. gensim appends to it, and sorts into a new one, so both show at once.
    """

    keys: list[Hashable]
    count: int

    @classmethod
    def of(cls, wv: KeyedVectors) -> "RowOrder":
        return cls(wv.index_to_key, len(wv))

    def is_current(self, wv: KeyedVectors) -> bool:
        return wv.index_to_key is self.keys and len(wv) == self.count

    def sources(self, wv: KeyedVectors) -> NDArray[np.intp]:
        """For each of today's words, the row that it had, or -1."""
        rows = {key: row for row, key in enumerate(self.keys[: self.count])}
        return np.array([rows.get(key, -1) for key in wv.index_to_key], dtype=np.intp)


def moved_rows(matrix: NDArray[Any], sources: NDArray[np.intp], new_rows: Any = 0) -> NDArray[Any]:
    """A matrix with a row for each of `sources`."""
    moved = matrix[sources]
    moved[sources < 0] = new_rows
    return moved


def grown_locks(locks: NDArray[Any], count: int) -> NDArray[Any]:
    """A lock for each of so many rows. A lone lock holds for all of them, and otherwise new rows are unlocked."""
    if len(locks) == 1:
        return np.repeat(locks, max(count, 1))
    return np.pad(locks[:count], (0, max(count, 1) - len(locks[:count])), constant_values=1)
