"""The baseline of Bollegala et al.: all synonyms attract, whatever they feel like."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...lexicon import Lexicon
from ...lexicon.relations import Relations, related_pairs
from .strength import Strength


class Synonyms(Strength):
    name = "synonyms"
    needs_lexicon = shows_ratings = False

    @staticmethod
    def weighted_pairs(
        lexicon: Lexicon | None, relations: Relations, words: Sequence[Hashable]
    ) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
        pairs = related_pairs(relations, words, kinds=["synonym"])
        return pairs, np.ones(len(pairs), dtype=np.float32)
