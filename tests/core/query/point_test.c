#include "core/base/vec3.h"
#include "core/query/point.h"
#include "core/support/ground.h"
#include "support/watched_host.h"

static karst_vec3 bilinear_point(const ground *land, double x, double z) {
    x = fmin(fmax(x, 0), land->samples_x - 1);
    z = fmin(fmax(z, 0), land->samples_z - 1);
    return ground_to_world(land, (karst_vec3){x, ground_height(land, KARST_SURFACE_BILINEAR, x, z), z});
}

/** Across the chords that join the neighbours on each side, in world space. */
static karst_vec3 expected_normal(const ground *land, double x, double z) {
    x = fmin(fmax(x, 0), land->samples_x - 1);
    z = fmin(fmax(z, 0), land->samples_z - 1);
    return vec3_normalize(vec3_cross(vec3_subtract(bilinear_point(land, x, z + 1), bilinear_point(land, x, z - 1)),
                                     vec3_subtract(bilinear_point(land, x + 1, z), bilinear_point(land, x - 1, z))));
}

static ground random_ground(uint64_t *seed, int round) {
    const int sizes[][2] = {{2, 2}, {9, 3}, {257, 20}, {30, 258}, {520, 300}};
    ground land = ground_make(seed, round % GROUND_SHAPES, sizes[round % 5][0], sizes[round % 5][1]);
    ground_vary(&land, seed);
    ground_build(&land, NULL);
    return land;
}

TEST(points_agree_with_the_formulas_under_any_transform) {
    uint64_t seed = 31;
    enum { POINTS = 400 };
    for (int round = 0; round < 20; round++) {
        ground land = random_ground(&seed, round);
        karst_vec2 points[POINTS];
        double heights[POINTS];
        double slopes[POINTS];
        karst_vec3 normals[POINTS];
        bool holes[POINTS];
        for (int i = 0; i < POINTS; i++) {
            const karst_vec3 point = ground_random_point(&land, &seed, 2, 0, 0);
            points[i] = (karst_vec2){point.x, point.z};
        }
        karst_height_at_batch(land.terrain, points, POINTS, heights);
        karst_normal_at_batch(land.terrain, points, POINTS, normals);
        karst_slope_at_batch(land.terrain, points, POINTS, slopes);
        karst_hole_at_batch(land.terrain, points, POINTS, holes);
        for (int i = 0; i < POINTS; i++) {
            const karst_vec3 world = {points[i].x, heights[i], points[i].z};
            const karst_vec3 grid = ground_to_grid(&land, world);
            const karst_vec3 normal = expected_normal(&land, grid.x, grid.z);
            assert_near(grid.y, ground_height(&land, land.surface, grid.x, grid.z), 1e-9);
            assert_near(karst_height_at(land.terrain, world.x, world.z), heights[i], 0);
            assert_near(vec3_length(vec3_subtract(normals[i], normal)), 0, 1e-9);
            const karst_vec3 single = karst_normal_at(land.terrain, world.x, world.z);
            const karst_vec3 general = karst_normal_anywhere(land.terrain, world.x, world.z);
            assert_memory_equal(&single, &normals[i], sizeof single);
            assert_memory_equal(&general, &normals[i], sizeof general);
            assert_near(karst_height_anywhere(land.terrain, world.x, world.z), heights[i], 0);
            assert_near(slopes[i], atan2(hypot(normal.x, normal.z), normal.y) * 180 / M_PI, 1e-7);
            const int cell = (int)fmin(fmax(grid.z, 0), land.samples_z - 2) * (land.samples_x - 1) +
                             (int)fmin(fmax(grid.x, 0), land.samples_x - 2);
            assert_int_equal(holes[i], land.holes[cell] != 0);
            assert_near(karst_point_to_sample(land.terrain, world.x, world.z).z, grid.z, 1e-9);
            assert_near(vec3_length(vec3_subtract(karst_sample_to_world(land.terrain, grid.x, grid.z), world)), 0,
                        1e-8);
            const karst_vec3 local = karst_point_to_local(land.terrain, world);
            assert_near(local.x, (grid.x - (land.samples_x - 1) / 2.0) * land.spacing_x, 1e-9);
            assert_near(vec3_length(vec3_subtract(karst_point_to_world(land.terrain, local), world)), 0, 1e-9);
        }
        ground_release(&land);
    }
}

