"""GloVe on a cluster, by distributed stochastic gradient descent (DSGD; Gemulla et al. 2011), with nothing to merge.

Words are dealt into two buckets for each shard. A cell changes only its own two words, so in a round each shard takes
one pair of buckets and the cells between them. Every pair meets once an epoch, as teams do in a tournament.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array

from ..affect.space import Floats
from ..corpus.files import FileReader
from ..glove.cells import BLOCK_CELLS, CELL, Cells, CellStore, as_block
from ..glove.counting import Budget, count_cells
from ..glove.factors import CellTrainer, Factors, Fitting, aligned
from ..progress import Progress
from ..threads import Workers
from .cluster import Cluster, Future
from .corpus import Part, on_each

Bucket = tuple[Floats, ...]  # its words' factors, biases and locks


def tournament(buckets: int) -> list[list[tuple[int, int]]]:
    """Rounds of pairs. One bucket stays, and the others turn about it."""
    turning = buckets - 1
    return [
        [(turn, turning), *(((turn + gap) % turning, (turn - gap) % turning) for gap in range(1, buckets // 2))]
        for turn in range(turning)
    ]


class DSGD:
    """Word i is row i // buckets of bucket i % buckets."""

    reads_files = True

    def __init__(
        self, word_counts: dict[Any, int], window: int, budget: Budget, cluster: Cluster, parts: Sequence[Part]
    ) -> None:
        self.cluster = cluster
        self.buckets = 2 * cluster.shards
        self.rounds = tournament(self.buckets)
        counting = _Counting(word_counts, window, budget, self.buckets)
        by_part = on_each(cluster, parts, _count, cluster.send(counting), sum(part.size for part in parts))
        between: dict[tuple[int, int], Future] = {}
        for bucket in range(self.buckets):
            home = cluster.home(bucket)
            rows = cluster.reduce(_add, [cluster.run(itemgetter(bucket), part) for part in by_part], on=home)
            split = cluster.run(_by_column_bucket, rows, self.buckets, on=home)
            between |= {(bucket, other): cluster.run(itemgetter(other), split) for other in range(self.buckets)}
        self.cells = {}
        for number, pairs in enumerate(self.rounds):
            for shard, pair in enumerate(pairs):
                # A bucket's cells with itself go with its first match.
                sides = [(0, 1), (1, 0), (0, 0), (1, 1)][: 2 if number else 4]
                blocks = [between[pair[row], pair[column]] for row, column in sides]
                first_size = len(range(pair[0], len(word_counts), self.buckets))
                self.cells[pair] = cluster.run(
                    _as_blocks, sides, blocks, first_size, self.buckets, on=cluster.home(shard)
                )
        del by_part, rows, split, between, blocks  # so that Dask can free them
        self.cell_count = sum(cluster.client.gather([cluster.run(_cell_count, cells) for cells in self.cells.values()]))
        if not self.cell_count:
            raise ValueError("no text has two words of the vocabulary, so there is nothing to count")

    def train_epoch(
        self,
        factors: Factors,
        fitting: Fitting,
        random: np.random.Generator,
        advance: Callable[[int, float], None],
        halfway: Callable[[], None] | None,
    ) -> float:
        """Train `factors` for an epoch, and return the mean loss."""
        order = random.permutation(len(self.rounds)).tolist()
        totals = np.zeros(2)
        halves = [order[: len(order) // 2], order[len(order) // 2 :]] if halfway else [order]
        for numbers in halves:
            if halfway and numbers is halves[-1]:
                halfway()
            self.cluster.look()
            fits, buckets = self._submit(numbers, factors, fitting, random)
            for future in fits:
                loss, cells = future.result()
                totals += loss * cells, cells
                advance(cells, totals[1] / self.cell_count)
            for at, (vectors, biases, _) in enumerate(self.cluster.client.gather(buckets)):
                factors.vectors[at :: self.buckets] = vectors
                factors.biases[at :: self.buckets] = biases
        return float(totals[0] / totals[1])

    def _submit(
        self, numbers: list[int], factors: Factors, fitting: Fitting, random: np.random.Generator
    ) -> tuple[list[Future], list[Future]]:
        """Each task's loss and number of cells, and the buckets after the last round."""
        cluster = self.cluster
        fits = []
        first_round = self.rounds[numbers[0] if numbers else 0]
        homes = {at: cluster.home(shard) for shard, pair in enumerate(first_round) for at in pair}
        arrays = factors.vectors, factors.biases, factors.locks
        buckets = [
            cluster.send(tuple(array[at :: self.buckets].copy() for array in arrays), on=homes[at])
            for at in range(self.buckets)
        ]
        for number in numbers:
            for shard, pair in enumerate(self.rounds[number]):
                match = _Match(fitting, factors.size, int(random.integers(2**63)), cluster.threads_of(shard))
                home = cluster.home(shard)
                played = cluster.run(_fit, match, self.cells[pair], *(buckets[at] for at in pair), on=home)
                buckets[pair[0]], buckets[pair[1]], fit = (
                    cluster.run(itemgetter(at), played, on=home) for at in range(3)
                )
                fits.append(fit)
        return fits, buckets


@dataclass(frozen=True)
class _Counting:
    word_counts: dict[Any, int]
    window: int
    budget: Budget
    buckets: int


@dataclass(frozen=True)
class _Match:
    fitting: Fitting
    size: int
    seed: int
    threads: int


def _count(part: Part, counting: _Counting, corpus_bytes: int) -> list[Any]:
    """For each bucket, a matrix of its rows of the lower triangle."""
    words = list(counting.word_counts)
    buckets = counting.buckets
    counts = np.ceil(np.fromiter(counting.word_counts.values(), float) * part.size / max(corpus_bytes, 1))
    with part.open() as file, closing(FileReader(file, words, passes=1, tag_lines=True)) as reader:
        store = count_cells(reader, counts, counting.window, counting.budget, 1, Progress(False, math.inf))
    with closing(store):
        cells = np.concatenate([np.empty(0, CELL), *store])
    matrix = csr_array((cells["count"], (cells["row"], cells["column"])), shape=(len(words), len(words)))
    return [matrix[at::buckets] for at in range(buckets)]


def _add(*matrices: Any) -> Any:
    return sum(matrices[1:], matrices[0])


def _by_column_bucket(rows: Any, buckets: int) -> list[Any]:
    return [rows[:, at::buckets] for at in range(buckets)]


def _as_blocks(sides: list[tuple[int, int]], matrices: list[Any], first_size: int, buckets: int) -> list[Cells]:
    """The cells of a pair of buckets, with the second one's words numbered after the first one's."""
    # A row has fewer cells here than in the whole matrix, and a block's rows must still fit in the cache.
    blocks = []
    step = max(BLOCK_CELLS // buckets, first_size)
    for (row_side, column_side), matrix in zip(sides, map(coo_array, matrices), strict=True):
        rows = matrix.row + row_side * first_size
        columns = matrix.col + column_side * first_size
        for start in range(0, matrix.nnz, step):
            part = slice(start, start + step)
            blocks.append(as_block(rows[part], columns[part], matrix.data[part], CELL))
    return blocks


def _cell_count(blocks: list[Cells]) -> int:
    return sum(map(len, blocks))


def _fit(match: _Match, blocks: list[Cells], first: Bucket, second: Bucket) -> tuple[Bucket, Bucket, tuple[float, int]]:
    if not blocks:
        return first, second, (0, 0)
    vectors, biases, locks = map(np.concatenate, zip(first, second, strict=True))
    factors = Factors(aligned(vectors), biases, locks, match.size)
    cells = CellStore(1 << 62)
    for block in blocks:
        cells.append(block)
    with Workers(match.threads) as workers:
        trainer = CellTrainer(cells, True, None, workers)
        loss = trainer.train_epoch(factors, match.fitting, np.random.default_rng(match.seed), lambda *_: None, None)
    arrays = (factors.vectors, biases, locks)
    cut = len(first[0])
    return tuple(array[:cut] for array in arrays), tuple(array[cut:] for array in arrays), (loss, len(cells))
