/** The vector loops of detail, each over one row of samples. */
#ifndef KARST_CORE_DETAIL_KERNELS_H
#define KARST_CORE_DETAIL_KERNELS_H

#include "core/base/kernel.h"
#include "core/base/maths.h"
#include "core/detail/settings.h"

enum { DETAIL_ROW = 272 }; /**< The most samples in a row. */

/** What is known of the ground at each of the source's samples, and is interpolated between them. */
typedef enum detail_field {
    /* A B-spline smooths these. Derivatives are in metres and source cells. */
    FIELD_RISE_X,
    FIELD_RISE_Z,
    FIELD_BEND_MEAN,  /**< Half the sum of the second derivatives along X and Z. */
    FIELD_BEND_SPLIT, /**< Half their difference. */
    FIELD_TWIST,      /**< The mixed second derivative. */
    FIELD_ROUGHNESS,  /**< Metres: about how deep the largest gullies are. */
    FIELD_ROCK,       /**< From 0 on soil and scree to 1 on bare rock. */
    /* spline_through() passes through this one. */
    FIELD_REMAINDER, /**< The sample, less the landforms there. */
    /* These two are bilinear. */
    FIELD_SAMPLE,
    FIELD_LEEWAY, /**< The most metres that the ground may lie from FIELD_SAMPLE. It is 0 on level ground. */
    FIELD_COUNT
} detail_field;

typedef struct detail_row {
    const karst_detail *detail;
    int32_t x, z; /**< Of its first sample, on the finest grid. */
    int32_t step; /**< From one sample to the next, on that grid. */
    int32_t count;
    float fields[FIELD_COUNT][DETAIL_ROW];
} detail_row;

KARST_ALWAYS_INLINE float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

/**
 * The Catmull-Rom spline from b to c, but with no overshoot beside a cliff: the bend at one end may pass three times
 * that at the other by only `slack` metres.
 */
KARST_ALWAYS_INLINE float spline_through(float a, float b, float c, float d, float t, float slack) {
    const float rise = c - b, bend_b = rise - (b - a), bend_c = (d - c) - rise;
    const float most = 3 * min_float(fabsf(bend_b), fabsf(bend_c)) + slack;
    const float from = clamp_float(bend_b, -most, most), to = clamp_float(bend_c, -most, most);
    return b + t * (rise - (1 - t) / 2 * (from + (to - from) * t));
}

KARST_ALWAYS_INLINE float spline_smooth(float a, float b, float c, float d, float t) {
    const float s = 1 - t, to_a = s * s * s * (1.0F / 6), to_d = t * t * t * (1.0F / 6);
    return b + ((a - b) * to_a + (c - b) * (t + to_a - 2 * to_d) + (d - b) * to_d);
}

KARST_ALWAYS_INLINE float interpolate_field(detail_field field, float a, float b, float c, float d, float t,
                                            float slack) {
    return field < FIELD_REMAINDER    ? spline_smooth(a, b, c, d, t)
           : field == FIELD_REMAINDER ? spline_through(a, b, c, d, t, slack)
                                      : b + (c - b) * t;
}

/** Interpolates a field `t` of the way from the second of four rows to the third. */
typedef void karst_detail_interpolate_fn(detail_field field, const float *const rows[4], float t, float slack,
                                         int32_t count, float *values);
KARST_DECLARE_KERNEL(karst_detail_interpolate);

/** Writes the metres that crests, gullies and crags add. It reads the smoothed fields alone. */
typedef void karst_detail_landforms_fn(const detail_row *row, float *heights);
KARST_DECLARE_KERNEL(karst_detail_landforms);

/** Turns those into the heights of the ground. */
typedef void karst_detail_finish_fn(const detail_row *row, float *heights);
KARST_DECLARE_KERNEL(karst_detail_finish);

#endif
