"""The shipped table of WordNet 3.0."""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import compress, pairwise

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS
from numpy.typing import NDArray

from .matching import plain_form

TABLE = "data/wordnet.npz"
PARTS = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB = range(len(PARTS))


class WordNet:
    """Words and senses are numbers. A rank is 0 for a word's commonest sense. Each array's rows are:

    members: sense, word, rank. definitions: sense, word, sign. similar, broader: sense, sense.
    antonyms, derived: word, word, rank.
    `counts` has a row for each of PARTS, with how often each word is so used, and 0 if it never is.
    `name_percents` tells how much of a word's use has a capital. It is 100 only if all of it has.
    `is_group` is true of a word that mostly names a people, a faith, or someone of one.
    """

    def __init__(self) -> None:
        with (files(__package__) / TABLE).open("rb") as file, np.load(file) as packed:
            self.arrays: dict[str, NDArray[np.int32]] = dict(packed)
        self.words = self._lines("words")
        # Indexing these gives Python's own numbers, several times faster than an array does.
        self._counts = [row.data for row in self.arrays["counts"]]
        self._is_group = self.arrays["is_group"].data
        self._name_percents = self.arrays["name_percents"].data

    @cached_property
    def numbers(self) -> dict[Hashable, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def irregular(self) -> dict[str, str]:
        """Each irregular form's lines of the table.

        They are parsed on use. So many small lists would start a full garbage collection, through the user's corpus.
        """
        lines: dict[str, str] = {}
        for line in self._lines("irregular"):
            form = line.split()[1]
            lines[form] = f"{lines.get(form, '')}{line}\n"
        return lines

    def irregular_lemmas(self, form: str) -> list[tuple[str, int]]:
        """With their parts of speech. A form that lists itself, as "seed" does, inflects no other word."""
        lines = map(str.split, self.irregular.get(form, "").splitlines())
        return [(lemma, int(part)) for part, _, *lemmas in lines for lemma in lemmas]

    def count(self, word: str, part: int) -> int:
        number = self.numbers.get(word)
        return 0 if number is None else self._counts[part][number]

    def is_group(self, word: str) -> bool:
        number = self.numbers.get(word)
        return number is not None and bool(self._is_group[number])

    def name_percent(self, word: str) -> int | None:
        """None for a word that WordNet lacks."""
        number = self.numbers.get(word)
        return None if number is None else self._name_percents[number]

    def groups(self) -> Iterator[tuple[str, ...]]:
        """A kind, then words of which every two are so related."""
        senses, members, _ = self.arrays["members"]
        names = [self.words[member] for member in members.tolist()]
        for start, end in pairwise([*np.flatnonzero(np.diff(senses, prepend=-1)).tolist(), len(names)]):
            if end - start > 1:
                yield "synonym", *names[start:end]
        for first, second in self.arrays["antonyms"][:2].T.tolist():
            yield "antonym", self.words[first], self.words[second]

    def names(self) -> frozenset[str]:
        """The words that always have a capital."""
        return frozenset(compress(self.words, (self.arrays["name_percents"] == 100).tolist()))

    def is_related(self, word: str) -> bool:
        """Whether the word is in some of `groups`."""
        number = self.numbers.get(word)
        return number is not None and bool(self._is_related[number])

    @cached_property
    def _is_related(self) -> NDArray[np.bool_]:
        senses, members, _ = self.arrays["members"]
        is_related = np.zeros(len(self.words), dtype=bool)
        is_related[members[np.bincount(senses)[senses] > 1]] = True
        is_related[self.arrays["antonyms"][:2]] = True
        return is_related

    def content_number(self, word: Hashable) -> int:
        """The word's number, or -1. WordNet's entries for "in" and "who" are an inch and an agency."""
        form = plain_form(word)
        if not isinstance(form, str) or len(form) < (4 if form in STOPWORDS else 3):
            return -1
        return self.numbers.get(form, -1)

    def _lines(self, name: str) -> list[str]:
        return self.arrays[name].tobytes().decode().split("\n")


@cache
def shipped_wordnet() -> WordNet:
    """It takes a tenth of a second to open, and 35 MB to keep."""
    return WordNet()
