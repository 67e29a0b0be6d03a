"""GloVe's steps: on cells of the co-occurrence matrix, and on pairs of related words."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint32_t

from .simd cimport FACTOR_STRIDE, Cell, Factor, Primitives, chosen_primitives, prefetch

STRIDE = FACTOR_STRIDE

cdef enum:
    WORD = 0
    CONTEXT = 1
    LOOKAHEAD = 4


@cython.final
cdef class FactorKernel:
    """Trains in place. Threads may share one kernel without locks.

    `factors[i, side]` holds a vector and its sums of squares, where side 0 is the word and 1 the
    context. `biases[i, side]` does the same for the bias. `locks[i]` scales changes to both vectors.

    A cell's loss is weight * (w . c + b_w + b_c - log count)^2 / 2 (Pennington et al. 2014), and steps are AdaGrad's
    (Duchi et al. 2011).
    """

    cdef float[:, :, :, ::1] factors
    cdef float[:, :, ::1] biases
    cdef const float[::1] locks
    cdef const Primitives *primitives
    cdef Py_ssize_t size

    def __init__(self, factors not None, biases not None, locks not None):
        self.factors = factors
        self.biases = biases
        self.locks = locks
        self.size = factors.shape[3]
        if not factors.shape[:3] == biases.shape == (len(locks), 2, 2) or self.size % FACTOR_STRIDE or not self.size:
            raise ValueError("the factors, biases and locks are not of one model")
        self.primitives = chosen_primitives()

    def fit(
        self, const int32_t[:] rows not None, const int32_t[:] columns not None, const float[::1] log_counts not None,
        const float[::1] weights not None, float alpha, bint mirrored,
    ):
        """Step on each cell, and if `mirrored` on its mirror image. Returns the summed loss and the steps."""
        cdef Py_ssize_t at, count = self.check(rows, columns, weights.shape[0]), steps = 0
        cdef Cell cell = Cell(0, 0, alpha, self.size)
        cdef double loss = 0
        if log_counts.shape[0] != count:
            raise ValueError("each cell needs a count")
        with nogil:
            for at in range(count):
                if at + LOOKAHEAD < count and columns[at + LOOKAHEAD] != columns[at + LOOKAHEAD - 1]:
                    self.prefetch_word(columns[at + LOOKAHEAD])
                cell.log_count = log_counts[at]
                cell.weight = weights[at]
                loss += self.step(&cell, rows[at], columns[at])
                steps += 1
                if mirrored and rows[at] != columns[at]:
                    loss += self.step(&cell, columns[at], rows[at])
                    steps += 1
        return loss, steps

    def relate(
        self, const int32_t[:] rows not None, const int32_t[:] columns not None, const float[::1] strengths not None,
        float rate, float margin,
    ):
        """Draw a word to a context, or if the strength is negative part them up to `margin`. Returns the loss."""
        cdef Py_ssize_t at, count = self.check(rows, columns, strengths.shape[0])
        cdef float products[3]
        cdef float shares[4]
        cdef float square, pull, own, other
        cdef float *word
        cdef float *context
        cdef double loss = 0
        with nogil:
            for at in range(count):
                word = &self.factors[rows[at], WORD, 0, 0]
                context = &self.factors[columns[at], CONTEXT, 0, 0]
                self.primitives.pair_products(word, context, products, self.size)
                square = max(products[0] + products[1] - 2 * products[2], 1e-12)
                if strengths[at] > 0:
                    loss += strengths[at] * square / 2
                    pull = min(rate * strengths[at], 0.5)  # at 0.5 they meet
                elif square < margin * margin:
                    loss -= strengths[at] * (margin * margin - square) / 2
                    pull = max(rate * strengths[at], (1 - margin / sqrt(square)) / 2)  # stops at the margin
                else:
                    continue
                own = pull * self.locks[rows[at]]
                other = pull * self.locks[columns[at]]
                shares[:] = [-own, own, other, -other]
                self.primitives.mix_pair(word, context, shares, self.size)
        return loss

    cdef Py_ssize_t check(self, const int32_t[:] rows, const int32_t[:] columns, Py_ssize_t count) except -1:
        cdef Py_ssize_t at
        cdef uint32_t largest = 0
        if not rows.shape[0] == columns.shape[0] == count:
            raise ValueError("each pair needs a row, a column and a weight")
        with nogil:
            for at in range(count):
                largest = max(largest, <uint32_t>rows[at], <uint32_t>columns[at])
        if count and largest >= <size_t>self.locks.shape[0]:
            raise ValueError("a pair names a word that the model lacks")
        return count

    cdef inline float step(self, const Cell *cell, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
        cdef Factor word = self.factor(row, WORD), context = self.factor(column, CONTEXT)
        cdef float error = self.primitives.fit_cell(cell, &word, &context)
        return cell.weight * error * error / 2

    cdef inline Factor factor(self, Py_ssize_t number, int side) noexcept nogil:
        return Factor(&self.factors[number, side, 0, 0], &self.biases[number, side, 0], self.locks[number])

    cdef inline void prefetch_word(self, Py_ssize_t number) noexcept nogil:
        cdef Py_ssize_t at
        for at in range(0, 4 * self.size, 16):
            prefetch(&self.factors[number, 0, 0, 0] + at)
