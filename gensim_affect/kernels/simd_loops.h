/* The loops behind `Primitives`, included once per instruction set.
 *
 * The including section provides load and store (of the first `count` lanes), sum_each (lane k is
 * the sum of vector k) and load_weights (weights repeated every SCORE_STRIDE lanes). Parameters in
 * capitals are constants once inlined, which keeps the small arrays in registers. */

#define load NAMED(load)
#define store NAMED(store)

/* Runs the statement on each whole vector of a row, then on its tail. */
#define EACH_CHUNK(size, ...) { \
        ptrdiff_t at = 0; \
        for (; at + LANES <= (size); at += LANES) { const int count = LANES; __VA_ARGS__; } \
        if (at < (size)) { const int count = (int)((size) - at) & (LANES - 1); __VA_ARGS__; } \
    }

INLINE vec NAMED(clamp)(vec x, float limit) {
    return OP(min)(splat(limit), OP(max)(splat(-limit), x));
}

/* exp(x / 32) by Taylor's series, squared five times: no table, and 1e-5 relative error to ±8. */
INLINE vec NAMED(exp)(vec x) {
    vec y = OP(mul)(x, splat(1.0f / 32)), square = OP(mul)(y, y);
    vec power = mul_add(y, splat(1.0f / 120), splat(1.0f / 24));
    power = mul_add(power, square, mul_add(y, splat(1.0f / 6), splat(0.5f)));
    power = mul_add(power, square, OP(add)(y, splat(1.0f)));
    UNROLL for (int k = 0; k < 5; k++) power = OP(mul)(power, power);
    return power;
}

/* The step size for each of these scores, which begin at lane `at` of an input's. Records their odds. */
INLINE vec NAMED(step_sizes)(Block *block, vec scores, int at) {
    vec weights = NAMED(load_weights)(block->weights, at);
    vec against = NAMED(clamp)(OP(mul)(weights, splat(-1e30f)), 1.0f); /* minus the sign */
    vec odds = NAMED(exp)(NAMED(clamp)(OP(mul)(against, scores), SCORE_LIMIT));
    vec miss = OP(div)(odds, OP(add)(odds, splat(1.0f)));
    vec gradient = NAMED(clamp)(OP(mul)(miss, OP(mul)(weights, splat(block->gain))), GRADIENT_LIMIT);
    store(block->odds + at, odds, LANES);
    return OP(mul)(gradient, splat(block->alpha));
}

/* Scores one or two inputs against the outputs, and leaves each pair's step size in `steps`. */
INLINE void NAMED(score)(Block *block, int first, float *steps, const int INPUTS, const int OUTPUTS) {
    vec dots[2 * SCORE_STRIDE];
    UNROLL for (int k = 0; k < 2 * SCORE_STRIDE; k++) dots[k] = splat(0.0f);
    EACH_CHUNK(block->size, {
        vec x[2];
        UNROLL for (int i = 0; i < INPUTS; i++) x[i] = load(block->inputs[first + i] + at, count);
        UNROLL for (int j = 0; j < OUTPUTS; j++) {
            vec output = load(block->outputs[j] + at, count);
            if (INPUTS > 1) in_register(output); /* or GCC repeats the unaligned load for each input */
            UNROLL for (int i = 0; i < INPUTS; i++)
                dots[i * SCORE_STRIDE + j] = mul_add(x[i], output, dots[i * SCORE_STRIDE + j]);
        }
    })
    UNROLL for (int k = 0; k < INPUTS * SCORE_STRIDE; k += LANES) {
        const int at = first * SCORE_STRIDE + k;
        store(steps + at, NAMED(step_sizes)(block, NAMED(sum_each)(dots + k), at), LANES);
    }
}

/* Threads that only read must not ask for a row as if to write it, or they take it from each other. */
INLINE void NAMED(fetch)(const float *address, const int FROZEN) {
    if (FROZEN) prefetch_to_read(address);
    else prefetch(address);
}

