"""Learns a corpus's own positive and negative words, by naive Bayes on the rules' scores."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .features import Floats, LinearModel, Ngrams, Sparse
from .linear import class_counts, log_odds, positive_share
from .trust import correlation, learnt_weight

# Chosen on the training rows of ten labelled sets, each at three sizes and six balances of praise and blame.
PRIOR = 8.0  # pseudo-texts that draw a rare feature's weight to 0
# The next three keep a few ordinary words, as in "I am going out", from adding up to a sentiment.
SMOOTHING = 5.0
FUNCTION_WORD_SHARE = 0.25  # of its weight that a feature with no word of content keeps
NGRAM_SHARE = 0.6  # and that an n-gram keeps, since its words count already
FEWEST_TEXTS = 20
EMOTION_WEIGHT = 0.8  # times the agreement


class SelfTraining(NamedTuple):
    model: LinearModel  # its scores are added to the rules'
    left_out_scores: Floats  # of each training text, had it been left out
    agreement: float
    weight: float


def feature_shares(ngrams: Ngrams, is_content: NDArray[np.bool_]) -> Floats:
    """How much of its weight each feature keeps. `is_content` tells content words from the other terms."""
    first, middle, last = ngrams.terms_of(ngrams.first_ngram + np.arange(len(ngrams.keys)))
    has_content = is_content[first] | (is_content[middle] & (middle >= 0)) | is_content[last]
    shares = np.where(np.concatenate([is_content, is_content, has_content]), 1, FUNCTION_WORD_SHARE)
    shares[ngrams.first_ngram :] *= NGRAM_SHARE
    return shares.astype(np.float32)


def self_train(X: Sparse, shares: Floats, rule_scores: Floats, is_emotion: bool = False) -> SelfTraining:
    """One round of self-training. More rounds drift towards topics in small corpora.

    Few texts speak against an emotion, so its two classes are the texts above and below the corpus's mean.
    """
    targets = np.tanh(rule_scores).astype(np.float32)
    if is_emotion and len(targets):
        targets -= targets.mean()
    positive, negative = class_counts(X, targets)
    share = positive_share(positive, negative)

    own = targets.repeat(np.diff(X.indptr))
    left_out = X.copy()
    left_out.data = shares[X.indices] * log_odds(
        positive[X.indices] - np.maximum(own, 0), negative[X.indices] - np.maximum(-own, 0), share, PRIOR
    )
    scores = left_out.sum(axis=1) / np.sqrt(left_out.power(2).sum(axis=1) + SMOOTHING)

    agreement = correlation(targets, scores) if np.count_nonzero(rule_scores) >= FEWEST_TEXTS else 0.0
    weight = EMOTION_WEIGHT * max(agreement, 0) if is_emotion else learnt_weight(agreement, targets)
    ratios = shares * log_odds(positive, negative, share, PRIOR)
    model = LinearModel(weight * ratios[:, None], ratios**2, SMOOTHING)
    return SelfTraining(model, weight * scores, agreement, weight)
