"""What English words there are: which are names, and which are forms of others."""

from collections.abc import Set
from functools import cache

from gensim.parsing.preprocessing import STOPWORDS

from ..kernels.edits import EditIndex
from ..lexicon.lemmas import lemma_of, possible_inflections
from ..lexicon.neutral import listed_names
from ..lexicon.wordnet import shipped_wordnet


class Dictionary:
    """WordNet's words and their inflections, with gensim's stop words."""

    def __init__(self) -> None:
        self._wordnet = shipped_wordnet()
        names = self._wordnet.names()
        self.common_words = frozenset(self._wordnet.words) - names | STOPWORDS
        self.names = names | (listed_names() - self.common_words)
        self.edits = EditIndex(filter(str.isalpha, self.common_words))

    def __contains__(self, word: str) -> bool:
        return word in self.common_words or word in self.names or bool(lemma_of(word, self._wordnet))

    def lemma(self, word: str) -> str | None:
        """The word that this one inflects, unless it is a word in its own right, as "goods" and "building" are."""
        if word in self.common_words or word in listed_names():
            return None
        lemma = lemma_of(word, self._wordnet)
        return lemma if lemma in self.common_words else None

    def possible_inflections(self, lemmas: Set[str]) -> set[str]:
        return possible_inflections(lemmas, self._wordnet)

    def is_name(self, word: str) -> bool:
        """Whether the word only ever names a person, a people, a faith, a place or a date."""
        if word.endswith("'s"):
            word = word[:-2]
        elif word not in self.names:
            word = word.removesuffix("s")
        # WordNet capitalises "OH" and "WHO" as well, and has both "Banks" and the plural of "bank".
        is_word = len(word) > 2 and word.isalpha() and word not in STOPWORDS
        return is_word and word in self.names and self.lemma(word) is None


@cache
def english_dictionary() -> Dictionary:
    return Dictionary()
