import numpy as np
from numpy.typing import NDArray

from .targets import Targets

class PolarityPairs(Targets):
    def __init__(
        self,
        vectors: NDArray[np.float32],
        locks: NDArray[np.float32],
        ratings: NDArray[np.float32],
        noise: Targets,
        *,
        gain: float,
    ) -> None: ...
    def sweep(self, alpha: float, seed: int) -> tuple[float, int]: ...
