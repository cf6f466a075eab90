/** Checking a caller's ray. */
#ifndef KARST_CORE_QUERY_DIRECTION_H
#define KARST_CORE_QUERY_DIRECTION_H

#include "core/base/vec3.h"
#include "karst/ray.h"

/** Further out than this, doubles are metres apart, and a ray is a miss. */
#define FARTHEST_ORIGIN 1e17

static inline bool is_within_reach(karst_vec3 point) {
    return fabs(point.x) + fabs(point.y) + fabs(point.z) <= FARTHEST_ORIGIN;
}

/** Gives the ray's unit direction, or false when the ray is not one. */
static inline bool ray_unit_direction(const karst_ray *ray, karst_vec3 *unit) {
    karst_vec3 direction = ray->direction;
    double squared = vec3_dot(direction, direction);
    if (!(squared > 1e-200 && squared < 1e200)) {
        // Scaled by a power of two, which changes no digit.
        direction = vec3_scale(direction, squared < 1 ? 0x1p600 : 0x1p-600);
        squared = vec3_dot(direction, direction);
    }
    *unit = vec3_scale(direction, 1 / sqrt(squared));
    return squared > 0 && squared < INFINITY && ray->max_distance >= 0 && is_within_reach(ray->origin);
}

#endif
