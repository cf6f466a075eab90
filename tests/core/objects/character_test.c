// The controller on ramps and ledges whose answers follow from geometry, and at random among caves.
#include "core/base/vec3.h"
#include "core/support/hollows.h"

#define FRAME (1.0 / 60)

/** Level at 0 west of x = 0, and from there a ramp up to `top`. Samples are 5 cm apart. A pit gives the ground depth.
 */
static ground ramp(double degrees, double top) {
    uint64_t seed = 1;
    ground land = ground_make(&seed, GROUND_FLAT, 241, 161);
    land.spacing_x = land.spacing_z = 0.05;
    for (int i = 0; i < land.samples_x * land.samples_z; i++) {
        const double x = (i % land.samples_x - 120) * 0.05;
        land.heights[i] = i == 0 ? -9 : (float)fmin(fmax(x, 0) * tan(degrees * KARST_PI / 180), top);
    }
    ground_build(&land, NULL);
    return land;
}

static void run(karst_character *walker, const karst_terrain *terrain, double east, double north, int frames) {
    for (int i = 0; i < frames; i++) {
        walker->velocity.x = east;
        walker->velocity.z = north;
        must(karst_character_step(walker, terrain, NULL, FRAME, &error));
    }
}

static karst_character standing_at(const karst_terrain *terrain, double x, double z) {
    karst_character walker = karst_character_default();
    walker.position = (karst_vec3){x, karst_height_at(terrain, x, z), z};
    run(&walker, terrain, 0, 0, 3);
    return walker;
}

TEST(it_falls_and_jumps_as_a_stone_would) {
    ground land = ramp(0, 0);
    karst_character walker = karst_character_default();
    walker.position.y = 10;
    run(&walker, land.terrain, 0, 0, 60);
    assert_near(walker.position.y, 10 - 9.81 / 2, 1e-9);
    assert_false(walker.on_ground);
    run(&walker, land.terrain, 0, 0, 60);
    assert_true(walker.on_ground && walker.velocity.y == 0);
    assert_near(walker.position.y, 0, 0.003);
    walker.velocity.y = 9.81 / 2;
    run(&walker, land.terrain, 0, 0, 30);
    assert_near(walker.position.y, 9.81 / 8, 0.003);
    walker.velocity.y = -1e6;
    run(&walker, land.terrain, 0, 0, 1);
    assert_near(walker.position.y, 0, 0.003);
    walker.position.y = -3;
    run(&walker, land.terrain, 0, 0, 1);
    assert_near(walker.position.y, 0, 0.003);
    ground_release(&land);
}

TEST(it_keeps_its_pace_and_its_footing_on_a_gentle_slope) {
    ground land = ramp(45, 3);
    karst_character walker = standing_at(land.terrain, -2, 0);
    for (int i = 0; i < 240; i++) {
        run(&walker, land.terrain, i < 120 ? 3 : -3, 0, 1);
        assert_true(walker.on_ground && !walker.hit_wall);
        assert_near(walker.position.x, -2 + 3 * FRAME * (i < 120 ? i + 1 : 239 - i), 0.01);
    }
    walker = standing_at(land.terrain, 1.5, 0);
    run(&walker, land.terrain, 0, 0, 100);
    assert_near(walker.position.x, 1.5, 1e-9);
    assert_near(walker.position.y, 1.5 + 0.3 * (sqrt(2) - 1), 0.004);
    assert_near(walker.ground_normal.x, -sqrt(0.5), 1e-5);
    ground_release(&land);
}

TEST(a_steep_slope_is_a_wall_to_slide_along_and_down) {
    ground land = ramp(55, 8);
    karst_character walker = standing_at(land.terrain, -1, -3);
    run(&walker, land.terrain, 3, 2, 150);
    assert_true(walker.hit_wall && walker.on_ground);
    assert_near(walker.position.y, 0, 0.01);
    assert_near(walker.position.x, -0.3 * tan(27.5 * KARST_PI / 180), 0.01);
    assert_near(walker.position.z, 2, 0.01);
    walker = standing_at(land.terrain, 3, 0);
    assert_false(walker.on_ground);
    run(&walker, land.terrain, 0, 0, 120);
    assert_true(walker.on_ground && walker.position.x < 0);
    walker.max_slope = 60;
    run(&walker, land.terrain, 2, 0, 60);
    assert_true(walker.position.y > 2);
    ground_release(&land);
}

