/** Rays that stop at the surface of water. */
#include "core/water/ray.h"

#include "core/query/grid/direction.h"
#include "core/water/table.h"

void karst_water_search_offer(karst_water_search *ray, double t) {
    const karst_vec3 point = vec3_along(ray->origin, ray->unit, t);
    karst_water water;
    if (t >= 0 && t <= ray->nearest && t < INFINITY && karst_water_at_point(ray->terrain, point, &water) &&
        fabs(point.y - water.level) <= 1e-3 * ray->terrain->placement.scale_y + 1e-6 * fabs(water.level)) {
        ray->nearest = t;
        ray->water = water;
    }
}

void karst_water_search_level(karst_water_search *ray, double level) {
    if (level > -INFINITY && ray->pace.y != 0) {
        karst_water_search_offer(ray, (level - ray->start.y) / ray->pace.y);
    }
}

/** A river's surface leans down its flow, by the slope at the nearest sample. */
static karst_vec3 surface_normal(const karst_water_search *ray) {
    const karst_terrain *terrain = ray->terrain;
    const karst_vec2 grid = water_search_place(ray, ray->nearest);
    const karst_water_sample table =
        table_sample(terrain->water, terrain->sea_level, (int32_t)(grid.x + 0.5), (int32_t)(grid.z + 0.5));
    const double speed = sqrt((double)table.flow[0] * table.flow[0] + (double)table.flow[1] * table.flow[1]);
    const karst_vec3 scale = terrain->info.transform.scale;
    const double fall = ray->water.kind == KARST_WATER_RIVER && speed > 0 ? table.slope * scale.y / speed : 0;
    const karst_vec2 lean =
        placement_turn(&terrain->placement, fall * table.flow[0] / scale.x, fall * table.flow[1] / scale.z);
    const double length = sqrt(lean.x * lean.x + 1 + lean.z * lean.z);
    return (karst_vec3){lean.x / length, 1 / length, lean.z / length};
}

bool karst_raycast_water(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit, karst_water *water) {
    const karst_placement *placement = &terrain->placement;
    karst_hit found;
    karst_raycast(terrain, ray, &found);
    karst_water_search work = {
        .terrain = terrain, .origin = ray->origin, .nearest = found.hit ? found.distance : ray->max_distance};
    if (ray_unit_direction(ray, &work.unit)) {
        const karst_vec2 start = placement_to_grid(placement, ray->origin.x, ray->origin.z);
        const karst_vec2 pace = placement_unturn(placement, work.unit.x, work.unit.z);
        work.start = (karst_vec3){start.x, (ray->origin.y - placement->position.y) / placement->scale_y, start.z};
        work.pace = (karst_vec3){pace.x / placement->cell_width, work.unit.y / placement->scale_y,
                                 pace.z / placement->cell_depth};
        karst_water_search_level(&work, terrain->sea_level);
        if (terrain->water) {
            karst_water_search_inland(&work);
        }
    }
    if (work.water.kind != KARST_WATER_NONE) {
        found = (karst_hit){.hit = true,
                            .distance = work.nearest,
                            .point = vec3_along(work.origin, work.unit, work.nearest),
                            .normal = surface_normal(&work)};
    }
    if (hit) {
        *hit = found;
    }
    if (water) {
        *water = work.water;
    }
    return found.hit;
}
