"""The shipped table of WordNet 3.0."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from importlib.resources import files
from itertools import pairwise

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS
from numpy.typing import NDArray

from .matching import plain_form

TABLE = "data/wordnet.npz"
PARTS = {"n": 1, "v": 2, "a": 4, "r": 8}
NOUN, VERB, ADJECTIVE = PARTS["n"], PARTS["v"], PARTS["a"]
# An ending, what the lemma has in its place, and the parts of speech that inflect so.
INFLECTIONS = (
    ("'s", "", NOUN),
    ("s", "", NOUN | VERB),
    *((stem_end + "es", stem_end, NOUN | VERB) for stem_end in ("s", "x", "z", "ch", "sh", "o")),
    ("ies", "y", NOUN | VERB),
    *((ending, stem_end, VERB) for ending in ("ed", "ing") for stem_end in ("e", "")),
    *((ending, stem_end, ADJECTIVE) for ending in ("er", "est") for stem_end in ("e", "")),
)
ENDINGS = tuple({ending for ending, _, _ in INFLECTIONS})


class WordNet:
    """Words and senses are numbers. A rank is 0 for a word's commonest sense. Each array's rows are:

    members: sense, word, rank. definitions: sense, word, sign. similar, broader: sense, sense.
    antonyms, derived: word, word, rank. `is_name` is true of a word that WordNet never writes in lower case.
    """

    def __init__(self) -> None:
        with (files(__package__) / TABLE).open("rb") as file, np.load(file) as packed:
            self.arrays: dict[str, NDArray[np.int32]] = dict(packed)
        self.words = self._lines("words")

    @cached_property
    def numbers(self) -> dict[Hashable, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def irregular(self) -> dict[str, list[str]]:
        lemmas: dict[str, list[str]] = {}
        for form, *found in map(str.split, self._lines("irregular")):
            lemmas.setdefault(form, []).extend(found)
        return lemmas

    def groups(self) -> Iterator[tuple[str, ...]]:
        """A kind, then words of which every two are so related."""
        senses, members, _ = self.arrays["members"]
        names = [self.words[member] for member in members.tolist()]
        for start, end in pairwise([*np.flatnonzero(np.diff(senses, prepend=-1)).tolist(), len(names)]):
            if end - start > 1:
                yield "synonym", *names[start:end]
        for first, second in self.arrays["antonyms"][:2].T.tolist():
            yield "antonym", self.words[first], self.words[second]

    def content_number(self, word: Hashable) -> int:
        """The word's number, or -1. WordNet's entries for "in" and "who" are an inch and an agency."""
        form = plain_form(word)
        if not isinstance(form, str) or len(form) < (4 if form in STOPWORDS else 3):
            return -1
        return self.numbers.get(form, -1)

    def lemmas(self, word: Hashable) -> list[str]:
        """What the word may be an inflection of, likeliest first."""
        form = plain_form(word)
        if not isinstance(form, str):
            return []
        if form in self.irregular:
            return [lemma for lemma in self.irregular[form] if lemma != form]
        if not form.endswith(ENDINGS) or form.endswith("ss") or form in STOPWORDS:
            return []
        known_parts = self.arrays["parts"][self.numbers[form]] if form in self.numbers else 0
        found = []
        for ending, stem_end, parts in INFLECTIONS:
            if form.endswith(ending) and len(lemma := form[: -len(ending)] + stem_end) > 2 and lemma in self.numbers:
                is_noun_in_its_own_right = parts == ADJECTIVE and known_parts & NOUN  # "number", "earnest"
                if self.arrays["parts"][self.numbers[lemma]] & parts and not is_noun_in_its_own_right:
                    found.append(lemma)
        return found

    def _lines(self, name: str) -> list[str]:
        return self.arrays[name].tobytes().decode().split("\n")
