"""Splits raw text into words, emoticons, emoji and punctuation."""

import numpy as np

cimport cython
from cpython cimport array
from cpython.unicode cimport (
    PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, PyUnicode_READ, PyUnicode_Substring, PyUnicode_WRITE,
)
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcpy


cpdef enum Character:
    UNSEEN
    OTHER
    SPACE
    LETTER  # or a digit
    JOINER  # continues a word but starts none, as combining marks and the underscore do
    EMOJI
    SYLLABLE  # a letter that is a token by itself, with its marks
    COMMA  # this and the following are punctuation, in the order of PUNCTUATION
    FULL_STOP
    EXCLAMATION
    QUESTION
    QUOTE


PUNCTUATION = (",", ".", "!", "?", '"')

cdef enum:
    UNICODE_SIZE = 0x110000
    ASCII_SIZE = 128
    RECENT_BITS = 15


cdef struct Text:
    void *data
    int kind
    Py_ssize_t length


cdef struct Cursor:
    Py_ssize_t start, end  # of the latest token
    int mark  # its place in PUNCTUATION, or -1
    bint in_brackets


cdef inline Text text_of(str string):
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), len(string))


cdef inline Py_UCS4 character_at(const Text *text, Py_ssize_t at) noexcept:
    """A space lies before and after every text."""
    if 0 <= at < text.length:
        return PyUnicode_READ(text.kind, text.data, at)
    return " "


cdef inline int ascii_slot(Py_UCS4 character) noexcept:
    """All characters outside ASCII share one slot of the table of symbols' openings."""
    return min(<int>character, ASCII_SIZE - 1)


cdef inline bint is_dash(const Text *text, Py_ssize_t at) noexcept:
    """Whether a hyphen stands for a dash: alone between spaces, or as the first of several."""
    cdef Py_UCS4 before = character_at(text, at - 1), after = character_at(text, at + 1)
    return (before == " " and after == " ") or (before != "-" and after == "-")


def replace_addresses(str string not None, pattern):
    """pattern.sub(" ", string), for a pattern that spans no space and needs ":/", "w.", an inner "@" or an inner ".".

    Only the words that have one of those are searched, which is far quicker.
    """
    cdef Text text = text_of(string)
    cdef list parts = []
    cdef Py_ssize_t start, at = 1, done = 0
    while at < text.length - 1:
        if not hints_at_address(&text, at):
            at += 1
            continue
        start = at
        while not character_at(&text, start - 1).isspace():
            start -= 1
        while not character_at(&text, at).isspace():
            at += 1
        parts += [string[done:start], pattern.sub(" ", string[start:at])]
        done = at
    return "".join(parts) + string[done:] if parts else string


cdef inline bint hints_at_address(const Text *text, Py_ssize_t at) noexcept:
    cdef Py_UCS4 character = character_at(text, at)
    if character == ":":
        return character_at(text, at + 1) == "/"
    if character == "@":
        return character_at(text, at - 1) != " "
    return character == "." and (character_at(text, at + 1).isalpha() or character_at(text, at - 1) in "wW")


