"""Opens files, compressed files and the standard streams."""

import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import smart_open

from ..atomic import replacing

STANDARD_INPUT = "-"
LONGEST_LINE = 10_000_000  # characters


def format_suffix(path: str | Path) -> str:
    """The suffix that names the format: ".csv" for "a.CSV.gz"."""
    return Path(re.sub(r"\.(gz|bz2|xz)$", "", Path(path).name.lower())).suffix


@dataclass(frozen=True)
class Source:
    """A file to read. `name` is what messages call it."""

    path: str
    name: str
    encoding: str = "utf-8"

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        """The file's bytes, decompressed."""
        if self.path == STANDARD_INPUT:
            yield sys.stdin.buffer
            return
        if not Path(self.path).exists():
            raise FileNotFoundError(f"there is no file {self.name}")
        with smart_open.open(self.path, "rb") as file:
            yield file

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """The file's text, without a byte-order mark. `newline` is as for `open`."""
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        with self.open_bytes() as data, io.TextIOWrapper(data, encoding, newline=newline) as file:
            try:
                yield file
            except UnicodeError as error:
                raise ValueError(
                    f"{self.name} is not {self.encoding} text: name its --encoding, such as cp1252 or utf-16"
                ) from error

    def lines(self) -> Iterator[str]:
        """Each line, with the CR, LF or CRLF that ends it."""
        with self.open_text(newline="") as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), start=1):
                if len(line) > LONGEST_LINE:
                    raise ValueError(f"{self.name}, line {number}: a line may have up to {LONGEST_LINE:,} characters")
                yield line

    def starts_with(self, prefix: bytes) -> bool:
        """Whether these are the file's first bytes."""
        with self.open_bytes() as file:
            return file.read(len(prefix)) == prefix


def source_at(path: str, encoding: str) -> Source:
    """The file at `path`, or standard input for "-"."""
    return Source(path, "standard input" if path == STANDARD_INPUT else path, encoding)


@contextmanager
def rereadable(source: Source) -> Iterator[Source]:
    """The source itself if it is a file. A pipe can be read only once, so it is copied to a temporary file."""
    if source.path != STANDARD_INPUT and Path(source.path).is_file():
        yield source
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "input"
        with source.open_bytes() as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield Source(str(copy), source.name, source.encoding)


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that replaces `path` once it is whole. The suffix chooses its compression."""
    if path is None:
        yield sys.stdout.buffer
        return
    with replacing(path) as new, smart_open.open(new, "wb") as file:
        yield file
