/** Two doubles that are worked on at once, such as X and Z. Each lane gets the bits that plain arithmetic gives. */
#ifndef KARST_CORE_BASE_PAIR_H
#define KARST_CORE_BASE_PAIR_H

#include "core/base/kernel.h"

#include <math.h>
#include <string.h>

#if defined(__SSE2__) && defined(__GNUC__)
#define PAIR_SSE2
#include <immintrin.h>
#endif

#ifdef __GNUC__
typedef double pair __attribute__((vector_size(16)));
#define PAIR_OPERATION(a, operator, b) ((a) operator(b))
#define PAIR_LANE(p, lane) ((p)[lane])
#else
typedef struct pair {
    double first, second;
} pair;
#define PAIR_OPERATION(a, operator, b) ((pair){(a).first operator(b).first, (a).second operator(b).second})
#define PAIR_LANE(p, lane) ((lane) == 0 ? (p).first : (p).second)
#endif

KARST_ALWAYS_INLINE pair pair_of(const karst_vec2 *v) {
    pair both;
    memcpy(&both, v, sizeof both);
    return both;
}
KARST_ALWAYS_INLINE karst_vec2 pair_to_vec2(pair a) {
    return (karst_vec2){PAIR_LANE(a, 0), PAIR_LANE(a, 1)};
}
KARST_ALWAYS_INLINE pair pair_all(double value) {
    return (pair){value, value};
}
KARST_ALWAYS_INLINE pair pair_add(pair a, pair b) {
    return PAIR_OPERATION(a, +, b);
}
KARST_ALWAYS_INLINE pair pair_subtract(pair a, pair b) {
    return PAIR_OPERATION(a, -, b);
}
KARST_ALWAYS_INLINE pair pair_multiply(pair a, pair b) {
    return PAIR_OPERATION(a, *, b);
}
KARST_ALWAYS_INLINE pair pair_divide(pair a, pair b) {
    return PAIR_OPERATION(a, /, b);
}
KARST_ALWAYS_INLINE pair pair_swap(pair a) {
    return (pair){PAIR_LANE(a, 1), PAIR_LANE(a, 0)};
}

KARST_ALWAYS_INLINE pair pair_abs(pair a) {
#ifdef PAIR_SSE2
    return _mm_andnot_pd(pair_all(-0.0), a);
#else
    return (pair){fabs(PAIR_LANE(a, 0)), fabs(PAIR_LANE(a, 1))};
#endif
}

/** Whether both lanes of `a` are less than those of `b`. False for NaN. */
KARST_ALWAYS_INLINE bool pair_is_below(pair a, pair b) {
#ifdef PAIR_SSE2
    return _mm_movemask_pd(_mm_cmpnlt_pd(a, b)) == 0;
#else
    return PAIR_LANE(a, 0) < PAIR_LANE(b, 0) && PAIR_LANE(a, 1) < PAIR_LANE(b, 1);
#endif
}

/** Drops the fractions of two numbers from 0 to 2^31. */
KARST_ALWAYS_INLINE pair pair_whole(pair a) {
#ifdef PAIR_SSE2
    return _mm_cvtepi32_pd(_mm_cvttpd_epi32(a));
#else
    return (pair){(int32_t)PAIR_LANE(a, 0), (int32_t)PAIR_LANE(a, 1)};
#endif
}

/** Gives the whole parts of two numbers from 0 to 2^31, and returns their fractions. */
KARST_ALWAYS_INLINE pair pair_split(pair a, uint32_t *first, uint32_t *second) {
#if defined(PAIR_SSE2) && defined(__x86_64__)
    const __m128i wholes = _mm_cvttpd_epi32(a);
    const uint64_t both = (uint64_t)_mm_cvtsi128_si64(wholes);
    *first = (uint32_t)both;
    *second = (uint32_t)(both >> 32);
#else
    *first = (uint32_t)(int32_t)PAIR_LANE(a, 0);
    *second = (uint32_t)(int32_t)PAIR_LANE(a, 1);
#endif
    return pair_subtract(a, pair_whole(a));
}

/** Two neighbouring floats. */
KARST_ALWAYS_INLINE pair pair_load(const float *floats) {
#ifdef PAIR_SSE2
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const void *)floats)));
#else
    return (pair){floats[0], floats[1]};
#endif
}

KARST_ALWAYS_INLINE pair pair_mix(pair a, pair b, double t) {
    return pair_add(a, pair_multiply(pair_subtract(b, a), pair_all(t)));
}

/** Mixes the two lanes of `a` into the first, and those of `b` into the second. */
KARST_ALWAYS_INLINE pair pair_mix_lanes(pair a, pair b, double t) {
    return pair_mix((pair){PAIR_LANE(a, 0), PAIR_LANE(b, 0)}, (pair){PAIR_LANE(a, 1), PAIR_LANE(b, 1)}, t);
}

#endif
