"""gensim's vocabulary steps, where they are slow or wrong."""

import copy
import logging
from collections import defaultdict
from itertools import compress
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from gensim.models import Word2Vec as GensimWord2Vec

from ..training.files import CorpusFile, count_file, file_texts
from ..training.iterables import Scan, Texts, TrimRule, count_texts
from ..training.threads import Workers
from .arrays import KEEP_ALWAYS, noise_frequencies

logger = logging.getLogger(__name__)


def copy_keys(source: KeyedVectors, vector_size: int) -> KeyedVectors:
    """Empty vectors with their own copy of these keys. gensim shares them, so an update breaks the other model."""
    copied = KeyedVectors(vector_size)
    copied.index_to_key, copied.key_to_index = copy.copy(source.index_to_key), copy.copy(source.key_to_index)
    copied.expandos = {name: values.copy() for name, values in source.expandos.items()}
    copied.vectors_lockf = np.ones(1, dtype=np.float32)
    return copied


class Vocabulary(GensimWord2Vec):
    def _count_words(
        self, texts: Texts, corpus_file: CorpusFile | None, trim_rule: TrimRule | None, log_every: int, text_name: str
    ) -> Scan:
        """Count the file's words, or else the texts', into `raw_vocab`."""
        if corpus_file is not None and not self.max_vocab_size:
            with Workers(self.workers) as workers:
                scan = count_file(corpus_file, workers)
        else:
            # Pruning to max_vocab_size depends on the order of texts, so it cannot be shared out.
            texts = texts if corpus_file is None else file_texts(corpus_file)
            scan = count_texts(texts, self.max_vocab_size, trim_rule, log_every, text_name)
        self.raw_vocab = scan.counts
        logger.info("counted %i distinct words among %i", len(scan.counts), scan.words)
        return scan

    def prepare_vocab(
        self,
        update: bool = False,
        keep_raw_vocab: bool = False,
        trim_rule: TrimRule | None = None,
        min_count: int | None = None,
        sample: float | None = None,
        dry_run: bool = False,
    ) -> Any:
        """As in gensim. The usual case takes no loop over words, which no other thread could share."""
        raw = np.array(list(self.raw_vocab.values()))
        is_plain = not (update or trim_rule or min_count or sample or dry_run or self.null_word or self.wv.expandos)
        is_countable = raw.dtype == np.int64 and raw.min() > 0 and raw.max() >= self.min_count
        if not (is_plain and is_countable and 0 < (self.sample or 0) < 1 and self.max_final_vocab is None):
            return super().prepare_vocab(update, keep_raw_vocab, trim_rule, min_count, sample, dry_run)
        counts = raw[is_kept := raw >= self.min_count]
        self.wv.index_to_key = list(compress(self.raw_vocab, is_kept))
        self.wv.key_to_index = {word: row for row, word in enumerate(self.wv.index_to_key)}
        threshold = self.sample * int(counts.sum())
        chances = np.minimum((np.sqrt(counts / threshold) + 1) * (threshold / counts), 1)
        self.wv.expandos.update(count=counts, sample_int=(chances * KEEP_ALWAYS).astype(np.uint32))
        self.effective_min_count = self.min_count
        self.raw_vocab = self.raw_vocab if keep_raw_vocab else defaultdict(int)
        self.add_lifecycle_event("prepare_vocab", msg=f"min_count keeps {len(counts)} of {len(raw)} words")
        if self.sorted_vocab:
            self.wv.sort_by_descending_frequency()
        if self.hs:
            self.create_binary_tree()
        if self.negative:
            self.make_cum_table()
        return {
            "num_retained_words": len(counts),
            "drop_unique": len(raw) - len(counts),
            "retain_total": int(counts.sum()),
            "downsample_unique": int((chances < 1).sum()),
            "downsample_total": int(chances @ counts),
        }

    def make_cum_table(self, domain: int = 2**31 - 1) -> None:
        """gensim's table of cumulative noise frequencies, without its loop over words."""
        counts = self.wv.expandos["count"] if len(self.wv) else np.zeros(0)
        cumulative = np.cumsum(noise_frequencies(counts, self.ns_exponent))
        self.cum_table = np.rint(cumulative / (cumulative.max(initial=0) or 1) * domain).astype(np.uint32)

    def add_null_word(self) -> None:
        if "\0" not in self.wv.key_to_index:  # gensim adds another, untrained, at every update
            super().add_null_word()

    def reset_from(self, other_model: GensimWord2Vec) -> None:
        """Take a copy of another model's vocabulary, and start from untrained vectors."""
        self.wv = copy_keys(other_model.wv, self.vector_size)
        self.corpus_count, self.corpus_total_words = other_model.corpus_count, other_model.corpus_total_words
        self.min_alpha_yet_reached = self.alpha
        self.losses: list[dict[str, float]] = []
        if self.null_word:
            self.add_null_word()
            self.wv.allocate_vecattrs()
        if self.hs:
            self.create_binary_tree()
        if self.negative:
            self.make_cum_table()
        self.prepare_weights()
