"""Finds a lexicon's phrases in texts of term ids, and weighs each term by the context in which it stands."""

import numpy as np

cimport cython
from libc.math cimport fabs, isnan, sqrt
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memset

cdef enum:
    OPENERS = 16384  # a power of two


cpdef enum Role:
    PLAIN
    NEGATOR
    INTENSIFIER
    DOWNTONER
    HYPOTHETICAL
    CONTRAST
    CONCESSION
    CONJUNCTION
    COMMA  # this and the following end a clause
    FULL_STOP  # this and the following end a sentence
    EXCLAMATION
    QUESTION


cpdef enum Context:
    NEGATED = 1
    INTENSIFIED = 2
    SOFTENED = 4
    IMAGINED = 8
    CONCEDED = 16
    BEFORE_CONTRAST = 32
    AFTER_CONTRAST = 64
    EXCLAIMED = 128
    ASKED = 256
    EMPHASISED = 512  # in capitals, or stretched
    MODIFIER = 1024  # a cue that acts on a rated word
    LONE_NEGATOR = 2048  # a negator with no rated word in its reach
    LOOSELY_NEGATED = 4096  # negated, but from afar or past another rated word


def match_phrases(const int32_t[::1] words not None, const int32_t[::1] ends not None, dict trie not None):
    """`words`, with the longest phrase's id in place of its first word, and -1 in place of the rest.

    A node of `trie` maps a word to the next node, and None to the id of the phrase that ends there.
    """
    result = np.array(words)
    cdef int32_t[::1] terms = result
    cdef Py_ssize_t text, end, at, phrase_end, start = 0
    cdef dict node
    cdef int32_t first
    # Few words open a phrase, and this table rules the others out faster than the trie would.
    cdef uint8_t may_open[OPENERS]
    memset(may_open, 0, OPENERS)
    for first in trie:
        may_open[first & (OPENERS - 1)] = True
    for text in range(ends.shape[0]):
        end = min(<Py_ssize_t>ends[text], words.shape[0])
        while start < end:
            if not may_open[words[start] & (OPENERS - 1)]:
                start += 1
                continue
            phrase_end = start + 1
            node = trie
            for at in range(start, end):
                node = node.get(words[at])
                if node is None:
                    break
                if None in node:
                    terms[start] = node[None]
                    phrase_end = at + 1
            for at in range(start + 1, phrase_end):
                terms[at] = -1
            start = phrase_end
    return result


cdef struct Reach:
    int negator, close_negator, modifier, hypothetical


@cython.final
cdef class Rules:
    """The constants of sentiment/rules.py, which says what each means."""

    cdef Reach reach
    cdef const double[:, ::1] factors
    cdef double faint, lone_negator, negated_praise, negated_blame, mild, smoothing

    def __init__(self, reaches, factors, *, faint, lone_negator, negated_praise, negated_blame, mild, smoothing):
        """A cue reaches so many terms to its right, and never past its clause."""
        if factors.shape != (2, 2 * LOOSELY_NEGATED):
            raise ValueError("praise and blame each need a factor for every combination of contexts")
        self.reach.negator, self.reach.close_negator, self.reach.modifier, self.reach.hypothetical = reaches
        self.factors = factors
        self.faint = faint
        self.lone_negator = lone_negator
        self.negated_praise = negated_praise
        self.negated_blame = negated_blame
        self.mild = mild
        self.smoothing = smoothing

    def apply(
        self, const int32_t[::1] terms not None, const int32_t[::1] ends not None, is_emphasised,
        const uint8_t[::1] term_roles not None, const float[:] ratings not None, bint is_valence, bint is_intensity,
    ):
        """Each term's Context flags and its share of its text's score, and each text's score."""
        cdef Py_ssize_t text, end, at, start = 0, count = terms.shape[0]
        cdef const uint8_t[::1] emphasis = is_emphasised.view(np.uint8)
        if emphasis.shape[0] != count or term_roles.shape[0] != ratings.shape[0]:
            raise ValueError("each term needs a role, a rating and its emphasis")
        result = np.zeros(count, dtype=np.uint16), np.zeros(count), np.zeros(ends.shape[0])
        cdef uint16_t[::1] contexts = result[0]
        cdef double[::1] shares = result[1]
        cdef double[::1] scores = result[2]
        cdef bytearray marks = bytearray(2 * count)
        cdef uint8_t *roles = marks
        cdef uint8_t *is_rated = roles + count
        for at in range(count):
            if not 0 <= terms[at] < ratings.shape[0]:
                raise ValueError("a term is not in the vocabulary")
            roles[at] = term_roles[terms[at]]
            shares[at] = 0 if isnan(ratings[terms[at]]) else ratings[terms[at]]
            is_rated[at] = fabs(shares[at]) >= self.faint

        for text in range(ends.shape[0]):
            end = min(<Py_ssize_t>ends[text], count)
            if end <= start:
                continue
            self.mark_text(roles + start, is_rated + start, &contexts[start], end - start)
            for at in range(start, end):
                contexts[at] |= EMPHASISED * (emphasis[at] != 0)
                if is_valence and contexts[at] & LONE_NEGATOR and not is_rated[at]:
                    shares[at] = self.lone_negator
                if shares[at]:
                    shares[at] = self.in_context(shares[at], contexts[at], is_intensity)
            scores[text] = self.share_out(&shares[start], end - start)
            start = end
        return result

    cdef void mark_text(self, const uint8_t *roles, const uint8_t *is_rated, uint16_t *contexts, Py_ssize_t length):
        cdef Py_ssize_t at, start = 0
        for at in range(length):
            if roles[at] >= FULL_STOP or at == length - 1:
                mark_clauses(roles + start, is_rated + start, contexts + start, at + 1 - start, self.reach)
                mark_sentence(roles + start, contexts + start, at + 1 - start)
                start = at + 1

    cdef double in_context(self, double value, uint16_t context, bint is_intensity) noexcept:
        if context & NEGATED and value >= self.faint:
            value = max(value, self.negated_praise)
        elif context & NEGATED and value < 0:
            # "Not furious" is no joy, and "not good" no one emotion.
            value = -self.negated_blame if value <= -self.mild and not is_intensity else 0
        return value * self.factors[<int>(value < 0), context]

    cdef double share_out(self, double *values, Py_ssize_t length) noexcept:
        """Divide a text's values so that they add up to its score, and return that."""
        cdef double squares = 0, score = 0
        cdef Py_ssize_t at
        for at in range(length):
            squares += values[at] * values[at]
        cdef double divisor = sqrt(squares + self.smoothing)
        for at in range(length):
            if values[at]:
                values[at] /= divisor
                score += values[at]
        return score


