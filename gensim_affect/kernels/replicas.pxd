cimport cython
from libc.stdint cimport uint32_t, uint64_t

from .simd cimport Primitives


@cython.final
cdef class Replica:
    cdef const Primitives *primitives
    cdef object owned
    cdef float *shared
    cdef float *own
    cdef float *seen  # each row as it was last published
    cdef size_t count, size, stride, chosen
    cdef uint64_t per_size, random
    cdef uint32_t interval
    cdef Py_ssize_t wait

    cdef inline float *redirect(self, const float *row) noexcept nogil:
        """The copy of this row, or the row itself if it has none."""
        cdef size_t offset = row - self.shared, is_copied = offset < self.count * self.size
        cdef size_t copy = <size_t>self.own + (offset * self.per_size >> 40) * self.stride * sizeof(float)
        return <float *>(<size_t>row ^ ((<size_t>row ^ copy) & -is_copied))  # a branch would be mispredicted

    cdef inline void note_uses(self, float **rows, Py_ssize_t count) noexcept nogil:
        """Publish one in `interval` of the rows that were trained."""
        while self.wait < count:
            self.choose(rows[self.wait])
        self.wait -= count

    cdef void choose(self, const float *row) noexcept nogil
    cdef void publish(self, size_t number) noexcept nogil


@cython.final
cdef class Replicas:
    cdef object rows
    cdef list spare
    cdef dict by_thread
    cdef const Primitives *primitives
    cdef float[::1] last_partner
    cdef double samples, mean_square

    cdef void note_partner(self, const float *row) noexcept nogil
    cdef Replica take(self, double rate)
