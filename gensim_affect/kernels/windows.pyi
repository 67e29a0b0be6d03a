from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .kept import Sampler
from .rows import Rows
from .subwords import Subwords
from .targets import Targets

class WindowKernel:
    def __init__(
        self,
        words: Rows,
        sampler: Sampler,
        sources: Iterable[Targets],
        layout: str,
        *,
        pad: int = ...,
        compute_loss: bool = ...,
        frozen: bool = ...,
        subwords: Subwords | None = ...,
    ) -> None: ...
    def expect_threads(self, count: int) -> None: ...
    def publish(self) -> None: ...
    def stop(self) -> None: ...
    def infer(
        self,
        tokens: NDArray[np.int32],
        ends: NDArray[np.int32],
        streams: NDArray[np.uint64],
        vectors: Rows,
        tags_each: int,
        alphas: list[float],
        epoch_stride: int,
        first_epoch: int,
    ) -> None: ...
    def train(
        self,
        tokens: NDArray[np.int32],
        ends: NDArray[np.int32],
        alphas: NDArray[np.float32],
        streams: NDArray[np.uint64],
        tags: Rows | None = ...,
        tag_rows: NDArray[np.int32] | None = ...,
        tag_spans: NDArray[np.int32] | None = ...,
    ) -> tuple[int, NDArray[np.float64]]: ...
