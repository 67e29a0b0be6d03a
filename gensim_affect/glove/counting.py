"""Counts a corpus's co-occurrences within a memory budget.

The corpus is counted in stretches that fit the budget, and each stretch in groups of rows. With
several stretches, their cells wait on disk and are then summed group by group.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus.batches import Batch, Reader, starts_of
from ..kernels.occurrences import Occurrences
from ..progress import Progress
from ..threads import Workers
from .cells import BLOCK_CELLS, CELL, EXACT_CELL, Cells, CellStore, as_block

SMALLEST_BUDGET = 64
BREAK = -2  # between texts
GROUP_TOKENS = 200_000  # a few milliseconds of counting
THREAD_BYTES_PER_CELL = 120  # a group's working copies, and the results that wait their turn


class Budget(NamedTuple):
    stretch_tokens: int
    kept_bytes: int
    working_bytes: int

    @classmethod
    def of(cls, megabytes: float) -> "Budget":
        """A quarter each for tokens with their index, finished cells and threads. The allocator wastes some too."""
        if not megabytes >= SMALLEST_BUDGET:
            raise ValueError(f"memory_mb must be at least {SMALLEST_BUDGET}, not {megabytes}")
        quarter = int(min(megabytes, 1e9) * 1e6 / 4)
        return cls(min(quarter // 8, 1 << 28), quarter, quarter)


class Stretch(NamedTuple):
    tokens: NDArray[np.int32]
    counted: int  # leading tokens that repeat the last stretch's end
    is_last: bool


def count_cells(
    reader: Reader, word_counts: NDArray[Any], window: int, budget: Budget, workers: int, progress: Progress
) -> CellStore:
    """The lower triangle of the symmetric matrix. The reader's places must tell which text a piece is from."""
    block_cells = max(BLOCK_CELLS, len(word_counts))  # a group also costs time for each word of the vocabulary
    groups = row_groups(word_counts, window, block_cells)
    threads = max(1, min(workers, budget.working_bytes // (block_cells * THREAD_BYTES_PER_CELL)))
    kept = CellStore(budget.kept_bytes)
    with ExitStack() as failure, closing(CellStore(0, EXACT_CELL)) as waiting, Workers(threads) as pool:
        failure.callback(kept.close)
        read = 0
        for stretch in stretches(reader.batches(pool), budget.stretch_tokens, window):
            store = kept if stretch.is_last and not waiting.lengths else waiting
            count = partial(_count_group, Occurrences(stretch.tokens, len(word_counts), window, stretch.counted), store)
            for block in pool.stream(count, groups):
                store.append(block)
                read += (tokens := len(stretch.tokens) // len(groups))
                progress.advance(tokens, min(read / max(word_counts.sum(), 1), 1))
            del count  # or two indexes would be held at once
        if waiting.lengths:
            parts = (range(group, len(waiting.lengths), len(groups)) for group in range(len(groups)))
            for block in pool.stream(partial(_sum_blocks, waiting, block_cells), parts):
                kept.append(block)
        failure.pop_all()
    return kept


def row_groups(word_counts: NDArray[Any], window: int, block_cells: int) -> list[tuple[int, int]]:
    """Runs of rows with few enough cells to hold, and few enough occurrences to share among threads."""
    most_cells = np.minimum(np.arange(len(word_counts)) + 1, 2 * window * word_counts)
    load = np.maximum(most_cells / block_cells, word_counts / max(GROUP_TOKENS, word_counts.sum() / 256))
    firsts = np.flatnonzero(np.diff(np.cumsum(load).astype(np.int64), prepend=-1))
    return list(pairwise([*firsts.tolist(), len(word_counts)]))


def stretches(batches: Iterable[Batch], size: int, window: int) -> Iterator[Stretch]:
    """The known tokens, with breaks between texts, in one buffer that each stretch overwrites."""
    buffer = np.empty(size + window + 2, dtype=np.int32)
    buffer[0] = BREAK
    filled = counted = 1
    last_text = 0
    for batch in batches:
        texts = np.concatenate([[last_text], batch.places.astype(np.int64)])
        last_text = texts[-1]
        tokens = np.insert(batch.tokens, starts_of(batch.ends)[np.diff(texts) != 0], BREAK)
        tokens = tokens[tokens != -1]
        while len(tokens):
            if filled == len(buffer) - 1:
                buffer[filled] = BREAK
                yield Stretch(buffer, counted, is_last=False)
                buffer[1 : window + 1] = buffer[filled - window : filled]
                filled = counted = window + 1
            taken, tokens = np.split(tokens, [len(buffer) - 1 - filled])
            buffer[filled : filled + len(taken)] = taken
            filled += len(taken)
    buffer[filled] = BREAK
    yield Stretch(buffer[: filled + 1], counted, is_last=True)


def _count_group(occurrences: Occurrences, store: CellStore, group: tuple[int, int]) -> Cells:
    return as_block(*occurrences.cells(*group), store.dtype)


def _sum_blocks(store: CellStore, block_cells: int, numbers: range) -> Cells:
    def summed(dtype: np.dtype[np.void]) -> Cells:
        cells = np.concatenate(parts)
        return as_block(cells["row"], cells["column"], cells["count"], dtype)

    parts = list[Cells]()
    added = 0
    for number in numbers:
        if added >= block_cells // 2:
            parts = [summed(EXACT_CELL)]
            added = 0
        parts.append(store.read(number))
        added += len(parts[-1])
    return summed(CELL)
