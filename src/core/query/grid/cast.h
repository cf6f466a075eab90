/** The ray kernels. They know the heightfield alone, and nothing of caves. */
#ifndef KARST_CORE_QUERY_GRID_CAST_H
#define KARST_CORE_QUERY_GRID_CAST_H

#include "core/base/kernel.h"
#include "karst/ray.h"

/** A finite ray in grid space: X and Z in cells, Y in local metres. Its parameter runs from 0 to `reach`. */
typedef struct karst_grid_ray {
    karst_vec3 origin, direction;
    double reach;
} karst_grid_ray;

typedef struct karst_grid_hit {
    double t;
    bool hit, inside;
} karst_grid_hit;

/** Finds the ray's first solid point. With `any` it stops at the first proof of one, and only `hit` is meaningful. */
typedef void karst_cast_fn(const karst_terrain *terrain, const karst_grid_ray *ray, bool any, karst_grid_hit *hit);
KARST_DECLARE_KERNEL(karst_cast);

/** The most rays in a wave, which has a bit of a uint64_t for each. */
enum { CAST_WAVE = 64 };

/** Rays as karst_grid_ray has them, with an array for each number. */
typedef struct karst_grid_rays {
    double origin_x[CAST_WAVE], origin_y[CAST_WAVE], origin_z[CAST_WAVE];
    double direction_x[CAST_WAVE], direction_y[CAST_WAVE], direction_z[CAST_WAVE];
    double reach[CAST_WAVE];
} karst_grid_rays;

/** The same for the `wanted` rays of a wave. Those beside them in a vector may be anything. The hits start as misses.
 */
typedef void karst_cast_wave_fn(const karst_terrain *terrain, const karst_grid_rays *rays, uint64_t wanted, bool any,
                                karst_grid_hit *hits);
KARST_DECLARE_KERNEL(karst_cast_wave);

/** These three are in world space, and do as karst_raycast() and the batch calls beside it. */
typedef bool karst_one_ray_fn(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit);
KARST_DECLARE_KERNEL(karst_one_ray);

typedef size_t karst_many_rays_fn(const karst_terrain *terrain, const karst_ray *rays, size_t count, karst_hit *hits);
KARST_DECLARE_KERNEL(karst_many_rays);

typedef size_t karst_many_sights_fn(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                    size_t count, bool *clear);
KARST_DECLARE_KERNEL(karst_many_sights);

#endif
