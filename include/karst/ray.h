/**
 * Exact ray casts and lines of sight, in world space.
 *
 * The ground is solid from its surface down to the level of its lowest sample, but for the cells that are holes,
 * and for what 3D brushes carve or fill.
 * These calls allocate nothing, take no lock, and are safe from any thread. A zero direction, a negative distance, a
 * NaN or an infinite coordinate is a miss. Batch forms give the same bits as single calls, and accept a count of 0.
 */
#ifndef KARST_RAY_H
#define KARST_RAY_H

#include "karst/terrain.h"

typedef struct karst_ray {
    karst_vec3 origin;
    karst_vec3 direction; /**< Of any length. */
    double max_distance;  /**< Metres, inclusive; may be INFINITY. */
} karst_ray;

/** All zero on a miss. */
typedef struct karst_hit {
    bool hit;
    bool inside;     /**< It started in solid ground, or entered it from the side or from below. */
    double distance; /**< Metres along the direction. */
    karst_vec3 point;
    karst_vec3 normal; /**< For a ray, the smooth normal of the ground or the cave there. */
} karst_hit;

/** Finds the first solid point along the ray. `hit` may be NULL. */
KARST_API bool karst_raycast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit);

/** True when no solid ground touches the segment. Faster than a ray cast, as any hit will do. */
KARST_API bool karst_line_of_sight(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to);

/** Returns the number of hits. */
KARST_API size_t karst_raycast_batch(const karst_terrain *terrain, const karst_ray *rays, size_t count,
                                     karst_hit *hits);

/** Returns the number of clear lines. */
KARST_API size_t karst_line_of_sight_batch(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                           size_t count, bool *clear);

#endif
