#include "karst/ray.h"

#include "core/query/cast_cell.h"
#include "core/query/direction.h"
#include "core/query/gradient.h"

static inline karst_grid_ray to_grid(const karst_placement *placement, karst_vec3 origin, karst_vec3 direction,
                                     double reach) {
    const karst_vec2 start = placement_to_grid(placement, origin.x, origin.z);
    const karst_vec2 heading = placement_unturn(placement, direction.x, direction.z);
    return (karst_grid_ray){
        {start.x, (origin.y - placement->position.y) / placement->scale_y, start.z},
        {heading.x / placement->cell_width, direction.y / placement->scale_y, heading.z / placement->cell_depth},
        reach};
}

/** Straight down or up, one cell decides, and the tree has nothing to add. */
static inline bool cast_vertically(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    const karst_field *field = &terrain->field;
    const karst_placement *placement = &terrain->placement;
    const karst_vec2 grid = placement_to_grid(placement, ray->origin.x, ray->origin.z);
    const cell_point at = field_locate(field, grid);
    if (at.x + at.u != grid.x || at.z + at.v != grid.z || field_is_hole(field, at.x, at.z)) {
        return false;
    }
    const double y = ray->origin.y;
    const double floor_y = placement_world_height(placement, terrain->info.heights.low);
    const double surface_y = placement_world_height(
        placement, cell_height(field_corner(field, at.x, at.z), terrain->info.surface, at.u, at.v));
    // The nearest solid point of the column, if the ray heads for it.
    const double solid_y = min_double(max_double(y, floor_y), surface_y);
    const double distance = ray->direction.y < 0 ? y - solid_y : solid_y - y;
    if (!(distance >= 0 && distance <= ray->max_distance)) {
        return false;
    }
    *hit = (karst_hit){.hit = true,
                       .inside = y < floor_y || y < surface_y - INSIDE_DEPTH * placement->scale_y,
                       .distance = distance,
                       .point = {ray->origin.x, solid_y, ray->origin.z},
                       .normal = world_normal(terrain, gradient_at(terrain, at))};
    return true;
}

static bool cast_obliquely(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_vec3 unit;
    if (!ray_unit_direction(ray, &unit)) {
        return false;
    }
    const karst_grid_ray grid = to_grid(&terrain->placement, ray->origin, unit, ray->max_distance);
    karst_grid_hit found;
    if (!terrain->cast(terrain, &grid, hit ? &found : NULL)) {
        return false;
    }
    if (hit) {
        const karst_vec3 point = vec3_along(grid.origin, grid.direction, found.t);
        const cell_point at = field_locate(&terrain->field, (karst_vec2){point.x, point.z});
        *hit = (karst_hit){.hit = true,
                           .inside = found.inside,
                           .distance = found.t,
                           .point = vec3_along(ray->origin, unit, found.t),
                           .normal = world_normal(terrain, gradient_at(terrain, at))};
    }
    return true;
}

static inline bool is_vertical(const karst_ray *ray) {
    return ray->direction.x == 0 && ray->direction.z == 0 && ray->direction.y != 0 && isfinite(ray->direction.y) &&
           is_within_reach(ray->origin);
}

bool karst_raycast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_hit unwanted;
    const bool found =
        is_vertical(ray) ? cast_vertically(terrain, ray, hit ? hit : &unwanted) : cast_obliquely(terrain, ray, hit);
    if (hit && !found) {
        *hit = (karst_hit){0};
    }
    return found;
}

bool karst_line_of_sight(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to) {
    if (!is_within_reach(from) || !is_within_reach(to)) {
        return true;
    }
    const karst_grid_ray grid = to_grid(&terrain->placement, from, vec3_subtract(to, from), 1);
    return !terrain->cast(terrain, &grid, NULL);
}

size_t karst_raycast_batch(const karst_terrain *terrain, const karst_ray *rays, size_t count, karst_hit *hits) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found += karst_raycast(terrain, &rays[i], &hits[i]);
    }
    return found;
}

size_t karst_line_of_sight_batch(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                 size_t count, bool *clear) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        clear[i] = karst_line_of_sight(terrain, from[i], to[i]);
        found += clear[i];
    }
    return found;
}
