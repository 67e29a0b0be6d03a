"""The tree of hierarchical softmax, in the form that gensim keeps it, and several times faster than its heap."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray


def huffman_paths(counts: NDArray[Any]) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
    """Each word's nodes from the root down, and the branch that it takes at each. The root is the last node."""
    words = len(counts)
    parents, branches = _tree(counts)
    root = len(parents) - 1

    # All the words climb together, a level at a time.
    depths = np.zeros(words, dtype=np.intp)
    levels = []
    climbers = np.flatnonzero(np.arange(words) != root)
    nodes = climbers
    while len(climbers):
        levels.append((climbers, parents[nodes] - words, branches[nodes]))
        depths[climbers] += 1
        goes_on = parents[nodes] != root
        climbers = climbers[goes_on]
        nodes = parents[nodes][goes_on]

    ends = depths.cumsum()
    points = np.empty(depths.sum(), dtype=np.uint32)
    codes = np.empty(depths.sum(), dtype=np.uint8)
    for height, (rows, met, taken) in enumerate(levels, start=1):
        points[ends[rows] - height] = met
        codes[ends[rows] - height] = taken
    return _by_word(points, ends), _by_word(codes, ends)


def _tree(counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """Each node's parent and branch, words first, by the method of two queues (van Leeuwen 1976)."""
    words = len(counts)
    leaves = np.argsort(-counts, kind="stable").tolist()  # taken from the end
    weights = counts.tolist()
    parents = [0] * (2 * words - 1)
    branches = [0] * (2 * words - 1)
    joined = words  # the lightest inner node that has no parent
    for parent in range(words, 2 * words - 1):
        total = 0
        for branch in (0, 1):
            if leaves and (joined == parent or weights[leaves[-1]] <= weights[joined]):
                child = leaves.pop()
            else:
                child = joined
                joined += 1
            parents[child] = parent
            branches[child] = branch
            total += weights[child]
        weights.append(total)
    return np.array(parents, dtype=np.intp), np.array(branches, dtype=np.uint8)


def _by_word(values: NDArray[Any], ends: NDArray[np.intp]) -> NDArray[np.object_]:
    return np.fromiter((values[start:end] for start, end in pairwise([0, *ends.tolist()])), object, len(ends))
