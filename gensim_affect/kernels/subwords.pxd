cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from .rows cimport Rows
from .simd cimport Primitives


@cython.final
cdef class Subwords:
    cdef Rows table
    cdef const int64_t[::1] starts
    cdef const uint32_t[::1] buckets
    cdef readonly Py_ssize_t words
    cdef Py_ssize_t longest

    cdef Py_ssize_t gather(self, Py_ssize_t word, float **rows, float *locks) noexcept nogil
    cdef void prefetch_word(self, Py_ssize_t word) noexcept nogil


cdef struct Entry:
    float *vector  # followed by a copy of what it was on entering
    int32_t word
    float lock  # how far the vector moves for each unit that its unlocked rows do
    float weight  # its number of rows


@cython.final
cdef class Ring:
    cdef const Primitives *primitives
    cdef Subwords subwords
    cdef Rows own
    cdef bint as_means
    cdef object owned
    cdef Entry *entries
    cdef float **rows
    cdef float *locks
    cdef Py_ssize_t capacity, stride, first, end

    cdef inline Entry *entry(self, Py_ssize_t position) noexcept nogil:
        return self.entries + (position & (self.capacity - 1))

    cdef Py_ssize_t gather(self, int32_t word) noexcept nogil
    cdef void prefetch_word(self, int32_t word) noexcept nogil
    cdef void enter(self, int32_t word) noexcept nogil
    cdef void leave(self) noexcept nogil