TEST(it_climbs_a_ledge_up_to_its_step_height_at_any_pace) {
    const double tops[] = {0.1, 0.25, 0.38, 0.43, 0.7};
    for (size_t i = 0; i < COUNT(tops); i++) {
        ground land = ramp(89, tops[i]);
        for (int frames = 4; frames <= 256; frames *= 4) {
            karst_character walker = standing_at(land.terrain, -1, 0);
            run(&walker, land.terrain, 2 / FRAME / frames, 0, frames);
            assert_true(walker.on_ground);
            assert_near(walker.position.y, tops[i] < 0.4 ? tops[i] : 0, 0.01);
            assert_near(walker.position.x, tops[i] < 0.4 ? 1 : -0.28, 0.03);
            // On the way down it falls only from higher than it snaps.
            walker = standing_at(land.terrain, 0.5, 0);
            walker.snap_distance = 0.05;
            bool fell = false;
            for (int k = 0; k < 4; k++) {
                run(&walker, land.terrain, -17, 0, 1);
                fell |= !walker.on_ground;
            }
            assert_true(fell || tops[i] < 0.2);
        }
        ground_release(&land);
    }
}

TEST(it_walks_in_a_cave_and_bumps_its_head) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    karst_brush_desc room = ball_at(KARST_BRUSH_CARVE, 0, -20, 0, 0);
    room.half_size = (karst_vec2){8.5, 8.5};
    room.half_height = 1.5;
    apply_brush(terrain, room);
    karst_character walker = karst_character_default();
    walker.position.y = -21;
    run(&walker, terrain, 5, 0, 200);
    assert_true(walker.on_ground && walker.hit_wall);
    assert_near(walker.position.x, 7.9, 0.3); // Voxels round the corner off.
    run(&walker, terrain, -5, 0, 60);
    assert_near(walker.position.y, -21.5, 0.02);
    walker.velocity.y = 100;
    run(&walker, terrain, 0, 0, 1);
    assert_true(walker.hit_ceiling && walker.velocity.y == 0);
    assert_near(walker.position.y, -18.5 - 1.8, 0.02);
    karst_terrain_destroy(terrain);
}

TEST(a_random_walk_never_ends_a_step_in_rock) {
    uint64_t seed = 5;
    int grounded = 0;
    for (int round = 0; round < 12; round++) {
        ground land = random_caves(&seed);
        karst_character walker = karst_character_default();
        walker.position = ground_random_point(&land, &seed, -3, 1, 2);
        const karst_capsule shape = {{0, 0.6, 0}, 0.299};
        bool was_free = false;
        for (int i = 0; i < 300; i++) {
            if (i % 20 == 0) {
                walker.velocity =
                    (karst_vec3){random_between(&seed, -6, 6), walker.on_ground ? i % 3 * 2 : walker.velocity.y,
                                 random_between(&seed, -6, 6)};
            }
            // Beside caves, holes and the terrain's edge have no walls, so a fall there starts the walk again.
            const karst_vec3 grid = ground_to_grid(&land, walker.position);
            if (karst_hole_at(land.terrain, walker.position.x, walker.position.z) || fmin(grid.x, grid.z) < 0 ||
                grid.x > land.samples_x - 1 || grid.z > land.samples_z - 1) {
                walker.position = ground_random_point(&land, &seed, -3, 1, 2);
                was_free = false;
            }
            const karst_character before = walker;
            must(karst_character_step(&walker, land.terrain, NULL, FRAME, &error));
            const karst_ray here = {vec3_add(walker.position, (karst_vec3){0, 0.9, 0}), {0, 1, 0}, 0};
            const bool is_free = !karst_sweep_capsule(land.terrain, &here, &shape, NULL);
            assert_true(is_free || !was_free);
            assert_true(!was_free || vec3_length(vec3_subtract(walker.position, before.position)) <
                                         2 * vec3_length(before.velocity) * FRAME + 0.6);
            was_free = is_free;
            grounded += walker.on_ground;
        }
        ground_release(&land);
    }
    assert_true(grounded > 500);
}

