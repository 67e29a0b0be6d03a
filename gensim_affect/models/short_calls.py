"""Tells when a call of ``train`` is too short to be worth fitting affect afresh, and which rows it will train."""

from typing import Any, NamedTuple

import numpy as np
from gensim.models import KeyedVectors

from ..affect.retrofit import Retrofit
from ..affect.space import Rows
from ..corpus.iterables import is_fixed

# Between two fits of affect, words may train for this share of one epoch of the corpus that made the vocabulary.
STALE_SHARE = 0.5
FEWEST_WORDS = 2000  # a smaller vocabulary is fitted afresh in no time


class Touched(NamedTuple):
    """All that a short call of ``train`` will do to the word vectors."""

    rows: Rows
    words: int  # over all its epochs


def touched_by(texts: Any, epochs: int, wv: KeyedVectors, retrofit: Retrofit, words_since_fit: int) -> Touched | None:
    """None if the call is not short, or if the vocabulary is no longer the retrofit's."""
    if not (len(retrofit.keys) == len(wv) > FEWEST_WORDS and is_fixed(texts)):
        return None
    texts = [getattr(text, "words", text) for text in texts]
    words = epochs * sum(map(len, texts))
    if words_since_fit + words > STALE_SHARE * wv.expandos["count"].sum():
        return None
    rows = {wv.key_to_index.get(word) for word in {"\0"}.union(*texts)} - {None}
    return Touched(np.array(sorted(rows), dtype=np.intp), words)
