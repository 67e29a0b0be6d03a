"""Tells how far training has come, on a bar and in the log."""

import logging
import sys
from collections.abc import Callable, Iterator, Sized
from itertools import chain
from time import monotonic
from typing import Any, TypeVar

from tqdm.auto import tqdm

logger = logging.getLogger(__name__)

Batch = TypeVar("Batch", bound=Sized)


def progress_bar(show: bool | None, **options: Any) -> "tqdm[Any]":
    """A bar for a call that is often quick. It appears once the call has taken a second, and then clears itself."""
    return tqdm(disable=_is_hidden(show), delay=0 if show else 1, leave=False, **options)


def with_progress(batches: Iterator[Batch], show: bool | None, task: str, total: int | None) -> Iterator[Batch]:
    """The batches of texts. The bar starts at the second, because making one takes longer than a small job."""
    yield (first := next(batches))
    if (second := next(batches, None)) is None:
        return
    with progress_bar(show, desc=task, initial=len(first), total=total, unit=" texts") as bar:
        for batch in chain([second], batches):
            yield batch
            bar.update(len(batch))


def _is_hidden(show: bool | None) -> bool | None:
    """tqdm takes None to mean "unless on a terminal", which a notebook is not."""
    if show is None:
        return False if "ipykernel" in sys.modules else None
    return not show


class Progress:
    def __init__(
        self, show: bool | None, log_every: float, task: str = "training", unit: str = "words", done: float = 0
    ) -> None:
        """With `show=None` the bar appears on a terminal or in a notebook. A resumed run has the share `done`."""
        self.bar = tqdm(desc=task, unit=f" {unit}", unit_scale=True, disable=_is_hidden(show))
        self.task = task
        self.unit = unit
        self.log_every = log_every
        self.on_begin: Callable[[], None] | None = None
        self.words = 0
        self.done = done
        self.started = self.logged = monotonic()

    def begin(self) -> None:
        """Note that a model's matrices are about to change."""
        if self.on_begin:
            self.on_begin()

    def advance(self, words: int, share: float) -> None:
        """Record `words` more, which bring training to `share` of the whole."""
        self.words += words
        if share > self.done:
            # Callers may know the number of texts but not of words.
            self.bar.total = round(self.words * (1 - self.done) / (share - self.done))
        self.bar.update(words)
        now = monotonic()
        if now - self.logged > self.log_every:
            self.logged = now
            rate = self.words / (now - self.started)
            logger.info("%s: %.1f%% done, at %.0f %s/s", self.task, 100 * share, rate, self.unit)

    def close(self) -> None:
        self.bar.close()
