/** The water at a point under the ground. Only a terrain with a flood has any, so on the web this is in a library. */
#include "core/water/query.h"

#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"
#include "karst/query.h"

static karst_vec2 world_flow(const karst_terrain *terrain, karst_water_sample water) {
    const karst_vec3 scale = terrain->info.transform.scale;
    return placement_turn(&terrain->placement, water.flow[0] * scale.x, water.flow[1] * scale.z);
}

bool karst_find_cave_water(const karst_terrain *terrain, karst_vec3 point, karst_water *water) {
    const karst_placement *placement = &terrain->placement;
    const karst_vec2 grid = placement_to_grid(placement, point.x, point.z);
    if (!field_holds_place(&terrain->field, grid)) {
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
