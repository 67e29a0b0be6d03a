"""Builds each text's rating into the last coordinates of its document vector."""

import numpy as np

from .retrofit import Overwritten, axis_count, checksums_of
from .space import Floats, chunks

# Of a vector's distance from the corpus's centre. It was chosen on the training rows of four labelled sets: a longer
# axis helps a classifier on a small corpus, and a shorter one keeps more of the topic.
AXIS_LENGTH = 0.3


def retrofit_documents(vectors: Floats, scores: Floats, locks: Floats, weight: float) -> Overwritten:
    """Change trained vectors in place. The result undoes that, and has the ``centre`` that new texts need."""
    width = vectors.shape[1] - axis_count(vectors.shape[1], scores.shape[1])
    is_trained = ~np.isnan(scores[:, 0])
    centre = vectors[:, :width].sum(axis=0, dtype=np.float64, where=is_trained[:, None]) / max(is_trained.sum(), 1)
    overwritten: Overwritten = {
        "rows": np.empty(0, np.intp),
        "vectors": np.empty((0, width), np.float32),
        "axes": vectors[:, width:].copy(),
        "centre": centre.astype(np.float32),
        "weight": np.array(weight),
    }
    shares = np.resize(locks, len(vectors)).clip(0, 1)
    for part in chunks(len(vectors)):
        write_ratings(vectors[part], np.nan_to_num(scores[part]), overwritten, shares[part, None])
    return overwritten | {"checksums": checksums_of(vectors)}


def write_ratings(vectors: Floats, scores: Floats, fitted: Overwritten, shares: Floats | float = 1) -> None:
    """coordinate = AXIS_LENGTH * weight * |vector - centre| * tanh(score), for trained and inferred vectors alike.

    A small corpus leaves all its vectors close together, and an axis as long as they are would drown their topics.
    """
    centre = fitted["centre"]
    weight = float(fitted["weight"])
    axes = vectors[:, len(centre) :]
    # Summed row by row, so that a text's vector does not depend on its batch.
    distances = np.sqrt(np.square(vectors[:, : len(centre)] - centre).sum(axis=1, keepdims=True))
    wanted = AXIS_LENGTH * weight / np.sqrt(max(axes.shape[1], 1)) * distances * np.tanh(scores[:, : axes.shape[1]])
    axes += shares * (wanted - min(weight, 1) * axes)
