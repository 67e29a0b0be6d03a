from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from .simd cimport Primitives


cdef class Targets:
    cdef const float[:, ::1] vectors
    cdef bint writable
    cdef public Py_ssize_t first  # the id of its first word; it gives nothing for ids that are not its own
    cdef readonly Py_ssize_t words
    cdef readonly Py_ssize_t most  # rows that one call of `plan` can give
    cdef public float gain  # multiplies the gradient, but not the reported loss
    cdef public float cosine_scale  # if not 0, a score is this times a cosine, not a dot product
    cdef readonly float repeats  # how often a row of a block is expected to stand in it
    cdef public bint busiest_last  # its most trained rows are at the end, not the start
    cdef bint own_vector  # skip-gram scores these against the word itself, not its context
    cdef bint own_step  # trains by `step`, not by logistic regression

    cdef Py_ssize_t plan(self, int32_t word, uint64_t random, float **rows, float *weights) noexcept nogil
    cdef double step(
        self, const Primitives *primitives, float **rows, const float *weights, Py_ssize_t count, float alpha
    ) noexcept nogil

    cdef inline float *row(self, Py_ssize_t number) noexcept nogil:
        return <float *>&self.vectors[number, 0]

    cdef inline Py_ssize_t number(self, const float *row) noexcept nogil:
        return (row - &self.vectors[0, 0]) // self.vectors.shape[1]
