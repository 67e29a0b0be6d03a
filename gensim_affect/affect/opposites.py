"""Corrects the relations by the ratings: synonyms may feel opposite, and antonyms may be unlisted."""

import numpy as np

from ..lexicon.links import Links, matrix
from ..lexicon.ratings import POLAR
from .space import Floats, Space

STRONGLY_POLAR = 0.4
MOST_WORDS_A_SIDE = 2000
ANTONYM_COSINE = 0.5
ALIKE = ("synonym", "similar", "derived", "lemma", "form")


def with_opposites(links: Links, space: Space, ratings: Floats) -> Links:
    """`ratings` are of one dimension, with NaN for unknown."""
    shape, links = (len(space), len(space)), dict(links)
    signs = np.nan_to_num(np.sign(ratings)) * (np.abs(ratings) >= POLAR)
    for kind in links.keys() & ALIKE:
        cells = links[kind].tocoo()
        kept = signs[cells.row] * signs[cells.col] >= 0
        links[kind] = matrix(cells.row[kept], cells.col[kept], cells.data[kept], shape)

    common = space.common
    good, bad = (common[sign * ratings[common] >= STRONGLY_POLAR][:MOST_WORDS_A_SIDE] for sign in (1, -1))
    if len(good) and len(bad):
        cosines = space.directions(good) @ space.directions(bad).T
        nearest, places = cosines.argmax(axis=1), np.arange(len(good))
        is_pair = (cosines.argmax(axis=0)[nearest] == places) & (cosines[places, nearest] >= ANTONYM_COSINE)
        found = matrix(good[is_pair], bad[nearest[is_pair]], 1, shape)
        links["antonym"] = found + found.T + links.get("antonym", 0)
    return links
