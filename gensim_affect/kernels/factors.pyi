import numpy as np
from numpy.typing import NDArray

STRIDE: int

class FactorKernel:
    def __init__(
        self, factors: NDArray[np.float32], biases: NDArray[np.float32], locks: NDArray[np.float32]
    ) -> None: ...
    def fit(
        self,
        rows: NDArray[np.int32],
        columns: NDArray[np.int32],
        log_counts: NDArray[np.float32],
        weights: NDArray[np.float32],
        alpha: float,
        mirrored: bool,
    ) -> tuple[float, int]: ...
    def relate(
        self,
        rows: NDArray[np.int32],
        columns: NDArray[np.int32],
        strengths: NDArray[np.float32],
        rate: float,
        margin: float,
    ) -> float: ...
