"""gensim's vocabulary steps, where they are slow or wrong."""

import copy
import logging
from collections.abc import Mapping
from itertools import compress
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..corpus.files import CorpusFile, count_file, file_texts
from ..corpus.iterables import Scan, Texts, TrimRule, count_texts
from ..threads import Workers
from ..training.network import KEEP_ALWAYS, noise_frequencies

logger = logging.getLogger(__name__)


def copy_keys(source: KeyedVectors, vector_size: int) -> KeyedVectors:
    """Empty vectors with their own copy of these keys. gensim shares them, so an update breaks the other model."""
    copied = KeyedVectors(vector_size)
    copied.index_to_key = copy.copy(source.index_to_key)
    copied.key_to_index = copy.copy(source.key_to_index)
    copied.expandos = {name: values.copy() for name, values in source.expandos.items()}
    copied.allocate_vecattrs()
    copied.vectors_lockf = np.ones(1, dtype=np.float32)
    return copied


def with_vectors(source: KeyedVectors, vectors: NDArray[np.float32]) -> KeyedVectors:
    """A shallow copy that has these vectors."""
    copied = copy.copy(source)
    copied.vectors = vectors
    copied.norms = None
    return copied


def count_words(
    texts: Texts | None,
    corpus_file: CorpusFile | None,
    workers: int,
    max_vocab_size: int | None = None,
    trim_rule: TrimRule | None = None,
    log_every: int = 100_000,
    text_name: str = "'sentences' item",
) -> Scan:
    """Count the file's words, or else the texts'."""
    if corpus_file is not None and not max_vocab_size:
        with Workers(workers) as pool:
            scan = count_file(corpus_file, pool)
    else:
        # Pruning to max_vocab_size depends on the order of texts, so it cannot be shared out.
        texts = texts if corpus_file is None else file_texts(corpus_file)
        assert texts is not None
        scan = count_texts(texts, max_vocab_size, trim_rule, log_every, text_name)
    logger.info("counted %i distinct words among %i", len(scan.counts), scan.words)
    return scan


def fill_vocabulary(
    wv: KeyedVectors, counts: Mapping[Any, int], min_count: int, sample: float
) -> dict[str, int] | None:
    """Give empty vectors the frequent words, with no loop in Python, and return the report that gensim would.

    A word is kept in training with the chance (sqrt(count / t) + 1) * t / count, where t is `sample` times the total
    count (Mikolov et al. 2013). It returns None, and does nothing, for counts or a `sample` that are unusual.
    """
    raw = np.array(list(counts.values()))
    if not (raw.dtype == np.int64 and raw.min() > 0 and raw.max() >= min_count and 0 < sample < 1):
        return None
    is_kept = raw >= min_count
    kept = raw[is_kept]
    threshold = sample * int(kept.sum())
    chances = np.minimum((np.sqrt(kept / threshold) + 1) * (threshold / kept), 1)

    wv.index_to_key = list(compress(counts, is_kept))
    wv.key_to_index = {word: row for row, word in enumerate(wv.index_to_key)}
    wv.expandos = {"count": kept, "sample_int": (chances * KEEP_ALWAYS).astype(np.uint32)}
    return {
        "num_retained_words": len(kept),
        "drop_unique": len(raw) - len(kept),
        "retain_total": int(kept.sum()),
        "downsample_unique": int((chances < 1).sum()),
        "downsample_total": int(chances @ kept),
    }


def cumulative_noise(wv: KeyedVectors, exponent: float, domain: int) -> NDArray[np.uint32]:
    """gensim's ``cum_table``, which only its own kernels read."""
    counts = wv.expandos["count"] if len(wv) else np.zeros(0)
    cumulative = np.cumsum(noise_frequencies(counts, exponent))
    shares = cumulative / (cumulative.max(initial=0) or 1)
    return np.asarray(np.rint(shares * domain), dtype=np.uint32)


def admit_added_words(wv: KeyedVectors, rows: NDArray[np.intp]) -> None:
    """Let words that a user added train: they are never subsampled, and have no path in the Huffman tree."""
    if "sample_int" in wv.expandos:
        wv.expandos["sample_int"][rows] = KEEP_ALWAYS
    for name, dtype in (("point", np.uint32), ("code", np.uint8)):
        for row in rows.tolist() if name in wv.expandos else ():
            wv.expandos[name][row] = np.empty(0, dtype)
