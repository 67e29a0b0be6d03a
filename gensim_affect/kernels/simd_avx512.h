/* Sixteen lanes with fused multiply-add. */
#define NAMED(name) name##_avx512
#define LABEL "avx512"
#define TARGET __attribute__((target("avx512f,prfchw")))
#define LANES 16

#define vec __m512
#define OP(name) _mm512_##name##_ps
#define splat _mm512_set1_ps
#define mul_add _mm512_fmadd_ps
#define inverse_root _mm512_rsqrt14_ps
#define sum_lanes _mm512_reduce_add_ps
#define in_register(value) __asm__("" : "+v"(value))

/* A masked store is slow to read back, and the default size, 100, leaves a tail of four. */
INLINE vec NAMED(load)(const float *from, int count) {
    if (count == 4) return _mm512_insertf32x4(splat(0.0f), _mm_loadu_ps(from), 0);
    return count == LANES ? OP(loadu)(from) : OP(maskz_loadu)((1 << count) - 1, from);
}

INLINE void NAMED(store)(float *to, vec value, int count) {
    if (count == LANES) OP(storeu)(to, value);
    else if (count == 4) _mm_storeu_ps(to, _mm512_castps512_ps128(value));
    else OP(mask_storeu)(to, (1 << count) - 1, value);
}

INLINE vec NAMED(load_weights)(const float *from, int at) {
    return _mm512_castpd_ps(_mm512_broadcast_f64x4(_mm256_castps_pd(_mm256_loadu_ps(from))));
}

/* Leaves the sums of four vectors spread over the four 128-bit quarters. */
INLINE vec interleave_four(const vec *v) {
    vec a = OP(add)(OP(unpacklo)(v[0], v[1]), OP(unpackhi)(v[0], v[1]));
    vec b = OP(add)(OP(unpacklo)(v[2], v[3]), OP(unpackhi)(v[2], v[3]));
    return OP(add)(OP(shuffle)(a, b, 0x44), OP(shuffle)(a, b, 0xEE));
}

INLINE vec fold_quarters(vec a, vec b) {
    return OP(add)(_mm512_shuffle_f32x4(a, b, 0x88), _mm512_shuffle_f32x4(a, b, 0xDD));
}

INLINE vec NAMED(sum_each)(const vec *v) {
    return fold_quarters(fold_quarters(interleave_four(v), interleave_four(v + 4)),
                         fold_quarters(interleave_four(v + 8), interleave_four(v + 12)));
}
