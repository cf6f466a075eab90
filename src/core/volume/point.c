/** Questions about a place or a point, where there may be more than one surface. */
#include "core/query/layers.h"
#include "core/terrain/terrain.h"
#include "core/volume/column.h"
#include "core/volume/queries.h"
#include "karst/query.h"

typedef struct place {
    karst_vec2 grid;
    cell_point at;
    const karst_stack *stack; /**< NULL where the heightfield is all there is. */
} place;

static place locate(const karst_terrain *terrain, double x, double z) {
    place found = {.grid = placement_to_grid(&terrain->placement, x, z)};
    found.at = field_locate(&terrain->field, found.grid);
    found.stack = terrain->caves ? caves_stack_over(terrain->caves, found.at.x, found.at.z) : NULL;
    return found;
}

static double local_height(const karst_terrain *terrain, double y) {
    return (y - terrain->placement.position.y) / terrain->placement.scale_y;
}

static bool find_top(const karst_terrain *terrain, double x, double z, karst_probe *probe) {
    const place here = locate(terrain, x, z);
    if (!here.stack) {
        return false;
    }
    *probe = karst_column_probe(terrain, here.stack, here.at, INFINITY);
    return probe->spot_below.vertices[0] != NULL;
}

bool karst_caves_top_height(const karst_terrain *terrain, double x, double z, double *height) {
    karst_probe probe;
    const bool found = find_top(terrain, x, z, &probe);
    if (found) {
        *height = placement_world_height(&terrain->placement, probe.below);
    }
    return found;
}

bool karst_caves_top_normal(const karst_terrain *terrain, double x, double z, karst_vec3 *normal) {
    karst_probe probe;
    const bool found = find_top(terrain, x, z, &probe);
    if (found) {
        *normal = karst_spot_normal(terrain, &probe.spot_below);
    }
    return found;
}

void karst_caves_cover_top(const karst_terrain *terrain, double x, double z, float *weights) {
    karst_probe probe;
    if (find_top(terrain, x, z, &probe)) {
        karst_spot_cover(terrain, &probe.spot_below, weights);
    }
}

double karst_floor_at(const karst_terrain *terrain, karst_vec3 point) {
    if (!vec3_is_finite(point)) {
        return NAN;
    }
    const place here = locate(terrain, point.x, point.z);
    double height = field_height(&terrain->field, terrain->info.surface, here.grid);
    if (here.stack) {
        const karst_probe probe = karst_column_probe(terrain, here.stack, here.at, local_height(terrain, point.y));
        height = probe.in_rock ? probe.above : probe.below > -INFINITY ? probe.below : height;
    }
    return placement_world_height(&terrain->placement, height);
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

void karst_surface_weights_at(const karst_terrain *terrain, karst_vec3 point, float *weights) {
    const place here = locate(terrain, point.x, point.z);
    if (!here.stack || !vec3_is_finite(point)) {
        karst_weights_at(terrain, isfinite(point.y) ? point.x : NAN, point.z, weights);
        return;
    }
    karst_weights_at_sample(terrain, here.grid, weights);
    const karst_vec3 target = {here.at.x + here.at.u, local_height(terrain, point.y), here.at.z + here.at.v};
    const double over_ground = target.y - field_height(&terrain->field, terrain->info.surface, here.grid);
    double least = stack_masks(here.stack, here.at.x, here.at.z) ? INFINITY : over_ground * over_ground;
    karst_spot nearest = {0};
    karst_column column = column_of(here.stack, here.at.x, here.at.z, (karst_range){-INFINITY, INFINITY});
    for (karst_facet facet; column_next(&column, &facet);) {
        karst_spot spot = facet_spot(&facet, target, facet_normal(facet.corners));
        const double squared = clamp_spot(&facet, target, &spot);
        if (squared < least) {
            least = squared;
            nearest = spot;
        }
    }
    if (nearest.vertices[0]) {
        karst_spot_cover(terrain, &nearest, weights);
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
