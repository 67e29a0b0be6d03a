"""gensim's `train` and its vocabulary scan, on this package's readers, threads and kernels."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import closing
from pathlib import Path
from time import perf_counter
from types import FunctionType
from typing import Any

import numpy as np
from gensim.models import Word2Vec as GensimWord2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from ..objectives import Network, Objective
from ..training.epoch import Kernel, Reader, Schedule, Tally, run_epoch
from ..training.files import FilePath
from ..training.progress import Progress
from ..training.threads import Workers
from .affect import AffectSettings
from .outputs import noise_frequencies

LARGEST_NEGATIVE = 1_000_000


def check_settings(alpha: float, min_alpha: float, vector_size: int, window: int, negative: int) -> None:
    for name, rate in (("alpha", alpha), ("min_alpha", min_alpha)):
        if not 0 <= rate < math.inf:
            raise ValueError(f"{name} is a learning rate, so it must be finite and not negative, not {rate}")
    for name, size in (("vector_size", vector_size), ("window", window)):
        if size < 1:
            raise ValueError(f"{name} must be at least 1, not {size}")
    if not 0 <= negative <= LARGEST_NEGATIVE:
        raise ValueError(f"negative must be from 0 to {LARGEST_NEGATIVE:,}, not {negative}")


class CorpusTraining(AffectSettings, GensimWord2Vec):
    """A subclass supplies the reader and the kernel."""

    alpha: float
    min_alpha: float
    progress: bool | None
    losses: list[dict[str, float]]

    def _network(self) -> Network:
        raise NotImplementedError

    def _reader(self, corpus_iterable: Any, corpus_file: FilePath | None) -> Reader:
        raise NotImplementedError

    def _weights(self) -> dict[str, NDArray[np.float32]]:
        """The matrices that training changes, checked."""
        raise NotImplementedError

    def _kernel(self, objective: Objective | None, compute_loss: bool) -> tuple[Kernel, list[str]]:
        """A kernel on the model's arrays, and the term to which each row of its losses belongs."""
        raise NotImplementedError

    def prepare_weights(self, update: bool = False) -> None:
        super().prepare_weights(update=update)
        self._settle_affect(self._network())

    def make_cum_table(self, domain: int = 2**31 - 1) -> None:
        """gensim's table of cumulative noise frequencies, without its loop over words."""
        cumulative = np.cumsum(noise_frequencies(self.wv, self.ns_exponent))
        self.cum_table = np.rint(cumulative / (cumulative.max(initial=0) or 1) * domain).astype(np.uint32)

    def train(
        self,
        corpus_iterable: Any = None,
        corpus_file: FilePath | None = None,
        total_examples: int | None = None,
        total_words: int | None = None,
        epochs: int | None = None,
        start_alpha: float | None = None,
        end_alpha: float | None = None,
        word_count: int = 0,
        queue_factor: int = 2,
        report_delay: float = 1.0,
        compute_loss: bool | None = None,
        callbacks: Sequence[CallbackAny2Vec] = (),
    ) -> tuple[int, int]:
        """Train as gensim's `train` does, and return the words trained on and the words read.

        `compute_loss` defaults to the constructor's. `word_count` has no effect, as in gensim.
        Raises FloatingPointError if training diverges.
        """
        alpha = self.alpha if start_alpha is None else start_alpha
        min_alpha = self.min_alpha if end_alpha is None else end_alpha
        check_settings(alpha, min_alpha, self.vector_size, self.window, self.negative)
        self.alpha, self.min_alpha = alpha, min_alpha
        self._check_training_sanity(epochs=epochs, total_examples=total_examples, total_words=total_words)
        assert epochs is not None
        self._check_corpus_sanity(corpus_iterable, corpus_file, passes=epochs)
        self._weights()
        self.epochs = epochs
        compute_loss = self.compute_loss if compute_loss is None else compute_loss
        self.running_training_loss = 0.0
        self.add_lifecycle_event("train", msg=f"{self} with {self.workers} workers, lexicon={self.lexicon}")

        for callback in callbacks:
            callback.on_train_begin(self)
        objective = self._index_objective(self._network())
        started, tallies = perf_counter(), []
        with (
            closing(self._reader(corpus_iterable, corpus_file)) as reader,
            closing(Progress(self.progress, report_delay)) as progress,
            Workers(self.workers, queue_factor) as workers,
        ):
            for epoch in range(epochs):
                for callback in callbacks:
                    callback.on_epoch_begin(self)
                # Read afresh, because callbacks may change the learning rate or replace an array.
                schedule = Schedule(epoch, epochs, self.alpha, self.min_alpha, total_examples, total_words)
                tallies.append(self._run_epoch(schedule, objective, compute_loss, reader, workers, progress))
                if not tallies[-1].texts and (total_examples or total_words) and _may_be_spent(corpus_iterable):
                    raise TypeError(f"the corpus gave no text in epoch {epoch + 1}. {ONE_PASS_ADVICE}")
                for callback in callbacks:
                    callback.on_epoch_end(self)

        kept_words, words = sum(tally.kept_words for tally in tallies), sum(tally.words for tally in tallies)
        self._log_train_end(words, kept_words, perf_counter() - started, sum(tally.batches for tally in tallies))
        self.train_count += 1
        for callback in callbacks:
            callback.on_train_end(self)
        return kept_words, words

    def _run_epoch(
        self,
        schedule: Schedule,
        objective: Objective | None,
        compute_loss: bool,
        reader: Reader,
        workers: Workers,
        progress: Progress,
    ) -> Tally:
        started = perf_counter()
        weights = list(self._weights().values())
        kernel, terms = self._kernel(objective, compute_loss)
        seed = int.from_bytes(self.random.bytes(8), "big")
        try:
            tally = run_epoch(kernel, weights, reader, schedule, seed, workers, progress)
        finally:
            self._clear_post_train()  # the vectors have moved, so cached norms are stale
        seconds = perf_counter() - started
        self.total_train_time += seconds
        self.min_alpha_yet_reached = float(schedule.alpha(schedule.share(tally.texts, tally.words)))
        totals = (tally.texts, schedule.total_texts, tally.words, schedule.total_words)
        self._log_epoch_end(schedule.epoch, *totals, tally.kept_words, seconds, is_corpus_file_mode=False)
        if compute_loss:
            self._record_losses(terms, np.broadcast_to(tally.losses, (len(terms), 2)))
        return tally

    def _record_losses(self, terms: list[str], rows: NDArray[np.float64]) -> None:
        means = dict.fromkeys(terms, 0.0)
        for term, (total, count) in zip(terms, rows.tolist(), strict=True):
            means[term] += total / max(count, 1)
            if term == "corpus":
                self.running_training_loss += total
        self.losses.append(means)

    def _check_corpus_sanity(
        self, corpus_iterable: Any = None, corpus_file: FilePath | None = None, passes: int = 1
    ) -> None:
        if (corpus_iterable is None) == (corpus_file is None):
            raise TypeError("give either an iterable of texts or corpus_file, and not both")
        if corpus_file is not None:
            if not isinstance(corpus_file, str | os.PathLike) or not Path(corpus_file).is_file():
                raise TypeError(f"corpus_file must be the path of a file, not {corpus_file!r}")
        elif isinstance(corpus_iterable, str | os.PathLike):
            raise TypeError("the corpus must be an iterable of texts; pass a path as corpus_file=")
        elif not isinstance(corpus_iterable, Iterable):
            raise TypeError(f"the corpus must be an iterable of texts, not {type(corpus_iterable).__name__}")
        elif passes > 1 and _is_one_shot(corpus_iterable):
            kind = type(corpus_iterable).__name__
            raise TypeError(f"the corpus is a {kind}, but it must be read {passes} times. {ONE_PASS_ADVICE}")


ONE_PASS_ADVICE = (
    "An iterator or generator is spent after one pass: use a list, an object whose __iter__ starts afresh, "
    "or corpus_file"
)


def _is_one_shot(corpus: Any) -> bool:
    # An iterator with its own __iter__ written in Python may rewind itself there.
    return isinstance(corpus, Iterator) and not isinstance(type(corpus).__iter__, FunctionType)


def _may_be_spent(corpus: Any) -> bool:
    return corpus is not None and not isinstance(corpus, Sized)
