/**
 * A quad lies within its mean parallelogram, thickened by a quarter of its twist. The gap between that and the capsule
 * along any axis is no more than the true gap, so an axis that is only nearly the best still gives a safe step.
 */
#include "core/query/quad_bounds.h"

#include "core/base/vec3.h"
#include "core/query/grid/places.h"

enum { QUAD_STEPS = 3 };

/** More than any gap that counts as a touch, in metres. */
#define SLACK 2e-7

KARST_ALWAYS_INLINE wide within_one(wide value) {
    return wide_min(wide_max(value, wide_all(-1)), wide_all(1));
}

KARST_ALWAYS_INLINE wide dot_each(wide_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KARST_ALWAYS_INLINE wide_vec3 along_each(wide_vec3 origin, karst_vec3 direction, wide t) {
    return (wide_vec3){origin.x + direction.x * t, origin.y + direction.y * t, origin.z + direction.z * t};
}

KARST_ALWAYS_INLINE void bound_vector(const karst_mover *restrict mover, double reach, karst_quads *restrict quads,
                                      int i) {
    const wide_cell cell = {wide_load(quads->heights[0] + i), wide_load(quads->heights[1] + i),
                            wide_load(quads->heights[2] + i), wide_load(quads->heights[3] + i)};
    const wide south = cell.south_east - cell.south_west;
    const wide north = cell.north_east - cell.north_west;
    const double quarter = quads->scale.y / 4;
    const double width = quads->scale.x / 2;
    const double depth = quads->scale.z / 2;
    // The parallelogram is the middle, plus u times (width, east_rise, 0), plus v times (0, north_rise, depth).
    const wide_vec3 middle = {wide_load_ints(quads->columns + i) * quads->scale.x + (quads->origin.x + width),
                              (cell.south_west + cell.north_east + cell.south_east + cell.north_west) * quarter +
                                  quads->origin.y,
                              wide_load_ints(quads->rows + i) * quads->scale.z + (quads->origin.z + depth)};
    const wide east_rise = (south + north) * quarter;
    const wide north_rise = (cell.north_west - cell.south_west + (cell.north_east - cell.south_east)) * quarter;
    const wide bulge = wide_abs(north - south) * quarter;
    const wide_vec3 normal = {east_rise * -depth, wide_all(width * depth), north_rise * -width};
    const wide skew = east_rise * north_rise;
    const wide north_squared = north_rise * north_rise + depth * depth;
    const wide per_east = 1 / (east_rise * east_rise + width * width);
    const wide per_north = 1 / north_squared;
    const wide per_area = 1 / (normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    const double per_axis = 1 / (vec3_dot(mover->half_axis, mover->half_axis) + 1e-100);
    const wide radius = mover->radius + SLACK +
                        1e-14 * (fabs(quads->origin.x) + fabs(quads->origin.y) + fabs(quads->origin.z) +
                                 wide_abs(middle.y) + wide_abs(east_rise) + wide_abs(north_rise) + bulge);

    wide on_axis = wide_copy_sign(wide_all(1), 0 - dot_each(normal, mover->half_axis));
    wide moved = wide_all(0);
    for (int step = 0; step < QUAD_STEPS; step++) {
        const wide_vec3 ahead = along_each(middle, mover->direction, 0 - moved);
        const wide_vec3 from_end = along_each(ahead, mover->half_axis, 0 - on_axis);
        const wide to_east = 0 - (from_end.x * width + from_end.y * east_rise);
        const wide to_north = 0 - (from_end.z * depth + from_end.y * north_rise);
        const wide guess = within_one((to_east * north_squared - to_north * skew) * per_area);
        const wide v = within_one((to_north - guess * skew) * per_north);
        const wide u = within_one((to_east - v * skew) * per_east);
        const wide_vec3 nearest = {ahead.x + u * width, ahead.y + u * east_rise + v * north_rise, ahead.z + v * depth};
        wide_store(quads->side + i, u + v);
        on_axis = within_one(dot_each(nearest, mover->half_axis) * per_axis);

        const wide_vec3 axis = along_each(nearest, mover->half_axis, 0 - on_axis);
        const wide length = wide_sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
        const wide extents = wide_abs(axis.x * width + axis.y * east_rise) +
                             wide_abs(axis.z * depth + axis.y * north_rise) + wide_abs(axis.y) * bulge +
                             wide_abs(dot_each(axis, mover->half_axis));
        const wide gap =
            axis.x * ahead.x + axis.y * ahead.y + axis.z * ahead.z - extents - (radius + moved * 1e-12) * length;
        if (step == 0) {
            wide_store(quads->depth + i, wide_max(wide_min(0 - gap / length, radius), wide_all(0)));
        }
        const wide closing = dot_each(axis, mover->direction);
        const wide_mask apart = gap > 0;
        moved = wide_pick(apart, wide_pick(closing > 0, moved + gap / closing, wide_all(INFINITY)), moved);
        if (!wide_bits(apart & (moved < reach))) {
            break;
        }
    }
    wide_store(quads->distance + i, moved);
}

void KARST_KERNEL(karst_bound_quads)(const karst_mover *mover, double reach, karst_quads *quads) {
    // The last is repeated to fill its vector.
    for (int i = quads->count; i % WIDTH != 0; i++) {
        quads->columns[i] = quads->columns[i - 1];
        quads->rows[i] = quads->rows[i - 1];
        for (int k = 0; k < 4; k++) {
            quads->heights[k][i] = quads->heights[k][i - 1];
        }
    }
    for (int i = 0; i < quads->count; i += WIDTH) {
        bound_vector(mover, reach, quads, i);
    }
}
