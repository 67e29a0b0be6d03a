"""A temporary file for what does not fit in memory."""

import tempfile
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import IO


class SpillFile:
    """It is made by the first write. It has no name, so the system removes it even if the process is killed."""

    def __init__(self) -> None:
        self.file: IO[bytes] | None = None

    def append(self, parts: Iterable[bytes | memoryview]) -> int:
        """Write the parts, and return where the first one starts. A full disk raises OSError now, and not later."""
        if self.file is None:
            self.file = tempfile.TemporaryFile()  # noqa: SIM115 (outlives this call)
            weakref.finalize(self, _close, self.file)
        start = self.file.tell()
        self.file.writelines(parts)
        self.file.flush()
        return start

    def close(self) -> None:
        if self.file is not None:
            _close(self.file)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing retries a write that failed
        file.close()
