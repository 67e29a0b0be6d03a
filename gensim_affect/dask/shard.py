"""What a worker does in a round of Word2Vec."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from ..affect.space import Floats
from ..models import Word2Vec
from ..objectives import Objective
from ..training.batches import Batch
from ..training.epoch import Schedule, Tally, run_epoch
from ..training.progress import Progress
from ..training.threads import Workers
from .corpus import Encoded
from .merging import Change, Stiffness, change_between, changed
from .stiffness import stiffnesses

BATCH_TOKENS = 50_000

Matrices = dict[str, Floats]
Trained = tuple[Tally, dict[str, tuple[Change, Stiffness]]]


@dataclass(frozen=True)
class Blueprint:
    """All that a kernel needs but the matrices."""

    model: Word2Vec
    objective: Objective | None
    schedule: Schedule
    seed: int

    @classmethod
    def of(cls, model: Word2Vec, objective: Objective | None, schedule: Schedule, seed: int) -> "Blueprint":
        bare = _with_weights(model, dict.fromkeys(model._weights()))
        bare.wv.index_to_key, bare.wv.key_to_index = range(len(model.wv)), {}
        bare.__dict__.update(dict.fromkeys(("cum_table", "raw_vocab", "relations", "hashfxn", "lifecycle_events")))
        return cls(bare, objective, schedule, seed)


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


def _with_weights(model: Word2Vec, weights: dict[str, Any]) -> Word2Vec:
    other = copy.copy(model)
    other.wv = copy.copy(model.wv)
    other.wv.vectors = weights["wv.vectors"]
    other.__dict__.update({name: matrix for name, matrix in weights.items() if name != "wv.vectors"})
    return other


def train_stretch(blueprint: Blueprint, before: Matrices, stretch: Stretch, *parts: Encoded) -> Trained:
    weights = {name: np.array(matrix) for name, matrix in before.items()}
    model = _with_weights(blueprint.model, weights)
    trainer = model._trainer(blueprint.objective, model._computes_loss())
    # Each shard's learning rate falls along its own stretch, so that all have the same one in a round.
    schedule = replace(blueprint.schedule, total_texts=None, total_words=stretch.shard_end - stretch.shard_start)
    batches, seed = list(stretch.batches(parts)), (blueprint.seed + stretch.shard_start) % 2**64
    with Workers(stretch.threads) as workers:
        tally = run_epoch(trainer, list(weights.values()), batches, schedule, seed, workers, Progress(False, math.inf))
    tally.texts = sum(len(batch.ends) for batch in batches)
    counts = sum(np.bincount(batch.tokens + 1, minlength=len(model.wv) + 1) for batch in batches)
    alpha = float(schedule.alpha(schedule.share(0, (stretch.start + stretch.end) // 2 - stretch.shard_start)))
    stiff = stiffnesses(model, np.broadcast_to(counts, len(model.wv) + 1)[1:], alpha)
    return tally, {name: (change_between(before[name], matrix), stiff[name]) for name, matrix in weights.items()}


def change_of(trained: Trained, name: str) -> tuple[Change, Stiffness]:
    return trained[1][name]


def with_changes(weights: Matrices, changes: dict[str, Change]) -> Matrices:
    return {name: changed(matrix, changes[name]) for name, matrix in weights.items()}
