"""Keeps the rules' score of each of Doc2Vec's texts, and builds it into the text's vector when training ends."""

from typing import Any

import numpy as np

from ..affect.documents import retrofit_documents
from ..affect.retrofit import Overwritten, undo
from ..affect.space import Floats
from ..objectives import Objective
from ..objectives.propagate import Propagate
from ..sentiment.tags import BatchScorer, ScoringReader
from ..training.epoch import Reader
from ..training.files import CorpusFile
from .training import Training

NO_SCORES = np.zeros((0, 0), np.float32)


class DocumentAffect(Training):
    _word_scores: Floats = NO_SCORES  # the rules' scores of each tag's text; NaN if unknown
    _has_every_score = False  # a model of format 3 has rougher scores, of a sample of its texts
    _document_overwritten: Overwritten | None = None

    def reapply(self, *, affect_weight: float | None = None, lexicon: Any = None) -> None:
        """As in Word2Vec. A model keeps no texts, so another lexicon reaches document vectors only when it trains."""
        before = self.lexicon
        super().reapply(affect_weight=affect_weight, lexicon=lexicon)
        if self.lexicon != before:
            self._undo_documents()
            self._forget_scores()

    def prepare_weights(self, update: bool = False) -> None:
        if not update:
            self._undo_documents()
            self._forget_scores()
        super().prepare_weights(update=update)

    def _training_reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        reader = self._reader(corpus_iterable, corpus_file, passes)
        if self.lexicon is None:
            self._forget_scores()
            return reader
        if not self._has_every_score:
            self._forget_scores()
        self._word_scores = self._scores_of_every_tag(len(self.lexicon.trained_dimensions))
        self._has_every_score = True
        return ScoringReader(reader, BatchScorer(self.lexicon, self.wv.index_to_key), self._word_scores)

    def _finish(self, objective: Objective | None) -> None:
        super()._finish(objective)
        if isinstance(objective, Propagate) and self.affect_weight and self._has_every_score:
            scores = self._scores_of_every_tag(len(objective.lexicon.trained_dimensions))
            locks = np.asarray(self.dv.vectors_lockf, dtype=np.float32)
            self._document_overwritten = retrofit_documents(self.dv.vectors, scores, locks, self.affect_weight)
            self.dv.norms = None

    def _unfinish(self) -> None:
        super()._unfinish()
        self._undo_documents()

    def _undo_documents(self) -> None:
        if self._document_overwritten:
            undo(self.dv.vectors, self._document_overwritten, self.dv.vectors_lockf)
            self._document_overwritten = None
            self.dv.norms = None

    def _forget_scores(self) -> None:
        self._word_scores = NO_SCORES
        self._has_every_score = False

    def _corpus_document_vectors(self) -> Floats:
        """`dv.vectors` as the corpus left them."""
        vectors: Floats = self.dv.vectors
        if self._document_overwritten:
            vectors = np.array(vectors, dtype=np.float32, order="C")
            undo(vectors, self._document_overwritten, np.ones(1, np.float32))
        return vectors

    def _scores_of_every_tag(self, dimensions: int) -> Floats:
        scores = np.full((len(self.dv), dimensions), np.nan, dtype=np.float32)
        if self._word_scores.shape[1] == dimensions:
            scores[: len(self._word_scores)] = self._word_scores[: len(scores)]
        return scores
