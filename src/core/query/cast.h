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
    bool inside;
} karst_grid_hit;

/** Finds the first solid point. With no `hit` to fill, it stops at the first proof that there is one. */
typedef bool karst_cast_fn(const karst_terrain *terrain, const karst_grid_ray *ray, karst_grid_hit *hit);
KARST_DECLARE_KERNEL(karst_cast);

#endif
