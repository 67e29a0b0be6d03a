"""Doc2Vec's ratings for new texts."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from ..lexicon import Lexicon
from ..lexicon.wordnet import WordNet
from ..propagation.knowledge import english_lemmas, with_lemmas
from ..propagation.space import Floats
from ..propagation.texts import Scale, ScoringReader, fit_scale, word_scores, word_weights
from ..training.epoch import Reader
from ..training.files import CorpusFile
from ..training.inference import text_batches
from .inferring import Inferring

if TYPE_CHECKING:
    import pandas as pd

# Fitting takes far longer than rating a text. It is kept outside the model, which rating must not change.
_scales: "WeakKeyDictionary[TextRating, tuple[Floats, list[Scale]]]" = WeakKeyDictionary()


class TextRating(Inferring):
    _word_scores: Floats = np.zeros((0, 0), np.float32)  # of each tag's text; NaN if it has none or several

    def rate_documents(self, texts: Iterable[Sequence[Hashable]]) -> "pd.DataFrame":
        """A row for each token list and a column for each dimension, in [-1, 1]. Above 0 is positive.

        No labels are needed, and a text's rating depends on nothing else in `texts`.
        """
        import pandas as pd

        lexicon = self._lexicon_to_rate_with()
        weights, scales = self._fitted_scales(lexicon)
        scores = [np.zeros((0, len(scales)), np.float32)]

        def scored() -> Iterator[Sequence[Hashable]]:
            for text in texts:
                words = list(text) if isinstance(text, Iterator) else text
                scores.extend(word_scores(batch, weights) for batch in text_batches([words], self.wv.key_to_index))
                yield words

        vectors = self.infer_vectors(scored())
        columns = [scale.rate(vectors, of) for scale, of in zip(scales, np.concatenate(scores).T, strict=True)]
        index = texts.index if isinstance(texts, pd.Series) else None
        return pd.DataFrame(dict(zip(lexicon.trained_dimensions, columns, strict=True)), index=index)

    def reapply(self, *, affect_weight: float | None = None, lexicon: Any = None) -> None:
        """As in Word2Vec. After a change of lexicon, `rate_documents` only counts words until the model trains."""
        before = self.lexicon
        super().reapply(affect_weight=affect_weight, lexicon=lexicon)
        if self.lexicon != before:
            self._word_scores = TextRating._word_scores
            _scales.pop(self, None)

    def prepare_weights(self, update: bool = False) -> None:
        _scales.pop(self, None)
        if not update:
            self._word_scores = TextRating._word_scores
        super().prepare_weights(update=update)

    def _clear_post_train(self) -> None:
        _scales.pop(self, None)
        super()._clear_post_train()

    def _training_reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        reader = self._reader(corpus_iterable, corpus_file, passes)
        if self.lexicon is None:
            return reader
        weights = word_weights(self._known_ratings(self.lexicon), self.wv.expandos["count"])
        self._word_scores = self._scores_of_every_tag(weights.shape[1])
        return ScoringReader(reader, weights, self._word_scores)

    def _known_ratings(self, lexicon: Lexicon) -> Floats:
        words = self.wv.index_to_key
        lemmas = english_lemmas(WordNet(), lexicon, words) if self.relations == "wordnet" else {}
        return with_lemmas(lexicon, lexicon.ratings_for(words), lemmas)

    def _scores_of_every_tag(self, dimensions: int) -> Floats:
        scores = np.full((len(self.dv), dimensions), np.nan, dtype=np.float32)
        if self._word_scores.shape[1] == dimensions:
            scores[: len(self._word_scores)] = self._word_scores[: len(scores)]
        return scores

    def _fitted_scales(self, lexicon: Lexicon) -> tuple[Floats, list[Scale]]:
        if (fitted := _scales.get(self)) is None:
            ratings = self._known_ratings(lexicon)
            columns = zip(self._scores_of_every_tag(ratings.shape[1]).T, ratings.T, strict=True)
            # PV-DM's vectors fall into camps by other things than feeling.
            scales = [fit_scale(self.dv.vectors, *column, may_have_camps=bool(self.sg)) for column in columns]
            fitted = _scales[self] = word_weights(ratings, self.wv.expandos["count"]), scales
        return fitted
