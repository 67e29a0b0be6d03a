"""How often the words of any ``KeyedVectors`` occur."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def word_counts(vectors: Any) -> NDArray[Any] | None:
    """A count for each word, or None if there are none. A word that the user added counts as the rarest one does."""
    counts = vectors.expandos.get("count")
    if counts is None or not (counts > 0).any():
        return None
    counts = np.pad(counts[: len(vectors)], (0, max(len(vectors) - len(counts), 0)))
    return np.where(counts > 0, counts, counts[counts > 0].min(initial=counts.max()))


def commonest_first(vectors: Any) -> NDArray[np.intp]:
    """The rows in order of frequency. Without counts, they are taken to be in that order already."""
    counts = word_counts(vectors)
    if counts is None:
        return np.arange(len(vectors))
    return np.argsort(-counts, kind="stable")
