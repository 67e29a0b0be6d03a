"""What a worker does in a round of Word2Vec or Doc2Vec."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..affect.space import Floats
from ..corpus.batches import Batch
from ..progress import Progress
from ..threads import Workers
from ..training.backend import Epoch
from ..training.epoch import EpochStatistics, run_epoch
from .corpus import Encoded
from .curvature import curvatures
from .merging import Change, Curvature, change_between, changed, merge

Matrices = dict[str, Floats]
Results = dict[str, tuple[Change, Curvature]]  # by role


class Trained(NamedTuple):
    statistics: EpochStatistics
    results: Results
    documents: Floats | None


@dataclass(frozen=True)
class Stretch:
    """Positions are counted in tokens from the corpus's start."""

    shard_start: int
    shard_end: int
    start: int
    end: int
    offsets: list[int]  # of the parts that it overlaps
    first_lines: list[int]  # of the same parts
    threads: int

    def batches(self, parts: Sequence[Encoded], first_row: int = 0) -> Iterator[Batch]:
        """The texts that end within it. Their tags are counted from the line `first_row`."""
        for offset, first_line, part in zip(self.offsets, self.first_lines, parts, strict=True):
            for batch in part.batches(self.start - offset, self.end - offset, first_line - first_row):
                yield batch._replace(words_before=max(offset + batch.words_before - self.shard_start, 0))


def document_rows(stretch: Stretch, *parts: Encoded) -> slice:
    """The lines whose texts end within the stretch."""
    rows = [batch.tag_rows for batch in stretch.batches(parts) if batch.tag_rows is not None]
    return slice(int(rows[0][0]), int(rows[-1][-1]) + 1) if rows else slice(0, 0)


def train_stretch(
    blueprint: Epoch, before: Matrices, stretch: Stretch, documents: Floats | None, rows: slice, *parts: Encoded
) -> Trained:
    """Train a copy of the matrices, and return each one's change and curvature. `documents` are the tags' `rows`."""
    weights = {role: np.array(matrix) for role, matrix in before.items()}
    network = replace(blueprint.network, matrices=weights)
    if documents is not None and network.document_locks is not None:
        weights["document"] = np.array(documents)
        locks = network.document_locks.take(np.arange(rows.start, rows.stop + 1), mode="wrap")
        network = replace(network, document_locks=locks)
    trainer = network.trainer(blueprint.term, blueprint.compute_loss)
    # Each shard's learning rate falls along its own stretch, so that all have the same one in a round.
    schedule = replace(blueprint.schedule, total_texts=None, total_words=stretch.shard_end - stretch.shard_start)
    batches = list(stretch.batches(parts, rows.start))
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
    results = {role: (change_between(matrix, weights[role]), found[role]) for role, matrix in before.items()}
    return Trained(statistics, results, weights.get("document"))


def share_of(trained: Trained, share: int, shares: int) -> Results:
    """The rows whose numbers leave the remainder `share`, counted among themselves. Common words fall evenly so."""
    results = {}
    for role, (change, curvature) in trained.results.items():
        is_ours = change.rows % shares == share
        ours = Change(change.rows[is_ours] // shares, change.steps[is_ours])
        results[role] = ours, curvature._replace(exposures=curvature.exposures[share::shares].copy())
    return results


def merge_share(shards: Sequence[Results], share: int, shares: int) -> dict[str, Change]:
    merged = {role: merge([results[role] for results in shards]) for role in shards[0]}
    return {role: Change(rows * shares + share, steps) for role, (rows, steps) in merged.items()}


def with_changes(weights: Matrices, shares: Sequence[dict[str, Change]]) -> Matrices:
    return {role: changed(matrix, *(changes[role] for changes in shares)) for role, matrix in weights.items()}
