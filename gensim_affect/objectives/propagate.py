"""The default: once the corpus has trained the vectors, rate every word and build that into them."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from ..lexicon.relations import Relations
from ..propagation.knowledge import gather
from ..propagation.opposites import with_opposites
from ..propagation.prediction import rate_all
from ..propagation.reshaping import Overwritten, axis_count, reshape
from ..propagation.space import Floats, Space
from .base import Network, Objective

LARGEST_WEIGHT = 100


def spaces_of(matrices: Sequence[Floats], counts: Any, lexicon: Lexicon) -> list[Space]:
    """Without the coordinates that hold ratings, so that no prediction can read its answer there."""
    size = matrices[0].shape[1]
    return [Space(matrix, counts, size - axis_count(size, len(lexicon.trained_dimensions))) for matrix in matrices]


class Propagate(Objective):
    name = "propagate"
    default_weight = 1.0
    uses_relations = True
    shows_ratings = sweeps = False

    def __init__(self, lexicon: Lexicon | None, relations: Relations | None, words: Sequence[Hashable]) -> None:
        assert lexicon is not None
        self.lexicon, self.relations = lexicon, relations

    @staticmethod
    def obstacle(network: Network) -> str | None:
        return None

    @staticmethod
    def check_weight(weight: float) -> None:
        if not 0 <= weight <= LARGEST_WEIGHT:
            raise ValueError(f"affect_weight for 'propagate' must be from 0 to {LARGEST_WEIGHT}, not {weight}")

    def finish(self, wv: KeyedVectors, other_views: Sequence[Floats], weight: float) -> Overwritten | None:
        if not weight:
            return None
        spaces = spaces_of([wv.vectors, *other_views], wv.expandos.get("count"), self.lexicon)
        knowledge = gather(self.lexicon, self.relations, wv.index_to_key, spaces[0])
        locks = np.asarray(wv.vectors_lockf, dtype=np.float32)
        ratings, links = rate_all(spaces, knowledge), with_opposites(knowledge.links, spaces[0], knowledge.known[:, 0])
        del knowledge  # its links take as much memory as the vectors
        wv.norms = None
        return reshape(spaces[0], links, ratings, locks, weight)
