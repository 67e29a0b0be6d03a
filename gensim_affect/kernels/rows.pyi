import numpy as np
from numpy.typing import ArrayLike, NDArray

class Rows:
    def __init__(self, vectors: NDArray[np.float32], locks: ArrayLike = ...) -> None: ...
