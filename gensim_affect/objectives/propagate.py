"""The default: once the corpus has trained the vectors, rate every word and build that into them."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from ..affect.graph import lexical_graph
from ..affect.opposites import with_opposites
from ..affect.prediction import rate_all
from ..affect.retrofit import AXIS_LENGTH, JOINT_AXIS_LENGTH, Overwritten, axis_count, retrofit
from ..affect.space import Floats, Space
from ..lexicon import Lexicon
from ..lexicon.relations import Relations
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

    def finish(
        self, wv: KeyedVectors, other_views: Sequence[Floats], weight: float, near_documents: bool = False
    ) -> Overwritten | None:
        if not weight:
            return None
        spaces = spaces_of([wv.vectors, *other_views], wv.expandos.get("count"), self.lexicon)
        graph = lexical_graph(self.lexicon, self.relations, wv, spaces[0])
        ratings = rate_all(spaces, graph)
        links = with_opposites(graph.links, spaces[0], graph.known[:, 0])
        # Pairs that a user gives are meant for every word, and WordNet's are not.
        is_anchored = graph.is_anchored if self.relations in (None, "wordnet") else None
        del graph  # its links take as much memory as the vectors
        axis_length = AXIS_LENGTH
        if near_documents:
            # A word's relatives would draw it to their documents. Parting it from its opposite does not.
            links = links if is_anchored is None else {kind: links[kind] for kind in links.keys() & {"antonym"}}
            axis_length = JOINT_AXIS_LENGTH
        wv.norms = None
        locks = np.asarray(wv.vectors_lockf, dtype=np.float32)
        return retrofit(spaces[0], links, ratings, is_anchored, locks, weight, axis_length)
