/* Four lanes in plain C, which compilers turn into SSE2 or the like. */
#define NAMED(name) name##_baseline
#define LABEL "baseline"
#define TARGET
#define LANES 4

#if defined(__GNUC__)
typedef struct { float lane __attribute__((vector_size(4 * LANES))); } Quad;
#define ARITHMETIC(name, operator) \
    INLINE Quad name(Quad a, Quad b) { return (Quad){a.lane operator b.lane}; }
#else
typedef struct { float lane[LANES]; } Quad;
#define ARITHMETIC(name, operator) LANEWISE(name, (Quad a, Quad b), a.lane[k] operator b.lane[k])
#endif
#define vec Quad

#define LANEWISE(name, parameters, value) \
    INLINE Quad name parameters { \
        Quad result = {{0}}; \
        for (int k = 0; k < LANES; k++) result.lane[k] = (value); \
        return result; \
    }
LANEWISE(quad_splat, (float x), x)
ARITHMETIC(quad_add, +)
ARITHMETIC(quad_mul, *)
ARITHMETIC(quad_div, /)
LANEWISE(quad_sqrt, (Quad a), sqrtf(a.lane[k]))
#if defined(__GNUC__) && defined(__SSE__) /* sqrtf may set errno, which stops it from being vectorised */
#include <xmmintrin.h>
INLINE Quad quad_inverse_root(Quad a) { return (Quad){_mm_rsqrt_ps(a.lane)}; }
#else
LANEWISE(quad_inverse_root, (Quad a), 1 / sqrtf(a.lane[k]))
#endif
LANEWISE(quad_min, (Quad a, Quad b), a.lane[k] < b.lane[k] ? a.lane[k] : b.lane[k])
LANEWISE(quad_max, (Quad a, Quad b), a.lane[k] > b.lane[k] ? a.lane[k] : b.lane[k])
LANEWISE(quad_load_part, (const float *from, int count), k < count ? from[k] : 0.0f)
LANEWISE(NAMED(load_weights), (const float *from, int at), from[at % SCORE_STRIDE + k])
LANEWISE(NAMED(sum_each), (const Quad *v),
         (v[k].lane[0] + v[k].lane[1]) + (v[k].lane[2] + v[k].lane[3]))

INLINE Quad NAMED(load)(const float *from, int count) {
    Quad whole;
    if (count < LANES) return quad_load_part(from, count);
    memcpy(&whole, from, sizeof whole);
    return whole;
}

INLINE void NAMED(store)(float *to, Quad value, int count) {
    if (count == LANES) memcpy(to, &value, sizeof value);
    else for (int k = 0; k < LANES - 1; k++) if (k < count) to[k] = value.lane[k];
}

#define OP(name) quad_##name
#define in_register(value) (void)0
#define splat quad_splat
#define inverse_root quad_inverse_root
#define sum_lanes(v) (((v).lane[0] + (v).lane[1]) + ((v).lane[2] + (v).lane[3]))
#define mul_add(a, b, c) quad_add(quad_mul(a, b), c)
