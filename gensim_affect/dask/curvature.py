"""Estimates how soon each row of a Word2Vec model settles, from how often it trained and against what."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..affect.space import Floats
from ..training.network import KEEP_ALWAYS, NetworkSpec, noise_frequencies
from .merging import Curvature

SAMPLED_ROWS = 2048
# The sigmoid's slope: summed over a word and its noise, and at one node of a Huffman path.
NOISE_SLOPE = 0.6
TREE_SLOPE = 0.2


def curvatures(network: NetworkSpec, counts: NDArray[Any], alpha: float) -> dict[str, Curvature]:
    """For each matrix, after training at this rate on words with these counts."""
    is_skip_gram = network.layout == "apart"
    kept = counts * (network.keep_thresholds() / KEEP_ALWAYS)
    context = network.window + 1 if network.shrink_windows else 2 * network.window
    context = min(context, 100)  # a wider window runs past the ends of most texts
    rate = alpha * network.corpus_weight * (context if is_skip_gram else 1)
    slopes = {}  # of each output row, summed over its steps
    if "tree" in network.matrices:
        slopes["tree"] = TREE_SLOPE * (kept @ abs(network.path_matrix()))
    if "output" in network.matrices:
        noise = noise_frequencies(network.counts, network.ns_exponent)
        slopes["output"] = NOISE_SLOPE / 2 * (kept + kept.sum() * noise / noise.sum())

    # A row's Hessian is its slope times the second moment of the vectors that it meets.
    inputs = _sample(network.matrices["input"], kept)
    hidden = inputs.T @ inputs / len(inputs)
    if not is_skip_gram:  # the mean or the sum of a context
        centre = np.outer(inputs.mean(axis=0), inputs.mean(axis=0))
        hidden = (centre + (hidden - centre) / context) * (1 if network.layout == "mean" else context**2)
    found = {role: Curvature((rate * slope).astype(np.float32), hidden) for role, slope in slopes.items()}
    met = np.zeros_like(hidden)
    for role, slope in slopes.items():
        outputs = _sample(network.matrices[role], slope)
        met += outputs.T @ outputs * float(slope.sum() / max(kept.sum(), 1) / len(outputs))
    return {"input": Curvature((rate * kept).astype(np.float32), met), **found}


def _sample(matrix: Floats, weights: NDArray[Any]) -> Floats:
    """Rows in proportion to their weights."""
    marks = (np.arange(SAMPLED_ROWS) + 0.5) / SAMPLED_ROWS * weights.sum()
    return np.asarray(matrix.take(weights.cumsum().searchsorted(marks), axis=0, mode="clip"))