/* A step with one input, as in CBOW and DBOW. Its step sizes fit in registers. */
INLINE void NAMED(lone_step)(Block *block, const int FROZEN, const int OUTPUTS) {
    float sizes[2 * SCORE_STRIDE];
    NAMED(score)(block, 0, sizes, 1, OUTPUTS);
    float *outputs[BLOCK_OUTPUTS], *input = block->inputs[0], *to = block->errors[0], **upcoming = block->upcoming;
    vec steps[BLOCK_OUTPUTS];
    UNROLL for (int j = 0; j < OUTPUTS; j++) outputs[j] = block->outputs[j], steps[j] = splat(sizes[j]);
    const vec lock = splat(block->locks[0]);
    const ptrdiff_t size = block->size;
    EACH_CHUNK(size, {
        vec x = load(input + at, count), error = OP(mul)(steps[0], load(outputs[0] + at, count));
        UNROLL for (int j = 1; j < OUTPUTS; j++) error = mul_add(steps[j], load(outputs[j] + at, count), error);
        UNROLL for (int j = 0; j < OUTPUTS; j++) {
            if (at % 16 == 0) NAMED(fetch)(upcoming[j] + at, FROZEN);
            if (!FROZEN) store(outputs[j] + at, mul_add(steps[j], x, load(outputs[j] + at, count)), count);
        }
        store(to + at, mul_add(lock, error, load(to + at, count)), count);
    })
    UNROLL for (int j = 0; j < OUTPUTS; j++) NAMED(fetch)(upcoming[j] + size - 1, FROZEN);
}

INLINE void NAMED(step)(Block *block, const int OUTPUTS) {
    const int input_count = block->input_count;
    float steps[BLOCK_INPUTS * SCORE_STRIDE];
    int first = 0;
    for (; first + 2 <= input_count; first += 2) NAMED(score)(block, first, steps, 2, OUTPUTS);
    if (first < input_count) NAMED(score)(block, first, steps, 1, OUTPUTS);

    /* Vector stores may alias anything, so whatever stayed in `block` would be read again. */
    float *outputs[BLOCK_OUTPUTS];
    UNROLL for (int j = 0; j < OUTPUTS; j++) outputs[j] = block->outputs[j];
    float **inputs = block->inputs, **errors = block->errors, **upcoming = block->upcoming;
    const float *locks = block->locks;
    const ptrdiff_t size = block->size;
    EACH_CHUNK(size, {
        vec before[BLOCK_OUTPUTS], change[BLOCK_OUTPUTS];
        UNROLL for (int j = 0; j < OUTPUTS; j++) {
            if (at % 16 == 0) prefetch(upcoming[j] + at);
            before[j] = load(outputs[j] + at, count);
            change[j] = splat(0.0f);
        }
        for (int i = 0; i < input_count; i++) {
            vec x = load(inputs[i] + at, count), error = splat(0.0f);
            UNROLL for (int j = 0; j < OUTPUTS; j++) {
                vec step = splat(steps[i * SCORE_STRIDE + j]);
                error = j ? mul_add(step, before[j], error) : OP(mul)(step, before[j]);
                change[j] = mul_add(step, x, change[j]);
            }
            float *to = errors[i] + at;
            store(to, mul_add(splat(locks[i]), error, load(to, count)), count);
        }
        /* Loaded afresh because a row may be drawn twice. */
        UNROLL for (int j = 0; j < OUTPUTS; j++)
            store(outputs[j] + at, OP(add)(load(outputs[j] + at, count), change[j]), count);
    })
    UNROLL for (int j = 0; j < OUTPUTS; j++) prefetch(upcoming[j] + size - 1);
}

