/**
 * The gap between two convex shapes is a convex function of how far one has moved in a line. Newton's method on it
 * therefore never steps past the first contact, and one rule serves faces, edges and corners alike.
 */
#define MATHS_BRANCHLESS
#include "core/query/contact.h"

#include "core/base/kernel.h"
#include "core/base/vec3.h"

/** A gap of less than this many metres is a touch. */
#define TOUCHING 1e-9
/** A graze that would sink less deep than this is let through, and none that would sink twice as deep. */
#define RESTING 1e-7
/** An overlap counts from this depth: well past any that a graze leaves, or the shape could never move again. */
#define OVERLAPPING 1e-6
/** Closing more slowly than this, for each metre moved, is sliding along. */
#define SLIDING 1e-7

enum { TRIANGLE_STEPS = 48, BOX_STEPS = 3 };

static const karst_contact NEVER = {.distance = INFINITY};

/** The nearest points of the capsule's axis and of something else. */
typedef struct nearest {
    karst_vec3 on_axis, on_other;
    double squared_distance;
} nearest;

static void keep_nearer(nearest *best, karst_vec3 on_axis, karst_vec3 on_other) {
    const karst_vec3 between = vec3_subtract(on_axis, on_other);
    if (vec3_dot(between, between) < best->squared_distance) {
        *best = (nearest){on_axis, on_other, vec3_dot(between, between)};
    }
}

static double fraction_nearest(karst_vec3 start, karst_vec3 span, karst_vec3 point) {
    const double squared_length = vec3_dot(span, span);
    return squared_length > 0 ? clamp_double(vec3_dot(vec3_subtract(point, start), span) / squared_length, 0, 1) : 0;
}

static void try_edge(nearest *best, karst_vec3 start, karst_vec3 axis, karst_vec3 corner, karst_vec3 next) {
    // From where the two lines pass closest, project onto each segment in turn.
    const karst_vec3 edge = vec3_subtract(next, corner);
    const karst_vec3 across = vec3_cross(axis, edge);
    const double skew = vec3_dot(across, across);
    const double guess = skew > 0 ? vec3_dot(vec3_cross(vec3_subtract(corner, start), edge), across) / skew : 0;
    const karst_vec3 near_axis = vec3_along(start, axis, clamp_double(guess, 0, 1));
    const karst_vec3 on_edge = vec3_along(corner, edge, fraction_nearest(corner, edge, near_axis));
    keep_nearer(best, vec3_along(start, axis, fraction_nearest(start, axis, on_edge)), on_edge);
}

KARST_INLINE_NATIVELY void try_face(nearest *best, karst_vec3 point, double height, const karst_vec3 *corners,
                                    karst_vec3 normal) {
    const karst_vec3 foot = vec3_along(point, normal, -height);
    bool is_inside = true;
    for (int i = 0; i < 3; i++) {
        const karst_vec3 edge = vec3_subtract(corners[(i + 1) % 3], corners[i]);
        is_inside &= vec3_dot(vec3_cross(vec3_subtract(foot, corners[i]), edge), normal) >= 0;
    }
    if (is_inside) {
        keep_nearer(best, point, foot);
    }
}

/** `normal` is NaN for a triangle of no area, which leaves only its edges. */
static nearest nearest_on_triangle(karst_vec3 centre, karst_vec3 half_axis, const karst_vec3 *corners,
                                   karst_vec3 normal) {
    const karst_vec3 start = vec3_subtract(centre, half_axis);
    const karst_vec3 end = vec3_add(centre, half_axis);
    const karst_vec3 axis = vec3_scale(half_axis, 2);
    const double start_height = vec3_dot(vec3_subtract(start, corners[0]), normal);
    const double end_height = vec3_dot(vec3_subtract(end, corners[0]), normal);
    nearest best = {.squared_distance = INFINITY};
    // Only the axis's point nearest the plane can be nearest the inside of the face.
    if (start_height * end_height < 0) {
        try_face(&best, vec3_along(start, axis, start_height / (start_height - end_height)), 0, corners, normal);
    } else if (fabs(start_height) <= fabs(end_height)) {
        try_face(&best, start, start_height, corners, normal);
    } else {
        try_face(&best, end, end_height, corners, normal);
    }
    if (best.squared_distance == INFINITY) {
        for (int i = 0; i < 3; i++) {
            try_edge(&best, start, axis, corners[i], corners[(i + 1) % 3]);
        }
    }
    return best;
}

/**
 * Whether the capsule meets the triangle's plane only beyond one of its edges, from `from` to `to` metres along its
 * way. `up` is the plane's normal on the capsule's side. Mostly it barely dips into the plane, and so cuts a small
 * disc.
 */
