"""Reads a corpus that is an iterable of token lists."""

import logging
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from gensim.utils import prune_vocab

from ..kernels.tokens import append_ids
from .batches import PIECE_TOKENS, Batch, piece_ends
from .threads import Workers

logger = logging.getLogger(__name__)

Texts = Iterable[Sequence[Hashable]]
TrimRule = Callable[[str, int, int], int]


class Scan(NamedTuple):
    counts: dict[Any, int]  # in order of first appearance
    words: int
    texts: int


def count_texts(texts: Texts, max_vocab_size: int | None, trim_rule: TrimRule | None, log_every: int) -> Scan:
    """Count words. Past `max_vocab_size` the rarest are dropped, with a floor that rises each time."""
    counts: Counter[Hashable] = Counter()
    words = number = 0
    floor = 1
    for number, text in enumerate(texts, start=1):
        if number == 1 and isinstance(text, str):
            # gensim's tests look for this sentence.
            logger.warning(
                "Each 'sentences' item should be a list of words (usually unicode strings). "
                "The first is a string, so its characters will be taken for words."
            )
        words += len(text)
        counts.update(iter(text))  # iter, or a mapping's values would be taken for counts
        if max_vocab_size and len(counts) > max_vocab_size:
            prune_vocab(counts, floor, trim_rule)
            floor += 1
        if number % log_every == 0:
            logger.info("counted %i texts: %i words, %i distinct", number, words, len(counts))
    return Scan(counts, words, number)


class IterableReader:
    """Reads the iterable anew for each epoch, since it may yield other text each time."""

    def __init__(self, texts: Texts, index: dict[Hashable, int], batch_words: int) -> None:
        self.texts = texts
        self.index = index
        self.batch_words = min(batch_words, 100 * PIECE_TOKENS)

    def batches(self, workers: Workers) -> Iterator[Batch]:
        ids, ends = array("i"), []
        words = texts = 0
        for text in self.texts:
            append_ids(ids, text, self.index)
            ends.append(len(ids))
            if len(ids) + len(ends) >= self.batch_words:
                yield from self._cut(ids, ends, words, texts)
                words, texts = words + len(ids), texts + len(ends)
                ids, ends = array("i"), []
        yield from self._cut(ids, ends, words, texts)

    def _cut(self, ids: "array[int]", text_ends: list[int], words: int, texts: int) -> Iterator[Batch]:
        """One batch of these texts, or several if a long text made them too many tokens."""
        tokens = np.frombuffer(ids, dtype=np.int32)
        bounds = np.array([0, *text_ends])
        cuts = np.concatenate([[0], piece_ends(bounds[1:])])
        owners = bounds.searchsorted(cuts[:-1], side="right") - 1
        places = texts + owners + (cuts[:-1] - bounds[owners]) / (bounds[owners + 1] - bounds[owners])
        first = 0
        while True:
            start = int(cuts[first])
            last = int(cuts.searchsorted(start + self.batch_words + PIECE_TOKENS, side="right")) - 1
            done = last == len(places)
            finished = texts + len(text_ends) if done else int(places[last])
            ends = (cuts[first + 1 : last + 1] - start).astype(np.int32)
            yield Batch(tokens[start : cuts[last]], ends, places[first:last], words + start, finished)
            if done:
                return
            first = last

    def close(self) -> None:
        """Nothing is held between epochs."""
