"""What a worker does in a round of Word2Vec."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..affect.space import Floats
from ..corpus.batches import Batch
from ..progress import Progress
from ..threads import Workers
from ..training.backend import Epoch
from ..training.epoch import EpochStatistics, run_epoch
from .corpus import Encoded
from .curvature import curvatures
from .merging import Change, Curvature, change_between, changed

BATCH_TOKENS = 50_000

Matrices = dict[str, Floats]
Trained = tuple[EpochStatistics, dict[str, tuple[Change, Curvature]]]


@dataclass(frozen=True)
class Stretch:
    """Positions are counted in tokens from the corpus's start."""

    shard_start: int
    shard_end: int
    start: int
    end: int
    offsets: list[int]  # of the parts that it overlaps
    threads: int

    def batches(self, parts: Sequence[Encoded]) -> Iterator[Batch]:
        """The texts that end within it."""
        for offset, (tokens, ends) in zip(self.offsets, parts, strict=True):
            marks = [*range(self.start, self.end, BATCH_TOKENS), self.end]
            for first, last in pairwise(ends.searchsorted(np.array(marks) - offset, side="right").tolist()):
                if first < last:
                    start = int(ends[first - 1]) if first else 0
                    own_ends = (ends[first:last] - start).astype(np.int32)
                    before = max(offset + start - self.shard_start, 0)
                    yield Batch(np.array(tokens[start : ends[last - 1]]), own_ends, words_before=before)


def sizes_of(part: Encoded) -> tuple[int, int]:
    return len(part[0]), len(part[1])


def train_stretch(blueprint: Epoch, before: Matrices, stretch: Stretch, *parts: Encoded) -> Trained:
    """Train a copy of the matrices, and return each one's change and curvature."""
    weights = {role: np.array(matrix) for role, matrix in before.items()}
    network = replace(blueprint.network, matrices=weights)
    trainer = network.trainer(blueprint.term, blueprint.compute_loss)
    # Each shard's learning rate falls along its own stretch, so that all have the same one in a round.
    schedule = replace(blueprint.schedule, total_texts=None, total_words=stretch.shard_end - stretch.shard_start)
    batches = list(stretch.batches(parts))
    seed = (blueprint.seed + stretch.shard_start) % 2**64
    with Workers(stretch.threads) as workers:
        silent = Progress(False, math.inf)
        statistics = run_epoch(trainer, list(weights.values()), batches, schedule, seed, workers, silent)
    statistics.texts = sum(len(batch.ends) for batch in batches)

    counts = np.zeros(len(network.counts) + 1, dtype=np.int64)  # the first is of unknown words
    for batch in batches:
        counts += np.bincount(batch.tokens + 1, minlength=len(counts))
    middle = (stretch.start + stretch.end) // 2 - stretch.shard_start
    found = curvatures(network, counts[1:], float(schedule.alpha(schedule.share(0, middle))))
    return statistics, {role: (change_between(before[role], matrix), found[role]) for role, matrix in weights.items()}


def change_of(trained: Trained, name: str) -> tuple[Change, Curvature]:
    return trained[1][name]


def with_changes(weights: Matrices, changes: dict[str, Change]) -> Matrices:
    return {name: changed(matrix, changes[name]) for name, matrix in weights.items()}
