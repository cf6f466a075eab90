#include "core/base/vec3.h"
#include "core/support/ground.h"

/** A ray in grid space, and the part of it still in play. */
typedef struct ray_span {
    karst_vec3 origin, direction;
    double from, to;
} ray_span;

/** Keeps the part where dot(normal, p) <= limit. */
static ray_span keep_below(ray_span s, karst_vec3 normal, double limit) {
    const double excess = vec3_dot(normal, s.origin) - limit;
    const double rate = vec3_dot(normal, s.direction);
    s.from = rate < 0 ? fmax(s.from, -excess / rate) : rate == 0 && excess > 0 ? INFINITY : s.from;
    s.to = rate > 0 ? fmin(s.to, -excess / rate) : s.to;
    return s;
}

static double clearance(const ground *land, ray_span s, double t, double lift) {
    const karst_vec3 p = vec3_along(s.origin, s.direction, t);
    return p.y - lift - ground_height(land, land->surface, p.x, p.z);
}

/** Within one cell the clearance is a parabola, or two lines: find its lowest point, then bisect. */
static double first_below(const ground *land, ray_span s, int x, int z, double lift) {
    const double ends[3] = {clearance(land, s, s.from, lift), clearance(land, s, (s.from + s.to) / 2, lift),
                            clearance(land, s, s.to, lift)};
    const double turn =
        land->surface == KARST_SURFACE_BILINEAR
            ? (s.from + s.to) / 2 + (s.to - s.from) / 4 * (ends[0] - ends[2]) / (ends[0] - 2 * ends[1] + ends[2])
            : (x + z + 1 - s.origin.x - s.origin.z) / (s.direction.x + s.direction.z);
    double below = turn > s.from && turn < s.to && clearance(land, s, turn, lift) <= 0 ? turn : s.to;
    if (ends[0] <= 0 || clearance(land, s, below, lift) > 0) {
        return ends[0] <= 0 ? s.from : INFINITY;
    }
    for (int i = 0; i < 60; i++) {
        const double middle = (s.from + below) / 2;
        *(clearance(land, s, middle, lift) <= 0 ? &below : &s.from) = middle;
    }
    return below;
}

/** Tries every cell near the ray, on ground that is raised by `lift`. */
static double brute_force(const ground *land, double lowest, const karst_ray *ray, double lift) {
    const karst_vec3 origin = ground_to_grid(land, ray->origin);
    const karst_vec3 ahead = ground_to_grid(land, vec3_along(ray->origin, vec3_normalize(ray->direction), 1024));
    ray_span whole = {origin, vec3_scale(vec3_subtract(ahead, origin), 1.0 / 1024), 0,
                      fmin(ray->max_distance + lift, 1e5)};
    whole = keep_below(whole, (karst_vec3){0, -1, 0}, (whole.direction.y < 0 ? 2 * fabs(lift) : 0) - lowest);
    const double wider = fmax(lift, 0) / 1000;
    double nearest = INFINITY;
    for (int z = 0; z + 1 < land->samples_z; z++) {
        const ray_span row =
            keep_below(keep_below(whole, (karst_vec3){0, 0, 1}, z + 1 + wider), (karst_vec3){0, 0, -1}, wider - z);
        const double ends[2] = {origin.x + whole.direction.x * row.from, origin.x + whole.direction.x * row.to};
        const double last = row.from <= row.to ? fmin(fmax(ends[0], ends[1]) + 1, land->samples_x - 2) : -1;
        for (int x = (int)clamp_double(fmin(ends[0], ends[1]) - 2, 0, land->samples_x); x <= last; x++) {
            const ray_span cell =
                keep_below(keep_below(row, (karst_vec3){1, 0, 0}, x + 1 + wider), (karst_vec3){-1, 0, 0}, wider - x);
            if (cell.from <= cell.to && !land->holes[z * (land->samples_x - 1) + x]) {
                nearest = fmin(nearest, first_below(land, cell, x, z, lift));
            }
        }
    }
    return nearest;
}

