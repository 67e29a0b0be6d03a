"""Predicts a rating for every word: first from vectors, then from how that erred on the word's relatives."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..lexicon.links import Links
from .graph import LexicalGraph
from .space import Floats, Rows, Space, chunks, mean_weights, unit

LANDMARKS = 256
TYPICAL_WORDS = 3000
MOST_TAUGHT_WORDS = 30_000
PENALTIES = (0.3, 1, 3, 10, 30, 100)
NEUTRAL_PULL = 0.6
PRIOR_STRENGTH = 3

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
OWN_PRIOR, TWO_STEP_PRIOR = 0.8, 0.5


def neutral_coverage(ratings: NDArray[Any]) -> float:
    """1 for ratings of all sorts of words, down to 0 for a list of polar words only."""
    return float(np.clip(np.mean(np.abs(ratings) < 0.1) / 0.1 - 0.5, 0, 1))


def summed(links: Links, kinds: Sequence[str], size: int) -> Any:
    return sum((links[kind] for kind in kinds if kind in links), csr_array((size, size), dtype=np.float32))


class Features:
    """A word's direction in each space, its relatives' mean direction, and its nearness to some landmarks."""

    def __init__(self, spaces: Sequence[Space], links: Links) -> None:
        self.spaces = [space.narrowed for space in spaces]
        self.main = self.spaces[0]
        self.relatives: Any = sum(mean_weights(summed(links, kinds, len(self.main))) for kinds in DESCRIBING)
        sample = np.random.default_rng(0).permutation(self.main.common)[:TYPICAL_WORDS]
        self.landmarks = unit(np.add(*self._directions(sample[:LANDMARKS])[:2]))
        self.centre: Floats | float = 0
        typical = self.of(sample)
        self.centre = typical.mean(axis=0)
        typical -= self.centre
        self.covariance = typical.T @ typical / len(typical)

    def of(self, rows: Rows | slice) -> Floats:
        own, relatives, *others = self._directions(rows)
        nearness = 2 * np.exp(3 * (unit(own + relatives) @ self.landmarks.T - 1))
        features = np.hstack([own, relatives, *others, nearness * self.main.trust[rows, None]])
        features -= self.centre
        return features

    def _directions(self, rows: Rows | slice) -> list[Any]:
        # A rare word's vector is mostly noise, which would otherwise put it at an extreme.
        own, *others = (space.directions(rows) * space.trust[rows, None] for space in self.spaces)
        return [own, self.main.mix(self.relatives[rows]), *others]


def predict(spaces: Sequence[Space], graph: LexicalGraph) -> Floats:
    """A column of predictions for each column of ratings. A rated word's comes from the other words' ratings."""
    features = Features(spaces, graph.links)
    fits = [_fit_vectors(features, column, graph.may_be_norms) for column in graph.labels.T]
    weights = np.column_stack([fit[0] for fit in fits])
    predicted = np.concatenate([features.of(part) @ weights for part in chunks(len(graph.labels))])
    for column, ratings, (_, typical, rows, left_out) in zip(predicted.T, graph.labels.T, fits, strict=True):
        column[rows] = left_out
        column[:] = typical + _correct(column, ratings - typical, graph.links)
    return np.asarray(predicted.clip(-1, 1))


def _fit_vectors(features: Features, ratings: Floats, may_be_norms: bool) -> tuple[Floats, float, Rows, Floats]:
    """Ridge weights, the typical word's rating, and the rows fitted with their leave-one-out predictions."""
    rows = np.flatnonzero(~np.isnan(ratings))
    rows = rows[np.argsort(-features.main.trust[rows], kind="stable")[:MOST_TAUGHT_WORDS]]
    if not len(rows):
        return np.zeros(len(features.covariance), np.float32), 0, rows, np.zeros(0, np.float32)
    # A list of polar words leaves out the neutral ones, so ordinary words are drawn towards 0.
    coverage = neutral_coverage(ratings[rows]) if may_be_norms else 0
    typical = coverage * float(ratings[rows].mean())
    given, wanted = np.concatenate([features.of(rows[part]) for part in chunks(len(rows))]), ratings[rows] - typical
    gram = given.T @ given + NEUTRAL_PULL * (1 - coverage) * len(rows) * features.covariance
    variances, axes = np.linalg.eigh(gram)
    shrinks = (1 / (variances.clip(0)[:, None] + PENALTIES)).astype(np.float32)
    given = given @ axes
    solutions = (wanted @ given)[:, None] * shrinks
    errors = (wanted[:, None] - given @ solutions) / (1 - np.square(given, out=given) @ shrinks)
    best = np.square(errors).mean(axis=0).argmin()
    return axes @ solutions[:, best], typical, rows, wanted - errors[:, best]


def _correct(first: Floats, ratings: Floats, links: Links) -> Floats:
    is_rated, errors = ~np.isnan(ratings), np.nan_to_num(ratings - first)
    clues, priors = [first], [OWN_PRIOR]
    for kind, link in links.items():
        weights = abs(link)
        clues += [link @ errors / (weights @ is_rated + 0.5), link @ first / (weights.sum(axis=1) + 0.5)]
        priors += PRIORS[kind]
    step = mean_weights(sum(link * (2.5 * PRIORS[kind][0]) for kind, link in links.items()))
    # A path back to the word itself would show it its own rating.
    clues.append(step @ (step @ errors) - step.multiply(step.T).sum(axis=1) * errors)
    prior = np.array([*priors, TWO_STEP_PRIOR])
    given, wanted = np.column_stack([clue[is_rated] for clue in clues]).astype(float), ratings[is_rated]
    penalty = PRIOR_STRENGTH * np.square(wanted).sum() / max(len(wanted), 1) + 1e-9
    change = np.linalg.solve(given.T @ given + penalty * np.eye(len(prior)), given.T @ (wanted - given @ prior))
    return np.asarray(sum(weight * clue for weight, clue in zip((prior + change).tolist(), clues, strict=True)))


def rate_all(spaces: Sequence[Space], graph: LexicalGraph) -> Floats:
    """The known ratings, 0 for the other neutral words, and predictions for the rest."""
    predicted = predict(spaces, graph)
    predicted[graph.is_neutral] = 0
    return np.where(np.isnan(graph.known), predicted, graph.known)
