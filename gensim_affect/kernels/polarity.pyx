"""The polarity regulariser's step: aims the cosine of two rated words at 1 - |a - b|."""

import numpy as np

cimport cython
from libc.math cimport fabsf, isnan, sqrt
from libc.stdint cimport int32_t, uint8_t, uint64_t

from .simd cimport Primitives, chosen_primitives
from .splitmix cimport next_random
from .targets cimport Targets


@cython.final
cdef class PolarityPairs(Targets):
    """Pairs a rated word with each rated word among its `noise`, and trains their rows of `vectors`.

    A pair's loss is ((target - cosine) / 2)^2, where the target is 1 - |a - b| for the ratings a and b (Tamburini).
    `ratings` has a column per dimension, with NaN for unrated. `locks` scale changes, as gensim's do.
    """

    cdef Targets noise
    cdef const float[:, ::1] ratings
    cdef const uint8_t[::1] rated
    cdef const float[::1] locks

    def __init__(self, vectors, const float[::1] locks not None, ratings, Targets noise not None, *, float gain):
        if not len(vectors) == len(ratings) == noise.vectors.shape[0] == noise.words or not locks.shape[0]:
            raise ValueError("the vectors, their ratings and the noise must be of one vocabulary, with locks")
        super().__init__(vectors, len(vectors), noise.most)
        self.noise = noise
        self.ratings = ratings
        self.rated = np.logical_not(np.isnan(ratings).all(axis=1)).view(np.uint8)
        self.locks = locks
        self.gain = gain
        self.own_step = True

    cdef Py_ssize_t plan(self, int32_t word, uint64_t random, float **rows, float *weights) noexcept nogil:
        """The word's row, then its partners' with the target cosine of each."""
        if not self.rated[word]:
            return 0
        cdef Py_ssize_t drawn, other, count = 1
        for drawn in range(1, self.noise.plan(word, random, rows, weights)):
            other = self.noise.number(rows[drawn])
            if self.rated[other]:
                rows[count] = self.row(other)
                weights[count] = self.target_cosine(word, other)
                count += not isnan(weights[count])
        rows[0] = self.row(word)
        return count if count > 1 else 0

    cdef float target_cosine(self, Py_ssize_t word, Py_ssize_t other) noexcept nogil:
        """The mean over the dimensions that rate both, or NaN."""
        cdef float gap, total = 0, shared = 0
        cdef Py_ssize_t dimension
        for dimension in range(self.ratings.shape[1]):
            gap = fabsf(self.ratings[word, dimension] - self.ratings[other, dimension])
            if not isnan(gap):
                total += gap
                shared += 1
        return 1 - total / shared

    cdef double step(
        self, const Primitives *primitives, float **rows, const float *weights, Py_ssize_t count, float alpha
    ) noexcept nogil:
        cdef float products[3]
        cdef float shares[4]
        cdef double cosine, error, ratio, own, other, loss = 0, rate = alpha * self.gain
        cdef Py_ssize_t at, size = self.vectors.shape[1]
        for at in range(1, count):
            primitives.pair_products(rows[0], rows[at], products, size)
            if not (products[0] > 1e-20 and products[1] > 1e-20):  # output vectors start with no direction
                loss += weights[at] * weights[at] / 4
                continue
            cosine = products[2] / sqrt(<double>products[0] * products[1])
            error = (weights[at] - cosine) / 2
            loss += error * error
            if not rate:
                continue
            # A cosine's gradient grows as a vector shrinks. The floor keeps a short one from spinning.
            own = self.lock(rows[0]) * rate * error / max(products[0], 2 * rate)
            other = self.lock(rows[at]) * rate * error / max(products[1], 2 * rate)
            ratio = sqrt(<double>products[0] / products[1])
            shares[:] = [-own * cosine, own * ratio, other / ratio, -other * cosine]
            primitives.mix_pair(rows[0], rows[at], shares, size)
        return loss

    def sweep(self, float alpha, uint64_t seed):
        """Take one step for each word, outside any text. Returns the summed loss and the number of pairs."""
        cdef size_t[::1] rows = np.zeros(self.most + 1, dtype=np.uintp)
        cdef float[::1] weights = np.zeros(self.most + 1, dtype=np.float32)
        cdef Py_ssize_t word, count, pairs = 0
        cdef double loss = 0
        if not self.writable:
            raise ValueError("the vectors are read-only")
        with nogil:
            for word in range(self.words):
                count = self.plan(<int32_t>word, next_random(&seed), <float **>&rows[0], &weights[0])
                loss += self.step(chosen_primitives(), <float **>&rows[0], &weights[0], count, alpha)
                pairs += max(count - 1, 0)
        return loss, pairs

    cdef float lock(self, const float *row) noexcept nogil:
        return self.locks[self.number(row) % self.locks.shape[0]]
