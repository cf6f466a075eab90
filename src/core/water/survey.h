/** Finding a terrain's lakes and rivers: once from its drainage, and from its brushes whenever they change. */
#ifndef KARST_CORE_WATER_SURVEY_H
#define KARST_CORE_WATER_SURVEY_H

#include "core/brush/set.h"
#include "core/drainage/watershed.h"
#include "core/water/network.h"

/** Traces the rivers of a drained watershed, for a terrain whose samples are `step` apart. False without memory. */
bool karst_trace_rivers(const karst_watershed *watershed, karst_vec2 step, karst_water_parts *parts);

/** Lowers those rivers wherever their blended surface would climb along its flow. False when memory runs out. */
bool karst_pool_rivers(const karst_watershed *watershed, const karst_terrain_info *info, karst_water_parts *parts);

/** Adds the cells that each lake reaches, once the parts have their rivers. False when memory runs out. */
bool karst_outline_lakes(const karst_watershed *watershed, karst_vec2 step, karst_water_parts *parts);

/** Makes the parts' `shores`, once they have their rivers. False when memory runs out. */
bool karst_map_shores(const karst_watershed *watershed, karst_water_parts *parts);

/** The samples of a relief within some metres of a segment's box. */
karst_region karst_samples_near_segment(const karst_relief *relief, const karst_river_node *node, double metres);

/** A network like `old`, but whose rivers by hand are those of these brushes. NULL when memory runs out. */
karst_water_network *karst_water_with_brushes(const karst_water_network *old, const karst_brush_set *brushes,
                                              const karst_terrain_info *info, const karst_host *host);

#endif
