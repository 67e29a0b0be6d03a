"""Remembers what affect overwrote in trained vectors, so that it can be undone whatever a user does meanwhile."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from gensim.models import KeyedVectors

from ..kernels.rows import Restorer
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
    shares = np.asarray(locks, dtype=np.float32).clip(0, 1)
    return np.tile(shares, -(-count // max(len(shares), 1)))[:count]  # `np.resize` loops in Python for a lone lock


def write_axes(axes: Floats, targets: Floats, weight: float, shares: Floats | float) -> None:
    """Put `targets` into the last coordinates. A weight below 1 keeps part of what the corpus put there."""
    axes += shares * (targets - min(weight, 1) * axes)


class Lifted(NamedTuple):
    """Some rows, without their affect and with it."""

    rows: Rows
    plain: Floats
    finished: Floats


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
        self._restore(matrix, self._earlier_rows(current.index_to_key))
        return matrix

    def plain_rows(self, current: KeyedVectors, rows: Rows) -> Floats:
        """Some rows of `plain_vectors`, in a time that does not depend on the others."""
        matrix = np.asarray(current.vectors[rows], dtype=np.float32)
        keys = current.index_to_key
        earlier = [row if self._has_key(row, keys[row]) else self._rows.get(keys[row], row) for row in rows.tolist()]
        self._restore(matrix, np.array(earlier, dtype=np.intp))
        return matrix

    def undo(self, current: KeyedVectors) -> None:
        """Restore the vectors in place, exactly. A locked row stays as it is."""
        earlier = self._earlier_rows(current.index_to_key)
        earlier[np.resize(current.vectors_lockf, len(earlier)) == 0] = len(self.keys)
        self._restore(current.vectors, earlier)
        current.norms = None

    def liftable(self, current: KeyedVectors, rows: Rows) -> Lifted | None:
        """What `lay_on` needs once these rows have trained. None if any of them is not just as affect left it."""
        finished = current.vectors[rows]
        is_in_place = all(self._has_key(row, current.index_to_key[row]) for row in rows.tolist())
        if not is_in_place or not np.allclose(signatures_of(finished), self.signatures[rows], 0, LENGTH_TOLERANCE):
            return None
        rows = rows[np.asarray(current.vectors_lockf)[rows % len(current.vectors_lockf)] != 0]
        return Lifted(rows, self.plain_rows(current, rows), current.vectors[rows])

    def lay_on(self, current: KeyedVectors, lifted: Lifted) -> "Retrofit":
        """Move the rows as they were moved before, and give them the same ratings. This record is used up."""
        rows = lifted.rows
        width = self.vectors.shape[1]
        trained = current.vectors[rows]
        places = self.rows.searchsorted(rows)
        is_moved = self.rows.searchsorted(rows, side="right") > places
        self.vectors[places[is_moved]] = trained[is_moved, :width]
        self.axes[rows] = trained[:, width:]
        finished = lifted.finished
        finished[:, :width] = trained[:, :width] + (finished - lifted.plain)[:, :width]
        current.vectors[rows] = finished
        self.signatures[rows] = signatures_of(finished)
        current.norms = None
        renewed = replace(self)  # so that whatever a model made from the old one is made again
        vars(renewed).update(vars(self))
        return renewed

    def _restore(self, matrix: Floats, earlier: Rows) -> None:
        """`earlier` has the row that each of the matrix's had, or a number past the last if it had none."""
        rescaled = self._restorer.restore(matrix, earlier)
        if len(rescaled) < 2:
            return
        # Rows that were normalised, to any one length, must still have it.
        rows, lengths = map(np.array, zip(*rescaled, strict=True))
        if np.ptp(lengths) < LENGTH_TOLERANCE * lengths.max():
            for part in chunks(len(rows)):
                matrix[rows[part]] = unit(matrix[rows[part]]) * lengths[part, None]

    @cached_property
    def _restorer(self) -> Restorer:
        probes = _probes(self.vectors.shape[1] + self.axes.shape[1])
        arrays = self.signatures, probes, self.rows, self.vectors, self.axes
        return Restorer(*arrays, DIRECTION_TOLERANCE, LENGTH_TOLERANCE)

    def _has_key(self, row: int, key: Hashable) -> bool:
        return row < len(self.keys) and self.keys[row] == key

    @cached_property
    def _rows(self) -> dict[Hashable, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def _earlier_rows(self, keys: list[Hashable]) -> Rows:
        """For each of today's keys. One that is new may be a renamed one, in its own row."""
        if keys[: len(self.keys)] == self.keys:
            return np.arange(len(keys))
        return np.array([self._rows.get(key, row) for row, key in enumerate(keys)], dtype=np.intp)


def signatures_of(matrix: Floats) -> Floats:
    """Each row's length, and then its direction's projections on fixed probes."""
    signatures = np.empty((len(matrix), 1 + len(PROBE_FREQUENCIES)), dtype=np.float32)
    signatures[:, 0] = row_lengths(matrix)
    signatures[:, 1:] = matrix @ _probes(matrix.shape[1]) * inverse(signatures[:, :1])
    return signatures


@cache
def _probes(size: int) -> Floats:
    return np.asarray(np.sin(np.outer(np.arange(1, size + 1) ** 2, PROBE_FREQUENCIES)), dtype=np.float32)
