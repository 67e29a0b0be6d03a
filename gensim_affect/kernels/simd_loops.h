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
    UNROLL for (int at = 0; at < INPUTS * SCORE_STRIDE; at += LANES) {
        vec weights = NAMED(load_weights)(block->weights, at);
        vec against = NAMED(clamp)(OP(mul)(weights, splat(-1e30f)), 1.0f); /* minus the sign */
        vec odds = NAMED(exp)(NAMED(clamp)(OP(mul)(against, NAMED(sum_each)(dots + at)), SCORE_LIMIT));
        vec miss = OP(div)(odds, OP(add)(odds, splat(1.0f)));
        vec gradient = NAMED(clamp)(OP(mul)(miss, OP(mul)(weights, splat(block->gain))), GRADIENT_LIMIT);
        store(block->odds + first * SCORE_STRIDE + at, odds, LANES);
        store(steps + first * SCORE_STRIDE + at, OP(mul)(gradient, splat(block->alpha)), LANES);
    }
}

INLINE void NAMED(learn_fixed)(Block *block, const int input_count, const int OUTPUTS) {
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

static TARGET void NAMED(learn)(Block *block) {
#define CASE(OUTPUTS) \
    case OUTPUTS: \
        if (block->input_count == 1) NAMED(learn_fixed)(block, 1, OUTPUTS); \
        else NAMED(learn_fixed)(block, block->input_count, OUTPUTS); \
        break;
    switch (block->output_count) { CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) }
#undef CASE
}

static TARGET void NAMED(sum_rows)(float *sum, float **rows, ptrdiff_t row_count, float scale,
                                   ptrdiff_t size) {
    EACH_CHUNK(size, {
        vec total = splat(0.0f);
        for (ptrdiff_t i = 0; i < row_count; i++) total = OP(add)(total, load(rows[i] + at, count));
        store(sum + at, OP(mul)(total, splat(scale)), count);
    })
}

static TARGET void NAMED(add_to_rows)(float **rows, const float *scales, ptrdiff_t row_count,
                                      const float *addend, ptrdiff_t size) {
    for (ptrdiff_t i = 0; i < row_count; i++) {
        float *row = rows[i];
        vec scale = splat(scales[i]);
        EACH_CHUNK(size, store(row + at, mul_add(scale, load(addend + at, count), load(row + at, count)), count))
    }
}

static const Primitives NAMED(primitives) = {LABEL, NAMED(learn), NAMED(sum_rows), NAMED(add_to_rows)};

#undef load
#undef store
#undef EACH_CHUNK
#undef NAMED
#undef LABEL
#undef TARGET
#undef LANES
#undef vec
#undef OP
#undef splat
#undef mul_add
#undef in_register
