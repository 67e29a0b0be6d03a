"""Gives a corpus's texts in a random order, so that training does not learn how they were sorted."""

import math
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..threads import Workers
from .batches import Batch, Reader, batch_size, ranges, starts_of
from .scratch import HELD_TOKENS


class Ragged(NamedTuple):
    """Rows of any lengths, end to end."""

    values: NDArray[np.int32]
    starts: NDArray[np.int64]
    lengths: NDArray[np.int32]

    @classmethod
    def of(cls, values: NDArray[np.int32], lengths: list[NDArray[np.int32]]) -> "Ragged":
        joined = _joined(lengths)
        return cls(values, starts_of(joined.cumsum()), joined)

    def take(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The values of some rows, and where each ends among them."""
        lengths = self.lengths[rows]
        return np.asarray(self.values[ranges(self.starts[rows], lengths)]), lengths.cumsum(dtype=np.int32)


class StoredPass:
    """One pass over a corpus. A long one's token ids wait in a temporary file that has no name."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        self.unread = iter(batches)
        self.held: list[NDArray[np.int32]] = []
        self.file: IO[bytes] | None = None
        self.lengths: list[NDArray[np.int32]] = []
        self.tag_counts: list[NDArray[np.int32]] = []
        self.tag_rows: list[NDArray[np.int32]] = []
        self.words = 0
        self.texts = 0

    def read(self, words: float = math.inf) -> None:
        """Go on until so many words are stored."""
        while self.words < words and (batch := next(self.unread, None)):
            self.held.append(batch.tokens)
            self.lengths.append(np.diff(batch.ends, prepend=np.int32(0)))
            if batch.tag_spans is not None and batch.tag_rows is not None:
                starts, stops = batch.tag_spans.T
                self.tag_counts.append(stops - starts)
                self.tag_rows.append(batch.tag_rows[ranges(starts, stops - starts)])
            self.words += len(batch.tokens)
            self.texts = batch.texts_after
            if self.words > HELD_TOKENS:
                self._write_held()

    def shuffled(self, seed: int, batch_words: int, workers: Workers) -> Iterator[Batch]:
        self.read()
        if not self.words:
            return iter([Batch(np.empty(0, np.int32), np.empty(0, np.int32), texts_after=self.texts)])
        tokens = Ragged.of(np.memmap(self.file, np.int32, "r") if self.file else _joined(self.held), self.lengths)
        tags = Ragged.of(_joined(self.tag_rows), self.tag_counts)
        order = np.random.default_rng(seed).permutation(len(tokens.lengths))
        positions = starts_of(tokens.lengths[order].cumsum())
        texts_per_piece = self.texts / len(order)

        def batch_of(places: NDArray[np.int64]) -> Batch:
            ids, ends = tokens.take(order[places])
            texts_after = round((places[-1] + 1) * texts_per_piece)
            batch = Batch(ids, ends, np.asarray(places * texts_per_piece), int(positions[places[0]]), texts_after)
            if not len(tags.lengths):
                return batch
            rows, tag_ends = tags.take(order[places])
            return batch._replace(
                tag_rows=rows, tag_spans=np.column_stack([starts_of(tag_ends), tag_ends]).astype(np.int32)
            )

        batch_numbers = positions // batch_size(batch_words, self.words)
        groups = np.split(np.arange(len(order)), np.flatnonzero(np.diff(batch_numbers)) + 1)
        # The calling thread alone could not feed many workers.
        return workers.stream(batch_of, groups) if self.file else map(batch_of, groups)

    def close(self) -> None:
        if self.file:
            with suppress(OSError):  # closing retries a write that failed
                self.file.close()

    def _write_held(self) -> None:
        try:
            self.file = self.file or tempfile.TemporaryFile()  # noqa: SIM115 (outlives this call)
            self.file.writelines(tokens.tobytes() for tokens in self.held)
            self.file.flush()
        except OSError as error:
            raise OSError(
                f"shuffling needs 4 bytes for each token in the temporary folder ({error}). Set TMPDIR to a folder "
                "with room, or pass shuffle=False to train if the corpus is in no order"
            ) from error
        self.held = []


class ShuffledReader:
    """Every epoch has the same order. A corpus that `is_fixed` is read once, and any other for each epoch.

    A whole pass must be read before it can train, so `passes_ahead` of them are each read while the last one trains.
    """

    def __init__(self, reader: Reader, seed: int, batch_words: int, is_fixed: bool, passes_ahead: int = 0) -> None:
        self.reader = reader
        self.seed = seed
        self.batch_words = batch_words
        self.is_fixed = is_fixed
        self.passes_ahead = 0 if is_fixed else passes_ahead
        self.current: StoredPass | None = None
        self.upcoming: StoredPass | None = None

    def batches(self, workers: Workers) -> Iterator[Batch]:
        if self.current and not self.is_fixed:
            self.current.close()
            self.current = self.upcoming
            self.upcoming = None
        self.current = self.current or StoredPass(self.reader.batches(workers))
        batches = self.current.shuffled(self.seed, self.batch_words, workers)
        if self.passes_ahead:
            self.passes_ahead -= 1
            self.upcoming = StoredPass(self.reader.batches(workers))
        for batch in batches:
            yield batch
            if self.upcoming:
                self.upcoming.read(batch.words_before)

    def close(self) -> None:
        self.reader.close()
        for stored in filter(None, [self.current, self.upcoming]):
            stored.close()


def _joined(arrays: list[NDArray[np.int32]]) -> NDArray[np.int32]:
    return np.concatenate([np.empty(0, np.int32), *arrays])