TEST(it_wades_swims_dives_and_walks_out_of_the_sea) {
    ground land = ramp(40, 3);
    karst_terrain_set_sea_level(land.terrain, 2.5);
    karst_character walker = standing_at(land.terrain, 5, 0);
    assert_false(walker.swimming);
    run(&walker, land.terrain, -3, 0, 150);
    run(&walker, land.terrain, 0, 0, 240);
    assert_true(walker.swimming && !walker.on_ground && walker.position.x < 0);
    assert_near(walker.position.y, 2.5 - 0.72 * 1.8, 1e-3);
    run(&walker, land.terrain, 0, 2, 60);
    assert_near(walker.position.z, 1, 1e-9);
    for (int i = 0; i < 60; i++) {
        walker.velocity.y = -2;
        run(&walker, land.terrain, 0, 0, 1);
    }
    assert_true(walker.swimming && walker.on_ground);
    // Long steps settle too, and never throw it out of the water.
    for (int i = 0; i < 10; i++) {
        must(karst_character_step(&walker, land.terrain, NULL, 2, &error));
        assert_true(walker.swimming);
    }
    assert_near(walker.position.y, 2.5 - 0.72 * 1.8, 1e-3);
    karst_character diver = walker;
    diver.swim_depth = 0;
    run(&diver, land.terrain, 0, 0, 60);
    assert_true(!diver.swimming && diver.on_ground && diver.position.y < 0.003);
    for (int i = 0; i < 600 && walker.position.x < 4.5; i++) {
        run(&walker, land.terrain, 3, 0, 1);
    }
    assert_true(!walker.swimming && walker.on_ground);
    assert_near(walker.position.y, 3, 0.003);
    ground_release(&land);
}

TEST(on_a_world_it_waits_for_the_cave_that_it_stands_in) {
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SET, 0, 20, 0), ball_at(KARST_BRUSH_CARVE, 100, 10, 0, 4)};
    brushes[0].inner_radius = 200;
    karst_terrain_desc plateau = plain_desc();
    plateau.samples_x = 601;
    plateau.width = 600;
    plateau.brushes = brushes;
    plateau.brush_count = COUNT(brushes);
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = &plateau;
    desc.thread_count = 0;
    karst_world *world;
    must(karst_world_open(&desc, &world, &error));
    const karst_terrain *terrain = karst_world_get_terrain(world);
    karst_character caver = karst_character_default(), skydiver = caver;
    caver.position = (karst_vec3){100, 7, 0};
    skydiver.position = (karst_vec3){100, 200, 0};
    run(&caver, terrain, 1, 0, 10);
    assert_true(caver.waiting && caver.position.x == 100 && caver.position.y == 7);
    // From up there a focus asks for no detail, so it falls until it is near the ground.
    run(&skydiver, terrain, 0, 0, 400);
    assert_true(skydiver.waiting && skydiver.position.y > 20 && skydiver.position.y < 40);
    must(karst_world_set_focus(world, &(karst_focus){skydiver.position, 3}, 1, &error));
    must(karst_world_wait(world, &error));
    run(&caver, terrain, 0, 0, 60);
    run(&skydiver, terrain, 0, 0, 60);
    assert_true(!caver.waiting && caver.on_ground && skydiver.on_ground);
    assert_near(caver.position.y, 6, 0.2);
    assert_near(skydiver.position.y, 20, 0.01);
    assert_near(karst_ceiling_at(terrain, (karst_vec3){100, 7, 0}), 14, 0.2);
    assert_true(karst_ceiling_at(terrain, skydiver.position) == INFINITY);
    assert_near(karst_ceiling_at(terrain, (karst_vec3){100, 17, 0}), 17, 0);
    karst_world_close(world);
}

TEST(bad_numbers_are_refused_and_change_nothing) {
    ground land = ramp(0, 0);
    karst_character walker = karst_character_default();
    walker.position.y = 5;
    karst_error error;
    assert_int_equal(karst_character_step(&walker, land.terrain, NULL, NAN, &error), KARST_INVALID);
    walker.height = 0.5;
    assert_int_equal(karst_character_step(&walker, land.terrain, NULL, 1, &error), KARST_INVALID);
    assert_contains(error.message, "height is 0.5");
    assert_near(walker.position.y, 5, 0);
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_and_jumps_as_a_stone_would),
        cmocka_unit_test(it_keeps_its_pace_and_its_footing_on_a_gentle_slope),
        cmocka_unit_test(a_steep_slope_is_a_wall_to_slide_along_and_down),
        cmocka_unit_test(it_climbs_a_ledge_up_to_its_step_height_at_any_pace),
        cmocka_unit_test(it_walks_in_a_cave_and_bumps_its_head),
        cmocka_unit_test(a_random_walk_never_ends_a_step_in_rock),
        cmocka_unit_test(it_wades_swims_dives_and_walks_out_of_the_sea),
        cmocka_unit_test(on_a_world_it_waits_for_the_cave_that_it_stands_in),
        cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
