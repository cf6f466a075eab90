#include "core/water/table.h"

karst_river_sample karst_rivers_at(const karst_water_network *network, const uint32_t *record, karst_vec2 place) {
    karst_river_sums sums = {0};
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        const karst_river_sums share = segment_share(&network->parts.nodes[record[RECORD_SEGMENTS + i]], place);
        sums = (karst_river_sums){sums.weight + share.weight, sums.level + share.level,
                                  sums.slope + share.slope,   sums.half_width + share.half_width,
                                  sums.flow_x + share.flow_x, sums.flow_z + share.flow_z};
    }
    return river_of_sums(sums);
}

float karst_lake_level_at(const karst_water_network *network, int32_t x, int32_t z) {
    const karst_region cells = water_cells_touching(network, (karst_region){x, z, 1, 1});
    float level = -INFINITY;
    for (int32_t row = cells.z; row < cells.z + cells.depth; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            level = max_float(level, record_lake_level(water_record(network, column, row)));
        }
    }
    return level;
}

karst_water_sample karst_unflooded_sample(const karst_water_network *network, int32_t x, int32_t z) {
    const karst_vec2 grid = {x, z};
    return join_lake_and_river(karst_lake_level_at(network, x, z),
                               karst_rivers_at(network, water_record_at(network, grid), water_place(network, grid)));
}

karst_water_sample karst_inland_sample(const karst_water_network *network, int32_t x, int32_t z) {
    karst_water_sample water = karst_unflooded_sample(network, x, z);
    karst_flood_correct(&network->flood, &network->samples, x, z, &water);
    return water;
}

bool karst_table_corners(const karst_water_network *network, int32_t x, int32_t z, karst_water_corner corners[4]) {
    const uint32_t *record = water_record_at(network, (karst_vec2){x, z});
    const bool is_still =
        record[RECORD_COUNT] == 0 && !flood_has_corner(&network->flood, x, z) &&
        (record_lake_level(record) == -INFINITY ||
         !karst_water_summarise(network, water_cells_touching(network, (karst_region){x, z, 2, 2})).has_two_lakes);
    bool is_river = false;
    for (int32_t i = 0; i < 4; i++) {
        const karst_water_sample water = is_still ? (karst_water_sample){.level = record_lake_level(record)}
                                                  : karst_inland_sample(network, x + i % 2, z + i / 2);
        corners[i] = corner_of(water);
        is_river |= water.kind == KARST_WATER_RIVER;
    }
    return is_river;
}

double karst_table_level(const karst_water_network *network, karst_surface surface, karst_vec2 grid) {
    const int32_t x = min_int((int32_t)grid.x, network->samples.finest.width - 2);
    const int32_t z = min_int((int32_t)grid.z, network->samples.finest.depth - 2);
    karst_water_corner corners[4];
    karst_table_corners(network, x, z, corners);
    return max_double(corners_level(corners, corners + 2, surface, grid.x - x, grid.z - z), -INFINITY);
}

karst_range karst_table_range(const karst_water_network *network, const uint32_t *record, karst_region cells) {
    karst_range levels = {INFINITY, -INFINITY};
    if (record_highest_level(record) == -INFINITY) {
        return levels;
    }
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        const karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
        levels = range_union(levels, (karst_range){node[1].level, node->level});
    }
    const karst_region samples = {cells.x, cells.z, cells.width + 1, cells.depth + 1};
    const float highest_lake = karst_water_summarise(network, water_cells_touching(network, samples)).highest_lake;
    const float own_lake = record_lake_level(record);
    return (karst_range){own_lake > -INFINITY ? min_double(levels.low, own_lake) : levels.low,
                         max_double(levels.high, highest_lake)};
}
