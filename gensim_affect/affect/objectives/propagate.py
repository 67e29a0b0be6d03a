"""The default: once the corpus has trained the vectors, rate every word and build that into them."""

from collections.abc import Hashable, Sequence

import numpy as np
from gensim.models import KeyedVectors

from ...lexicon import Lexicon
from ...lexicon.relations import Relations
from ...training.network import Architecture
from ..graph import lexical_graph
from ..moves import AXIS_LENGTH, JOINT_AXIS_LENGTH, move_words
from ..opposites import with_opposites
from ..prediction import rate_all
from ..ratings import spaces_of
from ..retrofit import Retrofit
from ..space import Floats
from .base import Objective

LARGEST_WEIGHT = 100
PRESENT = 0.3  # antonyms feel opposite if one has more of an intensity than this, and the other less


class Propagate(Objective):
    name = "propagate"
    default_weight = 1.0
    uses_relations = True
    shows_ratings = False
    sweeps = False

    def __init__(self, lexicon: Lexicon | None, relations: Relations | None, words: Sequence[Hashable]) -> None:
        assert lexicon is not None
        self.lexicon = lexicon
        self.relations = relations

    @classmethod
    def check_compatible(cls, architecture: Architecture) -> None:
        """It needs only finished vectors, which every architecture has."""

    @staticmethod
    def check_weight(weight: float) -> None:
        if not 0 <= weight <= LARGEST_WEIGHT:
            raise ValueError(f"affect_weight for 'propagate' must be from 0 to {LARGEST_WEIGHT}, not {weight}")

    def finish(
        self, wv: KeyedVectors, other_views: Sequence[Floats], weight: float, near_documents: bool = False
    ) -> Retrofit | None:
        if not weight:
            return None
        spaces = spaces_of([wv.vectors, *other_views], wv, self.lexicon)
        graph = lexical_graph(self.lexicon, self.relations, wv, spaces[0])
        ratings = rate_all(spaces, graph)
        links = graph.links
        for name, known in zip(self.lexicon.trained_dimensions, graph.known.T, strict=True):
            if name == "valence" or "valence" not in self.lexicon.dimensions:
                links = with_opposites(links, spaces[0], known)
        # Pairs that a user gives are meant for every word, and WordNet's are not.
        is_anchored = graph.is_anchored if self.relations in (None, "wordnet") else None
        del graph  # its links take as much memory as the vectors

        if near_documents and is_anchored is not None:
            # A word's relatives would draw it to their documents. Parting it from its opposite does not.
            links = {kind: links[kind] for kind in links.keys() & {"antonym"}}
        axis_length = JOINT_AXIS_LENGTH if near_documents else AXIS_LENGTH
        sides = ratings - PRESENT * self.lexicon.is_intensity.astype(np.float32)
        overwritten = move_words(spaces[0], links, ratings, sides, is_anchored, wv.vectors_lockf, weight, axis_length)
        wv.norms = None
        return Retrofit.record(wv, *overwritten)
