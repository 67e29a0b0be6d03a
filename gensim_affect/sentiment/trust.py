"""Judges, with no labels, how much weight to give to what a corpus has taught."""

import numpy as np

from .features import Floats

# Chosen on the training rows of ten labelled sets, each at three sizes and six balances of praise and blame.
LARGEST_WEIGHT = 0.7
AGREEMENT_POWER = 1.8
BALANCE_POWER = 1.3


def learnt_weight(agreement: float, polarities: Floats) -> float:
    """The weight, beside the rules' 1, of a model that was fitted to their `polarities` and correlates so with them.

    A small corpus has little agreement, and one of complaints alone has little balance, so both leave the rules alone.
    """
    return float(LARGEST_WEIGHT * max(agreement, 0) ** AGREEMENT_POWER * balance(polarities) ** BALANCE_POWER)


def balance(polarities: Floats) -> float:
    """1 if praise and blame weigh the same, and 0 if there is only one of them."""
    total = float(np.abs(polarities).sum())
    return max(1 - (float(polarities.sum()) / total) ** 2, 0) if total else 0.0


def correlation(first: Floats, second: Floats) -> float:
    """Pearson's r, or 0 if either does not vary."""
    if len(first) < 2 or not (first.std() > 1e-6 and second.std() > 1e-6):
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])
