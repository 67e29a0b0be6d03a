"""One pass of a kernel over a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch, starts_of
from ..divergence import check_not_diverged
from ..progress import Progress
from ..threads import Workers
from .trainer import Trainer

WATCHED_ROWS = 4
UNDELAYED_TOKENS = 250_000  # a smaller corpus would gain no time from threads' copies, and learn later


@dataclass(frozen=True)
class Schedule:
    """One epoch's part of the learning rate's straight fall. Texts measure it if their number is known."""

    epoch: int
    epochs: int
    start_alpha: float
    end_alpha: float
    total_texts: int | None
    total_words: int | None

    def share(self, texts: NDArray[np.floating] | int, words: NDArray[np.integer] | int) -> NDArray[np.float64]:
        """How much of the whole run is done after so much of this epoch."""
        part = texts / self.total_texts if self.total_texts else words / (self.total_words or 1)
        return np.asarray((self.epoch + np.minimum(part, 1)) / self.epochs)

    def alpha(self, share: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.maximum(self.start_alpha + (self.end_alpha - self.start_alpha) * share, self.end_alpha)


@dataclass
class EpochStatistics:
    texts: int = 0
    words: int = 0
    kept_words: int = 0
    batches: int = 0
    losses: NDArray[np.float64] = field(default_factory=lambda: np.zeros(()))  # as the kernel lays them out
    terms: Sequence[str] = ()  # to which each row of the losses belongs

    def __add__(self, other: "EpochStatistics") -> "EpochStatistics":
        return EpochStatistics(
            self.texts + other.texts,
            self.words + other.words,
            self.kept_words + other.kept_words,
            self.batches + other.batches,
            self.losses + other.losses,
            other.terms,
        )

    @property
    def is_short(self) -> bool:
        return self.words <= UNDELAYED_TOKENS

    def mean_losses(self) -> dict[str, float]:
        """Of each term. With both hierarchical softmax and negative sampling, "corpus" is the sum of their means."""
        means = dict.fromkeys(self.terms, 0.0)
        for term, total, count in self._rows():
            means[term] += total / max(count, 1)
        return means

    def corpus_losses(self) -> list[float]:
        """The summed losses of the term "corpus"."""
        return [total for term, total, _ in self._rows() if term == "corpus"]

    def _rows(self) -> list[tuple[str, float, float]]:
        losses = np.broadcast_to(self.losses, (len(self.terms), 2)).tolist()
        return [(term, total, count) for term, (total, count) in zip(self.terms, losses, strict=True)]


def run_epoch(
    trainer: Trainer,
    weights: Sequence[NDArray[np.float32]],
    batches: Iterable[Batch],
    schedule: Schedule,
    seed: int,
    workers: Workers,
    progress: Progress,
) -> EpochStatistics:
    """Train `weights`, which the trainer holds, the words' input vectors first. An error stops its kernel for good."""

    def train(batch: Batch) -> tuple[Batch, int, NDArray[np.float64]]:
        if len(batch.tokens) and not (schedule.total_texts or schedule.total_words):
            raise ValueError("the corpus is not empty, so total_examples or total_words must be above 0")
        positions = batch.words_before + starts_of(batch.ends)
        alphas = schedule.alpha(schedule.share(batch.places, positions)).astype(np.float32)
        if len(batch.tokens):
            progress.begin()
        return batch, *trainer.train(batch, alphas, positions.astype(np.uint64) + np.uint64(seed))

    statistics = EpochStatistics(terms=trainer.terms)
    seen = [np.empty(0, np.int32)]
    try:
        for batch, kept_words, losses in workers.stream(train, batches):
            if statistics.words <= UNDELAYED_TOKENS < statistics.words + len(batch.tokens):
                trainer.kernel.expect_threads(workers.count)
            statistics.texts = batch.texts_after
            statistics.words += len(batch.tokens)
            if statistics.words < len(weights[0]):
                seen.append(batch.tokens)
            statistics.kept_words += kept_words
            statistics.batches += 1
            statistics.losses = statistics.losses + losses
            progress.advance(len(batch.tokens), float(schedule.share(statistics.texts, statistics.words)))
            if statistics.batches % 32 == 0:
                # Trouble soon reaches the commonest words, so a long epoch can fail early.
                check_not_diverged([matrix[:WATCHED_ROWS] for matrix in weights])
        trainer.kernel.publish()
    except BaseException:
        trainer.kernel.stop()
        raise
    if statistics.words < len(weights[0]) and trainer.tags is None:
        # Whatever has diverged has reached the words that trained against it, so the other rows need no look.
        tokens = np.concatenate(seen)
        weights = [weights[0][tokens[tokens >= 0]]]
    check_not_diverged(weights)
    return statistics
