"""Predicts each token of a batch from its window and its text's tags: word2vec and paragraph vectors."""

import array

import numpy as np

cimport cython
from cpython cimport array
from libc.stdint cimport int32_t, int64_t, uint64_t

from .replicas cimport Replica, Replicas
from .kept cimport Sampler, Token
from .plan cimport Inputs, Plan
from .rows cimport Rows
from .simd cimport prefetch_row
from .subwords cimport Ring, Subwords
from .targets cimport Targets

cdef extern from *:
    ctypedef bint volatile_flag "volatile int"

cdef enum:
    INPUT_LOOKAHEAD = 3
    NEAR_WORDS = 2
    SAMPLED_STEPS = 4096  # of each call, which tell how long a delay the replicas can bear
    TELLING_OUTPUTS = 8  # further noise has little slope
    REPLICATED_INPUTS = 2048
    REPLICATED_OUTPUTS = 8192  # noise is spread over more words than text is

cdef enum Layout:
    APART, MEAN, SUM, CONCAT, ORDERED

LAYOUTS = ("apart", "mean", "sum", "concat", "ordered")

cdef array.array INTS = array.array("i"), FLOATS = array.array("f"), STREAMS = array.array("Q")


cdef struct Context:
    # A step's inputs, tags first. The hidden layer's part p sums rows[bounds[2p]:bounds[2p + 1]].
    float **rows
    float *locks
    Py_ssize_t *bounds
    Py_ssize_t tags, count
    float weight  # the rows behind the inputs; a word with subwords has several
    float *hidden
    float *error


