/**
 * Rows of four floats, as many at once as the instruction set takes: two with AVX2, and otherwise one: WebAssembly
 * SIMD, or what GCC and Clang turn into SSE2 or NEON. For kernels whose shape a compiler would not find by itself.
 */
#ifndef KARST_CORE_BASE_LANES_H
#define KARST_CORE_BASE_LANES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>

enum { LANE_ROWS = 2 };
typedef __m256 lanes;

static inline lanes lanes_all(float value) {
    return _mm256_set1_ps(value);
}
/** LANE_ROWS rows of four floats, `pitch` apart. */
static inline lanes lanes_load_rows(const float *first, ptrdiff_t pitch) {
    return _mm256_loadu2_m128(first + pitch, first);
}
/** Turns a row into a column: of a 4 x 4 grid whose row i is all `row[i]`, the LANE_ROWS rows of one part. */
static inline lanes lanes_spread(lanes row, int part) {
    const __m256i rows = _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1);
    return _mm256_permutevar_ps(row, _mm256_add_epi32(rows, _mm256_set1_epi32(part * LANE_ROWS)));
}
/** One bit a lane, set where a <= b. */
static inline uint32_t lanes_at_most(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
#define DEFINE_ARITHMETIC(name, intrinsic, operation)                                                                  \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        return intrinsic(a, b);                                                                                        \
    }
#define DEFINE_CHOICE(name, intrinsic, comparison) DEFINE_ARITHMETIC(name, intrinsic, comparison)

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

enum { LANE_ROWS = 1 };
typedef v128_t lanes;

static inline lanes lanes_all(float value) {
    return wasm_f32x4_splat(value);
}
static inline lanes lanes_load_rows(const float *first, ptrdiff_t pitch) {
    (void)pitch;
    return wasm_v128_load(first);
}
static inline lanes lanes_spread(lanes row, int part) {
    return lanes_all(((__f32x4)row)[part]);
}
static inline uint32_t lanes_at_most(lanes a, lanes b) {
    return wasm_i32x4_bitmask(wasm_f32x4_le(a, b));
}
#define DEFINE_ARITHMETIC(name, intrinsic, operation)                                                                  \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        return (lanes)((__f32x4)a operation(__f32x4) b);                                                               \
    }
#define DEFINE_CHOICE(name, intrinsic, comparison)                                                                     \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        return 0 comparison 1 ? wasm_f32x4_pmin(b, a) : wasm_f32x4_pmax(b, a);                                         \
    }

#else

enum { LANE_ROWS = 1 };
#if defined(__GNUC__)
typedef struct lanes {
    float at __attribute__((vector_size(16)));
} lanes;
#define DEFINE_ARITHMETIC(name, intrinsic, operation)                                                                  \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        return (lanes){a.at operation b.at};                                                                           \
    }
#define DEFINE_CHOICE(name, intrinsic, comparison)                                                                     \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        typedef int32_t bits __attribute__((vector_size(16)));                                                         \
        const bits first = a.at comparison b.at;                                                                       \
        return (lanes){(__typeof__(a.at))((first & (bits)a.at) | (~first & (bits)b.at))};                              \
    }
#else
typedef struct lanes {
    float at[4];
} lanes;
#define DEFINE_EACH_LANE(name, expression)                                                                             \
    static inline lanes name(lanes a, lanes b) {                                                                       \
        for (int i = 0; i < 4; i++) {                                                                                  \
            a.at[i] = (expression);                                                                                    \
        }                                                                                                              \
        return a;                                                                                                      \
    }
#define DEFINE_ARITHMETIC(name, intrinsic, operation) DEFINE_EACH_LANE(name, a.at[i] operation b.at[i])
#define DEFINE_CHOICE(name, intrinsic, comparison)                                                                     \
    DEFINE_EACH_LANE(name, a.at[i] comparison b.at[i] ? a.at[i] : b.at[i])
#endif

static inline lanes lanes_all(float value) {
    return (lanes){{value, value, value, value}};
}
static inline lanes lanes_load_rows(const float *first, ptrdiff_t pitch) {
    (void)pitch;
    lanes row;
    memcpy(&row, first, sizeof row);
    return row;
}
static inline lanes lanes_spread(lanes row, int part) {
    return lanes_all(row.at[part]);
}
static inline uint32_t lanes_at_most(lanes a, lanes b) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits |= (uint32_t)(a.at[i] <= b.at[i]) << i;
    }
    return bits;
}
#endif

DEFINE_ARITHMETIC(lanes_add, _mm256_add_ps, +)
DEFINE_ARITHMETIC(lanes_subtract, _mm256_sub_ps, -)
DEFINE_ARITHMETIC(lanes_multiply, _mm256_mul_ps, *)
DEFINE_CHOICE(lanes_min, _mm256_min_ps, <)
DEFINE_CHOICE(lanes_max, _mm256_max_ps, >)

static inline lanes lanes_abs(lanes a) {
    return lanes_max(a, lanes_subtract(lanes_all(0), a));
}

/** For bits that are not all 0. */
static inline int32_t lowest_set_bit(uint32_t bits) {
#if defined(__GNUC__)
    return __builtin_ctz(bits);
#else
    int32_t index = 0;
    while (!(bits >> index & 1U)) {
        index++;
    }
    return index;
#endif
}

/** Likewise. */
static inline int32_t highest_set_bit(uint32_t bits) {
#if defined(__GNUC__)
    return 31 - __builtin_clz(bits);
#else
    int32_t index = 31;
    while (!(bits >> index & 1U)) {
        index--;
    }
    return index;
#endif
}

#endif
