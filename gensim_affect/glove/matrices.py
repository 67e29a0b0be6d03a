"""Takes co-occurrence counts that another program made."""

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import smart_open
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from ..corpus.files import FilePath, decode
from .cells import BLOCK_CELLS, CELL, EXACT_CELL, CellStore, as_block

Triplets = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]  # rows, columns, counts


class Counted(NamedTuple):
    words: list[Any]
    word_counts: NDArray[np.int64]
    cells: CellStore
    mirrored: bool  # each cell off the diagonal also stands for its mirror image


def from_matrix(
    matrix: Any, dictionary: Mapping[Any, int], counts: Mapping[Any, int] | None, memory_bytes: int
) -> Counted:
    size = len(dictionary)
    cells = coo_array(csr_array(matrix, dtype=np.float64))  # sums a cell that is listed twice
    if cells.shape != (size, size) or sorted(dictionary.values()) != list(range(size)):
        raise ValueError(
            f"the matrix must be square, and the dictionary must give each of its rows one word: the matrix has "
            f"shape {cells.shape}, and the dictionary has {size} words for {len(set(dictionary.values()))} numbers"
        )
    words = sorted(dictionary, key=dictionary.__getitem__)
    rows, columns, values = _usable((cells.row, cells.col, cells.data), words)
    mirrored = bool((rows <= columns).all() or (rows >= columns).all())
    if counts is None:
        word_counts = np.ceil(np.bincount(rows, values, size) + np.bincount(columns, values, size)).clip(1, 2**62)
    elif missing := [word for word in words if word not in counts]:
        raise ValueError(f"counts lacks {len(missing)} words of the dictionary, such as {missing[0]!r}")
    else:
        word_counts = np.array([counts[word] for word in words])
    order = np.argsort(-word_counts, kind="stable")
    ranks = np.argsort(order).astype(np.int32)
    rows = ranks[rows]
    columns = ranks[columns]
    if mirrored:
        rows, columns = np.maximum(rows, columns), np.minimum(rows, columns)
    parts = np.array_split(np.argsort(rows, kind="stable"), len(rows) // BLOCK_CELLS + 1)
    store = _stored(((rows[part], columns[part], values[part]) for part in parts), memory_bytes)
    return Counted([words[at] for at in order], word_counts[order].astype(np.int64), store, mirrored)


def from_stanford(vocabulary_path: FilePath, cells_path: FilePath, memory_bytes: int) -> Counted:
    counts = _stanford_vocabulary(vocabulary_path)
    words = list(counts)
    store = _stored(_stanford_cells(cells_path, words), memory_bytes)
    return Counted(words, np.fromiter(counts.values(), np.int64), store, mirrored=False)


def _stanford_vocabulary(path: FilePath) -> dict[str, int]:
    with smart_open.open(os.fspath(path), "rb") as file:
        lines = decode(file.read(), path).removeprefix("\ufeff").replace("\r", "\n").split("\n")
    counts: dict[str, int] = {}
    for line in filter(None, (line.replace("\t", " ").strip(" ") for line in lines)):
        word, _, count = line.partition(" ")
        if not count.strip().isdecimal() or word in counts:
            raise ValueError(f"{path} must have a new word, a space and a count on each line, not {line[:80]!r}")
        counts[word] = int(count)
    return counts


def _stanford_cells(path: FilePath, words: Sequence[str]) -> Iterator[Triplets]:
    with smart_open.open(os.fspath(path), "rb") as file:
        while data := file.read(max(BLOCK_CELLS, len(words)) * EXACT_CELL.itemsize):
            if len(data) % EXACT_CELL.itemsize:
                raise ValueError(
                    f"{path} ends inside a record: it is cut short, or Stanford's cooccur did not write it"
                )
            records = np.frombuffer(data, EXACT_CELL)
            rows = records["row"] - 1
            columns = records["column"] - 1
            if min(rows.min(), columns.min()) < 0 or max(rows.max(), columns.max()) >= len(words):
                raise ValueError(f"{path} numbers words outside 1 to {len(words)}: it is not of this vocabulary")
            yield _usable((rows, columns, records["count"]), words)


def _usable(cells: Triplets, words: Sequence[Hashable]) -> Triplets:
    """Without the zeros, which GloVe gives no weight."""
    rows, columns, counts = cells
    wrong = np.flatnonzero(~((counts >= 0) & (counts < 1e30)))
    if len(wrong):
        at = wrong[0]
        raise ValueError(
            f"a count must be a number from 0 to 1e30, but {words[rows[at]]!r} with {words[columns[at]]!r} "
            f"has {counts[at]}"
        )
    kept = counts >= np.finfo(np.float32).tiny
    return rows[kept], columns[kept], counts[kept]


def _stored(parts: Iterable[Triplets], memory_bytes: int) -> CellStore:
    store = CellStore(memory_bytes)
    try:
        for part in parts:
            store.append(as_block(*part, CELL))
    except BaseException:
        store.close()
        raise
    return store
