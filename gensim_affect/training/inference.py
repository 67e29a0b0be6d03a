"""Fits a vector to each new text, against a model that does not change."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch
from ..divergence import check_not_diverged
from ..kernels.rows import Rows
from ..kernels.tokens import append_ids
from ..threads import Workers
from .trainer import Trainer

BATCH_TOKENS = 5000  # each trains for every epoch, so batches are small
EPOCH_STRIDE = 1 << 40  # between a text's random streams in two epochs, which is past the longest text


def text_batches(texts: Iterable[Sequence[Hashable]], index: dict[Hashable, int]) -> Iterator[Batch]:
    """Whole texts, empty ones too, so that each has its row in a result."""
    ids = array("i")
    ends = list[int]()
    for text in texts:
        if isinstance(text, str | bytes):
            raise TypeError("a text must be a list of words, not a single string")
        append_ids(ids, text.words if hasattr(text, "tags") else text, index)  # type: ignore[attr-defined]
        ends.append(len(ids))
        if len(ids) + len(ends) >= BATCH_TOKENS:
            yield Batch(np.frombuffer(ids, np.int32), np.array(ends, np.int32))
            ids = array("i")
            ends = []
    yield Batch(np.frombuffer(ids, np.int32), np.array(ends, np.int32))


class Inference:
    """Everything random about a text comes from its tokens and `seed`, never from its neighbours."""

    def __init__(
        self,
        trainer: Trainer,
        size: int,
        tags_each: int,
        seed: int,
        alphas: list[float],
        finish: Callable[[Batch, NDArray[np.float32]], None] | None,
    ) -> None:
        """`finish` may change the vectors of a batch in place."""
        self.trainer = trainer
        self.size = size
        self.tags_each = tags_each
        self.seed = str(seed).encode()
        self.alphas = alphas
        self.finish = finish
        self.is_stopped = False

    def vectors(self, batches: Iterable[Batch], workers: int) -> NDArray[np.float32]:
        if workers == 1:
            return np.concatenate(list(map(self._fit, batches)))
        with Workers(workers) as pool:
            try:
                return np.concatenate(list(pool.stream(self._fit, batches)))
            finally:
                self.is_stopped = True

    def _fit(self, batch: Batch) -> NDArray[np.float32]:
        count = len(batch.ends)
        vectors = np.zeros((count, self.size), dtype=np.float32)
        streams = np.zeros(count, dtype=np.uint64)
        for number, (start, end) in enumerate(pairwise([0, *batch.ends.tolist()])):
            tokens = batch.tokens[start:end]
            if any(token >= 0 for token in tokens.data):
                seed = int.from_bytes(blake2b(self.seed + tokens.tobytes(), digest_size=8).digest(), "little")
                streams[number] = seed
                vectors[number] = np.random.default_rng(seed).uniform(-1, 1, self.size) / self.size
        self._train(self.trainer.ngrams.expand(batch) if self.trainer.ngrams else batch, vectors, streams)
        check_not_diverged([vectors])
        if self.finish:
            self.finish(batch, vectors)
        return vectors

    def _train(self, batch: Batch, vectors: NDArray[np.float32], streams: NDArray[np.uint64]) -> None:
        """A call of the kernel costs more than a short text does, so a small batch gives several epochs to each."""
        tags = Rows(vectors)
        step = max(1, BATCH_TOKENS // (len(batch.tokens) + len(batch.ends) + 1))
        for first in range(0, len(self.alphas), step):
            if self.is_stopped:
                break
            alphas = self.alphas[first : first + step]
            self.trainer.kernel.infer(
                batch.tokens, batch.ends, streams, tags, self.tags_each, alphas, EPOCH_STRIDE, first
            )
