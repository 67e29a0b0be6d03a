"""Keeps one pass of batches: the first in memory, and the rest on disk for as long as there is room."""

import logging
import pickle
import shutil
import tempfile
from collections.abc import Iterable, Iterator

from ..spill import SpillFile
from .batches import Batch

logger = logging.getLogger(__name__)

RESERVED_BYTES = 1 << 30  # left free for other programs
HELD_TOKENS = 2_500_000


class Scratch:
    """Later epochs replay the batches, if they are `wanted` and all of them could be kept."""

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.complete = False
        self.held: list[Batch] = []
        self.spill = SpillFile()
        self.spilled = 0

    def record(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            if self.wanted and batch.words_before < HELD_TOKENS:
                self.held.append(batch)
            elif self.wanted:
                self._write(batch)
            yield batch
        self.complete = self.wanted

    def replay(self) -> Iterator[Batch]:
        yield from self.held
        if file := self.spill.file:
            file.seek(0)
            for _ in range(self.spilled):
                yield pickle.load(file)

    def close(self) -> None:
        self.wanted = self.complete = False
        self.held = []
        self.spill.close()

    def _write(self, batch: Batch) -> None:
        try:
            if shutil.disk_usage(tempfile.gettempdir()).free < RESERVED_BYTES:
                raise OSError("the temporary folder is nearly full")
            self.spill.append([pickle.dumps(batch, protocol=pickle.HIGHEST_PROTOCOL)])
            self.spilled += 1
        except OSError as error:
            logger.info("reading the text again for each epoch, as there is no scratch space: %s", error)
            self.close()
