"""Skip-gram and CBOW: slides a window over texts of token ids."""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from .plan cimport Inputs, Plan
from .simd cimport prefetch
from .splitmix cimport below, next_random
from .targets cimport Targets

cdef extern from *:
    ctypedef bint volatile_flag "volatile int"

cdef enum:
    INPUT_LOOKAHEAD = 3


cdef struct Kept:
    # The tokens of a batch that survive subsampling, as parallel arrays.
    Py_ssize_t count
    int32_t *words
    float **rows
    float *locks
    float *alphas
    uint64_t *randoms
    int32_t *firsts  # each token's window is firsts[i] <= j < ends[i]
    int32_t *ends


@cython.final
cdef class WindowKernel:
    """Trains `vectors` and the sources' rows in place. Threads may share one kernel without locks.

    A token stays if a random 32-bit number is at most its word's `keep`. All of a token's random
    numbers come from its place in the corpus, so the way texts are batched changes nothing.
    """

    cdef float[:, ::1] vectors
    cdef const float[::1] locks
    cdef const uint32_t[::1] keep
    cdef list sources
    cdef Py_ssize_t window
    cdef bint skipgram, mean, shrink, compute_loss
    cdef volatile_flag stopped

    def __init__(
        self, float[:, ::1] vectors not None, const float[::1] locks not None, const uint32_t[::1] keep not None,
        sources, *, Py_ssize_t window, bint skipgram, bint mean, bint shrink, bint compute_loss,
    ):
        cdef Targets source
        self.sources = list(sources)
        for source in self.sources:
            if source.words != vectors.shape[0] or source.vectors.shape[1] != vectors.shape[1]:
                raise ValueError("the input and output vectors differ in shape")
        if keep.shape[0] != vectors.shape[0] or not locks.shape[0] or not vectors.size or window < 1:
            raise ValueError("training needs vectors, their locks and sampling rates, and a window")
        self.vectors = vectors
        self.locks = locks
        self.keep = keep
        self.window = min(window, 2**31 - 1)
        self.skipgram = skipgram
        self.mean = mean
        self.shrink = shrink
        self.compute_loss = compute_loss

    def stop(self):
        """Make every call of `train`, running or to come, return at once."""
        self.stopped = True

    def train(
        self, const int32_t[::1] tokens not None, const int32_t[::1] ends not None,
        const float[::1] alphas not None, uint64_t first_token,
    ):
        """Train on the texts that end at `ends`, each at its own learning rate.

        Ids outside the vocabulary are skipped. `first_token` numbers tokens[0] in the random stream.
        Returns the number of tokens kept, and each source's summed loss and count of inputs.
        """
        if alphas.shape[0] != ends.shape[0]:
            raise ValueError("each text needs a learning rate")
        cdef Plan plan = Plan(self.sources, self.vectors.shape[1], self.compute_loss)
        cdef Py_ssize_t room = tokens.shape[0] + 1, widest = min(2 * <int64_t>self.window, room)
        cdef Kept kept
        kept.words = <int32_t *>plan.allocate(room * sizeof(int32_t))
        kept.rows = <float **>plan.allocate(room * sizeof(float *))
        kept.locks = <float *>plan.allocate(room * sizeof(float))
        kept.alphas = <float *>plan.allocate(room * sizeof(float))
        kept.randoms = <uint64_t *>plan.allocate(room * sizeof(uint64_t))
        kept.firsts = <int32_t *>plan.allocate(room * sizeof(int32_t))
        kept.ends = <int32_t *>plan.allocate(room * sizeof(int32_t))
        cdef float **rows = <float **>plan.allocate(widest * sizeof(float *))
        cdef float *locks = <float *>plan.allocate(widest * sizeof(float))
        cdef float *hidden = <float *>plan.allocate(plan.size * sizeof(float))
        cdef float *error = <float *>plan.allocate(plan.size * sizeof(float))
        cdef Inputs context = Inputs(rows, rows, locks, 0)
        cdef Py_ssize_t at, ahead, fetched = 0
        with nogil:
            self.subsample(&kept, tokens, ends, alphas, first_token)
            for at in range(kept.count):
                if self.stopped:
                    break
                if plan.done == plan.planned:
                    plan.clear()
                    for ahead in range(at, min(at + plan.steps, kept.count)):
                        plan.add(kept.words[ahead], &kept.randoms[ahead])
                while fetched < min(at + widest // 2 + INPUT_LOOKAHEAD, kept.count):
                    prefetch_row(kept.rows[fetched], plan.size)
                    fetched += 1
                context.count = gather_context(&kept, at, rows, locks)
                if self.skipgram:
                    skipgram_step(plan, &kept, at, &context)
                else:
                    cbow_step(plan, &context, self.mean, hidden, error, kept.alphas[at])
        return kept.count, np.asarray(plan.losses)

    cdef void subsample(
        self, Kept *kept, const int32_t[::1] tokens, const int32_t[::1] ends, const float[::1] alphas,
        uint64_t first_token,
    ) noexcept nogil:
        cdef Py_ssize_t text, at, token = 0, first, count = 0, reach = self.window
        cdef uint32_t word, lock_count = <uint32_t>self.locks.shape[0]
        cdef uint64_t state, bits
        for text in range(ends.shape[0]):
            first = count
            while token < min(<Py_ssize_t>ends[text], tokens.shape[0]):
                word = <uint32_t>tokens[token]
                if word < <size_t>self.keep.shape[0]:
                    state = first_token + <uint64_t>token
                    bits = next_random(&state)
                    kept.words[count] = <int32_t>word
                    kept.randoms[count] = bits
                    count += <uint32_t>bits <= self.keep[word]
                token += 1
            for at in range(first, count):
                word = <uint32_t>kept.words[at]
                if self.shrink:
                    reach = 1 + below(kept.randoms[at], <uint32_t>self.window)
                kept.rows[at] = &self.vectors[word, 0]
                kept.locks[at] = self.locks[word % lock_count if lock_count > 1 else 0]
                kept.alphas[at] = alphas[text]
                kept.firsts[at] = <int32_t>max(first, at - reach)
                kept.ends[at] = <int32_t>min(count, at + reach + 1)
        kept.count = count


cdef inline void prefetch_row(const float *row, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(0, size, 16):
        prefetch(row + at)
    prefetch(row + size - 1)


cdef inline Py_ssize_t gather_context(const Kept *kept, Py_ssize_t at, float **rows, float *locks) noexcept nogil:
    cdef Py_ssize_t first = kept.firsts[at], count = kept.ends[at] - first - 1, slot, other
    for slot in range(count):
        other = first + slot + (first + slot >= at)
        rows[slot] = kept.rows[other]
        locks[slot] = kept.locks[other]
    return count


cdef inline void skipgram_step(Plan plan, const Kept *kept, Py_ssize_t at, const Inputs *context) noexcept nogil:
    """Every context word predicts the centre. They share its noise, which makes one matrix product."""
    cdef Inputs centre = Inputs(kept.rows + at, kept.rows + at, kept.locks + at, 1)
    plan.learn_next(context, &centre, kept.alphas[at])


cdef inline void cbow_step(
    Plan plan, const Inputs *context, bint mean, float *hidden, float *error, float alpha,
) noexcept nogil:
    """As in gensim, a mean's inputs each get the whole error, and a sum's inputs share it."""
    cdef float share = 1.0 / max(context.count, 1), error_scale = 1 if mean else share
    cdef Inputs combined = Inputs(&hidden, &error, &error_scale, context.count > 0)
    plan.primitives.sum_rows(hidden, context.rows, context.count, share if mean else 1, plan.size)
    memset(error, 0, plan.size * sizeof(float))
    plan.learn_next(&combined, &combined, alpha)
    plan.primitives.add_to_rows(context.rows, context.locks, context.count, error, plan.size)
