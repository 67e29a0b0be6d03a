"""Reads a corpus file: UTF-8, a text a line, tokens between white space, perhaps compressed.

A line ends in LF, CR or both. The texts are those of gensim's LineSentence: blank lines are skipped, and each piece
of a long line counts as a text. Where lines are tags, every line is one text.
"""

import codecs
import os
import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import IO, NamedTuple

import numpy as np
import smart_open
from numpy.typing import NDArray

from ..kernels.tokens import WordTable
from ..threads import Workers
from .batches import PIECE_TOKENS, Batch, piece_ends
from .iterables import Scan
from .scratch import Scratch

FilePath = str | os.PathLike[str]
CorpusFile = FilePath | IO[bytes]  # an open file must be able to seek, and is read from its start
Fingerprint = tuple[int, int]  # a number of bytes, and their CRC-32

BLOCK_BYTES = 1 << 18  # a few milliseconds of training
COUNTING_BLOCK_BYTES = 1 << 21  # larger, since merging a block's counts is serial
LONGEST_TOKEN_BYTES = 1 << 20


def read_blocks(path: CorpusFile, size: int) -> Iterator[bytes]:
    """The file in blocks of about `size` bytes that split no token. Lines end in LF, and so does the last block."""
    with _opened(path) as file:
        rest = file.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8)
        last = rest
        while block := file.read(size):
            last = block = rest + block
            # Checked a stretch at a time, so that the limit holds wherever a block ends.
            start = 0
            while len(block) - start > LONGEST_TOKEN_BYTES:
                if not (start := _after_last_space(block, start, start + LONGEST_TOKEN_BYTES + 1)):
                    raise ValueError(f"{path} runs for more than {LONGEST_TOKEN_BYTES:,} bytes without a space")
            cut = _after_last_space(block, 0, len(block) - block.endswith(b"\r"))  # an LF may follow
            rest = block[cut:]
            yield _with_line_feeds(block[:cut])
        yield _with_line_feeds(rest + b"\n" if last and not last.endswith(b"\n") else rest)


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _after_last_space(block: bytes, start: int, end: int) -> int:
    """0 if there is none."""
    return 1 + max(block.rfind(space, start, end) for space in b"\n \t\r")


def fingerprint(path: CorpusFile) -> Fingerprint:
    """Of the file's bytes as they are stored, so that a compressed file need not be unpacked."""
    size = 0
    checksum = 0
    with _opened(path, compression="disable") as file:
        while block := file.read(COUNTING_BLOCK_BYTES):
            size += len(block)
            checksum = zlib.crc32(block, checksum)
    return size, checksum


class Lines(NamedTuple):
    total: int
    text: Fingerprint
    has_prefix: bool


def survey_lines(path: CorpusFile, prefix: Fingerprint | None = None) -> Lines:
    """Count the lines, and tell whether the text begins with one that has the fingerprint `prefix`."""
    prefix_size, prefix_checksum = prefix or (0, 0)
    has_prefix = not prefix_size
    total = 0
    size = 0
    checksum = 0
    for block in read_blocks(path, BLOCK_BYTES):
        if size < prefix_size <= size + len(block):
            has_prefix = zlib.crc32(block[: prefix_size - size], checksum) == prefix_checksum
        total += block.count(b"\n")
        size += len(block)
        checksum = zlib.crc32(block, checksum)
    return Lines(total, (size, checksum), has_prefix)


def _opened(path: CorpusFile, **options: str) -> AbstractContextManager[IO[bytes]]:
    if isinstance(path, str | os.PathLike):
        opened: IO[bytes] = smart_open.open(os.fspath(path), "rb", **options)
        return opened
    path.seek(0)
    return nullcontext(path)


class Pieces:
    """Finds whole pieces in successive blocks. Tokens that do not yet fill one wait for the next block."""

    def __init__(self) -> None:
        self.waiting = 0

    def ends(self, line_ends: NDArray[np.int32]) -> NDArray[np.int32]:
        """Piece ends, counted from the first waiting token. The last line is one that goes on."""
        line_ends = line_ends + self.waiting
        self.waiting = int(line_ends[-1] - (line_ends[-2] if len(line_ends) > 1 else 0)) % PIECE_TOKENS
        line_ends[-1] -= self.waiting
        return piece_ends(line_ends)


def count_file(path: CorpusFile, workers: Workers) -> Scan:
    def count(block: bytes) -> tuple[WordTable, NDArray[np.int32]]:
        table = WordTable()
        return table, table.count(block)

    total = WordTable()
    pieces = Pieces()
    words = texts = 0
    for table, line_ends in workers.stream(count, read_blocks(path, COUNTING_BLOCK_BYTES)):
        total.absorb(table)
        words += int(line_ends[-1])
        texts += len(pieces.ends(line_ends))
    return Scan({decode(word, path): count for word, count in total.items()}, words, texts)


def file_texts(path: CorpusFile) -> Iterator[list[str]]:
    """The file's texts as token lists."""
    pieces = Pieces()
    tokens = list[str]()
    for block in read_blocks(path, BLOCK_BYTES):
        lines = [decode(line, path).split() for line in block.split(b"\n")]
        tokens += [token for line in lines for token in line]
        start = 0
        for end in pieces.ends(np.cumsum([len(line) for line in lines], dtype=np.int32)):
            yield tokens[start:end]
            start = end
        del tokens[:start]


def decode(text: bytes, path: CorpusFile) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        error.reason += f": {path} must be saved as UTF-8, but holds {text[max(0, error.start - 20) :][:40]!r}"
        raise


class FileReader:
    """Encodes the file in the first epoch and, if more follow, keeps the ids in scratch space."""

    def __init__(self, path: CorpusFile, words: Sequence[Hashable], passes: int, tag_lines: bool = False) -> None:
        self.path = path
        self.tag_lines = tag_lines
        self.table = WordTable(word.encode(errors="surrogatepass") if isinstance(word, str) else b"" for word in words)
        self.scratch = Scratch(wanted=passes > 1)

    def batches(self, workers: Workers) -> Iterable[Batch]:
        return self.scratch.replay() if self.scratch.complete else self.scratch.record(self._encode(workers))

    def _encode(self, workers: Workers) -> Iterator[Batch]:
        pieces = Pieces()
        waiting = np.empty(0, dtype=np.int32)
        words = texts = 0
        for tokens, line_ends in workers.stream(self.table.encode, read_blocks(self.path, BLOCK_BYTES)):
            ends = pieces.ends(line_ends)
            numbers = np.arange(len(ends), dtype=np.int32)
            if self.tag_lines:
                owners = texts + line_ends.searchsorted(ends - len(waiting))
                finished = texts + len(line_ends) - 1
            else:
                owners = texts + numbers.astype(np.int64)
                finished = texts + len(ends)
            tokens = np.concatenate([waiting, tokens])
            tokens, waiting = np.split(tokens, [len(tokens) - pieces.waiting])
            batch = Batch(tokens, ends, owners.astype(np.float64), words, finished)
            if self.tag_lines:
                spans = np.column_stack([numbers, numbers + np.int32(1)])
                batch = batch._replace(tag_rows=owners.astype(np.int32), tag_spans=spans)
            yield batch
            words += len(tokens)
            texts = finished

    def close(self) -> None:
        self.scratch.close()
