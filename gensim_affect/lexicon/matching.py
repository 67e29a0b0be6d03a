"""Which entry stands for a word that is written a little differently."""

from collections.abc import Hashable, Iterable
from unicodedata import normalize


def plain_form(word: Hashable) -> Hashable:
    """Lower case, accents composed, and a phrase joined as gensim's Phrases would join it."""
    form = normalize("NFC", word.lower().replace(" ", "_")) if isinstance(word, str) else word
    return word if form == word else form  # or a table of forms would copy every word


class Matcher:
    """Finds the word itself among `entries`, or else the entry with the same plain form.

    Among several such entries, one that is already plain wins, and then the first.
    """

    def __init__(self, entries: Iterable[Hashable]) -> None:
        self.positions = {entry: position for position, entry in enumerate(entries)}
        for entry, position in list(self.positions.items()):
            self.positions.setdefault(plain_form(entry), position)

    def find(self, word: Hashable) -> int | None:
        position = self.positions.get(word)
        return self.positions.get(plain_form(word)) if position is None else position
