"""Feeds batches to a kernel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch
from ..corpus.ngrams import NgramIndex
from ..kernels.rows import Rows
from ..kernels.windows import WindowKernel


@dataclass(frozen=True)
class Trainer:
    kernel: WindowKernel
    terms: list[str]  # the term to which each row of the kernel's losses belongs
    tags: Rows | None = None
    ngrams: NgramIndex | None = None

    def train(
        self, batch: Batch, alphas: NDArray[np.float32], streams: NDArray[np.uint64]
    ) -> tuple[int, NDArray[np.float64]]:
        if self.ngrams:
            # A text grows by this factor, so its stream must too.
            batch = self.ngrams.expand(batch)
            streams = streams * np.uint64(self.ngrams.longest)
        return self.kernel.train(batch.tokens, batch.ends, alphas, streams, self.tags, batch.tag_rows, batch.tag_spans)