@cython.final
cdef class WindowKernel:
    """Trains input vectors and the sources' rows in place. Threads may share one kernel without locks.

    `layout` says how the inputs meet the sources' rows:

    apart    each alone, sharing the noise, which makes a matrix product (skip-gram and DBOW)
    mean     averaged, and each gets the whole error, as in gensim (CBOW and PV-DM)
    sum      summed, and they share the error, as in gensim
    concat   side by side, tags first, with the word `pad` beyond a text's ends
    ordered  three sums side by side: the two words before, the rest of the left window, the tags

    A `frozen` kernel changes only the tags' vectors. With `subwords`, a word's input is made of its own row and its
    n-grams' (fastText).
    """

    cdef Rows words
    cdef Subwords subwords
    cdef Sampler sampler
    cdef list sources
    cdef Replicas input_replicas, output_replicas
    cdef Py_ssize_t other_threads
    cdef Layout layout
    cdef Py_ssize_t parts, pad
    cdef bint compute_loss, frozen
    cdef volatile_flag stopped

    def __init__(
        self, Rows words not None, Sampler sampler not None, sources, str layout, *,
        Py_ssize_t pad=0, bint compute_loss=False, bint frozen=False, Subwords subwords=None,
    ):
        cdef Targets source
        self.words = words
        self.subwords = subwords
        self.sampler = sampler
        self.sources = list(sources)
        self.layout = LAYOUTS.index(layout)
        self.pad = pad
        self.compute_loss = compute_loss
        self.frozen = frozen
        self.parts = 3 if self.layout == ORDERED else 1
        if self.layout == CONCAT:
            self.parts = max((<Targets?>self.sources[0]).vectors.shape[1] // words.size, 2 * sampler.window)
        for source in self.sources:
            if source.vectors.shape[1] != self.parts * words.size and not source.own_step:
                raise ValueError("the output vectors are not as wide as the hidden layer")
            if source.own_step if frozen else not (source.writable and words.writable):
                raise ValueError("this would write to vectors that must not change")
        if sampler.words != words.count or not 0 <= pad < words.count:
            raise ValueError("the input vectors are not of this vocabulary")
        if self.layout != APART and sampler.keep.shape[0] > words.count:
            raise ValueError("only the layout 'apart' predicts n-grams")
        if frozen and self.layout == APART and sampler.window:
            raise ValueError("frozen words cannot be trained apart")
        if subwords is not None:
            if frozen or self.parts > 1 or not subwords.table.writable or sampler.keep.shape[0] > words.count:
                raise ValueError("only skip-gram and CBOW train subwords, in a table that can change")
            if subwords.words != words.count or subwords.table.size != words.size:
                raise ValueError("the subwords are not of these input vectors")
        # A source with its own step would move rows behind the copies' backs.
        has_own_step = any([source.own_step for source in self.sources])
        source = self.sources[0]
        if self.parts == 1 and not (frozen or source.cosine_scale or has_own_step):
            self.input_replicas = Replicas(words.vectors.base, REPLICATED_INPUTS if subwords is None else 0)
            self.output_replicas = Replicas(source.vectors.base, REPLICATED_OUTPUTS, from_end=source.busiest_last)

    def expect_threads(self, Py_ssize_t count):
        """From their next calls until `publish`, so many threads each train a copy of the busiest rows."""
        if self.output_replicas is not None and count > 1:
            self.input_replicas.reserve(count)
            self.output_replicas.reserve(count)
            self.other_threads = count - 1

    def publish(self):
        """Bring the matrices up to date, once every call of `train` has returned."""
        if self.other_threads:
            self.input_replicas.publish()
            self.output_replicas.publish()

    def stop(self):
        """Make every call of `train`, running or to come, return at once."""
        self.stopped = True

    def train(
        self, const int32_t[::1] tokens not None, const int32_t[::1] ends not None,
        const float[::1] alphas not None, const uint64_t[::1] streams not None,
        Rows tags=None, const int32_t[::1] tag_rows=None, const int32_t[:, ::1] tag_spans=None,
    ):
        """Train on the texts that end at `ends`, each with its own learning rate and random stream.

        Text i has the tags tag_rows[tag_spans[i, 0]:tag_spans[i, 1]], which are rows of `tags`.
        Returns the number of tokens kept, and each source's summed loss and count of inputs.
        """
        if not alphas.shape[0] == streams.shape[0] == ends.shape[0]:
            raise ValueError("each text needs a learning rate and a random stream")
        cdef Py_ssize_t most_tags = self.check_tags(ends.shape[0], tags, tag_rows, tag_spans)
        cdef Plan plan = Plan(self.sources, self.parts * self.words.size, self.compute_loss, self.frozen)
        cdef Py_ssize_t reach = min(self.sampler.window, tokens.shape[0])
        cdef Py_ssize_t widest = most_tags + max(2 * reach, self.parts)
        cdef Token *kept = <Token *>plan.allocate((tokens.shape[0] + 1) * sizeof(Token))
        cdef Context context
        context.rows = <float **>plan.allocate(widest * sizeof(float *))
        context.locks = <float *>plan.allocate(widest * sizeof(float))
        context.bounds = <Py_ssize_t *>plan.allocate(2 * self.parts * sizeof(Py_ssize_t))
        context.hidden = <float *>plan.allocate(plan.size * sizeof(float))
        context.error = <float *>plan.allocate(plan.size * sizeof(float))
        context.tags = 0
        cdef Replica replica = None
        if self.other_threads:
            replica, plan.replica = self.take_replicas(np.max(alphas, initial=0), reach, most_tags)
        cdef Ring ring = None
        if self.subwords is not None:
            ring = Ring(self.words, self.subwords, 2 * reach + 1, as_means=self.layout == APART)
        cdef Py_ssize_t at, ahead, slot, count, fetched = 0, text = -1
        with nogil:
            count = self.sampler.sample(kept, tokens, ends, streams)
            for at in range(count):
                if self.stopped:
                    break
                if plan.done == plan.planned:
                    plan.clear()
                    for ahead in range(at, min(at + plan.steps, count)):
                        plan.add(kept[ahead].word, kept[ahead].random)
                if ring is not None:
                    slide(ring, kept, at - reach, at + reach + 1, count)
                while ring is None and reach and fetched < min(at + reach + INPUT_LOOKAHEAD, count):
                    self.fetch(&kept[fetched], replica)
                    fetched += 1
                if kept[at].text != text and tags is not None:
                    context.tags = tag_spans[kept[at].text, 1] - tag_spans[kept[at].text, 0]
                    for slot in range(context.tags):
                        put(&context, slot, tags, tag_rows[tag_spans[kept[at].text, 0] + slot])
                text = kept[at].text
                if ring is None:
                    self.gather(&context, kept, at)
                else:
                    gather_from_ring(&context, ring, kept, at)
                if replica is not None:
                    replica.note_uses(context.rows + context.tags, context.count - context.tags)
                if self.layout == APART and ring is not None:
                    step_from_ring(plan, &context, ring, at, alphas[text])
                elif self.layout == APART:
                    self.step_apart(plan, &context, replica, kept[at].word, alphas[text])
                else:
                    self.step_together(plan, &context, alphas[text])
                if plan.done == plan.planned and at < SAMPLED_STEPS:
                    self.note_partners(plan, &context)
            while ring is not None and ring.first < ring.end:
                ring.leave()
        return count, np.asarray(plan.losses)

    def infer(
        self, const int32_t[::1] tokens not None, const int32_t[::1] ends not None,
        const uint64_t[::1] streams not None, Rows vectors not None, Py_ssize_t tags_each, list alphas not None,
        uint64_t epoch_stride, uint64_t first_epoch,
    ):
        """Train row i of `vectors` on text i, for an epoch at each of `alphas`, as one call of `train`."""
        cdef Py_ssize_t epoch, text, at, texts = ends.shape[0], epochs = len(alphas)
        if streams.shape[0] != texts or epochs * tokens.shape[0] >= 2**31:
            raise ValueError("each text needs a random stream, and the epochs must be few")
        cdef array.array all_tokens = array.clone(INTS, epochs * tokens.shape[0], False)
        cdef array.array all_ends = array.clone(INTS, epochs * texts, False)
        cdef array.array all_alphas = array.clone(FLOATS, epochs * texts, False)
        cdef array.array all_streams = array.clone(STREAMS, epochs * texts, False)
        cdef array.array rows = array.clone(INTS, texts * tags_each, False)
        cdef int32_t[:, ::1] spans = np.empty((epochs * texts, 2), dtype=np.int32)
        for at in range(texts * tags_each):
            rows.data.as_ints[at] = at // tags_each
        for epoch in range(epochs):
            for at in range(tokens.shape[0]):
                all_tokens.data.as_ints[epoch * tokens.shape[0] + at] = tokens[at]
            for text in range(texts):
                at = epoch * texts + text
                all_ends.data.as_ints[at] = epoch * tokens.shape[0] + ends[text]
                all_alphas.data.as_floats[at] = alphas[epoch]
                all_streams.data.as_ulonglongs[at] = streams[text] + (first_epoch + epoch) * epoch_stride
                spans[at, 0] = text * tags_each
                spans[at, 1] = (text + 1) * tags_each
        self.train(all_tokens, all_ends, all_alphas, all_streams, vectors, rows, spans)

    cdef Py_ssize_t check_tags(
        self, Py_ssize_t texts, Rows tags, const int32_t[::1] rows, const int32_t[:, ::1] spans
    ) except -1:
        """The most tags that a text has."""
        cdef Py_ssize_t at, count, most = 0, wanted = self.parts - 2 * self.sampler.window
        if tags is not None:
            if rows is None or spans is None or spans.shape[0] != texts or spans.shape[1] != 2:
                raise ValueError("each text needs a span of tags")
            if not tags.writable or tags.size != self.words.size:
                raise ValueError("the tags' vectors must be writable, and as wide as the words'")
            for at in range(rows.shape[0]):
                if not 0 <= rows[at] < tags.count:
                    raise ValueError(f"tag {rows[at]} has no vector; for more texts, call build_vocab with update=True")
        for at in range(texts):
            count = 0 if tags is None else spans[at, 1] - <int64_t>spans[at, 0]
            if tags is not None and not 0 <= spans[at, 0] <= spans[at, 1] <= rows.shape[0]:
                raise ValueError("a span leaves the list of tags")
            if self.layout == CONCAT and count != wanted:
                raise ValueError(f"dm_tag_count is {wanted}, but a text has {count} known tags")
            most = max(most, count)
        return most

    cdef tuple take_replicas(self, double alpha, Py_ssize_t reach, Py_ssize_t tags):
        """This thread's copies of inputs and of outputs. A step pairs each row with all those of the other kind."""
        cdef double rate = self.other_threads * alpha
        cdef Py_ssize_t words = reach + (reach > 0) if self.sampler.shrink else 2 * reach
        cdef Py_ssize_t inputs = tags + words if self.layout == APART else 1
        cdef Py_ssize_t outputs = min((<Targets>self.sources[0]).most, <Py_ssize_t>TELLING_OUTPUTS)
        return self.input_replicas.take(rate * outputs) if words else None, self.output_replicas.take(rate * inputs)

    cdef void note_partners(self, Plan plan, const Context *context) noexcept nogil:
        if self.output_replicas is not None and context.count and plan.ends[1]:
            self.output_replicas.note_partner(context.rows[0] if self.layout == APART else context.hidden)
            self.input_replicas.note_partner(plan.rows[context.count % plan.ends[1]])  # any of the first step's

    cdef inline void fetch(self, Token *token, Replica replica) noexcept nogil:
        """Find the token's row once for all its windows, and bring it into the cache. An n-gram's is never used."""
        cdef Py_ssize_t word = min(token.word, self.words.count - 1)
        cdef float *row = self.words.row(word)
        if replica is not None:
            row = replica.redirect(row)
        token.row = row
        token.lock = self.words.lock(word)
        prefetch_row(row, self.words.size, not self.frozen)

    cdef inline void gather(self, Context *context, const Token *kept, Py_ssize_t at) noexcept nogil:
        """Put the window's words after the tags, and mark the parts."""
        cdef Py_ssize_t first = kept[at].first, end = kept[at].end, tags = context.tags, slot, other, near
        if self.layout == CONCAT:
            context.count = self.parts
            context.weight = self.parts
            for slot in range(2 * self.sampler.window):
                other = at - self.sampler.window + slot + (slot >= self.sampler.window)
                put(context, tags + slot, self.words, kept[other].word if first <= other < end else self.pad)
            for slot in range(self.parts):
                context.bounds[2 * slot] = slot
                context.bounds[2 * slot + 1] = slot + 1
            return
        context.count = tags + (at if self.layout == ORDERED else end - 1) - first
        context.weight = context.count
        for slot in range(context.count - tags):
            other = first + slot + (first + slot >= at)
            context.rows[tags + slot] = kept[other].row
            context.locks[tags + slot] = kept[other].lock
        if self.layout == ORDERED:
            near = max(tags, context.count - NEAR_WORDS)
            context.bounds[:6] = [near, context.count, tags, near, 0, tags]
        else:
            context.bounds[:2] = [0, context.count]

    cdef inline void step_apart(
        self, Plan plan, Context *context, Replica replica, Py_ssize_t word, float alpha
    ) noexcept nogil:
        cdef bint is_word = word < self.words.count
        cdef float *row = self.words.row(word * is_word)
        if replica is not None:
            row = replica.redirect(row)
        cdef float lock = self.words.lock(word * is_word)
        cdef Inputs inputs = Inputs(context.rows, context.rows, context.locks, context.count)
        cdef Inputs centre = Inputs(&row, &row, &lock, is_word and not self.frozen)
        plan.learn_next(&inputs, &centre, alpha)

    cdef inline void step_together(self, Plan plan, Context *context, float alpha) noexcept nogil:
        cdef Py_ssize_t part, start, end, size = self.words.size
        cdef float share = 1.0 / max(context.weight, 1), error_scale = share if self.layout == SUM else 1
        cdef Inputs hidden = Inputs(&context.hidden, &context.error, &error_scale, context.count > 0)
        for part in range(self.parts):
            start = context.bounds[2 * part]
            end = context.bounds[2 * part + 1]
            plan.primitives.sum_rows(
                context.hidden + part * size, context.rows + start, end - start, share if self.layout == MEAN else 1,
                size,
            )
        # Zeros. They are written as they will be read, which memset's are not, so the reader need not wait for them.
        plan.primitives.sum_rows(context.error, context.rows, 0, 0, plan.size)
        plan.learn_next(&hidden, &hidden, alpha)
        for part in range(self.parts):
            start = context.bounds[2 * part]
            end = context.bounds[2 * part + 1]
            if self.frozen:
                end = min(end, context.tags)
            plan.primitives.add_to_rows(
                context.rows + start, context.locks + start, end - start, context.error + part * size, size
            )


cdef inline void put(Context *context, Py_ssize_t slot, Rows rows, Py_ssize_t number) noexcept nogil:
    context.rows[slot] = rows.row(number)
    context.locks[slot] = rows.lock(number)


cdef inline void slide(Ring ring, const Token *kept, Py_ssize_t first, Py_ssize_t end, Py_ssize_t count) noexcept nogil:
    """Make the ring hold those of the `count` tokens from `first` to `end`."""
    while ring.first < first:
        ring.leave()
    while ring.end < min(end, count):
        ring.enter(kept[ring.end].word)
    if end < count:
        ring.prefetch_word(kept[end].word)


cdef inline void gather_from_ring(Context *context, Ring ring, const Token *kept, Py_ssize_t at) noexcept nogil:
    cdef Py_ssize_t other
    context.count = context.tags
    context.weight = context.tags
    for other in range(kept[at].first, kept[at].end):
        if other != at:
            context.rows[context.count] = ring.entry(other).vector
            context.locks[context.count] = ring.entry(other).lock
            context.weight += ring.entry(other).weight
            context.count += 1
    context.bounds[:2] = [0, context.count]


cdef inline void step_from_ring(Plan plan, Context *context, Ring ring, Py_ssize_t at, float alpha) noexcept nogil:
    cdef float *row = ring.entry(at).vector
    cdef Inputs inputs = Inputs(context.rows, context.rows, context.locks, context.count)
    cdef Inputs centre = Inputs(&row, &row, &ring.entry(at).lock, 1)
    plan.learn_next(&inputs, &centre, alpha)
