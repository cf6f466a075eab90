/** Questions about a place or a point, where there may be more than one surface. */
#include "core/query/caves/body_search.h"
#include "core/query/caves/queries.h"
#include "core/query/grid/cast_cell.h"
#include "core/query/layers.h"
#include "core/query/point.h"
#include "core/surface/terrain.h"
#include "karst/query.h"

typedef struct column_point {
    karst_vec2 grid;
    cell_point at;
    const karst_stack *stack; /**< NULL where the heightfield is all there is. */
} column_point;

static column_point locate(const karst_terrain *terrain, double x, double z) {
    column_point found = {.grid = placement_to_grid(&terrain->placement, x, z)};
    found.at = field_locate(&terrain->field, found.grid);
    found.stack = terrain->has_caves ? stack_over(terrain, found.at.x, found.at.z) : NULL;
    return found;
}

static double local_height(const karst_terrain *terrain, double y) {
    return (y - terrain->placement.position.y) / terrain->placement.scale_y;
}

static karst_body_hit cast_upright(const karst_terrain *terrain, const column_point *here, double y, double way) {
    const karst_grid_ray ray = {{here->grid.x, y, here->grid.z}, {0, way, 0}, INFINITY};
    return karst_bodies_cast(&terrain->caves.bodies, &ray);
}

static bool find_top(const karst_terrain *terrain, double x, double z, karst_column_hits *probe) {
    const column_point here = locate(terrain, x, z);
    if (!may_have_caves(terrain, here.at.x, here.at.z)) {
        return false;
    }
    *probe = here.stack ? karst_column_probe(terrain, here.stack, here.at, INFINITY) : (karst_column_hits){0};
    if (terrain->caves.bodies.count > 0) {
        const double ground =
            here.stack ? probe->below : field_height(&terrain->field, terrain->info.surface, here.grid);
        const double sky = max_double(karst_volumes_bounds(terrain).max.y, ground) + 1;
        const karst_body_hit top = cast_upright(terrain, &here, sky, -1);
        if (sky - top.t > ground) {
            *probe = (karst_column_hits){.below = sky - top.t, .spot_below = top.spot};
        }
    }
    return probe->spot_below.vertices[0] != NULL;
}

bool karst_caves_top_height(const karst_terrain *terrain, double x, double z, double *height) {
    karst_column_hits probe;
    const bool found = find_top(terrain, x, z, &probe);
    if (found) {
        *height = placement_world_height(&terrain->placement, probe.below);
    }
    return found;
}

bool karst_caves_top_normal(const karst_terrain *terrain, double x, double z, karst_vec3 *normal) {
    karst_column_hits probe;
    const bool found = find_top(terrain, x, z, &probe);
    if (found) {
        *normal = karst_spot_normal(terrain, &probe.spot_below);
    }
    return found;
}

void karst_caves_cover_top(const karst_terrain *terrain, double x, double z, float *weights) {
    karst_column_hits probe;
    if (find_top(terrain, x, z, &probe)) {
        karst_spot_cover(terrain, &probe.spot_below, weights);
    }
}

static double ground_floor(const karst_terrain *terrain, const column_point *here, double y) {
    const double height = field_height(&terrain->field, terrain->info.surface, here->grid);
    if (!here->stack) {
        return height;
    }
    const karst_column_hits probe = karst_column_probe(terrain, here->stack, here->at, y);
    return probe.in_rock ? probe.above : probe.below > -INFINITY ? probe.below : height;
}

/** Volumes may overlap the ground and each other, so the top of one rock may be within the next. */
static double floor_among_volumes(const karst_terrain *terrain, const column_point *here, double y) {
    for (size_t climbs = 0; climbs < 4 * KARST_MAX_VOLUMES; climbs++) {
        const karst_body_hit above = cast_upright(terrain, here, y, 1);
        const double top = max_double(ground_floor(terrain, here, y), above.inside ? y + above.t : y);
        if (top <= y + INSIDE_DEPTH) {
            break;
        }
        y = top;
    }
    const karst_body_hit below = cast_upright(terrain, here, y, -1);
    return max_double(ground_floor(terrain, here, y), below.inside ? y : y - below.t);
}

