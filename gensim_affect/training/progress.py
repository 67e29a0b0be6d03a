"""Tells how far training has come, on a bar and in the log."""

import logging
import sys
from time import monotonic

from tqdm.auto import tqdm

logger = logging.getLogger(__name__)


class Progress:
    def __init__(
        self, show: bool | None, log_every: float, task: str = "training", unit: str = "words", done: float = 0
    ) -> None:
        """With `show=None` the bar appears on a terminal or in a notebook. A resumed run has the share `done`."""
        if show is None and "ipykernel" in sys.modules:
            show = True
        hide = None if show is None else not show
        self.bar = tqdm(desc=task, unit=f" {unit}", unit_scale=True, disable=hide)
        self.task, self.unit = task, unit
        self.log_every = log_every
        self.words, self.done = 0, done
        self.started = self.logged = monotonic()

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
