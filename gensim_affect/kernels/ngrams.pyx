"""Finds known n-grams in texts of token ids."""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, uint64_t

from .simd cimport prefetch_to_read

cdef enum:
    LOOKAHEAD = 16

cdef uint64_t NO_KEY = <uint64_t>-1


@cython.final
cdef class NgramTable:
    """Numbers distinct keys by their position. Threads may share it.

    An n-gram's key is its head (all but its last word) in the high half, and its last word in the low.
    A head is a word's id, or 2**31 plus an n-gram's number, so keys stay valid as a vocabulary grows.
    """

    cdef uint64_t[:, ::1] slots  # key, number
    cdef int shift

    def __init__(self, const uint64_t[::1] keys not None):
        cdef Py_ssize_t number, bits = (2 * len(keys) + 1).bit_length()
        cdef size_t at
        self.slots = np.full((<Py_ssize_t>1 << bits, 2), NO_KEY, dtype=np.uint64)
        self.shift = 64 - bits
        for number in range(keys.shape[0]):
            at = self.probe(keys[number])
            self.slots[at, 0] = keys[number]
            self.slots[at, 1] = number

    cdef inline size_t home(self, uint64_t key) noexcept nogil:
        return ((key ^ key >> 29) * 0xBF58476D1CE4E5B9ULL) >> self.shift

    cdef inline size_t probe(self, uint64_t key) noexcept nogil:
        cdef size_t at = self.home(key)
        while self.slots[at, 0] != key and self.slots[at, 0] != NO_KEY:
            at = (at + 1) & (self.slots.shape[0] - 1)
        return at

    def find(self, const uint64_t[::1] keys not None):
        """Each key's number, or -1."""
        found = np.empty(keys.shape[0], dtype=np.int32)
        cdef int32_t[::1] numbers = found
        cdef Py_ssize_t at
        with nogil:
            for at in range(keys.shape[0]):
                prefetch_to_read(&self.slots[self.home(keys[min(at + LOOKAHEAD, keys.shape[0] - 1)]), 0])
                numbers[at] = -1 if keys[at] == NO_KEY else <int32_t>self.slots[self.probe(keys[at]), 1]
        return found


def longer_keys(
    const int32_t[::1] tokens not None, const int32_t[::1] ends not None, const int32_t[::1] shorter not None,
    Py_ssize_t length,
):
    """The key of the n-gram of `length` words that starts at each token, or all ones.

    `shorter` numbers the n-grams that are a word shorter, or is `tokens` for pairs. An n-gram can be
    frequent only if both of the shorter n-grams within it are.
    """
    if shorter.shape[0] != tokens.shape[0] or length < 2:
        raise ValueError("each token needs the number of its shorter n-gram")
    result = np.full(tokens.shape[0], NO_KEY, dtype=np.uint64)
    cdef uint64_t[::1] keys = result
    cdef uint64_t mark = 0 if length == 2 else 2**31
    cdef Py_ssize_t text, at, end, start = 0
    with nogil:
        for text in range(ends.shape[0]):
            end = max(start, min(<Py_ssize_t>ends[text], tokens.shape[0]))
            for at in range(start, end - length + 1):
                if (shorter[at] | shorter[at + 1]) >= 0:
                    keys[at] = (mark + shorter[at]) << 32 | <uint64_t>tokens[at + length - 1]
            start = end
    return result


def join_by_text(const int32_t[:, ::1] ids not None, const int32_t[::1] ends not None):
    """Tokens and ends in which each text is its part of each row of `ids`, in turn."""
    joined = np.full(ids.shape[0] * ids.shape[1], -1, dtype=np.int32)
    cdef int32_t[::1] tokens = joined
    cdef Py_ssize_t text, row, at, end, start = 0, count = 0
    with nogil:
        for text in range(ends.shape[0]):
            end = max(start, min(<Py_ssize_t>ends[text], ids.shape[1]))
            for row in range(ids.shape[0]):
                for at in range(start, end):
                    tokens[count] = ids[row, at]
                    count += 1
            start = end
    return joined, np.multiply(ends, ids.shape[0], dtype=np.int32)