/** The answer must lie between those for slightly higher and slightly lower ground. Returns the number of hits. */
static size_t check_rays(const ground *land, const karst_ray *rays, size_t count) {
    const double lowest = ground_lowest(land);
    karst_hit *hits = calloc(count, sizeof *hits);
    const size_t hit_count = karst_raycast_batch(land->terrain, rays, count, hits);
    for (size_t i = 0; i < count; i++) {
        karst_hit hit;
        assert_int_equal(karst_raycast(land->terrain, &rays[i], &hit), hits[i].hit);
        assert_true(hit.inside == hits[i].inside && hit.distance == hits[i].distance &&
                    hit.normal.x == hits[i].normal.x);
        assert_int_equal(karst_raycast(land->terrain, &rays[i], NULL), hit.hit);
        const double distance = hit.hit ? hit.distance : INFINITY;
        const double soonest = brute_force(land, lowest, &rays[i], 1e-8);
        const double latest = brute_force(land, lowest, &rays[i], -1e-8);
        require(distance >= soonest - 1e-5 && distance <= latest + 1e-5, "ray %zu: %.12g is not from %.12g to %.12g", i,
                distance, soonest, latest);
        if (hit.hit) {
            const karst_vec3 expected = vec3_along(rays[i].origin, vec3_normalize(rays[i].direction), hit.distance);
            assert_near(vec3_length(vec3_subtract(hit.point, expected)), 0, 1e-9);
            assert_near(vec3_length(vec3_subtract(hit.normal, karst_normal_at(land->terrain, expected.x, expected.z))),
                        0, 1e-7);
            assert_true(hit.inside || fabs(karst_height_at(land->terrain, expected.x, expected.z) - expected.y) < 1e-6);
        }
    }
    free(hits);
    return hit_count;
}

static karst_ray random_ray(const ground *land, uint64_t *seed) {
    const karst_vec3 origin = ground_random_point(land, seed, 3, -4, random_int(seed, 0, 1) ? 6 : 80);
    const karst_vec3 toward = vec3_subtract(ground_random_point(land, seed, 3, -2, 3), origin);
    const bool vertical = random_int(seed, 0, 7) == 0;
    return (karst_ray){origin, vertical ? (karst_vec3){0, toward.y, 0} : toward,
                       random_int(seed, 0, 1) ? INFINITY : vec3_length(toward)};
}

TEST(agrees_with_brute_force) {
    uint64_t seed = 11;
    size_t hits = 0;
    karst_ray rays[150];
    const int sizes[][2] = {{2, 2}, {3, 40}, {37, 18}, {66, 65}, {257, 9}, {300, 270}, {1100, 5}, {4, 4200}};
    for (int round = 0; round < 96; round++) {
        ground land = ground_make(&seed, round / 8 % GROUND_SHAPES, sizes[round % 8][0], sizes[round % 8][1]);
        ground_vary(&land, &seed);
        karst_host host = karst_host_default();
        host.baseline_kernels = round % 3 == 0;
        karst_terrain_desc desc = ground_desc(&land);
        desc.host = &host;
        ground_build(&land, &desc);
        for (size_t i = 0; i < COUNT(rays); i++) {
            rays[i] = random_ray(&land, &seed);
        }
        hits += check_rays(&land, rays, COUNT(rays));
        ground_release(&land);
    }
    assert_in_range(hits, 96 * COUNT(rays) / 3, 96 * COUNT(rays) * 9 / 10);
}

/** Runs of neighbours share their way down the tree, and short rays need none. Runs start anywhere in a batch. */
TEST(fans_and_short_rays_agree_with_brute_force) {
    uint64_t seed = 18;
    size_t hits = 0;
    karst_ray rays[203];
    for (int round = 0; round < 24; round++) {
        ground land = ground_make(&seed, round % GROUND_SHAPES, round % 3 ? 40 : 600, random_int(&seed, 3, 40));
        ground_vary(&land, &seed);
        karst_host host = karst_host_default();
        host.baseline_kernels = round % 5 == 0;
        karst_terrain_desc desc = ground_desc(&land);
        desc.host = &host;
        ground_build(&land, &desc);
        for (size_t i = 0; i < COUNT(rays);) {
            karst_ray ray = random_ray(&land, &seed);
            const karst_vec3 turn = {random_between(&seed, -0.1, 0.1), random_between(&seed, -0.1, 0.1), 0.05};
            for (int run = random_int(&seed, 8, 30); run > 0 && i < COUNT(rays); run--) {
                ray.direction = vec3_add(ray.direction, turn);
                rays[i++] = ray;
            }
            for (int run = 0; run < 10 && i < COUNT(rays); run++) {
                rays[i++] = (karst_ray){ground_random_point(&land, &seed, 1, -0.1, 0.8),
                                        {random_between(&seed, -0.5, 0.5), -1, random_between(&seed, -0.5, 0.5)},
                                        random_between(&seed, 0, 2)};
            }
        }
        hits += check_rays(&land, rays, COUNT(rays));
        ground_release(&land);
    }
    assert_in_range(hits, 24 * COUNT(rays) / 3, 24 * COUNT(rays) * 9 / 10);
}

