"""Builds each text's rating into the last coordinates of its document vector."""

from dataclasses import dataclass, replace

import numpy as np
from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from .retrofit import Retrofit, axis_count, unlocked_shares, write_axes
from .space import Floats, chunks

# Of a vector's distance from the corpus's centre. It was chosen on the training rows of four labelled sets: a longer
# axis helps a classifier on a small corpus, and a shorter one keeps more of the topic.
AXIS_LENGTH = 0.3


@dataclass(frozen=True)
class DocumentRetrofit:
    """What gives trained and inferred vectors the same affect, and what undoes it in the trained ones."""

    lexicon: Lexicon
    weight: float
    centre: Floats  # of the trained vectors, without their last coordinates
    trained: Retrofit | None = None

    @classmethod
    def apply(cls, dv: KeyedVectors, scores: Floats, lexicon: Lexicon, weight: float) -> "DocumentRetrofit":
        """Change the trained vectors in place. `scores` are NaN for a tag that has no text."""
        vectors = dv.vectors
        width = vectors.shape[1] - axis_count(vectors.shape[1], scores.shape[1])
        has_text = ~np.isnan(scores[:, 0])
        total = vectors[:, :width].sum(axis=0, dtype=np.float64, where=has_text[:, None])
        fitted = cls(lexicon, weight, (total / max(has_text.sum(), 1)).astype(np.float32))

        axes = vectors[:, width:].copy()
        shares = unlocked_shares(dv.vectors_lockf, len(vectors))
        for part in chunks(len(vectors)):
            fitted.write_ratings(vectors[part], np.nan_to_num(scores[part]), shares[part, None])
        dv.norms = None
        return replace(
            fitted, trained=Retrofit.record(dv, np.empty(0, np.intp), np.empty((0, width), np.float32), axes)
        )

    def write_ratings(self, vectors: Floats, scores: Floats, shares: Floats | float = 1) -> None:
        """coordinate = AXIS_LENGTH * weight * |vector - centre| * tanh(score).

        A small corpus leaves all its vectors close together, and an axis as long as they are would drown their topics.
        """
        width = len(self.centre)
        axes = vectors[:, width:]
        # Summed row by row, so that a text's vector does not depend on its batch.
        distances = np.sqrt(np.square(vectors[:, :width] - self.centre).sum(axis=1, keepdims=True))
        length = AXIS_LENGTH * self.weight / max(axes.shape[1], 1) ** 0.5
        targets = length * distances * np.tanh(scores[:, : axes.shape[1]])
        write_axes(axes, targets, self.weight, shares)
