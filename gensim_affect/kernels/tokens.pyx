"""Turns text into token ids. UTF-8 bytes split exactly where `str.split` would split their text."""

import numpy as np

cimport cython
from cpython cimport array
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_DATA
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from .simd cimport prefetch_to_read

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object string)

cdef enum:
    GROUP = 512  # tokens found before any is looked up, so that their cache misses overlap


cdef struct Token:
    const uint8_t *start
    uint64_t key
    uint32_t length


cdef struct Slot:
    uint64_t key
    uint32_t length  # 0 marks a free slot
    int32_t number


cdef struct Scanner:
    const uint8_t *at
    const uint8_t *end
    int32_t *line_ends
    int32_t lines, tokens


# 0: part of a word. 1: a space. 2: a newline. 3: may begin a space of several bytes.
cdef uint8_t[256] KINDS = [
    2 if byte == 10 else 3 if byte in b"\xc2\xe1\xe2\xe3" else byte < 128 and chr(byte).isspace()
    for byte in range(256)
]


cdef inline int space_width(const uint8_t *at) noexcept nogil:
    """Bytes of white space at `at`. Reads stop at the NUL that ends every bytes object."""
    if KINDS[at[0]] != 3:
        return KINDS[at[0]] != 0
    if at[0] == 0xC2:
        return 2 * (at[1] == 0x85 or at[1] == 0xA0)
    if at[1] == 0:
        return 0
    cdef uint32_t code = at[0] << 16 | at[1] << 8 | at[2]
    return 3 * (0xE28080 <= code <= 0xE2808A or code in (0xE19A80, 0xE280A8, 0xE280A9, 0xE280AF, 0xE2819F, 0xE38080))


cdef inline uint64_t extend_key(uint64_t key, uint8_t byte) noexcept nogil:
    """Up to eight bytes are their own key. Earlier ones are folded back in as they fall off."""
    return (key << 8 | byte) ^ (key >> 56) * 0x9E3779B97F4A7C15ULL


cdef inline Token whole_token(const uint8_t *start, Py_ssize_t length) noexcept nogil:
    cdef uint64_t key = 0
    cdef Py_ssize_t at
    for at in range(length):
        key = extend_key(key, start[at])
    return Token(start, key, <uint32_t>length)


cdef int scan(Scanner *scanner, Token *found) noexcept nogil:
    """Find up to GROUP more tokens, and note where lines end."""
    cdef const uint8_t *at = scanner.at
    cdef const uint8_t *start
    cdef uint64_t key
    cdef int count = 0, width
    while at < scanner.end and count < GROUP:
        width = space_width(at)
        if width:
            if at[0] == 10:
                scanner.line_ends[scanner.lines] = scanner.tokens + count
                scanner.lines += 1
            at += width
            continue
        start = at
        key = 0
        while at < scanner.end and not space_width(at):
            key = extend_key(key, at[0])
            at += 1
        found[count] = Token(start, key, <uint32_t>(at - start))
        count += 1
    scanner.at = at
    scanner.tokens += count
    return count


