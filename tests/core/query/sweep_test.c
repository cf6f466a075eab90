#include "core/base/vec3.h"
#include "core/support/ground.h"

#include <string.h>

static double distance_to_axis(karst_vec3 point, karst_vec3 centre, karst_vec3 half_axis) {
    const karst_vec3 offset = vec3_subtract(point, centre);
    const double along = vec3_dot(offset, half_axis) / fmax(vec3_dot(half_axis, half_axis), 1e-30);
    return vec3_length(vec3_along(offset, half_axis, -fmin(fmax(along, -1), 1)));
}

/** How far a capsule whose centre has moved `t` is from a point. */
static double gap_at(const karst_ray *path, const karst_capsule *capsule, karst_vec3 point, double t) {
    return distance_to_axis(point, vec3_along(path->origin, path->direction, t), capsule->half_axis) - capsule->radius;
}

/** The least gap to a point on the way, which is convex in `t`. */
static double least_gap(const karst_ray *path, const karst_capsule *capsule, karst_vec3 point, double end) {
    const double nearest = fmin(fmax(vec3_dot(vec3_subtract(point, path->origin), path->direction), 0), end);
    if (gap_at(path, capsule, point, nearest) > 2 * vec3_length(capsule->half_axis) + 0.01) {
        return 1;
    }
    double start = 0;
    for (int i = 0; i < 36; i++) {
        const double third = (end - start) / 3;
        const bool earlier = gap_at(path, capsule, point, start + third) < gap_at(path, capsule, point, end - third);
        *(earlier ? &end : &start) += earlier ? -third : third;
    }
    return gap_at(path, capsule, point, start);
}

/** Dense points of the surface stand in for it: none may be passed through before the hit. */
static void assert_path_is_free(const ground *land, const karst_ray *path, const karst_capsule *capsule, double end) {
    enum { FINE = 6 };
    for (int z = 0; z < (land->samples_z - 1) * FINE; z++) {
        for (int x = 0; x < (land->samples_x - 1) * FINE; x++) {
            const double u = (double)x / FINE;
            const double v = (double)z / FINE;
            const karst_vec3 point =
                ground_to_world(land, (karst_vec3){u, ground_height(land, land->surface, u, v), v});
            if (!land->holes[z / FINE * (land->samples_x - 1) + x / FINE]) {
                require(least_gap(path, capsule, point, end) > -2e-4, "it passes through the ground at %g, %g", u, v);
            }
        }
    }
}

/** With the path free, a contact that lies on both the ground and the shape is the first one. */
static void assert_contact_is_real(const ground *land, const karst_ray *path, const karst_capsule *capsule,
                                   karst_hit hit) {
    const karst_vec3 grid = ground_to_grid(land, hit.point);
    const double above = grid.y - ground_height(land, land->surface, grid.x, grid.z);
    assert_true(above < 2e-4 && (hit.inside || above > -2e-4));
    assert_true(grid.x > -1e-6 && grid.x < land->samples_x - 1 + 1e-6 && grid.z > -1e-6 &&
                grid.z < land->samples_z - 1 + 1e-6);
    assert_near(gap_at(path, capsule, hit.point, hit.distance), 0, 1e-6);
    assert_near(gap_at(path, capsule, vec3_along(hit.point, hit.normal, capsule->radius), hit.distance),
                -capsule->radius, 1e-6);
}

TEST(agrees_with_dense_points_of_the_surface) {
    uint64_t seed = 21;
    int contacts = 0;
    int misses = 0;
    for (int round = 0; round < 32; round++) {
        ground land = ground_make(&seed, round % GROUND_SHAPES, random_int(&seed, 2, 20), random_int(&seed, 2, 9));
        ground_vary(&land, &seed);
        ground_build(&land, NULL);
        for (int i = 0; i < 24; i++) {
            const karst_vec3 origin = ground_random_point(&land, &seed, 2, 1, 14);
            const karst_vec3 toward = vec3_subtract(ground_random_point(&land, &seed, 2, -2, 5), origin);
            const karst_ray path = {origin, vec3_normalize(toward), vec3_length(toward)};
            karst_capsule capsule = {.radius = random_between(&seed, 0.1, 1.5)};
            capsule.half_axis.y = i % 3 > 0 ? random_between(&seed, -1, 1) : 0;
            capsule.half_axis.x = i % 3 > 1 ? random_between(&seed, -2, 2) : 0;
            karst_hit hit;
            karst_hit batched;
            karst_sweep_capsule_batch(land.terrain, &path, &capsule, 1, &batched);
            if (!karst_sweep_capsule(land.terrain, &path, &capsule, &hit)) {
                assert_path_is_free(&land, &path, &capsule, path.max_distance);
                misses++;
            } else if (hit.distance > 0) {
                assert_path_is_free(&land, &path, &capsule, hit.distance);
                assert_contact_is_real(&land, &path, &capsule, hit);
                contacts++;
            } else {
                assert_true(hit.inside);
                assert_true(gap_at(&path, &capsule, hit.point, 0) < 0 ||
                            hit.point.y > origin.y - fabs(capsule.half_axis.y));
            }
            assert_near(batched.distance, hit.distance, 0);
        }
        ground_release(&land);
    }
    assert_true(contacts > 200 && misses > 100);
}

