"""Hands gensim's arrays to the kernels, after checking that they can be trained in place."""

from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..kernels.targets import Targets, WeightedRows


def trainable(matrix: Any, name: str, shape: tuple[int, int]) -> NDArray[np.float32]:
    if not isinstance(matrix, np.ndarray) or matrix.shape != shape:
        found = f"has shape {matrix.shape}" if isinstance(matrix, np.ndarray) else "is missing"
        raise ValueError(f"{name} {found}, but training needs {shape}. Did a setting change after build_vocab?")
    if not matrix.flags.writeable:
        raise ValueError(f"{name} is read-only, as after load(path, mmap='r'). To train, load without mmap")
    if matrix.dtype != np.float32 or not matrix.flags.c_contiguous or not matrix.flags.aligned:
        raise ValueError(f"{name} must be contiguous float32: use np.ascontiguousarray({name}, dtype=np.float32)")
    return matrix


def noise_frequencies(wv: KeyedVectors, exponent: float) -> NDArray[np.float64]:
    """Each word's count to this power. A word never seen is never noise, even for a negative power."""
    counts = wv.expandos["count"] if len(wv) else np.zeros(0)
    return np.asarray(np.power(counts, float(exponent), where=counts > 0, out=np.zeros(len(counts))))


def tree_targets(vectors: NDArray[np.float32], expandos: dict[str, Any]) -> Targets:
    """Each word's path through gensim's Huffman tree, on which code 0 is the positive class."""
    # gensim gives the null word, which no text holds, a 0 where a path should be.
    points, codes = ([np.ravel(path) for path in expandos[name]] for name in ("point", "code"))
    starts = np.cumsum([0, *map(len, points)])
    return WeightedRows(vectors, starts, np.concatenate(points), 1 - 2 * np.concatenate(codes).astype(np.float32))
