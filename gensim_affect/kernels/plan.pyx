"""Draws the output rows of many steps ahead, so that each step can prefetch those of a later one."""

import numpy as np

cimport cython
from libc.math cimport fabs, log

from .simd cimport BLOCK_INPUTS, BLOCK_OUTPUTS, SCORE_STRIDE, Block, chosen_primitives

cdef enum:
    PLANNED_ROWS = 1024
    LOOKAHEAD = 12

cdef float STABLE_RATE = 0.3


@cython.final
cdef class Plan:
    """One thread's queue of steps: `add` up to `steps` words, `learn_next` for each, then `clear`.

    `losses` has a row per source: its summed loss, and the number of inputs behind it.
    A `frozen` plan leaves the sources' rows as they are.
    """

    def __init__(self, list sources, Py_ssize_t size, bint compute_loss, bint frozen):
        cdef Py_ssize_t at, most = max(1, sum([source.most for source in sources]))
        self.primitives = chosen_primitives()
        self.owned = [sources]
        self.source_count = len(sources)
        self.steps = max(1, PLANNED_ROWS // most)
        self.size = size
        self.compute_loss = compute_loss
        self.frozen = frozen
        self.losses = np.zeros((self.source_count, 2))
        self.sources = <void **>self.allocate(self.source_count * sizeof(void *))
        for at in range(self.source_count):
            self.sources[at] = <void *><Targets?>sources[at]
        self.rows = <float **>self.allocate((self.steps * most + LOOKAHEAD) * sizeof(float *))
        self.weights = <float *>self.allocate((self.steps * most + SCORE_STRIDE) * sizeof(float))
        self.ends = <Py_ssize_t *>self.allocate((self.steps * self.source_count + 1) * sizeof(Py_ssize_t))

    cdef void *allocate(self, Py_ssize_t size) except NULL:
        """Zeroed bytes that start on a cache line and live as long as the plan."""
        cdef bytearray memory = bytearray(size + 128)
        cdef char *start = memory
        self.owned.append(memory)
        return start + 64 - <size_t>start % 64

    cdef void clear(self) noexcept nogil:
        self.planned = self.done = 0

    cdef void add(self, int32_t word, uint64_t random) noexcept nogil:
        """Every source gets the same random state, so two that draw noise draw the same."""
        cdef Py_ssize_t source, own, at, start = self.ends[self.planned], end = start
        for source in range(self.source_count):
            own = word - (<Targets>self.sources[source]).first
            if 0 <= own < (<Targets>self.sources[source]).words:
                end += (<Targets>self.sources[source]).plan(<int32_t>own, random, self.rows + end, self.weights + end)
            self.planned += 1
            self.ends[self.planned] = end
        if self.replica is not None:
            for at in range(start, end):
                self.rows[at] = self.replica.redirect(self.rows[at])

    cdef void learn_next(self, const Inputs *context, const Inputs *word, float alpha) noexcept nogil:
        cdef Py_ssize_t source, start, count
        for source in range(self.source_count):
            start = self.ends[self.done]
            count = self.ends[self.done + 1] - self.ends[self.done]
            if count and (<Targets>self.sources[source]).own_step:
                # The context's inputs share this noise, so the step stands for one with each of them.
                self.losses[source, 0] += (<Targets>self.sources[source]).step(
                    self.primitives, self.rows + start, self.weights + start, count, alpha * context.count
                )
                self.losses[source, 1] += count - 1  # the first row is the word's own
            elif count:
                self.learn(source, word if (<Targets>self.sources[source]).own_vector else context, alpha)
                if self.replica is not None:
                    self.replica.note_uses(self.rows + start, count)
            self.done += 1

    cdef void learn(self, Py_ssize_t source, const Inputs *inputs, float alpha) noexcept nogil:
        cdef Py_ssize_t start = self.ends[self.done], end = self.ends[self.done + 1], first = 0, row
        cdef Block block
        cdef float cosine_scale = (<Targets>self.sources[source]).cosine_scale
        cdef int height = block_height(alpha * (<Targets>self.sources[source]).repeats)
        if self.frozen or cosine_scale:
            height = 1
        block.size = self.size
        block.alpha = alpha
        block.gain = (<Targets>self.sources[source]).gain
        while first < inputs.count:
            block.inputs = inputs.rows + first
            block.errors = inputs.errors + first
            block.locks = inputs.locks + first
            block.input_count = <int>min(inputs.count - first, <Py_ssize_t>height)
            row = start
            while row < end:
                block.outputs = self.rows + row
                block.upcoming = self.rows + row + LOOKAHEAD
                block.weights = self.weights + row
                block.output_count = <int>min(end - row, <Py_ssize_t>BLOCK_OUTPUTS)
                if cosine_scale:
                    self.primitives.learn_cosine(&block, cosine_scale, self.frozen)
                elif self.frozen:
                    self.primitives.infer(&block)
                else:
                    self.primitives.learn(&block)
                if self.compute_loss:
                    self.losses[source, 0] += block_loss(&block)
                row += BLOCK_OUTPUTS
            first += height
        if self.compute_loss:
            self.losses[source, 1] += inputs.count


cdef inline int block_height(float rate) noexcept nogil:
    """Inputs in a block. Their steps are summed unseen by each other, so too many would overshoot."""
    return BLOCK_INPUTS if rate * BLOCK_INPUTS <= STABLE_RATE else max(1, <int>(STABLE_RATE / rate))


cdef double block_loss(const Block *block) noexcept nogil:
    cdef double loss = 0, product
    cdef int i, j
    for j in range(block.output_count):
        product = 1  # one logarithm serves a column, and sixteen clamped odds fit a double
        for i in range(block.input_count):
            product *= 1.0 + block.odds[i * SCORE_STRIDE + j]
        loss += fabs(block.weights[j]) * log(product)
    return loss
