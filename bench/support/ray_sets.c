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

static karst_vec3 heading_down(double heading, double pitch_degrees) {
    const double pitch = pitch_degrees * KARST_PI / 180;
    return (karst_vec3){sin(heading) * cos(pitch), -sin(pitch), cos(heading) * cos(pitch)};
}

static karst_ray camera_ray(const karst_terrain *terrain, size_t index) {
    enum { COLUMNS = 250, ROWS = 200 };
    static const double EYE_HEIGHTS[BENCH_RAYS / COLUMNS / ROWS] = {2, 10, 30, 100};
    const size_t picture = index / COLUMNS / ROWS;
    const double width = karst_terrain_get_info(terrain)->width;
    const double heading = 0.4 + 1.7 * (double)picture;
    const karst_vec3 eye =
        above_ground(terrain, -sin(heading) * width / 5, -cos(heading) * width / 5, EYE_HEIGHTS[picture]);
    const karst_vec3 ahead = heading_down(heading, 15);
    const karst_vec3 right = heading_down(heading + KARST_PI / 2, 0);
    const karst_vec3 down = heading_down(heading, 105);
    const double pixel = 2 * tan(KARST_PI / 6) / COLUMNS;
    const karst_vec3 in_row = vec3_along(ahead, down, pixel * ((double)(index / COLUMNS % ROWS) - ROWS / 2.0));
    return (karst_ray){
        eye, vec3_normalize(vec3_along(in_row, right, pixel * ((double)(index % COLUMNS) - COLUMNS / 2.0))), 2 * width};
}

/** False when the ray does not belong in the set, and another must be drawn. */
static bool draw_ray(const karst_terrain *terrain, bench_ray_kind kind, size_t index, uint64_t *seed, karst_ray *ray) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double half = info->width / 2;
    const double x = bench_random(seed, -half, half);
    const double z = bench_random(seed, -half, half);
    const double heading = bench_random(seed, 0, 2 * KARST_PI);
    if (kind == RAYS_DOWN) {
        *ray = (karst_ray){{x, info->heights.high + 10, z}, {0, -1, 0}, info->heights.high - info->heights.low + 20};
    } else if (kind == RAYS_PICK) {
        const karst_vec3 direction = heading_down(heading, bench_random(seed, 10, 60));
        *ray = (karst_ray){above_ground(terrain, x, z, bench_random(seed, 100, 400)), direction, 4 * half};
    } else if (kind == RAYS_WHEEL) {
        *ray = (karst_ray){above_ground(terrain, x / half * 100, z / half * 100, 0.6),
                           heading_down(heading, bench_random(seed, 75, 90)), 1};
    } else if (kind == RAYS_CAMERA) {
        *ray = camera_ray(terrain, index);
    } else {
        const double away = bench_random(seed, 1, kind == RAYS_SHOT ? 300 : 1500);
        const double eye = kind == RAYS_SHOT ? 1.7 : 2;
        const karst_vec3 from = above_ground(terrain, x, z, eye);
        const karst_vec3 to = above_ground(terrain, x + sin(heading) * away, z + cos(heading) * away, eye);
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
        made += draw_ray(terrain, kind, made, &seed, &rays[made]);
    }
    return rays;
}

bool bench_same_hit(const karst_hit *a, const karst_hit *b) {
    return a->hit == b->hit && a->inside == b->inside && a->distance == b->distance && vec3_equal(a->point, b->point) &&
           vec3_equal(a->normal, b->normal);
}
