"""fastText's character n-grams (Bojanowski et al. 2017), which are hashed into the rows of one table."""

import numpy as np

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint16_t
from libc.string cimport memcpy

from .simd cimport LINE_FLOATS, chosen_primitives, prefetch_row


def ngram_buckets(words, Py_ssize_t min_n, Py_ssize_t max_n, uint32_t bucket_count):
    """The rows of each word's n-grams, as a CSR matrix has them: where each word's start, and all of them.

    They are the FNV-1a hashes of the n-grams of "<word>", in Facebook's order and with its sign-extended bytes.
    """
    cdef list encoded = [f"<{word}>".encode(errors="surrogatepass") for word in words]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    min_n = max(min_n, 1)
    most = np.clip(np.minimum(lengths, max_n) - min_n + 1, 0, None) @ lengths if bucket_count else 0
    starts = np.zeros(len(encoded) + 1, dtype=np.int64)
    buckets = np.empty(most + 1, dtype=np.uint32)
    cdef int64_t[::1] ends = starts[1:]
    cdef uint32_t[::1] found = buckets
    cdef Py_ssize_t number, count = 0
    cdef bytes text
    for number, text in enumerate(encoded if bucket_count else []):
        count += hash_ngrams(text, len(text), min_n, max_n, bucket_count, &found[count])
        ends[number] = count
    return starts, buckets[:count].copy()


cdef Py_ssize_t hash_ngrams(
    const uint8_t *text, Py_ssize_t length, Py_ssize_t min_n, Py_ssize_t max_n, uint32_t bucket_count, uint32_t *found
) noexcept nogil:
    cdef Py_ssize_t start, at, n, count = 0
    cdef uint32_t key
    cdef bint is_bare_bracket
    for start in range(length):
        if continues_letter(text[start]):
            continue
        key = 2166136261U
        n = 0
        for at in range(start, length):
            key = (key ^ <uint32_t><int8_t>text[at]) * 16777619U
            if at + 1 < length and continues_letter(text[at + 1]):
                continue
            n += 1
            if n > max_n:
                break
            is_bare_bracket = n == 1 and (start == 0 or at + 1 == length)
            if n >= min_n and not is_bare_bracket:
                found[count] = key % bucket_count
                count += 1
    return count


cdef inline bint continues_letter(uint8_t byte) noexcept nogil:
    return byte & 0xC0 == 0x80


