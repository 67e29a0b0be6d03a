"""Gives a corpus's texts in a random order, so that training does not learn how they were sorted."""

import tempfile
from collections.abc import Iterator

import numpy as np

from ..threads import Workers
from .batches import Batch, Reader, ranges, starts_of

BATCH_TOKENS = 50_000


class ShuffledReader:
    """Reads the corpus once. Its token ids wait in a temporary file, and every epoch has the same order."""

    def __init__(self, reader: Reader, seed: int) -> None:
        self.reader = reader
        self.seed = seed
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 (outlives this call)
        self.is_read = False

    def batches(self, workers: Workers) -> Iterator[Batch]:
        if not self.is_read:
            self._read(workers)
        if not len(self.lengths):
            yield Batch(np.empty(0, np.int32), np.empty(0, np.int32), texts_after=self.texts)
            return
        tokens = np.memmap(self.file, np.int32, "r")
        starts = starts_of(self.lengths.cumsum())
        tag_starts = starts_of(self.tag_counts.cumsum())
        order = np.random.default_rng(self.seed).permutation(len(self.lengths))
        batch_numbers = starts_of(self.lengths[order].cumsum()) // BATCH_TOKENS
        texts_per_piece = self.texts / len(order)

        words = 0
        for places in np.split(np.arange(len(order)), np.flatnonzero(np.diff(batch_numbers)) + 1):
            pieces = order[places]
            ids = np.asarray(tokens[ranges(starts[pieces], self.lengths[pieces])])
            ends = self.lengths[pieces].cumsum(dtype=np.int32)
            batch = Batch(
                ids, ends, np.asarray(places * texts_per_piece), words, round((places[-1] + 1) * texts_per_piece)
            )
            if len(self.tag_counts):
                tag_ends = self.tag_counts[pieces].cumsum()
                spans = np.column_stack([starts_of(tag_ends), tag_ends]).astype(np.int32)
                rows = self.tag_rows[ranges(tag_starts[pieces], self.tag_counts[pieces])]
                batch = batch._replace(tag_rows=rows, tag_spans=spans)
            yield batch
            words += len(ids)

    def close(self) -> None:
        self.reader.close()
        self.file.close()

    def _read(self, workers: Workers) -> None:
        lengths = [np.empty(0, np.int32)]
        tag_counts = [np.empty(0, np.int32)]
        tag_rows = [np.empty(0, np.int32)]
        self.texts = 0
        for batch in self.reader.batches(workers):
            self.file.write(batch.tokens.tobytes())
            lengths.append(np.diff(batch.ends, prepend=np.int32(0)))
            if batch.tag_spans is not None and batch.tag_rows is not None:
                starts, stops = batch.tag_spans.T
                tag_counts.append(stops - starts)
                tag_rows.append(batch.tag_rows[ranges(starts, stops - starts)])
            self.texts = batch.texts_after
        self.file.flush()
        self.lengths = np.concatenate(lengths)
        self.tag_counts = np.concatenate(tag_counts)
        self.tag_rows = np.concatenate(tag_rows)
        self.is_read = True
