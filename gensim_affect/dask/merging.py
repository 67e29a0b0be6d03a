"""Joins what several shards did to their copies of one matrix, into what they would have done one after another.

A row that few steps touched has hardly felt its own movement, so its changes add up. A row that many touched has
settled in every shard, and its changes must be averaged. Between the two, it depends on the direction: a row settles
soonest where the vectors that it meets are longest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..propagation.space import Floats, chunks, inverse


class Change(NamedTuple):
    rows: NDArray[np.intp]  # sorted
    steps: Floats


class Stiffness(NamedTuple):
    """Training shrinks row i's distance from where it would settle by exp(-exposures[i] * curvature)."""

    exposures: Floats
    curvature: Floats  # square, as wide as a row


def change_between(before: Floats, after: Floats) -> Change:
    """Only the rows that differ. `after` is used up."""
    after -= before
    rows = np.flatnonzero(np.einsum("ij,ij->i", after, after))
    return Change(rows, after if len(rows) == len(after) else after[rows])


def changed(matrix: Floats, change: Change) -> Floats:
    result = np.array(matrix)
    _add_to(result, change)
    return result


def _add_to(matrix: Floats, change: Change) -> None:
    for part in chunks(len(change.rows)):
        rows = change.rows[part]
        is_run = rows[-1] - rows[0] == len(rows) - 1  # as the commonest words are; a slice is much faster
        matrix[slice(rows[0], rows[-1] + 1) if is_run else rows] += change.steps[part]


def summed(changes: Sequence[Change]) -> Change:
    is_changed = np.zeros(1 + max(change.rows.max(initial=0) for change in changes), dtype=bool)
    for change in changes:
        is_changed[change.rows] = True
    places, rows = is_changed.cumsum() - 1, np.flatnonzero(is_changed)
    total = np.zeros((len(rows), changes[0].steps.shape[1]), dtype=np.float32)
    for change in changes:
        _add_to(total, Change(places[change.rows], change.steps))
    return Change(rows, total)


def merge(results: Sequence[tuple[Change, Stiffness]]) -> Change:
    changes, stiffnesses = zip(*results, strict=True)
    if len(changes) == 1:
        return Change(*changes[0])
    rows, total = summed(changes)
    each = np.array([stiffness.exposures[rows] for stiffness in stiffnesses])
    exposures = each.sum(axis=0)
    one_share = (
        np.square(each * inverse(exposures)).sum(axis=0).clip(1 / len(each))
    )  # 1 / k, if k shards met the row equally
    curvatures, axes = np.linalg.eigh(np.mean([stiffness.curvature for stiffness in stiffnesses], axis=0))
    for part in chunks(len(rows)):
        # With r / (1 + r) for 1 - exp(-r): how far all would get in turn, over the sum of how far each got.
        settling = np.outer(exposures[part], curvatures.clip(0))
        total[part] = (total[part] @ axes * ((1 + settling * one_share[part, None]) / (1 + settling))) @ axes.T
    return Change(rows, total)