/** The same ground as fine triangles has no cell to split, so it is a second opinion on where a sweep stops. */
TEST(large_bilinear_cells_stop_a_shape_where_their_fine_triangles_do) {
    enum { SIDE = 4, FINE = 64, FINE_SIDE = (SIDE - 1) * FINE + 1 };
    uint64_t seed = 25;
    int contacts = 0;
    for (int round = 0; round < 12; round++) {
        ground coarse = ground_make(&seed, GROUND_FLAT, SIDE, SIDE);
        ground fine = ground_make(&seed, GROUND_FLAT, FINE_SIDE, FINE_SIDE);
        // The fine triangles then stray from the surface by less than 0.1 mm.
        for (int i = 0; i < SIDE * SIDE; i++) {
            coarse.heights[i] = (float)random_between(&seed, -0.4, 0.4);
        }
        coarse.surface = KARST_SURFACE_BILINEAR;
        fine.spacing_x = (coarse.spacing_x = random_between(&seed, 0.5, 6)) / FINE;
        fine.spacing_z = (coarse.spacing_z = random_between(&seed, 0.5, 6)) / FINE;
        for (int i = 0; i < FINE_SIDE * FINE_SIDE; i++) {
            const int x = i % FINE_SIDE, z = i / FINE_SIDE;
            fine.heights[i] = (float)ground_height(&coarse, coarse.surface, (double)x / FINE, (double)z / FINE);
        }
        ground_build(&coarse, NULL);
        ground_build(&fine, NULL);
        for (int i = 0; i < 150; i++) {
            const karst_capsule capsule = {{i % 2 * random_between(&seed, -1, 1), random_between(&seed, -0.5, 0.5), 0},
                                           random_between(&seed, 0.01, 0.6)};
            const karst_vec3 origin = ground_random_point(&coarse, &seed, 0, 2, 3);
            const karst_ray path = {origin, vec3_subtract(ground_random_point(&coarse, &seed, 0, -0.2, 0), origin), 30};
            karst_hit ours, theirs;
            require(karst_sweep_capsule(coarse.terrain, &path, &capsule, &ours), "sweep %d missed", i);
            require(karst_sweep_capsule(fine.terrain, &path, &capsule, &theirs), "sweep %d missed the triangles", i);
            const karst_vec3 sooner = ours.distance < theirs.distance ? ours.normal : theirs.normal;
            assert_near((ours.distance - theirs.distance) * vec3_dot(sooner, vec3_normalize(path.direction)), 0, 5e-4);
            contacts += ours.distance > 0;
        }
        ground_release(&coarse);
        ground_release(&fine);
    }
    assert_true(contacts > 1500);
}

TEST(a_sphere_of_no_radius_is_a_ray) {
    uint64_t seed = 22;
    for (int round = 0; round < 8; round++) {
        ground land = ground_make(&seed, round % GROUND_SHAPES, 1100, 40);
        ground_vary(&land, &seed);
        land.surface = KARST_SURFACE_TRIANGLES;
        ground_build(&land, NULL);
        for (int i = 0; i < 100; i++) {
            const karst_vec3 origin = ground_random_point(&land, &seed, 3, 1, 60);
            const karst_ray path = {origin, vec3_subtract(ground_random_point(&land, &seed, 0, 0, 1), origin),
                                    INFINITY};
            karst_hit swept;
            karst_hit cast;
            assert_int_equal(karst_sweep_sphere_batch(land.terrain, &path, &(double){0}, 1, &swept),
                             karst_raycast(land.terrain, &path, &cast));
            assert_near(swept.distance, cast.distance, 1e-4);
        }
        ground_release(&land);
    }
}

