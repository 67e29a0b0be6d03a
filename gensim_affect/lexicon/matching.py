"""Which entry stands for a word that is written a little differently."""

import re
from array import array
from collections.abc import Hashable, Iterable, Sequence
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ..kernels.tokens import append_ids, unusual_words

STEM = re.compile(r"[^\W\d_][\w' -]*\*")  # "cheer*" stands for every word that starts so; ":*" is an emoticon


def plain_form(word: Hashable) -> Hashable:
    """Lower case, accents composed, and a phrase joined as gensim's Phrases would join it."""
    if not isinstance(word, str) or (word.isascii() and word.islower() and " " not in word):
        return word
    form = normalize("NFC", word.lower().replace(" ", "_").replace("\xa0", "_"))
    return word if form == word else form  # or a table of forms would copy every word


class Matcher:
    """Finds the word itself among `entries`, or else the entry with the same plain form.

    Among several such entries, one that is already plain wins, and then the first.
    """

    def __init__(self, entries: Iterable[Hashable]) -> None:
        self.positions = {entry: position for position, entry in enumerate(entries)}
        for entry in unusual_words(self.positions):
            self.positions.setdefault(plain_form(entry), self.positions[entry])

    def rows(self, words: Sequence[Hashable]) -> NDArray[np.intp]:
        """What `find` gives for each word, with -1 for None."""
        ids = array("i")
        append_ids(ids, words, self.positions)
        rows = np.array(ids, dtype=np.intp)
        if plain := {word: self.find(word) for word in unusual_words(words) if word not in self.positions}:
            found = {word: row for word, row in plain.items() if row is not None}
            for at in np.flatnonzero(rows < 0).tolist() if found else ():
                rows[at] = found.get(words[at], -1)
        return rows

    def find(self, word: Hashable) -> int | None:
        position = self.positions.get(word)
        return self.positions.get(plain_form(word)) if position is None else position


def is_stem(entry: Hashable) -> bool:
    return isinstance(entry, str) and entry.endswith("*") and bool(STEM.fullmatch(entry))


class Stems:
    """Finds the longest starred entry that a word starts with."""

    def __init__(self, entries: Iterable[Hashable]) -> None:
        starred = [(at, entry) for at, entry in enumerate(entries) if type(entry) is str and "*" in entry]
        self.positions = {str(plain_form(entry))[:-1]: at for at, entry in starred if is_stem(entry)}
        self.lengths = sorted(set(map(len, self.positions)), reverse=True)

    def __bool__(self) -> bool:
        return bool(self.positions)

    def find(self, word: Hashable) -> int | None:
        if not isinstance(form := plain_form(word), str):
            return None
        for length in self.lengths:
            # A phrase is not rated by its first word.
            if (position := self.positions.get(form[:length])) is not None and "_" not in form[length:]:
                return position
        return None
