/** The rays that the benchmarks cast, in random order, over a square terrain at the origin. */
#ifndef KARST_BENCH_SUPPORT_RAY_SETS_H
#define KARST_BENCH_SUPPORT_RAY_SETS_H

#include "karst/ray.h"

enum { BENCH_RAYS = 200000 };

typedef enum bench_ray_kind {
    RAYS_DOWN,  /**< Straight down, from above everything. */
    RAYS_PICK,  /**< From 100 to 400 m above the ground, pitched 10 to 60 degrees. */
    RAYS_GRAZE, /**< From 2 m above the ground to 2 m above a point up to 1.5 km away. */
    RAYS_CLEAR  /**< Those of the grazing rays that hit nothing. */
} bench_ray_kind;

/** BENCH_RAYS rays whose numbers floats hold exactly, so that every library casts the same. The caller frees them. */
karst_ray *bench_rays(const karst_terrain *terrain, bench_ray_kind kind);

#endif
