"""Word2Vec and Doc2Vec on a cluster: each shard trains a copy of the model, and the copies are merged."""

import math
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..affect.space import Floats, Rows
from ..progress import Progress
from ..training.backend import Epoch
from ..training.epoch import EpochStatistics
from .cluster import Cluster, Future
from .corpus import EncodedCorpus
from .shard import Matrices, Stretch, document_rows, merge_share, share_of, train_stretch, with_changes

ROUND_TOKENS_PER_WORD = 120  # of the vocabulary, since exchanging rows takes time in proportion to it
FEWEST_ROUND_TOKENS = 1_000_000  # or scheduling would take longer than training
FEWEST_ROUNDS = 4  # in an epoch, unless there are fewer shards than this
FIRST_ROUNDS = (1 / 16, 1 / 4, 1 / 2)  # where they end, as shares of a usual round
RATE_GAIN = 0.1  # for each doubling of shards
LARGEST_RATE_GAIN = 0.3
ROUNDS_BETWEEN_COPIES = 32  # to the client; a dead worker costs at most this many


Blocks = dict[tuple[int, int], tuple[Future, slice]]  # documents and their rows, by shard and round


class Round(NamedTuple):
    """Where it starts and ends, as shares of a shard's text, and the block of documents that it falls in."""

    start: float
    end: float
    block: int


class Rounds:
    """Shard k takes the k-th stretch of the corpus. Each worker keeps a copy of the model, and gets changed rows.

    Documents' rows are never merged. They stay on their shards in a block for each round, until `collect`. `tags` has
    the row of each of the corpus's lines.
    """

    reads_files = True

    def __init__(
        self, cluster: Cluster, corpus: EncodedCorpus, words: int, tags: Rows | None, collects_each_epoch: bool
    ) -> None:
        self.cluster = cluster
        self.corpus = corpus
        self.tags = np.empty(0, np.intp) if tags is None else tags
        self.collects_each_epoch = collects_each_epoch
        self.merging_shares = min(len(cluster.threads), cluster.shards)
        tokens = max(ROUND_TOKENS_PER_WORD * words, FEWEST_ROUND_TOKENS)
        self.count = max(math.ceil(corpus.words / cluster.shards / tokens), min(cluster.shards, FEWEST_ROUNDS))
        self.documents: Floats | None = None
        self.blocks: Blocks = {}

    def __enter__(self) -> "Rounds":
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        if kind is KeyboardInterrupt:  # so that the model can be saved, and resumed
            self.collect()

    def collect(self) -> None:
        """Bring the documents' rows back to the model."""
        while self.blocks and self.documents is not None:
            _, (block, rows) = self.blocks.popitem()
            self.documents[self.tags[rows]] = block.result()

    def train_epoch(self, epoch: Epoch, progress: Progress) -> EpochStatistics:
        """Train the network's matrices in place."""
        schedule = epoch.schedule
        weights = dict(epoch.network.matrices)
        self.documents = weights.pop("document", None)
        if self.documents is not None and not self.blocks:
            self._deal(self.documents)
        statistics = EpochStatistics()
        rounds = self._plan(is_new=epoch.is_first)
        # Shards cannot build on each other's steps within a round, and longer steps make up for that.
        gain = 1 + min(RATE_GAIN * math.log2(self.cluster.shards), LARGEST_RATE_GAIN)
        faster = replace(schedule, start_alpha=gain * schedule.start_alpha, end_alpha=gain * schedule.end_alpha)
        network = replace(epoch.network, matrices={})  # they travel apart, since they change from round to round
        if network.document_locks is not None and len(network.document_locks) > 1:
            network.document_locks = network.document_locks.take(self.tags, mode="wrap")
        blueprint = self.cluster.send(replace(epoch, network=network, schedule=faster))
        for first in range(0, len(rounds), ROUNDS_BETWEEN_COPIES):
            self.cluster.look()
            all_statistics, result, blocks = self._submit(
                rounds[first : first + ROUNDS_BETWEEN_COPIES], blueprint, weights
            )
            for future in all_statistics:
                statistics += (found := future.result())
                progress.advance(found.words, float(schedule.share(statistics.texts, statistics.words)))
            trained = result.result()
            progress.begin()
            for name, matrix in trained.items():
                weights[name][:] = matrix
            self.blocks = blocks
        if self.collects_each_epoch or schedule.epoch + 1 == schedule.epochs:
            self.collect()
        return statistics

    def _deal(self, documents: Floats) -> None:
        cluster = self.cluster
        found = {}
        for shard in range(cluster.shards):
            for usual in self._plan(is_new=False):
                stretch, parts = self._stretch(shard, usual)
                found[shard, usual.block] = cluster.run(document_rows, stretch, *parts, on=cluster.home(shard))
        for (shard, block), future in found.items():
            rows = future.result()
            self.blocks[shard, block] = cluster.send(documents[self.tags[rows]], on=cluster.home(shard)), rows

    def _plan(self, is_new: bool) -> list[Round]:
        """A new model starts with short rounds, since it changes fastest then."""
        ends = [*(FIRST_ROUNDS if is_new else ()), *range(1, self.count + 1)]
        return [Round(start / self.count, end / self.count, int(start)) for start, end in pairwise([0, *ends])]

    def _submit(self, rounds: list[Round], blueprint: Future, weights: Matrices) -> tuple[list[Future], Future, Blocks]:
        """Every task's statistics, and the weights and the documents after the last round."""
        cluster = self.cluster
        homes = list(dict.fromkeys(map(cluster.home, range(cluster.shards))))
        copies = dict.fromkeys(homes, cluster.send(weights, on=homes[0]))
        blocks = dict(self.blocks)
        all_statistics = []
        for one in rounds:
            results = []
            for shard in range(cluster.shards):
                home = cluster.home(shard)
                stretch, parts = self._stretch(shard, one)
                documents, rows = blocks.get((shard, one.block), (None, slice(0, 0)))
                trained = cluster.run(train_stretch, blueprint, copies[home], stretch, documents, rows, *parts, on=home)
                all_statistics.append(cluster.run(attrgetter("statistics"), trained, on=home))
                if documents is not None:
                    blocks[shard, one.block] = cluster.run(attrgetter("documents"), trained, on=home), rows
                results.append(trained)
            merged = [self._merge(results, share) for share in range(self.merging_shares)]
            copies = {home: cluster.run(with_changes, copies[home], merged, on=home) for home in homes}
        return all_statistics, copies[homes[0]], blocks

    def _merge(self, results: list[Future], share: int) -> Future:
        """One worker merges one share of the rows, and receives no others."""
        cluster = self.cluster
        place = share, self.merging_shares
        parts = [cluster.run(share_of, one, *place, on=cluster.home(shard)) for shard, one in enumerate(results)]
        return cluster.run(merge_share, parts, *place, on=cluster.home(share))

    def _stretch(self, shard: int, one: Round) -> tuple[Stretch, list[Future]]:
        corpus = self.corpus
        first, last = (corpus.words * each // self.cluster.shards for each in (shard, shard + 1))
        start, end = (first + round((last - first) * share) for share in (one.start, one.end))
        used = [at for at in range(len(corpus.parts)) if corpus.starts[at] < end and start < corpus.starts[at + 1]]
        offsets = [corpus.starts[at] for at in used]
        first_lines = [corpus.first_lines[at] for at in used]
        stretch = Stretch(first, last, start, end, offsets, first_lines, self.cluster.threads_of(shard))
        return stretch, [corpus.parts[at] for at in used]
