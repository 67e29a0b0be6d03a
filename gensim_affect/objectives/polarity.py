"""The polarity regulariser: the cosine of two rated words should follow their ratings."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..kernels.polarity import PolarityPairs
from ..kernels.targets import Targets
from ..lexicon import Lexicon
from ..lexicon.relations import Relations
from .base import NO_OUTPUT_VECTORS, Layers, Network, Objective


class Polarity(Objective):
    name = "polarity"
    default_weight = 0.12

    def __init__(self, lexicon: Lexicon, relations: Relations | None, words: Sequence[Hashable]) -> None:
        self.ratings = lexicon.ratings_for(words)

    @staticmethod
    def obstacle(network: Network) -> str | None:
        return None if network.has_output_vectors else NO_OUTPUT_VECTORS

    @staticmethod
    def check_weight(weight: float) -> None:
        if not 0 <= weight < 1:
            raise ValueError(f"affect_weight for 'polarity' must be at least 0 and below 1, not {weight}")

    @staticmethod
    def corpus_weight(weight: float) -> float:
        return 1 - weight

    def targets(self, layers: Layers, weight: float) -> Targets:
        if layers.network.trains_words:
            return PolarityPairs(layers.inputs, layers.locks, self.ratings, layers.noise, gain=weight)
        # Only output vectors can then move a document's vector.
        return PolarityPairs(layers.outputs, np.ones(1, np.float32), self.ratings, layers.noise, gain=weight)