TEST(a_quarter_turn_puts_the_north_edge_in_the_east) {
    uint64_t seed = 32;
    ground land = ground_make(&seed, GROUND_FLAT, 2, 5);
    memcpy(land.heights, (float[]){0, 0, 1, 1, 2, 2, 3, 3, 4, 4}, 10 * sizeof(float));
    land.transform = (karst_transform){{100, 10, 0}, {1, 2, 3}, 90};
    ground_build(&land, NULL);
    assert_near(karst_height_at(land.terrain, 106, 0), 18, 0);
    const karst_box bounds = karst_terrain_bounds(land.terrain);
    const karst_box expected = {{94, 10, -0.5}, {106, 18, 0.5}};
    assert_memory_equal(&bounds, &expected, sizeof bounds);
    karst_error error;
    assert_int_equal(karst_terrain_set_transform(land.terrain, &(karst_transform){.yaw = 1}, &error), KARST_INVALID);
    assert_contains(error.message, "scale");
    ground_release(&land);
}

static void include_point(const ground *land, double x, double z, karst_range *range) {
    const karst_vec3 grid = ground_to_grid(land, (karst_vec3){x, 0, z});
    const double y = ground_to_world(land, (karst_vec3){0, ground_height(land, land->surface, grid.x, grid.z), 0}).y;
    *range = (karst_range){fmin(range->low, y), fmax(range->high, y)};
}

TEST(height_range_is_that_of_the_samples_within_and_a_fine_outline) {
    uint64_t seed = 33;
    for (int round = 0; round < 40; round++) {
        ground land = ground_make(&seed, round % 2 ? GROUND_ROUGH : GROUND_HILLS, random_int(&seed, 2, 60),
                                  random_int(&seed, 2, 60));
        ground_vary(&land, &seed);
        ground_build(&land, NULL);
        for (int i = 0; i < 4; i++) {
            const karst_vec3 a = ground_random_point(&land, &seed, 5, 0, 0);
            const double size = i % 2 ? 3 : 60;
            const karst_vec2 b = {a.x + random_between(&seed, 0, size), a.z + random_between(&seed, 0, size)};
            karst_range expected = {INFINITY, -INFINITY};
            for (int k = 0; k < land.samples_x * land.samples_z; k++) {
                const div_t at = div(k, land.samples_x);
                const karst_vec3 p = ground_to_world(&land, (karst_vec3){at.rem, 0, at.quot});
                include_point(&land, fmin(fmax(p.x, a.x), b.x), fmin(fmax(p.z, a.z), b.z), &expected);
            }
            enum { STEPS = 4000 };
            for (int k = 0; k <= 2 * STEPS + 1; k++) {
                const double t = (double)(k >> 1) / STEPS;
                include_point(&land, mix(a.x, b.x, t), k % 2 ? a.z : b.z, &expected);
                include_point(&land, k % 2 ? a.x : b.x, mix(a.z, b.z, t), &expected);
            }
            karst_range range;
            karst_height_range_batch(land.terrain, &b, &(karst_vec2){a.x, a.z}, 1, &range);
            const double missed = size / STEPS * 20;
            assert_true(range.low <= expected.low + 1e-9 && range.low > expected.low - missed);
            assert_true(range.high >= expected.high - 1e-9 && range.high < expected.high + missed);
        }
        const karst_range all =
            karst_height_range(land.terrain, (karst_vec2){-1e308, -1e308}, (karst_vec2){1e308, 1e308});
        assert_near(all.low, ground_to_world(&land, (karst_vec3){0, ground_lowest(&land), 0}).y, 1e-9);
        ground_release(&land);
    }
}

