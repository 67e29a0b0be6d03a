"""Word2Vec on a cluster: each shard trains a copy of the model on a stretch of its text, and the copies are merged."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter

import numpy as np

from ..progress import Progress
from ..training.backend import Epoch
from ..training.epoch import EpochStatistics
from .cluster import Cluster, Future, Parcel
from .corpus import Part, encode, on_each
from .merging import merge
from .shard import Matrices, Stretch, change_of, sizes_of, train_stretch, with_changes

ROUND_TOKENS_PER_WORD = 120  # of the vocabulary, since exchanging rows takes time in proportion to it
FEWEST_ROUND_TOKENS = 1_000_000  # or scheduling would take longer than training
FEWEST_ROUNDS = 4  # in an epoch, unless there are fewer shards than this
FIRST_ROUNDS = (1 / 16, 1 / 4, 1 / 2)  # where they end, as shares of a usual round
RATE_GAIN = 0.1  # for each doubling of shards
LARGEST_RATE_GAIN = 0.3
ROUNDS_BETWEEN_COPIES = 32  # to the client; a dead worker costs at most this many

Round = tuple[float, float]  # where it starts and ends, as shares of a shard's text


class Rounds:
    """Shard k takes the k-th stretch of the corpus. Each worker keeps a copy of the model, and gets changed rows."""

    reads_files = True

    def __init__(self, vocabulary: Sequence[Hashable], cluster: Cluster, parts: Sequence[Part]) -> None:
        self.cluster = cluster
        self.vocabulary_size = len(vocabulary)
        self.parts = on_each(cluster, parts, encode, cluster.send(Parcel(vocabulary)))
        sizes = cluster.client.gather([cluster.run(sizes_of, part) for part in self.parts])
        self.starts = np.cumsum([0, *(words for words, _ in sizes)]).tolist()
        self.words = self.starts[-1]
        self.texts = sum(texts for _, texts in sizes)

    def train_epoch(self, epoch: Epoch, progress: Progress) -> EpochStatistics:
        """Train the network's matrices in place."""
        schedule = epoch.schedule
        weights = epoch.network.matrices
        statistics = EpochStatistics()
        rounds = self._plan(is_new=epoch.is_first)
        # Shards cannot build on each other's steps within a round, and longer steps make up for that.
        gain = 1 + min(RATE_GAIN * math.log2(self.cluster.shards), LARGEST_RATE_GAIN)
        faster = replace(schedule, start_alpha=gain * schedule.start_alpha, end_alpha=gain * schedule.end_alpha)
        # The matrices travel apart, since they change from round to round.
        blueprint = self.cluster.send(replace(epoch, network=replace(epoch.network, matrices={}), schedule=faster))
        for first in range(0, len(rounds), ROUNDS_BETWEEN_COPIES):
            self.cluster.look()
            all_statistics, result = self._submit(rounds[first : first + ROUNDS_BETWEEN_COPIES], blueprint, weights)
            for future in all_statistics:
                statistics += (found := future.result())
                progress.advance(found.words, float(schedule.share(statistics.texts, statistics.words)))
            trained = result.result()
            progress.begin()
            for name, matrix in trained.items():
                weights[name][:] = matrix
        return statistics

    def _plan(self, is_new: bool) -> list[Round]:
        """A new model starts with short rounds, since it changes fastest then."""
        tokens = max(ROUND_TOKENS_PER_WORD * self.vocabulary_size, FEWEST_ROUND_TOKENS)
        count = math.ceil(self.words / self.cluster.shards / tokens)
        count = max(count, min(self.cluster.shards, FEWEST_ROUNDS))
        short = [share / count for share in FIRST_ROUNDS if is_new]
        return list(pairwise([0, *short, *(done / count for done in range(1, count + 1))]))

    def _submit(self, rounds: list[Round], blueprint: Future, weights: Matrices) -> tuple[list[Future], Future]:
        """Every task's statistics, and the weights after the last round."""
        cluster = self.cluster
        homes = list(dict.fromkeys(map(cluster.home, range(cluster.shards))))
        copies = dict.fromkeys(homes, cluster.send(weights, on=homes[0]))
        all_statistics = []
        for number, shares in enumerate(rounds):
            changes = []
            for shard in range(cluster.shards):
                home = cluster.home(shard)
                stretch, parts = self._stretch(shard, *shares)
                trained = cluster.run(train_stretch, blueprint, copies[home], stretch, *parts, on=home)
                all_statistics.append(cluster.run(itemgetter(0), trained, on=home))
                changes.append({name: cluster.run(change_of, trained, name, on=home) for name in weights})
            merged = {}
            for at, name in enumerate(weights, start=number):  # each on another worker, to share the work
                merged[name] = cluster.run(merge, [change[name] for change in changes], on=homes[at % len(homes)])
            copies = {home: cluster.run(with_changes, copies[home], merged, on=home) for home in homes}
        return all_statistics, copies[homes[0]]

    def _stretch(self, shard: int, start_share: float, end_share: float) -> tuple[Stretch, list[Future]]:
        first, last = (self.words * each // self.cluster.shards for each in (shard, shard + 1))
        start, end = (first + round((last - first) * share) for share in (start_share, end_share))
        used = [at for at in range(len(self.parts)) if self.starts[at] < end and start < self.starts[at + 1]]
        offsets = [self.starts[at] for at in used]
        stretch = Stretch(first, last, start, end, offsets, self.cluster.threads_of(shard))
        return stretch, [self.parts[at] for at in used]
