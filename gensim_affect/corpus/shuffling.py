"""Gives a corpus's texts in a random order, so that training does not learn how they were sorted."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..spill import SpillFile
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
    """One pass over a corpus. A long one's token ids wait in a temporary file."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        self.unread = iter(batches)
        self.held: list[NDArray[np.int32]] = []
        self.spill = SpillFile()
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

    def tokens(self) -> Ragged:
        """A row for each piece of text."""
        file = self.spill.file
        return Ragged.of(np.memmap(file, np.int32, "r") if file else _joined(self.held), self.lengths)

    def tags(self) -> Ragged:
        """A row for each piece of text, or no rows if the corpus has no tags."""
        return Ragged.of(_joined(self.tag_rows), self.tag_counts)

    def _write_held(self) -> None:
        try:
            self.spill.append(tokens.tobytes() for tokens in self.held)
        except OSError as error:
            raise OSError(
                f"shuffling needs 4 bytes for each token in the temporary folder ({error}). Set TMPDIR to a folder "
                "with room, or pass shuffle=False to train if the corpus is in no order"
            ) from error
        self.held = []


class ShuffledPass:
    """The pieces of a whole pass in a random order, cut into batches."""

    def __init__(self, stored: StoredPass, seed: int, batch_words: int) -> None:
        self.texts = stored.texts
        self.is_on_disk = stored.spill.file is not None
        self.tokens = stored.tokens()
        self.tags = stored.tags()
        self.order = np.random.default_rng(seed).permutation(len(self.tokens.lengths))
        self.positions = starts_of(self.tokens.lengths[self.order].cumsum())
        batch_numbers = self.positions // batch_size(batch_words, stored.words)
        self.groups = np.split(np.arange(len(self.order)), np.flatnonzero(np.diff(batch_numbers)) + 1)

    def batches(self, workers: Workers) -> Iterator[Batch]:
        if not len(self.order):
            return iter([Batch(np.empty(0, np.int32), np.empty(0, np.int32), texts_after=self.texts)])
        # The calling thread alone could not feed many workers from a file.
        return workers.stream(self._batch, self.groups) if self.is_on_disk else map(self._batch, self.groups)

    def _batch(self, places: NDArray[np.int64]) -> Batch:
        """The pieces at these places in the new order."""
        pieces = self.order[places]
        texts_per_piece = self.texts / len(self.order)
        ids, ends = self.tokens.take(pieces)
        words_before = int(self.positions[places[0]])
        texts_after = round((places[-1] + 1) * texts_per_piece)
        batch = Batch(ids, ends, np.asarray(places * texts_per_piece), words_before, texts_after)
        if not len(self.tags.lengths):
            return batch
        rows, tag_ends = self.tags.take(pieces)
        spans = np.column_stack([starts_of(tag_ends), tag_ends]).astype(np.int32)
        return batch._replace(tag_rows=rows, tag_spans=spans)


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
        self.shuffled: ShuffledPass | None = None

    def batches(self, workers: Workers) -> Iterator[Batch]:
        if self.shuffled is None or not self.is_fixed:
            self.shuffled = self._next_pass(workers)
        batches = self.shuffled.batches(workers)
        if self.passes_ahead:
            self.passes_ahead -= 1
            self.upcoming = StoredPass(self.reader.batches(workers))
        for batch in batches:
            yield batch
            if self.upcoming:
                self.upcoming.read(batch.words_before)

    def close(self) -> None:
        self.reader.close()
        self.shuffled = None
        for stored in filter(None, [self.current, self.upcoming]):
            stored.spill.close()

    def _next_pass(self, workers: Workers) -> ShuffledPass:
        self.shuffled = None  # its mapping would keep the last pass on the disk
        if self.current:
            self.current.spill.close()
        self.current = self.upcoming or StoredPass(self.reader.batches(workers))
        self.upcoming = None
        self.current.read()
        return ShuffledPass(self.current, self.seed, self.batch_words)


def _joined(arrays: list[NDArray[np.int32]]) -> NDArray[np.int32]:
    return np.concatenate([np.empty(0, np.int32), *arrays])
