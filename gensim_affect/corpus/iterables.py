"""Reads a corpus that is an iterable of token lists."""

import logging
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Sized
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from gensim.utils import prune_vocab

from ..kernels.tokens import WordTable, append_ids
from ..threads import Workers
from .batches import PIECE_TOKENS, Batch, batch_size, piece_ends
from .scratch import Scratch

logger = logging.getLogger(__name__)

ONE_PASS_ADVICE = (
    "An iterator or generator is spent after one pass: use a list, an object whose __iter__ starts afresh, "
    "or corpus_file"
)
TOKENISE_ADVICE = "for a column of strings, pass column.dropna().map(gensim_affect.text.tokenise)"
TYPICAL_TEXT = 20  # tokens, at the least

Texts = Iterable[Sequence[Hashable]]
TrimRule = Callable[[str, int, int], int]


class Scan(NamedTuple):
    counts: dict[Any, int]  # in order of first appearance
    words: int
    texts: int


def count_texts(
    texts: Texts, max_vocab_size: int | None, trim_rule: TrimRule | None, log_every: int, text_name: str
) -> Scan:
    """Count words. Past `max_vocab_size` the rarest are dropped, with a floor that rises each time."""
    counts: Counter[Hashable] = Counter()
    table = None if max_vocab_size else WordTable()  # far quicker, for as long as the texts are lists of strings
    words = number = 0
    floor = 1
    for number, text in enumerate(texts, start=1):
        if number == 1 and isinstance(text, str):
            # gensim's tests look for this sentence.
            logger.warning(
                "Each %s should be a list of words (usually unicode strings). "
                "The first is a string, so its characters will be taken for words: %s",
                text_name,
                TOKENISE_ADVICE,
            )
        if not hasattr(text, "__len__"):
            raise TypeError(f"text {number - 1} is {text!r:.40}, and not a list of words: {TOKENISE_ADVICE}")
        words += len(text)
        if table and not (type(text) is list and table.count_list(text)):
            counts.update(_counts_of(table))
            table = None
        if not table:
            counts.update(iter(text))  # iter, or a mapping's values would be taken for counts
        if max_vocab_size and len(counts) > max_vocab_size:
            prune_vocab(counts, floor, trim_rule)
            floor += 1
        if number % log_every == 0:
            logger.info("counted %i texts and %i words", number, words)
    return Scan(_counts_of(table) if table else counts, words, number)


def _counts_of(table: WordTable) -> dict[Any, int]:
    return {word.decode(errors="surrogatepass"): count for word, count in table.items()}


def is_fixed(texts: Any) -> bool:
    """Whether the corpus is a plain list of lists, which gives the same texts on every pass unless it is edited."""
    if type(texts) not in (list, tuple):
        return False
    return all(type(getattr(text, "words", text)) in (list, tuple) for text in texts)


def _table_for(texts: Any, index: dict[Hashable, int]) -> WordTable | None:
    """A table of the vocabulary, if it is all strings and the corpus is long enough to repay making one."""
    if isinstance(texts, Sized) and len(texts) * TYPICAL_TEXT < len(index):
        return None
    if not all(type(word) is str and word and row == at for at, (word, row) in enumerate(index.items())):
        return None
    return WordTable(str(word).encode(errors="surrogatepass") for word in index)


class IterableReader:
    """Reads the iterable anew for each epoch, since it may yield other text each time, unless it `is_fixed`.

    Given `tag_rows`, which finds the rows of a document's tags, its items are TaggedDocuments.
    """

    def __init__(
        self,
        texts: Iterable[Any],
        index: dict[Hashable, int],
        batch_words: int,
        tag_rows: Callable[[Any], list[int]] | None = None,
        passes: int = 1,
    ) -> None:
        self.texts = texts
        self.index = index
        self.batch_words = batch_words
        self.tag_rows = tag_rows
        self.table = _table_for(texts, index)
        self.scratch = Scratch(wanted=passes > 1 and is_fixed(texts))

    def batches(self, workers: Workers) -> Iterator[Batch]:
        return self.scratch.replay() if self.scratch.complete else self.scratch.record(self._encode())

    def _encode(self) -> Iterator[Batch]:
        ids = array("i")
        ends = list[int]()
        tags = list[list[int]]()
        words = texts = 0
        size = batch_size(self.batch_words, words)
        for text in self.texts:
            if self.tag_rows:
                tags.append(self.tag_rows(text.tags))
            tokens = text.words if self.tag_rows else text
            if self.table and type(tokens) is list:
                self.table.append_list(ids, tokens)
            else:
                append_ids(ids, tokens, self.index)
            ends.append(len(ids))
            if len(ids) + len(ends) >= size:
                yield from self._cut(ids, ends, tags, words, texts)
                words += len(ids)
                texts += len(ends)
                ids = array("i")
                ends = []
                tags = []
                size = batch_size(self.batch_words, words)
        yield from self._cut(ids, ends, tags, words, texts)

    def _cut(
        self, ids: "array[int]", text_ends: list[int], tags: list[list[int]], words: int, texts: int
    ) -> Iterator[Batch]:
        """One batch of these texts, or several if a long text made them too many tokens."""
        tokens = np.frombuffer(ids, dtype=np.int32)
        bounds = np.array([0, *text_ends])
        cuts = np.concatenate([[0], piece_ends(bounds[1:])])
        owners = bounds.searchsorted(cuts[:-1], side="right") - 1
        places = texts + owners + (cuts[:-1] - bounds[owners]) / (bounds[owners + 1] - bounds[owners])
        tag_rows = np.fromiter(chain.from_iterable(tags), dtype=np.int32)
        tag_bounds = np.cumsum([0, *map(len, tags)], dtype=np.int32)
        size = batch_size(self.batch_words, words)
        first = 0
        while True:
            start = int(cuts[first])
            last = int(cuts.searchsorted(start + size + PIECE_TOKENS, side="right")) - 1
            done = last == len(places)
            finished = texts + len(text_ends) if done else int(places[last])
            ends = (cuts[first + 1 : last + 1] - start).astype(np.int32)
            spans = tag_bounds[owners[first:last, None] + np.arange(2)] if self.tag_rows else None
            yield Batch(tokens[start : cuts[last]], ends, places[first:last], words + start, finished, tag_rows, spans)
            if done:
                return
            first = last

    def close(self) -> None:
        self.scratch.close()
