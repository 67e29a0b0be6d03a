"""Estimates how accurate predicted ratings are, by hiding some of the lexicon's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..lexicon.ratings import POLAR
from .graph import LexicalGraph, word_families
from .prediction import predict
from .space import Floats, Space

FOLDS = 5
FEWEST_CHECKED_WORDS = 10
HOLDS_FOR = (
    "words like the lexicon's own, {polar:.0%} of which are polar, in their general sense. Unrated words are more "
    "often neutral, and correlate less. It does not hold for a word's use in one field, such as 'gate' at airports"
)


def cross_validate(spaces: Sequence[Space], graph: LexicalGraph) -> list[dict[str, Any]]:
    """Each dimension's accuracy on ratings that were hidden from both stages, with all forms of their lemmas."""
    return [
        _accuracy(spaces, graph._replace(is_intensity=np.full(FOLDS, is_intensity)), ratings)
        for ratings, is_intensity in zip(graph.labels.T, graph.is_intensity, strict=True)
    ]


def _accuracy(spaces: Sequence[Space], graph: LexicalGraph, ratings: Floats) -> dict[str, Any]:
    rows = np.flatnonzero(~np.isnan(ratings))
    true = ratings[rows]
    is_polar = np.abs(true) >= POLAR
    holds_for = HOLDS_FOR.format(polar=is_polar.sum() / max(len(rows), 1))
    result: dict[str, Any] = {"words": len(rows), "holds_for": holds_for}
    result |= dict.fromkeys(["correlation", "mean_error", "sign_agreement", "corpus_correlation"], np.nan)
    families, family_of_row = np.unique(word_families(graph.words, graph.lemmas)[rows], return_inverse=True)
    if len(families) < FEWEST_CHECKED_WORDS:
        return result

    folds = np.random.default_rng(0).permutation(len(families))[family_of_row] % FOLDS
    shown = np.repeat(ratings[:, None], FOLDS, axis=1)
    shown[rows, folds] = np.nan
    predicted = predict(spaces, graph._replace(labels=shown))[rows, folds]
    result["correlation"] = _correlation(predicted, true)
    result["mean_error"] = float(np.abs(predicted - true).mean())
    if is_polar.any():
        result["sign_agreement"] = float(np.mean(predicted[is_polar] * true[is_polar] > 0))

    # Slang and a field's own terms have no relatives in a dictionary, so only the corpus speaks for them.
    inflections = {kind: graph.links[kind] for kind in ("lemma", "form")}
    from_corpus = predict(spaces, graph._replace(labels=shown, links=inflections))[rows, folds]
    result["corpus_correlation"] = _correlation(from_corpus, true)
    return result


def _correlation(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else np.nan
