"""Refuses a row that would set the scale of all the others: a total, a year in a title, or a code for "missing"."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|somme|suma|gesamt\w*|totale|totaal)\W*", re.IGNORECASE)
MANY = 20  # scores, from which a gap among them or a coincidence is hardly chance
FAR = {False: 10, True: 3}  # times the next largest score, by whether there are many
RARE_SHARE = 0.02

Values = NDArray[np.float64]


def check_no_stray(words: Sequence[Any], values: Values, places: Sequence[str], is_category: bool) -> None:
    """`places` name each score's row. It is for scores whose scale is not given."""
    for at, reason in (
        (_far_score(values), "is far from every other score"),
        (_total(words, values), "is the total of the other scores"),
        (_missing_code(values, is_category), "is negative, unlike the other scores, and may stand for a missing one"),
    ):
        if at is not None:
            raise ValueError(
                f"{places[at]}: {values[at]:g} {reason}. Delete the row of {words[at]!r:.40} if it is no rating; "
                "otherwise give the scale, as in scale=(-5, 5) or --scale -5 5"
            )


def _far_score(values: Values) -> int | None:
    """The largest score, if it and up to RARE_SHARE of the others lie far beyond the rest."""
    sizes = np.sort(np.abs(values))[::-1]
    if np.count_nonzero(sizes) < 3:
        return None
    top = sizes[: int(RARE_SHARE * len(sizes)) + 2]
    is_gap = (top[:-1] > FAR[len(sizes) >= MANY] * top[1:]) & (top[:-1] > 1) & (top[1:] > 0)
    return int(np.abs(values).argmax()) if is_gap.any() else None


def _total(words: Sequence[Any], values: Values) -> int | None:
    """A first or last score that is the sum of the others. "Total" is a word too, so its name alone tells nothing."""
    for at in (len(values) - 1, 0) if len(values) > 2 else ():
        others = np.delete(values, at)
        is_largest = abs(values[at]) > max(1, np.abs(others).max())
        is_named = bool(TOTAL.fullmatch(str(words[at])))
        is_sum = bool(values[at] and np.isclose(values[at], others.sum(), rtol=0.01))
        if (is_sum and is_named) or (is_largest and (is_named or (is_sum and len(values) >= MANY))):
            return at
    return None


def _missing_code(values: Values, is_category: bool) -> int | None:
    """The first negative score, if the scale seems to have no negative side."""
    codes = np.unique(values[values < 0])
    steps = np.unique(values[values >= 0])
    if not (len(codes) and len(steps)):
        return None
    is_rare = np.mean(values < 0) < RARE_SHARE
    is_code = len(codes) <= 2 and (codes == codes.round()).all() and np.mean(values < 0) < 0.5
    is_lopsided = len(codes) == 1 and len(steps) >= 3 and not 1 / 3 <= -codes[0] / steps[-1] <= 3
    has_one_side = len(steps) >= 5 * len(codes) or is_lopsided or is_category
    return int((values < 0).argmax()) if is_rare or (is_code and has_one_side) else None