@cython.final
cdef class WordTable:
    """Numbers distinct words in order of arrival. Threads may share `encode`, but not `count`."""

    cdef Slot[::1] slots
    cdef int shift
    cdef uint8_t[::1] letters
    cdef int64_t[::1] starts, counts
    cdef int32_t size

    def __init__(self, words=()):
        """`words` are distinct bytes. An empty one takes a number that no text will match."""
        self.letters = np.zeros(1024, dtype=np.uint8)
        self.starts = np.zeros(1024, dtype=np.int64)
        self.counts = np.zeros(1024, dtype=np.int64)
        self.resize(10)
        cdef bytes word
        cdef Token token
        for word in words:
            token = whole_token(word, len(word))
            self.insert(&token)

    def count(self, bytes text not None):
        """Count the words of `text`, adding new ones. Returns the token count at each line's end."""
        return self.read(text, None)

    def encode(self, bytes text not None):
        """The number of each word of `text` (-1 if unknown), and the token count at each line's end."""
        tokens = np.empty(len(text) // 2 + 1, dtype=np.int32)
        ends = self.read(text, tokens)
        return tokens[:ends[len(ends) - 1]], ends

    def count_list(self, list text not None):
        """Count a text's words, if all are strings that are not empty, and tell whether they were."""
        for word in text:
            if type(word) is not str or not len(<str>word):
                return False
        self.read_list(text, NULL)
        return True

    def append_list(self, array.array ids not None, list text not None):
        """Append each word's number, or -1, to an array of C ints. Only a `str` can be one of the table's words."""
        check_ids(ids)
        cdef Py_ssize_t start = len(ids)
        array.resize_smart(ids, start + len(text))
        self.read_list(text, ids.data.as_ints + start)

    cdef int read_list(self, list text, int *numbers) except -1:
        """A dict would hash each string, and then fetch the one that it holds to compare them."""
        cdef Token found[GROUP]
        cdef Py_ssize_t first = 0, at, count
        cdef list encoded = []
        while first < len(text):
            count = min(len(text) - first, <Py_ssize_t>GROUP)
            for at in range(count):
                found[at] = token_of(text[first + at], encoded)
                prefetch_to_read(&self.slots[self.home(found[at].key)])
            for at in range(count):
                if numbers:
                    numbers[first + at] = self.find(&found[at])
                else:
                    self.add(&found[at], 1)
            first += count
        return 0

    def absorb(self, WordTable other not None):
        """Add the counts of a table that read the text which follows this one's."""
        cdef int32_t theirs
        cdef int64_t start
        cdef Token token
        with nogil:
            for theirs in range(other.size):
                start = other.starts[theirs]
                token = whole_token(&other.letters[start], other.starts[theirs + 1] - start)
                self.add(&token, other.counts[theirs])

    def items(self):
        """Each word's bytes and count."""
        cdef int32_t number
        for number in range(self.size):
            yield (&self.letters[0])[self.starts[number]:self.starts[number + 1]], self.counts[number]

    cdef read(self, bytes text, int32_t[::1] numbers):
        if len(text) >= 2**31:
            raise ValueError("text must come in blocks of less than 2 GB")
        ends = np.empty(text.count(b"\n") + 1, dtype=np.int32)
        cdef int32_t[::1] line_ends = ends
        cdef Scanner scanner = Scanner(text, <const uint8_t *>text + len(text), &line_ends[0], 0, 0)
        cdef Token found[GROUP]
        cdef int count, at
        cdef bint counting = numbers is None
        with nogil:
            while scanner.at < scanner.end:
                count = scan(&scanner, found)
                for at in range(count):
                    prefetch_to_read(&self.slots[self.home(found[at].key)])
                for at in range(count):
                    if counting:
                        self.add(&found[at], 1)
                    else:
                        numbers[scanner.tokens - count + at] = self.find(&found[at])
        line_ends[scanner.lines] = scanner.tokens
        return ends

    cdef inline size_t home(self, uint64_t key) noexcept nogil:
        return ((key ^ key >> 32) * 0xBF58476D1CE4E5B9ULL) >> self.shift

    cdef inline int32_t find(self, const Token *token) noexcept nogil:
        cdef size_t at = self.home(token.key)
        cdef Slot *slot = &self.slots[at]
        while slot.length:
            if slot.key == token.key and slot.length == token.length and (
                token.length <= 8 or not memcmp(&self.letters[self.starts[slot.number]], token.start, token.length)
            ):
                return slot.number
            at = (at + 1) & (self.slots.shape[0] - 1)
            slot = &self.slots[at]
        return -1

    cdef inline void place(self, Slot slot) noexcept nogil:
        cdef size_t at = self.home(slot.key)
        while self.slots[at].length:
            at = (at + 1) & (self.slots.shape[0] - 1)
        self.slots[at] = slot

    cdef inline int add(self, const Token *token, int64_t count) except -1 nogil:
        cdef int32_t number = self.find(token)
        if number < 0:
            number = self.insert(token)
        self.counts[number] += count
        return 0

    cdef int32_t insert(self, const Token *token) except -1 nogil:
        cdef int64_t start = self.starts[self.size], end = start + token.length
        if end >= self.letters.shape[0] or 2 * (<Py_ssize_t>self.size + 2) > self.slots.shape[0]:
            with gil:
                self.grow(end)
        memcpy(&self.letters[start], token.start, token.length)
        if token.length:
            self.place(Slot(token.key, token.length, self.size))
        self.size += 1
        self.starts[self.size] = end
        return self.size - 1

    cdef grow(self, int64_t letters):
        if letters >= self.letters.shape[0]:
            self.letters = np.pad(self.letters, (0, letters))
        if 2 * (<Py_ssize_t>self.size + 2) > self.slots.shape[0]:
            self.resize(64 - self.shift + 1)

    cdef resize(self, int bits):
        cdef Slot[::1] old = self.slots if self.shift else None
        cdef Py_ssize_t at, capacity = <Py_ssize_t>1 << bits
        self.starts = np.pad(self.starts, (0, max(0, capacity // 2 - self.starts.shape[0])))
        self.counts = np.pad(self.counts, (0, max(0, capacity // 2 - self.counts.shape[0])))
        self.slots = np.zeros(capacity, dtype=[("key", "u8"), ("length", "u4"), ("number", "i4")])
        self.shift = 64 - bits
        if old is not None:
            for at in range(old.shape[0]):
                if old[at].length:
                    self.place(old[at])


cdef inline Token token_of(word, list encoded) except *:
    """`encoded` keeps alive the bytes that the token points to."""
    if type(word) is not str and not isinstance(word, str):
        hash(word)  # a list of lists of lists is a mistake, and no text of unknown words
        return Token(NULL, 0, 0)
    if PyUnicode_IS_ASCII(word):
        return whole_token(<const uint8_t *>PyUnicode_DATA(word), len(word))
    cdef bytes letters = word.encode("utf-8", "surrogatepass")
    encoded.append(letters)
    return whole_token(letters, len(letters))


cdef int check_ids(array.array ids) except -1:
    if ids.ob_descr.typecode != b"i":
        raise TypeError("ids must be an array of type 'i'")
    return 0


def append_ids(array.array ids not None, text, dict index not None):
    """Append each word's number in `index`, or -1, to an array of C ints."""
    check_ids(ids)
    cdef PyObject *number
    cdef int id_or_unknown
    for word in text:
        number = PyDict_GetItemWithError(index, word)
        id_or_unknown = <object>number if number else -1
        array.extend_buffer(ids, <char *>&id_or_unknown, 1)


def lower_case(tokens):
    """A list of the tokens, with those that are strings in lower case."""
    # `lower` copies even a word that is in lower case, and the copy would have to be hashed again.
    return [token.lower() if may_have_capital(token) else token for token in tokens]


def in_capitals(list tokens not None):
    """Whether each token is a string in capitals."""
    result = np.zeros(len(tokens), dtype=np.uint8)
    cdef uint8_t[::1] flags = result
    cdef Py_ssize_t at
    for at, token in enumerate(tokens):
        flags[at] = may_have_capital(token) and token.isupper()
    return result.view(bool)


cdef inline bint may_have_capital(token) except -1:
    if type(token) is not str:
        return isinstance(token, str)
    cdef Py_UCS4 character
    for character in <str>token:
        if "A" <= character <= "Z" or character > 127:
            return True
    return False


def unusual_words(words):
    """The strings that have a capital, a space, or a letter outside ASCII."""
    return [word for word in words if may_have_capital(word) or (type(word) is str and " " in <str>word)]
