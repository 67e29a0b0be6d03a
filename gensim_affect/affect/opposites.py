"""Corrects the relations by the ratings: synonyms may feel opposite, and antonyms may be unlisted."""

from typing import Any

import numpy as np

from ..lexicon.links import Links, matrix
from ..lexicon.ratings import POLAR
from .space import Floats, Rows, Space

STRONGLY_POLAR = 0.4
MOST_WORDS_A_SIDE = 2000
ANTONYM_COSINE = 0.5
ALIKE = ("synonym", "similar", "derived", "lemma", "form")


def with_opposites(links: Links, space: Space, ratings: Floats) -> Links:
    """The links without those between words of opposite sign, and with more antonyms. NaN ratings are unknown."""
    signs = np.nan_to_num(np.sign(ratings)) * (np.abs(ratings) >= POLAR)
    links = dict(links)
    for kind in links.keys() & ALIKE:
        pairs = links[kind].tocoo()
        is_kept = signs[pairs.row] * signs[pairs.col] >= 0
        links[kind] = matrix(pairs.row[is_kept], pairs.col[is_kept], pairs.data[is_kept], pairs.shape)

    positive = space.common[ratings[space.common] >= STRONGLY_POLAR][:MOST_WORDS_A_SIDE]
    negative = space.common[ratings[space.common] <= -STRONGLY_POLAR][:MOST_WORDS_A_SIDE]
    if len(positive) and len(negative):
        found = _mutual_nearest_neighbours(space, positive, negative)
        links["antonym"] = found + found.T + links.get("antonym", 0)
    return links


def _mutual_nearest_neighbours(space: Space, first: Rows, second: Rows) -> Any:
    """A link from a word of `first` to one of `second` where each is the other's nearest, and they are near."""
    cosines = space.directions(first) @ space.directions(second).T
    nearest = cosines.argmax(axis=1)
    places = np.arange(len(first))
    is_mutual = cosines.argmax(axis=0)[nearest] == places
    is_pair = is_mutual & (cosines[places, nearest] >= ANTONYM_COSINE)
    return matrix(first[is_pair], second[nearest[is_pair]], 1, (len(space), len(space)))
