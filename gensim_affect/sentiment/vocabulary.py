"""Numbers the words and phrases that a rater knows, and turns texts into those numbers."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, ClassVar, NamedTuple
from unicodedata import normalize

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS
from numpy.typing import NDArray

from ..corpus.texts import Text
from ..kernels.contexts import Role, match_phrases
from ..kernels.edits import has_stretch
from ..kernels.scanner import PUNCTUATION, Numbering, Scanner
from ..kernels.tokens import append_ids, in_capitals, lower_case
from ..lexicon.default import group_terms
from ..lexicon.lemmas import unstretched
from ..lexicon.matching import Stems, is_stem
from ..text import clean, is_symbol, normalise, rating_scanner
from ..writing_systems import is_unspaced, joined
from .contractions import misspellings, other_spellings
from .names import inner_counts, names_among
from .spelling import Speller

UNKNOWN = 0  # the term of every word that the vocabulary lacks
FREQUENT = 3  # occurrences from which a word of the corpus is taken to be spelt as it was meant
PUNCTUATION_ROLES = {",": Role.COMMA, ".": Role.FULL_STOP, "!": Role.EXCLAMATION, "?": Role.QUESTION, '"': Role.PLAIN}


class Encoded(NamedTuple):
    """Texts end to end. A phrase of the lexicon is one term."""

    terms: NDArray[np.int32]
    ends: NDArray[np.int32]  # where each text ends in `terms`
    is_emphasised: NDArray[np.bool_]  # written in capitals, or stretched
    positions: NDArray[np.intp]  # of each term's first token among all the tokens

    @property
    def rows(self) -> NDArray[np.intp]:
        """The text that each term belongs to."""
        return np.arange(len(self.ends)).repeat(np.diff(self.ends, prepend=0))


@dataclass
class Vocabulary:
    """Terms with their ratings and their roles in the rules. A term is a word, a symbol or a phrase of the lexicon."""

    names: list[Hashable]
    index: dict[Hashable, int]  # the term of each name, and of its other spellings
    phrases: dict[Any, Any]  # the trie that `match_phrases` takes
    symbols: list[str]  # entries, such as ":-)", that the scanner must keep whole
    entry_words: list[str]  # the words that an inflected or misspelt word may stand for
    ratings: NDArray[np.float32]  # a row for each term and a column for each dimension; NaN is unrated
    roles: NDArray[np.uint8]
    is_learnable: NDArray[np.bool_]  # whether a corpus may give the term a sentiment
    is_english: bool  # whether English inflections, spellings and names apply
    intensities: list[str] = field(default_factory=list)  # the dimensions that run from none to much
    emotion_signs: dict[str, float] = field(default_factory=dict)  # the valence of those that are emotions
    stem_terms: list[int] = field(default_factory=list)  # of entries such as "cheer*"

    first_word: ClassVar[int] = 1 + len(PUNCTUATION)  # the terms before it are UNKNOWN and the punctuation

    @classmethod
    def of(
        cls, entries: Sequence[Hashable], ratings: NDArray[Any], cues: Mapping[str, Role], is_english: bool
    ) -> "Vocabulary":
        """From a lexicon's entries, with a row of ratings each, and the words and phrases that act on others."""
        names: list[Hashable] = ["", *PUNCTUATION]
        index = {name: term for term, name in enumerate(names)}
        empty: Any = np.empty(0)
        vocabulary = cls(names, index, {}, [], [], empty, empty, empty, is_english)
        splitter = rating_scanner([])
        entry_terms = np.array([vocabulary._add_entry(entry, splitter) for entry in entries], dtype=np.intp)
        cue_terms = [vocabulary._add_entry(cue, splitter) for cue in cues]

        # Of the entries that share a term, one in lower case wins over "Entry", and then the last.
        order = np.argsort([entry == _folded(entry) for entry in entries], kind="stable")
        vocabulary.ratings = np.full((len(names), ratings.shape[1]), np.nan, dtype=np.float32)
        vocabulary.ratings[entry_terms[order]] = ratings[order]
        vocabulary.ratings[UNKNOWN] = np.nan
        vocabulary.stem_terms = [term for term, name in enumerate(names) if is_stem(name)]
        if vocabulary.stem_terms:  # for cues, and for the words of phrases
            unrated = np.flatnonzero(np.isnan(vocabulary.ratings).all(axis=1))
            vocabulary.ratings[unrated] = vocabulary.ratings[[vocabulary._stem_term(names[term]) for term in unrated]]
        vocabulary.roles = np.zeros(len(names), dtype=np.uint8)
        # No cue reaches an emoji or an emoticon: "I can't go :(" is sad.
        vocabulary.roles[[isinstance(name, str) and not name[:1].isalnum() for name in names]] = Role.CONJUNCTION
        vocabulary.roles[cue_terms] = list(cues.values())
        vocabulary.roles[: cls.first_word] = [Role.PLAIN, *(PUNCTUATION_ROLES[mark] for mark in PUNCTUATION)]
        words = (names[term] for term in [*entry_terms.tolist(), *cue_terms])
        vocabulary.entry_words = [word for word in words if isinstance(word, str) and word.isalpha()]
        vocabulary.is_learnable = np.arange(len(names)) != UNKNOWN
        return vocabulary

    @cached_property
    def _scanner(self) -> Scanner:
        return rating_scanner(self.symbols)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.entry_words, self.is_english)

    @cached_property
    def _stems(self) -> Stems:
        return Stems(self.names[term] for term in self.stem_terms)

    def __len__(self) -> int:
        return len(self.names)

    def encode(self, texts: Iterable[Text], grow: bool = False) -> Encoded:
        """With `grow`, new words become terms. Without it, a text's terms depend on nothing but the text."""
        # Each distinct token is looked up once.
        numbering = Numbering()
        for text in texts:
            if isinstance(text, str):
                numbering.add_string(clean(text), self._scanner)
            else:
                numbering.add_tokens(text)
        distinct = numbering.tokens
        tokens = np.asarray(numbering.numbers, dtype=np.int32)
        ends = np.asarray(numbering.ends, dtype=np.int32)
        if grow:
            self._add_words(distinct, np.bincount(tokens).tolist())
        if grow and self.is_english:
            self._protect(names_among(distinct, inner_counts(distinct, tokens, ends)))
        words, is_emphasised = self._look_up(distinct)

        encoded = self.with_phrases(words[tokens], ends)
        return encoded._replace(is_emphasised=is_emphasised[tokens[encoded.positions]])

    def with_phrases(self, words: NDArray[np.int32], ends: NDArray[np.int32]) -> Encoded:
        """From the term of each token, and where each text's tokens end."""
        terms = match_phrases(words, ends, self.phrases)
        (positions,) = (terms >= 0).nonzero()
        term_ends = positions.searchsorted(ends).astype(np.int32)
        return Encoded(terms[positions], term_ends, np.zeros(len(positions), dtype=bool), positions)

    def listed_terms(self, words: Sequence[Hashable]) -> NDArray[np.int32]:
        """Each word's own term or its stem's, or UNKNOWN. Nothing is corrected but the letter case."""
        terms = self._terms_of(lower_case(words))
        for at in np.flatnonzero(terms == UNKNOWN).tolist() if self.stem_terms else ():
            terms[at] = self._stem_term(words[at])
        return terms

    def is_rated(self, least: float = 0) -> NDArray[np.bool_]:
        """Whether each term has a rating farther from 0 than `least`, on any dimension."""
        return np.asarray((np.abs(self.ratings) > least).any(axis=1))

    def is_content(self) -> NDArray[np.bool_]:
        """Whether each term is other than punctuation, a number, a cue or an English function word."""
        is_function = np.fromiter(map(_is_function_word, self.names), bool, len(self))
        return np.asarray(self.is_rated() | (~is_function & (self.roles == Role.PLAIN)))

    def locate(self, text: Text) -> tuple[Encoded, str, list[tuple[int, int]]]:
        """One text's terms, the text as it was read, and where each term starts and ends in that."""
        spans: list[tuple[int, int]] = []
        if isinstance(text, str):
            shown = clean(text)
            text = self._scanner.split(shown, spans=spans)
        else:
            words = list(map(str, text))
            shown = " ".join(words)
            starts = accumulate((len(word) + 1 for word in words), initial=0)
            spans = [(start, start + len(word)) for word, start in zip(words, starts, strict=False)]
        encoded = self.encode([text])
        bounds = pairwise([*encoded.positions.tolist(), len(spans)])
        return encoded, shown, [(spans[first][0], spans[after - 1][1]) for first, after in bounds]

    def _terms_of(self, words: Sequence[Hashable]) -> NDArray[np.int32]:
        terms = array("i")
        append_ids(terms, words, self.index)
        return np.maximum(np.asarray(terms, dtype=np.int32), UNKNOWN)

    def _stem_term(self, word: Hashable) -> int:
        found = self._stems.find(word) if self.stem_terms else None
        return UNKNOWN if found is None else self.stem_terms[found]

    def _term(self, name: Hashable) -> int:
        if name not in self.index:
            self.index[name] = len(self.names)
            self.names.append(name)
        return self.index[name]

    def _add_entry(self, entry: Hashable, splitter: Scanner) -> int:
        """Make a term for the entry, which each way of writing it will reach."""
        name = _folded(entry)
        if not isinstance(name, str) or (name.isalpha() and not is_unspaced(name)) or is_stem(name):
            return self._term(name)
        if not name.strip():
            return UNKNOWN
        if is_symbol(name):
            self.symbols.append(name)
            return self._term(name)
        # "Well-made", "well made", "#wellmade" and gensim's "well_made" are one phrase.
        words = splitter.split(name.replace("_", " ") if len(name) > len("o_o") else name)
        term = self._term(joined(words))
        self.index.setdefault("_".join(words), term)
        self.index.setdefault("#" + "".join(words), term)
        self.index.setdefault(name, term)
        for word in words:
            for misspelt in misspellings(word):
                self.index.setdefault(misspelt, self._term(word))
        if len(words) > 1:
            self._phrase_node(words)[None] = term
        # An entry that is spelt in one of these ways keeps its own rating.
        for spelling in other_spellings(words):
            if len(spelling) > 1:
                self._phrase_node(spelling).setdefault(None, term)
        return term

    def _phrase_node(self, words: list[str]) -> dict[Any, Any]:
        node = self.phrases
        for word in words:
            node = node.setdefault(self._term(word), {})
        return node

    def _look_up(self, tokens: list[Hashable]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The term of each token, and whether it is emphasised."""
        words = lower_case(tokens)
        terms = self._terms_of(words)
        is_emphasised = in_capitals(tokens)
        unknown = np.flatnonzero(terms == UNKNOWN).tolist()
        for at in unknown if self.stem_terms else self._speller.worth_trying(words, unknown, self.index):
            terms[at], is_stretched = self._resolve(words[at], may_be_typo=words[at] == tokens[at])
            if is_stretched:
                is_emphasised[at] = True
        return terms, is_emphasised

    def _resolve(self, word: Hashable, may_be_typo: bool) -> tuple[int, bool]:
        """The term that stands in for a lower-case word that has none, and whether the word is stretched."""
        if not isinstance(word, str):
            return UNKNOWN, False
        if not (word.isalpha() and word.isascii()):
            if word.startswith("@") or word.isdigit():  # a handle is a name, even "@united"
                return UNKNOWN, False
            # Ligatures and styled letters become plain ones, and Markdown's underscores go.
            word = _folded(normalize("NFKC", word)).removeprefix("#").rstrip("_")
            if word not in self.index:
                word = word.removesuffix("'s")
            if word in self.index:
                return self.index[word], False
        is_stretched = has_stretch(word)
        if is_stretched:
            readings = unstretched(word)
            if listed := [reading for reading in readings if reading in self.index]:
                return self.index[listed[0]], True
            word = readings[-1]
        if stem_term := self._stem_term(word):
            return stem_term, is_stretched
        entry = self._speller.entry_for(word, may_be_typo)
        if entry is None or word in group_terms():
            return UNKNOWN, False
        return self.index[entry], is_stretched

    def _add_words(self, tokens: list[Hashable], counts: list[int]) -> None:
        """Give terms to a corpus's new words. An inflected or misspelt one starts from its entry's rating."""
        totals: Counter[Hashable] = Counter()
        written = set(tokens)
        for token, occurrences in zip(tokens, counts, strict=True):
            totals[_folded(token)] += occurrences
        new_words = {}
        for word in sorted(totals.keys() - self.index.keys(), key=str):
            if isinstance(word, str) and (word.startswith(("@", "#")) or has_stretch(word)):
                continue
            source, _ = self._resolve(word, may_be_typo=word in written and totals[word] < FREQUENT)
            if source == UNKNOWN or totals[word] >= FREQUENT:
                new_words[word] = source
        sources = [*range(len(self)), *new_words.values()]
        for word in new_words:
            self._term(word)
        self.ratings = self.ratings[sources]
        self.roles = self.roles[sources]
        self.is_learnable = np.pad(self.is_learnable, (0, len(new_words)), constant_values=True)

    def _protect(self, names: Iterable[str]) -> None:
        """Keep a corpus from teaching what it thinks of these words, unless the lexicon rates them."""
        terms = self._terms_of(list(names))
        self.is_learnable[terms] &= self.is_rated()[terms]


def _is_function_word(word: Hashable) -> bool:
    if not isinstance(word, str):
        return False
    return word in STOPWORDS or "'" in word or word.isdigit() or (len(word) < 2 and word.isascii())


def _folded(word: Any) -> Any:
    """In lower case, and with one form of each accent and apostrophe."""
    if not isinstance(word, str):
        return word
    return normalise(word).lower()
