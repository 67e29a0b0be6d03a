"""Finds the words that are stretched, or one typing error away from an entry of a lexicon."""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from .simd cimport prefetch_to_read

cdef uint64_t BASE = 0x9E3779B97F4A7C15  # of the polynomial hash


cdef struct Slot:
    uint32_t check  # bits of the hash that the slot's place does not hold
    int32_t number  # of the entry; -1 marks a free slot


cpdef bint has_stretch(str word) except -1:
    """Whether a letter comes three times in a row."""
    cdef Py_ssize_t at
    for at in range(2, len(word)):
        if word[at] == word[at - 1] == word[at - 2] and word[at].isalpha():
            return True
    return False


@cython.final
cdef class EditIndex:
    """Finds the entries at a Damerau-Levenshtein distance of 1 from a word, with the same first letter.

    Two such words are equal once at most one letter is deleted from each (Garbe's symmetric deletion). So an
    open-addressed table holds the hashes of each entry's deletions, and a search tries the word's own.
    """

    cdef list entries
    cdef Slot[::1] slots
    cdef int shift
    cdef Py_ssize_t longest

    def __init__(self, entries):
        self.entries = list(entries)
        self.longest = max(map(len, self.entries), default=0)
        cdef int bits = (2 * sum(map(len, self.entries)) + 1).bit_length()
        self.slots = np.full(<Py_ssize_t>2 << bits, -1, dtype=np.int32).view([("check", "u4"), ("number", "i4")])
        self.shift = 64 - bits
        cdef Py_ssize_t number, deleted
        cdef size_t slot
        cdef uint64_t key
        cdef str entry
        for number, entry in enumerate(self.entries):
            for deleted in range(1, len(entry) + 1):
                key = hash_without(entry, deleted)
                slot = key >> self.shift
                while self.slots[slot].number >= 0:
                    slot = (slot + 1) & (self.slots.shape[0] - 1)
                self.slots[slot] = Slot(<uint32_t>key, <int32_t>number)

    cpdef list near(self, str word):
        """The entries one edit away."""
        cdef list found = []
        if len(word) > self.longest + 1:  # the search is quadratic in the word's length
            return found
        cdef Py_ssize_t deleted
        cdef size_t slot
        cdef uint64_t key
        for deleted in range(1, len(word) + 1):  # so that the cache misses overlap
            prefetch_to_read(&self.slots[hash_without(word, deleted) >> self.shift])
        for deleted in range(1, len(word) + 1):
            key = hash_without(word, deleted)
            slot = key >> self.shift
            while self.slots[slot].number >= 0:
                if self.slots[slot].check == <uint32_t>key:
                    entry = self.entries[self.slots[slot].number]
                    if is_one_edit(word, entry) and entry not in found:
                        found.append(entry)
                slot = (slot + 1) & (self.slots.shape[0] - 1)
        return found


def suspects(list words not None, list rows not None, listed, real_words, inflections, EditIndex index not None):
    """Those of `rows` whose word may stand for an entry. Most words are real ones, or are near to none."""
    return [row for row in rows if is_suspect(words[row], listed, real_words, inflections, index)]


cdef bint is_suspect(token, listed, real_words, inflections, EditIndex index) except -1:
    if type(token) is not str:
        return True
    cdef str word = token
    if word.startswith("@") or word.isdigit():
        return False
    if word.startswith("#") and word.isascii() and word[1:].isalpha():
        word = word[1:]
        if word in listed:
            return True
    if not (word.isalpha() and word.isascii()):
        return True
    return word not in real_words and bool(word in inflections or has_stretch(word) or index.near(word))


cdef inline uint64_t hash_without(str word, Py_ssize_t deleted) except? 0:
    """A `deleted` place past the end deletes nothing."""
    cdef uint64_t key = 0
    cdef Py_ssize_t at
    for at in range(len(word)):
        if at != deleted:
            key = (key + <uint64_t><Py_UCS4>word[at]) * BASE
    return key


cdef bint is_one_edit(str first, str second) except -1:
    cdef Py_ssize_t start = 0, first_end = len(first), second_end = len(second)
    # Strip what the two share at each end. What is left is the edit.
    while start < min(first_end, second_end) and first[start] == second[start]:
        start += 1
    while start < min(first_end, second_end) and first[first_end - 1] == second[second_end - 1]:
        first_end -= 1
        second_end -= 1
    if first_end - start == 2 and second_end - start == 2:
        return first[start] == second[start + 1] and first[start + 1] == second[start]
    return max(first_end, second_end) - start == 1