static bool passes_beside(const karst_mover *mover, const karst_vec3 *corners, karst_vec3 face, karst_vec3 up,
                          double from, double to) {
    const double tilt = vec3_dot(mover->half_axis, up);
    const karst_vec3 low_end = vec3_scale(mover->half_axis, -copysign(1, tilt));
    const double climb = vec3_dot(mover->direction, up);
    const double least_height = vec3_dot(vec3_subtract(low_end, corners[0]), up) + min_double(climb * from, climb * to);
    const double radius = mover->radius + OVERLAPPING + to * 1e-12;
    const double above = max_double(least_height, 0);
    const double squared_disc = (radius - above) * (radius + above);
    const double dipped = min_double((radius - least_height) / fabs(tilt), 2); // In half axes.
    bool beside = false;
    KARST_UNROLLED
    for (int i = 0; i < 3; i++) {
        const karst_vec3 outwards = vec3_cross(face, vec3_subtract(corners[(i + 1) % 3], corners[i]));
        const double end_out = vec3_dot(low_end, outwards);
        const double rate = vec3_dot(mover->direction, outwards);
        const double out = end_out - vec3_dot(corners[i], outwards) + min_double(rate * from, rate * to) -
                           max_double(end_out, 0) * dipped;
        beside |= out * fabs(out) > squared_disc * vec3_dot(outwards, outwards);
    }
    return beside;
}

/** Rules out most triangles, without waiting for a square root: `across` is a normal of any length. */
static inline bool stays_off_plane(const karst_mover *mover, karst_vec3 point, karst_vec3 across, double reach) {
    const double height = vec3_dot(point, across);
    const double closed = max_double(vec3_dot(mover->direction, across) * copysign(reach, height), 0);
    const double gap = fabs(height) * (1 - 1e-9) - fabs(vec3_dot(mover->half_axis, across)) - closed;
    const double radius = mover->radius + OVERLAPPING;
    return gap * fabs(gap) > radius * radius * vec3_dot(across, across);
}

karst_contact karst_contact_triangle(const karst_mover *mover, const karst_vec3 corners[3], double reach) {
    const karst_vec3 across = vec3_cross(vec3_subtract(corners[2], corners[0]), vec3_subtract(corners[1], corners[0]));
    if (stays_off_plane(mover, corners[0], across, reach)) {
        return NEVER;
    }
    const karst_vec3 face = vec3_normalize(across);
    const double height = -vec3_dot(corners[0], face);
    const double clearance = fabs(height) - fabs(vec3_dot(mover->half_axis, face)) - mover->radius - TOUCHING;
    const double approach = vec3_dot(mover->direction, face) * (height < 0 ? 1 : -1);
    if (clearance > 0 && (approach <= 0 || clearance > approach * reach)) {
        return NEVER;
    }
    if (passes_beside(mover, corners, face, vec3_scale(face, copysign(1, height)),
                      clearance > 0 ? max_double(clearance - OVERLAPPING, 0) / approach : 0, reach)) {
        return NEVER;
    }
    karst_vec3 normal = isnan(face.y) ? (karst_vec3){0, 1, 0} : vec3_scale(face, clearance > 0 && height < 0 ? -1 : 1);
    // A touch counts only if going on would sink in. Otherwise a sliding shape would catch on every edge it crosses.
    const double sunk = mover->radius > 2 * RESTING ? -RESTING : TOUCHING;
    karst_contact touch = NEVER;
    double moved = clearance > 0 ? (clearance + TOUCHING) / approach : 0;
    for (int step = 0; step < TRIANGLE_STEPS && min_double(moved, touch.distance) <= reach; step++) {
        const nearest pair = nearest_on_triangle(vec3_scale(mover->direction, moved), mover->half_axis, corners, face);
        const double apart = sqrt(pair.squared_distance);
        const double gap = apart - mover->radius;
        const double rounding = moved * 1e-14;
        normal =
            apart > RESTING + rounding ? vec3_scale(vec3_subtract(pair.on_axis, pair.on_other), 1 / apart) : normal;
        if (moved == 0 && gap < -OVERLAPPING) {
            return (karst_contact){0, -gap, pair.on_other, normal};
        }
        if (gap <= TOUCHING + rounding && touch.distance == INFINITY) {
            touch = (karst_contact){moved, 0, pair.on_other, normal};
        }
        const double closing = -vec3_dot(normal, mover->direction);
        if (!(closing > SLIDING)) {
            break;
        }
        // Even past a corner it would sink by closing^2 * radius / 2, which spares most touches a further step.
        if (gap <= sunk + rounding || (touch.distance < INFINITY && closing * closing * mover->radius > 4 * RESTING)) {
            return touch;
        }
        moved += (touch.distance == INFINITY ? gap : gap - 2 * sunk) / closing;
    }
    return NEVER;
}

karst_contact karst_contact_box_bound(const karst_mover *mover, karst_box box, double reach) {
    // The axis becomes part of the box, which leaves a sphere.
    const karst_vec3 extent = {fabs(mover->half_axis.x), fabs(mover->half_axis.y), fabs(mover->half_axis.z)};
    box = (karst_box){vec3_subtract(box.min, extent), vec3_add(box.max, extent)};
    double moved = 0;
    for (int step = 0; step < BOX_STEPS; step++) {
        const karst_vec3 centre = vec3_scale(mover->direction, moved);
        const karst_vec3 towards = vec3_subtract(vec3_min(vec3_max(centre, box.min), box.max), centre);
        const double apart = vec3_length(towards);
        const double gap = apart - mover->radius - (RESTING + moved * 1e-12);
        if (gap <= RESTING) {
            return (karst_contact){.distance = moved, .depth = step == 0 ? mover->radius - apart : 0};
        }
        const double closing = vec3_dot(towards, mover->direction) / apart;
        moved += gap / closing;
        if (!(closing > 0 && moved <= reach)) {
            return NEVER;
        }
    }
    return (karst_contact){.distance = moved};
}
