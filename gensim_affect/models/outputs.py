"""Hands gensim's arrays to the kernels, after checking that they can be trained in place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.targets import NegativeSampling, Targets, WeightedRows


def trainable(matrix: Any, name: str, shape: tuple[int, int]) -> NDArray[np.float32]:
    if not isinstance(matrix, np.ndarray) or matrix.shape != shape:
        found = f"has shape {matrix.shape}" if isinstance(matrix, np.ndarray) else "is missing"
        raise ValueError(f"{name} {found}, but training needs {shape}. Did a setting change after build_vocab?")
    if not matrix.flags.writeable:
        raise ValueError(f"{name} is read-only, as after load(path, mmap='r'). To train, load without mmap")
    if matrix.dtype != np.float32 or not matrix.flags.c_contiguous or not matrix.flags.aligned:
        raise ValueError(f"{name} must be contiguous float32: use np.ascontiguousarray({name}, dtype=np.float32)")
    return matrix


def noise_targets(vectors: NDArray[np.float32], cum_table: NDArray[np.uint32], negative: int) -> Targets:
    return NegativeSampling(vectors, np.diff(cum_table.astype(np.int64), prepend=0), negative)


def tree_targets(vectors: NDArray[np.float32], expandos: dict[str, Any]) -> Targets:
    """Each word's path through gensim's Huffman tree, on which code 0 is the positive class."""
    # gensim gives the null word, which no text holds, a 0 where a path should be.
    points, codes = ([np.ravel(path) for path in expandos[name]] for name in ("point", "code"))
    starts = np.cumsum([0, *map(len, points)])
    return WeightedRows(vectors, starts, np.concatenate(points), 1 - 2 * np.concatenate(codes).astype(np.float32))
