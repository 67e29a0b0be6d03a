"""What English words there are: which are names, and which are forms of others."""

from collections.abc import Set
from functools import cache

from gensim.parsing.preprocessing import STOPWORDS

from ..kernels.edits import EditIndex
from ..lexicon.wordnet import INFLECTIONS, WordNet


class Dictionary:
    """WordNet's words and their inflections, with gensim's stop words."""

    def __init__(self) -> None:
        self._wordnet = WordNet()
        is_name = self._wordnet.arrays["is_name"].tolist()
        self.names = frozenset(word for word, named in zip(self._wordnet.words, is_name, strict=True) if named)
        self.common_words = frozenset(self._wordnet.words) - self.names | STOPWORDS
        self.edits = EditIndex(filter(str.isalpha, self.common_words))

    def __contains__(self, word: str) -> bool:
        return word in self.common_words or word in self.names or bool(self._wordnet.lemmas(word))

    def lemma(self, word: str) -> str | None:
        """The word that this one inflects, unless it is a word in its own right, as "goods" and "building" are."""
        if word in self.common_words:
            return None
        return next((lemma for lemma in self._wordnet.lemmas(word) if lemma in self.common_words), None)

    def possible_inflections(self, lemmas: Set[str]) -> set[str]:
        """Every word whose lemma may be one of these, among much that is no word. It saves most calls of `lemma`."""
        forms = {form for form, found in self._wordnet.irregular.items() if not lemmas.isdisjoint(found)}
        for ending, stem_end, _ in INFLECTIONS:
            forms.update(lemma.removesuffix(stem_end) + ending for lemma in lemmas if lemma.endswith(stem_end))
        return forms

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
