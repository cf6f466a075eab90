/**
 * Scalar maths that gives the same bits everywhere. Of libm, results may rest only on what IEEE 754 fixes exactly:
 * sqrt, floor, ceil, fabs, fmod, frexp and ldexp. The rest is here, good to about 1e-15.
 */
#ifndef KARST_CORE_BASE_MATHS_H
#define KARST_CORE_BASE_MATHS_H

#include <math.h>
#include <stdint.h>

#define KARST_PI 3.14159265358979323846

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high) {
    return min_int(max_int(value, low), high);
}
/** For a value from 0 and a divisor from 1. */
static inline int32_t divide_up(int32_t value, int32_t divisor) {
    return value / divisor + (value % divisor != 0);
}

/** Unlike fmin and fmax these are one instruction, and give `b` when either is NaN. */
#ifdef KARST_WASM_BRANCHLESS
// V8 makes a branch of a choice between scalars, but not between vectors. Not for loops that Clang should vectorise.
#include <wasm_simd128.h>
static inline double min_double(double a, double b) {
    return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
}
static inline double max_double(double a, double b) {
    return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
}
static inline float min_float(float a, float b) {
    return wasm_f32x4_extract_lane(wasm_f32x4_pmin(wasm_f32x4_splat(b), wasm_f32x4_splat(a)), 0);
}
static inline float max_float(float a, float b) {
    return wasm_f32x4_extract_lane(wasm_f32x4_pmax(wasm_f32x4_splat(b), wasm_f32x4_splat(a)), 0);
}
#else
#if defined(MATHS_BRANCHLESS) && defined(__GNUC__) && defined(__x86_64__)
// GCC makes a branch of a choice against a constant, unless it cannot see the value. Not for loops to be vectorised.
#define HIDE_CONSTANT(value)                                                                                           \
    if (__builtin_constant_p(value)) {                                                                                 \
        __asm__("" : "+x"(value));                                                                                     \
    }
#else
#define HIDE_CONSTANT(value)
#endif
static inline double min_double(double a, double b) {
    HIDE_CONSTANT(b)
    return a < b ? a : b;
}
static inline double max_double(double a, double b) {
    HIDE_CONSTANT(b)
    return a > b ? a : b;
}
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}
static inline float max_float(float a, float b) {
    return a > b ? a : b;
}
#endif
/** NaN becomes `low`. */
static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

/** Turns a float's bits into a signed number that rises as the float does. The same call turns that back. */
static inline uint32_t sortable_bits(uint32_t bits) {
    return bits ^ ((0U - (bits >> 31)) >> 1);
}

/** For qsort(), in ascending order. */
#define DEFINE_COMPARISON(name, type)                                                                                  \
    static inline int name(const void *a, const void *b) {                                                             \
        return (*(const type *)a > *(const type *)b) - (*(const type *)a < *(const type *)b);                          \
    }
DEFINE_COMPARISON(compare_u64, uint64_t)
DEFINE_COMPARISON(compare_floats, float)
DEFINE_COMPARISON(compare_doubles, double)

static inline double mix(double a, double b, double t) {
    return a + (b - a) * t;
}

/** 0 up to t = 0, 1 from t = 1, and level at both. */
static inline double smooth_step(double t) {
    const double u = clamp_double(t, 0, 1);
    return u * u * (3 - 2 * u);
}

/** The angle of (run, rise) in degrees, for both from 0 and not both 0. Free of branches, so that loops vectorise. */
static inline double first_quadrant_degrees(double rise, double run) {
    // Turn back by the nearest multiple of 22.5 degrees, which leaves an angle whose series converges quickly.
    const double small = min_double(rise, run);
    const double large = max_double(rise, run);
    const double second = small > large * 0.198912367379658 ? 1 : 0;
    const double third = small > large * 0.668178637919299 ? 1 : 0;
    const double tangent = (second - third) * 0.41421356237309504880 + third;
    const double z = (small - large * tangent) / (large + small * tangent);
    const double zz = z * z;
    const double z4 = zz * zz;
    const double even = 1 + z4 * (1.0 / 5 + z4 * (1.0 / 9 + z4 * (1.0 / 13 + z4 * (1.0 / 17 + z4 * (1.0 / 21)))));
    const double odd = 1.0 / 3 + z4 * (1.0 / 7 + z4 * (1.0 / 11 + z4 * (1.0 / 15 + z4 * (1.0 / 19))));
    const double angle = (second + third) * 22.5 + z * (even - zz * odd) * (180 / KARST_PI);
    return rise > run ? 90 - angle : angle;
}

/** The compass bearing of a direction, from 0 (north) through 90 (east) to 360; 0 for no direction. */
static inline double bearing_degrees(double east, double north) {
    const double angle = first_quadrant_degrees(fabs(east), east == 0 ? 1 : fabs(north));
    const double eastern = north < 0 ? 180 - angle : angle;
    return east < 0 ? 360 - eastern : eastern;
}

/** Exact at multiples of 90 degrees. */
double karst_sin_degrees(double degrees);
double karst_cos_degrees(double degrees);

double karst_exp(double x);
/** For x above 0. */
double karst_log(double x);
/** For a base from 0 and, when that is 0, an exponent above 0. */
double karst_pow(double base, double exponent);

/** The sRGB curve, both ways. */
static inline double karst_srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : karst_pow((encoded + 0.055) / 1.055, 2.4);
}
static inline double karst_linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * karst_pow(linear, 1 / 2.4) - 0.055;
}

#endif
