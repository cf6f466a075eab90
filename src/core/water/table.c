/** Reading the water table at a place. */
#include "core/water/network.h"

/** Two floats that follow each other in a segment's node, part of the way to those of the next. */
KARST_ALWAYS_INLINE pair mix_fields(const karst_river_node *node, size_t offset, double along) {
    float own[2], next[2];
    memcpy(own, (const char *)node + offset, sizeof own);
    memcpy(next, (const char *)(node + 1) + offset, sizeof next);
    return pair_mix(pair_load(own), pair_load(next), along);
}

karst_river_sample karst_rivers_at(const karst_water_network *network, const uint32_t *record, karst_vec2 place) {
    pair level_and_slope = pair_all(0), flow = pair_all(0);
    double total = 0, half_width = 0;
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        const karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
        const segment_point at = segment_nearest(node, place);
        const pair reach_and_speed = mix_fields(node, offsetof(karst_river_node, reach), at.along);
        const double weight = reach_weight(PAIR_LANE(reach_and_speed, 0), at);
        const pair pace = pair_all(weight * PAIR_LANE(reach_and_speed, 1) * node->per_metre);
        total += weight;
        half_width += weight * node->half_width;
        level_and_slope =
            pair_add(level_and_slope,
                     pair_multiply(pair_all(weight), mix_fields(node, offsetof(karst_river_node, level), at.along)));
        flow = pair_add(flow, pair_multiply(pace, pair_subtract(pair_of(&node[1].at), pair_of(&node->at))));
    }
    if (total == 0) {
        return (karst_river_sample){.level = -INFINITY};
    }
    // The total is about 1 in midstream and falls towards the banks, as the current does.
    const double share = 1 / total;
    const double current = share * min_double(0.35 + 0.65 * total, 1);
    return (karst_river_sample){(float)(PAIR_LANE(level_and_slope, 0) * share), PAIR_LANE(level_and_slope, 1) * share,
                                half_width * share, pair_to_vec2(pair_multiply(flow, pair_all(current))), total};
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