@cython.final
cdef class Subwords:
    """Some words' rows in a table, as `ngram_buckets` gives them."""

    def __init__(self, Rows table not None, starts, buckets):
        self.table = table
        self.starts = starts = np.ascontiguousarray(starts, dtype=np.int64)
        self.buckets = buckets = np.ascontiguousarray(buckets, dtype=np.uint32)
        lengths = np.diff(starts)
        if starts[0] or (lengths < 0).any() or starts[len(lengths)] != len(buckets):
            raise ValueError("the words' bounds do not match their n-grams")
        if len(buckets) and buckets.max() >= table.count:
            raise ValueError("an n-gram has a row that the table lacks")
        self.words = len(lengths)
        self.longest = lengths.max(initial=0)

    cdef Py_ssize_t gather(self, Py_ssize_t word, float **rows, float *locks) noexcept nogil:
        cdef Py_ssize_t at, first = self.starts[word], count = self.starts[word + 1] - first
        for at in range(count):
            rows[at] = self.table.row(self.buckets[first + at])
            locks[at] = self.table.lock(self.buckets[first + at])
        return count

    cdef void prefetch_word(self, Py_ssize_t word) noexcept nogil:
        cdef int64_t at
        for at in range(self.starts[word], self.starts[word + 1]):
            prefetch_row(self.table.row(self.buckets[at]), self.table.size, True)

    def sums(self, Rows own=None):
        """The sum of each word's rows, after its `own` row if that is given. It rounds as gensim's loop does."""
        if own is not None and (own.count != self.words or own.size != self.table.size):
            raise ValueError("each word needs a row of its own, as wide as the table")
        result = np.zeros((self.words, self.table.size), dtype=np.float32)
        cdef float[:, ::1] sums = result
        cdef size_t[::1] rows = np.zeros(self.longest + 2, dtype=np.uintp)
        cdef float[::1] locks = np.zeros(self.longest + 1, dtype=np.float32)
        cdef Py_ssize_t word, count, first = own is not None
        with nogil:
            for word in range(self.words):
                if first:
                    rows[0] = <size_t>own.row(word)
                count = first + self.gather(word, <float **>&rows[first], &locks[0])
                chosen_primitives().sum_rows(&sums[word, 0], <float **>&rows[0], count, 1, self.table.size)
        return result

    def add(self, const uint16_t[:, ::1] changes not None, float scale):
        """Add `scale` times each word's change, as `fit` left it, to all its rows, as far as they are unlocked."""
        self.check(changes)
        cdef size_t[::1] rows = np.zeros(self.longest + 1, dtype=np.uintp)
        cdef float[::1] locks = np.zeros(self.longest + 1, dtype=np.float32)
        cdef float[::1] step = np.zeros(self.table.size, dtype=np.float32)
        cdef Py_ssize_t word, at, count
        with nogil:
            for word in range(self.words):
                count = self.gather(word, <float **>&rows[0], &locks[0])
                for at in range(self.table.size):
                    step[at] = scale * from_bfloat16(changes[word, at])
                chosen_primitives().add_to_rows(<float **>&rows[0], &locks[0], count, &step[0], self.table.size)

    def fit(
        self, const float[:, ::1] targets not None, const int64_t[::1] target_rows not None,
        uint16_t[:, ::1] changes not None, const float[::1] penalties not None, const int64_t[::1] order not None,
    ):
        """Move the table so that the mean of word i's rows nears targets[target_rows[i]], for each i of `order`.

        It is ridge regression on the table's change, by dual coordinate ascent (Shalev-Shwartz & Zhang 2013). What is
        added to each word's rows is added to its row of `changes` too, so `add` can undo it. Those are
        bfloat16, which halves their memory; each step is rounded so that they lose nothing.
        """
        self.check(changes)
        if not target_rows.shape[0] == penalties.shape[0] == self.words or targets.shape[1] != self.table.size:
            raise ValueError("each word needs a target as wide as the table, and a penalty")
        if not (is_within(target_rows, targets.shape[0]) and is_within(order, self.words)):
            raise ValueError("a row is out of range")
        cdef size_t[::1] rows = np.zeros(self.longest + 1, dtype=np.uintp)
        cdef float[::1] locks = np.zeros(self.longest + 1, dtype=np.float32)
        cdef float[::1] step = np.zeros(self.table.size, dtype=np.float32)
        cdef Py_ssize_t turn, word, at, other, count, repeats, size = self.table.size
        cdef float reach, penalty
        cdef const float *target
        with nogil:
            for turn in range(order.shape[0]):
                word = order[turn]
                self.prefetch_word(order[min(turn + 1, order.shape[0] - 1)])
                count = self.gather(word, <float **>&rows[0], &locks[0])
                if not count:
                    continue
                # How far the mean moves for each unit of the step. "ooo" may come many times in one word.
                repeats = 0
                for at in range(count):
                    for other in range(max(at - 64, 0), at):
                        repeats += rows[at] == rows[other]
                reach = 1 + 2.0 * repeats / count
                penalty = penalties[word]
                target = &targets[target_rows[word], 0]
                chosen_primitives().sum_rows(&step[0], <float **>&rows[0], count, 1.0 / count, size)
                ascend(&step[0], &changes[word, 0], target, penalty, 1 / (reach + penalty), size)
                chosen_primitives().add_to_rows(<float **>&rows[0], &locks[0], count, &step[0], size)

    def check(self, const uint16_t[:, ::1] changes not None):
        if not self.table.writable or changes.shape[0] != self.words or changes.shape[1] != self.table.size:
            raise ValueError("the table must be writable, and each word needs a change as wide as it")


cdef inline void ascend(
    float *step, uint16_t *change, const float *target, float penalty, float rate, Py_ssize_t size
) noexcept nogil:
    """`step` comes as the mean of a word's rows, and leaves as what was added to its change."""
    cdef Py_ssize_t at
    cdef float before
    for at in range(size):
        before = from_bfloat16(change[at])
        change[at] = to_bfloat16(before + rate * (target[at] - step[at] - penalty * before))
        step[at] = from_bfloat16(change[at]) - before


