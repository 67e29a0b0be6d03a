from libc.stdint cimport int32_t, uint32_t, uint64_t


cdef struct Token:
    uint64_t random
    float *row  # its input vector, which the kernel finds as the token nears a window
    float lock
    int32_t word
    int32_t text
    int32_t first, end  # its window is first <= i < end, itself included


cdef class Sampler:
    cdef const uint32_t[::1] keep
    cdef Py_ssize_t words, window
    cdef bint shrink

    cdef Py_ssize_t sample(
        self, Token *kept, const int32_t[::1] tokens, const int32_t[::1] ends, const uint64_t[::1] streams
    ) noexcept nogil
