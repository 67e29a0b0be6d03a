"""Joins what several shards did to their copies of one matrix, into what they would have done one after another.

A row that few steps touched has hardly felt its own movement, so its changes add up. A row that many touched has
settled in every shard, and its changes must be averaged. Between the two, it depends on the direction: a row settles
soonest where the vectors that it meets are longest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..affect.space import Floats, chunks, inverse

UNDAMPED_SHARDS = 8


class Change(NamedTuple):
    rows: NDArray[np.intp]  # sorted
    steps: Floats


class Curvature(NamedTuple):
    """Training shrinks row i's distance from where it would settle by exp(-exposures[i] * hessian)."""

    exposures: Floats
    hessian: Floats  # square, as wide as a row


def change_between(before: Floats, after: Floats) -> Change:
    """Only the rows that differ. `after` is used up."""
    after -= before
    rows = np.flatnonzero(np.einsum("ij,ij->i", after, after))
    return Change(rows, after if len(rows) == len(after) else after[rows])


def changed(matrix: Floats, *changes: Change) -> Floats:
    result = np.array(matrix)
    for change in changes:
        _add_to(result, change)
    return result


def _add_to(matrix: Floats, change: Change) -> None:
    for part in chunks(len(change.rows)):
        rows = change.rows[part]
        matrix[rows] = matrix.take(rows, axis=0) + change.steps[part]


def summed(changes: Sequence[Change]) -> Change:
    is_changed = np.zeros(1 + max(change.rows.max(initial=0) for change in changes), dtype=bool)
    for change in changes:
        is_changed[change.rows] = True
    places = is_changed.cumsum() - 1
    rows = np.flatnonzero(is_changed)
    total = np.zeros((len(rows), changes[0].steps.shape[1]), dtype=np.float32)
    for change in changes:
        _add_to(total, Change(places[change.rows], change.steps))
    return Change(rows, total)


def merge(results: Sequence[tuple[Change, Curvature]]) -> Change:
    """The sum of the changes, shrunk along each eigenvector of the Hessian by how far the row has settled there."""
    changes, curvatures = zip(*results, strict=True)
    if len(changes) == 1:
        return Change(*changes[0])
    rows, total = summed(changes)
    each = np.array([curvature.exposures[rows] for curvature in curvatures])
    # Rows also mend one another's errors, which their own curvature leaves out. Past a few shards that tells.
    each *= np.float32(max(len(each) / UNDAMPED_SHARDS, 1) ** 0.5)
    exposures = each.sum(axis=0)
    # This is 1 / k, if k shards met the row equally.
    one_share = np.square(each * inverse(exposures)).sum(axis=0).clip(1 / len(each))
    eigenvalues, eigenvectors = np.linalg.eigh(np.mean([curvature.hessian for curvature in curvatures], axis=0))

    # With r / (1 + r) for 1 - exp(-r), a sum is (1 + r of all in turn) / (1 + r of one alone) times too long.
    scales = np.array([np.ones_like(eigenvalues), eigenvalues.clip(0)])
    in_turn = np.column_stack([np.ones_like(exposures), exposures])
    alone = np.column_stack([np.ones_like(exposures), exposures * one_share])
    for part in chunks(len(rows)):
        turned = total[part] @ eigenvectors
        turned *= alone[part] @ scales
        turned /= in_turn[part] @ scales
        np.matmul(turned, eigenvectors.T, out=total[part])
    return Change(rows, total)
