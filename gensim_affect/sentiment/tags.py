"""Notes the rules' scores of a model's training texts, which the model does not keep, as they pass to its kernel."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch, Reader, ranges
from ..lexicon import Lexicon
from ..threads import Workers
from .language import shared_vocabulary_for
from .rules import apply_rules


@dataclass(frozen=True)
class TagScores:
    """The rules' scores of each tag's text, with a column for each dimension. NaN is unknown."""

    lexicon: Lexicon
    scores: NDArray[np.float32]
    is_complete: bool = True  # a model of format 3 has rougher scores, of a sample of its texts

    @staticmethod
    def of_rows(known: "TagScores | None", lexicon: Lexicon, count: int) -> NDArray[np.float32]:
        """A new array for so many tags, with those of the known scores that came from this lexicon."""
        scores = np.full((count, len(lexicon.trained_dimensions)), np.nan, dtype=np.float32)
        if known and known.lexicon == lexicon:
            # Format 3 scored only the first dimension of a lexicon that has no valence.
            scores[: len(known.scores), : known.scores.shape[1]] = known.scores[:count]
        return scores


class BatchScorer:
    """Scores batches of a model's token ids by the rules. A row for each text, and a column for each dimension."""

    def __init__(self, lexicon: Lexicon, words: Sequence[Hashable]) -> None:
        self.dimensions = lexicon.trained_dimensions
        self.floors = np.where(lexicon.is_intensity, 0, -np.inf).astype(np.float32)
        self.vocabulary = shared_vocabulary_for(lexicon)
        # Only listed words count here, since resolving every other word would slow training. -1 is the last row.
        self.terms = self.vocabulary.listed_terms([*words, ""])

    def __call__(self, batch: Batch) -> NDArray[np.float32]:
        texts = self.vocabulary.with_phrases(self.terms[batch.tokens], batch.ends)
        evidence = apply_rules(texts, self.vocabulary, self.dimensions)
        return np.maximum(np.array([one.scores for one in evidence], dtype=np.float32).T, self.floors)


class ScoringReader:
    """A reader whose first pass is `scored`."""

    def __init__(self, reader: Reader, score: BatchScorer, scores: NDArray[Any]) -> None:
        self.reader = reader
        self.score = score
        self.scores = scores
        self.is_done = False

    def batches(self, workers: Workers) -> Iterable[Batch]:
        if self.is_done:
            return self.reader.batches(workers)
        self.is_done = True
        return scored(self.reader.batches(workers), self.score, self.scores)

    def close(self) -> None:
        self.reader.close()


def scored(batches: Iterable[Batch], score: BatchScorer, scores: NDArray[Any]) -> Iterator[Batch]:
    """The batches. After the last, each tag that came has the score of its text in its row of `scores`.

    A tag with several texts, or with a text that comes in pieces, has their mean, weighted by their lengths.
    """
    totals = np.zeros(scores.shape)
    lengths = np.zeros((len(scores), 1))
    for batch in batches:
        pieces, rows = _tags_of(batch)
        piece_lengths = np.diff(batch.ends, prepend=0)[pieces, None]
        with suppress(IndexError):  # a file with more lines than tags, which the kernel refuses in better words
            np.add.at(totals, rows, score(batch)[pieces] * piece_lengths)
            np.add.at(lengths, rows, piece_lengths)
        yield batch
    np.divide(totals, lengths, out=scores, where=lengths > 0)


def _tags_of(batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """For each use of a tag, the piece of text and the tag's row."""
    assert batch.tag_spans is not None
    assert batch.tag_rows is not None
    starts, stops = batch.tag_spans.T
    pieces = np.arange(len(starts)).repeat(stops - starts)
    return pieces, batch.tag_rows[ranges(starts, stops - starts)]
