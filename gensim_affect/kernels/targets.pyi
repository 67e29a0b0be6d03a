import numpy as np
from numpy.typing import ArrayLike, NDArray

class Targets:
    first: int
    gain: float
    cosine_scale: float
    busiest_last: bool
    words: int
    most: int
    repeats: float
    def draw(self, word: int, random: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]: ...

class NegativeSampling(Targets):
    def __init__(self, vectors: NDArray[np.float32], frequencies: ArrayLike, negative: int) -> None: ...

class WeightedRows(Targets):
    def __init__(
        self,
        vectors: NDArray[np.float32],
        starts: ArrayLike,
        indices: ArrayLike,
        weights: ArrayLike,
        *,
        most: int | None = ...,
        gain: float = ...,
        own_vector: bool = ...,
    ) -> None: ...

def alias_table(frequencies: ArrayLike) -> NDArray[np.uint32]: ...