/* As `lone_step`, but a score is `scale` times a cosine. A floor under the lengths lets rows start at zero. */
INLINE void NAMED(cosine_step)(Block *block, float scale, const int FROZEN, const int OUTPUTS) {
    float *input = block->inputs[0], *outputs[BLOCK_OUTPUTS], **upcoming = block->upcoming;
    UNROLL for (int j = 0; j < OUTPUTS; j++) outputs[j] = block->outputs[j];
    const ptrdiff_t size = block->size;
    vec dots[2 * SCORE_STRIDE]; /* with the input, the input's square last; then the outputs' squares */
    UNROLL for (int k = 0; k < 2 * SCORE_STRIDE; k++) dots[k] = splat(0.0f);
    EACH_CHUNK(size, {
        vec x = load(input + at, count);
        dots[SCORE_STRIDE - 1] = mul_add(x, x, dots[SCORE_STRIDE - 1]);
        UNROLL for (int j = 0; j < OUTPUTS; j++) {
            vec output = load(outputs[j] + at, count);
            dots[j] = mul_add(x, output, dots[j]);
            dots[SCORE_STRIDE + j] = mul_add(output, output, dots[SCORE_STRIDE + j]);
        }
    })
    float sums[2 * SCORE_STRIDE], towards[2 * SCORE_STRIDE], along[2 * SCORE_STRIDE], shrink[2 * SCORE_STRIDE];
    UNROLL for (int k = 0; k < 2 * SCORE_STRIDE; k += LANES) store(sums + k, NAMED(sum_each)(dots + k), LANES);
    const float input_square = sums[SCORE_STRIDE - 1] + SQUARE_FLOOR;
    UNROLL for (int at = 0; at < SCORE_STRIDE; at += LANES) {
        vec squares = OP(add)(NAMED(load_weights)(sums + SCORE_STRIDE, at), splat(SQUARE_FLOOR));
        vec inverse = OP(div)(splat(1.0f), OP(sqrt)(OP(mul)(squares, splat(input_square))));
        vec cosines = OP(mul)(NAMED(load_weights)(sums, at), inverse);
        vec steps = OP(mul)(NAMED(step_sizes)(block, OP(mul)(cosines, splat(scale)), at), splat(scale));
        vec inwards = OP(mul)(steps, OP(mul)(cosines, splat(-1.0f)));
        store(towards + at, OP(mul)(steps, inverse), LANES);
        store(along + at, inwards, LANES);
        store(shrink + at, OP(div)(inwards, squares), LANES);
    }
    float input_shrink = 0;
    UNROLL for (int j = 0; j < OUTPUTS; j++) input_shrink += along[j];
    input_shrink /= input_square;
    const vec lock = splat(block->locks[0]);
    EACH_CHUNK(size, {
        vec x = load(input + at, count), error = OP(mul)(x, splat(input_shrink));
        UNROLL for (int j = 0; j < OUTPUTS; j++) {
            if (at % 16 == 0) NAMED(fetch)(upcoming[j] + at, FROZEN);
            vec output = load(outputs[j] + at, count), step = splat(towards[j]);
            error = mul_add(step, output, error);
            if (!FROZEN) store(outputs[j] + at, mul_add(step, x, mul_add(splat(shrink[j]), output, output)), count);
        }
        store(input + at, mul_add(lock, error, x), count);
    })
    UNROLL for (int j = 0; j < OUTPUTS; j++) NAMED(fetch)(upcoming[j] + size - 1, FROZEN);
}

/* Calls `function` with the block's number of outputs as a last, constant argument. */
#define WITH_OUTPUTS(function, ...) \
    switch (block->output_count) { \
        case 1: function(__VA_ARGS__, 1); break; \
        case 2: function(__VA_ARGS__, 2); break; \
        case 3: function(__VA_ARGS__, 3); break; \
        case 4: function(__VA_ARGS__, 4); break; \
        case 5: function(__VA_ARGS__, 5); break; \
        default: function(__VA_ARGS__, 6); \
    }

static TARGET void NAMED(learn)(Block *block) {
    if (block->input_count == 1) WITH_OUTPUTS(NAMED(lone_step), block, 0)
    else WITH_OUTPUTS(NAMED(step), block)
}

