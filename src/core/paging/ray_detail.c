/** Whether a ray came near any ground that is not in memory. A baked tile knows the true heights beneath its squares.
 */
#include "core/base/vec3.h"
#include "core/paging/world.h"
#include "core/query/grid/direction.h"
#include "core/tile/format/squares.h"

/** More than rounding can move a ray, in cells and in metres. */
#define SLACK 1e-4

typedef struct missing_search {
    const karst_terrain *terrain;
    karst_grid_ray ray;
    bool skips_failed;
    double ceiling; /**< Without a bake, the height that the source cannot exceed; otherwise -INFINITY. */
    karst_missing_ground found;
} missing_search;

static void clip(double origin, double direction, double low, double high, karst_range *stretch) {
    if (fabs(direction) > 1e-150) {
        const double a = (low - SLACK - origin) / direction;
        const double b = (high + SLACK - origin) / direction;
        *stretch =
            (karst_range){max_double(stretch->low, min_double(a, b)), min_double(stretch->high, max_double(a, b))};
    } else if (origin < low - SLACK || origin > high + SLACK) {
        stretch->high = -1;
    }
}

/** The part of the ray over some cells that is nearer than the missing ground found so far. It is empty when low
 * exceeds high. */
static karst_range stretch_over(const missing_search *search, karst_region cells) {
    const karst_grid_ray *ray = &search->ray;
    karst_range stretch = {0, region_is_empty(cells) ? -1 : min_double(ray->reach, search->found.distance)};
    clip(ray->origin.x, ray->direction.x, cells.x, cells.x + cells.width, &stretch);
    clip(ray->origin.z, ray->direction.z, cells.z, cells.z + cells.depth, &stretch);
    return stretch;
}

static void search_squares(missing_search *search, const karst_world_tile *tile, int32_t quarter) {
    enum { HALF = SQUARES_A_SIDE / 2 };
    const karst_terrain_info *info = &search->terrain->info;
    for (int32_t i = 0; i < HALF * HALF; i++) {
        const int32_t square = (quarter / 2 * HALF + i / HALF) * SQUARES_A_SIDE + quarter % 2 * HALF + i % HALF;
        karst_range stretch = stretch_over(search, square_region(info, &tile->page, square));
        // A ray is cast anew at each stack of caves that it passes, at any height, and that can change its last digits.
        // Nor is there a bound on what brushes and edits have done.
        if (stretch.low <= stretch.high && tile->marks[square] == 0) {
            clip(search->ray.origin.y, search->ray.direction.y,
                 search->ceiling > -INFINITY ? -INFINITY : info->heights.low,
                 max_double(karst_square_range(tile->page.tile, square).high, search->ceiling), &stretch);
        }
        if (stretch.low <= stretch.high && stretch.low < search->found.distance) {
            const karst_tile_place place = child_place(place_of_tile(tile), quarter);
            search->found =
                (karst_missing_ground){stretch.low, {.regions = {place_region(info, place)}, .level = place.level}};
        }
    }
}

static void search_tile(missing_search *search, const karst_resident *resident) {
    const karst_world_tile *tile = &resident->tile;
    for (int32_t quarter = 0; tile->page.level > 0 && quarter < 4; quarter++) {
        const karst_range stretch =
            stretch_over(search, place_region(&search->terrain->info, child_place(place_of_tile(tile), quarter)));
        const karst_resident *child = resident->children[quarter];
        if (stretch.low > stretch.high) {
            continue;
        }
        if (tile->page.finer[quarter]) {
            search_tile(search, child);
        } else if (!search->skips_failed || !child || child->state != RESIDENT_FAILED) {
            search_squares(search, tile, quarter);
        }
    }
}

static void search_body(missing_search *search, const karst_body_shape *body) {
    const karst_grid_ray *ray = &search->ray;
    karst_range stretch = {0, min_double(ray->reach, search->found.distance)};
    clip(ray->origin.x, ray->direction.x, body->bounds.min.x, body->bounds.max.x, &stretch);
    clip(ray->origin.y, ray->direction.y, body->bounds.min.y, body->bounds.max.y, &stretch);
    clip(ray->origin.z, ray->direction.z, body->bounds.min.z, body->bounds.max.z, &stretch);
    if (stretch.low <= stretch.high && stretch.low < search->found.distance) {
        search->found = (karst_missing_ground){stretch.low, {.under_bodies = {body->cells.x, body->cells.z, 1, 1}}};
    }
}

karst_missing_ground karst_find_missing_ground(const karst_world *world, const karst_ray *ray, const karst_hit *hit,
                                               bool skips_failed) {
    const karst_recipe *recipe = world->terrain->recipe;
    missing_search search = {.terrain = world->terrain,
                             .skips_failed = skips_failed,
                             .ceiling = recipe->baked ? -INFINITY : karst_source_ceiling(recipe->source),
                             .found = {.distance = INFINITY}};
    karst_vec3 unit;
    if (ray_unit_direction(ray, &unit)) {
        search.ray =
            to_grid(&world->terrain->placement, ray->origin, unit, hit && hit->hit ? hit->distance : ray->max_distance);
        search_tile(&search, world->roots[TILE_OF_HEIGHTS]);
        for (size_t i = 0; i < recipe->grid.body_count; i++) {
            const karst_resident *body = world->bodies[i].resident;
            if (!is_present(body) && !(skips_failed && body && body->state == RESIDENT_FAILED)) {
                search_body(&search, &recipe->grid.bodies[i]);
            }
        }
    }
    return search.found;
}

bool karst_world_has_ray(const karst_world *world, const karst_ray *ray, const karst_hit *hit) {
    return isinf(karst_find_missing_ground(world, ray, hit, false).distance);
}
