/* Four lanes with fused multiply-add, which every 64-bit Arm processor has. */
#define NAMED(name) name##_neon
#define LABEL "neon"
#define TARGET
#define LANES 4

#define vec float32x4_t
#define OP(name) v##name##q_f32
#define splat vdupq_n_f32
#define mul_add(a, b, c) vfmaq_f32(c, a, b)
#define inverse_root inverse_root_neon
#define sum_lanes vaddvq_f32
#define in_register(value) (void)0

/* The estimate has 8 bits, and one Newton step makes them 16. */
INLINE vec inverse_root_neon(vec x) {
    vec estimate = vrsqrteq_f32(x);
    return vmulq_f32(estimate, vrsqrtsq_f32(vmulq_f32(x, estimate), estimate));
}

INLINE vec NAMED(load)(const float *from, int count) {
    if (count == LANES) return vld1q_f32(from);
    vec part = vld1q_lane_f32(from, splat(0.0f), 0);
    if (count > 1) part = vld1q_lane_f32(from + 1, part, 1);
    if (count > 2) part = vld1q_lane_f32(from + 2, part, 2);
    return part;
}

INLINE void NAMED(store)(float *to, vec value, int count) {
    if (count == LANES) {
        vst1q_f32(to, value);
        return;
    }
    vst1q_lane_f32(to, value, 0);
    if (count > 1) vst1q_lane_f32(to + 1, value, 1);
    if (count > 2) vst1q_lane_f32(to + 2, value, 2);
}

INLINE vec NAMED(load_weights)(const float *from, int at) { return vld1q_f32(from + at % SCORE_STRIDE); }

INLINE vec NAMED(sum_each)(const vec *v) { return vpaddq_f32(vpaddq_f32(v[0], v[1]), vpaddq_f32(v[2], v[3])); }
