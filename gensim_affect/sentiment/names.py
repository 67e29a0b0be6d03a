"""Finds the words of an English corpus that name a group of people, a person or a place."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS
from numpy.typing import NDArray

from ..kernels.scanner import PUNCTUATION
from ..lexicon.default import group_terms
from .dictionary import english_dictionary

NAME_SHARE = 0.8  # of a word's occurrences inside a sentence that have a capital
FEWEST_CAPITALS = 3
HEADLINE_SHARE = 0.5  # if more words than this have a capital, the texts are headlines and capitals tell nothing


def inner_counts(tokens: Sequence[Hashable], numbers: NDArray[np.int32], ends: NDArray[np.int32]) -> list[int]:
    """How often each of the distinct `tokens` follows a word. Texts are its `numbers`, end to end."""
    is_word = np.array([token not in PUNCTUATION for token in tokens], dtype=bool)
    follows_word = np.roll(is_word[numbers], 1)
    follows_word[:1] = False
    follows_word[ends[ends < len(numbers)]] = False
    counts: list[int] = np.bincount(numbers[follows_word], minlength=len(tokens)).tolist()
    return counts


def names_among(tokens: Sequence[Hashable], counts: Sequence[int]) -> set[str]:
    """The names among distinct tokens, in lower case, and all the terms for groups. `counts` are `inner_counts`."""
    totals: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for token, count in zip(tokens, counts, strict=True):
        if isinstance(token, str) and token[:1].isalpha():
            totals[token.lower()] += count
            if token[0].isupper() and not token.isupper():
                capitalised[token.lower()] += count

    names = set(filter(english_dictionary().is_name, totals)) | group_terms()
    # Capitals show that "Trump" and "China" are names, which the dictionary cannot.
    if capitalised.total() < HEADLINE_SHARE * totals.total():
        for word, count in capitalised.items():
            if (
                count >= max(NAME_SHARE * totals[word], FEWEST_CAPITALS)
                and word not in STOPWORDS
                and "'" not in word[:2]
            ):
                names.add(word)
    return names
