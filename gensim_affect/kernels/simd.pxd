cdef extern from "simd.h" nogil:
    enum:
        BLOCK_INPUTS
        BLOCK_OUTPUTS
        SCORE_STRIDE
        FACTOR_STRIDE

    ctypedef struct Block:
        float **inputs
        float **errors
        const float *locks
        float **outputs
        const float *weights
        float **upcoming
        int input_count, output_count
        Py_ssize_t size
        float alpha, gain
        float odds[BLOCK_INPUTS * SCORE_STRIDE]

    ctypedef struct Cell:
        float log_count, weight, alpha
        Py_ssize_t size

    ctypedef struct Factor:
        float *vector
        float *bias
        float lock

    ctypedef struct Primitives:
        const char *name
        void (*learn)(Block *block) noexcept nogil
        void (*infer)(Block *block) noexcept nogil
        void (*learn_cosine)(Block *block, float scale, int frozen) noexcept nogil
        void (*pair_products)(const float *a, const float *b, float *products, Py_ssize_t size) noexcept nogil
        void (*mix_pair)(float *a, float *b, const float *shares, Py_ssize_t size) noexcept nogil
        void (*sum_rows)(
            float *total, float **rows, Py_ssize_t count, float scale, Py_ssize_t size
        ) noexcept nogil
        void (*add_to_rows)(
            float **rows, const float *scales, Py_ssize_t count, const float *addend, Py_ssize_t size
        ) noexcept nogil
        void (*publish)(float *shared, float *own, float *seen, Py_ssize_t size) noexcept nogil
        float (*fit_cell)(const Cell *cell, const Factor *word, const Factor *context) noexcept nogil

    void prefetch(const void *address)
    void prefetch_to_read(const void *address)


cdef enum:
    LINE_FLOATS = 16  # in a cache line


cdef inline void prefetch_row(const float *row, Py_ssize_t size, bint to_write) noexcept nogil:
    """Ask for every cache line that the row touches, wherever in one it starts."""
    cdef Py_ssize_t line
    cdef const float *address
    for line in range((size + 2 * LINE_FLOATS - 2) // LINE_FLOATS):
        address = row + min(line * LINE_FLOATS, size - 1)
        if to_write:
            prefetch(address)
        else:
            prefetch_to_read(address)


cdef const Primitives *chosen_primitives() noexcept nogil
