from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t


cdef class Targets:
    cdef float[:, ::1] vectors
    cdef readonly Py_ssize_t words  # size of the vocabulary
    cdef readonly Py_ssize_t most  # rows that one call of `plan` can give
    cdef float gain  # multiplies the gradient, but not the reported loss
    cdef readonly float repeats  # how often a row of a block is expected to stand in it
    cdef bint own_vector  # skip-gram scores these against the word itself, not its context

    cdef Py_ssize_t plan(self, int32_t word, uint64_t *random, float **rows, float *weights) noexcept nogil
