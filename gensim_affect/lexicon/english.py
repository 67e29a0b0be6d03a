"""Tells whether a vocabulary is English, so that English ratings and relations stay out of others."""

import re
from collections.abc import Hashable, Iterable
from itertools import islice
from string import punctuation
from typing import Any

from gensim.parsing.preprocessing import STOPWORDS

from .counts import commonest_first
from .wordnet import shipped_wordnet

SAMPLED_WORDS = 2000
ENGLISH_SHARE = 0.55
ENDINGS = re.compile(r"(ies|ied|es|s|ed|ing|ly|er|est|'\w+)$")


def vocabulary_english_share(vectors: Any) -> float:
    """`english_share` of these ``KeyedVectors``. Without counts, they are taken to be commonest first."""
    return english_share(vectors.index_to_key[row] for row in commonest_first(vectors))


def english_share(by_frequency: Iterable[Hashable]) -> float:
    """The share of the commonest words that WordNet or gensim's stop words hold, allowing for inflection."""
    sample = list(islice(filter(None, map(_telling_form, by_frequency)), SAMPLED_WORDS))
    return sum(all(map(_is_known, word.replace("_", " ").split())) for word in sample) / max(len(sample), 1)


def _is_known(word: str) -> bool:
    return any(lemma in STOPWORDS or shipped_wordnet().is_related(lemma) for lemma in _lemmas(word))


def _telling_form(word: Hashable) -> str:
    """Nothing for punctuation and for words of up to three letters, which many languages share."""
    form = str(word).lower().strip(punctuation)
    return "" if len(form) < 4 and form.isascii() and not form.isdigit() else form


def _lemmas(word: str) -> set[str]:
    if word.isdigit():  # WordNet lists some numbers, but these may be ids
        return set()
    stem = ENDINGS.sub("", word)
    if stem == word or len(stem) < 3:
        return {word}
    undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
    return {word, stem, undoubled, stem + "e", stem + "y"}
