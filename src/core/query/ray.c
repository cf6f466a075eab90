#include "karst/ray.h"

#include "core/query/cast_cell.h"
#include "core/query/caves/queries.h"
#include "core/query/direction.h"
#include "core/query/gradient.h"
#include "core/query/probe.h"

static inline bool is_vertical(const karst_ray *ray) {
    return ray->direction.x == 0 && ray->direction.z == 0 && ray->direction.y != 0 && isfinite(ray->direction.y) &&
           is_within_reach(ray->origin);
}

/** The place under a vertical ray, in grid space; false when that is beside the terrain. */
static inline bool find_column(const karst_terrain *terrain, const karst_ray *ray, karst_vec2 *grid) {
    *grid = placement_to_grid(&terrain->placement, ray->origin.x, ray->origin.z);
    return grid->x >= 0 && grid->x <= terrain->field.cells_x && grid->z >= 0 && grid->z <= terrain->field.cells_z;
}

/** Straight down or up, the height of a solid column decides, and the tree has nothing to add. It sets no normal. */
KARST_ALWAYS_INLINE bool cast_column(const karst_terrain *terrain, const karst_ray *ray, double height,
                                     karst_hit *hit) {
    const karst_placement *placement = &terrain->placement;
    const double y = ray->origin.y;
    const double floor_y = placement_world_height(placement, terrain->info.heights.low);
    const double surface_y = placement_world_height(placement, height);
    // The nearest solid point of the column, if the ray heads for it.
    const double solid_y = min_double(max_double(y, floor_y), surface_y);
    const double distance = ray->direction.y < 0 ? y - solid_y : solid_y - y;
    if (!(distance >= 0 && distance <= ray->max_distance)) {
        return false;
    }
    hit->hit = true;
    hit->inside = y < floor_y || y < surface_y - INSIDE_DEPTH * placement->scale_y;
    hit->distance = distance;
    hit->point = (karst_vec3){ray->origin.x, solid_y, ray->origin.z};
    return true;
}

static inline void cast_vertical(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_vec2 grid;
    if (find_column(terrain, ray, &grid)) {
        const cell_point at = field_locate(&terrain->field, grid);
        prefetch_around(terrain, at);
        if (!field_is_hole(&terrain->field, at.x, at.z) &&
            cast_column(terrain, ray, field_height_at(&terrain->field, terrain->info.surface, at), hit)) {
            hit->normal = world_normal(terrain, gradient_at(terrain, at));
        }
    }
}

static inline karst_vec2 place_along(const karst_grid_ray *ray, double t) {
    const karst_vec3 point = vec3_along(ray->origin, ray->direction, t);
    return (karst_vec2){point.x, point.z};
}

static inline void report_hit(karst_vec3 origin, karst_vec3 unit, karst_grid_hit found, karst_vec3 normal,
                              karst_hit *hit) {
    hit->hit = true;
    hit->inside = found.inside;
    hit->distance = found.t;
    hit->point = vec3_along(origin, unit, found.t);
    hit->normal = normal;
}

bool karst_raycast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_hit unwanted;
    hit = !hit && terrain->has_caves ? &unwanted : hit;
    karst_hit *result = hit ? hit : &unwanted;
    *result = (karst_hit){0};
    karst_vec3 unit;
    if (is_vertical(ray)) {
        cast_vertical(terrain, ray, result);
    } else if (ray_unit_direction(ray, &unit)) {
        const karst_grid_ray grid = to_grid(&terrain->placement, ray->origin, unit, ray->max_distance);
        karst_grid_hit found;
        terrain->cast(terrain, &grid, 1, !hit, &found);
        result->hit = found.hit;
        if (found.hit && hit) {
            const cell_point at = field_locate(&terrain->field, place_along(&grid, found.t));
            report_hit(ray->origin, unit, found, world_normal(terrain, gradient_at(terrain, at)), hit);
        }
    }
    if (terrain->has_caves) {
        karst_caves_recast(terrain, ray, result);
    }
    return result->hit;
}

/**
 * Answers the vertical rays of a wave, and clears the other hits. Returns how many it left, listed in `others`.
 * Vertical rays take so little time that it asks for the next wave's memory too, which is `ahead` rays on.
 */
static size_t cast_columns(const karst_terrain *terrain, const karst_ray *rays, size_t count, size_t ahead,
                           karst_hit *hits, size_t *others) {
    karst_probes probes;
    size_t columns[CAST_WAVE];
    size_t column_count = 0;
    size_t other_count = 0;
    for (size_t i = 0; i < count; i++) {
        hits[i] = (karst_hit){0};
        karst_vec2 grid;
        if (!is_vertical(&rays[i])) {
            others[other_count++] = i;
        } else if (find_column(terrain, &rays[i], &grid)) {
            probes.x[column_count] = grid.x;
            probes.z[column_count] = grid.z;
            columns[column_count++] = i;
        }
    }
    terrain->probe(terrain, &probes, column_count);
    for (size_t k = 0; k < column_count; k++) {
        KARST_PREFETCH(&rays[k + ahead]);
        KARST_PREFETCH(&hits[k + ahead]);
        karst_hit *hit = &hits[columns[k]];
        if (!probes.holes[k] && cast_column(terrain, &rays[columns[k]], probes.heights[k], hit)) {
            hit->normal = probed_normal(&probes, k);
        }
    }
    return other_count;
}

