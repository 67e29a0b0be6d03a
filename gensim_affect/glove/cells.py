"""Holds the cells of a co-occurrence matrix: in memory up to a budget, and past it on disk."""

import mmap
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from ..spill import SpillFile

CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f4")])
EXACT_CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])  # for counts still to be summed
BLOCK_CELLS = 1 << 17

Cells = NDArray[np.void]


def as_block(rows: NDArray[Any], columns: NDArray[Any], counts: NDArray[Any], dtype: np.dtype[np.void]) -> Cells:
    """These cells by column and then by row, with repeats summed.

    Where the rows are few, any slice of the block is then a tile whose vectors fit in the cache.
    """
    size = 1 + max(rows.max(initial=0), columns.max(initial=0))
    matrix = coo_array((counts, (rows, columns)), shape=(size, size)).tocsc().tocoo(copy=False)
    block = np.empty(matrix.nnz, dtype)
    block["row"] = matrix.row
    block["column"] = matrix.col
    block["count"] = matrix.data
    return block


class CellStore:
    """Numbered blocks of cells."""

    def __init__(self, memory_bytes: int, dtype: np.dtype[np.void] = CELL) -> None:
        self.room = memory_bytes
        self.dtype = dtype
        self.blocks: list[Cells | int] = []  # the cells, or their place in the file
        self.lengths: list[int] = []
        self.spill = SpillFile()
        self.closed = False

    def append(self, block: Cells) -> None:
        self.room -= block.nbytes
        self.blocks.append(block if self.room >= 0 or not len(block) else self._write(block))
        self.lengths.append(len(block))

    def read(self, number: int, start: int = 0, stop: int | None = None) -> Cells:
        """A slice of a block. Threads, and processes made by fork, may read at once."""
        self._check_open()
        block = self.blocks[number]
        if not isinstance(block, int):
            return block[start:stop]
        assert self.spill.file
        start, stop, _ = slice(start, stop).indices(self.lengths[number])
        first = block + start * self.dtype.itemsize
        end = block + stop * self.dtype.itemsize
        skipped = first - first % mmap.ALLOCATIONGRANULARITY
        # A mapping shares no file position, and closing it at once keeps it out of the memory budget.
        with mmap.mmap(self.spill.file.fileno(), end - skipped, access=mmap.ACCESS_READ, offset=skipped) as mapped:
            return np.frombuffer(mapped[first - skipped :], self.dtype)

    def __iter__(self) -> Iterator[Cells]:
        self._check_open()
        return map(self.read, range(len(self.lengths)))

    def __len__(self) -> int:
        return sum(self.lengths)

    def close(self) -> None:
        self.closed = True
        self.blocks.clear()
        self.spill.close()

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("these co-occurrence counts were closed")

    def _write(self, block: Cells) -> int:
        try:
            return self.spill.append([block.data])
        except OSError as error:
            self.close()
            raise OSError(
                error.errno,
                f"the co-occurrence counts are past memory_mb, and writing them to {tempfile.gettempdir()} failed "
                f"({error.strerror}). Free some space, set TMPDIR, or raise memory_mb",
            ) from error
