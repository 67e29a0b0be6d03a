"""Counts frequent n-grams, and adds them to batches as tokens of their own."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..kernels.ngrams import NgramTable, join_by_text, longer_keys
from .batches import Batch

MERGED_KEYS = 8_000_000  # sorted at a time
MOST_CANDIDATES = 16_000_000  # counted at a time; past this the rarer half is dropped
MOST_NEW_NGRAMS = 3_000_000  # kept of each length

Keys = NDArray[np.uint64]
Counts = NDArray[np.int64]
HEAD_UNIT = 2**32  # an n-gram's key is its head times this, plus its last word; see NgramTable
NGRAM_MARK = 2**31  # added to a head that is an n-gram itself
NO_KEY = np.iinfo(np.uint64).max


class NgramIndex:
    """Known n-grams of 2 to `longest` words. N-gram i has the token id `words + i`."""

    def __init__(self, keys: Keys, longest: int, words: int) -> None:
        self.table = NgramTable(np.require(keys, np.uint64, ["C", "A"]))
        self.longest = longest
        self.words = words

    def numbers(self, batch: Batch) -> list[NDArray[np.int32]]:
        """The batch's tokens, then for each length the number of the n-gram that starts at each, or -1."""
        rows = [batch.tokens]
        for length in range(2, self.longest + 1):
            rows.append(self.table.find(longer_keys(batch.tokens, batch.ends, rows[-1], length)))
        return rows

    def expand(self, batch: Batch) -> Batch:
        ids = np.stack(self.numbers(batch))
        ids[1:] += (ids[1:] >= 0) * np.int32(self.words)
        tokens, ends = join_by_text(ids, batch.ends)
        return batch._replace(tokens=tokens, ends=ends)


def count_ngrams(batches: Iterable[Batch], known: Keys, length: int) -> tuple[Keys, Counts]:
    """Count n-grams of `length` words, given the frequent shorter ones. It is exact up to MOST_CANDIDATES."""
    shorter = NgramIndex(known, length - 1, words=0)
    keys = np.empty(0, np.uint64)
    counts = np.empty(0, np.int64)
    pending: list[Keys] = []
    waiting = 0
    for batch in batches:
        found = longer_keys(batch.tokens, batch.ends, shorter.numbers(batch)[-1], length)
        pending.append(found[found != NO_KEY])
        waiting += len(pending[-1])
        if waiting >= MERGED_KEYS:
            keys, counts = _merge(keys, counts, pending)
            pending = []
            waiting = 0
    return _merge(keys, counts, pending)


def summed_ngrams(*parts: tuple[Keys, Counts]) -> tuple[Keys, Counts]:
    """The total of what `count_ngrams` gave for several parts of a corpus."""
    keys, counts = parts[0]
    for part in parts[1:]:
        keys, counts = _add(keys, counts.copy(), *part)
    return keys, counts


def _merge(keys: Keys, counts: Counts, pending: list[Keys]) -> tuple[Keys, Counts]:
    return _add(keys, counts, *np.unique(np.concatenate([keys[:0], *pending]), return_counts=True))


def _add(keys: Keys, counts: Counts, new_keys: Keys, new_counts: Counts) -> tuple[Keys, Counts]:
    places = keys.searchsorted(new_keys)
    seen = keys.take(places, mode="clip") == new_keys if len(keys) else np.zeros(len(new_keys), dtype=bool)
    counts[places[seen]] += new_counts[seen]
    keys = np.insert(keys, places[~seen], new_keys[~seen])
    counts = np.insert(counts, places[~seen], new_counts[~seen])
    if len(keys) > MOST_CANDIDATES:
        stay = np.sort(np.argsort(-counts, kind="stable")[: MOST_CANDIDATES // 2])
        keys = keys[stay]
        counts = counts[stay]
    return keys, counts


def add_ngrams(known: Keys, known_counts: Counts, keys: Keys, counts: Counts, min_count: int) -> tuple[Keys, Counts]:
    """Add to the counts of known n-grams, which keep their numbers, and append the frequent new ones."""
    numbers = NgramIndex(known, 0, 0).table.find(keys)
    known_counts = known_counts.copy()
    known_counts[numbers[numbers >= 0]] += counts[numbers >= 0]
    new = np.flatnonzero((numbers < 0) & (counts >= min_count))
    new = new[np.argsort(-counts[new], kind="stable")[:MOST_NEW_NGRAMS]]
    return np.concatenate([known, keys[new]]), np.concatenate([known_counts, counts[new]])


def renumbered(keys: Keys, sources: NDArray[np.intp], count: int) -> Keys:
    """The keys after `count` words have moved, so that word i is what word ``sources[i]`` was, or new if that is -1."""
    rows = np.full(count, NGRAM_MARK - 1, dtype=np.uint64)  # no word has this id
    rows[sources[sources >= 0]] = np.flatnonzero(sources >= 0)
    heads, lasts = np.divmod(keys, np.uint64(HEAD_UNIT))
    for ids in (heads, lasts):
        is_word = ids < count
        ids[is_word] = rows[ids[is_word]]
    return np.asarray(heads * np.uint64(HEAD_UNIT) + lasts)
