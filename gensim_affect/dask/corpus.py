"""Cuts text files into parts that workers read, count and encode. The client sees only sizes and counts."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import IO, Any, NamedTuple

import fsspec
import numpy as np
from numpy.typing import NDArray

from ..corpus.files import BLOCK_BYTES, FileReader, count_file
from ..corpus.iterables import Scan
from ..threads import Workers
from .cluster import Cluster, Future, Parcel

LARGEST_PART_BYTES = 64 << 20
LINE_END = re.compile(rb"[\r\n]")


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
    """The whole lines that start within these bytes. The byte before them tells whether the first one does.

    A cut between a CR and its LF makes an empty line, which is no text.
    """
    file.seek(max(start - 1, 0))
    text = file.read(size + (start > 0))
    if start:
        first_break = LINE_END.search(text, 0, len(text) - 1)
        text = text[first_break.end() :] if first_break else b""
    blocks = [text]
    while blocks[-1] and not blocks[-1].endswith((b"\r", b"\n")):
        block = file.read(BLOCK_BYTES)
        line_end = LINE_END.search(block)
        blocks.append(block[: line_end.end()] if line_end else block)
    return b"".join(blocks)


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


Encoded = tuple[NDArray[np.int32], NDArray[np.int64]]  # token ids, and where each text ends


def encode(part: Part, vocabulary: Parcel) -> Encoded:
    words = vocabulary.open()
    with part.open() as file, Workers(1) as workers, closing(FileReader(file, words, passes=1)) as reader:
        batches = list(reader.batches(workers))
    ends = [batch.ends.astype(np.int64) + batch.words_before for batch in batches]
    return np.concatenate([batch.tokens for batch in batches]), np.concatenate(ends)
