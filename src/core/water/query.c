/** Questions about water at a place. */
#include "karst/query.h"
#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"

static inline bool is_on_terrain(const karst_terrain *terrain, karst_vec2 grid) {
    const double slack = 1e-6; // So that rounding never loses a place on the edge.
    return grid.x >= -slack && grid.z >= -slack && grid.x <= terrain->field.cells_x + slack &&
           grid.z <= terrain->field.cells_z + slack;
}

KARST_ALWAYS_INLINE bool is_by_flood(const karst_water_network *network, karst_vec2 grid) {
    const karst_region all = network->samples.finest;
    return KARST_RARELY(water_has_flood(network)) &&
           flood_square(&network->flood, min_int((int32_t)grid.x, all.width - 2) >> FLOOD_SHIFT,
                        min_int((int32_t)grid.z, all.depth - 2) >> FLOOD_SHIFT);
}

static karst_vec2 world_flow(const karst_terrain *terrain, karst_water_sample water) {
    const karst_vec3 scale = terrain->info.transform.scale;
    return placement_turn(&terrain->placement, water.flow[0] * scale.x, water.flow[1] * scale.z);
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
    if (record && record[RECORD_COUNT] == 0 && !is_by_flood(network, grid)) {
        kind = record_lake_level(record) > level ? KARST_WATER_LAKE : kind;
        level = max_double(record_lake_level(record), level);
    } else if (record) {
        const karst_water_sample table = karst_water_table_at(network, level, grid);
        kind = table.kind;
        level = kind == KARST_WATER_SEA ? level : table.level;
        flow = world_flow(terrain, table);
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

/** For a point below the topmost surface. */
static bool find_cave_water(const karst_terrain *terrain, karst_vec3 point, karst_water *water) {
    const karst_placement *placement = &terrain->placement;
    const karst_vec2 grid = placement_to_grid(placement, point.x, point.z);
    if (!water_has_flood(terrain->water) || !is_on_terrain(terrain, grid)) {
        return false;
    }
    const cell_point at = field_locate(&terrain->field, grid);
    karst_cave_pool pool;
    if (!karst_flood_pool_at(&terrain->water->flood, at.x, at.z, (point.y - placement->position.y) / placement->scale_y,
                             &pool) ||
        karst_solid_at(terrain, point)) {
        return false;
    }
    const karst_water_sample sample = karst_pool_sample(&pool, &terrain->water->samples, (karst_vec2){at.u, at.v});
    const double level = placement_world_height(placement, sample.level);
    *water = (karst_water){sample.kind, level, level - karst_floor_at(terrain, point), world_flow(terrain, sample)};
    return water->depth > 0;
}

bool karst_water_at_point(const karst_terrain *terrain, karst_vec3 point, karst_water *water) {
    karst_water found;
    const bool is_wet = vec3_is_finite(point) && (point.y >= terrain->height(terrain, point.x, point.z)
                                                      ? karst_water_at(terrain, point.x, point.z, &found)
                                                      : find_cave_water(terrain, point, &found));
    if (water) {
        *water = is_wet ? found : (karst_water){0};
    }
    return is_wet;
}

bool karst_under_water(const karst_terrain *terrain, karst_vec3 point) {
    karst_water water;
    return karst_water_at_point(terrain, point, &water) && point.y < water.level;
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
    const karst_water_network *network = terrain->water;
    return network && (karst_water_reaches(network, region_coarsen(near, network->samples.level)) ||
                       karst_flood_adds_to(&network->flood, NULL, within));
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
