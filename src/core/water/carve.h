/**
 * The water stage: beds, banks and fords in the ground, and rims that hold the lakes. Each sample's result depends on
 * its own height and place alone, so it is the same in any patch at any level.
 */
#ifndef KARST_CORE_WATER_CARVE_H
#define KARST_CORE_WATER_CARVE_H

#include "core/brush/stage.h"
#include "core/water/network.h"

#define FORD_RAMP 60.0 /**< Metres, at the most, over which a road goes down into a river. */

/** How far from a segment the ground is shaped. */
static inline double carving_reach(const karst_river_node *node, karst_vec2 step, double least_bank) {
    return max_float(node->reach, node[1].reach) + crest_margin(step) +
           max_double(max_float(node->bank, node[1].bank), least_bank);
}

static inline bool brush_has_water(const karst_brush *brush) {
    return brush->desc.water_depth > 0 && brush->changes[CHANNEL_HEIGHTS];
}

/** A path that can fill a valley. Rivers take no notice of one, and it fords them. */
static inline bool brush_is_road(const karst_brush *brush) {
    const karst_brush_desc *desc = &brush->desc;
    return desc->point_count > 0 && desc->water_depth == 0 &&
           (desc->mode == KARST_BRUSH_SET || desc->mode == KARST_BRUSH_RAISE);
}

typedef enum karst_carving { CARVES_NOTHING, CARVES_EARLY, CARVES_LATE } karst_carving;

/** The latest pass that may change some samples of a lattice, but for fords. */
karst_carving karst_water_carving(const karst_water_network *network, const karst_lattice *lattice,
                                  karst_region samples);

/**
 * Shapes packed rows of heights over a plan's window, just after the plan's brushes have. The early pass is for the
 * water that the terrain was created with. The late one is for rivers by hand that have come since, and for the
 * fords of later roads. `filled` is NULL, or the metres that the plan's other brushes have added to each height.
 * False when memory runs out.
 */
bool karst_water_carve(const karst_water_network *network, bool is_late, const karst_brush_plan *plan,
                       const float *filled, const karst_host *host, float *heights);

#endif