/** Answers the `other_count` rays listed in `obliques`, and uses up that list. */
static void cast_obliques(const karst_terrain *terrain, const karst_ray *rays, size_t *obliques, size_t other_count,
                          karst_hit *hits) {
    karst_vec3 units[CAST_WAVE];
    karst_grid_ray grid_rays[CAST_WAVE];
    size_t oblique_count = 0;
    for (size_t k = 0; k < other_count; k++) {
        const karst_ray *ray = &rays[obliques[k]];
        if (ray_unit_direction(ray, &units[oblique_count])) {
            grid_rays[oblique_count] =
                to_grid(&terrain->placement, ray->origin, units[oblique_count], ray->max_distance);
            obliques[oblique_count++] = obliques[k];
        }
    }
    if (oblique_count == 0) {
        return;
    }
    karst_grid_hit found[CAST_WAVE];
    terrain->cast(terrain, grid_rays, oblique_count, false, found);
    karst_probes probes;
    uint8_t struck[CAST_WAVE];
    size_t struck_count = 0;
    for (size_t k = 0; k < oblique_count; k++) {
        struck[struck_count] = (uint8_t)k;
        struck_count += found[k].hit;
    }
    for (size_t j = 0; j < struck_count; j++) {
        const karst_vec2 place = place_along(&grid_rays[struck[j]], found[struck[j]].t);
        probes.x[j] = place.x;
        probes.z[j] = place.z;
    }
    terrain->probe(terrain, &probes, struck_count);
    for (size_t j = 0; j < struck_count; j++) {
        const size_t k = struck[j];
        report_hit(rays[obliques[k]].origin, units[k], found[k], probed_normal(&probes, j), &hits[obliques[k]]);
    }
}

size_t karst_raycast_batch(const karst_terrain *terrain, const karst_ray *rays, size_t count, karst_hit *hits) {
    size_t hit_count = 0;
    for (size_t first = 0; first < count; first += CAST_WAVE) {
        const size_t wave = count - first < CAST_WAVE ? count - first : CAST_WAVE;
        const size_t ahead = count - first < 2 * wave ? 0 : wave;
        size_t others[CAST_WAVE];
        const size_t other_count = cast_columns(terrain, rays + first, wave, ahead, hits + first, others);
        cast_obliques(terrain, rays + first, others, other_count, hits + first);
        for (size_t i = first; terrain->has_caves && i < first + wave; i++) {
            karst_caves_recast(terrain, &rays[i], &hits[i]);
        }
        for (size_t i = first; i < first + wave; i++) {
            hit_count += hits[i].hit;
        }
    }
    return hit_count;
}

static inline karst_grid_ray sight_line(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to) {
    if (!is_within_reach(from) || !is_within_reach(to)) {
        return (karst_grid_ray){.origin = {-1, 0, -1}}; // A point beside the terrain.
    }
    return to_grid(&terrain->placement, from, vec3_subtract(to, from), 1);
}

/** Passing under the heightfield proves nothing where there are caves, so this is a whole ray cast. */
static bool sees_among_caves(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to) {
    const karst_vec3 span = vec3_subtract(to, from);
    const double length = vec3_length(span);
    return !is_within_reach(to) ||
           !karst_raycast(terrain, &(karst_ray){from, length > 0 ? span : (karst_vec3){0, -1, 0}, length}, NULL);
}

bool karst_line_of_sight(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to) {
    if (terrain->has_caves) {
        return sees_among_caves(terrain, from, to);
    }
    const karst_grid_ray line = sight_line(terrain, from, to);
    karst_grid_hit found;
    terrain->cast(terrain, &line, 1, true, &found);
    return !found.hit;
}

size_t karst_line_of_sight_batch(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                 size_t count, bool *clear) {
    size_t clear_count = 0;
    if (terrain->has_caves) {
        for (size_t i = 0; i < count; i++) {
            clear[i] = sees_among_caves(terrain, from[i], to[i]);
            clear_count += clear[i];
        }
        return clear_count;
    }
    for (size_t first = 0; first < count; first += CAST_WAVE) {
        const size_t wave = count - first < CAST_WAVE ? count - first : CAST_WAVE;
        karst_grid_ray lines[CAST_WAVE];
        karst_grid_hit found[CAST_WAVE];
        for (size_t i = 0; i < wave; i++) {
            lines[i] = sight_line(terrain, from[first + i], to[first + i]);
        }
        terrain->cast(terrain, lines, wave, true, found);
        for (size_t i = 0; i < wave; i++) {
            clear[first + i] = !found[i].hit;
            clear_count += !found[i].hit;
        }
    }
    return clear_count;
}
