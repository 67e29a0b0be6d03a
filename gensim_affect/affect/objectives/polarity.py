"""The polarity regulariser: the cosine of two rated words should follow their ratings."""

from collections.abc import Hashable, Sequence

import numpy as np

from ...glove.factors import Factors
from ...kernels.polarity import PolarityPairs
from ...kernels.targets import NegativeSampling, Targets
from ...lexicon import Lexicon
from ...lexicon.relations import Relations
from ...training.network import Layers
from ..space import Floats
from .base import Objective

PARTNERS_PER_EPOCH = 100  # in GloVe, which has no noise words to take them from


class Polarity(Objective):
    name = "polarity"
    default_weight = 0.12

    def __init__(self, lexicon: Lexicon | None, relations: Relations | None, words: Sequence[Hashable]) -> None:
        assert lexicon is not None
        self.ratings = lexicon.ratings_for(words)

    @staticmethod
    def check_weight(weight: float) -> None:
        if not 0 <= weight < 1:
            raise ValueError(f"affect_weight for 'polarity' must be at least 0 and below 1, not {weight}")

    @staticmethod
    def corpus_weight(weight: float) -> float:
        return 1 - weight

    def targets(self, layers: Layers, weight: float) -> Targets | None:
        if layers.architecture.has_subwords:  # a word has no one row to move, so FastText sweeps as GloVe does
            return None
        if layers.architecture.trains_words:
            return PolarityPairs(layers.inputs, layers.locks, self.ratings, layers.noise, gain=weight)
        # Only output vectors can then move a document's vector.
        return PolarityPairs(layers.outputs, np.ones(1, np.float32), self.ratings, layers.noise, gain=weight)

    def sweep(self, factors: Factors, weight: float, alpha: float, random: np.random.Generator) -> float:
        with factors.editing_sums() as vectors:
            return self.sweep_vectors(vectors, factors.locks, weight, alpha, int(random.integers(2**63)))

    def sweep_vectors(self, vectors: Floats, locks: Floats, weight: float, alpha: float, seed: int) -> float:
        """Step each rated word against some others, outside any text. Returns the mean loss."""
        partners = NegativeSampling(vectors, ~np.isnan(self.ratings).all(axis=1), PARTNERS_PER_EPOCH)
        loss, count = PolarityPairs(vectors, locks, self.ratings, partners, gain=weight).sweep(alpha, seed)
        return loss / max(count, 1)
