/** The vector loops of detail, each over one row of samples. */
#ifndef KARST_CORE_DETAIL_KERNELS_H
#define KARST_CORE_DETAIL_KERNELS_H

#include "core/base/kernel.h"
#include "core/base/maths.h"
#include "core/base/vector_loops.h"
#include "core/detail/settings.h"

enum {
    DETAIL_ROW = 272, /**< The most samples in a row. */
    DETAIL_LANES = 16 /**< The samples in the widest vector. */
};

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
    /* A Catmull-Rom spline passes through this one. */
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
    KARST_VECTOR_ALIGNED float fields[FIELD_COUNT][DETAIL_ROW];
} detail_row;

/** Loops run on to a whole vector, as each sample left over would cost as much as one. The extra fields are 0. */
static inline int32_t padded_count(const detail_row *row) {
    return (row->count + DETAIL_LANES - 1) & -DETAIL_LANES;
}

/** Interpolates a field along a row. `samples` starts at the west end of the first cell. For `slack`, see below. */
typedef void karst_detail_widen_fn(const detail_row *row, detail_field field, const float *samples, float slack,
                                   float *values);
KARST_DECLARE_KERNEL(karst_detail_widen);

/**
 * Interpolates a field `t` of the way from the second of four rows to the third. FIELD_REMAINDER does not overshoot
 * beside a cliff: its bend at one end of a cell may pass three times that at the other by only `slack` metres.
 */
typedef void karst_detail_interpolate_fn(detail_field field, const float *const rows[4], float t, float slack,
                                         int32_t count, float *values);
KARST_DECLARE_KERNEL(karst_detail_interpolate);

/** Writes the metres that crests, gullies and crags add, up to padded_count(). It reads the smoothed fields alone. */
typedef void karst_detail_landforms_fn(const detail_row *row, float *heights);
KARST_DECLARE_KERNEL(karst_detail_landforms);

/** Turns those into the heights of the ground. */
typedef void karst_detail_finish_fn(const detail_row *row, float *heights);
KARST_DECLARE_KERNEL(karst_detail_finish);

#endif
