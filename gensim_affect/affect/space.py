"""Word vectors as directions from their centre, worked out a chunk at a time so that none is copied whole."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

CHUNK_ROWS = 2048
COMMON_WORDS = 20_000
HALF_TRUSTED_COUNT = 5
WIDEST_FEATURES = 300
TINY = 1e-12

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


def chunks(count: int) -> Iterator[slice]:
    return (slice(start, start + CHUNK_ROWS) for start in range(0, count, CHUNK_ROWS))


def row_lengths(matrix: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)))


def inverse(values: Floats, floor: float = TINY) -> Floats:
    """1 / values, with 0 for those too small to have one."""
    return np.asarray(np.divide(1, values, where=values > floor, out=np.zeros_like(values)))


def unit(matrix: Floats) -> Floats:
    return matrix * inverse(row_lengths(matrix))[:, None]


def mean_weights(link: Any) -> Any:
    """The link with rows that sum to nearly 1, or to less where the evidence is thin."""
    return link.multiply(1 / (abs(link).sum(axis=1)[:, None] + np.float32(0.5))).tocsr().astype(np.float32)


class Space:
    """The first `width` coordinates of some vectors, as direction = unit(unit(vector) - mean unit vector).

    Trained vectors lean one way, which says nothing about a word (Mu & Viswanath 2018). A word's `trust` is
    count / (count + HALF_TRUSTED_COUNT), and its `spread` is its unit vector's distance from the mean.
    """

    def __init__(self, vectors: Floats, counts: NDArray[Any] | None, width: int) -> None:
        self.vectors = vectors
        self.width = width
        counts = np.full(len(vectors), 1e9) if counts is None else counts
        self.trust: Floats = (counts / (counts + HALF_TRUSTED_COUNT)).astype(np.float32)
        self.counts = counts
        self.by_frequency: Rows = np.argsort(-counts, kind="stable")
        self.common: Rows = self.by_frequency[:COMMON_WORDS]
        self.lengths = row_lengths(vectors[:, :width])
        self.centre: Floats = unit(vectors[self.common, :width]).mean(axis=0)
        offsets = (unit(vectors[part, :width]) - self.centre for part in chunks(len(vectors)))
        self.spreads: Floats = np.concatenate(list(map(row_lengths, offsets))) * (self.lengths > TINY)
        # direction = vector_share * vector - centre_share * centre, which needs no copy of the vectors
        self.centre_share = inverse(self.spreads, floor=1e-5)
        self.vector_share = self.centre_share * inverse(self.lengths)

    def __len__(self) -> int:
        return len(self.vectors)

    @property
    def narrowed(self) -> "Space":
        """This space, or its first principal components if it is wide. A regression costs the cube of its width."""
        return self if self.width <= WIDEST_FEATURES else self._projected

    @cached_property
    def _projected(self) -> "Space":
        from sklearn.utils.extmath import randomized_svd

        sample = self.directions(self.common[: 10 * WIDEST_FEATURES])
        _, _, components = randomized_svd(sample, WIDEST_FEATURES, n_iter=1, random_state=0)
        projected = np.concatenate([self.directions(part) @ components.T for part in chunks(len(self))])
        return Space(projected, self.counts, len(components))

    def directions(self, rows: Rows | slice) -> Floats:
        own = self.vectors[rows, : self.width] * self.vector_share[rows, None]
        return np.asarray(own - self.centre_share[rows, None] * self.centre)

    def cosines(self, first: Rows, second: Rows) -> Floats:
        """Between the directions of each pair of rows."""
        cosines = np.empty(len(first), dtype=np.float32)
        for part in chunks(len(first)):
            cosines[part] = np.einsum("ij,ij->i", self.directions(first[part]), self.directions(second[part]))
        return cosines

    def mix(self, weights: Any) -> Floats:
        """Sparse `weights` times every word's direction."""
        scaled = weights.copy()
        scaled.data *= self.vector_share[scaled.indices]
        own = (scaled @ self.vectors)[:, : self.width]
        return np.asarray(own - (weights @ self.centre_share)[:, None] * self.centre)

    def vectors_along(self, rows: Rows, directions: Floats) -> Floats:
        """Undoes `directions`."""
        return (self.centre + self.spreads[rows, None] * directions) * self.lengths[rows, None]
