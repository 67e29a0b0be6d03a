from libc.stdint cimport uint32_t


cdef class Rows:
    cdef const float[:, ::1] vectors
    cdef const float[::1] locks
    cdef Py_ssize_t count, size
    cdef bint writable

    cdef inline float *row(self, Py_ssize_t number) noexcept nogil:
        return <float *>&self.vectors[number, 0]

    cdef inline float lock(self, uint32_t number) noexcept nogil:
        return self.locks[number % <uint32_t>self.locks.shape[0] if self.locks.shape[0] > 1 else 0]
