/** Moving planes between levels, whose outer samples coincide. */
#ifndef KARST_CORE_EROSION_RESAMPLE_H
#define KARST_CORE_EROSION_RESAMPLE_H

#include "core/erosion/level.h"

/** Rows of floats, `stride` apart. */
typedef struct float_rows {
    const float *first;
    int32_t columns, rows, stride;
} float_rows;

/** Sets a level's `source` from a grid that is at least as fine. */
void karst_level_shrink(erosion_level *level, float_rows finer, karst_workers *workers);

typedef struct upsampling {
    uint32_t seed;
    float meander; /**< Coarse cells by which worn ground is pushed sideways, so that valleys leave the grid's lines. */
    float worn;    /**< Metres of change at which ground counts as half worn, and loses its source's detail. */
} upsampling;

/** Starts a level from the finished one before it. Ground that erosion has not touched keeps its source. */
void karst_level_refine(erosion_level *fine, const erosion_level *coarse, upsampling how, karst_workers *workers);

/** A place between four samples of a level. */
typedef struct level_place {
    int32_t index; /**< Of the south-west one. */
    float east, north;
} level_place;

/** A place between two samples along one side. */
typedef struct axis_place {
    int32_t cell;
    float across;
} axis_place;

static inline axis_place axis_locate(float position, int32_t samples) {
    const float inside = clamp_float(position, 0, (float)(samples - 1));
    const int32_t cell = min_int((int32_t)inside, samples - 2);
    return (axis_place){cell, inside - (float)cell};
}

static inline level_place level_locate(const erosion_level *level, float x, float z) {
    const axis_place east = axis_locate(x, level->columns);
    const axis_place north = axis_locate(z, level->rows);
    return (level_place){level_index(level, east.cell, north.cell), east.across, north.across};
}

static inline float level_blend(const float south[2], const float north[2], level_place at) {
    return (south[0] * (1 - at.east) + south[1] * at.east) * (1 - at.north) +
           (north[0] * (1 - at.east) + north[1] * at.east) * at.north;
}

static inline float level_bilinear(const erosion_level *level, const float *plane, level_place at) {
    return level_blend(plane + at.index, plane + at.index + level->stride, at);
}

static inline float catmull_rom(float a, float b, float c, float d, float t) {
    return b + 0.5F * t * (c - a + t * (2 * (a - b) + 3 * (c - b) + (c - d) + t * (3 * (b - c) + (d - a))));
}

/** Reads the plane's border. */
static inline float level_bicubic(const erosion_level *level, const float *plane, level_place at) {
    const float *corner = plane + at.index - 1;
    const ptrdiff_t up = level->stride;
    float columns[4];
    for (int k = 0; k < 4; k++) {
        columns[k] = catmull_rom(corner[k - up], corner[k], corner[k + up], corner[k + 2 * up], at.north);
    }
    return catmull_rom(columns[0], columns[1], columns[2], columns[3], at.east);
}

#endif
