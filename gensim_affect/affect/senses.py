"""Keeps a dictionary from overruling the corpus: to WordNet, "harry" is to harass and "cant" is jargon."""

import numpy as np

from ..lexicon.links import Links
from .space import Space

UNRELATED_COSINE = 0.05
RELATED_COSINE = 0.35
DOUBT = 4  # a word needs this many times more occurrences to overrule a link than to be trusted


def weaken_stray_links(links: Links, space: Space) -> None:
    """Weakens, in place, a frequent word's links to words that the corpus finds unlike it."""
    sureness = space.trust / (space.trust + DOUBT * (1 - space.trust))
    for link in (link for kind, link in links.items() if kind != "antonym"):
        rows = np.arange(len(space)).repeat(np.diff(link.indptr))
        support = (space.cosines(rows, link.indices) - UNRELATED_COSINE) / (RELATED_COSINE - UNRELATED_COSINE)
        link.data *= 1 - sureness[rows] * (1 - support.clip(0, 1))
