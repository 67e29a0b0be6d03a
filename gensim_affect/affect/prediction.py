"""Predicts a rating for every word: first from vectors, then from how that erred on the word's relatives."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..lexicon.links import Links
from .graph import LexicalGraph
from .space import Floats, Rows, Space, chunks, mean_weights, unit

# All of these were chosen by cross-validation on the training lexicon.
RBF_CENTRES = 256
RBF_GAMMA = 3
RBF_SCALE = 2
TYPICAL_WORDS = 3000
MOST_LABELS = 30_000
PENALTIES = (0.3, 1, 3, 10, 30, 100)
NEUTRAL_PULL = 0.6  # how much the typical words weigh as examples of 0, beside the rated ones
PRIOR_STRENGTH = 3  # in rated words

# Relatives whose vectors describe a word. Each group gives one mean.
DESCRIBING = (("lemma", "form", "derived"), ("synonym", "similar", "broader"), ("defined_by",))
# For each kind, the weights of relatives' errors and of their predictions. A large lexicon overrules them.
PRIORS = {
    "synonym": (0.3, 0.05),
    "antonym": (-0.08, -0.15),
    "derived": (0.4, 0.15),
    "similar": (0.25, 0.05),
    "broader": (0.2, 0.15),
    "narrower": (0.15, 0.1),
    "defined_by": (0.35, 0.5),
    "defines": (0.3, 0.2),
    "lemma": (0.5, 0.3),
    "form": (0.3, 0.05),
}
OWN_PRIOR = 0.8
TWO_STEP_PRIOR = 0.5


def neutral_coverage(ratings: NDArray[Any]) -> float:
    """1 for ratings of all sorts of words, down to 0 for a list of polar words only."""
    return float(np.clip(np.mean(np.abs(ratings) < 0.1) / 0.1 - 0.5, 0, 1))


def summed(links: Links, kinds: Sequence[str], size: int) -> Any:
    return sum((links[kind] for kind in kinds if kind in links), csr_array((size, size), dtype=np.float32))


class Features:
    """A word's direction in each space, its relatives' mean direction, and its RBF kernel features."""

    def __init__(self, spaces: Sequence[Space], links: Links) -> None:
        self.spaces = [space.narrowed for space in spaces]
        self.main = self.spaces[0]
        self.relatives: Any = sum(mean_weights(summed(links, kinds, len(self.main))) for kinds in DESCRIBING)
        sample = np.random.default_rng(0).permutation(self.main.common)[:TYPICAL_WORDS]
        own, relatives, *_ = self._directions(sample[:RBF_CENTRES])
        self.rbf_centres = unit(own + relatives)
        self.centre: Floats | float = 0
        typical = self.of(sample)
        self.centre = typical.mean(axis=0)
        typical -= self.centre
        self.covariance = typical.T @ typical / len(typical)

    def of(self, rows: Rows | slice) -> Floats:
        own, relatives, *others = self._directions(rows)
        cosines = unit(own + relatives) @ self.rbf_centres.T
        kernel_features = RBF_SCALE * np.exp(RBF_GAMMA * (cosines - 1))
        features = np.hstack([own, relatives, *others, kernel_features * self.main.trust[rows, None]])
        features -= self.centre
        return features

    def _directions(self, rows: Rows | slice) -> list[Any]:
        # A rare word's vector is mostly noise, which would otherwise put it at an extreme.
        own, *others = (space.directions(rows) * space.trust[rows, None] for space in self.spaces)
        return [own, self.main.mix(self.relatives[rows]), *others]


class RidgeFit(NamedTuple):
    weights: Floats
    intercept: float
    rows: Rows  # that it was fitted to
    left_out: Floats  # their leave-one-out predictions, without the intercept


def predict(spaces: Sequence[Space], graph: LexicalGraph) -> Floats:
    """A column of predictions for each column of labels. A rated word's comes from the other words' ratings."""
    features = Features(spaces, graph.links)
    # Most words have none of an intensity, whatever the mean of those that are listed.
    are_norms = graph.may_be_norms & ~graph.is_intensity
    fits = [_fit_ridge(features, *pair) for pair in zip(graph.labels.T, are_norms.tolist(), strict=True)]
    weights = np.column_stack([fit.weights for fit in fits])
    predicted = np.concatenate([features.of(part) @ weights for part in chunks(len(graph.labels))])
    for column, labels, fit in zip(predicted.T, graph.labels.T, fits, strict=True):
        column[fit.rows] = fit.left_out
        column[:] = fit.intercept + _correct_by_relatives(column, labels - fit.intercept, graph.links)
    return np.asarray(predicted.clip(np.where(graph.is_intensity, 0, -1).astype(np.float32), 1))


def _fit_ridge(features: Features, labels: Floats, may_be_norms: bool) -> RidgeFit:
    """Ridge regression, with the penalty whose leave-one-out residuals, e_i / (1 - h_ii), are least."""
    rows = np.flatnonzero(~np.isnan(labels))
    rows = rows[np.argsort(-features.main.trust[rows], kind="stable")[:MOST_LABELS]]
    if not len(rows):
        return RidgeFit(np.zeros(len(features.covariance), np.float32), 0, rows, np.zeros(0, np.float32))
    # A list of polar words leaves out the neutral ones, so ordinary words are drawn towards 0.
    coverage = neutral_coverage(labels[rows]) if may_be_norms else 0
    intercept = coverage * float(labels[rows].mean())
    X = np.concatenate([features.of(rows[part]) for part in chunks(len(rows))])
    y = labels[rows] - intercept
    gram = X.T @ X + NEUTRAL_PULL * (1 - coverage) * len(rows) * features.covariance

    # In the Gram matrix's eigenbasis, every penalty is solved at once: a column for each.
    eigenvalues, eigenvectors = np.linalg.eigh(gram)
    shrinkage = (1 / (eigenvalues.clip(0)[:, None] + PENALTIES)).astype(np.float32)
    X = X @ eigenvectors
    solutions = (y @ X)[:, None] * shrinkage
    residuals = y[:, None] - X @ solutions
    leverage = np.square(X, out=X) @ shrinkage
    errors = residuals / (1 - leverage)
    best = np.square(errors).mean(axis=0).argmin()
    return RidgeFit(eigenvectors @ solutions[:, best], intercept, rows, y - errors[:, best])


def _correct_by_relatives(predicted: Floats, labels: Floats, links: Links) -> Floats:
    """A second ridge regression, on relatives' residuals and predictions, as in Correct and Smooth (Huang et al. 2021).

    Its weights shrink to PRIORS, and not to 0.
    """
    is_rated = ~np.isnan(labels)
    residuals = np.nan_to_num(labels - predicted)
    features = [predicted]
    priors = [OWN_PRIOR]
    for kind, link in links.items():
        weights = abs(link)
        features.append(link @ residuals / (weights @ is_rated + 0.5))
        features.append(link @ predicted / (weights.sum(axis=1) + 0.5))
        priors += PRIORS[kind]
    step = mean_weights(sum(link * (2.5 * PRIORS[kind][0]) for kind, link in links.items()))
    # A path back to the word itself would show it its own rating.
    features.append(step @ (step @ residuals) - step.multiply(step.T).sum(axis=1) * residuals)
    prior = np.array([*priors, TWO_STEP_PRIOR])

    X = np.column_stack([feature[is_rated] for feature in features]).astype(float)
    y = labels[is_rated]
    penalty = PRIOR_STRENGTH * np.square(y).sum() / max(len(y), 1) + 1e-9
    change = np.linalg.solve(X.T @ X + penalty * np.eye(len(prior)), X.T @ (y - X @ prior))
    coefficients = (prior + change).tolist()
    return np.asarray(sum(weight * feature for weight, feature in zip(coefficients, features, strict=True)))


def rate_all(spaces: Sequence[Space], graph: LexicalGraph) -> Floats:
    """The known ratings, 0 for the other neutral words, and predictions for the rest."""
    predicted = predict(spaces, graph)
    predicted[graph.is_neutral] = 0
    return np.where(np.isnan(graph.known), predicted, graph.known)
