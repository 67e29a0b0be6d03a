/* What kernels need to call the vector arithmetic, which simd_sets.h compiles. */
#ifndef GENSIM_AFFECT_SIMD_H
#define GENSIM_AFFECT_SIMD_H

#include <math.h>
#include <stddef.h>
#include <string.h>

#define BLOCK_INPUTS 16
#define BLOCK_OUTPUTS 6 /* six rows and their six changes fit in AVX2's sixteen registers */
#define SCORE_STRIDE 8  /* floats from one input's scores to the next one's */
#define FACTOR_STRIDE 16 /* floats in the widest vector register */
#define SCORE_LIMIT 16.0f
#define GRADIENT_LIMIT 4.0f
#define SQUARE_FLOOR 0.1f

/* One step of logistic regression between every input and every output. */
typedef struct {
    float **inputs;
    float **errors;       /* where each input's change is added: itself, or an accumulator */
    const float *locks;   /* scales each input's change */
    float **outputs;
    const float *weights; /* above 0 attracts, below 0 repels; SCORE_STRIDE must be readable */
    float **upcoming;     /* output_count rows to fetch into the cache meanwhile */
    int input_count, output_count;
    ptrdiff_t size;
    float alpha, gain;
    float odds[BLOCK_INPUTS * SCORE_STRIDE]; /* result: each pair's loss is log(1 + odds) */
} Block;

/* One cell of GloVe's matrix, and how to step towards it. */
typedef struct {
    float log_count, weight, alpha;
    ptrdiff_t size; /* a multiple of FACTOR_STRIDE */
} Cell;

/* A word's or a context's parameters. AdaGrad's sums of squares follow the vector, and the bias. */
typedef struct {
    float *vector, *bias;
    float lock;
} Factor;

typedef struct {
    const char *name;
    void (*learn)(Block *block);
    void (*infer)(Block *block); /* for one input, and leaves the outputs as they are */
    void (*learn_cosine)(Block *block, float scale, int frozen); /* for one input */
    void (*pair_products)(const float *a, const float *b, float products[3], ptrdiff_t size);
    void (*mix_pair)(float *a, float *b, const float shares[4], ptrdiff_t size);
    void (*sum_rows)(float *sum, float **rows, ptrdiff_t count, float scale, ptrdiff_t size);
    void (*add_to_rows)(float **rows, const float *scales, ptrdiff_t count, const float *addend,
                        ptrdiff_t size);
    void (*publish)(float *shared, float *own, float *seen, ptrdiff_t size);
    float (*fit_cell)(const Cell *cell, const Factor *word, const Factor *context);
} Primitives;

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline)) TARGET
#ifdef __SANITIZE_ADDRESS__ /* which takes minutes to compile unrolled loops */
#define UNROLL
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif
#define prefetch(address) __builtin_prefetch(address, 1)
#define prefetch_to_read(address) __builtin_prefetch(address, 0)
#elif defined(_M_X64)
#include <xmmintrin.h>
#define INLINE static __forceinline
#define UNROLL
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define prefetch_to_read prefetch
#else
#define INLINE static inline
#define UNROLL
#define prefetch(address) ((void)(address))
#define prefetch_to_read prefetch
#endif

#endif
