"""Works on the two matrices of gensim's ``FastTextKeyedVectors``, from which its ``vectors`` are derived.

A word's vector is the mean of its own row in ``vectors_vocab`` and its n-grams' rows in ``vectors_ngrams``. A word that
was never seen has only the n-grams.
"""

import os
from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models.fasttext import FastTextKeyedVectors
from numpy.typing import NDArray

from .kernels.rows import Rows
from .kernels.subwords import Subwords, ngram_buckets
from .threads import Workers

FILLED_ROWS = 16_384  # at a time
LARGEST_BUCKET = 2**31 - 1  # in Facebook's files

Floats = NDArray[np.float32]


def has_subwords(vectors: Any) -> bool:
    return isinstance(vectors, FastTextKeyedVectors) and vectors.bucket > 0


def empty_vectors(size: int, min_n: int, max_n: int, bucket: int) -> FastTextKeyedVectors:
    """With the locks that gensim's model would add."""
    vectors = FastTextKeyedVectors(size, min_n, max_n, bucket)
    vectors.vectors_vocab_lockf = np.ones(1, dtype=np.float32)
    vectors.vectors_ngrams_lockf = np.ones(1, dtype=np.float32)
    return vectors


class Spellings:
    """The n-grams of some words in the table of `wv`, which they refer to and do not copy."""

    def __init__(self, wv: FastTextKeyedVectors, words: Iterable[Hashable]) -> None:
        self.wv = wv
        self.starts, self.buckets = ngram_buckets(words, wv.min_n, wv.max_n, wv.bucket)
        self.counts: Floats = np.diff(self.starts).astype(np.float32)[:, None]

    def kernel(self, locks: Any = None) -> Subwords:
        return Subwords(Rows(self.wv.vectors_ngrams, locks), self.starts, self.buckets)

    def means(self) -> Floats:
        """The vectors that the words would have if they had never been seen."""
        sums = self.kernel().sums()
        sums /= np.maximum(self.counts, 1)
        return sums

    def composed(self) -> Floats:
        """The vectors of the vocabulary, if these are its words."""
        sums = self.kernel().sums(Rows(np.require(self.wv.vectors_vocab, np.float32, ["C", "A"])))
        sums /= self.counts + 1
        return sums

    def own_rows_for(self, vectors: Floats) -> Floats:
        """The ``vectors_vocab`` that gives the vocabulary these vectors."""
        sums = self.kernel().sums()
        for start in range(0, len(sums), FILLED_ROWS):
            part = slice(start, start + FILLED_ROWS)
            np.subtract(vectors[part] * (self.counts[part] + 1), sums[part], out=sums[part])
        return sums

    def by_word(self) -> list[NDArray[np.uint32]]:
        """gensim's ``buckets_word``."""
        bounds = self.starts.tolist()
        return [self.buckets[start:end] for start, end in pairwise(bounds)]


def new_table(bucket: int, size: int, seed: int, workers: int) -> Floats:
    """Uniform within 1 / size of 0, as gensim's is. It has hundreds of megabytes, so threads fill it."""
    table = np.empty((bucket, size), dtype=np.float32)

    def fill(start: int) -> None:
        rows = table[start : start + FILLED_ROWS]
        bits = np.random.SFC64([seed % 2**64, start]).random_raw(-(-rows.size // 2))
        np.multiply(bits.view(np.int32)[: rows.size], 2**-31 / size, out=rows.ravel(), dtype=np.float32)

    with Workers(workers) as pool:
        list(pool.stream(fill, range(0, bucket, FILLED_ROWS)))
    return table


def check_table_fits(bucket: int, size: int) -> None:
    """A system that promises more memory than it has would kill the process later, with no message."""
    if not 0 <= bucket <= LARGEST_BUCKET:
        raise ValueError(f"bucket must be from 0 to {LARGEST_BUCKET:,}, not {bucket}")
    needed = 4 * int(bucket) * int(size)
    if needed > (memory := _memory_bytes()):
        raise MemoryError(
            f"the table of subwords takes {needed / 2**30:,.1f} GB, and this machine has {memory / 2**30:,.1f} GB: "
            "lower bucket or vector_size"
        )


def _memory_bytes() -> float:
    """Windows tells nothing here, but refuses an allocation that it cannot honour."""
    limits = [np.inf]
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, ValueError):  # a container's limit, which may be "max"
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)
