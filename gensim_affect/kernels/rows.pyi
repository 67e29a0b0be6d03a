import numpy as np
from numpy.typing import ArrayLike, NDArray

class Rows:
    def __init__(self, vectors: NDArray[np.float32], locks: ArrayLike = ...) -> None: ...

def address_of(matrix: NDArray[np.float32]) -> int: ...

class Hashes:
    def __init__(self, matrix: NDArray[np.float32]) -> None: ...
    def any_changed(self, rows: NDArray[np.int32], other: int) -> bool: ...

class Restorer:
    def __init__(
        self,
        signatures: NDArray[np.float32],
        probes: NDArray[np.float32],
        rows: NDArray[np.intp],
        vectors: NDArray[np.float32],
        axes: NDArray[np.float32],
        direction_tolerance: float,
        length_tolerance: float,
    ) -> None: ...
    def restore(self, matrix: NDArray[np.float32], earlier: NDArray[np.intp]) -> list[tuple[int, float]]: ...
