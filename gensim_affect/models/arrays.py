"""Hands gensim's arrays to the kernels, after checking that they can be used in place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..kernels.targets import Targets, WeightedRows

KEEP_ALWAYS = np.uint32(2**32 - 1)


def checked(matrix: Any, name: str, shape: tuple[int, int], frozen: bool) -> NDArray[np.float32]:
    if not isinstance(matrix, np.ndarray) or matrix.shape != shape:
        found = f"has shape {matrix.shape}" if isinstance(matrix, np.ndarray) else "is missing"
        raise ValueError(f"{name} {found}, but the model needs {shape}. Did a setting change after build_vocab?")
    if not (frozen or matrix.flags.writeable):
        raise ValueError(f"{name} is read-only, as after load(path, mmap='r'). To train, load without mmap")
    if matrix.dtype != np.float32 or not matrix.flags.c_contiguous or not matrix.flags.aligned:
        raise ValueError(f"{name} must be contiguous float32: use np.ascontiguousarray({name}, dtype=np.float32)")
    return matrix


def noise_frequencies(counts: NDArray[Any], exponent: float) -> NDArray[np.float64]:
    """Each word's count to this power. A word never seen is never noise, even for a negative power."""
    return np.asarray(np.power(counts, float(exponent), where=counts > 0, out=np.zeros(len(counts))))


def tree_targets(vectors: NDArray[np.float32], expandos: dict[str, Any]) -> Targets:
    signs, points, starts = _paths(expandos)
    targets = WeightedRows(vectors, starts, points, signs)
    targets.busiest_last = True  # the root
    return targets


def check_tree(wv: Any) -> None:
    """That each word has a path of the types that gensim's own kernels read."""
    points, codes = wv.expandos["point"], wv.expandos["code"]

    def is_sound(point: Any, code: Any) -> bool:
        are_typed = getattr(point, "dtype", None) == np.uint32 and getattr(code, "dtype", None) == np.uint8
        return are_typed and point.shape == code.shape and point.flags.c_contiguous and code.flags.c_contiguous

    is_whole = len(points) == len(codes) == len(wv) and all(map(is_sound, points, codes))
    if not (
        is_whole
        and all(0 <= row < len(wv) for row in (*wv.key_to_index.values(), np.concatenate(points).max(initial=0)))
    ):
        raise ValueError("the Huffman tree does not fit the vocabulary: call create_binary_tree()")


def path_vectors(vectors: NDArray[np.float32], expandos: dict[str, Any]) -> NDArray[np.float32]:
    """What hierarchical softmax has in place of a word's output vector: the direction that makes it likelier."""
    return np.asarray(path_matrix(expandos) @ vectors)


def path_matrix(expandos: dict[str, Any]) -> Any:
    """Sparse, with a row for each word and a column for each node."""
    return csr_array(_paths(expandos), shape=(len(expandos["point"]),) * 2)


def _paths(expandos: dict[str, Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each word's path through gensim's Huffman tree, on which code 0 is the positive class."""
    points, codes = expandos["point"], expandos["code"]
    return 1 - 2 * np.concatenate(codes).astype(np.float32), np.concatenate(points), np.cumsum([0, *map(len, points)])