/** Tight fans on solid triangles test their cells side by side. One ray of some does not move along X. */
TEST(tight_fans_agree_with_brute_force) {
    uint64_t seed = 20;
    size_t hits = 0;
    karst_ray rays[256];
    for (int round = 0; round < GROUND_SHAPES; round++) {
        ground land = ground_make(&seed, round, 43, 30);
        land.surface = KARST_SURFACE_TRIANGLES;
        ground_build(&land, NULL);
        for (size_t i = 0; i < COUNT(rays); i += 16) {
            karst_ray ray = random_ray(&land, &seed);
            ray.direction.x = i % 64 == 0 ? -0.25 : ray.direction.x;
            for (size_t k = 0; k < 16; k++) {
                rays[i + k] = ray;
                rays[i + k].direction.x += (double)k / 16;
            }
        }
        hits += check_rays(&land, rays, COUNT(rays));
        ground_release(&land);
    }
    assert_in_range(hits, GROUND_SHAPES * COUNT(rays) / 3, GROUND_SHAPES * COUNT(rays) - 1);
}

TEST(finds_ground_along_edges_and_through_vertices) {
    uint64_t seed = 12;
    karst_ray rays[400];
    for (int round = 0; round < 2 * GROUND_SHAPES; round++) {
        ground land = ground_make(&seed, round / 2, 259, 33);
        land.surface = round % 2 ? KARST_SURFACE_BILINEAR : KARST_SURFACE_TRIANGLES;
        ground_build(&land, NULL);
        for (size_t i = 0; i < COUNT(rays); i++) {
            const int x = random_int(&seed, 0, 1) ? random_int(&seed, 0, 258) : random_int(&seed, 254, 258);
            const int z = random_int(&seed, 0, 32);
            const karst_vec3 vertex = ground_to_world(&land, (karst_vec3){x, ground_sample(&land, x, z), z});
            const karst_vec3 direction = {random_int(&seed, -1, 1), -0.25 * random_int(&seed, 1, 8),
                                          random_int(&seed, -1, 1)};
            rays[i] = (karst_ray){vec3_along(vertex, direction, -16), direction, INFINITY};
        }
        // A ray may only brush a spike's tip, but it cannot miss a plain.
        assert_true(check_rays(&land, rays, COUNT(rays)) >= (round / 2 == GROUND_FLAT ? 360 : 300));
        ground_release(&land);
    }
}

TEST(a_level_ray_meets_a_one_sample_spike) {
    uint64_t seed = 13;
    ground land = ground_make(&seed, GROUND_FLAT, 5001, 3);
    const double base = land.heights[0];
    land.heights[5001 + 4800] += 10;
    ground_build(&land, NULL);
    karst_hit hit;
    assert_true(karst_raycast(land.terrain, &(karst_ray){{-2500, base + 9.99, 0}, {1, 0, 0}, INFINITY}, &hit));
    assert_near(hit.distance, 4799.999, 1e-9);
    assert_false(hit.inside);
    assert_false(karst_raycast(land.terrain, &(karst_ray){{-2500, base + 10.01, 0}, {1, 0, 0}, INFINITY}, &hit));
    assert_false(karst_raycast(land.terrain, &(karst_ray){{-2500, base + 9.99, 0}, {1, 0, 0}, 4799.99}, &hit));
    ground_release(&land);
}

