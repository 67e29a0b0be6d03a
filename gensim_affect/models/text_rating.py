"""Doc2Vec's ratings for new texts: TextRater's rules, blended with the model's own document vectors."""

from collections.abc import Hashable
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..affect.space import unit
from ..corpus.texts import Text, batches_of, index_of
from ..lexicon import Lexicon
from ..sentiment.language import vocabulary_for
from ..sentiment.mixture import Axis, blend, text_coverage, weighted_axis
from ..sentiment.names import names_among
from ..sentiment.rules import apply_rules
from ..sentiment.vocabulary import Vocabulary
from ..text import tokenise
from .inferring import Inferring

if TYPE_CHECKING:
    import pandas as pd


class Rater(NamedTuple):
    lexicon: Lexicon
    vocabulary: Vocabulary
    axes: list[Axis]  # for each dimension
    ignored: set[Hashable]  # the model's words for groups of people and for names


# Fitting takes far longer than rating a text. It is kept outside the model, which rating must not change.
_raters: "WeakKeyDictionary[TextRating, Rater]" = WeakKeyDictionary()


class TextRating(Inferring):
    def rate_documents(self, texts: Any) -> "pd.DataFrame":
        """Rate texts with no labels, by the rules of :class:`TextRater` and by their inferred vectors.

        Parameters
        ----------
        texts : iterable of str or of token lists

        Returns
        -------
        DataFrame
            A row for each text and a column for each dimension, in [-1, 1]. Above 0 is positive, and a missing text
            is NaN. A text's rating depends on nothing else in `texts`.
        """
        import pandas as pd

        rater = self._rater()
        ratings = np.concatenate([self._rate(batch, rater) for batch in batches_of(texts)])
        return pd.DataFrame(ratings, index=index_of(texts), columns=list(rater.lexicon.trained_dimensions))

    def prepare_weights(self, update: bool = False) -> None:
        _raters.pop(self, None)
        super().prepare_weights(update=update)

    def _clear_post_train(self) -> None:
        _raters.pop(self, None)
        super()._clear_post_train()

    def _rate(self, batch: list[Text | None], rater: Rater) -> NDArray[np.float64]:
        texts = [text or "" for text in batch]
        evidence = apply_rules(rater.vocabulary.encode(texts), rater.vocabulary, rater.lexicon.trained_dimensions)
        scores = np.column_stack([one.scores for one in evidence])
        if any(axis.weight for axis in rater.axes):
            token_lists = [self._telling_words(text, rater.ignored) for text in texts]
            vectors = unit(self._infer(token_lists, with_affect=False))
            coverage = text_coverage(np.array(list(map(len, token_lists))), self._typical_length())
            for column, axis in zip(scores.T, rater.axes, strict=True):
                column[:] = blend(column, axis.polarities(vectors), axis.weight, coverage)
        scores[[text is None for text in batch]] = np.nan
        return np.tanh(scores)

    def _telling_words(self, text: Text, ignored: set[Hashable]) -> list[Hashable]:
        words = tokenise(text) if isinstance(text, str) else text
        known = self.wv.key_to_index
        return [word for word in words if word in known and word not in ignored]

    def _typical_length(self) -> float:
        return float(self.wv.expandos["count"].sum() / max(len(self.dv), 1))

    def _rater(self) -> Rater:
        lexicon = self._lexicon_to_rate_with()
        rater = _raters.get(self)
        if rater is None or rater.lexicon is not lexicon:
            vocabulary = vocabulary_for(lexicon)
            ignored = self._names(vocabulary)
            scores = self._scores_of_every_tag(len(lexicon.trained_dimensions))
            vectors = self._corpus_document_vectors()
            axes = [weighted_axis(vectors, column, self._typical_length()) for column in scores.T]
            rater = _raters[self] = Rater(lexicon, vocabulary, axes, ignored)
        return rater

    def _names(self, vocabulary: Vocabulary) -> set[Hashable]:
        """The model's words for groups of people, and its names, unless the lexicon rates them."""
        if not vocabulary.is_english:
            return set()
        words = self.wv.index_to_key
        names = names_among(words, self.wv.expandos["count"].tolist())
        is_rated = vocabulary.is_rated()[vocabulary.listed_terms(words)]
        return {word for word in compress(words, ~is_rated) if str(word).lower() in names}
