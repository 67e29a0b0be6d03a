"""Finds the words of a vocabulary that must not be given a sentiment: groups of people, names and grammar."""

from collections.abc import Hashable, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..lexicon.neutral import is_grammar, is_group, is_number_or_mark, listed_names, without_clitic
from ..lexicon.wordnet import WordNet
from .space import Floats, Rows, Space, chunks

MOST_EXAMPLES = 10_000  # of names, and of ordinary words
FEWEST_EXAMPLES = 30
NAME_PERCENT = 50  # of a word's use that WordNet capitalises
PENALTY = 0.1  # of the ridge classifier, as a share of a coordinate's mean square
# The classifier aims at -1 for ordinary words and 1 for names. Most words that WordNet lacks are names.
NAME_SCORES = {"unlisted": -0.2, "ambiguous": 0.2}


class Kind(IntEnum):
    ORDINARY = 0
    GRAMMAR = 1
    GROUP = 2
    NAME = 3
    AMBIGUOUS = 4  # an ordinary word and a name, as "bush" is
    UNLISTED = 5


def neutral_numbers(words: Sequence[Hashable]) -> NDArray[np.bool_]:
    """Numbers and punctuation, in any language. A vocabulary that is mostly numbers is one of ids, and has none."""
    is_number = np.array([isinstance(word, str) and is_number_or_mark(word) for word in words], dtype=bool)
    return is_number if 2 * is_number.sum() < len(words) else np.zeros(len(words), dtype=bool)


def neutral_english(
    words: Sequence[Hashable], lemmas: dict[int, str], wordnet: WordNet, space: Space
) -> tuple[NDArray[np.bool_], dict[int, str]]:
    """Whether each word is neutral, and `lemmas` without the names that only look inflected, as "Bates" does."""
    kinds = np.array([_kind(word, lemmas.get(row), wordnet) for row, word in enumerate(words)], dtype=np.uint8)
    kinds[_capitalised_rows(words, kinds, space)] = Kind.NAME
    scores = _name_scores(kinds, space.narrowed)
    kinds[(kinds == Kind.UNLISTED) & (scores > NAME_SCORES["unlisted"])] = Kind.NAME
    kinds[(kinds == Kind.AMBIGUOUS) & (scores > NAME_SCORES["ambiguous"])] = Kind.NAME

    is_neutral = np.isin(kinds, [Kind.GRAMMAR, Kind.GROUP, Kind.NAME])
    # A user's rating of "Muslim" reaches "Muslims".
    kept = {
        row: lemma
        for row, lemma in lemmas.items()
        if not is_neutral[row] or _kind(lemma, None, wordnet) in (Kind.GROUP, Kind.NAME)
    }
    return is_neutral, kept


def _kind(word: Hashable, lemma: str | None, wordnet: WordNet) -> Kind:
    """As far as the spelling and the dictionary tell."""
    if not isinstance(word, str):
        return Kind.ORDINARY
    word = word.lower().replace(" ", "_")
    if is_grammar(word):
        return Kind.GRAMMAR
    stem = lemma if lemma and not word.endswith(("ed", "ing")) else word  # "blinded" names no one
    if is_group(word) or (stem != word and is_group(stem)) or wordnet.is_group(stem):
        return Kind.GROUP
    if word.startswith("@") and word[1:2].isalnum():
        return Kind.NAME

    word = without_clitic(word)
    percent = wordnet.name_percent(word)
    if lemma not in (None, word):
        # "Banks" is a name to WordNet, but more often a plural.
        lemma_percent = wordnet.name_percent(lemma) or 0
        percent = lemma_percent if percent is None else min(percent, max(lemma_percent, 1))
    if percent is None:
        if word in listed_names():
            return Kind.NAME
        return Kind.UNLISTED if word[:1].isalpha() else Kind.ORDINARY
    if percent >= NAME_PERCENT:
        return Kind.NAME
    return Kind.AMBIGUOUS if percent or word in listed_names() else Kind.ORDINARY


def _capitalised_rows(words: Sequence[Hashable], kinds: NDArray[np.uint8], space: Space) -> list[int]:
    """In a vocabulary that keeps letter case, the words that are commoner with a capital than without one."""
    titled = [row for row, word in enumerate(words) if isinstance(word, str) and word[:1].isupper()]
    titled = [row for row in titled if not str(words[row]).isupper()]
    if not titled:
        return []
    rows = {word: row for row, word in enumerate(words)}
    ranks = space.by_frequency.argsort()
    names = []
    for row in titled:
        lower_row = rows.get(str(words[row]).lower())
        # An ordinary word may only ever open a sentence: "Unfortunately".
        if kinds[row] in (Kind.AMBIGUOUS, Kind.UNLISTED) and (lower_row is None or ranks[row] < ranks[lower_row]):
            names.append(row)
    return names


def _name_scores(kinds: NDArray[np.uint8], space: Space) -> Floats:
    """How like a name each word's vector is, by ridge regression from the commonest names and ordinary words."""
    ordered = kinds[space.by_frequency]
    names: Rows = space.by_frequency[ordered == Kind.NAME][:MOST_EXAMPLES]
    ordinary: Rows = space.by_frequency[ordered == Kind.ORDINARY][:MOST_EXAMPLES]
    if min(len(names), len(ordinary)) < FEWEST_EXAMPLES:
        return np.full(len(kinds), -1, dtype=np.float32)

    # The two classes weigh the same, whatever their sizes.
    first = space.directions(names)
    second = space.directions(ordinary)
    centre = (first.mean(axis=0) + second.mean(axis=0)) / 2
    first -= centre
    second -= centre
    covariance = (first.T @ first / len(first) + second.T @ second / len(second)) / 2
    ridge = (PENALTY * covariance.diagonal().mean() + 1e-9) * np.eye(len(centre))
    weights = np.linalg.solve(covariance + ridge, first.mean(axis=0)).astype(np.float32)
    return np.concatenate([(space.directions(part) - centre) @ weights for part in chunks(len(kinds))])
