"""Notes the rules' scores of a model's training texts, which the model does not keep, as they pass to its kernel."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..training.batches import Batch
from ..training.epoch import Reader
from ..training.threads import Workers


class ScoringReader:
    """Passes batches on. In its first pass it writes the score of each tag's text into that tag's row of `scores`.

    Only the share `sampled` of the tokens is scored, evenly over the corpus, so that training is hardly slower.
    """

    def __init__(
        self, reader: Reader, score: Callable[[Batch], NDArray[Any]], scores: NDArray[Any], sampled: float
    ) -> None:
        self.reader = reader
        self.score = score
        self.scores = scores
        self.sampled = sampled
        self.is_done = False

    def batches(self, workers: Workers) -> Iterator[Batch]:
        if self.is_done:
            yield from self.reader.batches(workers)
            return
        self.is_done = True
        uses = np.zeros(len(self.scores), dtype=np.int64)
        scored_tokens = 0
        for batch in self.reader.batches(workers):
            pieces, rows = _tags_of(batch)
            with suppress(IndexError):  # a file with more lines than tags, which the kernel refuses in better words
                np.add.at(uses, rows, 1)
                if scored_tokens <= self.sampled * batch.words_before:
                    self.scores[rows] = self.score(batch)[pieces]
                    scored_tokens += len(batch.tokens)
            yield batch
        self.scores[uses > 1] = np.nan  # a label or an author, whose vector is no text's

    def close(self) -> None:
        self.reader.close()


def _tags_of(batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """For each use of a tag, the piece of text and the tag's row."""
    assert batch.tag_spans is not None
    assert batch.tag_rows is not None
    starts, stops = batch.tag_spans.T
    pieces = np.arange(len(starts)).repeat(stops - starts)
    places_in_piece = np.arange(len(pieces)) - pieces.searchsorted(pieces)
    return pieces, batch.tag_rows[starts[pieces] + places_in_piece]
