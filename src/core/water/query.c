/** Questions about water at a place. */
#include "core/water/query.h"

#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"
#include "karst/query.h"

static inline bool is_on_terrain(const karst_terrain *terrain, karst_vec2 grid) {
    const double slack = 1e-6; // So that rounding never loses a place on the edge.
    return grid.x >= -slack && grid.z >= -slack && grid.x <= terrain->field.cells_x + slack &&
           grid.z <= terrain->field.cells_z + slack;
}

static karst_vec2 world_flow(const karst_terrain *terrain, karst_water_sample water) {
    const karst_vec3 scale = terrain->info.transform.scale;
    return placement_turn(&terrain->placement, water.flow[0] * scale.x, water.flow[1] * scale.z);
}

/** The sea's level is taken from the terrain, as a sample has it only as a float. */
KARST_ALWAYS_INLINE bool answer(const karst_terrain *terrain, karst_water_sample sample, double ground,
                                karst_water *water) {
    const double level =
        placement_world_height(&terrain->placement, sample.kind == KARST_WATER_SEA ? terrain->sea_level : sample.level);
    const bool is_moving = sample.flow[0] != 0 || sample.flow[1] != 0;
    *water = level > ground ? (karst_water){sample.kind, level, level - ground,
                                            is_moving ? world_flow(terrain, sample) : (karst_vec2){0, 0}}
                            : (karst_water){0};
    return level > ground;
}

bool karst_water_from_table(const karst_terrain *terrain, karst_vec2 grid, double ground, karst_water *water) {
    return answer(terrain, karst_water_table_at(terrain->water, terrain->sea_level, grid), ground, water);
}

bool karst_water_anywhere(const karst_terrain *terrain, double x, double z, double ground, karst_water *water) {
    pair both;
    const bool is_inland = placement_pair_to_grid(&terrain->placement, (pair){x, z}, &both);
    return is_inland || is_on_terrain(terrain, pair_to_vec2(both))
               ? karst_water_from_table(terrain, pair_to_vec2(both), ground, water)
               : answer(terrain, (karst_water_sample){.kind = KARST_WATER_SEA}, ground, water);
}

KARST_NEVER_INLINE bool is_wet(const karst_terrain *terrain, double x, double z) {
    karst_water unwanted;
    return terrain->water_at(terrain, x, z, &unwanted);
}

bool karst_water_at(const karst_terrain *terrain, double x, double z, karst_water *water) {
    return water ? terrain->water_at(terrain, x, z, water) : is_wet(terrain, x, z);
}

size_t karst_water_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, karst_water *waters) {
    size_t wet_count = 0;
    for (size_t i = 0; i < count; i++) {
        wet_count += terrain->water_at(terrain, points[i].x, points[i].z, &waters[i]);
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
    const bool has_water = vec3_is_finite(point) && (point.y >= terrain->height(terrain, point.x, point.z)
                                                         ? karst_water_at(terrain, point.x, point.z, &found)
                                                         : find_cave_water(terrain, point, &found));
    if (water) {
        *water = has_water ? found : (karst_water){0};
    }
    return has_water;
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

double karst_terrain_get_sea_level(const karst_terrain *terrain) {
    return terrain->sea_level;
}

bool karst_has_inland_water(const karst_terrain *terrain, karst_region cells) {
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
