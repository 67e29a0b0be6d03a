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
