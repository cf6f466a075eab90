/**
 * The water stage: beds, banks and fords in the ground, and rims that hold the lakes. Each sample's result depends on
 * its own height and place alone, so it is the same in any patch at any level.
 */
#ifndef KARST_CORE_WATER_CARVE_H
#define KARST_CORE_WATER_CARVE_H

#include "core/brush/stage.h"
#include "core/water/sections.h"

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
 * Cuts the beds and raises the banks of some rivers, in packed rows of heights over a plan's window. The original
 * rivers bring the rims of the lakes with them. False when memory runs out.
 */
bool karst_water_carve(const karst_water_network *network, karst_river_choice rivers, const karst_brush_plan *plan,
                       const karst_host *host, float *heights);

/**
 * Takes a plan's roads down through some rivers that have been carved, in the same rows. `filled` is NULL, or the
 * metres that later brushes other than roads have added to each height. False when memory runs out.
 */
bool karst_water_ford(const karst_water_network *network, karst_river_choice rivers, const karst_brush_plan *plan,
                      const float *filled, const karst_host *host, float *heights);

#endif
