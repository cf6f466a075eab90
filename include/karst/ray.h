/**
 * Exact ray casts and lines of sight, in world space. To hit trees and rocks too, see objects.h.
 *
 * The ground is solid from its surface down to the level of its lowest sample, except under the cells that are holes,
 * and except for what caves carve or add.
 *
 * These calls allocate nothing, take no lock, and are safe from any thread, but not during a commit. A ray misses if it
 * has a zero direction, a negative distance, or a coordinate that is NaN or infinite. Batches give the same bits as
 * single calls, and accept a count of 0.
 */
#ifndef KARST_RAY_H
#define KARST_RAY_H

#include "karst/terrain.h"

typedef struct karst_ray {
    karst_vec3 origin;
    karst_vec3 direction; /**< It need not be of unit length. */
    double max_distance;  /**< In metres; a hit at exactly this distance counts. It may be INFINITY. */
} karst_ray;

/** Where a ray or a sweep ended. Every field is zero on a miss. */
typedef struct karst_hit {
    bool hit;
    bool inside;     /**< The ray started in solid ground, or entered it from the side or from below. */
    double distance; /**< Metres along the direction. */
    karst_vec3 point;
    karst_vec3 normal; /**< For a ray, the smooth normal of the ground or the cave there. */
} karst_hit;

/** Finds the first solid point along the ray, and returns whether there is one. `hit` may be NULL. */
KARST_API bool karst_raycast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit);

/** Returns true when no solid ground touches the segment. It is faster than a ray cast, as any hit will do. */
KARST_API bool karst_line_of_sight(const karst_terrain *terrain, karst_vec3 from, karst_vec3 to);

/** Writes one hit for each ray, and returns how many of them hit. */
KARST_API size_t karst_raycast_batch(const karst_terrain *terrain, const karst_ray *rays, size_t count,
                                     karst_hit *hits);

/** Writes whether each line is clear, and returns how many are. */
KARST_API size_t karst_line_of_sight_batch(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                           size_t count, bool *clear);

#endif
