"""Learns a corpus's own positive and negative words, by naive Bayes on the rules' scores."""

from typing import NamedTuple

import numpy as np

from .features import Floats, LinearModel, Sparse
from .linear import class_counts, log_odds, positive_share
from .trust import correlation, learnt_weight

# Chosen on the training rows of ten labelled sets, each at three sizes and six balances of praise and blame.
PRIOR = 12.0  # pseudo-texts that draw a rare feature's weight to 0
SMOOTHING = 1.0
FEWEST_TEXTS = 20


class SelfTraining(NamedTuple):
    model: LinearModel  # its scores are added to the rules'
    left_out_scores: Floats  # of each training text, had it been left out
    agreement: float
    weight: float


def self_train(X: Sparse, rule_scores: Floats) -> SelfTraining:
    """One round of self-training. More rounds drift towards topics in small corpora."""
    targets = np.tanh(rule_scores).astype(np.float32)
    positive, negative = class_counts(X, targets)
    share = positive_share(positive, negative)

    own = targets.repeat(np.diff(X.indptr))
    left_out = X.copy()
    left_out.data = log_odds(
        positive[X.indices] - np.maximum(own, 0), negative[X.indices] - np.maximum(-own, 0), share, PRIOR
    )
    scores = left_out.sum(axis=1) / np.sqrt(left_out.power(2).sum(axis=1) + SMOOTHING)

    agreement = correlation(targets, scores) if np.count_nonzero(targets) >= FEWEST_TEXTS else 0.0
    weight = learnt_weight(agreement, targets)
    ratios = log_odds(positive, negative, share, PRIOR)
    model = LinearModel(weight * ratios[:, None], ratios**2, SMOOTHING)
    return SelfTraining(model, weight * scores, agreement, weight)
