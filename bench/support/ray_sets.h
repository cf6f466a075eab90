/** The rays that the benchmarks cast over a square terrain at the origin. All but a camera's are in random order. */
#ifndef KARST_BENCH_SUPPORT_RAY_SETS_H
#define KARST_BENCH_SUPPORT_RAY_SETS_H

#include "karst/ray.h"

enum { BENCH_RAYS = 200000 };

typedef enum bench_ray_kind {
    RAYS_DOWN,  /**< Straight down, from above everything. */
    RAYS_PICK,  /**< From 100 to 400 m above the ground, pitched 10 to 60 degrees. */
    RAYS_GRAZE, /**< From 2 m above the ground to 2 m above a point up to 1.5 km away. */
    RAYS_CLEAR, /**< Those of the grazing rays that hit nothing. */
    RAYS_SHOT,  /**< From an eye 1.7 m above the ground to another up to 300 m away. */
    RAYS_WHEEL, /**< 1 m long, from 0.6 m up and within 100 m of the centre, leaning up to 15 degrees from straight
                   down. */
    RAYS_CAMERA /**< Row by row, the pixels of four pictures, 60 degrees wide, from 2 to 100 m above the ground. */
} bench_ray_kind;

/** BENCH_RAYS rays whose numbers floats hold exactly, so that every library casts the same. The caller frees them. */
karst_ray *bench_rays(const karst_terrain *terrain, bench_ray_kind kind);

/** Whether two hits have the same numbers, to the last digit. */
bool bench_same_hit(const karst_hit *a, const karst_hit *b);

#endif
