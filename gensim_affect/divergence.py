"""Tells a run that has blown up from a healthy one."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

LARGEST_WEIGHT = 1e6  # far above any healthy model's, and its square still sums in float32


def check_not_diverged(weights: Iterable[NDArray[np.float32]]) -> None:
    for matrix in weights:
        if not -LARGEST_WEIGHT < matrix.min(initial=0) <= matrix.max(initial=0) < LARGEST_WEIGHT:
            raise FloatingPointError(
                f"training diverged: the vectors hold NaN or values past {LARGEST_WEIGHT:,.0f} and are now "
                "unusable. Start again with a lower alpha."
            )
