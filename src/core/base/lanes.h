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
    return pitch == 0 ? _mm256_broadcast_ps((const void *)first) : _mm256_loadu2_m128(first + pitch, first);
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
/** The same for a 4 x 4 grid, with the bit of lane n at n XOR `flips`, which is 0, 3, 12 or 15. */
static inline uint32_t lanes_grid_at_most(const lanes a[2], const lanes b[2], uint32_t flips) {
    const __m256i words = _mm256_packs_epi32(_mm256_castps_si256(_mm256_cmp_ps(a[0], b[0], _CMP_LE_OQ)),
                                             _mm256_castps_si256(_mm256_cmp_ps(a[1], b[1], _CMP_LE_OQ)));
    const __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    // Packing has exchanged the middle rows.
    const __m128i order = _mm_setr_epi8(0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15);
    return (uint32_t)_mm_movemask_epi8(_mm_shuffle_epi8(bytes, _mm_xor_si128(order, _mm_set1_epi8((char)flips))));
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
static inline uint32_t lanes_grid_at_most(const lanes a[4], const lanes b[4], uint32_t flips) {
    const v128_t bytes =
        wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(wasm_f32x4_le(a[0], b[0]), wasm_f32x4_le(a[1], b[1])),
                                wasm_i16x8_narrow_i32x4(wasm_f32x4_le(a[2], b[2]), wasm_f32x4_le(a[3], b[3])));
    const v128_t order = wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return wasm_i8x16_bitmask(wasm_i8x16_swizzle(bytes, wasm_v128_xor(order, wasm_i8x16_splat((int8_t)flips))));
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
static inline uint32_t lanes_grid_at_most(const lanes a[4], const lanes b[4], uint32_t flips) {
    static const uint8_t REVERSED[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    uint32_t bits = 0;
    for (uint32_t row = 0; row < 4; row++) {
        const uint32_t columns = lanes_at_most(a[row], b[row]);
        bits |= (flips & 3 ? REVERSED[columns] : columns) << (4 * row ^ (flips & 12));
    }
    return bits;
}
#endif

DEFINE_ARITHMETIC(lanes_add, _mm256_add_ps, +)
DEFINE_ARITHMETIC(lanes_subtract, _mm256_sub_ps, -)
DEFINE_ARITHMETIC(lanes_multiply, _mm256_mul_ps, *)
DEFINE_CHOICE(lanes_min, _mm256_min_ps, <)
DEFINE_CHOICE(lanes_max, _mm256_max_ps, >)

enum { LANE_COUNT = 4 * LANE_ROWS };

static inline lanes lanes_load(const float *first) {
    lanes all;
    memcpy(&all, first, sizeof all);
    return all;
}

static inline lanes lanes_of_int(int32_t value) {
#if defined(__AVX2__)
    return _mm256_cvtepi32_ps(_mm256_set1_epi32(value));
#else
    return lanes_all((float)value);
#endif
}

static inline lanes lanes_abs(lanes a) {
#if defined(__AVX2__)
    return _mm256_andnot_ps(lanes_all(-0.0F), a);
#elif defined(__wasm_simd128__)
    return wasm_f32x4_abs(a);
#else
    return lanes_max(a, lanes_subtract(lanes_all(0), a));
#endif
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

static inline int32_t lowest_set_bit64(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return (uint32_t)bits ? lowest_set_bit((uint32_t)bits) : 32 + lowest_set_bit((uint32_t)(bits >> 32));
#endif
}

/** For bits that are not all 0. */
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
