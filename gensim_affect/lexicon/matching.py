"""Which entry stands for a word that is written a little differently."""

import re
from collections.abc import Hashable, Iterable
from unicodedata import normalize

STEM = re.compile(r"[^\W\d_][\w' -]*\*")  # "cheer*" stands for every word that starts so; ":*" is an emoticon


def plain_form(word: Hashable) -> Hashable:
    """Lower case, accents composed, and a phrase joined as gensim's Phrases would join it."""
    form = normalize("NFC", word.lower().replace(" ", "_").replace("\xa0", "_")) if isinstance(word, str) else word
    return word if form == word else form  # or a table of forms would copy every word


class Matcher:
    """Finds the word itself among `entries`, or else the entry with the same plain form.

    Among several such entries, one that is already plain wins, and then the first.
    """

    def __init__(self, entries: Iterable[Hashable]) -> None:
        self.positions = {entry: position for position, entry in enumerate(entries)}
        # Most entries are plainly in that form already, and this test is far quicker than making it.
        unusual = [
            entry
            for entry in self.positions
            if isinstance(entry, str) and not (entry.isascii() and entry.islower() and " " not in entry)
        ]
        for entry in unusual:
            self.positions.setdefault(plain_form(entry), self.positions[entry])

    def find(self, word: Hashable) -> int | None:
        position = self.positions.get(word)
        return self.positions.get(plain_form(word)) if position is None else position


def is_stem(entry: Hashable) -> bool:
    return isinstance(entry, str) and entry.endswith("*") and bool(STEM.fullmatch(entry))


class Stems:
    """Finds the longest starred entry that a word starts with."""

    def __init__(self, entries: Iterable[Hashable]) -> None:
        self.positions = {str(plain_form(entry))[:-1]: at for at, entry in enumerate(entries) if is_stem(entry)}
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
