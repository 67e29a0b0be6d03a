"""Trains n-gram document vectors on a feature matrix, and distils what they know back into sparse weights."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..affect.space import unit
from ..corpus.batches import Batch
from ..kernels.kept import Sampler
from ..kernels.rows import Rows
from ..kernels.targets import NegativeSampling
from ..kernels.windows import WindowKernel
from ..progress import Progress
from ..threads import Workers
from ..training.epoch import Schedule, run_epoch
from ..training.trainer import Trainer
from .features import Floats, LinearModel, Sparse
from .linear import fit_ridge, log_count_ratios, naive_bayes_scales


class Recipe(NamedTuple):
    size: int
    epochs: int
    alpha: float
    fewest_texts: int  # that have a feature, for it to be trained on
    keep_slope: float


# Chosen on IMDB's training and unlabelled reviews, with 8,000 training reviews of other films held out.
QUICK = Recipe(size=32, epochs=10, alpha=0.025, fewest_texts=5, keep_slope=4.0)  # tells whether vectors help at all
THOROUGH = Recipe(size=128, epochs=15, alpha=0.015, fewest_texts=3, keep_slope=2.5)  # for sharper polarities
MIN_ALPHA = 0.0001
COSINE_SCALE = 6
NEGATIVE = 5
LEAST_KEPT = 0.1
KEEP_PRIOR = 6.0  # pseudo-texts in the log-count ratios
DISTILLING_PRIOR = 2.0
DISTILLING_PENALTY = 0.7
NOISE_EXPONENT = 0.75
BATCH_TEXTS = 100


@dataclass(frozen=True)
class DocumentVectors:
    seed: int
    workers: int
    progress: bool | None

    def train(self, X: Sparse, polarities: Floats, recipe: Recipe) -> Floats:
        """A unit vector for each row of X: DBOW with a cosine score (Thongtan & Phienthrakul 2019).

        A feature whose log-count ratio under the texts' `polarities` is h is kept with the chance
        min(1, LEAST_KEPT * exp(keep_slope * |h|)), so the vectors spend their room on sentiment and not on topic.
        Bingyu & Arefyev (2022) sample so with true labels.
        """
        counts = X.sum(axis=0)
        ratios = log_count_ratios(X, polarities, KEEP_PRIOR).astype(np.float64)
        chances = np.minimum(1, LEAST_KEPT * np.exp(recipe.keep_slope * np.abs(ratios)))
        # The kernel draws noise fastest from a sorted vocabulary that has few distinct frequencies.
        frequencies = np.ceil(counts * chances) * (counts >= recipe.fewest_texts)
        columns = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)]
        return self._fit(X[:, columns], chances[columns], frequencies[columns], recipe)

    def _fit(self, X: Sparse, chances: Floats, frequencies: Floats, recipe: Recipe) -> Floats:
        size = recipe.size
        rng = np.random.default_rng(self.seed)
        vectors = rng.uniform(-1 / size, 1 / size, (X.shape[0], size)).astype(np.float32)
        targets = NegativeSampling(np.zeros((X.shape[1], size), np.float32), frequencies**NOISE_EXPONENT, NEGATIVE)
        targets.cosine_scale = COSINE_SCALE
        sampler = Sampler((chances * np.iinfo(np.uint32).max).astype(np.uint32), 1, window=0, shrink=False)
        no_words = Rows(np.zeros((1, size), np.float32))  # DBOW has no input vectors but the documents'

        progress = Progress(self.progress, 10, "document vectors", "n-grams")
        with Workers(self.workers) as workers, closing(progress):
            for epoch in range(recipe.epochs):
                trainer = Trainer(WindowKernel(no_words, sampler, [targets], "apart"), ["corpus"], Rows(vectors))
                schedule = Schedule(epoch, recipe.epochs, recipe.alpha, MIN_ALPHA, X.shape[0], None)
                # Exports are often sorted by their label, and the vectors would learn that order.
                batches = _batches(X, rng.permutation(X.shape[0]).astype(np.int32))
                run_epoch(trainer, [vectors], batches, schedule, int(rng.integers(2**62)), workers, progress)
        return unit(vectors)


def _batches(X: Sparse, order: NDArray[np.int32]) -> Iterator[Batch]:
    words_before = 0
    for start in range(0, len(order), BATCH_TEXTS):
        rows = order[start : start + BATCH_TEXTS]
        texts = X[rows]
        places = np.arange(len(rows), dtype=np.int32)
        yield Batch(
            tokens=texts.indices.astype(np.int32),
            ends=texts.indptr[1:].astype(np.int32),
            places=start + places.astype(np.float64),
            words_before=words_before,
            texts_after=start + len(rows),
            tag_rows=rows,
            tag_spans=np.column_stack([places, places + 1]),
        )
        words_before += texts.nnz


def distil(X: Sparse, Y: Floats) -> LinearModel:
    """A sparse model that gives the rows of X the outputs Y, which are in about [-1, 1].

    It errs no more than the vectors that gave Y, needs no inference, and its scores split exactly over a text's words.
    """
    return fit_ridge(X, Y, naive_bayes_scales(X, Y, DISTILLING_PRIOR), DISTILLING_PENALTY)
