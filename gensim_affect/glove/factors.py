"""GloVe's parameters, and one pass over the cells of a co-occurrence matrix."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..divergence import check_not_diverged
from ..kernels.factors import STRIDE, FactorKernel
from ..threads import Workers
from .cells import CellStore

TILE_CELLS = 1024  # trained in a row, while their vectors are in the cache
BATCH_TILES = 64
DIVERGED_LOSS = 100  # times the loss of a model that has learnt nothing


class Factors:
    """Works in place on a model's arrays, which `FactorKernel` describes."""

    def __init__(
        self, vectors: NDArray[np.float32], biases: NDArray[np.float32], locks: NDArray[np.float32], size: int
    ) -> None:
        self.locks = np.resize(np.asarray(locks, dtype=np.float32), len(vectors))
        self.kernel = FactorKernel(vectors, biases, self.locks)
        self.vectors = vectors
        self.biases = biases
        self.size = size
        self.sides = vectors[:, :, 0, :size]

    def sums(self) -> NDArray[np.float32]:
        return np.add(self.sides[:, 0], self.sides[:, 1])

    def move_sums_to(self, wanted: NDArray[np.float32]) -> None:
        self.sides += ((wanted - self.sums()) / 2)[:, None]

    @contextmanager
    def editing_sums(self) -> Iterator[NDArray[np.float32]]:
        yield (sums := self.sums())
        self.move_sums_to(sums)


def new_factors(count: int, size: int, random: np.random.Generator) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Vectors and biases that start as Stanford's do. The padding is 0, and stays so."""
    vectors = np.ones((count, 2, 2, size + -size % STRIDE), dtype=np.float32)
    biases = np.ones((count, 2, 2), dtype=np.float32)
    vectors[:, :, 0, size:] = 0
    for values in (vectors[:, :, 0, :size], biases[:, :, 0]):
        values[:] = (random.random(values.shape, dtype=np.float32) - 0.5) / size
    return vectors, biases


def aligned(array: NDArray[np.float32]) -> NDArray[np.float32]:
    """The array, or a copy that starts on a cache line, so that no load straddles two."""
    if array.ctypes.data % (4 * STRIDE) == 0:
        return array
    spare = np.empty(array.size + STRIDE, dtype=np.float32)
    copy = spare[-spare.ctypes.data // 4 % STRIDE :][: array.size].reshape(array.shape)
    copy[:] = array
    return copy


def shuffled_tiles(cells: CellStore, random: np.random.Generator) -> list[NDArray[np.int64]]:
    """Batches of (block, start, stop). Shuffling single cells learns no better, and is four times slower."""
    length = int(np.clip(len(cells) // 8192, 32, TILE_CELLS))
    starts = [np.arange(0, total, length) for total in cells.lengths]
    blocks = np.arange(len(starts)).repeat(list(map(len, starts)))
    firsts = np.concatenate(starts)
    tiles = random.permutation(np.column_stack([blocks, firsts, firsts + length]))
    return np.array_split(tiles, -(-len(tiles) // BATCH_TILES))


class Fitting(NamedTuple):
    x_max: float
    power: float
    alpha: float


Advance = Callable[[int, float], None]  # is told of cells done, and the share of the epoch


class CellBackend(Protocol):
    """Where an epoch of GloVe is trained."""

    @property
    def cell_count(self) -> int: ...

    @property
    def reads_files(self) -> bool:
        """Whether a run that is resumed must find the same cells."""

    def train_epoch(
        self,
        factors: Factors,
        fitting: Fitting,
        random: np.random.Generator,
        advance: Advance,
        halfway: Callable[[], None] | None,
    ) -> float:
        """Train the factors in place, with a call at the epoch's middle, and return the mean loss."""


@dataclass(frozen=True)
class CellTrainer:
    """The back end that uses this machine's threads."""

    cells: CellStore
    mirrored: bool
    rows: NDArray[np.int32] | None  # the model's row for each word of the cells, or -1; None if they are the same
    workers: Workers
    reads_files: bool = False

    @property
    def cell_count(self) -> int:
        return len(self.cells)

    def train_epoch(
        self,
        factors: Factors,
        fitting: Fitting,
        random: np.random.Generator,
        advance: Advance,
        halfway: Callable[[], None] | None,
    ) -> float:
        batches = shuffled_tiles(self.cells, random)
        totals = np.zeros(3)

        def train(numbers: range) -> None:
            fits = self.workers.stream(partial(self._fit, factors, fitting), map(batches.__getitem__, numbers))
            for number, fit in zip(numbers, fits, strict=True):
                totals[:] += fit
                advance(fit[2], (number + 1) / len(batches))

        train(range(len(batches) // 2))
        if halfway:
            halfway()
        train(range(len(batches) // 2, len(batches)))
        loss, untrained_loss, steps = totals.tolist()
        check_not_diverged([factors.sides])
        # AdaGrad can stop a run that has blown up while its values are still finite.
        if not loss <= DIVERGED_LOSS * untrained_loss:
            raise FloatingPointError("training diverged: the loss grew. Start again with a lower alpha.")
        return float(loss / steps)

    def _fit(self, factors: Factors, fitting: Fitting, tiles: NDArray[np.int64]) -> tuple[float, float, int]:
        batch = np.frombuffer(b"".join(self.cells.read(*tile).data for tile in tiles.tolist()), self.cells.dtype)
        rows = batch["row"]
        columns = batch["column"]
        counts = batch["count"]
        if self.rows is not None:
            rows = self.rows[rows]
            columns = self.rows[columns]
            known = (rows >= 0) & (columns >= 0)
            rows = rows[known]
            columns = columns[known]
            counts = counts[known]
        logs = np.log(np.ascontiguousarray(counts))
        weights = np.exp(np.minimum(logs - np.float32(np.log(fitting.x_max)), 0) * np.float32(fitting.power))
        loss, steps = factors.kernel.fit(rows, columns, logs, weights, fitting.alpha, self.mirrored)
        return loss, float((weights * (1 + logs * logs)).sum()), steps