static TARGET void NAMED(infer)(Block *block) { WITH_OUTPUTS(NAMED(lone_step), block, 1) }

static TARGET void NAMED(learn_cosine)(Block *block, float scale, int frozen) {
    if (frozen) WITH_OUTPUTS(NAMED(cosine_step), block, scale, 1)
    else WITH_OUTPUTS(NAMED(cosine_step), block, scale, 0)
}

/* a·a, b·b and a·b. */
static TARGET void NAMED(pair_products)(const float *a, const float *b, float products[3], ptrdiff_t size) {
    vec sums[LANES];
    UNROLL for (int k = 0; k < LANES; k++) sums[k] = splat(0.0f);
    EACH_CHUNK(size, {
        vec x = load(a + at, count), y = load(b + at, count);
        sums[0] = mul_add(x, x, sums[0]);
        sums[1] = mul_add(y, y, sums[1]);
        sums[2] = mul_add(x, y, sums[2]);
    })
    store(products, NAMED(sum_each)(sums), 3);
}

/* Adds to a, and then to b, shares of the old a and the old b. */
static TARGET void NAMED(mix_pair)(float *a, float *b, const float shares[4], ptrdiff_t size) {
    const vec aa = splat(shares[0]), ab = splat(shares[1]), ba = splat(shares[2]), bb = splat(shares[3]);
    EACH_CHUNK(size, {
        vec x = load(a + at, count), y = load(b + at, count);
        store(a + at, mul_add(aa, x, mul_add(ab, y, x)), count);
        store(b + at, mul_add(ba, x, mul_add(bb, y, y)), count);
    })
}

/* The next two walk a row in strips of up to STRIP_CHUNKS vectors, which stay in registers. The number of rows
 * changes at every step, so each loop over them costs a mispredicted branch, and one loop a strip is few. */
#define STRIP_CHUNKS 7

/* Calls `function` on each strip, with its start, its last vector's lanes, and its vectors as a constant. */
#define EACH_STRIP(size, function, ...) \
    for (ptrdiff_t at = 0; at < (size); at += STRIP_CHUNKS * LANES) { \
        const ptrdiff_t floats = (size) - at < STRIP_CHUNKS * LANES ? (size) - at : STRIP_CHUNKS * LANES; \
        const int last = (int)((floats - 1) & (LANES - 1)) + 1; \
        switch ((floats - 1) / LANES) { \
            case 0: function(__VA_ARGS__, at, last, 1); break; \
            case 1: function(__VA_ARGS__, at, last, 2); break; \
            case 2: function(__VA_ARGS__, at, last, 3); break; \
            case 3: function(__VA_ARGS__, at, last, 4); break; \
            case 4: function(__VA_ARGS__, at, last, 5); break; \
            case 5: function(__VA_ARGS__, at, last, 6); break; \
            default: function(__VA_ARGS__, at, last, STRIP_CHUNKS); \
        } \
    }
#define LANES_OF(k) ((k) + 1 < CHUNKS ? LANES : last)

INLINE void NAMED(sum_strip)(float *sum, float **rows, ptrdiff_t row_count, float scale, ptrdiff_t at, int last,
                             const int CHUNKS) {
    vec totals[STRIP_CHUNKS];
    UNROLL for (int k = 0; k < CHUNKS; k++) totals[k] = splat(0.0f);
    for (ptrdiff_t i = 0; i < row_count; i++) {
        const float *row = rows[i] + at;
        UNROLL for (int k = 0; k < CHUNKS; k++) totals[k] = OP(add)(totals[k], load(row + k * LANES, LANES_OF(k)));
    }
    UNROLL for (int k = 0; k < CHUNKS; k++) store(sum + at + k * LANES, OP(mul)(totals[k], splat(scale)), LANES_OF(k));
}

