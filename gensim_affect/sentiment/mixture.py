"""Finds the axis of sentiment among document vectors with no labels, and judges how far to trust it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from ..affect.space import unit
from .features import SMOOTHING_SHARE, Floats
from .trust import correlation, learnt_weight

# Chosen on the training rows of ten labelled sets, each at several sizes and balances of praise and blame.
FEWEST_TEXTS_PER_COORDINATE = 5
MOST_TEXTS = 100_000  # of a model; more do not move its axis
SHRINKAGE = 0.2  # of the covariance, towards a sphere
ROUNDS = 10
SCORE_WEIGHT = 0.35  # of a text's standardised score, beside its vector's log odds
SMALLEST_COMPONENT = 0.05
LEAST_AGREEMENT = 0.6
SEPARATIONS = (3.7, 6.0)  # mean absolute log odds, between which trust grows from none to full
TOKENS_PER_WEIGHT = 300_000  # of the corpus, for each unit of weight that a fully trusted axis has
LARGEST_WEIGHT = 64.0
SCORE_RATIO = 0.6  # the typical size of a polarity, over that of a score


class Axis(NamedTuple):
    """The log odds that a text is positive are vector . direction + offset."""

    direction: Floats
    offset: float
    weight: float = 0  # of its polarities, beside the 1 of the scores from words

    def log_odds(self, vectors: Floats) -> Floats:
        # Summed row by row: a matrix product may round a row differently in another batch.
        return np.asarray((vectors * self.direction).sum(axis=1) + self.offset)

    def polarities(self, vectors: Floats) -> Floats:
        """From -1 to 1. They are softer than P(positive) - P(negative), which would lose how sure each text is."""
        return np.tanh(self.log_odds(vectors) / 4)


class Discriminant:
    """Fisher's linear discriminant between two soft classes of the same vectors."""

    def __init__(self, vectors: Floats) -> None:
        self.centre = vectors.mean(axis=0, dtype=np.float64)
        self.centred = vectors - self.centre
        covariance = self.centred.T @ self.centred / len(vectors)
        sphere = np.eye(len(covariance)) * (np.trace(covariance) / len(covariance) + 1e-9)
        self.precision = np.linalg.inv(covariance + SHRINKAGE * sphere)

    def axis(self, responsibilities: Floats) -> Axis:
        """`responsibilities` are each vector's chance of being positive."""
        share = responsibilities.mean()
        direction = self.precision @ (responsibilities @ self.centred) / len(responsibilities)
        along = self.centred @ direction
        high = np.average(along, weights=responsibilities)
        low = np.average(along, weights=1 - responsibilities)
        within_variance = along.var() - share * (1 - share) * (high - low) ** 2
        slope = (high - low) / (within_variance + 1e-12)
        midpoint = (high + low) / 2  # which does not depend on the classes' sizes
        return Axis(slope * direction, float(-slope * (self.centre @ direction + midpoint)))


def mixture_axis(vectors: Floats, scores: Floats, tokens: float) -> Axis:
    """Fit two Gaussians with one covariance to unit vectors by EM, starting from their texts' scores.

    Components can form by topic too, above all when one class is rare. So the axis has weight only if it agrees with
    the scores, the components' mean scores have opposite signs, and the components lie well apart.
    """
    untrusted = Axis(np.zeros(vectors.shape[1]), 0)
    if not scores.std() > 1e-6:
        return untrusted
    discriminant = Discriminant(vectors)
    standardised = (scores - scores.mean()) / scores.std()
    responsibilities = expit(2 * standardised)
    for _ in range(ROUNDS):
        share = responsibilities.mean()
        if not SMALLEST_COMPONENT < share < 1 - SMALLEST_COMPONENT:
            return untrusted
        axis = discriminant.axis(responsibilities)
        log_odds = axis.log_odds(vectors)
        responsibilities = expit(log_odds + logit(share) + SCORE_WEIGHT * standardised)

    has_both_signs = responsibilities @ scores > 0 > (1 - responsibilities) @ scores
    if not has_both_signs or correlation(log_odds, scores) < LEAST_AGREEMENT:
        return untrusted
    trust = np.interp(np.abs(log_odds).mean(), SEPARATIONS, (0, 1))
    return axis._replace(weight=float(trust * min(tokens / TOKENS_PER_WEIGHT, LARGEST_WEIGHT)))


def weighted_axis(vectors: Floats, scores: Floats, typical_length: float) -> Axis:
    """The axis of any model's document vectors. `scores` are the rules' own, or NaN for a text that has none.

    Where no mixture is trusted more, it is one round of self-training, weighted as naive Bayes would be.
    """
    rows = np.flatnonzero(~np.isnan(scores))
    rows = rows[:: len(rows) // MOST_TEXTS + 1]
    if len(rows) < FEWEST_TEXTS_PER_COORDINATE * vectors.shape[1]:
        return Axis(np.zeros(vectors.shape[1]), 0)
    tokens = typical_length * len(vectors)
    vectors = unit(vectors[rows])
    scores = scores[rows].astype(np.float64)

    polarities = np.tanh(scores)
    axis = Discriminant(vectors).axis(expit(2 * scores.clip(-5, 5)))
    axis = axis._replace(weight=learnt_weight(correlation(axis.log_odds(vectors), polarities), polarities))
    return max(axis, mixture_axis(vectors, scores, tokens), key=lambda one: one.weight)


def text_coverage(lengths: NDArray[Any], typical_length: float) -> Floats:
    """What `LinearModel.coverage` is for a model whose words all weigh the same."""
    return np.asarray(lengths / (lengths + SMOOTHING_SHARE * typical_length + 1e-9))


def blend(scores: Floats, polarities: Floats, weight: float, coverage: Floats) -> Floats:
    """Scores from words, mixed with the polarities that document vectors give.

    `coverage` is near 0 for a text much shorter than the corpus's own, whose vector says little.
    """
    weights = weight * coverage**2
    return np.asarray((scores + weights * polarities) / (1 + SCORE_RATIO * weights))
