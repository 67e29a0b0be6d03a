/* Eight lanes with fused multiply-add. */
#define NAMED(name) name##_avx2
#define LABEL "avx2"
#define TARGET __attribute__((target("avx2,fma,prfchw")))
#define LANES 8

#define vec __m256
#define OP(name) _mm256_##name##_ps
#define splat _mm256_set1_ps
#define mul_add _mm256_fmadd_ps
#define inverse_root _mm256_rsqrt_ps
#define sum_lanes sum_eight
#define in_register(value) __asm__("" : "+v"(value))

INLINE __m256i first_lanes(int count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

/* Masks are slow on AMD's processors, and the usual sizes, 100 and 300, leave a tail of four. */
INLINE vec NAMED(load)(const float *from, int count) {
    if (count == 4) return _mm256_insertf128_ps(splat(0.0f), _mm_loadu_ps(from), 0);
    return count == LANES ? OP(loadu)(from) : OP(maskload)(from, first_lanes(count));
}

INLINE void NAMED(store)(float *to, vec value, int count) {
    if (count == LANES) OP(storeu)(to, value);
    else if (count == 4) _mm_storeu_ps(to, _mm256_castps256_ps128(value));
    else OP(maskstore)(to, first_lanes(count), value);
}

INLINE vec NAMED(load_weights)(const float *from, int at) { return OP(loadu)(from); }

INLINE float sum_eight(vec v) {
    __m128 four = _mm_add_ps(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1));
    __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

INLINE vec NAMED(sum_each)(const vec *v) {
    vec low = OP(hadd)(OP(hadd)(v[0], v[1]), OP(hadd)(v[2], v[3]));
    vec high = OP(hadd)(OP(hadd)(v[4], v[5]), OP(hadd)(v[6], v[7]));
    return OP(add)(OP(permute2f128)(low, high, 0x20), OP(permute2f128)(low, high, 0x31));
}