cdef inline uint16_t to_bfloat16(float value) noexcept nogil:
    """The high half of the float's bits, rounded."""
    cdef uint32_t bits = 0
    memcpy(&bits, &value, sizeof(float))
    return <uint16_t>((bits + 0x8000U) >> 16)


cdef inline float from_bfloat16(uint16_t half) noexcept nogil:
    cdef uint32_t bits = <uint32_t>half << 16
    cdef float value = 0
    memcpy(&value, &bits, sizeof(float))
    return value


cdef bint is_within(rows, Py_ssize_t count) except -1:
    return not len(rows) or (0 <= np.min(rows) and np.max(rows) < count)


@cython.final
cdef class Ring:
    """One thread's vectors of the tokens in its window, each the sum or the mean of a word's own row and its n-grams'.

    A token's rows are read once, as it enters, and take its whole change once, as it leaves. Reading them for every
    pair, as other programs do, costs several times as much. Keeping a vector for longer harms it, since words that
    share n-grams then mend one error many times. Tokens are numbered in the order in which they enter.
    """

    def __init__(self, Rows own not None, Subwords subwords not None, Py_ssize_t width, bint as_means):
        self.primitives = chosen_primitives()
        self.own = own
        self.subwords = subwords
        self.as_means = as_means
        self.capacity = 1 << int(width).bit_length()
        self.stride = (own.size + LINE_FLOATS - 1) // LINE_FLOATS * LINE_FLOATS
        cdef float[::1] vectors = np.zeros(2 * self.capacity * self.stride + LINE_FLOATS, dtype=np.float32)
        cdef uint8_t[::1] entries = np.zeros(self.capacity * sizeof(Entry), dtype=np.uint8)
        cdef size_t[::1] rows = np.zeros(subwords.longest + 1, dtype=np.uintp)
        cdef float[::1] locks = np.zeros(subwords.longest + 1, dtype=np.float32)
        cdef Py_ssize_t place, aligned = (0 - <size_t>&vectors[0] // sizeof(float)) % LINE_FLOATS
        self.owned = vectors, entries, rows, locks
        self.entries = <Entry *>&entries[0]
        for place in range(self.capacity):
            self.entries[place].vector = &vectors[aligned + 2 * place * self.stride]
        self.rows = <float **>&rows[0]
        self.locks = &locks[0]

    cdef Py_ssize_t gather(self, int32_t word) noexcept nogil:
        self.rows[0] = self.own.row(word)
        self.locks[0] = self.own.lock(word)
        return 1 + self.subwords.gather(word, self.rows + 1, self.locks + 1)

    cdef void prefetch_word(self, int32_t word) noexcept nogil:
        prefetch_row(self.own.row(word), self.own.size, True)
        self.subwords.prefetch_word(word)

    cdef void enter(self, int32_t word) noexcept nogil:
        cdef Entry *entry = self.entry(self.end)
        cdef Py_ssize_t at, count = self.gather(word)
        cdef float lock = 0, scale = 1.0 / count if self.as_means else 1
        self.end += 1
        for at in range(count):
            lock += self.locks[at]
        entry.word = word
        entry.lock = scale * lock
        entry.weight = count
        self.primitives.sum_rows(entry.vector, self.rows, count, scale, self.own.size)
        memcpy(entry.vector + self.stride, entry.vector, self.own.size * sizeof(float))

    cdef void leave(self) noexcept nogil:
        cdef Entry *entry = self.entry(self.first)
        cdef float minus_one = -1
        cdef Py_ssize_t at, count
        self.first += 1
        if not entry.lock:
            return
        # The vector becomes its own change.
        self.primitives.add_to_rows(&entry.vector, &minus_one, 1, entry.vector + self.stride, self.own.size)
        count = self.gather(entry.word)
        for at in range(count):
            self.locks[at] /= entry.lock
        self.primitives.add_to_rows(self.rows, self.locks, count, entry.vector, self.own.size)
