"""Word2Vec on a cluster: each shard trains a copy of the model on a stretch of its text, and the copies are merged."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from ..models import Word2Vec
from ..objectives import Objective
from ..propagation.space import Floats
from ..training.batches import Batch
from ..training.epoch import Schedule, Tally, run_epoch
from ..training.progress import Progress
from ..training.threads import Workers
from .cluster import Cluster, Future, Parcel
from .corpus import Encoded, Part, encode, on_each
from .merging import Change, Stiffness, change_between, changed, merge
from .stiffness import stiffnesses

BATCH_TOKENS = 50_000
ROUND_TOKENS_PER_WORD = 120  # of the vocabulary, since exchanging rows takes time in proportion to it
FEWEST_ROUNDS = 4  # in an epoch, unless there are fewer shards than this
FIRST_ROUNDS = (1 / 16, 1 / 4, 1 / 2)  # where they end, as shares of a usual round
RATE_GAIN = 0.1  # for each doubling of shards
LARGEST_RATE_GAIN = 0.3
ROUNDS_BETWEEN_COPIES = 32  # to the client; a dead worker costs at most this many

Round = tuple[float, float]  # where it starts and ends, as shares of a shard's text
Matrices = dict[str, Floats]
Trained = tuple[Tally, dict[str, tuple[Change, Stiffness]]]


class Rounds:
    """Shard k takes the k-th stretch of the corpus. Each worker keeps a copy of the model, and gets changed rows."""

    def __init__(self, model: Word2Vec, cluster: Cluster, parts: Sequence[Part]) -> None:
        self.model, self.cluster = model, cluster
        self.parts = on_each(cluster, parts, encode, cluster.send(Parcel(model.wv.index_to_key)))
        sizes = cluster.client.gather([cluster.run(_sizes, part) for part in self.parts])
        self.starts = np.cumsum([0, *(words for words, _ in sizes)]).tolist()
        self.words, self.texts = self.starts[-1], sum(texts for _, texts in sizes)

    def __call__(self, objective: Objective | None, schedule: Schedule, seed: int, progress: Progress) -> Tally:
        """Train one epoch, and leave the result in the model."""
        tally, rounds = Tally(), self._plan(is_new=not (self.model.train_count or schedule.epoch))
        # Shards cannot build on each other's steps within a round, and longer steps make up for that.
        gain = 1 + min(RATE_GAIN * math.log2(self.cluster.shards), LARGEST_RATE_GAIN)
        faster = replace(schedule, start_alpha=gain * schedule.start_alpha, end_alpha=gain * schedule.end_alpha)
        blueprint = self.cluster.send(_Blueprint.of(self.model, objective, faster, seed))
        for first in range(0, len(rounds), ROUNDS_BETWEEN_COPIES):
            self.cluster.look()
            weights = self.model._weights()
            tallies, result = self._submit(rounds[first : first + ROUNDS_BETWEEN_COPIES], blueprint, weights)
            for future in tallies:
                tally += (found := future.result())
                progress.advance(found.words, float(schedule.share(tally.texts, tally.words)))
            for name, matrix in result.result().items():
                weights[name][:] = matrix
        return tally

    def _plan(self, is_new: bool) -> list[Round]:
        """A new model starts with short rounds, since it changes fastest then."""
        count = math.ceil(self.words / self.cluster.shards / (ROUND_TOKENS_PER_WORD * len(self.model.wv)))
        count = max(count, min(self.cluster.shards, FEWEST_ROUNDS))
        short = [share / count for share in FIRST_ROUNDS if is_new]
        return list(pairwise([0, *short, *(done / count for done in range(1, count + 1))]))

    def _submit(self, rounds: list[Round], blueprint: Future, weights: Matrices) -> tuple[list[Future], Future]:
        """Every task's tally, and the weights after the last round."""
        cluster = self.cluster
        homes = list(dict.fromkeys(map(cluster.home, range(cluster.shards))))
        copies, tallies = dict.fromkeys(homes, cluster.send(weights, on=homes[0])), []
        for number, shares in enumerate(rounds):
            changes = []
            for shard in range(cluster.shards):
                home = cluster.home(shard)
                stretch, parts = self._stretch(shard, *shares)
                trained = cluster.run(_train, blueprint, copies[home], stretch, *parts, on=home)
                tallies.append(cluster.run(itemgetter(0), trained, on=home))
                changes.append({name: cluster.run(_change_of, trained, name, on=home) for name in weights})
            merged = {}
            for at, name in enumerate(weights, start=number):  # each on another worker, to share the work
                merged[name] = cluster.run(merge, [change[name] for change in changes], on=homes[at % len(homes)])
            copies = {home: cluster.run(_apply, copies[home], merged, on=home) for home in homes}
        return tallies, copies[homes[0]]

    def _stretch(self, shard: int, start_share: float, end_share: float) -> tuple["_Stretch", list[Future]]:
        first, last = (self.words * each // self.cluster.shards for each in (shard, shard + 1))
        start, end = (first + round((last - first) * share) for share in (start_share, end_share))
        used = [at for at in range(len(self.parts)) if self.starts[at] < end and start < self.starts[at + 1]]
        offsets = [self.starts[at] for at in used]
        stretch = _Stretch(first, last, start, end, offsets, self.cluster.threads_of(shard))
        return stretch, [self.parts[at] for at in used]


@dataclass(frozen=True)
class _Blueprint:
    """All that a kernel needs but the matrices."""

    model: Word2Vec
    objective: Objective | None
    schedule: Schedule
    seed: int

    @classmethod
    def of(cls, model: Word2Vec, objective: Objective | None, schedule: Schedule, seed: int) -> "_Blueprint":
        bare = _with_weights(model, dict.fromkeys(model._weights()))
        bare.wv.index_to_key, bare.wv.key_to_index = range(len(model.wv)), {}
        bare.__dict__.update(dict.fromkeys(("cum_table", "raw_vocab", "relations", "hashfxn", "lifecycle_events")))
        return cls(bare, objective, schedule, seed)


@dataclass(frozen=True)
class _Stretch:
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


def _sizes(part: Encoded) -> tuple[int, int]:
    return len(part[0]), len(part[1])


def _with_weights(model: Word2Vec, weights: dict[str, Any]) -> Word2Vec:
    other = copy.copy(model)
    other.wv = copy.copy(model.wv)
    other.wv.vectors = weights["wv.vectors"]
    other.__dict__.update({name: matrix for name, matrix in weights.items() if name != "wv.vectors"})
    return other


def _train(blueprint: _Blueprint, before: Matrices, stretch: _Stretch, *parts: Encoded) -> Trained:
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


def _change_of(trained: Trained, name: str) -> tuple[Change, Stiffness]:
    return trained[1][name]


def _apply(weights: Matrices, changes: dict[str, Change]) -> Matrices:
    return {name: changed(matrix, changes[name]) for name, matrix in weights.items()}
