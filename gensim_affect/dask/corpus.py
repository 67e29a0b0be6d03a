"""Cuts text files into parts that workers read, count and encode. The client sees only sizes and counts."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import IO, Any, NamedTuple

import fsspec
import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch
from ..corpus.files import BLOCK_BYTES, FileReader, count_file
from ..corpus.iterables import Scan
from ..threads import Workers
from .cluster import Cluster, Future, Parcel

LARGEST_PART_BYTES = 64 << 20
BATCH_TOKENS = 50_000
LINE_END = re.compile(rb"\r\n?|\n")


class Part(NamedTuple):
    """The lines of a file that start in a range of its bytes."""

    file: Any  # fsspec's OpenFile
    start: int
    size: int

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.file as whole:
            text = whole if self.file.compression else io.BytesIO(_lines_from(whole, self.start, self.size))
            try:
                yield text
            except ValueError as error:
                raise ValueError(str(error).replace(str(text), self.file.path)) from error


def _lines_from(file: IO[bytes], start: int, size: int) -> bytes:
    """The whole lines that start within these bytes. The byte before them tells whether the first one does."""
    file.seek(max(start - 1, 0))
    text = bytearray(file.read(size + (start > 0)))
    last = len(text) - 1
    # A CR may be only half of a line's end, so one more byte is needed to tell.
    while not ((end := LINE_END.search(text, max(last, 0))) and end.end() < len(text)):
        last = max(last, len(text) - 2)
        if not (block := file.read(BLOCK_BYTES)):
            break
        text += block
    first = LINE_END.search(text) if start else None
    if start and not (first and first.end() <= size):
        return b""
    return bytes(text[first.end() if first else 0 : end.end() if end else None])


def parts_of(files: Any, shards: int) -> list[Part]:
    """`files` is a path, a pattern or an address, or a list of these. A compressed file cannot be cut."""
    names = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not all(isinstance(name, str | os.PathLike) for name in names):
        raise TypeError("files must be paths, patterns or addresses, not texts")
    found = []
    for name in names:
        system, path = fsspec.core.url_to_fs(os.fspath(name))
        # A name that exists is no pattern, even if it has brackets.
        paths = [path] if system.isfile(path) else list(filter(system.isfile, sorted(system.glob(path))))
        if not paths:
            raise FileNotFoundError(f"no file matches {name}")
        found += [(fsspec.core.OpenFile(system, path, compression="infer"), system.size(path)) for path in paths]
    if not found:
        raise ValueError("the list of files is empty")
    total = sum(size for _, size in found)
    parts_per_shard = total // (shards * LARGEST_PART_BYTES) + 1
    step = total // (shards * parts_per_shard) + 1
    parts = []
    for file, size in found:
        if file.compression:
            parts.append(Part(file, 0, size))
        else:
            parts += [Part(file, start, min(step, size - start)) for start in range(0, max(size, 1), step)]
    return parts


def on_each(cluster: Cluster, parts: Sequence[Part], function: Any, *arguments: Any) -> list[Future]:
    """Each part goes to the worker whose shard it will mostly fall in."""
    sizes = np.array([part.size for part in parts])
    shards = ((sizes.cumsum() - sizes / 2) * cluster.shards / (sizes.sum() + 1)).astype(int).tolist()
    return [
        cluster.run(function, cluster.send(part, on=cluster.home(shard)), *arguments, on=cluster.home(shard))
        for part, shard in zip(parts, shards, strict=True)
    ]


def count_words(cluster: Cluster, parts: Sequence[Part], min_count: int) -> Scan:
    """What a local scan of the files, one after another, would give, without the rare words."""
    total = cluster.reduce(_add_scans, on_each(cluster, parts, _scan))
    scan: Scan = cluster.run(_without_rare, total, min_count).result()
    return scan


def _scan(part: Part) -> Scan:
    with part.open() as file, Workers(1) as workers:
        return count_file(file, workers)


def _add_scans(*scans: Scan) -> Scan:
    counts = Counter[Any]()
    for scan in scans:
        counts.update(scan.counts)
    return Scan(counts, sum(scan.words for scan in scans), sum(scan.texts for scan in scans))


def _without_rare(scan: Scan, min_count: int) -> Scan:
    return scan._replace(counts={word: count for word, count in scan.counts.items() if count >= min_count})


class Encoded(NamedTuple):
    """A part's token ids."""

    tokens: NDArray[np.int32]
    ends: NDArray[np.int64]  # of each piece of text
    lines: NDArray[np.int32] | None  # each piece's own, where lines are tags
    line_count: int

    def pieces_before(self, positions: Sequence[int]) -> list[int]:
        """How many pieces belong to texts that end by each position. A document's pieces all go together."""
        counts = self.ends.searchsorted(positions, side="right")
        if self.lines is not None:
            next_lines = np.append(self.lines, self.line_count)[counts]
            counts = self.lines.searchsorted(next_lines)
        return list(counts.tolist())

    def batches(self, start: int, end: int, first_row: int = 0) -> Iterator[Batch]:
        """The texts that end between two positions. `first_row` is the tag of line 0."""
        for first, last in pairwise(self.pieces_before([*range(start, end, BATCH_TOKENS), end])):
            if first == last:
                continue
            before = int(self.ends[first - 1]) if first else 0
            ends = (self.ends[first:last] - before).astype(np.int32)
            batch = Batch(np.array(self.tokens[before : self.ends[last - 1]]), ends, words_before=before)
            if self.lines is not None:
                spans = np.arange(last - first, dtype=np.int32)[:, None] + np.array([0, 1], dtype=np.int32)
                batch = batch._replace(tag_rows=self.lines[first:last] + np.int32(first_row), tag_spans=spans)
            yield batch


class EncodedCorpus:
    """The parts' token ids, which stay on the workers. Positions are counted in tokens from the corpus's start."""

    def __init__(self, cluster: Cluster, parts: list[Future]) -> None:
        self.parts = parts
        words, texts = zip(*cluster.client.gather([cluster.run(_sizes_of, part) for part in self.parts]), strict=True)
        self.starts = list(accumulate(words, initial=0))
        self.first_lines = list(accumulate(texts, initial=0))
        self.words = self.starts[-1]
        self.texts = self.first_lines[-1]

    @classmethod
    def read(cls, cluster: Cluster, parts: Sequence[Part], words: Sequence[Any], tag_lines: bool) -> "EncodedCorpus":
        return cls(cluster, on_each(cluster, parts, encode, cluster.send(Parcel(words)), tag_lines))


def encode(part: Part, vocabulary: Parcel, tag_lines: bool) -> Encoded:
    with part.open() as file, Workers(1) as workers:
        batches = list(FileReader(file, vocabulary.open(), passes=1, tag_lines=tag_lines).batches(workers))
    tokens = np.concatenate([batch.tokens for batch in batches])
    ends = np.concatenate([batch.ends.astype(np.int64) + batch.words_before for batch in batches])
    rows = [batch.tag_rows for batch in batches if batch.tag_rows is not None]
    return Encoded(tokens, ends, np.concatenate(rows) if tag_lines else None, batches[-1].texts_after)


def _sizes_of(part: Encoded) -> tuple[int, int]:
    return len(part.tokens), part.line_count
