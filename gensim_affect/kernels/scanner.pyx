"""Splits raw text into words, emoticons, emoji and punctuation."""

import numpy as np

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ, PyUnicode_Substring
from libc.stdint cimport uint8_t


cpdef enum Character:
    UNSEEN
    OTHER
    SPACE
    LETTER  # or a digit
    JOINER  # continues a word but starts none, as combining marks and the underscore do
    EMOJI
    COMMA  # this and the following are punctuation, in the order of PUNCTUATION
    FULL_STOP
    EXCLAMATION
    QUESTION
    QUOTE


PUNCTUATION = (",", ".", "!", "?", '"')

cdef enum:
    UNICODE_SIZE = 0x110000
    ASCII_SIZE = 128


cdef struct Text:
    void *data
    int kind
    Py_ssize_t length


cdef inline Py_UCS4 character_at(const Text *text, Py_ssize_t at) noexcept:
    """A space lies before and after every text."""
    if 0 <= at < text.length:
        return PyUnicode_READ(text.kind, text.data, at)
    return " "


cdef inline int ascii_slot(Py_UCS4 character) noexcept:
    """All characters outside ASCII share one slot of the table of symbols' openings."""
    return min(<int>character, ASCII_SIZE - 1)


def may_hold_address(str string not None):
    """Whether the text has ":/", "w.", an "@" after a word or a "." before one. It is far quicker than a pattern."""
    cdef Text text = Text(PyUnicode_DATA(string), PyUnicode_KIND(string), len(string))
    cdef Py_ssize_t at
    cdef Py_UCS4 character
    for at in range(1, text.length - 1):
        character = character_at(&text, at)
        if character == ":" and character_at(&text, at + 1) == "/":
            return True
        if character == "@" and character_at(&text, at - 1) != " ":
            return True
        if character == "." and (character_at(&text, at + 1).isalpha() or character_at(&text, at - 1) in "wW"):
            return True
    return False


@cython.final
cdef class Scanner:
    """`classify` gives a character's class. `symbols` are lower-case strings to keep whole, such as ":-)" and "j/k"."""

    cdef object classify
    cdef frozenset symbols
    cdef uint8_t[::1] classes
    cdef int[:, ::1] longest  # of the symbols that open with each two characters

    def __init__(self, classify, symbols):
        self.classify = classify
        self.symbols = frozenset(symbols)
        self.classes = np.zeros(UNICODE_SIZE, dtype=np.uint8)
        self.longest = np.zeros((ASCII_SIZE, ASCII_SIZE), dtype=np.intc)
        cdef str symbol, first, second
        cdef int row, column
        for symbol in self.symbols:
            for first in (symbol, symbol.upper()):
                for second in (symbol + " ", symbol.upper() + " "):
                    row = ascii_slot(first[0])
                    column = ascii_slot(second[1])
                    self.longest[row, column] = max(self.longest[row, column], len(symbol))

    def split(self, str string not None, bint words_only=False, list spans=None):
        """The tokens, in their own letter case. `spans` receives the start and end of each.

        With `words_only`, there is no punctuation, and hashtags and handles lose their sign.
        """
        cdef Text text = Text(PyUnicode_DATA(string), PyUnicode_KIND(string), len(string))
        cdef list tokens = []
        cdef Py_ssize_t start, end = 0
        cdef Py_UCS4 character
        cdef int kind
        cdef bint in_brackets = False
        while end < text.length:
            start = end
            character = character_at(&text, start)
            if character == " ":
                end += 1
                continue
            kind = self.class_at(&text, start)
            end = self.symbol_end(string, &text, start, in_brackets)
            if end > start:
                token = PyUnicode_Substring(string, start, end)
            elif kind == LETTER or (not words_only and self.is_tag(&text, start)):
                end = self.word_end(&text, start + 1)
                token = PyUnicode_Substring(string, start, end)
            elif kind == EMOJI:
                end = start + 1
                token = PyUnicode_Substring(string, start, end)
            else:
                end = start + 1
                if character in "()":
                    in_brackets = character == "("
                if words_only or kind < COMMA or self.is_inside_number(&text, start):
                    continue
                while self.class_at(&text, end) == kind:
                    end += 1
                token = PUNCTUATION[kind - COMMA]
            tokens.append(token)
            if spans is not None:
                spans.append((start, end))
        return tokens

    cdef inline int class_at(self, const Text *text, Py_ssize_t at) except -1:
        cdef Py_UCS4 character = character_at(text, at)
        if self.classes[<int>character] == UNSEEN:
            self.classes[<int>character] = self.classify(character)
        return self.classes[<int>character]

    cdef inline Py_ssize_t word_end(self, const Text *text, Py_ssize_t at) except -1:
        cdef int kind
        while True:
            kind = self.class_at(text, at)
            if kind == LETTER or kind == JOINER:
                at += 1
            elif character_at(text, at) == "'" and self.class_at(text, at + 1) == LETTER:
                at += 2
            else:
                return at

    cdef inline bint is_tag(self, const Text *text, Py_ssize_t at) except -1:
        """Whether a hashtag or a handle starts here."""
        return character_at(text, at) in "#@" and self.class_at(text, at + 1) == LETTER

    cdef inline bint is_inside_number(self, const Text *text, Py_ssize_t at) noexcept:
        return character_at(text, at - 1).isdigit() and character_at(text, at + 1).isdigit()

    cdef Py_ssize_t symbol_end(self, str string, const Text *text, Py_ssize_t start, bint in_brackets) except -1:
        """The end of the longest symbol that stands by itself at `start`, or `start` if none does."""
        cdef Py_UCS4 first = character_at(text, start)
        cdef Py_ssize_t end, longest = self.longest[ascii_slot(first), ascii_slot(character_at(text, start + 1))]
        if not longest:
            return start
        # "thanks:)" smiles, but "(50%)" and "(see this:)" do not.
        cdef bint is_attached = self.class_at(text, start - 1) != SPACE and character_at(text, start - 1) != "\n"
        if is_attached and self.class_at(text, start) != LETTER and first not in ":;=<":
            return start
        for end in range(min(start + longest, text.length), start, -1):
            if in_brackets and character_at(text, end - 1) == ")" and (is_attached or first.isalnum()):
                continue
            if self.may_follow_symbol(text, end) and PyUnicode_Substring(string, start, end).lower() in self.symbols:
                return end
        return start

    cdef inline bint may_follow_symbol(self, const Text *text, Py_ssize_t at) except -1:
        cdef Py_UCS4 character = character_at(text, at)
        cdef int kind = self.class_at(text, at)
        if character == character_at(text, at - 1) and character in "()3":  # ":)))" and "<333"
            return True
        if self.is_inside_number(text, at):  # ":3.5"
            return False
        return kind == SPACE or kind >= EMOJI or character in "<="
