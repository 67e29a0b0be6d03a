"""The batch of token ids that every reader yields and every kernel takes."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..threads import Workers

# Longer texts train in pieces, so that threads share them and the learning rate falls along them.
# gensim's LineSentence cuts at the same length.
PIECE_TOKENS = 10_000


class Batch(NamedTuple):
    tokens: NDArray[np.int32]  # -1 for a word outside the vocabulary
    ends: NDArray[np.int32]  # where each piece ends in `tokens`
    places: NDArray[np.float64] = np.zeros(0)  # texts before each piece, with a fraction inside a long text
    words_before: int = 0
    texts_after: int = 0  # texts finished once this batch is
    tag_rows: NDArray[np.int32] | None = None
    tag_spans: NDArray[np.int32] | None = None  # where each piece's tags start and end in `tag_rows`


class Reader(Protocol):
    def batches(self, workers: Workers) -> Iterable[Batch]:
        """One pass over the corpus."""

    def close(self) -> None: ...


def batch_size(least: int, words: int) -> int:
    """Handing over a batch takes time, so batches grow once a corpus of so many words is long enough to share out."""
    return max(min(least, 100 * PIECE_TOKENS), min(words // 32, 20 * PIECE_TOKENS), 1)


def piece_ends(text_ends: NDArray[np.integer]) -> NDArray[np.int32]:
    """Where pieces end, once empty texts are dropped and long ones are cut."""
    lengths = text_ends - starts_of(text_ends)
    long = lengths > PIECE_TOKENS
    if not long.any():
        return text_ends[lengths > 0].astype(np.int32)
    cuts = [
        np.arange(end - length + PIECE_TOKENS, end, PIECE_TOKENS)
        for end, length in zip(text_ends[long], lengths[long], strict=True)
    ]
    return np.sort(np.concatenate([text_ends[lengths > 0], *cuts])).astype(np.int32)


def starts_of(ends: NDArray[np.integer]) -> NDArray[np.int64]:
    starts = np.zeros(len(ends), dtype=np.int64)
    starts[1:] = ends[:-1]
    return starts


def ranges(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """start, start + 1 and so on, for each range, end to end."""
    return np.arange(lengths.sum()) + (starts - starts_of(lengths.cumsum())).repeat(lengths)