/** A plane that rises 3 m in 4 to the east, and so has the normal (-0.6, 0.8, 0). */
static ground make_ramp(void) {
    uint64_t seed = 0;
    ground land = ground_make(&seed, GROUND_FLAT, 41, 41);
    for (int i = 0; i < 41 * 41; i++) {
        land.heights[i] = (float)(i % 41 - 20) * 0.75F;
    }
    ground_build(&land, NULL);
    return land;
}

TEST(a_character_lands_rests_and_slides) {
    ground land = make_ramp();
    const karst_capsule person = {{0, 0.6, 0}, 0.4};
    karst_hit hit;
    assert_true(karst_sweep_capsule(land.terrain, &(karst_ray){{0, 10, 0.3}, {0, -2, 0}, 50}, &person, &hit));
    assert_near(hit.distance, 10 - 0.6 - 0.4 / 0.8, 1e-9);
    assert_near(hit.normal.x, -0.6, 1e-9);
    assert_near(hit.point.x, 0.4 * 0.6, 1e-9);
    assert_false(hit.inside);

    const karst_vec3 resting = {0, 10 - hit.distance, 0.3};
    assert_false(karst_sweep_capsule(land.terrain, &(karst_ray){resting, {4, 3, 2}, 12}, &person, NULL));
    assert_false(karst_sweep_capsule(land.terrain, &(karst_ray){resting, {0, 1, 0}, 12}, &person, NULL));
    assert_true(karst_sweep_capsule(land.terrain, &(karst_ray){resting, {1, 0, 0}, 12}, &person, &hit));
    assert_true(hit.distance == 0 && !hit.inside);
    ground_release(&land);
}

TEST(a_graze_never_leaves_a_shape_sunk) {
    uint64_t seed = 0;
    ground land = ground_make(&seed, GROUND_FLAT, 5, 5);
    for (int bump = 1; bump < 40; bump++) {
        memset(land.heights, 0, 25 * sizeof *land.heights);
        land.heights[2 * 5 + 2] = (float)bump * 1e-8F;
        ground_build(&land, NULL);
        karst_hit hit;
        const bool stopped = karst_sweep_sphere(land.terrain, &(karst_ray){{-1, 0.3, 0}, {1, 0, 0}, 1}, 0.3, &hit);
        const karst_vec3 centre = {stopped ? hit.distance - 1 : 0, 0.3, 0};
        require(!karst_sweep_sphere(land.terrain, &(karst_ray){centre, {0, 1, 0}, 1}, 0.3, NULL), "bump %d", bump);
    }
    ground_release(&land);
}

/** As docs/queries.md has it, but with no margin. */
static karst_vec3 slide(const karst_terrain *terrain, const karst_capsule *person, karst_vec3 centre, karst_vec3 step,
                        int slides) {
    for (karst_hit hit; slides > 0; slides--) {
        if (!karst_sweep_capsule(terrain, &(karst_ray){centre, step, vec3_length(step)}, person, &hit)) {
            return vec3_add(centre, step);
        }
        assert_false(hit.inside);
        const double done = hit.distance / vec3_length(step);
        centre = vec3_along(centre, step, done);
        step = vec3_scale(vec3_along(step, hit.normal, -vec3_dot(step, hit.normal)), 1 - done);
    }
    return centre;
}

TEST(a_character_walks_rough_ground_without_sinking_or_stalling) {
    enum { SIDE = 65, STEPS = 3000 };
    const karst_capsule person = {{0, 0.6, 0}, 0.3};
    for (int round = 0; round < 2; round++) {
        uint64_t seed = 23;
        ground land = ground_make(&seed, GROUND_FLAT, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            land.heights[i] = (float)random_between(&seed, -0.4, 0.4);
        }
        land.surface = round ? KARST_SURFACE_BILINEAR : KARST_SURFACE_TRIANGLES;
        ground_build(&land, NULL);
        karst_vec3 centre = {0, 1.5, -15};
        double walked = 0;
        for (int i = 0; i < STEPS; i++) {
            const karst_vec3 step = {0.08 * cos(i * 0.005), 0, 0.08 * sin(i * 0.005)};
            const karst_vec3 moved = slide(land.terrain, &person, centre, step, 4);
            walked += vec3_dot(vec3_subtract(moved, centre), step) / 0.08;
            centre = slide(land.terrain, &person, moved, (karst_vec3){0, -0.3, 0}, 1);
            const karst_vec3 grid = ground_to_grid(&land, centre);
            assert_near(grid.y - 0.9 - ground_height(&land, land.surface, grid.x, grid.z), 0.1, 0.1002);
        }
        assert_true(walked > 0.85 * 0.08 * STEPS);
        ground_release(&land);
    }
}

