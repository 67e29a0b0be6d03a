from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .rows import Rows

def ngram_buckets(
    words: Iterable[Hashable], min_n: int, max_n: int, bucket_count: int
) -> tuple[NDArray[np.int64], NDArray[np.uint32]]: ...

class Subwords:
    words: int
    def __init__(self, table: Rows, starts: ArrayLike, buckets: ArrayLike) -> None: ...
    def sums(self, own: Rows | None = ...) -> NDArray[np.float32]: ...
    def add(self, changes: NDArray[np.uint16], scale: float) -> None: ...
    def fit(
        self,
        targets: NDArray[np.float32],
        target_rows: NDArray[np.int64],
        changes: NDArray[np.uint16],
        penalties: NDArray[np.float32],
        order: NDArray[np.int64],
    ) -> None: ...
