"""Rates texts by the rules, blended with a model's own document vectors as far as its corpus bears them out."""

from collections.abc import Callable, Hashable
from itertools import compress

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.retrofit import signatures_of
from ..affect.space import Floats, unit
from ..corpus.texts import Text
from ..lexicon import Lexicon
from ..text import tokenise
from .language import shared_vocabulary_for
from .mixture import blend, text_coverage, weighted_axis
from .names import names_among
from .rules import apply_rules, as_ratings
from .tags import TagScores

Infer = Callable[[list[list[Hashable]]], Floats]


class DocumentRater:
    """Fitting takes far longer than rating a text, so a model keeps one for as long as `is_for` holds."""

    def __init__(
        self, lexicon: Lexicon, wv: KeyedVectors, dv: KeyedVectors, plain: Floats, scores: TagScores | None
    ) -> None:
        """`plain` has the document vectors without affect."""
        self.lexicon = lexicon
        self.scores = scores
        self.words = wv.index_to_key
        self.counts = wv.expandos["count"].copy()
        self.signatures = signatures_of(dv.vectors)

        self.vocabulary = shared_vocabulary_for(lexicon)
        self.known = set(self.words) - self._names()
        self.typical_length = float(self.counts.sum() / max(len(dv), 1))
        known_scores = TagScores.of_rows(scores, lexicon, len(dv))
        self.axes = [weighted_axis(plain, column, self.typical_length) for column in known_scores.T]

    def is_for(self, lexicon: Lexicon, wv: KeyedVectors, dv: KeyedVectors, scores: TagScores | None) -> bool:
        if not (lexicon is self.lexicon and scores is self.scores and wv.index_to_key is self.words):
            return False
        has_same_counts = np.array_equal(wv.expandos["count"], self.counts)
        return has_same_counts and np.array_equal(signatures_of(dv.vectors), self.signatures)

    def rate(self, batch: list[Text | None], infer: Infer) -> NDArray[np.float64]:
        """A row for each text and a column for each dimension. `infer` gives plain vectors for token lists."""
        texts = [text or "" for text in batch]
        evidence = apply_rules(self.vocabulary.encode(texts), self.vocabulary, self.lexicon.trained_dimensions)
        scores = np.column_stack([one.scores for one in evidence])
        if any(axis.weight for axis in self.axes):
            token_lists = list(map(self._telling_words, texts))
            vectors = unit(infer(token_lists))
            coverage = text_coverage(np.array(list(map(len, token_lists))), self.typical_length)
            for column, axis in zip(scores.T, self.axes, strict=True):
                column[:] = blend(column, axis.polarities(vectors), axis.weight, coverage)
        scores[[text is None for text in batch]] = np.nan
        return as_ratings(scores, self.vocabulary, self.lexicon.trained_dimensions)

    def _telling_words(self, text: Text) -> list[Hashable]:
        words = tokenise(text) if isinstance(text, str) else text
        return [word for word in words if word in self.known]

    def _names(self) -> set[Hashable]:
        """The model's words for groups of people, and its names, unless the lexicon rates them."""
        if not self.vocabulary.is_english:
            return set()
        names = names_among(self.words, self.counts.tolist())
        is_rated = self.vocabulary.is_rated()[self.vocabulary.listed_terms(self.words)]
        return {word for word in compress(self.words, ~is_rated) if str(word).lower() in names}
