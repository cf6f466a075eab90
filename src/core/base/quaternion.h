/** Rotations, as quaternions of unit length. */
#ifndef KARST_CORE_BASE_QUATERNION_H
#define KARST_CORE_BASE_QUATERNION_H

#include "core/base/vec3.h"

typedef struct karst_quaternion {
    karst_vec3 axis; /**< Times the sine of half the angle. */
    double w;
} karst_quaternion;

/** The one that turns X, Y and Z to these axes, from whichever of its components is the largest (Shepperd, 1978). */
static inline karst_quaternion quaternion_of_axes(const karst_vec3 axes[3]) {
    const karst_vec3 x = axes[0], y = axes[1], z = axes[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    const double *row = rows[best];
    const double twice = 2 * sqrt(row[best]);
    return (karst_quaternion){{row[0] / twice, row[1] / twice, row[2] / twice}, row[3] / twice};
}

/** The same rotation in a space whose Z is negated. */
static inline karst_quaternion quaternion_mirrored(karst_quaternion turn) {
    return (karst_quaternion){{-turn.axis.x, -turn.axis.y, turn.axis.z}, turn.w};
}

/** Turns by `first`, and then by `second`. */
static inline karst_quaternion quaternion_then(karst_quaternion first, karst_quaternion second) {
    const karst_vec3 sum = vec3_along(vec3_scale(first.axis, second.w), second.axis, first.w);
    return (karst_quaternion){vec3_add(sum, vec3_cross(second.axis, first.axis)),
                              first.w * second.w - vec3_dot(first.axis, second.axis)};
}

static inline karst_vec3 quaternion_turn(karst_quaternion turn, karst_vec3 v) {
    const karst_vec3 across = vec3_scale(vec3_cross(turn.axis, v), 2);
    return vec3_add(vec3_along(v, across, turn.w), vec3_cross(turn.axis, across));
}

static inline karst_vec3 quaternion_unturn(karst_quaternion turn, karst_vec3 v) {
    return quaternion_turn((karst_quaternion){turn.axis, -turn.w}, v);
}

#endif
