"""One pass of a kernel over a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field
from operator import add
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .batches import Batch, starts_of
from .progress import Progress
from .threads import Workers
from .trainer import Trainer

LARGEST_WEIGHT = 1e6  # far above any healthy model's, and its square still sums in float32
WATCHED_ROWS = 4
UNDELAYED_TOKENS = 250_000  # a smaller corpus would gain no time from threads' copies, and learn later


class Reader(Protocol):
    def batches(self, workers: Workers) -> Iterable[Batch]: ...
    def close(self) -> None: ...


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
class Tally:
    texts: int = 0
    words: int = 0
    kept_words: int = 0
    batches: int = 0
    losses: NDArray[np.float64] = field(default_factory=lambda: np.zeros(()))  # as the kernel lays them out
    terms: Sequence[str] = ()  # to which each row of the losses belongs

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self)[:-1], astuple(other)[:-1]), terms=other.terms)  # type: ignore[misc]


def run_epoch(
    trainer: Trainer,
    weights: Sequence[NDArray[np.float32]],
    batches: Iterable[Batch],
    schedule: Schedule,
    seed: int,
    workers: Workers,
    progress: Progress,
) -> Tally:
    """Train `weights`, which the trainer holds. Whatever is raised, its kernel is told to stop."""

    def train(batch: Batch) -> tuple[Batch, int, NDArray[np.float64]]:
        if len(batch.tokens) and not (schedule.total_texts or schedule.total_words):
            raise ValueError("the corpus is not empty, so total_examples or total_words must be above 0")
        positions = batch.words_before + starts_of(batch.ends)
        alphas = schedule.alpha(schedule.share(batch.places, positions)).astype(np.float32)
        return batch, *trainer.train(batch, alphas, positions.astype(np.uint64) + np.uint64(seed))

    tally = Tally(terms=trainer.terms)
    try:
        for batch, kept_words, losses in workers.stream(train, batches):
            if tally.words <= UNDELAYED_TOKENS < tally.words + len(batch.tokens):
                trainer.kernel.expect_threads(workers.count)
            tally.texts = batch.texts_after
            tally.words += len(batch.tokens)
            tally.kept_words += kept_words
            tally.batches += 1
            tally.losses = tally.losses + losses
            progress.advance(len(batch.tokens), float(schedule.share(tally.texts, tally.words)))
            if tally.batches % 32 == 0:
                # Trouble soon reaches the commonest words, so a long epoch can fail early.
                check_not_diverged([matrix[:WATCHED_ROWS] for matrix in weights])
        trainer.kernel.publish()
    finally:
        trainer.kernel.stop()
    check_not_diverged(weights)
    return tally


def check_not_diverged(weights: Iterable[NDArray[np.float32]]) -> None:
    for matrix in weights:
        if not -LARGEST_WEIGHT < matrix.min(initial=0) <= matrix.max(initial=0) < LARGEST_WEIGHT:
            raise FloatingPointError(
                f"training diverged: the vectors hold NaN or values past {LARGEST_WEIGHT:,.0f} and are now "
                "unusable. Start again with a lower alpha."
            )
