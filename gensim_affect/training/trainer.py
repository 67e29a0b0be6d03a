"""Feeds batches to a kernel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..kernels.rows import Rows
from ..kernels.windows import WindowKernel
from .batches import Batch
from .ngrams import RunIndex


@dataclass(frozen=True)
class Trainer:
    kernel: WindowKernel
    terms: list[str]  # the term to which each row of the kernel's losses belongs
    tags: Rows | None = None
    runs: RunIndex | None = None

    def train(
        self, batch: Batch, alphas: NDArray[np.float32], streams: NDArray[np.uint64]
    ) -> tuple[int, NDArray[np.float64]]:
        if self.runs:
            # A text grows by this factor, so its stream must too.
            batch, streams = self.runs.expand(batch), streams * np.uint64(self.runs.longest)
        return self.kernel.train(batch.tokens, batch.ends, alphas, streams, self.tags, batch.tag_rows, batch.tag_spans)
