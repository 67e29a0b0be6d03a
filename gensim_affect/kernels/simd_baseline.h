/* Four lanes in plain C, which compilers turn into SSE2 or NEON. */
#define NAMED(name) name##_baseline
#define LABEL "baseline"
#define TARGET
#define LANES 4

typedef struct { float lane[LANES]; } Quad;
#define vec Quad

#define LANEWISE(name, parameters, value) \
    INLINE Quad name parameters { \
        Quad result; \
        for (int k = 0; k < LANES; k++) result.lane[k] = (value); \
        return result; \
    }
LANEWISE(quad_splat, (float x), x)
LANEWISE(quad_add, (Quad a, Quad b), a.lane[k] + b.lane[k])
LANEWISE(quad_mul, (Quad a, Quad b), a.lane[k] * b.lane[k])
LANEWISE(quad_div, (Quad a, Quad b), a.lane[k] / b.lane[k])
LANEWISE(quad_min, (Quad a, Quad b), a.lane[k] < b.lane[k] ? a.lane[k] : b.lane[k])
LANEWISE(quad_max, (Quad a, Quad b), a.lane[k] > b.lane[k] ? a.lane[k] : b.lane[k])
LANEWISE(NAMED(load), (const float *from, int count), k < count ? from[k] : 0.0f)
LANEWISE(NAMED(load_weights), (const float *from, int at), from[at % SCORE_STRIDE + k])
LANEWISE(NAMED(sum_each), (const Quad *v),
         (v[k].lane[0] + v[k].lane[1]) + (v[k].lane[2] + v[k].lane[3]))

INLINE void NAMED(store)(float *to, Quad value, int count) {
    for (int k = 0; k < count; k++) to[k] = value.lane[k];
}

#define OP(name) quad_##name
#define splat quad_splat
#define mul_add(a, b, c) quad_add(quad_mul(a, b), c)
