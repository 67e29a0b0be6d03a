"""What one occurrence of a word is trained against: output rows, each with a signed weight."""

import numpy as np

from .simd cimport BLOCK_OUTPUTS
from .splitmix cimport below, next_random

cdef enum:
    TABLE_COLUMNS = 5


cdef class Targets:
    """A source of rows. A positive weight draws a row and its inputs together, a negative one parts them."""

    def __init__(self, vectors not None, Py_ssize_t words, Py_ssize_t most):
        self.vectors = vectors
        self.writable = vectors.flags.writeable
        self.words = words
        self.most = most
        self.gain = self.repeats = 1

    cdef Py_ssize_t plan(self, int32_t word, uint64_t random, float **rows, float *weights) noexcept nogil:
        """Write the rows for `word`, and return how many."""
        return 0

    cdef double step(
        self, const Primitives *primitives, float **rows, const float *weights, Py_ssize_t count, float alpha
    ) noexcept nogil:
        """Train on what `plan` gave, and return the loss."""
        return 0

    def draw(self, int32_t word, uint64_t random):
        """What `plan` gives, for a reference to follow: row numbers and weights."""
        if not 0 <= word < self.words:
            raise IndexError(word)
        cdef size_t[::1] rows = np.zeros(self.most + 1, dtype=np.uintp)
        cdef float[::1] weights = np.zeros(self.most + 1, dtype=np.float32)
        count = self.plan(word, random, <float **>&rows[0], &weights[0])
        numbers = np.array([self.number(<float *>rows[at]) for at in range(count)], dtype=np.intp)
        return numbers, np.asarray(weights)[:count]


cdef class NegativeSampling(Targets):
    """The word's own row, and `negative` rows of noise drawn in proportion to `frequencies` (Mikolov et al. 2013).

    Neighbouring words of one frequency form a group. A draw picks a group by the alias method, then a
    word within it. A sorted vocabulary has few groups, so the table stays in the cache. Rows past the
    last frequency are never noise.
    """

    cdef const uint32_t[:, ::1] table  # threshold; then first word and length of the group, and of its alias

    def __init__(self, vectors, frequencies, Py_ssize_t negative):
        frequencies = np.asarray(frequencies, dtype=np.float64)
        if len(frequencies) > len(vectors) or negative < 1:
            raise ValueError("negative sampling needs an output vector for each frequency, and some noise")
        super().__init__(vectors, len(vectors), negative + 1)
        firsts = np.flatnonzero(np.diff(frequencies, prepend=-1))
        groups = np.column_stack([firsts, np.diff(firsts, append=len(frequencies))])
        thresholds, aliases = alias_table(frequencies[firsts] * groups[:, 1]).T
        self.table = np.column_stack([thresholds, groups, groups[aliases]]).astype(np.uint32, order="C")
        collision = np.square(frequencies / frequencies.sum()).sum()
        self.repeats = 1 + (min(negative, BLOCK_OUTPUTS) - 1) * collision

    cdef Py_ssize_t plan(self, int32_t word, uint64_t random, float **rows, float *weights) noexcept nogil:
        cdef Py_ssize_t count = 1, _draw
        cdef uint64_t bits
        cdef const uint32_t *entry
        cdef const uint32_t *group
        cdef uint32_t noise, groups = <uint32_t>self.table.shape[0]
        # In locals, or they would be read again after each row is written.
        cdef const uint32_t *table = &self.table[0, 0]
        cdef float *first_row = self.row(0)
        cdef size_t size = self.vectors.shape[1]
        rows[0] = self.row(word)
        weights[0] = 1
        for _draw in range(1, self.most):
            bits = next_random(&random)
            entry = table + TABLE_COLUMNS * <size_t>below(bits, groups)
            # Arithmetic, because a branch here would be mispredicted half the time.
            group = entry + 1 + 2 * (<uint32_t>bits >= entry[0])
            noise = group[0] + below(bits * 0x9E3779B97F4A7C15ULL, group[1])  # the product stirs in the low bits
            rows[count] = first_row + noise * size
            weights[count] = -1
            count += noise != <uint32_t>word
        return count


cdef class WeightedRows(Targets):
    """A fixed list for each word, laid out as in a CSR matrix.

    A list longer than `most` gives that many neighbouring entries from a random start, with
    weights scaled up so that the expected gradient is the whole list's.
    """

    cdef const int64_t[::1] starts
    cdef const int32_t[::1] indices
    cdef const float[::1] weights

    def __init__(self, vectors, starts, indices, weights, *, most=None, float gain=1, bint own_vector=False):
        self.starts = starts = np.array(starts, dtype=np.int64)
        self.indices = indices = np.array(indices, dtype=np.int32)
        self.weights = weights = np.array(weights, dtype=np.float32)
        lengths = np.diff(starts)
        if starts[0] or (lengths < 0).any() or not starts[len(lengths)] == len(indices) == len(weights):
            raise ValueError("the lists' bounds do not match their entries")
        if ((indices < 0) | (indices >= len(vectors))).any():
            raise ValueError("a list names a row that the output vectors lack")
        longest = lengths.max(initial=0)
        super().__init__(vectors, len(lengths), min(longest, most or longest))
        self.gain = gain
        self.own_vector = own_vector

    cdef Py_ssize_t plan(self, int32_t word, uint64_t random, float **rows, float *weights) noexcept nogil:
        cdef int64_t first = self.starts[word], end = self.starts[word + 1], entry = first
        cdef Py_ssize_t count = end - first, at
        cdef float scale = 1
        if count > self.most:
            entry += below(next_random(&random), <uint32_t>count)
            scale = <float>count / self.most
            count = self.most
        for at in range(count):
            rows[at] = self.row(self.indices[entry])
            weights[at] = scale * self.weights[entry]
            entry = first if entry + 1 == end else entry + 1
        return count


def alias_table(frequencies):
    """Walker's table, by Vose's method: row i keeps i below a 32-bit threshold, else gives its alias."""
    frequencies = np.asarray(frequencies, dtype=np.float64)
    if not (frequencies >= 0).all() or not 0 < frequencies.sum() < np.inf:
        raise ValueError("noise frequencies must be finite, not negative, and not all zero")
    scaled = frequencies * (len(frequencies) / frequencies.sum())
    table = np.repeat(np.arange(len(scaled), dtype=np.uint32)[:, None], 2, axis=1)
    cdef uint32_t[:, ::1] entries = table
    cdef double[::1] share = scaled
    # Underfull rows come first. An overfull row that runs low is then the next in line.
    cdef Py_ssize_t[::1] order = np.argsort(scaled >= 1, kind="stable")
    cdef Py_ssize_t taker = 0, giver = np.count_nonzero(scaled < 1), small, large
    while taker < giver < order.shape[0]:
        small = order[taker]
        large = order[giver]
        entries[small, 0] = <uint32_t>(share[small] * 4294967296.0)
        entries[small, 1] = <uint32_t>large
        share[large] -= 1 - share[small]
        taker += 1
        giver += share[large] < 1
    return table
