from libc.stdint cimport int32_t, uint64_t

from .replicas cimport Replica
from .simd cimport Primitives
from .targets cimport Targets


cdef struct Inputs:
    float **rows
    float **errors  # where each row's change goes
    const float *locks
    Py_ssize_t count


cdef class Plan:
    cdef const Primitives *primitives
    cdef list owned
    cdef void **sources
    cdef Py_ssize_t source_count, steps, size, planned, done
    cdef float **rows
    cdef float *weights
    cdef Py_ssize_t *ends
    cdef double[:, ::1] losses
    cdef bint compute_loss, frozen
    cdef Replica replica  # of the first source's matrix, which others may share; or None

    cdef void clear(self) noexcept nogil
    cdef void add(self, int32_t word, uint64_t random) noexcept nogil
    cdef void learn_next(self, const Inputs *context, const Inputs *word, float alpha) noexcept nogil
    cdef void learn(self, Py_ssize_t source, const Inputs *inputs, float alpha) noexcept nogil
    cdef void *allocate(self, Py_ssize_t size) except NULL
