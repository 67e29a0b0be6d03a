"""Chooses the tokens that train, and the window of each."""

import numpy as np

cimport cython

from .splitmix cimport below, next_random


@cython.final
cdef class Sampler:
    """A token stays if a random 32-bit number is at most its `keep`. Ids that have none are skipped.

    Ids from `words` up are n-grams. They follow their text's words and are in no window.
    With a `window` of 0 a text's order means nothing, so its tokens are shuffled.
    """

    def __init__(self, keep, Py_ssize_t words, *, window, bint shrink):
        if window < 0:
            raise ValueError("a window cannot be negative")
        self.keep = np.require(keep, np.uint32, ["C", "A"])
        self.words = words
        self.window = min(window, 2**31 - 1)
        self.shrink = shrink and window > 0

    cdef Py_ssize_t sample(
        self, Token *kept, const int32_t[::1] tokens, const int32_t[::1] ends, const uint64_t[::1] streams
    ) noexcept nogil:
        """Fill `kept`, and return how many. A token's random numbers come from its place in its text's stream."""
        cdef Py_ssize_t text, at, other, token = 0, first, words_end, count = 0, reach = self.window
        cdef uint32_t word
        cdef uint64_t position, state
        for text in range(ends.shape[0]):
            first = count
            position = streams[text]
            while token < min(<Py_ssize_t>ends[text], tokens.shape[0]):
                word = <uint32_t>tokens[token]
                if word < <size_t>self.keep.shape[0]:
                    state = position
                    kept[count].word = <int32_t>word
                    kept[count].random = next_random(&state)
                    count += <uint32_t>kept[count].random <= self.keep[word]
                token += 1
                position += 1
            words_end = first
            if self.window:
                while words_end < count and kept[words_end].word < self.words:
                    words_end += 1
            for at in range(first, words_end):
                if self.shrink:
                    reach = 1 + below(kept[at].random, <uint32_t>self.window)
                kept[at].first = <int32_t>max(first, at - reach)
                kept[at].end = <int32_t>min(words_end, at + reach + 1)
            for at in range(words_end, count):
                other = words_end + below(kept[at].random, <uint32_t>(at - words_end + 1))
                kept[at], kept[other] = kept[other], kept[at]
            for at in range(first, count):
                kept[at].text = <int32_t>text
                if at >= words_end:
                    kept[at].first = <int32_t>at
                    kept[at].end = <int32_t>at + 1
        return count
