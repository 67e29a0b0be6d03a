"""Keeps one pass of batches: the first in memory, and the rest on disk for as long as there is room."""

import logging
import pickle
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO

from .batches import Batch

logger = logging.getLogger(__name__)

RESERVED_BYTES = 1 << 30  # left free for other programs
HELD_TOKENS = 2_500_000


class Scratch:
    """The file has no name, so the system removes it even if the process is killed."""

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted
        self.complete = False
        self.held: list[Batch] = []
        self.file: IO[bytes] | None = None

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
        if not self.file:
            return
        self.file.seek(0)
        while self.file.read(1):
            yield pickle.load(self.file)

    def close(self) -> None:
        self.wanted = self.complete = False
        self.held = []
        if self.file:
            with suppress(OSError):  # closing retries a write that failed
                self.file.close()

    def _write(self, batch: Batch) -> None:
        try:
            if shutil.disk_usage(tempfile.gettempdir()).free < RESERVED_BYTES:
                raise OSError("the temporary folder is nearly full")
            self.file = self.file or tempfile.TemporaryFile()  # noqa: SIM115 (outlives this call)
            self.file.write(b"+")  # says that another batch follows
            pickle.dump(batch, self.file, protocol=pickle.HIGHEST_PROTOCOL)
            self.file.flush()
        except OSError as error:
            logger.info("reading the text again for each epoch, as there is no scratch space: %s", error)
            self.close()
