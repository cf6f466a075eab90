/** Narrowing rays to the part that can touch the terrain. Each lane has a ray. */
#ifndef KARST_CORE_QUERY_CAST_CLIP_H
#define KARST_CORE_QUERY_CAST_CLIP_H

#include "core/base/vec3.h"
#include "core/query/grid/cast_cell.h"
#include "core/query/grid/places.h"
#include "core/surface/terrain.h"

/** A direction this small moves a ray by nothing, and its inverse could overflow. */
#define STILL 1e-150

/** Several roundings of a float. */
#define ROUNDING 1e-6

/** As clipped_ray. */
typedef struct wide_ray {
    wide_vec3 origin, direction;
    wide_vec2 inverse;
    wide start, end;
    wide from, to; /**< The part of that which is below the terrain's top. */
} wide_ray;

/** Returns the rays that are not beside the terrain all the way. */
KARST_ALWAYS_INLINE wide_mask clip_to_side(wide origin, wide direction, double cells, wide *inverse, wide_ray *ray) {
    const wide_mask moves = wide_abs(direction) >= STILL;
    *inverse = wide_pick(moves, 1 / direction, wide_all(0));
    const wide a = (0 - origin) * *inverse;
    const wide b = (cells - origin) * *inverse;
    ray->start = wide_max(ray->start, wide_min(a, b));
    ray->end = wide_min(ray->end, wide_pick(moves, wide_max(a, b), ray->end));
    return moves | ((origin >= 0) & (origin <= cells));
}

/** Returns the rays that have a part between the floor and the top. */
KARST_ALWAYS_INLINE wide_mask clip_to_heights(karst_range heights, wide_ray *ray) {
    const wide y = ray->origin.y;
    const wide rate = ray->direction.y;
    // A little thickness, so that rounding cannot slip a ray through level ground.
    const wide slack = 1e-12 * (1 + wide_abs(y) + fabs(heights.low) + fabs(heights.high));
    const wide_mask rises = rate > -STILL;
    const wide inverse = 1 / wide_pick(rises, wide_max(rate, wide_all(STILL)), rate);
    const wide at_top = (heights.high + slack - y) * inverse;
    const wide at_floor = (heights.low - wide_pick(rises, wide_all(0), slack) - y) * inverse;
    ray->start = wide_max(ray->start, wide_pick(rises, at_floor, wide_all(0)));
    ray->end = wide_min(ray->end, wide_pick(rises, wide_all(INFINITY), at_floor));
    ray->from = wide_max(ray->start, wide_pick(rises, wide_all(0), at_top));
    ray->to = wide_min(ray->end, wide_pick(rises, at_top, wide_all(INFINITY)));
    return (ray->from <= ray->to) & (ray->to < INFINITY) & ((y >= heights.low) | (rate >= STILL));
}

/** Takes rays with an origin, a direction and an `end`. Returns a bit for each that has a part to walk. */
KARST_ALWAYS_INLINE uint32_t clip_rays(const karst_terrain *terrain, wide_ray *ray) {
    ray->start = wide_all(0);
    const wide_mask along_x =
        clip_to_side(ray->origin.x, ray->direction.x, terrain->field.cells_x, &ray->inverse.x, ray);
    const wide_mask along_z =
        clip_to_side(ray->origin.z, ray->direction.z, terrain->field.cells_z, &ray->inverse.z, ray);
    return wide_bits(along_x & along_z & clip_to_heights(terrain->info.heights, ray));
}

/** Whether the ray comes up through the floor of a solid cell, which may have no thickness for a cell test to find. */
static inline bool enters_from_below(const karst_terrain *terrain, const clipped_ray *ray, karst_grid_hit *hit) {
    const double floor_height = terrain->info.heights.low;
    if (ray->origin.y >= floor_height || ray->start != (floor_height - ray->origin.y) * (1 / ray->direction.y)) {
        return false;
    }
    const karst_vec3 point = vec3_along(ray->origin, ray->direction, ray->start);
    const cell_point at = field_locate(&terrain->field, (karst_vec2){point.x, point.z});
    *hit = (karst_grid_hit){.t = ray->start, .hit = !field_is_hole(&terrain->field, at.x, at.z), .inside = true};
    return hit->hit;
}

/** The segment's progress along X or Z. */
typedef struct wide_axis {
    wide start, delta, inverse;
    wide first, last; /**< The cells that it may pass over, once the fractions are dropped. */
} wide_axis;

/** As cull_segment. */
typedef struct wide_segment {
    wide_axis x, z;
    wide y, fall, inverse_fall, drift, margin;
} wide_segment;

/** The clamps matter only to a ray from so far away that doubles cannot place it. */
KARST_ALWAYS_INLINE wide_axis axis_of(wide origin, wide direction, wide top, wide run, double cells) {
    const wide delta = wide_min(wide_max(direction * run, wide_all(-cells)), wide_all(cells));
    return (wide_axis){.start = wide_min(wide_max(origin + direction * top, wide_all(0)), wide_all(cells)),
                       .delta = delta,
                       .inverse = 1 / (delta + wide_copy_sign(wide_all(1e-9), delta))};
}

KARST_ALWAYS_INLINE void find_cells(wide_axis *axis, wide drift, double cells) {
    const wide end = axis->start + axis->delta;
    axis->first = wide_max(wide_min(axis->start, end) - drift, wide_all(0));
    axis->last = wide_min(wide_max(axis->start, end) + drift, wide_all(cells - 1));
}

KARST_ALWAYS_INLINE wide_segment segment_of(const karst_terrain *terrain, const wide_ray *ray) {
    const karst_field *field = &terrain->field;
    const karst_range heights = terrain->info.heights;
    const wide_mask rises = ray->direction.y > 0;
    const wide top = wide_pick(rises, ray->to, ray->from);
    const wide run = wide_pick(rises, ray->from, ray->to) - top;
    const double rounding_y = ROUNDING * 2 * max_double(-heights.low, heights.high) + 2e-9;
    wide_segment segment = {.x = axis_of(ray->origin.x, ray->direction.x, top, run, field->cells_x),
                            .z = axis_of(ray->origin.z, ray->direction.z, top, run, field->cells_z),
                            .y = ray->origin.y + ray->direction.y * top - rounding_y,
                            .fall = wide_abs(ray->direction.y * run)};
    segment.inverse_fall = 1 / (segment.fall + 1e-9);
    segment.drift = ROUNDING * 2 * (4 + wide_abs(segment.x.delta) + wide_abs(segment.z.delta)) +
                    ROUNDING / 4 * max_int(field->cells_x, field->cells_z);
    segment.margin = 2 * rounding_y + segment.drift * (4 * (heights.high - heights.low));
    find_cells(&segment.x, segment.drift, field->cells_x);
    find_cells(&segment.z, segment.drift, field->cells_z);
    return segment;
}

#endif
