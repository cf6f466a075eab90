#include "support/ray_sets.h"

#include "core/base/vec3.h"
#include "karst/query.h"
#include "support/harness.h"

static karst_vec3 to_floats(karst_vec3 v) {
    return (karst_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static karst_vec3 above_ground(const karst_terrain *terrain, double x, double z, double metres) {
    return (karst_vec3){x, karst_height_at(terrain, x, z) + metres, z};
}

/** False when the ray does not belong in the set, and another must be drawn. */
static bool draw_ray(const karst_terrain *terrain, bench_ray_kind kind, uint64_t *seed, karst_ray *ray) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double half = info->width / 2;
    const double x = bench_random(seed, -half, half);
    const double z = bench_random(seed, -half, half);
    const double heading = bench_random(seed, 0, 2 * KARST_PI);
    if (kind == RAYS_DOWN) {
        *ray = (karst_ray){{x, info->heights.high + 10, z}, {0, -1, 0}, info->heights.high - info->heights.low + 20};
    } else if (kind == RAYS_PICK) {
        const double pitch = bench_random(seed, 10, 60) * KARST_PI / 180;
        *ray = (karst_ray){above_ground(terrain, x, z, bench_random(seed, 100, 400)),
                           {sin(heading) * cos(pitch), -sin(pitch), cos(heading) * cos(pitch)},
                           4 * half};
    } else {
        const double away = bench_random(seed, 1, 1500);
        const karst_vec3 from = above_ground(terrain, x, z, 2);
        const karst_vec3 to = above_ground(terrain, x + sin(heading) * away, z + cos(heading) * away, 2);
        if (fabs(to.x) > half || fabs(to.z) > half) {
            return false;
        }
        *ray = (karst_ray){from, vec3_normalize(vec3_subtract(to, from)), vec3_length(vec3_subtract(to, from))};
    }
    *ray = (karst_ray){to_floats(ray->origin), to_floats(ray->direction), (float)ray->max_distance};
    return kind != RAYS_CLEAR || !karst_raycast(terrain, ray, NULL);
}

karst_ray *bench_rays(const karst_terrain *terrain, bench_ray_kind kind) {
    karst_ray *rays = bench_allocate(BENCH_RAYS, sizeof *rays);
    uint64_t seed = 2049 + (uint64_t)kind;
    for (size_t made = 0; made < BENCH_RAYS;) {
        made += draw_ray(terrain, kind, &seed, &rays[made]);
    }
    return rays;
}
