"""Finds the lexicon's entry for a word that is inflected, stretched or slightly misspelt."""

import re
from collections.abc import Container, Hashable, Iterable

from ..kernels.edits import EditIndex, suspects
from .dictionary import english_dictionary

REPEAT = re.compile(r"(.)\1+")
LONGEST_WORD = 60  # longer tokens are left as they are
SHORTEST_SLIP = 5  # letters in a word with a doubled, undoubled or swapped letter
SHORTEST_SLIP_IN_NAME = 7  # the same, for a capitalised or frequent word
SHORTEST_TYPO = 6  # letters in a word with any other error
SHORTEST_STEM = 4  # letters that an inflected form shares with its entry, outside English
LONGEST_ENDING = 2


class Speller:
    """`entries` are a lexicon's single words. English has a dictionary, which keeps real words from being corrected."""

    def __init__(self, entries: Iterable[str], is_english: bool) -> None:
        self.is_english = is_english
        self.entries = {entry for entry in entries if len(entry) <= LONGEST_WORD}
        shortest_first = sorted(sorted(self.entries), key=len)
        if is_english:
            self.real_words = english_dictionary().common_words
            self.inflections = english_dictionary().possible_inflections(self.entries)
            self.edits = EditIndex(shortest_first)
        else:
            self.by_stem = {stem: entry for entry in reversed(shortest_first) for stem in _stems(entry)}

    def worth_trying(self, words: list[Hashable], rows: list[int], listed: Container[Hashable]) -> list[int]:
        """Those of `rows` whose lower-case word may stand for an entry. It quickly rules out most unlisted words."""
        if not self.is_english:
            return rows
        return suspects(words, rows, listed, self.real_words, self.inflections, self.edits)

    def entry_for(self, word: str, may_be_typo: bool) -> str | None:
        """The entry that a word stands for, if it is not one itself. A name or a frequent word is no typo."""
        if len(word) > LONGEST_WORD:
            return None
        if not self.is_english:
            return next((self.by_stem[stem] for stem in _stems(word) if stem in self.by_stem), None)
        if word in self.inflections and (lemma := english_dictionary().lemma(word)):
            return lemma if lemma in self.entries else None
        if len(word) < SHORTEST_SLIP or not word.isalpha():
            return None
        return self._corrected(word, may_be_typo)

    def _corrected(self, word: str, may_be_typo: bool) -> str | None:
        """An entry one edit away (Damerau 1964). Few people mistype a word's first letter."""
        near = self.edits.near(word)
        if not near or word in english_dictionary():
            return None
        # "Greta" and "Palin" are no slips for "great" and "plain", but "Terible" is one.
        if may_be_typo or len(word) >= SHORTEST_SLIP_IN_NAME:
            for entry in near:
                if _is_slip(word, entry):
                    return entry
        if not may_be_typo or len(word) < SHORTEST_TYPO:
            return None
        # "flght" is as near to "flight" as to "fight".
        rivals = set(english_dictionary().edits.near(word)) - self.entries
        return None if rivals else near[0]


def _is_slip(word: str, entry: str) -> bool:
    """Whether two words, one edit apart, differ by a doubled letter or by two swapped ones."""
    return sorted(word) == sorted(entry) or REPEAT.sub(r"\1", word) == REPEAT.sub(r"\1", entry)


def _stems(word: str) -> list[str]:
    shortest = max(len(word) - LONGEST_ENDING, SHORTEST_STEM)
    return [word[:length] for length in range(len(word), shortest - 1, -1)]
