/** Questions about water at a place. */
#include "core/surface/terrain.h"
#include "core/water/network.h"

static inline bool is_on_terrain(const karst_terrain *terrain, karst_vec2 grid) {
    const double slack = 1e-6; // So that rounding never loses a place on the edge.
    return grid.x >= -slack && grid.z >= -slack && grid.x <= terrain->field.cells_x + slack &&
           grid.z <= terrain->field.cells_z + slack;
}

/** Most places have no river near, and need no more than this. */
KARST_ALWAYS_INLINE bool find_water(const karst_terrain *terrain, double x, double z, karst_water *water) {
    const karst_placement *placement = &terrain->placement;
    const karst_water_network *network = terrain->water;
    pair both;
    const bool is_inland = placement_pair_to_grid(placement, (pair){x, z}, &both);
    const karst_vec2 grid = {PAIR_LANE(both, 0), PAIR_LANE(both, 1)};
    const uint32_t *record =
        network && (is_inland || is_on_terrain(terrain, grid)) ? water_record_at(network, grid) : NULL;
    double level = terrain->sea_level;
    karst_water_kind kind = KARST_WATER_SEA;
    karst_vec2 flow = {0, 0};
    if (record && record[RECORD_COUNT] == 0) {
        kind = record_lake_level(record) > level ? KARST_WATER_LAKE : kind;
        level = max_double(record_lake_level(record), level);
    } else if (record) {
        const karst_water_sample table = karst_water_table_at(network, level, grid);
        const karst_vec3 scale = terrain->info.transform.scale;
        kind = table.kind;
        level = kind == KARST_WATER_SEA ? level : table.level;
        flow = placement_turn(placement, table.flow[0] * scale.x, table.flow[1] * scale.z);
    }
    const double surface = placement_world_height(placement, level);
    const double depth = level > -INFINITY ? surface - terrain->height(terrain, x, z) : 0;
    *water = depth > 0 ? (karst_water){kind, surface, depth, flow} : (karst_water){0};
    return depth > 0;
}

bool karst_water_at(const karst_terrain *terrain, double x, double z, karst_water *water) {
    karst_water unwanted;
    return find_water(terrain, x, z, water ? water : &unwanted);
}

size_t karst_water_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, karst_water *waters) {
    size_t wet_count = 0;
    for (size_t i = 0; i < count; i++) {
        wet_count += find_water(terrain, points[i].x, points[i].z, &waters[i]);
    }
    return wet_count;
}

bool karst_under_water(const karst_terrain *terrain, karst_vec3 point) {
    karst_water water;
    return karst_water_at(terrain, point.x, point.z, &water) && point.y < water.level &&
           point.y >= water.level - water.depth;
}

double karst_water_distance_at(const karst_terrain *terrain, double x, double z) {
    if (!terrain->water || !terrain->water->parts.shores || !isfinite(x) || !isfinite(z)) {
        return NAN;
    }
    const karst_vec2 grid = placement_to_grid(&terrain->placement, x, z);
    const karst_vec2 nearest = {clamp_double(grid.x, 0, terrain->field.cells_x),
                                clamp_double(grid.z, 0, terrain->field.cells_z)};
    return karst_water_at(terrain, x, z, NULL) ? 0 : karst_water_shore_distance(terrain->water, nearest);
}

void karst_terrain_set_sea_level(karst_terrain *terrain, double level) {
    terrain->sea_level = isfinite(level) ? level : -INFINITY;
}

double karst_terrain_sea_level(const karst_terrain *terrain) {
    return terrain->sea_level;
}

bool karst_inland_water_over(const karst_terrain *terrain, karst_region cells) {
    // A river that is drawn on coarse ground is wider than its own cells.
    const karst_region within = region_clip(cells, field_cells(&terrain->field));
    const karst_region near = region_clip(region_grow(within, within.width / 32), field_cells(&terrain->field));
    return terrain->water && karst_water_reaches(terrain->water, region_coarsen(near, terrain->water->samples.level));
}

void karst_read_water(const karst_terrain *terrain, karst_region samples, int32_t step, karst_water_sample *waters) {
    for (int64_t z = 0; step > 0 && z < samples.depth; z += step) {
        for (int64_t x = 0; x < samples.width; x += step) {
            const karst_vec2 grid = {clamp_double((double)(samples.x + x), 0, terrain->field.cells_x),
                                     clamp_double((double)(samples.z + z), 0, terrain->field.cells_z)};
            *waters++ = karst_water_table_at(terrain->water, terrain->sea_level, grid);
        }
    }
}
