"""Counts co-occurrences a word at a time, by visiting each place where the word stands.

A row's sums then fit in the cache and need no hashing, and threads share nothing that they write.
"""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, int64_t

from .simd cimport prefetch_to_read

cdef enum:
    LOOKAHEAD = 8


@cython.final
cdef class Occurrences:
    """An index of `tokens`, in which a negative id parts texts. One must stand at each end.

    Pairs within the first `counted` tokens are left out, as an earlier stretch of text had them.
    """

    cdef const int32_t[::1] tokens
    cdef int32_t[::1] places
    cdef const int64_t[::1] starts
    cdef const double[::1] weights
    cdef Py_ssize_t words, window, counted

    def __init__(self, const int32_t[::1] tokens not None, Py_ssize_t words, Py_ssize_t window, Py_ssize_t counted=0):
        cdef Py_ssize_t at, length = tokens.shape[0]
        if not 0 <= counted < length < 2**31 or tokens[0] >= 0 or tokens[length - 1] >= 0 or np.max(tokens) >= words:
            raise ValueError("tokens must be of the vocabulary, with a break at each end")
        self.tokens = tokens
        self.words = words
        self.window = window
        self.counted = counted
        # Rounded to float32, their sums are exact in float64, and so the same in any order.
        self.weights = (1 / np.arange(1, window + 1, dtype=np.float32)).astype(np.float64)
        cdef int64_t[::1] filled = np.zeros(words + 1, dtype=np.int64)
        self.places = np.zeros(length + LOOKAHEAD, dtype=np.int32)
        with nogil:
            for at in range(length):
                if tokens[at] >= 0:
                    filled[tokens[at] + 1] += 1
        self.starts = np.cumsum(filled)
        filled = np.array(self.starts)
        with nogil:
            for at in range(length):
                if tokens[at] >= 0:
                    self.places[filled[tokens[at]]] = <int32_t>at
                    filled[tokens[at]] += 1

    def cells(self, Py_ssize_t first, Py_ssize_t end):
        """Rows, columns and sums of 1 / distance, for the rows from `first` to `end`, up to the diagonal."""
        if not 0 <= first <= end <= self.words:
            raise IndexError("the rows are not of the vocabulary")
        most = np.minimum(np.arange(first, end) + 1, 2 * self.window * np.diff(self.starts[first:end + 1])).sum() + 1
        cdef int32_t[::1] rows = np.empty(most, dtype=np.int32), columns = np.empty(most, dtype=np.int32)
        cdef double[::1] counts = np.empty(most), sums = np.zeros(self.words)
        cdef int32_t[::1] met = np.empty(self.words + 1, dtype=np.int32)
        cdef Py_ssize_t word, at, count = 0
        with nogil:
            for word in range(first, end):
                for at in range(self.sum_neighbours(word, &sums[0], &met[0])):
                    rows[count] = <int32_t>word
                    columns[count] = met[at]
                    counts[count] = sums[met[at]]
                    sums[met[at]] = 0
                    count += met[at] <= word
        return np.asarray(rows)[:count], np.asarray(columns)[:count], np.asarray(counts)[:count]

    cdef Py_ssize_t sum_neighbours(self, Py_ssize_t word, double *sums, int32_t *met) noexcept nogil:
        """Add to `sums`, list in `met` the neighbours whose sum was 0, and return how many."""
        cdef const int32_t *tokens = &self.tokens[0]
        cdef const double *weights = &self.weights[0]
        cdef Py_ssize_t at, place, gap, count = 0, window = self.window, reach = min(window, 16)
        for at in range(self.starts[word], self.starts[word + 1]):
            place = self.places[at + LOOKAHEAD]
            prefetch_to_read(tokens + max(place - reach, 0))
            prefetch_to_read(tokens + place)
            prefetch_to_read(tokens + min(place + reach, self.tokens.shape[0] - 1))
            place = self.places[at]
            for gap in range(window if place >= self.counted else 0):
                if tokens[place - 1 - gap] < 0:
                    break
                count = meet(tokens[place - 1 - gap], weights[gap], sums, met, count)
            for gap in range(window):
                if tokens[place + 1 + gap] < 0:
                    break
                if place + 1 + gap >= self.counted:
                    count = meet(tokens[place + 1 + gap], weights[gap], sums, met, count)
        return count


cdef inline Py_ssize_t meet(int32_t other, double weight, double *sums, int32_t *met, Py_ssize_t count) noexcept nogil:
    cdef double before = sums[other]
    met[count] = other
    sums[other] = before + weight
    return count + (before == 0)
