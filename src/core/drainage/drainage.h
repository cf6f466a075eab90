/**
 * Where rain goes: each sample's receiver, the level to which its hollow fills, and how much drains through it.
 *
 * Samples run downhill to pits. A minimum spanning tree of the passes between the pits' basins then gives each hollow
 * its spill and its way out (Cordonnier, Bovy and Braun, 2019). Nothing is sorted, so any ground takes linear time.
 */
#ifndef KARST_CORE_DRAINAGE_DRAINAGE_H
#define KARST_CORE_DRAINAGE_DRAINAGE_H

#include "core/base/kernel.h"
#include "core/base/maths.h"

/** Directions count anticlockwise from east. */
enum { DIRECTIONS = 8, DRAINS_OUT = DIRECTIONS, DRAINS_NOWHERE };

/** Heights in packed rows from the south, at least 2 and at most 16385 a side. */
typedef struct karst_relief {
    int32_t columns, rows;
    karst_vec2 first, cell; /**< Local metres: the first sample's place, and the steps from it. */
    const float *heights;
} karst_relief;

static inline size_t relief_size(const karst_relief *relief) {
    return (size_t)relief->columns * (size_t)relief->rows;
}

static inline int32_t direction_x(int direction) {
    static const int32_t STEPS[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
    return STEPS[direction];
}

static inline int32_t direction_z(int direction) {
    return direction_x((direction + 6) % DIRECTIONS);
}

/** From a sample's index to its neighbour's. */
static inline int32_t relief_offset(const karst_relief *relief, int direction) {
    return direction_z(direction) * relief->columns + direction_x(direction);
}

/** -1 past the edge. */
static inline int32_t relief_neighbour(const karst_relief *relief, int32_t x, int32_t z, int direction) {
    x += direction_x(direction);
    z += direction_z(direction);
    return x >= 0 && z >= 0 && x < relief->columns && z < relief->rows ? z * relief->columns + x : -1;
}

/** Fractional sample indices, kept on the grid. */
static inline karst_vec2 relief_indices(const karst_relief *relief, karst_vec2 point) {
    return (karst_vec2){clamp_double((point.x - relief->first.x) / relief->cell.x, 0, relief->columns - 1),
                        clamp_double((point.z - relief->first.z) / relief->cell.z, 0, relief->rows - 1)};
}

static inline int32_t relief_nearest_sample(const karst_relief *relief, karst_vec2 point) {
    const karst_vec2 at = relief_indices(relief, point);
    return (int32_t)(at.z + 0.5) * relief->columns + (int32_t)(at.x + 0.5);
}

static inline karst_vec2 relief_point(const karst_relief *relief, int32_t sample) {
    const int32_t row = sample / relief->columns;
    return (karst_vec2){relief->first.x + (sample - row * relief->columns) * relief->cell.x,
                        relief->first.z + row * relief->cell.z};
}

/** Start from `{.relief}`. */
typedef struct karst_drainage {
    karst_relief relief;
    int32_t offsets[DIRECTIONS];
    uint8_t *receivers; /**< A direction, or DRAINS_OUT. Out of a hollow they climb its floor to its lowest pass. */
    uint32_t *basins;   /**< Each sample's; 0 where it runs downhill all the way out. */
    float *spills;      /**< For each basin, the level to which it fills. */
    uint32_t *counts;   /**< How many samples drain through each, itself among them. */
} karst_drainage;

/**
 * Water leaves over the edge, and at the samples whose byte in `outlets`, which may be NULL, is not 0. False when
 * memory runs out; release the drainage either way.
 */
bool karst_drainage_route(karst_drainage *drainage, const uint8_t *outlets, const karst_host *host);

/** Fills in `counts`, after routing. False when memory runs out. */
bool karst_drainage_accumulate(karst_drainage *drainage, const karst_host *host);

/** Leaves it ready to route again. */
void karst_drainage_release(karst_drainage *drainage, const karst_host *host);

/** A sample's height once its hollow is full. */
static inline float drainage_filled(const karst_drainage *drainage, size_t sample) {
    return max_float(drainage->spills[drainage->basins[sample]], drainage->relief.heights[sample]);
}

/** For a sample that does not drain out. */
static inline int32_t drainage_next(const karst_drainage *drainage, int32_t sample) {
    return sample + drainage->offsets[drainage->receivers[sample]];
}

/** Gives the inner samples of an inner row the direction of a lower neighbour, or DRAINS_NOWHERE. */
typedef void karst_descend_row_fn(const karst_relief *relief, int32_t row, uint8_t *receivers);
KARST_DECLARE_KERNEL(karst_descend_row);

/** Gives the basins their spills and ways out. Basin 0 is outside. False when memory runs out. */
bool karst_drainage_join_basins(karst_drainage *drainage, uint32_t basin_count, const karst_host *host);

/** Lowers each of a grid's metres to what a neighbour has plus the way there, which is within 8% of a straight line. */
void karst_spread_distances(const karst_relief *relief, float *metres);

#endif
