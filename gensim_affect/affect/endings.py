"""Learns a language's inflections from its vocabulary: pairs of endings whose words have similar vectors.

The idea is that of Soricut & Och (2015).
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

import numpy as np

from ..lexicon import Lexicon
from ..lexicon.matching import Matcher, plain_form
from .space import Floats, Space

SHORTEST_STEM = 3
LONGEST_ENDING = 3
MOST_ENDINGS_OF_A_STEM = 40  # more, and it is only a common first syllable
MOST_RULES = 100
LEAST_SHARE_OF_BEST_RULE = 0.05
RULE_COSINE = 0.25
PAIR_COSINE = 0.2
MOST_INFLECTED_WORDS = 200_000  # the commonest


def splits(word: Hashable) -> Iterator[tuple[str, str]]:
    if isinstance(form := plain_form(word), str) and form.isalpha():
        for cut in range(max(len(form) - LONGEST_ENDING, SHORTEST_STEM), len(form) + 1):
            yield form[:cut], form[cut:]


class Endings:
    def __init__(self, words: Sequence[Hashable], space: Space, ratings: Floats) -> None:
        """`ratings` veto endings that change the feeling, as "-los" does in German."""
        by_stem: dict[str, dict[str, int]] = defaultdict(dict)
        for row in space.common.tolist():
            for stem, ending in splits(words[row]):
                by_stem[stem].setdefault(ending, row)
        examples: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        for rows in by_stem.values():
            if 1 < len(rows) <= MOST_ENDINGS_OF_A_STEM:
                for first, second in combinations(sorted(rows), 2):
                    if first[:1] != second[:1]:  # or a longer stem has the same pair
                        examples[first, second].append((rows[first], rows[second]))

        self.swaps: dict[str, list[str]] = defaultdict(list)
        least = max(2, LEAST_SHARE_OF_BEST_RULE * max(map(len, examples.values()), default=0))
        for (first, second), pairs in sorted(examples.items(), key=lambda item: -len(item[1]))[:MOST_RULES]:
            left, right = np.array(pairs).T
            cosine = space.cosines(left, right).mean()
            if len(pairs) >= least and cosine >= RULE_COSINE and np.nansum(ratings[left] * ratings[right]) >= 0:
                self.swaps[first].append(second)
                self.swaps[second].append(first)

    def other_forms(self, word: Hashable) -> list[str]:
        """What other forms the word may have."""
        return [stem + other for stem, ending in splits(word) for other in self.swaps.get(ending, ())]


def learnt_lemmas(lexicon: Lexicon, words: Sequence[Hashable], space: Space, listed: Floats) -> dict[int, str]:
    """A word's lemma is the nearest of its other forms that is rated, or else that is shorter."""
    endings = Endings(words, space, listed)
    is_rated = np.count_nonzero(~np.isnan(listed), axis=1)
    entries = Matcher(lexicon).positions
    vocabulary = Matcher(words)
    candidates = [
        (row, lemma)
        for row in space.by_frequency[:MOST_INFLECTED_WORDS].tolist()
        for lemma in endings.other_forms(words[row])
        if lemma in entries or lemma in vocabulary.positions
    ]
    rows = np.array([row for row, _ in candidates], dtype=np.intp)
    others = np.array([vocabulary.positions.get(lemma, -1) for _, lemma in candidates], dtype=np.intp)
    cosines = space.cosines(rows, others)
    best: dict[int, tuple[bool, float, str]] = {}
    for (row, lemma), other, cosine in zip(candidates, others.tolist(), cosines.tolist(), strict=True):
        word = str(words[row])
        gives_rating = lemma in entries and not is_rated[row]
        if other < 0:
            # With no vector to check, only a lemma that the word wholly holds is safe.
            fits = gives_rating and len(lemma) > 3 and word.lower().startswith(lemma)
            cosine = PAIR_COSINE
        else:
            fits = cosine >= PAIR_COSINE and (gives_rating or len(lemma) < len(word))
        if fits:
            best[row] = max(best.get(row, (False, 0, "")), (gives_rating, cosine, lemma))
    return {row: lemma for row, (_, _, lemma) in best.items()}
