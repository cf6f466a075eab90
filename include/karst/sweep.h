/**
 * Sweeps move a sphere or a capsule until it touches the ground, in world space. character.h builds walking on them.
 *
 * The ray is the path of the shape's centre. In a hit, `distance` is how far the centre moved, `point` is the contact
 * on the ground, and `normal` points from there towards the shape. On the bilinear surface, contacts are within 0.1 mm.
 *
 * A shape that starts more than a micrometre into the ground hits at distance 0 with its deepest contact, and the hit
 * is flagged `inside`. That flag is also set when it meets the terrain's side, its underside, or the wall of a hole. A
 * shape that only rests on the ground is free to move along it or away.
 *
 * Threads, allocation and bad input are as in ray.h. A negative radius is a miss, and so is a radius or a half axis
 * that is longer than KARST_MAX_METRES.
 */
#ifndef KARST_SWEEP_H
#define KARST_SWEEP_H

#include "karst/ray.h"

/** The points within `radius` of the segment from centre - `half_axis` to centre + `half_axis`. */
typedef struct karst_capsule {
    karst_vec3 half_axis; /**< (0, 0.6, 0) with a radius of 0.3 is a person 1.8 m tall. */
    double radius;
} karst_capsule;

/** Each returns whether the shape touched the ground. `hit` may be NULL. */
KARST_API bool karst_sweep_sphere(const karst_terrain *terrain, const karst_ray *path, double radius, karst_hit *hit);
KARST_API bool karst_sweep_capsule(const karst_terrain *terrain, const karst_ray *path, const karst_capsule *capsule,
                                   karst_hit *hit);

/** Each takes one shape for each path, writes one hit for each, and returns how many of them hit. */
KARST_API size_t karst_sweep_sphere_batch(const karst_terrain *terrain, const karst_ray *paths, const double *radii,
                                          size_t count, karst_hit *hits);
KARST_API size_t karst_sweep_capsule_batch(const karst_terrain *terrain, const karst_ray *paths,
                                           const karst_capsule *capsules, size_t count, karst_hit *hits);

#endif
