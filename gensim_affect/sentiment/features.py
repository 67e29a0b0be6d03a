"""Texts as sparse rows of words and n-grams, and linear models on them whose scores split exactly over the terms."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..corpus.batches import Batch, ranges
from ..corpus.ngrams import HEAD_UNIT, NGRAM_MARK, NgramIndex, add_ngrams, count_ngrams
from .vocabulary import Encoded

LONGEST_NGRAM = 3
FEWEST_OCCURRENCES = 2  # of an n-gram
SMOOTHING_SHARE = 0.25  # of the median text's squared norm, for a LinearModel's smoothing

Floats = NDArray[np.floating[Any]]
Sparse = Any  # scipy's csr_array, which has no type hints


@dataclass
class Ngrams:
    """The columns of a feature matrix: each term, each term again for when it is negated, then the frequent n-grams."""

    is_learnable: NDArray[np.bool_]  # by term; the others have no feature, and are in no n-gram
    keys: NDArray[np.uint64]

    @classmethod
    def count(cls, texts: Encoded, is_learnable: NDArray[np.bool_]) -> "Ngrams":
        keys = np.empty(0, np.uint64)
        counts = np.empty(0, np.int64)
        batch = cls(is_learnable, keys)._batch(texts)
        for length in range(2, LONGEST_NGRAM + 1):
            keys, counts = add_ngrams(keys, counts, *count_ngrams([batch], keys, length), FEWEST_OCCURRENCES)
        return cls(is_learnable, keys)

    @property
    def first_ngram(self) -> int:
        return 2 * len(self.is_learnable)

    def terms_of(self, columns: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
        """The first, middle and last terms of the n-grams in these columns. A pair's middle term is -1."""
        heads, lasts = np.divmod(self.keys, np.uint64(HEAD_UNIT))
        heads = heads.astype(np.intp)
        lasts = lasts.astype(np.intp)
        ngrams = columns - self.first_ngram
        is_triple = heads[ngrams] >= NGRAM_MARK
        pairs = np.where(is_triple, heads[ngrams] - NGRAM_MARK, ngrams)
        return heads[pairs], np.where(is_triple, lasts[pairs], -1), lasts[ngrams]

    def columns(self, texts: Encoded, is_negated: NDArray[np.bool_]) -> NDArray[np.int32]:
        """A row for each term, with the column of the n-gram of each length that starts there, or -1."""
        terms, *ngrams = self._index.numbers(self._batch(texts))
        terms += (is_negated & (terms >= 0)) * np.int32(len(self.is_learnable))
        for numbers in ngrams:
            numbers += (numbers >= 0) * np.int32(self.first_ngram)
        return np.column_stack([terms, *ngrams])

    def matrix(self, columns: NDArray[np.int32], ends: NDArray[np.int32]) -> Sparse:
        """A row for each text, with 1 for each feature that it has, however often."""
        known = np.flatnonzero(columns >= 0)
        starts = known.searchsorted(np.concatenate([[0], ends]) * LONGEST_NGRAM).astype(np.int32)
        indices = columns.ravel()[known]
        shape = (len(ends), self.first_ngram + len(self.keys))
        X = csr_array((np.ones(len(indices), np.float32), indices, starts), shape=shape)
        X.sum_duplicates()
        X.data[:] = 1
        return X

    @cached_property
    def _index(self) -> NgramIndex:
        return NgramIndex(self.keys, LONGEST_NGRAM, words=0)

    def _batch(self, texts: Encoded) -> Batch:
        return Batch(np.where(self.is_learnable[texts.terms], texts.terms, np.int32(-1)), texts.ends)


class FeatureRows:
    """What linear models give scores for: here, the rows of a feature matrix."""

    def __init__(self, X: Sparse) -> None:
        self.X = X

    def from_features(self, weights: Floats) -> Floats:
        """Values for each row, from a row of weights for each feature."""
        return np.asarray(self.X @ weights)


class TextRows(FeatureRows):
    """A row for each text."""

    def __init__(self, texts: Encoded, X: Sparse) -> None:
        super().__init__(X)
        self._rows = texts.rows

    def from_terms(self, values: Floats) -> Floats:
        """A value for each row, from one for each term."""
        return np.bincount(self._rows, values, self.X.shape[0]).astype(np.float64)

    def of_texts(self, values: Floats) -> Floats:
        """A value for each text, from one for each row."""
        return values


class TermRows(FeatureRows):
    """A row for each term of one text. Whatever is computed on these rows adds up to that text's own result.

    A feature's weight is shared equally among its occurrences, and among the terms of each.
    """

    def __init__(self, columns: NDArray[np.int32], X: Sparse) -> None:
        super().__init__(X)
        starts, extra_terms = np.nonzero(columns >= 0)
        lengths = extra_terms + 1
        features = columns[starts, extra_terms].repeat(lengths)
        terms = ranges(starts, lengths)
        _, numbers, counts = np.unique(features, return_inverse=True, return_counts=True)
        self._shares = csr_array((1 / counts[numbers], (terms, features)), shape=(len(columns), X.shape[1]))

    def from_terms(self, values: Floats) -> Floats:
        return values

    def from_features(self, weights: Floats) -> Floats:
        return np.asarray(self._shares @ weights)

    def of_texts(self, values: Floats) -> Floats:
        return np.asarray(values.sum(axis=0, keepdims=True))


Rows = TextRows | TermRows


@dataclass
class LinearModel:
    """score = x . weights / sqrt(x . squared_scales + smoothing), for a text's binary features x.

    That is a linear model on scaled and L2-normalised features. The smoothing keeps a short text's score small.
    """

    weights: Floats  # a row for each feature, and a column for each output
    squared_scales: Floats
    smoothing: float

    def scores(self, rows: FeatureRows) -> Floats:
        divisors = np.sqrt(rows.X @ self.squared_scales + self.smoothing)
        return np.asarray(rows.from_features(self.weights) / divisors[:, None], dtype=np.float64)

    def coverage(self, X: Sparse) -> Floats:
        """From 0 to 1, how much of each text's divisor comes from the text and not from the smoothing."""
        squared_norms = X @ self.squared_scales
        return np.asarray(squared_norms / (squared_norms + self.smoothing), dtype=np.float64)