TEST(flags_rays_that_start_in_or_enter_solid_ground) {
    uint64_t seed = 14;
    ground land = ground_make(&seed, GROUND_FLAT, 11, 11);
    for (int i = 0; i < 11 * 11; i++) {
        land.heights[i] = i == 0 ? 0 : 5;
    }
    land.holes[7 * 10 + 7] = 255;
    ground_build(&land, NULL);
    const struct {
        karst_ray ray;
        double distance;
        bool inside;
    } cases[] = {{{{1, 2, 1}, {1, 0.1, 0}, 9}, 0, true},       {{{-8, 2, 1}, {1, 0, 0}, 9}, 3, true},
                 {{{1, -4, 1}, {0, 1, 0}, 9}, 4, true},        {{{-3, -4, 1}, {3, 4, 0}, 9}, 5, true},
                 {{{2.5, 2, 2.5}, {1, 0, 0}, 9}, 0.5, true},   {{{0, 9, 0}, {3, -4, 0}, 5}, 5, false},
                 {{{2.5, 9, 2.5}, {0, -1, 0}, 99}, -1, false}, {{{1, -1, 1}, {1, -1, 0}, 9}, -1, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        karst_hit hit;
        assert_int_equal(karst_raycast(land.terrain, &cases[i].ray, &hit), cases[i].distance >= 0);
        assert_near(hit.distance, fmax(cases[i].distance, 0), 1e-12);
        assert_int_equal(hit.inside, cases[i].inside);
    }
    ground_release(&land);
}

TEST(line_of_sight_agrees_with_brute_force) {
    uint64_t seed = 15;
    enum { LINES = 200 };
    size_t clear_count = 0;
    for (int round = 0; round < 24; round++) {
        ground land = ground_make(&seed, round % GROUND_SHAPES, random_int(&seed, 2, 300), random_int(&seed, 2, 90));
        ground_vary(&land, &seed);
        ground_build(&land, NULL);
        karst_vec3 from[LINES];
        karst_vec3 to[LINES];
        bool clear[LINES];
        for (int i = 0; i < LINES; i++) {
            from[i] = ground_random_point(&land, &seed, 2, -1, 12);
            to[i] = ground_random_point(&land, &seed, 2, -1, 12);
        }
        clear_count += karst_line_of_sight_batch(land.terrain, from, to, LINES, clear);
        const double lowest = ground_lowest(&land);
        for (int i = 0; i < LINES; i++) {
            const karst_vec3 line = vec3_subtract(to[i], from[i]);
            assert_int_equal(clear[i],
                             isinf(brute_force(&land, lowest, &(karst_ray){from[i], line, vec3_length(line)}, 1e-9)));
            assert_int_equal(karst_line_of_sight(land.terrain, from[i], to[i]), clear[i]);
        }
        ground_release(&land);
    }
    assert_in_range(clear_count, 24 * LINES / 5, 24 * LINES * 4 / 5);
}

TEST(a_hit_does_not_depend_on_the_rest_of_the_terrain) {
    uint64_t seed = 16;
    ground land = ground_make(&seed, GROUND_HILLS, 300, 300);
    karst_ray rays[300];
    karst_hit before[COUNT(rays)];
    karst_hit after[COUNT(rays)];
    for (size_t i = 0; i < COUNT(rays); i++) {
        rays[i] =
            (karst_ray){ground_random_point(&land, &seed, -100, 20, 60), {0.3, -1, random_between(&seed, -1, 1)}, 500};
    }
    ground_build(&land, NULL);
    assert_int_equal(karst_raycast_batch(land.terrain, rays, COUNT(rays), before), COUNT(rays));
    land.heights[0] = 3000;
    land.heights[1] = -3000;
    ground_build(&land, NULL);
    karst_raycast_batch(land.terrain, rays, COUNT(rays), after);
    for (size_t i = 0; i < COUNT(rays); i++) {
        assert_near(after[i].distance, before[i].distance, 0);
    }
    ground_release(&land);
}

TEST(odd_numbers_miss_or_hit_but_never_hang) {
    uint64_t seed = 17;
    ground land = ground_make(&seed, GROUND_HILLS, 1030, 40);
    ground_build(&land, NULL);
    const double odd[] = {0, -0.0, 1, -7, 200, 1e-320, -1e-200, 1e-17, 3e15, -9e16, 1e300, INFINITY, -INFINITY, NAN};
    for (int round = 0; round < 60000; round++) {
        double n[8];
        for (int i = 0; i < 8; i++) {
            n[i] = odd[random_int(&seed, 0, random_int(&seed, 0, 1) ? 4 : COUNT(odd) - 1)];
        }
        const karst_ray ray = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6]};
        const bool is_ray = vec3_is_finite(ray.origin) && vec3_is_finite(ray.direction) && n[6] >= 0 &&
                            (n[3] != 0 || n[4] != 0 || n[5] != 0);
        karst_hit hit;
        if (karst_raycast(land.terrain, &ray, &hit) ||
            (round % 16 == 0 && karst_sweep_sphere(land.terrain, &ray, n[7], &hit))) {
            assert_true(is_ray && hit.distance >= 0 && hit.distance <= n[6] && vec3_is_finite(hit.point) &&
                        vec3_is_finite(hit.normal));
        }
        const bool clear = karst_line_of_sight(land.terrain, ray.origin, ray.direction);
        assert_true(clear || (vec3_is_finite(ray.origin) && vec3_is_finite(ray.direction)));
    }
    karst_hit hit;
    assert_true(karst_raycast(land.terrain, &(karst_ray){{0, 200, 0}, {1e-300, -1e-300, 0}, INFINITY}, &hit));
    assert_near(hit.point.x, 200 - hit.point.y, 1e-9);
    assert_int_equal(karst_raycast_batch(land.terrain, NULL, 0, NULL), 0);
    assert_int_equal(karst_line_of_sight_batch(land.terrain, NULL, NULL, 0, NULL), 0);
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force),
                                       cmocka_unit_test(fans_and_short_rays_agree_with_brute_force),
                                       cmocka_unit_test(tight_fans_agree_with_brute_force),
                                       cmocka_unit_test(finds_ground_along_edges_and_through_vertices),
                                       cmocka_unit_test(a_level_ray_meets_a_one_sample_spike),
                                       cmocka_unit_test(flags_rays_that_start_in_or_enter_solid_ground),
                                       cmocka_unit_test(line_of_sight_agrees_with_brute_force),
                                       cmocka_unit_test(a_hit_does_not_depend_on_the_rest_of_the_terrain),
                                       cmocka_unit_test(odd_numbers_miss_or_hit_but_never_hang)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
