from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .targets import Targets

class WindowKernel:
    def __init__(
        self,
        vectors: NDArray[np.float32],
        locks: NDArray[np.float32],
        keep: NDArray[np.uint32],
        sources: Iterable[Targets],
        *,
        window: int,
        skipgram: bool,
        mean: bool,
        shrink: bool,
        compute_loss: bool,
    ) -> None: ...
    def stop(self) -> None: ...
    def train(
        self, tokens: NDArray[np.int32], ends: NDArray[np.int32], alphas: NDArray[np.float32], first_token: int
    ) -> tuple[int, NDArray[np.float64]]: ...
