"""Estimates how soon each row of a Word2Vec model settles, from how often it trained and against what."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..affect.space import Floats
from ..models import Word2Vec
from ..models.arrays import KEEP_ALWAYS, noise_frequencies, path_matrix
from .merging import Stiffness

SAMPLED_ROWS = 2048
# The sigmoid's slope: summed over a word and its noise, and at one node of a Huffman path.
NOISE_SLOPE = 0.6
TREE_SLOPE = 0.2


def stiffnesses(model: Word2Vec, counts: NDArray[Any], alpha: float) -> dict[str, Stiffness]:
    """For each matrix, after training at this rate on words with these counts."""
    kept = counts * (model._keep() / KEEP_ALWAYS)
    context = model.window + 1 if model.shrink_windows else 2 * model.window
    context = min(context, 100)  # a wider window runs past the ends of most texts
    rate = alpha * model._corpus_weight() * (context if model.sg else 1)
    slopes = {}  # of each output row, summed over its steps
    if model.hs:
        slopes["syn1"] = TREE_SLOPE * (kept @ abs(path_matrix(model.wv.expandos)))
    if model.negative:
        noise = noise_frequencies(model.wv.expandos["count"], model.ns_exponent)
        slopes["syn1neg"] = NOISE_SLOPE / 2 * (kept + kept.sum() * noise / noise.sum())

    inputs = _sample(model.wv.vectors, kept)
    hidden = inputs.T @ inputs / len(inputs)
    if not model.sg:  # the mean or the sum of a context
        centre = np.outer(inputs.mean(axis=0), inputs.mean(axis=0))
        hidden = (centre + (hidden - centre) / context) * (1 if model.cbow_mean else context**2)
    found = {name: Stiffness((rate * slope).astype(np.float32), hidden) for name, slope in slopes.items()}
    met = np.zeros_like(hidden)
    for name, slope in slopes.items():
        outputs = _sample(getattr(model, name), slope)
        met += outputs.T @ outputs * float(slope.sum() / max(kept.sum(), 1) / len(outputs))
    return {"wv.vectors": Stiffness((rate * kept).astype(np.float32), met), **found}


def _sample(matrix: Floats, weights: NDArray[Any]) -> Floats:
    """Rows in proportion to their weights."""
    marks = (np.arange(SAMPLED_ROWS) + 0.5) / SAMPLED_ROWS * weights.sum()
    return np.asarray(matrix.take(weights.cumsum().searchsorted(marks), axis=0, mode="clip"))
