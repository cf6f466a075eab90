/** How far places are from water, for rules and scatter. The network has `shores`. */
#ifndef KARST_CORE_WATER_DISTANCE_H
#define KARST_CORE_WATER_DISTANCE_H

#include "core/water/network.h"

/** Metres, below 0 in water, in a byte that is finest near the shore. */
static inline int8_t shore_code(double metres) {
    const double code = min_double(sqrt(64 * fabs(metres)) + 0.5, 127);
    return (int8_t)(metres < 0 ? -code : code);
}

static inline double shore_metres(int8_t code) {
    return code * fabs((double)code) / 64;
}

/** The map's distance part of the way from one of its samples to the next in the row. */
static inline double shore_between(const int8_t *west, double east) {
    return mix(shore_metres(west[0]), shore_metres(west[1]), east);
}

/** Metres from a place to the water of the segment from `node` to the next; below 0 within it. */
KARST_ALWAYS_INLINE double segment_clearance(const karst_river_node *node, karst_vec2 place) {
    const segment_point at = segment_nearest(node, place);
    return sqrt(at.distance2) - mix(node->half_width, node[1].half_width, at.along);
}

/**
 * Metres from a place in fractional samples of level 0 to the nearest water. The map's samples are too far apart to
 * show a river's edge, so a place near a river is also measured from its segments.
 */
double karst_water_shore_distance(const karst_water_network *network, karst_vec2 grid);

/**
 * What rules test at the centres of some cells of a level, in packed rows: the depth of water, or on dry ground the
 * distance to water, negated. `heights` is packed rows over samples_read_by(cells).
 */
typedef void karst_measure_water_fn(const karst_water_network *network, int32_t level, karst_region cells,
                                    const float *heights, float *measures);
KARST_DECLARE_KERNEL(karst_measure_water);

#endif
