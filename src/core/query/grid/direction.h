/** Checking a caller's ray. */
#ifndef KARST_CORE_QUERY_GRID_DIRECTION_H
#define KARST_CORE_QUERY_GRID_DIRECTION_H

#include "core/base/vec3.h"
#include "core/query/grid/cast.h"
#include "core/surface/placement.h"
#include "karst/ray.h"

/** Further out than this, doubles are metres apart, and a ray is a miss. */
#define FARTHEST_ORIGIN 1e17

/** A direction whose squared length is not between these is scaled before it is normalised. */
#define LEAST_SQUARED 1e-200
#define MOST_SQUARED 1e200

static inline bool is_within_reach(karst_vec3 point) {
    return fabs(point.x) + fabs(point.y) + fabs(point.z) <= FARTHEST_ORIGIN;
}

/** Gives the ray's unit direction, or false when the ray is not one. */
static inline bool ray_unit_direction(const karst_ray *ray, karst_vec3 *unit) {
    karst_vec3 direction = ray->direction;
    double squared = vec3_dot(direction, direction);
    if (!(squared > LEAST_SQUARED && squared < MOST_SQUARED)) {
        // Scaled by a power of two, which changes no digit.
        direction = vec3_scale(direction, squared < 1 ? 0x1p600 : 0x1p-600);
        squared = vec3_dot(direction, direction);
        if (!(squared > 0 && squared < INFINITY)) {
            *unit = direction;
            return false;
        }
    }
    *unit = vec3_scale(direction, 1 / sqrt(squared));
    return ray->max_distance >= 0 && is_within_reach(ray->origin);
}

static inline karst_grid_ray to_grid(const karst_placement *placement, karst_vec3 origin, karst_vec3 direction,
                                     double reach) {
    const karst_vec2 start = placement_to_grid(placement, origin.x, origin.z);
    const karst_vec2 heading = placement_unturn(placement, direction.x, direction.z);
    return (karst_grid_ray){
        {start.x, (origin.y - placement->position.y) / placement->scale_y, start.z},
        {heading.x / placement->cell_width, direction.y / placement->scale_y, heading.z / placement->cell_depth},
        reach};
}

#endif
