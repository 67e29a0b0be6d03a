"""Finds the words that are stretched, or one typing error away from an entry of a lexicon."""

import numpy as np

cimport cython
from libc.stdint cimport int32_t, uint64_t

cdef uint64_t BASE = 0x9E3779B97F4A7C15  # of the polynomial hash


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
    cdef uint64_t[::1] hashes
    cdef int32_t[::1] numbers  # of the entry; -1 marks a free slot
    cdef int shift
    cdef Py_ssize_t longest

    def __init__(self, entries):
        self.entries = list(entries)
        self.longest = max(map(len, self.entries), default=0)
        cdef int bits = (2 * sum(map(len, self.entries)) + 1).bit_length()
        self.hashes = np.zeros(<Py_ssize_t>1 << bits, dtype=np.uint64)
        self.numbers = np.full(<Py_ssize_t>1 << bits, -1, dtype=np.int32)
        self.shift = 64 - bits
        cdef Py_ssize_t number, deleted
        cdef size_t slot
        cdef uint64_t key
        cdef str entry
        for number, entry in enumerate(self.entries):
            for deleted in range(1, len(entry) + 1):
                key = hash_without(entry, deleted)
                slot = key >> self.shift
                while self.numbers[slot] >= 0:
                    slot = (slot + 1) & (self.numbers.shape[0] - 1)
                self.hashes[slot] = key
                self.numbers[slot] = number

    cpdef list near(self, str word):
        """The entries one edit away."""
        cdef list found = []
        if len(word) > self.longest + 1:  # the search is quadratic in the word's length
            return found
        cdef Py_ssize_t deleted
        cdef size_t slot
        cdef uint64_t key
        for deleted in range(1, len(word) + 1):
            key = hash_without(word, deleted)
            slot = key >> self.shift
            while self.numbers[slot] >= 0:
                if self.hashes[slot] == key:
                    entry = self.entries[self.numbers[slot]]
                    if is_one_edit(word, entry) and entry not in found:
                        found.append(entry)
                slot = (slot + 1) & (self.numbers.shape[0] - 1)
        return found


def suspects(list words not None, list rows not None, real_words, inflections, EditIndex index not None):
    """Those of `rows` whose word may stand for an entry. Most words are real ones, or are near to none."""
    found = []
    for row in rows:
        word = words[row]
        if type(word) is not str or not word.isalpha():
            found.append(row)
        elif word not in real_words and (word in inflections or has_stretch(word) or index.near(word)):
            found.append(row)
    return found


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
