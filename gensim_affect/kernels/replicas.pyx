"""Gives each thread a replica of a matrix's busiest rows, which eases the contention of Hogwild (Niu et al. 2011).

A row that another core wrote last is slow to fetch, most of all from another chip. So a thread trains its copy, and
now and then adds the copy's change to the matrix. Every step is still added once, only later.
"""

from threading import get_ident

import numpy as np

cimport cython
from libc.math cimport sqrt
from libc.string cimport memcpy

from .simd cimport chosen_primitives, prefetch_row
from .splitmix cimport below, next_random

cdef enum:
    MOST_FLOATS = 1 << 20
    SHORTEST_INTERVAL = 4  # publishing more often saves nothing
    LONGEST_INTERVAL = 32
    REMEMBERED_SAMPLES = 64

# Threads that each mend the same error unseen overshoot it. This is how much of it the others may mend
# meanwhile; from about 1.6, rows swing ever wider.
cdef double UNSEEN_SHARE = 0.7
cdef double SLOPE = 0.15  # the sigmoid's, at an average pair


@cython.final
cdef class Replicas:
    """The copies of up to `most` rows from one end of `matrix`."""

    def __init__(self, matrix not None, Py_ssize_t most, *, bint from_end=False):
        count = min(most, len(matrix), MOST_FLOATS // matrix.shape[1])
        self.rows = matrix[len(matrix) - count:] if from_end else matrix[:count]
        self.by_thread = {}
        self.primitives = chosen_primitives()
        self.last_partner = np.zeros(matrix.shape[1], dtype=np.float32)

    def reserve(self, Py_ssize_t threads):
        """Room for their copies. What a worker thread allocates stays with the process after it is freed."""
        shape = 2, len(self.rows), -(-self.rows.shape[1] // 16) * 16  # each copy starts on a cache line
        blocks = [np.empty(np.prod(shape) + 16, dtype=np.float32) for _ in range(threads)]
        self.spare = [block[-block.ctypes.data % 64 // 4:][:np.prod(shape)].reshape(shape) for block in blocks]

    cdef void note_partner(self, const float *row) noexcept nogil:
        """A sample of the vectors that these rows train against.

        A row settles as fast as their second moment's top eigenvalue, which their root-mean-square product bounds.
        """
        cdef float products[3]
        cdef Py_ssize_t size = self.last_partner.shape[0]
        self.primitives.pair_products(row, &self.last_partner[0], products, size)
        memcpy(&self.last_partner[0], row, size * sizeof(float))
        self.samples = min(self.samples + 1, <double>REMEMBERED_SAMPLES)
        self.mean_square += (<double>products[2] * products[2] - self.mean_square) / self.samples

    cdef Replica take(self, double rate):
        """This thread's copy, or None if it would not pay.

        While this thread trains a row once, the others' learning rates sum to `rate` over its pairs.
        """
        cdef double interval = UNSEEN_SHARE / (rate * SLOPE * sqrt(self.mean_square + 1))  # short vectors soon grow
        if not (interval >= SHORTEST_INTERVAL and len(self.rows)):
            return None
        if get_ident() not in self.by_thread:
            self.by_thread[get_ident()] = Replica(self.rows, self.spare.pop())
        cdef Replica replica = self.by_thread[get_ident()]
        replica.interval = <uint32_t>min(interval, <double>LONGEST_INTERVAL)
        return replica

    def publish(self):
        """Add every change that is left to the matrix. No thread may be training."""
        cdef Replica replica
        cdef size_t number
        while self.by_thread:
            replica = self.by_thread.popitem()[1]
            for number in range(replica.count):
                replica.publish(number)


@cython.final
cdef class Replica:
    def __init__(self, const float[:, ::1] rows not None, copies not None):
        self.primitives = chosen_primitives()
        self.count = rows.shape[0]
        self.size = rows.shape[1]
        self.stride = copies.shape[2]
        self.per_size = (<uint64_t>1 << 40) // self.size + 1  # divides exactly, up to MOST_FLOATS
        copies[0, :, :self.size] = rows
        copies[1] = copies[0]  # not from `rows`, which other threads are changing
        cdef float[:, :, ::1] view = copies
        self.shared = <float *>&rows[0, 0]
        self.own = &view[0, 0, 0]
        self.seen = &view[1, 0, 0]
        self.owned = rows, copies
        self.chosen = self.count

    cdef void choose(self, const float *row) noexcept nogil:
        """Publish the row that was chosen before, which has had time to arrive, and fetch this one."""
        if self.chosen < self.count:
            self.publish(self.chosen)
        self.chosen = (<size_t>row - <size_t>self.own) // (self.stride * sizeof(float))
        if self.chosen < self.count:
            prefetch_row(self.shared + self.chosen * self.size, self.size, True)
            prefetch_row(self.seen + self.chosen * self.stride, self.size, True)
        # A fixed gap could fall in step with the rows of a word and its noise.
        self.wait += 1 + below(next_random(&self.random), 2 * self.interval - 1)

    cdef void publish(self, size_t number) noexcept nogil:
        cdef size_t at = number * self.stride
        self.primitives.publish(self.shared + number * self.size, self.own + at, self.seen + at, self.size)