TEST(extreme_sizes_still_find_the_ground) {
    uint64_t seed = 24;
    ground land = ground_make(&seed, GROUND_ROUGH, 100, 100);
    ground_build(&land, NULL);
    for (int i = 0; i < 50; i++) {
        const karst_vec3 away = {random_between(&seed, -1e9, 1e9), 4e9, random_between(&seed, -1e9, 1e9)};
        const karst_ray path = {away, vec3_subtract(ground_random_point(&land, &seed, -20, 0, 0), away), INFINITY};
        karst_hit swept;
        karst_hit cast;
        require(karst_raycast(land.terrain, &path, &cast) && karst_sweep_sphere(land.terrain, &path, 0, &swept),
                "missed");
        assert_near(swept.distance, cast.distance, 0.01);
    }

    // A bed of needles, each of whose cells is twisted by far more than its breadth.
    land.spacing_x = land.spacing_z = 1e-6;
    land.surface = KARST_SURFACE_BILINEAR;
    ground_build(&land, NULL);
    const karst_capsule leaning = {{0.2, 0.15, 0}, 0.3};
    karst_hit hit;
    assert_true(karst_sweep_capsule(land.terrain, &(karst_ray){{0.2, 500, 0}, {0, -1, 0}, INFINITY}, &leaning, &hit));
    assert_near(500 - hit.distance - 0.45, karst_terrain_get_info(land.terrain)->heights.high, 2e-4);
    ground_release(&land);
}

TEST(a_sunken_shape_reports_its_deepest_contact) {
    ground land = make_ramp();
    karst_hit hit;
    assert_true(karst_sweep_sphere(land.terrain, &(karst_ray){{0, 1, 0}, {0, 1, 0}, 5}, 3, &hit));
    assert_true(hit.inside && hit.distance == 0);
    assert_near(vec3_length(vec3_subtract(hit.point, (karst_vec3){0.48, 0.36, 0})), 0, 1e-9);

    assert_true(karst_sweep_sphere(land.terrain, &(karst_ray){{4, -9, 0}, {0, 1, 0}, 5}, 0.5, &hit));
    assert_true(hit.inside && hit.distance == 0);
    assert_near(hit.point.y, 3, 1e-9);
    ground_release(&land);
}

TEST(sides_floor_and_holes_are_solid_or_open_as_for_rays) {
    ground land = make_ramp();
    karst_hit hit;
    assert_true(karst_sweep_sphere(land.terrain, &(karst_ray){{30, 0, 0}, {-1, 0, 0}, 50}, 2, &hit));
    assert_true(hit.inside);
    assert_near(hit.distance, 8, 1e-9);
    assert_true(karst_sweep_sphere(land.terrain, &(karst_ray){{5, -30, 0}, {0, 1, 0}, 50}, 2, &hit));
    assert_true(hit.inside);
    assert_near(hit.distance, 13, 1e-9);

    land.holes[20 * 40 + 20] = 255;
    ground_build(&land, NULL);
    const karst_ray down = {{0.5, 10, 0.5}, {0, -1, 0}, INFINITY};
    assert_false(karst_sweep_sphere(land.terrain, &down, 0.49, &hit));
    assert_true(karst_sweep_sphere(land.terrain, &down, 0.51, &hit));
    assert_false(karst_sweep_sphere(land.terrain, &down, -1, &hit));
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_dense_points_of_the_surface),
        cmocka_unit_test(large_bilinear_cells_stop_a_shape_where_their_fine_triangles_do),
        cmocka_unit_test(a_sphere_of_no_radius_is_a_ray),
        cmocka_unit_test(a_character_lands_rests_and_slides),
        cmocka_unit_test(a_graze_never_leaves_a_shape_sunk),
        cmocka_unit_test(a_character_walks_rough_ground_without_sinking_or_stalling),
        cmocka_unit_test(extreme_sizes_still_find_the_ground),
        cmocka_unit_test(a_sunken_shape_reports_its_deepest_contact),
        cmocka_unit_test(sides_floor_and_holes_are_solid_or_open_as_for_rays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