double karst_floor_at(const karst_terrain *terrain, karst_vec3 point) {
    if (!vec3_is_finite(point)) {
        return NAN;
    }
    const column_point here = locate(terrain, point.x, point.z);
    const double y = local_height(terrain, point.y);
    const bool has_volumes = terrain->has_caves && terrain->caves.bodies.count > 0;
    return placement_world_height(&terrain->placement, has_volumes ? floor_among_volumes(terrain, &here, y)
                                                                   : ground_floor(terrain, &here, y));
}

double karst_ceiling_at(const karst_terrain *terrain, karst_vec3 point) {
    if (!vec3_is_finite(point)) {
        return NAN;
    }
    karst_hit hit;
    return karst_raycast(terrain, &(karst_ray){point, {0, 1, 0}, INFINITY}, &hit) ? point.y + hit.distance : INFINITY;
}

bool karst_solid_at(const karst_terrain *terrain, karst_vec3 point) {
    karst_hit hit;
    return karst_raycast(terrain, &(karst_ray){point, {0, -1, 0}, 0}, &hit) && hit.inside;
}

/** Brings a spot onto its triangle, and returns its squared distance from a point. */
static double clamp_spot(const karst_facet *facet, karst_vec3 point, karst_spot *spot) {
    double total = 0;
    for (int i = 0; i < 3; i++) {
        spot->shares[i] = max_double(spot->shares[i], 1e-12);
        total += spot->shares[i];
    }
    karst_vec3 offset = vec3_scale(point, -1);
    for (int i = 0; i < 3; i++) {
        spot->shares[i] /= total;
        offset = vec3_along(offset, facet->corners[i], spot->shares[i]);
    }
    return vec3_dot(offset, offset);
}

typedef struct nearest_spot {
    karst_vec3 target;
    double squared;
    karst_spot spot;
} nearest_spot;

static void offer_facet(void *user, const karst_facet *facet) {
    nearest_spot *nearest = user;
    karst_spot spot = facet_spot(facet, nearest->target, facet_normal(facet->corners));
    const double squared = clamp_spot(facet, nearest->target, &spot);
    if (squared < nearest->squared) {
        nearest->squared = squared;
        nearest->spot = spot;
    }
}

static double squared_to_box(void *user, karst_box box) {
    const nearest_spot *nearest = user;
    const karst_vec3 gap = vec3_subtract(vec3_min(vec3_max(nearest->target, box.min), box.max), nearest->target);
    return vec3_dot(gap, gap) < nearest->squared ? vec3_dot(gap, gap) : INFINITY;
}

void karst_surface_weights_at(const karst_terrain *terrain, karst_vec3 point, float *weights) {
    if (!terrain->has_caves || !vec3_is_finite(point)) {
        karst_weights_at(terrain, isfinite(point.y) ? point.x : NAN, point.z, weights);
        return;
    }
    const column_point here = locate(terrain, point.x, point.z);
    karst_weights_at_sample(terrain, here.grid, weights);
    nearest_spot nearest = {.target = {here.grid.x, local_height(terrain, point.y), here.grid.z}};
    const double over_ground = nearest.target.y - field_height(&terrain->field, terrain->info.surface, here.grid);
    nearest.squared = stack_masks(here.stack, here.at.x, here.at.z) ? INFINITY : over_ground * over_ground;
    karst_column column = column_of(here.stack, here.at.x, here.at.z, (karst_range){-INFINITY, INFINITY});
    for (karst_facet facet; column_next(&column, &facet);) {
        offer_facet(&nearest, &facet);
    }
    karst_bodies_walk(&terrain->caves.bodies, &(karst_body_search){squared_to_box, offer_facet, &nearest});
    if (nearest.spot.vertices[0]) {
        karst_spot_cover(terrain, &nearest.spot, weights);
    }
}

void karst_floor_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count, double *heights) {
    for (size_t i = 0; i < count; i++) {
        heights[i] = karst_floor_at(terrain, points[i]);
    }
}

void karst_solid_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count, bool *solid) {
    for (size_t i = 0; i < count; i++) {
        solid[i] = karst_solid_at(terrain, points[i]);
    }
}

void karst_surface_weights_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count,
                                    float *weights) {
    for (size_t i = 0; i < count; i++) {
        karst_surface_weights_at(terrain, points[i], weights + i * terrain->info.layer_count);
    }
}
