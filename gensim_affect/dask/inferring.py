"""Doc2Vec's inference on the partitions of a bag."""

import copy
import pickle
from typing import Any

import dask.array
import numpy as np
from gensim.models import KeyedVectors

from ..affect.space import Floats
from ..models import Doc2Vec


def infer_vectors(
    model: Doc2Vec, bag: Any, alpha: float | None = None, min_alpha: float | None = None, epochs: int | None = None
) -> Any:
    """A Dask array, kept on the cluster, of what `model.infer_vectors` gives for this bag of token lists."""
    if not isinstance(model, Doc2Vec):
        raise TypeError(f"infer_vectors takes this package's Doc2Vec, not {type(model).__name__}")
    model.infer_vectors([], alpha, min_alpha, epochs)  # a mistake shows here, not in every task
    light = copy.copy(model)
    light.dv, light._word_scores = KeyedVectors(model.vector_size), Doc2Vec._word_scores
    if fitted := model._document_overwritten:
        light._document_overwritten = {"centre": fitted["centre"], "weight": fitted["weight"]}
    shared = dask.delayed(pickle.loads)(pickle.dumps(light))  # a snapshot, which later training cannot change
    rows = [dask.delayed(_infer)(shared, texts, alpha, min_alpha, epochs) for texts in bag.to_delayed()]
    arrays = [dask.array.from_delayed(part, (np.nan, model.vector_size), np.float32) for part in rows]
    return dask.array.concatenate(arrays).persist().compute_chunk_sizes()


def _infer(model: Doc2Vec, texts: Any, alpha: float | None, min_alpha: float | None, epochs: int | None) -> Floats:
    return model.infer_vectors(texts, alpha, min_alpha, epochs, workers=1)
