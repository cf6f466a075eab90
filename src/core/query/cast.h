/** The ray kernel. */
#ifndef KARST_CORE_QUERY_CAST_H
#define KARST_CORE_QUERY_CAST_H

#include "core/base/kernel.h"
#include "karst/terrain.h"

/** A finite ray in grid space: X and Z in cells, Y in local metres. Its parameter runs from 0 to `reach`. */
typedef struct karst_grid_ray {
    karst_vec3 origin, direction;
    double reach;
} karst_grid_ray;

typedef struct karst_grid_hit {
    double t;
    bool hit, inside;
} karst_grid_hit;

/** The most rays in one call. */
enum { CAST_WAVE = 64 };

/** Finds each ray's first solid point. With `any` it stops at the first proof of one, and only `hit` is meaningful. */
typedef void karst_cast_fn(const karst_terrain *terrain, const karst_grid_ray *rays, size_t count, bool any,
                           karst_grid_hit *hits);
KARST_DECLARE_KERNEL(karst_cast);

#endif
