/** Narrowing a ray to the part that can touch the terrain. */
#ifndef KARST_CORE_QUERY_CAST_CLIP_H
#define KARST_CORE_QUERY_CAST_CLIP_H

#include "core/base/vec3.h"
#include "core/query/cast_cell.h"
#include "core/query/cast_cull.h"
#include "core/surface/terrain.h"

/** A direction this small moves a ray by nothing, and its inverse could overflow. */
#define STILL 1e-150

static inline bool clip_to_side(double origin, double direction, int32_t cells, double *inverse, clipped_ray *ray) {
    if (fabs(direction) < STILL) {
        *inverse = 0;
        return origin >= 0 && origin <= cells;
    }
    *inverse = 1 / direction;
    clip_to_slab(origin, *inverse, 0, cells, &ray->start, &ray->end);
    return true;
}

/** Sets [from, to] to where the ray is between the floor and the top, and keeps `ray` above the floor. */
static inline bool clip_to_heights(karst_range heights, clipped_ray *ray, double *from, double *to) {
    const double y = ray->origin.y;
    const double rate = ray->direction.y;
    // A little thickness, so that rounding cannot slip a ray through level ground.
    const double slack = 1e-12 * (1 + fabs(y) + fabs(heights.low) + fabs(heights.high));
    // Chosen by index, as rays rise and fall too irregularly for a branch to predict.
    const int rises = rate > -STILL;
    const double inverse = (2 * rises - 1) / max_double(fabs(rate), STILL);
    const double at_top = (heights.high + slack - y) * inverse;
    const double at_floor = (heights.low - (1 - rises) * slack - y) * inverse;
    const double limits[2][4] = {{0, at_floor, at_top, INFINITY}, {at_floor, INFINITY, 0, at_top}};
    ray->start = max_double(ray->start, limits[rises][0]);
    ray->end = min_double(ray->end, limits[rises][1]);
    *from = max_double(ray->start, limits[rises][2]);
    *to = min_double(ray->end, limits[rises][3]);
    return *from <= *to && *to < INFINITY && (y >= heights.low || rate >= STILL);
}

/** Whether the ray comes up through the floor of a solid cell, which may have no thickness for a cell test to find. */
static inline bool enters_from_below(const karst_terrain *terrain, const clipped_ray *ray) {
    const double floor_height = terrain->info.heights.low;
    if (ray->origin.y >= floor_height || ray->start != (floor_height - ray->origin.y) * (1 / ray->direction.y)) {
        return false;
    }
    const karst_vec3 point = vec3_along(ray->origin, ray->direction, ray->start);
    const cell_point at = field_locate(&terrain->field, (karst_vec2){point.x, point.z});
    return !field_is_hole(&terrain->field, at.x, at.z);
}

static inline cull_segment segment_of(const karst_terrain *terrain, const clipped_ray *ray, double from, double to) {
    const karst_field *field = &terrain->field;
    const karst_range heights = terrain->info.heights;
    const karst_vec3 start = vec3_along(ray->origin, ray->direction, from);
    const karst_vec3 delta = vec3_scale(ray->direction, to - from);
    // The clamps matter only to a ray from so far away that doubles cannot place it.
    const double rounding_y = (double)ROUNDING * 2 * max_double(fabs(heights.low), fabs(heights.high)) + 1e-9;
    const double delta_x = clamp_double(delta.x, -field->cells_x, field->cells_x);
    const double delta_z = clamp_double(delta.z, -field->cells_z, field->cells_z);
    const double drift = (double)ROUNDING * 2 * (4 + fabs(delta_x) + fabs(delta_z));
    return (cull_segment){.x = cull_axis_of(clamp_double(start.x, 0, field->cells_x), delta_x, field->cells_x),
                          .z = cull_axis_of(clamp_double(start.z, 0, field->cells_z), delta_z, field->cells_z),
                          .flips = (delta_x < 0) * 3U + (delta_z < 0) * 12U,
                          .lowered_y = (float)(start.y - rounding_y),
                          .delta_y = (float)delta.y,
                          .drift = (float)drift,
                          .margin = (float)(2 * rounding_y + drift * (heights.high - heights.low))};
}

/** The bits in which the cells at the two ends of the segment differ, allowing for rounding at each. */
static inline uint32_t cells_apart(const cull_axis *axis, float drift, int32_t cells) {
    const float end = axis->fraction + axis->delta;
    const double low = axis->cell + (double)(min_float(axis->fraction, end) - (drift + 0.01F));
    const double high = axis->cell + (double)(max_float(axis->fraction, end) + (drift + 0.01F));
    return (uint32_t)(max_int((int32_t)low, 0) ^ min_int((int32_t)high, cells - 1));
}

/** The level of the smallest node that holds the whole segment, which spares short rays the top of the tree. */
static inline int32_t starting_level(const karst_field *field, const cull_segment *segment) {
    const uint32_t apart = cells_apart(&segment->x, segment->drift, field->cells_x) |
                           cells_apart(&segment->z, segment->drift, field->cells_z);
    return highest_set_bit(apart | 1U) / 2 + 1;
}

#endif
