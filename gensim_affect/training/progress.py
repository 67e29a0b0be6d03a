"""Tells how far training has come, on a bar and in the log."""

import logging
import sys
from time import monotonic

from tqdm.auto import tqdm

logger = logging.getLogger(__name__)


class Progress:
    def __init__(self, show: bool | None, log_every: float) -> None:
        """With `show=None` the bar appears on a terminal or in a notebook."""
        if show is None and "ipykernel" in sys.modules:
            show = True
        hide = None if show is None else not show
        self.bar = tqdm(desc="training", unit=" words", unit_scale=True, disable=hide)
        self.log_every = log_every
        self.words = 0
        self.started = self.logged = monotonic()

    def advance(self, words: int, share: float) -> None:
        """Record `words` more, which bring training to `share` of the whole."""
        self.words += words
        if share:
            # Callers may know the number of texts but not of words.
            self.bar.total = round(self.words / share)
        self.bar.update(words)
        now = monotonic()
        if now - self.logged > self.log_every:
            self.logged = now
            logger.info("trained %.1f%%, at %.0f words/s", 100 * share, self.words / (now - self.started))

    def close(self) -> None:
        self.bar.close()