TEST(maps_and_sample_ranges_read_any_region) {
    uint64_t seed = 34;
    static float heights[300 * 300];
    static float normals[300 * 300 * 3];
    static uint8_t holes[300 * 300];
    for (int round = 0; round < 40; round++) {
        ground land = random_ground(&seed, round);
        land.transform = (karst_transform){.scale = {1, 1, 1}};
        const karst_region region = {random_int(&seed, -9, land.samples_x), random_int(&seed, -9, land.samples_z),
                                     random_int(&seed, 1, 300), random_int(&seed, 1, round % 2 ? 2 : 60)};
        const int step = round % 3 ? 1 : random_int(&seed, 2, 7);
        karst_read_heights(land.terrain, region, step, heights);
        karst_read_normals(land.terrain, region, step, normals);
        karst_read_holes(land.terrain, region, step, holes);
        karst_range expected = {INFINITY, -INFINITY};
        size_t i = 0;
        for (int z = region.z; z < region.z + region.depth; z++) {
            for (int x = region.x; x < region.x + region.width; x++) {
                const double height = ground_sample(&land, x, z);
                expected = (karst_range){fmin(expected.low, height), fmax(expected.high, height)};
                if ((x - region.x) % step == 0 && (z - region.z) % step == 0) {
                    assert_near(heights[i], height, 0);
                    assert_near(normals[3 * i + 2], expected_normal(&land, x, z).z, 1e-6);
                    assert_int_equal(holes[i++], land.holes[clamp_int(z, 0, land.samples_z - 2) * (land.samples_x - 1) +
                                                            clamp_int(x, 0, land.samples_x - 2)]);
                }
            }
        }
        const karst_range range = karst_sample_range(land.terrain, region);
        assert_memory_equal(&range, &expected, sizeof range);
        ground_release(&land);
    }
}

TEST(coordinates_that_are_not_finite_have_defined_answers) {
    uint64_t seed = 35;
    ground land = ground_make(&seed, GROUND_HILLS, 9, 9);
    memset(land.holes, 255, 64);
    ground_build(&land, NULL);
    const double odd[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(odd); i++) {
        float weight = 1;
        karst_weights_at(land.terrain, 0, odd[i], &weight);
        assert_near(weight, 0, 0);
        assert_true(isnan(karst_height_at(land.terrain, odd[i], 0)) && isnan(karst_slope_at(land.terrain, 0, odd[i])));
        assert_true(isnan(karst_normal_at(land.terrain, odd[i], odd[i]).y));
        assert_true(isnan(karst_height_range(land.terrain, (karst_vec2){0, 0}, (karst_vec2){odd[i], 1}).high));
        assert_false(karst_hole_at(land.terrain, odd[i], 0));
    }
    assert_near(karst_height_at(land.terrain, 1e308, -1e308), ground_sample(&land, 8, 0), 0);
    karst_height_at_batch(land.terrain, NULL, 0, NULL);
    ground_release(&land);
}

TEST(queries_allocate_nothing) {
    uint64_t seed = 36;
    watched_host watched;
    watch_host(&watched);
    ground land = ground_make(&seed, GROUND_HILLS, 300, 300);
    karst_terrain_desc desc = ground_desc(&land);
    desc.host = &watched.host;
    desc.layer_count = 2;
    ground_build(&land, &desc);
    const long allocations = watched.allocations;
    assert_true(allocations > 0);
    for (int i = 0; i < 100; i++) {
        const karst_vec3 ends[2] = {ground_random_point(&land, &seed, 0, 1, 9),
                                    ground_random_point(&land, &seed, 0, 1, 9)};
        const karst_vec2 at = {ends[0].x, ends[0].z};
        const karst_ray rays[2] = {{ends[0], {1, -0.2, 0.3}, 500}, {ends[1], {-1, -0.1, 0}, 500}};
        karst_hit hits[2];
        float floats[64];
        bool clear[2];
        karst_height_at(land.terrain, at.x, at.z);
        karst_normal_at(land.terrain, at.x, at.z);
        karst_slope_at(land.terrain, at.x, at.z);
        karst_weights_at_batch(land.terrain, &at, 1, floats);
        karst_layer_at(land.terrain, at.x, at.z);
        karst_height_range(land.terrain, at, (karst_vec2){ends[1].x, ends[1].z});
        karst_raycast(land.terrain, rays, hits);
        karst_raycast_batch(land.terrain, rays, 2, hits);
        karst_line_of_sight_batch(land.terrain, ends, ends, 2, clear);
        karst_sweep_capsule(land.terrain, rays, &(karst_capsule){{0, 1, 0}, 0.5}, hits);
        karst_read_heights(land.terrain, (karst_region){i, i, 8, 8}, 1, floats);
    }
    assert_int_equal(watched.allocations, allocations);
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(points_agree_with_the_formulas_under_any_transform),
                                       cmocka_unit_test(a_quarter_turn_puts_the_north_edge_in_the_east),
                                       cmocka_unit_test(height_range_is_that_of_the_samples_within_and_a_fine_outline),
                                       cmocka_unit_test(maps_and_sample_ranges_read_any_region),
                                       cmocka_unit_test(coordinates_that_are_not_finite_have_defined_answers),
                                       cmocka_unit_test(queries_allocate_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
