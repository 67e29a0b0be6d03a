"""Input vectors, of words or of tags, and the loops that tell whether a user has edited them."""

import numpy as np

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport fabs, sqrt
from libc.stdint cimport int32_t, uint64_t

UNLOCKED = np.ones(1, dtype=np.float32)


@cython.final
cdef class Rows:
    """A matrix to train in place. As in gensim, locks[i % len(locks)] scales each change to row i."""

    def __init__(self, vectors not None, locks=None):
        self.vectors = vectors
        locks = UNLOCKED if locks is None else np.require(locks, np.float32, ["C", "A"])
        self.locks = locks[:1] if len(locks) > 1 and (locks == locks[0]).all() else locks  # one lock needs no look-up
        self.count, self.size = vectors.shape
        self.writable = vectors.flags.writeable
        if not 0 < self.locks.shape[0] < 2**32 or not self.size:
            raise ValueError("vectors need a size, and at least one lock")


def address_of(matrix):
    """Where a contiguous array's memory starts."""
    cdef Py_buffer view
    PyObject_GetBuffer(matrix, &view, PyBUF_SIMPLE)
    PyBuffer_Release(&view)
    return <size_t>view.buf


@cython.final
cdef class Hashes:
    """A hash of each row of a matrix, as it was when this was made."""

    cdef const uint32_t[:, ::1] bits
    cdef uint64_t[::1] hashes

    def __init__(self, matrix not None):
        self.bits = matrix.view(np.uint32)
        self.hashes = np.zeros(len(matrix), dtype=np.uint64)
        cdef Py_ssize_t row
        for row in range(self.bits.shape[0]):
            self.hashes[row] = self.hash_of(row)

    def any_changed(self, const int32_t[::1] rows not None, Py_ssize_t other):
        """Whether one of these rows, or the `other`, has changed. Numbers that are no rows are passed over."""
        cdef Py_ssize_t at, row
        for at in range(rows.shape[0] + 1):
            row = rows[at] if at < rows.shape[0] else other
            if 0 <= row < self.bits.shape[0] and self.hash_of(row) != self.hashes[row]:
                return True
        return False

    cdef uint64_t hash_of(self, Py_ssize_t row) noexcept:
        cdef uint64_t total = 0
        cdef uint32_t at
        for at in range(<uint32_t>self.bits.shape[1]):
            total += <uint64_t>self.bits[row, at] * ((at * at + at + 1) * 2654435761U)
        return total


@cython.final
cdef class Restorer:
    """Puts back what affect overwrote. affect/retrofit.py describes the arrays."""

    cdef const float[:, :] signatures, probes, vectors, axes
    cdef Py_ssize_t[::1] places
    cdef double direction_tolerance, length_tolerance

    def __init__(self, signatures, probes, rows, vectors, axes, double direction_tolerance, double length_tolerance):
        self.signatures = signatures
        self.probes = probes
        self.vectors = vectors
        self.axes = axes
        self.direction_tolerance = direction_tolerance
        self.length_tolerance = length_tolerance
        size = vectors.shape[1] + axes.shape[1]
        if len(rows) != len(vectors) or len(axes) != len(signatures) or probes.shape != (size, 3):
            raise ValueError("the record of affect is damaged")
        if signatures.shape[1] != 4:
            raise ValueError("a signature is a length and three projections")
        places = np.full(len(signatures), -1, dtype=np.intp)
        places[rows] = np.arange(len(rows))
        self.places = places

    def restore(self, float[:, :] matrix not None, const Py_ssize_t[::1] earlier not None):
        """Row i was row earlier[i], unless that is past the last. Returns each rescaled row with its length."""
        cdef Py_ssize_t row, old, at, width = self.vectors.shape[1], size = self.probes.shape[0]
        cdef double length, scale
        cdef list rescaled = []
        if matrix.shape[0] != earlier.shape[0] or matrix.shape[1] != size:
            return rescaled
        for row in range(matrix.shape[0]):
            old = earlier[row]
            length = self.length_if_ours(matrix, row, old) if 0 <= old < self.places.shape[0] else -1
            if length < 0:
                continue
            scale = length / self.signatures[old, 0] if length and self.signatures[old, 0] else 1
            if fabs(scale - 1) < self.length_tolerance:
                scale = 1
            else:
                rescaled.append((row, length))
            for at in range(width, size):
                matrix[row, at] = self.axes[old, at - width] * scale
            for at in range(width if self.places[old] >= 0 else 0):
                matrix[row, at] = self.vectors[self.places[old], at] * scale
        return rescaled

    cdef double length_if_ours(self, float[:, :] matrix, Py_ssize_t row, Py_ssize_t old) noexcept:
        """The row's length if its direction is the one that affect left, and otherwise -1."""
        cdef double value, square = 0, first = 0, second = 0, third = 0
        cdef Py_ssize_t at
        for at in range(matrix.shape[1]):
            value = matrix[row, at]
            square += value * value
            first += value * self.probes[at, 0]
            second += value * self.probes[at, 1]
            third += value * self.probes[at, 2]
        cdef double length = sqrt(square), inverse = 1 / length if length > 1e-12 else 0
        cdef double projections[3]
        projections[:] = [first, second, third]
        for at in range(3):
            if not fabs(projections[at] * inverse - self.signatures[old, at + 1]) < self.direction_tolerance:
                return -1
        return length