cdef void mark_clauses(
    const uint8_t *roles, const uint8_t *is_rated, uint16_t *contexts, Py_ssize_t length, Reach reach,
) noexcept nogil:
    """Mark what the cues of one sentence do to the terms after them."""
    cdef Py_ssize_t at, negator = -1, modifier = -1, hypothetical = -1  # where each open cue stands
    cdef bint is_conceded = False
    cdef uint8_t role
    for at in range(length):
        role = roles[at]
        if role >= CONTRAST:
            negator = -1
            modifier = -1
        if role >= COMMA or role == CONTRAST:
            hypothetical = -1
            is_conceded = False

        if negator >= 0 and at - negator <= reach.negator:
            contexts[at] |= NEGATED
            if at - negator > reach.close_negator or contexts[negator] & MODIFIER:
                contexts[at] |= LOOSELY_NEGATED
            if is_rated[at] and role != INTENSIFIER:
                contexts[negator] = contexts[negator] & ~LONE_NEGATOR | MODIFIER
        if modifier >= 0 and at - modifier <= reach.modifier and is_rated[at]:
            contexts[at] |= INTENSIFIED if roles[modifier] == INTENSIFIER else SOFTENED
            contexts[modifier] |= MODIFIER
            modifier = -1
        if hypothetical >= 0 and at - hypothetical <= reach.hypothetical:
            contexts[at] |= IMAGINED
        if is_conceded:
            contexts[at] |= CONCEDED

        if role == NEGATOR:
            negator = at
            contexts[at] = contexts[at] & ~(NEGATED | LOOSELY_NEGATED) | LONE_NEGATOR
        elif role == INTENSIFIER or role == DOWNTONER:
            modifier = at
        elif role == HYPOTHETICAL:
            hypothetical = at
        elif role == CONCESSION:
            is_conceded = True


cdef void mark_sentence(const uint8_t *roles, uint16_t *contexts, Py_ssize_t length) noexcept nogil:
    """Mark each side of a sentence's last contrast, and whether it is an exclamation or a question."""
    cdef Py_ssize_t at, contrast = -1
    for at in range(length):
        if roles[at] == CONTRAST:
            contrast = at
    for at in range(length):
        if at < contrast:
            contexts[at] |= BEFORE_CONTRAST
        elif contrast >= 0:
            contexts[at] |= AFTER_CONTRAST
        if roles[length - 1] == EXCLAMATION:
            contexts[at] |= EXCLAIMED
        elif roles[length - 1] == QUESTION:
            contexts[at] |= ASKED
