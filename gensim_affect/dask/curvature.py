"""Estimates how soon each row of a Word2Vec or Doc2Vec model settles, from how often it trained and against what."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..affect.space import Floats, row_lengths, unit
from ..kernels.simd import SQUARE_FLOOR
from ..training.network import KEEP_ALWAYS, NetworkSpec, noise_frequencies
from .merging import Curvature

SAMPLED_ROWS = 2048
# The sigmoid's slope: summed over a word and its noise, and at one node of a Huffman path.
NOISE_SLOPE = 0.6
TREE_SLOPE = 0.2
SHUFFLING_STEP = 617  # pairs each sampled word with others of all ranks


def curvatures(network: NetworkSpec, counts: NDArray[Any], alpha: float) -> dict[str, Curvature]:
    """For each matrix but the documents', after training at this rate on words with these counts.

    A row's Hessian is its slope times the second moment of the vectors that it meets.
    """
    kept = counts * (network.keep_thresholds() / KEEP_ALWAYS)
    context = network.window + 1 if network.shrink_windows and network.window else 2 * network.window
    context = min(context, 100)  # a wider window runs past the ends of most texts
    rate = alpha * network.corpus_weight
    slopes = {}  # of each output row, summed over its steps
    if "tree" in network.matrices:
        slopes["tree"] = TREE_SLOPE * (kept @ abs(network.path_matrix()))
    if "output" in network.matrices:
        slopes["output"] = _noise_slopes(kept, network.counts, network.ns_exponent)
    if network.ngram_counts is not None:
        expected = network.ngram_counts * (counts.sum() / network.counts.sum())
        slopes["ngram"] = _noise_slopes(expected, network.ngram_counts, network.ns_exponent)

    hidden = _hidden_moment(network, _sample(network.matrices["input"], kept), context)
    found = {}
    for role, slope in slopes.items():
        if network.cosine_scale:  # a cosine's gradient shrinks as the row grows
            slope = slope * network.cosine_scale**2 / (row_lengths(network.matrices[role]) ** 2 + SQUARE_FLOOR)
        found[role] = Curvature((rate * slope).astype(np.float32), hidden)

    size = network.matrices["input"].shape[1]
    met = np.zeros((size, size), dtype=np.float32)
    for role in slopes.keys() - {"ngram"}:
        # Side by side, a word meets each part of a wider row in turn.
        outputs = _sample(network.matrices[role], slopes[role]).reshape(-1, size)
        met += outputs.T @ outputs * float(slopes[role].sum() / max(kept.sum(), 1) / len(outputs))
    uses = 1 if network.layout in ("mean", "sum") else context
    return {"input": Curvature((rate * uses * kept).astype(np.float32), met), **found}


def _noise_slopes(kept: NDArray[Any], counts: NDArray[Any], exponent: float) -> NDArray[Any]:
    noise = noise_frequencies(counts, exponent)
    return np.asarray(NOISE_SLOPE / 2 * (kept + kept.sum() * noise / noise.sum()))


def _hidden_moment(network: NetworkSpec, words: Floats, context: int) -> Floats:
    """The second moment of what an output row meets in one step, summed over the step's inputs."""
    documents = network.matrices.get("document", words[:0])
    if len(documents):
        documents = _sample(documents, np.ones(len(documents)))
    kinds = [(words, context), *([(documents, 1)] if len(documents) else [])]
    if network.layout == "apart":
        kinds = [(unit(rows) if network.cosine_scale else rows, count) for rows, count in kinds]
        return np.asarray(sum(count * rows.T @ rows / len(rows) for rows, count in kinds))
    if network.layout in ("mean", "sum"):
        total = sum(count * rows.mean(axis=0) for rows, count in kinds)
        moment = np.outer(total, total) + sum(count * np.atleast_2d(np.cov(rows.T, bias=True)) for rows, count in kinds)
        inputs = sum(count for _, count in kinds) if network.layout == "mean" else 1
        return np.asarray(moment / inputs**2, dtype=np.float32)

    documents = documents if len(documents) else np.zeros_like(words)
    others = [np.roll(words, SHUFFLING_STEP * place, axis=0) for place in range(context)]
    if network.layout == "concat":
        hidden = np.hstack([documents, *(others[place % context] for place in range(2 * network.window))])
    else:
        hidden = np.hstack([np.sum(others[:2], axis=0), np.sum(others[2 : context // 2], axis=0), documents])
    return np.asarray(hidden.T @ hidden / len(hidden))


def _sample(matrix: Floats, weights: NDArray[Any]) -> Floats:
    """Rows in proportion to their weights."""
    marks = (np.arange(SAMPLED_ROWS) + 0.5) / SAMPLED_ROWS * weights.sum()
    return np.asarray(matrix.take(weights.cumsum().searchsorted(marks), axis=0, mode="clip"))