INLINE void NAMED(add_to_strip)(float **rows, const float *scales, ptrdiff_t row_count, const float *addend,
                                ptrdiff_t at, int last, const int CHUNKS) {
    vec addends[STRIP_CHUNKS];
    UNROLL for (int k = 0; k < CHUNKS; k++) addends[k] = load(addend + at + k * LANES, LANES_OF(k));
    for (ptrdiff_t i = 0; i < row_count; i++) {
        float *row = rows[i] + at;
        const vec scale = splat(scales[i]);
        UNROLL for (int k = 0; k < CHUNKS; k++)
            store(row + k * LANES, mul_add(scale, addends[k], load(row + k * LANES, LANES_OF(k))), LANES_OF(k));
    }
}

static TARGET void NAMED(sum_rows)(float *sum, float **rows, ptrdiff_t row_count, float scale,
                                   ptrdiff_t size) {
    EACH_STRIP(size, NAMED(sum_strip), sum, rows, row_count, scale)
}

static TARGET void NAMED(add_to_rows)(float **rows, const float *scales, ptrdiff_t row_count,
                                      const float *addend, ptrdiff_t size) {
    EACH_STRIP(size, NAMED(add_to_strip), rows, scales, row_count, addend)
}

/* Adds a copy's change since `seen` to the shared row, and brings the copy up to date. */
static TARGET void NAMED(publish)(float *shared, float *own, float *seen, ptrdiff_t size) {
    EACH_CHUNK(size, {
        vec change = mul_add(splat(-1.0f), load(seen + at, count), load(own + at, count));
        vec now = OP(add)(load(shared + at, count), change);
        store(shared + at, now, count);
        store(own + at, now, count);
        store(seen + at, now, count);
    })
}

INLINE void NAMED(adagrad)(float *row, vec before, vec step, vec minus_lock, ptrdiff_t size) {
    vec squares = load(row + size, LANES);
    store(row, mul_add(OP(mul)(step, minus_lock), inverse_root(squares), before), LANES);
    store(row + size, mul_add(step, step, squares), LANES);
}

/* GloVe's step, as Stanford's program takes it. Returns the cell's error before the step. */
static TARGET float NAMED(fit_cell)(const Cell *cell, const Factor *word, const Factor *context) {
    float *a = word->vector, *b = context->vector, *biases[2] = {word->bias, context->bias};
    const ptrdiff_t size = cell->size;
    const vec a_lock = splat(-word->lock), b_lock = splat(-context->lock);
    vec dot = splat(0.0f);
    for (ptrdiff_t at = 0; at < size; at += LANES) dot = mul_add(load(a + at, LANES), load(b + at, LANES), dot);
    const float error = sum_lanes(dot) + (biases[0][0] + biases[1][0] - cell->log_count);
    const float gradient = cell->weight * error;
    const vec rate = splat(gradient * cell->alpha);
    for (ptrdiff_t at = 0; at < size; at += LANES) {
        vec x = load(a + at, LANES), y = load(b + at, LANES);
        NAMED(adagrad)(a + at, x, OP(mul)(rate, y), a_lock, size);
        NAMED(adagrad)(b + at, y, OP(mul)(rate, x), b_lock, size);
    }
    UNROLL for (int k = 0; k < 2; k++) {
        biases[k][0] -= gradient / sqrtf(biases[k][1]);
        biases[k][1] += gradient * gradient;
    }
    return error;
}

static const Primitives NAMED(primitives) = {
    LABEL, NAMED(learn), NAMED(infer), NAMED(learn_cosine), NAMED(pair_products), NAMED(mix_pair),
    NAMED(sum_rows), NAMED(add_to_rows), NAMED(publish), NAMED(fit_cell),
};

#undef load
#undef store
#undef EACH_CHUNK
#undef EACH_STRIP
#undef LANES_OF
#undef STRIP_CHUNKS
#undef WITH_OUTPUTS
#undef NAMED
#undef LABEL
#undef TARGET
#undef LANES
#undef vec
#undef OP
#undef splat
#undef mul_add
#undef inverse_root
#undef sum_lanes
#undef in_register
