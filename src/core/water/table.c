/** Reading the water table at a place. */
#include "core/water/network.h"

karst_river_sample karst_rivers_at(const karst_water_network *network, const uint32_t *record, karst_vec2 place) {
    karst_river_sample sum = {0};
    double total = 0;
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        const karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
        const segment_point at = segment_nearest(node, place);
        const double weight = segment_weight(node, at);
        const double pace = weight * mix(node->speed, node[1].speed, at.along) * node->per_metre;
        total += weight;
        sum.level += weight * mix(node->level, node[1].level, at.along);
        sum.slope += weight * mix(node->slope, node[1].slope, at.along);
        sum.half_width += weight * node->half_width;
        sum.flow.x += pace * (node[1].at.x - node->at.x);
        sum.flow.z += pace * (node[1].at.z - node->at.z);
    }
    if (total == 0) {
        return (karst_river_sample){.level = -INFINITY};
    }
    // The total is about 1 in midstream and falls towards the banks, as the current does.
    const double share = 1 / total;
    const double current = share * min_double(0.35 + 0.65 * total, 1);
    return (karst_river_sample){(float)(sum.level * share),
                                sum.slope * share,
                                sum.half_width * share,
                                {sum.flow.x * current, sum.flow.z * current},
                                total};
}

karst_water_sample karst_water_unflooded_at(const karst_water_network *network, double sea_level, karst_vec2 grid) {
    karst_water_sample water = {(float)sea_level, .kind = sea_level > -INFINITY ? KARST_WATER_SEA : KARST_WATER_NONE};
    const uint32_t *record = network ? water_record_at(network, grid) : NULL;
    if (record && record_lake_level(record) > water.level) {
        water = (karst_water_sample){record_lake_level(record), .kind = KARST_WATER_LAKE};
    }
    if (record && record[RECORD_COUNT] > 0) {
        const karst_river_sample river = karst_rivers_at(network, record, water_place(network, grid));
        // Where a river is level with a lake or the sea, its current runs on in that. One that is lower than a lake
        // draws that down to it, so that there is no step between them.
        const bool is_lower = river.level < water.level;
        if (river.weight > 0 && !(is_lower && water.kind == KARST_WATER_SEA)) {
            const float level =
                (float)(is_lower ? mix(water.level, river.level, smooth_step(river.weight / 0.15)) : river.level);
            water = (karst_water_sample){level,
                                         {(float)river.flow.x, (float)river.flow.z},
                                         (float)river.slope,
                                         level != water.level ? KARST_WATER_RIVER : water.kind};
        }
    }
    return water;
}

karst_water_sample karst_water_table_at(const karst_water_network *network, double sea_level, karst_vec2 grid) {
    karst_water_sample water = karst_water_unflooded_at(network, sea_level, grid);
    if (water_has_flood(network)) {
        karst_flood_correct(network, sea_level, grid, &water);
    }
    return water;
}

/** The map's samples are too far apart to show a river's edge, so those near one ask the rivers themselves. */
double karst_water_shore_distance(const karst_water_network *network, karst_vec2 grid) {
    const karst_lattice *samples = &network->samples;
    const double scale = 1.0 / (1 << samples->level);
    const int32_t x = min_int((int32_t)(grid.x * scale), samples->grid.width - 2);
    const int32_t z = min_int((int32_t)(grid.z * scale), samples->grid.depth - 2);
    const int8_t *south = network->parts.shores + region_index(samples->grid, x, z);
    const int8_t *north = south + samples->grid.width;
    const double east = grid.x * scale - x;
    double metres = mix(mix(shore_metres(south[0]), shore_metres(south[1]), east),
                        mix(shore_metres(north[0]), shore_metres(north[1]), east), grid.z * scale - z);
    const karst_vec2 place = water_place(network, grid);
    const uint32_t *record = water_record(network, x, z);
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        const karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
        const segment_point at = segment_nearest(node, place);
        metres = min_double(metres, sqrt(at.distance2) - mix(node->half_width, node[1].half_width, at.along));
    }
    return clamp_double(metres, 0, KARST_MAX_WATER_DISTANCE);
}
