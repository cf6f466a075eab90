/**
 * A quad lies within its mean parallelogram, thickened by a quarter of its twist. The gap between that and the capsule
 * along any axis is no more than the true gap, so an axis that is only nearly the best still gives a safe step.
 */
#include "core/query/quad_bounds.h"

#include "core/base/lanes.h"
#include "core/base/maths.h"

enum { QUAD_STEPS = 2 };

/** More than any gap that counts as a touch, in metres. */
#define SLACK 2e-7F
/** More than floats can lose of all the lengths that make a gap. */
#define ROUNDING 1e-6F

typedef struct float_vec3 {
    float x, y, z;
} float_vec3;

KARST_ALWAYS_INLINE float_vec3 rounded(karst_vec3 v) {
    return (float_vec3){(float)v.x, (float)v.y, (float)v.z};
}

KARST_ALWAYS_INLINE float dot(float_vec3 a, float_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KARST_ALWAYS_INLINE float_vec3 along(float_vec3 origin, float_vec3 direction, float t) {
    return (float_vec3){origin.x + direction.x * t, origin.y + direction.y * t, origin.z + direction.z * t};
}

KARST_ALWAYS_INLINE float size_of(float_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

KARST_ALWAYS_INLINE float within_one(float value) {
    return min_float(max_float(value, -1), 1);
}

uint64_t KARST_KERNEL(karst_bound_quads)(const karst_mover *restrict mover, double reach, bool resumes,
                                         karst_quads *restrict quads) {
    const float_vec3 half_axis = rounded(mover->half_axis), direction = rounded(mover->direction);
    const float_vec3 origin = rounded(quads->origin), scale = rounded(quads->scale);
    const float quarter = scale.y / 4, width = scale.x / 2, depth = scale.z / 2;
    const float per_axis = 1 / (dot(half_axis, half_axis) + 1e-30F);
    const float padded = (float)mover->radius * (1 + ROUNDING) + SLACK +
                         ROUNDING * (size_of(origin) + size_of(half_axis) + scale.x + scale.z);
    const lanes furthest = lanes_all((float)min_double(reach, 1e30));
    uint64_t near = 0;
    for (int first = 0; first < quads->count; first += QUAD_LANES) {
        if (!resumes) {
            memset(quads->distance + first, 0, QUAD_LANES * sizeof *quads->distance);
        }
        KARST_LANE_LOOP
        for (int lane = 0; lane < QUAD_LANES; lane++) {
            const int i = first + lane;
            const float south_west = quads->heights[0][i], south_east = quads->heights[1][i];
            const float north_west = quads->heights[2][i], north_east = quads->heights[3][i];
            const float south = south_east - south_west, north = north_east - north_west;
            // The parallelogram is the middle, plus u times (width, east_rise, 0), plus v times (0, north_rise, depth).
            const float_vec3 middle = {(float)quads->columns[i] * scale.x + (origin.x + width),
                                       (south_west + north_east + (south_east + north_west)) * quarter + origin.y,
                                       (float)quads->rows[i] * scale.z + (origin.z + depth)};
            const float east_rise = (south + north) * quarter;
            const float north_rise = (north_west - south_west + (north_east - south_east)) * quarter;
            const float bulge = fabsf(north - south) * quarter;
            const float_vec3 normal = {east_rise * -depth, width * depth, north_rise * -width};
            const float skew = east_rise * north_rise, north_squared = north_rise * north_rise + depth * depth;
            const float per_east = 1 / (east_rise * east_rise + width * width);
            const float per_north = 1 / north_squared, per_area = 1 / dot(normal, normal);
            const float radius = padded + ROUNDING * (size_of(middle) + fabsf(east_rise) + fabsf(north_rise) + bulge);

            float on_axis = dot(normal, half_axis) > 0 ? -1.0F : 1.0F, moved = quads->distance[i];
            KARST_UNROLLED
            for (int step = 0; step < QUAD_STEPS; step++) {
                const float_vec3 ahead = along(middle, direction, -moved), from_end = along(ahead, half_axis, -on_axis);
                const float to_east = -(from_end.x * width + from_end.y * east_rise);
                const float to_north = -(from_end.z * depth + from_end.y * north_rise);
                const float guess = within_one((to_east * north_squared - to_north * skew) * per_area);
                const float v = within_one((to_north - guess * skew) * per_north);
                const float u = within_one((to_east - v * skew) * per_east);
                const float_vec3 nearest = {ahead.x + u * width, ahead.y + u * east_rise + v * north_rise,
                                            ahead.z + v * depth};
                on_axis = within_one(dot(nearest, half_axis) * per_axis);

                const float_vec3 axis = along(nearest, half_axis, -on_axis);
                const float length = sqrtf(dot(axis, axis) + 1e-30F), closing = max_float(dot(axis, direction), 0);
                const float extents = fabsf(axis.x * width + axis.y * east_rise) +
                                      fabsf(axis.z * depth + axis.y * north_rise) + fabsf(axis.y) * bulge +
                                      fabsf(dot(axis, half_axis));
                const float gap = dot(axis, ahead) - extents - radius * length;
                if (step == 0) {
                    quads->depth[i] = max_float(min_float(-gap / length, radius), 0);
                }
                moved += max_float(gap * (1 / closing), 0);
                quads->side[i] = u + v;
            }
            quads->distance[i] = moved;
        }
        for (int i = first; i < first + QUAD_LANES; i += LANE_COUNT) {
            near |= (uint64_t)lanes_at_most(lanes_load(quads->distance + i), furthest) << i;
        }
    }
    return near & UINT64_MAX >> (MOST_QUADS - quads->count);
}
