"""The lexicon-strength term: related words attract if their ratings agree, and repel if they differ."""

import logging
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...glove.factors import Factors
from ...kernels.targets import Targets, WeightedRows
from ...lexicon import Lexicon
from ...lexicon.relations import Relations, related_pairs
from ...training.network import Architecture, Layers
from .base import Objective

logger = logging.getLogger(__name__)

# A common verb has dozens of partners. Sampling them keeps the term cheaper than the step it joins.
PARTNERS_PER_OCCURRENCE = 3
LARGEST_WEIGHT = 1e6
MARGIN = 4.0  # the distance at which GloVe stops parting a pair


def strengths(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each pair's strength: the mean over the dimensions (columns) that rate both words, or 0."""
    gap = np.abs(first - second)
    each = np.where(np.sign(first) * np.sign(second) > 0, 1 - gap, -gap / 2)
    rated = np.count_nonzero(~np.isnan(each), axis=1)
    return np.asarray(np.nansum(each, axis=1) / np.maximum(rated, 1), dtype=np.float32)


class Strength(Objective):
    name = "strength"
    default_weight = 2.0
    uses_relations = needs_relations = True

    def __init__(self, lexicon: Lexicon | None, relations: Relations | None, words: Sequence[Hashable]) -> None:
        pairs, self.weights = self.weighted_pairs(lexicon, relations or [], words)
        self.pairs = pairs.astype(np.int32)
        self.starts = pairs[:, 0].searchsorted(np.arange(len(words) + 1))
        if len(pairs):
            logger.info("the objective %r has %i pairs of related words", self.name, len(pairs) // 2)
        else:
            logger.warning(
                "the objective %r has no effect: it finds no related words in the vocabulary to act on. "
                "Pass pairs as relations=",
                self.name,
            )

    @staticmethod
    def weighted_pairs(
        lexicon: Lexicon | None, relations: Relations, words: Sequence[Hashable]
    ) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
        """Sorted pairs of rows, and their strengths."""
        assert lexicon is not None
        ratings = lexicon.ratings_for(words)
        rated = np.flatnonzero(~np.isnan(ratings).all(axis=1))
        pairs = rated[related_pairs(relations, [words[row] for row in rated.tolist()])]
        weights = strengths(ratings[pairs[:, 0]], ratings[pairs[:, 1]])
        return pairs[weights != 0], weights[weights != 0]

    @classmethod
    def check_compatible(cls, architecture: Architecture) -> None:
        super().check_compatible(architecture)
        if not architecture.trains_words:
            raise ValueError(
                f"objective={cls.name!r} cannot act: DBOW alone trains no word vectors; set dbow_words=1, or use "
                "objective='polarity' or 'propagate'"
            )
        if not architecture.one_width:
            raise ValueError(
                f"objective={cls.name!r} cannot act: dm_concat and dm_ordered make output vectors wider than word "
                "vectors; use objective='polarity'"
            )

    @staticmethod
    def check_weight(weight: float) -> None:
        if not 0 <= weight <= LARGEST_WEIGHT:
            raise ValueError(f"affect_weight must be from 0 to {LARGEST_WEIGHT:,.0f}, not {weight}")

    def targets(self, layers: Layers, weight: float) -> Targets:
        return WeightedRows(
            layers.outputs,
            self.starts,
            self.pairs[:, 1],
            self.weights,
            most=PARTNERS_PER_OCCURRENCE,
            gain=weight,
            own_vector=True,
        )

    def sweep(self, factors: Factors, weight: float, alpha: float, random: np.random.Generator) -> float:
        order = random.permutation(len(self.pairs))
        rows, columns = self.pairs[order].T
        return factors.kernel.relate(rows, columns, self.weights[order], weight * alpha, MARGIN) / max(len(order), 1)
