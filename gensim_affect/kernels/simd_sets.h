/* The vector arithmetic of training, compiled once per instruction set.
 *
 * Each set's header defines `vec` and a few operations on it, and the loops are written in those
 * terms. Target attributes stand in for compiler flags, so one binary runs on any processor. */
#include "simd.h"

#include "simd_baseline.h"
#include "simd_loops.h"

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#include "simd_avx2.h"
#include "simd_loops.h"
#include "simd_avx512.h"
#include "simd_loops.h"
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#include "simd_neon.h"
#include "simd_loops.h"
#endif

/* Fills `found` with what this processor can run, slowest first, and returns how many. */
static inline int supported_primitives(const Primitives *found[3]) {
    int count = 0;
    found[count++] = &primitives_baseline;
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        found[count++] = &primitives_avx2;
    if (__builtin_cpu_supports("avx512f"))
        found[count++] = &primitives_avx512;
#elif defined(__aarch64__) || defined(_M_ARM64)
    found[count++] = &primitives_neon;
#endif
    return count;
}