@cython.final
cdef class Numbering:
    """Texts end to end as `numbers`, which index the distinct `tokens`, and where each text `ends`."""

    cdef readonly list tokens
    cdef readonly array.array numbers, ends
    cdef dict known
    cdef int32_t[1 << RECENT_BITS] recent  # by hash, the latest such token's number plus 1

    def __init__(self):
        self.tokens = []
        self.numbers = array.array("i")
        self.ends = array.array("i")
        self.known = {}

    def add_tokens(self, tokens):
        """Add a text that is already split."""
        for token in tokens:
            self.append(self.number_of(token))
        self.ends.append(len(self.numbers))

    def add_string(self, str string not None, Scanner scanner not None):
        """As add_tokens(scanner.split(string)), but a token that came lately is not made into a string again."""
        cdef Text text = text_of(string)
        cdef Cursor cursor = Cursor(0, 0, -1, False)
        while scanner.advance(string, &text, &cursor, False):
            if cursor.mark >= 0:
                self.append(self.number_of(PUNCTUATION[cursor.mark]))
            else:
                self.append(self.number_of_span(string, &text, cursor.start, cursor.end))
        self.ends.append(len(self.numbers))

    cdef inline int append(self, int number) except -1:
        return array.extend_buffer(self.numbers, <char *>&number, 1)

    cdef int number_of(self, token) except -1:
        cdef Py_ssize_t number = self.known.setdefault(token, len(self.tokens))
        if number == len(self.tokens):
            self.tokens.append(token)
        return <int>number

    cdef inline int number_of_span(self, str string, const Text *text, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef uint32_t key = 0
        cdef Py_ssize_t at
        for at in range(start, end):
            key = (key + <uint32_t>character_at(text, at)) * 0x9E3779B1U
        cdef int32_t *slot = &self.recent[key >> (32 - RECENT_BITS)]
        if not (slot[0] and is_span(self.tokens[slot[0] - 1], text, start, end)):
            slot[0] = self.number_of(PyUnicode_Substring(string, start, end)) + 1
        return slot[0] - 1


cdef inline bint is_span(token, const Text *text, Py_ssize_t start, Py_ssize_t end) except -1:
    if type(token) is not str or len(<str>token) != end - start:
        return False
    cdef Text other = text_of(token)
    cdef Py_ssize_t at
    for at in range(other.length):
        if character_at(&other, at) != character_at(text, start + at):
            return False
    return True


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
        cdef Text text = text_of(string)
        cdef Cursor cursor = Cursor(0, 0, -1, False)
        cdef list tokens = []
        while self.advance(string, &text, &cursor, words_only):
            if cursor.mark >= 0:
                tokens.append(PUNCTUATION[cursor.mark])
            else:
                tokens.append(PyUnicode_Substring(string, cursor.start, cursor.end))
            if spans is not None:
                spans.append((cursor.start, cursor.end))
        return tokens

    def joined_words(self, str string not None):
        """What " ".join(split(string, words_only=True)) gives, with no string made for each token."""
        cdef Text text = text_of(string)
        cdef Cursor cursor = Cursor(0, 0, -1, False)
        cdef bytearray room = bytearray(2 * text.length * text.kind)
        cdef char *joined = room
        cdef Py_ssize_t length = 0
        while self.advance(string, &text, &cursor, True):
            memcpy(
                joined + length * text.kind, <char *>text.data + cursor.start * text.kind,
                (cursor.end - cursor.start) * text.kind,
            )
            length += cursor.end - cursor.start
            PyUnicode_WRITE(text.kind, joined, length, " ")
            length += 1
        return PyUnicode_FromKindAndData(text.kind, joined, max(length - 1, 0))

    cdef inline bint advance(self, str string, const Text *text, Cursor *cursor, bint words_only) except -1:
        """Move the cursor to the next token, if there is one."""
        cdef Py_ssize_t start, end = cursor.end
        cdef Py_UCS4 character
        cdef int kind, mark = -1
        while end < text.length:
            start = end
            character = character_at(text, start)
            if character == " ":
                end += 1
                continue
            kind = self.class_at(text, start)
            end = self.symbol_end(string, text, start, cursor.in_brackets)
            if end > start:
                pass
            elif kind == LETTER or (not words_only and self.is_tag(text, start)):
                end = self.word_end(text, start + 1)
            elif kind == EMOJI:
                end = start + 1
            elif kind == SYLLABLE:
                end = start + 1
                while self.class_at(text, end) == JOINER:
                    end += 1
            else:
                end = start + 1
                if character in "()":
                    cursor.in_brackets = character == "("
                elif character == "-" and is_dash(text, start):
                    kind = COMMA
                if words_only or kind < COMMA or self.is_inside_number(text, start):
                    continue
                while self.class_at(text, end) == kind:
                    end += 1
                mark = kind - COMMA
            cursor[0] = Cursor(start, end, mark, cursor.in_brackets)
            return True
        return False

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
