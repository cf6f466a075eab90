/** The lakes of a description on a grid of heights, and the drainage that runs through them to the sea. */
#ifndef KARST_CORE_DRAINAGE_WATERSHED_H
#define KARST_CORE_DRAINAGE_WATERSHED_H

#include "core/drainage/drainage.h"
#include "karst/water.h"

/** Start from `{.host, .desc, .sea_level, .drainage = {.relief}}`. */
typedef struct karst_watershed {
    const karst_host *host;
    const karst_water_desc *desc; /**< From karst_water_read(). */
    double sea_level;             /**< -INFINITY for none. */
    karst_drainage drainage;      /**< It has `counts` only with rivers. */
    float *lake_levels;           /**< For each sample, that of the lake over it, or -INFINITY. */
} karst_watershed;

/** Copies and checks the caller's description, for a terrain of this size. NULL gives one with no water. */
karst_status karst_water_read(karst_water_desc *water, const karst_water_desc *given, double width, double depth,
                              karst_error *error);

/** Of all in a checked description that decides where lakes lie. 0 when it has none. */
uint64_t karst_water_hash_lakes(const karst_water_desc *water, bool only_spared);

/**
 * Floods the lakes that the description names, on the relief as it is. One that cannot hold is an error. With
 * `is_for_erosion` it holds what it can, and only those that are spared count. Release the watershed even when this
 * fails.
 */
karst_status karst_watershed_name_lakes(karst_watershed *watershed, bool is_for_erosion, karst_error *error);

/**
 * Then drains the relief, which may have changed away from those lakes, and floods its basins. False when memory runs
 * out.
 */
bool karst_watershed_drain(karst_watershed *watershed);

void karst_watershed_release(karst_watershed *watershed);

/**
 * For erosion: the metres from each sample to the nearest lake that a description would have on a relief, and below 0
 * in one. They are NULL when it would have none. The caller releases them.
 */
karst_status karst_lake_distances(karst_relief relief, karst_water_desc water, double sea_level, const karst_host *host,
                                  float **metres, karst_error *error);

/** How many samples must drain through one to make it a river. */
static inline double watershed_river_count(const karst_watershed *watershed) {
    const karst_vec2 cell = watershed->drainage.relief.cell;
    const double fewest = 64; // A river is wider than a sample, so more of them would cover the ground.
    return max_double(watershed->desc->river_catchment / (cell.x * cell.z), fewest);
}

/** The level of the lake or the sea over a sample, or -INFINITY. */
static inline float watershed_standing_level(const karst_watershed *watershed, int32_t sample) {
    const bool is_sea = watershed->drainage.relief.heights[sample] < watershed->sea_level;
    return max_float(watershed->lake_levels[sample], is_sea ? (float)watershed->sea_level : -INFINITY);
}

#endif
