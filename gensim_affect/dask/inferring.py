"""Doc2Vec's inference on the partitions of a bag."""

import pickle
from typing import Any

import dask.array
import numpy as np

from ..affect.space import Floats
from ..models import Doc2Vec


def infer_vectors(
    model: Doc2Vec, bag: Any, alpha: float | None = None, min_alpha: float | None = None, epochs: int | None = None
) -> Any:
    """Infer document vectors on a cluster. They are identical to those from ``model.infer_vectors``.

    Parameters
    ----------
    model : Doc2Vec
    bag : dask.bag.Bag of token lists
    alpha, min_alpha, epochs : optional
        As in ``model.infer_vectors``.

    Returns
    -------
    dask.array.Array
        It is kept on the cluster.

    Examples
    --------
    >>> vectors = infer_vectors(model, bag).compute()
    """
    if not isinstance(model, Doc2Vec):
        raise TypeError(f"infer_vectors takes this package's Doc2Vec, not {type(model).__name__}")
    model.infer_vectors([], alpha, min_alpha, epochs)  # a mistake shows here, not in every task
    # A snapshot, which later training cannot change.
    shared = dask.delayed(pickle.loads)(pickle.dumps(model.without_documents()))
    rows = [dask.delayed(_infer)(shared, texts, alpha, min_alpha, epochs) for texts in bag.to_delayed()]
    arrays = [dask.array.from_delayed(part, (np.nan, model.vector_size), np.float32) for part in rows]
    return dask.array.concatenate(arrays).persist().compute_chunk_sizes()


def _infer(model: Doc2Vec, texts: Any, alpha: float | None, min_alpha: float | None, epochs: int | None) -> Floats:
    return model.infer_vectors(texts, alpha, min_alpha, epochs, workers=1)
