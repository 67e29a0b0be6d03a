"""Scores texts on one dimension with no labels: rules, then self-training, then document vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..affect.space import unit
from .documents import QUICK, THOROUGH, DocumentVectors, distil
from .features import Floats, LinearModel, Rows, Sparse
from .mixture import blend, mixture_axis
from .self_training import self_train

# Among the training rows of ten labelled sets, document vectors helped only large corpora of long texts.
FEWEST_TOKENS = 300_000
FEWEST_TOKENS_EACH = 50


@dataclass
class Scorer:
    """What a corpus taught about one dimension. The rules' scores are given to it."""

    naive_bayes: LinearModel
    agreement: float  # of naive Bayes with the rules, leaving each text out
    naive_bayes_weight: float
    distilled: LinearModel | None  # from the document vectors
    vector_weight: float

    def scores(self, rule_scores: Floats, rows: Rows) -> Floats:
        scores = rule_scores + self.naive_bayes.scores(rows)[:, 0]
        if self.distilled is None:
            return scores
        return blend(scores, self.distilled.scores(rows)[:, 0], self.vector_weight, self.distilled.coverage(rows.X))


class Fitted(NamedTuple):
    scorer: Scorer
    scores: Floats  # of the training texts, as near as can be to those of new texts
    vectors: Floats | None


def fit_intensity_scorer(X: Sparse, shares: Floats, rule_scores: Floats, rivals: Floats | None) -> Fitted:
    """An emotion learns the words that tell it from its `rivals`, whose mean scores those are.

    A category that is no emotion has None for them. It is counted as its lexicon lists it, and learns nothing.
    """
    contrasts = np.zeros_like(rule_scores) if rivals is None else rule_scores - rivals
    learnt = self_train(X, shares, contrasts, is_emotion=True)
    scorer = Scorer(learnt.model, learnt.agreement, learnt.weight, None, 0.0)
    return Fitted(scorer, rule_scores + learnt.left_out_scores, None)


def fit_scorer(
    X: Sparse, shares: Floats, rule_scores: Floats, tokens: int, document_vectors: DocumentVectors
) -> Fitted:
    """X has the features of a corpus of so many tokens, and `shares` are their `feature_shares`."""
    learnt = self_train(X, shares, rule_scores)
    scorer = Scorer(learnt.model, learnt.agreement, learnt.weight, None, 0.0)
    scores: Floats = rule_scores + learnt.left_out_scores
    if tokens < max(FEWEST_TOKENS, FEWEST_TOKENS_EACH * X.shape[0]):
        return Fitted(scorer, scores, None)

    vectors = document_vectors.train(X, np.tanh(scores), QUICK)
    axis = mixture_axis(vectors, scores, tokens)
    if axis.weight:
        # The vectors now know the telling n-grams better than naive Bayes did, so a second set samples by them.
        second = document_vectors.train(X, axis.polarities(vectors), THOROUGH)
        vectors = unit(np.hstack([vectors, second]))
        wider = mixture_axis(vectors, scores, tokens)
        axis = wider._replace(weight=min(wider.weight, axis.weight))  # more coordinates part any texts better
    if axis.weight:
        polarities = axis.polarities(vectors)
        scorer.vector_weight = axis.weight
        scorer.distilled = distil(X, polarities[:, None])
        scores = blend(scores, polarities, scorer.vector_weight, scorer.distilled.coverage(X))
    return Fitted(scorer, scores, vectors)
