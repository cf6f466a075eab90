/**
 * Take a ball of radius R that is `gap` above a tangent plane, and whose lowest point is `s` from the point of tangency
 * on the map. At `u` on the map its underside is at least gap + |u - s|^2 / 2R above that plane, and the surface at
 * most bend |u|^2 / 2. With m = 1 - bend R above 0, they can therefore meet only where
 *
 *     |u - s / m|^2 <= -2 R clearance / m,   with clearance = gap - bend |s|^2 / 2m.
 *
 * A moving capsule is a parallelogram of such balls, over which the clearance is concave. So its corners bound it.
 */
#define MATHS_BRANCHLESS
#include "core/query/saddle.h"

#include "core/base/kernel.h"
#include "core/base/vec3.h"

enum { SADDLE_STEPS = 3 };

/** More than any gap that counts as a touch, in metres. */
#define SLACK 2e-6

/** From the mover's centre to the end of its axis that is lowest over a plane. */
static karst_vec3 low_end(const karst_mover *mover, karst_vec3 normal) {
    return vec3_scale(mover->half_axis, -copysign(1, vec3_dot(mover->half_axis, normal)));
}

karst_saddle karst_saddle_near(const karst_mover *mover, const karst_vec3 corners[4], double reach) {
    const karst_vec3 first = corners[0];
    const double per_x = 1 / (corners[3].x - first.x), per_z = 1 / (corners[3].z - first.z);
    const double east = (corners[1].y - first.y) * per_x, north = (corners[2].y - first.y) * per_z;
    const double twist = (first.y - corners[1].y - corners[2].y + corners[3].y) * (per_x * per_z);
    karst_vec3 next = vec3_min(vec3_max((karst_vec3){0, 0, 0}, first), corners[3]);
    karst_saddle saddle = {0};
    // Each step takes the place where the mover would touch the tangent plane of the last.
    for (int step = 0; step < SADDLE_STEPS; step++) {
        const double x = next.x - first.x, z = next.z - first.z;
        const karst_vec3 across = {-(east + twist * z), 1, -(north + twist * x)};
        const double length = vec3_length(across);
        const karst_vec3 end = low_end(mover, across);
        saddle.point = (karst_vec3){next.x, first.y + north * z - across.x * x, next.z};
        saddle.normal = vec3_scale(across, 1 / length);
        const double gap = vec3_dot(vec3_subtract(end, saddle.point), across) - mover->radius * length;
        const double closing = max_double(-vec3_dot(mover->direction, across), 0);
        const double moved = clamp_double(gap * (1 / closing), 0, closing > 0 ? reach : 0);
        saddle.is_touch = gap <= closing * reach;
        next = vec3_along(vec3_along(end, mover->direction, moved), saddle.normal, -mover->radius);
    }
    saddle.bend = fabs(twist) * saddle.normal.y;
    return saddle;
}

/** The share of a line that may be at or below 0, from its first end, for a concave function with these ends. */
static double share_below(double first, double last) {
    return last > 0 ? max_double(-first, 0) / (last - min_double(first, 0)) : 1;
}

karst_touch_bounds karst_saddle_bound(const karst_mover *mover, const karst_saddle *saddle, double stray,
                                      double reach) {
    const double radius = mover->radius + SLACK + 1e-12 * (reach + fabs(saddle->point.y));
    const double margin = 1 - saddle->bend * radius;
    if (!(margin > 0.1 && reach < INFINITY)) {
        return (karst_touch_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    }
    const double per_margin = 1 / margin;
    // The parallelogram starts at the low end of the axis, where the path ends, and spans back and up.
    const karst_vec3 end = low_end(mover, saddle->normal);
    const karst_vec3 back = vec3_scale(mover->direction, -reach), up = vec3_scale(end, -2);
    const karst_vec3 first =
        vec3_along(vec3_subtract(vec3_subtract(end, back), saddle->point), saddle->normal, -radius);
    const karst_vec3 balls[4] = {first, vec3_add(first, back), vec3_add(first, up),
                                 vec3_add(vec3_add(first, back), up)};
    double clearances[4];
    double least = INFINITY;
    KARST_UNROLLED
    for (int i = 0; i < 4; i++) {
        clearances[i] = vec3_dot(balls[i], saddle->normal) - stray * saddle->normal.y -
                        (balls[i].x * balls[i].x + balls[i].z * balls[i].z) * (saddle->bend * per_margin / 2);
        least = min_double(least, clearances[i]);
    }
    if (least > 0 && clearances[3] > 0) {
        return (karst_touch_bounds){{1, 1}, {0, 0}};
    }
    const karst_vec3 none = {0, 0, 0};
    const karst_vec3 along = vec3_scale(
        back, max_double(share_below(clearances[0], clearances[1]), share_below(clearances[2], clearances[3])));
    const karst_vec3 upward = vec3_scale(
        up, max_double(share_below(clearances[0], clearances[2]), share_below(clearances[1], clearances[3])));
    const karst_vec3 low = vec3_add(first, vec3_add(vec3_min(along, none), vec3_min(upward, none)));
    const karst_vec3 high = vec3_add(first, vec3_add(vec3_max(along, none), vec3_max(upward, none)));
    const double around = sqrt(-2 * radius * least * per_margin);
    return (karst_touch_bounds){
        {saddle->point.x + low.x * per_margin - around, saddle->point.z + low.z * per_margin - around},
        {saddle->point.x + high.x * per_margin + around, saddle->point.z + high.z * per_margin + around}};
}
