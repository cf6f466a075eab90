/**
 * As many doubles as the instruction set takes at once, one for each of several queries. C's operators work on them,
 * and each lane gets the bits that plain arithmetic gives. For kernels whose choices a compiler vectorises badly.
 */
#ifndef KARST_CORE_BASE_WIDE_H
#define KARST_CORE_BASE_WIDE_H

#include "core/base/maths.h"
#include "core/base/pair.h"

/* A file that defines WIDE_SINGLE first gets plain doubles, so that the same source serves one query alone. */
#if !defined(__GNUC__) || defined(WIDE_SINGLE)
enum { WIDTH = 1 };
#elif defined(PAIR_SSE2) && defined(__AVX2__)
#define WIDE_VECTORS
#define WIDE_AVX2
enum { WIDTH = 4 };
#else
#define WIDE_VECTORS
enum { WIDTH = 2 };
#endif

/** A mask is what comparing two gives, and takes & and |. */
#ifdef WIDE_VECTORS
typedef double wide __attribute__((vector_size(WIDTH * sizeof(double))));
typedef __typeof__((wide){0} < (wide){0}) wide_mask;
typedef int32_t wide_int __attribute__((vector_size(WIDTH * sizeof(int32_t))));
typedef float wide_float __attribute__((vector_size(WIDTH * sizeof(float))));
#define WIDE_LANE(w, lane) ((w)[lane])
#define WIDE_CONVERT(w, type) __builtin_convertvector(w, type)
#else
#ifdef __clang__
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif
typedef double wide;
typedef int wide_mask;
typedef int32_t wide_int;
typedef float wide_float;
#define WIDE_LANE(w, lane) (w)
#define WIDE_CONVERT(w, type) ((type)(w))
#endif

KARST_ALWAYS_INLINE wide wide_all(double value) {
    return value - (wide){0};
}

KARST_ALWAYS_INLINE wide wide_load(const double *values) {
    wide all;
    memcpy(&all, values, sizeof all);
    return all;
}

KARST_ALWAYS_INLINE wide wide_load_floats(const void *floats) {
    wide_float all;
    memcpy(&all, floats, sizeof all);
#ifdef WIDE_AVX2
    return _mm256_cvtps_pd(all); // GCC would convert the halves one by one.
#else
    return WIDE_CONVERT(all, wide);
#endif
}

KARST_ALWAYS_INLINE void wide_store(double *values, wide all) {
    memcpy(values, &all, sizeof all);
}

KARST_ALWAYS_INLINE void wide_store_floats(float *values, wide all) {
    const wide_float rounded = WIDE_CONVERT(all, wide_float);
    memcpy(values, &rounded, sizeof rounded);
}

/** Drops the fractions. */
KARST_ALWAYS_INLINE void wide_store_ints(int32_t *values, wide all) {
    const wide_int wholes = WIDE_CONVERT(all, wide_int);
    memcpy(values, &wholes, sizeof wholes);
}

KARST_ALWAYS_INLINE wide wide_pick(wide_mask mask, wide if_set, wide otherwise) {
#ifdef WIDE_VECTORS
    return (wide)((mask & (wide_mask)if_set) | (~mask & (wide_mask)otherwise));
#else
    return mask ? if_set : otherwise;
#endif
}

/** The size of `a` with the sign of `b`. */
KARST_ALWAYS_INLINE wide wide_copy_sign(wide a, wide b) {
#ifdef WIDE_VECTORS
    return (wide)(((wide_mask)a & INT64_MAX) | ((wide_mask)b & INT64_MIN));
#else
    return copysign(a, b);
#endif
}

KARST_ALWAYS_INLINE wide wide_abs(wide a) {
#ifdef WIDE_VECTORS
    return (wide)((wide_mask)a & INT64_MAX);
#else
    return fabs(a);
#endif
}

#ifdef WIDE_AVX2
KARST_ALWAYS_INLINE uint32_t wide_bits(wide_mask mask) {
    return (uint32_t)_mm256_movemask_pd((wide)mask);
}
KARST_ALWAYS_INLINE wide wide_min(wide a, wide b) {
    return _mm256_min_pd(a, b);
}
KARST_ALWAYS_INLINE wide wide_max(wide a, wide b) {
    return _mm256_max_pd(a, b);
}
KARST_ALWAYS_INLINE wide wide_sqrt(wide a) {
    return _mm256_sqrt_pd(a);
}
KARST_ALWAYS_INLINE wide wide_of_ints(wide_int a) {
    return _mm256_cvtepi32_pd((__m128i)a);
}
KARST_ALWAYS_INLINE void wide_unzip(const pair pairs[WIDTH], wide *firsts, wide *seconds) {
    const wide even = _mm256_set_m128d(pairs[2], pairs[0]);
    const wide odd = _mm256_set_m128d(pairs[3], pairs[1]);
    *firsts = _mm256_unpacklo_pd(even, odd);
    *seconds = _mm256_unpackhi_pd(even, odd);
}
#else
/** One bit a lane. */
KARST_ALWAYS_INLINE uint32_t wide_bits(wide_mask mask) {
#if defined(WIDE_VECTORS) && defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i64x2(mask);
#else
    return (uint32_t)(WIDE_LANE(mask, 0) & 1) | (uint32_t)(WIDE_LANE(mask, WIDTH - 1) & 1) << (WIDTH - 1);
#endif
}
/** Each gives `b` when either is NaN. */
KARST_ALWAYS_INLINE wide wide_min(wide a, wide b) {
#ifdef WIDE_VECTORS
    return wide_pick(a < b, a, b);
#else
    return min_double(a, b);
#endif
}
KARST_ALWAYS_INLINE wide wide_max(wide a, wide b) {
#ifdef WIDE_VECTORS
    return wide_pick(a > b, a, b);
#else
    return max_double(a, b);
#endif
}
KARST_ALWAYS_INLINE wide wide_sqrt(wide a) {
    for (int lane = 0; lane < WIDTH; lane++) {
        WIDE_LANE(a, lane) = sqrt(WIDE_LANE(a, lane));
    }
    return a;
}
KARST_ALWAYS_INLINE wide wide_of_ints(wide_int a) {
    return WIDE_CONVERT(a, wide);
}
/** Takes a pair from each query. */
KARST_ALWAYS_INLINE void wide_unzip(const pair pairs[WIDTH], wide *firsts, wide *seconds) {
#ifdef WIDE_VECTORS
    *firsts = (wide){pairs[0][0], pairs[1][0]};
    *seconds = (wide){pairs[0][1], pairs[1][1]};
#else
    *firsts = PAIR_LANE(pairs[0], 0);
    *seconds = PAIR_LANE(pairs[0], 1);
#endif
}
#endif

KARST_ALWAYS_INLINE wide wide_load_ints(const int32_t *values) {
    wide_int all;
    memcpy(&all, values, sizeof all);
    return wide_of_ints(all);
}

#endif
