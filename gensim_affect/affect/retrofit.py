"""Remembers what affect overwrote in trained vectors, so that it can be undone whatever a user does meanwhile."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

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
        places, is_moved = self._places(rows)
        self.vectors[places[is_moved]] = trained[is_moved, :width]
        self.axes[rows] = trained[:, width:]
        finished = lifted.finished
        finished[:, :width] = trained[:, :width] + (finished - lifted.plain)[:, :width]
        current.vectors[rows] = finished
        self.signatures[rows] = signatures_of(finished)
        current.norms = None
        return replace(self)  # so that whatever was made from the old one is made again

    def _restore(self, matrix: Floats, earlier: Rows) -> None:
        """`earlier` has the row that each of the matrix's had, or a number past the last if it had none."""
        width = self.vectors.shape[1]
        if matrix.shape != (len(earlier), width + self.axes.shape[1]):
            return
        new = np.flatnonzero(earlier < len(self.keys))
        before = self.signatures[earlier[new]]
        now = signatures_of(matrix)[new]
        is_ours = (np.abs(now - before)[:, 1:] < DIRECTION_TOLERANCE).all(axis=1)
        new = new[is_ours]
        old = earlier[new]
        lengths = now[is_ours, 0]
        scales = lengths * inverse(before[is_ours, 0])
        scales[(np.abs(scales - 1) < LENGTH_TOLERANCE) | (lengths == 0)] = 1

        matrix[new, width:] = self.axes[old] * scales[:, None]
        places, is_moved = self._places(old)
        moved = np.flatnonzero(is_moved)
        for part in chunks(len(moved)):
            some = moved[part]
            matrix[new[some], :width] = self.vectors[places[some]] * scales[some, None]

        # Rows that were normalised, to any one length, must still have it.
        rescaled = new[scales != 1]
        lengths = lengths[scales != 1]
        if len(rescaled) > 1 and np.ptp(lengths) < LENGTH_TOLERANCE * lengths.max():
            for part in chunks(len(rescaled)):
                matrix[rescaled[part]] = unit(matrix[rescaled[part]]) * lengths[part, None]

    def _places(self, rows: Rows) -> tuple[Rows, NDArray[np.bool_]]:
        """Where each row is in `self.rows`, and whether it is."""
        places = self.rows.searchsorted(rows)
        return places, self.rows.searchsorted(rows, side="right") > places

    def _has_key(self, row: int, key: Hashable) -> bool:
        return row < len(self.keys) and self.keys[row] == key

    @cached_property
    def _rows(self) -> dict[Hashable, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def _earlier_rows(self, keys: list[Hashable]) -> Rows:
        """For each of today's keys. One that is new may be a renamed one, in its own row."""
        if keys[: len(self.keys)] == self.keys:
            return np.arange(len(keys))
        rows = {key: row for row, key in enumerate(self.keys)}
        return np.array([rows.get(key, row) for row, key in enumerate(keys)], dtype=np.intp)


def signatures_of(matrix: Floats) -> Floats:
    """Each row's length, and then its direction's projections on fixed probes."""
    signatures = np.empty((len(matrix), 1 + len(PROBE_FREQUENCIES)), dtype=np.float32)
    signatures[:, 0] = row_lengths(matrix)
    signatures[:, 1:] = matrix @ _probes(matrix.shape[1]) * inverse(signatures[:, :1])
    return signatures


@cache
def _probes(size: int) -> Floats:
    return np.sin(np.outer(np.arange(1, size + 1) ** 2, PROBE_FREQUENCIES)).astype(np.float32)
