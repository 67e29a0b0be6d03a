"""Remembers what affect overwrote in trained vectors, so that it can be undone whatever a user does meanwhile."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from .space import Floats, Rows, chunks, inverse, row_lengths, unit

# A row is still the one that affect left if its direction has the same projections, whatever its length has become.
PROBE_FREQUENCIES = (1.0, 2**0.5, 3**0.5)
DIRECTION_TOLERANCE = 1e-3  # wider than a round trip through float16
LENGTH_TOLERANCE = 1e-5


def axis_count(size: int, dimensions: int) -> int:
    """How many of a vector's last coordinates hold ratings."""
    return min(dimensions, size // 2)


def unlocked_shares(locks: Any, count: int) -> Floats:
    """How much of a change each of so many rows takes. As in gensim, row i has the lock i % len(locks)."""
    return np.asarray(np.resize(np.asarray(locks, dtype=np.float32), count).clip(0, 1))


def write_axes(axes: Floats, targets: Floats, weight: float, shares: Floats | float) -> None:
    """Put `targets` into the last coordinates. A weight below 1 keeps part of what the corpus put there."""
    axes += shares * (targets - min(weight, 1) * axes)


@dataclass(frozen=True)
class Retrofit:
    """Rows are found by their keys, so they may be reordered, added to, rescaled or normalised.

    A row that was edited in any other way is the user's, and stays as it is.
    """

    keys: list[Hashable]
    rows: Rows  # whose other coordinates moved too
    vectors: Floats  # what those coordinates were
    axes: Floats  # what every row's last coordinates were
    signatures: Floats  # of every row as affect left it

    @classmethod
    def record(cls, finished: KeyedVectors, rows: Rows, vectors: Floats, axes: Floats) -> "Retrofit":
        return cls(list(finished.index_to_key), rows, vectors, axes, signatures_of(finished.vectors))

    def plain_vectors(self, current: KeyedVectors) -> Floats:
        """A copy of the vectors as the corpus left them, which is how they fit the rest of the network."""
        matrix = np.array(current.vectors, dtype=np.float32, order="C")
        self._restore(matrix, current.index_to_key, np.ones(1))
        return matrix

    def undo(self, current: KeyedVectors) -> None:
        """Restore the vectors in place, exactly. A locked row stays as it is."""
        self._restore(current.vectors, current.index_to_key, current.vectors_lockf)
        current.norms = None

    def _restore(self, matrix: Floats, keys: list[Hashable], locks: NDArray[Any]) -> None:
        width = self.vectors.shape[1]
        if matrix.shape != (len(keys), width + self.axes.shape[1]):
            return
        old, new = self._matching_rows(keys)
        before = self.signatures[old]
        now = signatures_of(matrix)[new]
        is_ours = (np.abs(now - before)[:, 1:] < DIRECTION_TOLERANCE).all(axis=1)
        is_ours &= np.resize(locks, len(matrix))[new] != 0
        old = old[is_ours]
        new = new[is_ours]
        lengths = now[is_ours, 0]
        scales = lengths * inverse(before[is_ours, 0])
        scales[(np.abs(scales - 1) < LENGTH_TOLERANCE) | (lengths == 0)] = 1

        matrix[new, width:] = self.axes[old] * scales[:, None]
        places = np.full(len(self.keys), -1)
        places[old] = np.arange(len(old))
        for part in chunks(len(self.rows)):
            found = places[self.rows[part]]
            is_found = found >= 0
            found = found[is_found]
            matrix[new[found], :width] = self.vectors[part][is_found] * scales[found, None]

        # Rows that were normalised, to any one length, must still have it.
        rescaled = new[scales != 1]
        lengths = lengths[scales != 1]
        if len(rescaled) > 1 and np.ptp(lengths) < LENGTH_TOLERANCE * lengths.max():
            for part in chunks(len(rescaled)):
                matrix[rescaled[part]] = unit(matrix[rescaled[part]]) * lengths[part, None]

    def _matching_rows(self, keys: list[Hashable]) -> tuple[Rows, Rows]:
        """Pairs of an earlier row and today's. A key that is gone may have been renamed, and keeps its row."""
        old = np.arange(len(self.keys))
        if keys[: len(self.keys)] == self.keys:
            return old, old
        rows = {key: row for row, key in enumerate(keys)}
        new = np.array([rows.get(key, row) for row, key in enumerate(self.keys)], dtype=np.intp)
        return old[new < len(keys)], new[new < len(keys)]


def signatures_of(matrix: Floats) -> Floats:
    """Each row's length, and then its direction's projections on fixed probes."""
    squares = np.arange(1, matrix.shape[1] + 1) ** 2
    probes = np.sin(np.outer(squares, PROBE_FREQUENCIES)).astype(np.float32)
    lengths = row_lengths(matrix)
    return np.column_stack([lengths, matrix @ probes * inverse(lengths)[:, None]])
