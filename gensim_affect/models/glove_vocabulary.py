"""GloVe's words, and the parameters that each new one starts with."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from ..training.factors import new_factors
from ..training.files import CorpusFile
from ..training.iterables import Texts, TrimRule
from .checks import check_corpus
from .cooccurrences import Cooccurrences, frequent_words, scan_words
from .runs import Resumable


class GloVeVocabulary(Resumable):
    vector_size: int
    min_count: int
    max_final_vocab: int | None
    workers: int
    seed: int

    def build_vocab(
        self,
        corpus_iterable: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        update: bool = False,
        trim_rule: TrimRule | None = None,
        *,
        cooccurrences: Cooccurrences | None = None,
    ) -> None:
        """Start from this corpus's words. With `update=True`, add them and keep what is trained."""
        check_source(corpus_iterable, corpus_file, cooccurrences, passes=1)
        if cooccurrences is None:
            counts, words, texts = scan_words(corpus_iterable, corpus_file, self.workers)
        else:
            counts = cooccurrences.word_counts
            words, texts = sum(counts.values()), 0
        self._take_words(counts, words, texts, update, self.min_count if cooccurrences is None else 0, trim_rule)

    def build_vocab_from_freq(
        self,
        word_freq: Mapping[Any, int],
        *,
        corpus_count: int | None = None,
        trim_rule: TrimRule | None = None,
        update: bool = False,
    ) -> None:
        """As `build_vocab`, from a dict of word to count."""
        self._take_words(word_freq, sum(word_freq.values()), corpus_count or 0, update, self.min_count, trim_rule)

    def _take_words(
        self, counts: Mapping[Any, int], words: int, texts: int, update: bool, min_count: int, rule: TrimRule | None
    ) -> None:
        known = self._word_counts() if update else {}
        new = {word: count for word, count in counts.items() if word not in known}
        new = frequent_words(new, min_count, rule)
        room = len(new) if self.max_final_vocab is None else max(self.max_final_vocab - len(known), 0)
        totals = {word: count + counts.get(word, 0) for word, count in known.items()} | dict(list(new.items())[:room])
        if not totals:
            raise ValueError(f"the vocabulary is empty: none of the corpus's {words} words occurs min_count times")
        if not update:
            self._forget_words()
        self.corpus_count, self.corpus_total_words = texts, words
        self._grow(totals)
        self._run = None
        self._settle_affect()

    def _word_counts(self) -> dict[Any, int]:
        return dict(zip(self.wv.index_to_key, self.wv.expandos.get("count", np.zeros(0)).tolist(), strict=True))

    def _forget_words(self) -> None:
        self.wv = KeyedVectors(self.vector_size)
        self.wv.vectors_lockf = np.ones(1, dtype=np.float32)
        self.factors, self.biases = new_factors(0, self.vector_size, self._random())
        self.losses = []
        self.epochs_done = self.train_count = 0
        self._overwritten = None

    def _grow(self, counts: dict[Any, int]) -> None:
        """Take these counts, of which the known words' come first."""
        added = len(counts) - len(self.wv)
        factors, biases = new_factors(added, self.vector_size, self._random(len(self.wv)))
        sums = factors[:, :, 0, : self.vector_size].sum(axis=1)
        self.factors, self.biases = np.concatenate([self.factors, factors]), np.concatenate([self.biases, biases])
        if len(self.wv.vectors_lockf) > 1:
            self.wv.vectors_lockf = np.pad(self.wv.vectors_lockf, (0, added), constant_values=1)
        self.wv.vectors, self.wv.norms = np.concatenate([self.wv.vectors, sums]), None
        self.wv.index_to_key = list(counts)
        self.wv.key_to_index = {word: row for row, word in enumerate(counts)}
        self.wv.expandos["count"] = np.fromiter(counts.values(), np.int64)
        self.wv.allocate_vecattrs()

    def _random(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed % 2**64, len(purpose), *purpose])


def check_source(sentences: Any, corpus_file: Any, cooccurrences: Any, passes: int) -> None:
    if isinstance(sentences, Cooccurrences) or hasattr(sentences, "tocoo"):
        raise TypeError("pass counts as cooccurrences=, and a matrix through Cooccurrences.from_matrix")
    if cooccurrences is None:
        check_corpus(sentences, corpus_file, passes)
    elif sentences is not None or corpus_file is not None or not isinstance(cooccurrences, Cooccurrences):
        raise TypeError("cooccurrences must be a Cooccurrences object, given in place of a corpus")
