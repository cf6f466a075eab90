#include "core/support/shaping.h"

#define assert_height(x, z, expected) assert_near(karst_height_at(terrain, x, z), expected, 1e-4)

static karst_brush_desc road(const karst_path_point *points, size_t count, double inner_radius, double outer_radius) {
    karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 0, 0, 0);
    brush.points = points;
    brush.point_count = (uint32_t)count;
    brush.inner_radius = inner_radius;
    brush.outer_radius = outer_radius;
    return brush;
}

/** On the plain, or on ground whose height is a function of X. */
static karst_terrain *laid(karst_brush_desc brush, double (*ground)(double x)) {
    static float heights[65 * 65];
    for (int i = 0; i < 65 * 65; i++) {
        heights[i] = ground ? (float)ground(i % 65 - 32) : 0;
    }
    karst_terrain_desc desc = plain_desc();
    desc.heights = heights;
    desc.brushes = &brush;
    desc.brush_count = 1;
    return terrain_from(&desc);
}

TEST(two_points_make_an_even_ramp_as_do_more_in_line) {
    const karst_path_point two[] = {{{-20, 10, 0}}, {{20, 30, 0}}};
    const karst_path_point more[] = {{{-20, 10, 0}}, {{-20, 10, 0}}, {{-14, 13, 0}}, {{16, 28, 0}}, {{20, 30, 0}}};
    for (int i = 0; i < 2; i++) {
        karst_terrain *terrain = laid(i == 0 ? road(two, 2, 3, 4) : road(more, COUNT(more), 3, 4), NULL);
        assert_height(0, 3, 20);
        assert_height(-14, -2, 13);
        assert_height(10, 5, 12.5);
        assert_height(-18, -4, 11 * 27.0 / 32);
        assert_height(23, 0, 30);
        assert_height(23, 4, 15);
        assert_height(0, 7, 0);
        karst_terrain_destroy(terrain);
    }
}

TEST(half_size_gives_square_ends) {
    const karst_path_point points[] = {{{-10, 8, 0}}, {{0, 8, 0}}, {{10, 8, 0}}};
    karst_brush_desc brush = road(points, 3, 0, 4);
    brush.half_size = (karst_vec2){99, 5};
    karst_terrain *terrain = laid(brush, NULL);
    assert_height(10, 5, 8);
    assert_height(12, 0, 4);
    assert_height(-12, 3, 4);
    assert_height(0, -7, 4);
    assert_height(14, 0, 0);
    karst_terrain_destroy(terrain);
}

TEST(width_and_banking_vary_from_point_to_point) {
    const karst_path_point points[] = {{{0, 20, -20}, 4, 0}, {{0, 20, 20}, 20, 45}};
    karst_terrain *terrain = laid(road(points, 2, 1, 2), NULL);
    // Heading north, right is east. Half way, it is 12 m wide and falls 0.5 m a metre.
    assert_height(6, 0, 17);
    assert_height(-6, 0, 23);
    assert_height(7, 0, 16.5 / 2);
    assert_height(8, 0, 0);
    assert_height(10, 20, 10);
    karst_terrain_destroy(terrain);
}

TEST(a_closed_path_is_a_smooth_ring_through_its_points) {
    const karst_path_point points[] = {{{20, 5, 0}}, {{0, 5, 20}}, {{-20, 9, 0}}, {{0, 5, -20}}, {{20, 5, 0}}};
    karst_brush_desc brush = road(points, COUNT(points), 1.5, 0);
    brush.closed = true;
    karst_terrain *terrain = laid(brush, NULL);
    assert_height(-20, 0, 9);
    // Catmull-Rom's midpoint is (9 (b + c) - a - d) / 16; between equal heights it does not sag.
    assert_height(12.5, 12.5, 5);
    assert_height(12.5, -12.5, 5);
    assert_near(karst_height_at(terrain, -12.5, 12.5), 7, 0.01);
    assert_height(10, 10, 0);
    assert_near(karst_terrain_get_info(terrain)->heights.high, 9, 0.01);
    karst_terrain_destroy(terrain);
}

TEST(a_straight_path_keeps_its_corner_and_its_grades) {
    const karst_path_point points[] = {{{-28, 10, 0}}, {{0, 17, 0}}, {{0, 31, 28}}};
    karst_brush_desc brush = road(points, COUNT(points), 6, 0);
    brush.curve = KARST_CURVE_STRAIGHT;
    karst_terrain *terrain = laid(brush, NULL);
    for (int along = 0; along <= 28; along++) {
        assert_height(-along, 0, 17 - along / 4.0);
        assert_height(0, along, 17 + along / 2.0);
        assert_height(-along, -7, 0);
        assert_height(7, along, 0);
    }
    assert_height(-15, 5, 17 - 15 / 4.0);
    // The nearest leg alone would leave steps of over 2 m on both sides of the corner.
    for (int i = 0; i < 4; i++) {
        assert_near(karst_height_at(terrain, -3, i + 1), karst_height_at(terrain, -3, i), 1.2);
        assert_near(karst_height_at(terrain, 5, i - 1), karst_height_at(terrain, 5, i - 2), 1.2);
    }
    karst_terrain_destroy(terrain);
}

TEST(a_straight_tunnel_keeps_its_corner) {
    const karst_path_point points[] = {{{-28, -10, 0}}, {{0, -10, 0}}, {{0, -10, 28}}};
    karst_brush_desc brush = road(points, COUNT(points), 2, 0);
    brush.mode = KARST_BRUSH_CARVE;
    brush.curve = KARST_CURVE_STRAIGHT;
    karst_terrain *terrain = laid(brush, NULL);
    karst_mesh *mesh;
    must(karst_cave_mesh(terrain, NULL, &mesh, &error));
    double south = 0, east = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *vertex = mesh->positions + 3 * i;
        south = vertex[1] < -5 ? fmin(south, vertex[2]) : south;
        east = vertex[1] < -5 ? fmax(east, vertex[0]) : east;
    }
    assert_near(south, -2, 0.2);
    assert_near(east, 2, 0.2);
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

TEST(a_road_that_follows_meets_an_earlier_plateau_and_rides_on_it) {
    const karst_path_point points[] = {{{-25, 0, 0}}, {{20, 0, 0}}};
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SET, 20, 6, 0), road(points, COUNT(points), 2, 2)};
    brushes[0].inner_radius = 14;
    brushes[1].follow.enabled = true;
    karst_terrain_desc desc = plain_desc();
    desc.brushes = brushes;
    desc.brush_count = COUNT(brushes);
    for (int meets = 0; meets < 2; meets++) {
        brushes[1].follow_ground = meets ? KARST_FOLLOW_BRUSHED : KARST_FOLLOW_BASE;
        karst_terrain *terrain = terrain_from(&desc);
        assert_near(karst_height_at(terrain, 19, 0), meets ? 6 : 0, 0.01);
        must(karst_terrain_move_brush(terrain, 1, (karst_vec3){20, 9, 0}, &error));
        must(karst_terrain_commit(terrain, &error));
        assert_near(karst_height_at(terrain, 19, 0), meets ? 9 : 0, 0.01);
        brushes[0].position.y = 9;
        karst_terrain *fresh = terrain_from(&desc);
        brushes[0].position.y = 6;
        assert_same_ground(terrain, fresh);
        karst_terrain_destroy(fresh);
        karst_terrain_destroy(terrain);
    }
}

TEST(curve_and_followed_ground_travel_in_packets_and_hashes) {
    const karst_path_point points[] = {{{-9, 0, 0}}, {{9, 0, 0}}};
    uint64_t hashes[4];
    for (int variant = 0; variant < 4; variant++) {
        karst_brush_desc brush = road(points, COUNT(points), 2, 2);
        brush.follow.enabled = true;
        brush.curve = variant & 1 ? KARST_CURVE_STRAIGHT : KARST_CURVE_SMOOTH;
        brush.follow_ground = variant & 2 ? KARST_FOLLOW_BRUSHED : KARST_FOLLOW_BASE;
        const karst_brush_desc first = brush_at(KARST_BRUSH_SET, 0, 0, 0);
        karst_terrain *sender = laid(first, NULL), *receiver = laid(first, NULL);
        must(karst_terrain_set_brush(sender, 1, &brush, &error));
        must(karst_terrain_commit(sender, &error));
        size_t size;
        uint8_t *bytes = encoded(karst_terrain_encode_state, sender, &size);
        must(karst_terrain_decode_edits(receiver, bytes, size, &error));
        must(karst_terrain_commit(receiver, &error));
        assert_int_equal(karst_terrain_get_brush(receiver, 1)->curve, brush.curve);
        assert_int_equal(karst_terrain_get_brush(receiver, 1)->follow_ground, brush.follow_ground);
        hashes[variant] = karst_terrain_hash(sender);
        assert_int_equal(karst_terrain_hash(receiver), hashes[variant]);
        for (int earlier = 0; earlier < variant; earlier++) {
            assert_int_not_equal(hashes[earlier], hashes[variant]);
        }
        free(bytes);
        karst_terrain_destroy(sender);
        karst_terrain_destroy(receiver);
    }
}

TEST(two_places_make_no_ring) {
    const karst_path_point points[] = {{{-5, 10, 0}}, {{5, 30, 0}}, {{-5, 10, 0}}};
    karst_brush_desc brush = road(points, COUNT(points), 4, 2);
    brush.closed = true;
    karst_terrain *terrain = laid(brush, NULL);
    assert_height(0, 0, 20);
    assert_height(-8, 0, 10);
    assert_height(8, 0, 30);
    karst_terrain_destroy(terrain);
}

TEST(repeated_points_and_crossings_work) {
    const karst_path_point same[] = {{{3, 6, 3}}, {{3, 7, 3}}, {{3, 8, 3}}};
    for (int variant = 0; variant < 3; variant++) {
        karst_brush_desc brush = road(same, 3, 2, 4);
        brush.closed = variant > 0;
        brush.follow = (karst_path_follow){.enabled = variant == 2, .max_grade = 0.1, .smoothing = 5, .offset = 6};
        karst_terrain *terrain = laid(brush, NULL);
        assert_height(3, 5, 6);
        assert_height(-1, 3, 3);
        karst_terrain_destroy(terrain);
    }
    const karst_path_point knot[] = {{{-20, 6, -20}}, {{20, 6, 20}}, {{20, 6, -20}}, {{-20, 6, 20}}, {{20, 6, -20}}};
    karst_terrain *terrain = laid(road(knot, COUNT(knot), 5, 4), NULL);
    assert_height(0, 0, 6);
    assert_near(karst_terrain_get_info(terrain)->heights.high, 6, 1e-5);
    assert_near(karst_terrain_get_info(terrain)->heights.low, 0, 0);
    karst_terrain_destroy(terrain);
}

TEST(there_is_no_cliff_between_the_legs_of_a_hairpin) {
    const karst_path_point points[] = {{{-30, 0, -8}}, {{0, 3, -8}}, {{20, 5, 0}}, {{0, 7, 8}}, {{-30, 10, 8}}};
    karst_terrain *terrain = laid(road(points, COUNT(points), 2, 40), NULL);
    for (int z = -8; z < 8; z++) {
        assert_near(karst_height_at(terrain, -25, z + 1), karst_height_at(terrain, -25, z), 1.6);
    }
    assert_near(karst_height_at(terrain, -25, 8) - karst_height_at(terrain, -25, -8), 9, 0.1);
    karst_terrain_destroy(terrain);
}

static double cliff(double x) {
    return x > 0 ? 4 : 0;
}

static double falling_waves(double x) {
    return -x / 4 + 3 * sin(x / 3);
}

static double incline(double x) {
    return x / 2;
}

TEST(a_path_crosses_itself_on_the_level) {
    // East along z = 0, round a loop, and south along x = 0.
    const karst_path_point loop[] = {{{-30, 0, 0}}, {{-20, 0, 0}}, {{18, 0, 0}},  {{24, 0, 0}}, {{27, 2, 27}},
                                     {{0, 4, 24}},  {{0, 4, 18}},  {{0, 4, -20}}, {{0, 4, -30}}};
    for (int variant = 0; variant < 4; variant++) {
        karst_brush_desc brush = road(loop, COUNT(loop), 2, 2);
        brush.follow = (karst_path_follow){.enabled = variant > 0, .smoothing = 10, .downhill = variant == 3};
        brush.follow.max_grade = variant == 2 ? 0.05 : 0;
        karst_terrain *terrain = laid(brush, variant == 3 ? falling_waves : incline);
        const double level = karst_height_at(terrain, 0, 0);
        for (int i = 0; i < 25; i++) {
            const int z = i / 5 - 2;
            assert_height(i % 5 - 2, z, level);
        }
        for (int i = -19; i < 17; i++) {
            const double east = karst_height_at(terrain, i + 1, 0) - karst_height_at(terrain, i, 0);
            const double south = karst_height_at(terrain, 0, i) - karst_height_at(terrain, 0, i + 1);
            const double steepest = (double[]){0.21, 0.7, 0.0501, INFINITY}[variant];
            assert_true(variant == 3 ? fmax(east, south) < 1e-4 : fmax(fabs(east), fabs(south)) < steepest);
        }
        if (variant == 0) {
            assert_height(0, 0, 2);
            assert_height(-20, 0, 0);
            assert_height(0, -20, 4);
        }
        karst_terrain_destroy(terrain);
    }
}

static const karst_path_point west_to_east[] = {{{-30, 99, 0}}, {{30, 99, 0}}};

static karst_terrain *following(karst_path_follow follow, double (*ground)(double x)) {
    karst_brush_desc brush = road(west_to_east, 2, 2, 2);
    brush.follow = follow;
    brush.follow.enabled = true;
    return laid(brush, ground);
}

TEST(a_road_shares_cut_and_fill_within_its_grade) {
    karst_terrain *terrain = following((karst_path_follow){.max_grade = 0.2}, cliff);
    // Cutting alone climbs from x = 0 to 20, and filling alone from -19 to 1.
    assert_height(-25, 0, 0);
    assert_height(-9, 0, 1);
    assert_height(10, 0, 3);
    assert_height(25, 0, 4);
    karst_terrain_destroy(terrain);

    terrain = following((karst_path_follow){.max_grade = 0.08, .smoothing = 10}, falling_waves);
    for (int x = -30; x < 30; x++) {
        assert_near(karst_height_at(terrain, x + 1, 0), karst_height_at(terrain, x, 0), 0.0801);
    }
    karst_terrain_destroy(terrain);

    terrain = following((karst_path_follow){.smoothing = 8, .offset = 1}, cliff);
    assert_height(2, 0, 1 + (3.5 + 2) * 4 / 8);
    karst_terrain_destroy(terrain);
}

TEST(a_closed_road_keeps_its_grade_across_its_start) {
    const karst_path_point points[] = {{{1, 0, 20}}, {{20, 0, 0}}, {{1, 0, -20}}, {{-20, 0, 0}}};
    karst_brush_desc brush = road(points, 4, 4, 0);
    brush.closed = true;
    brush.follow = (karst_path_follow){.enabled = true, .max_grade = 0.1, .smoothing = 3};
    karst_terrain *terrain = laid(brush, cliff);
    for (int x = -4; x < 6; x++) {
        assert_near(karst_height_at(terrain, x + 1, 20) - karst_height_at(terrain, x, 20), 0.07, 0.04);
    }
    karst_terrain_destroy(terrain);
}

TEST(a_river_is_the_lowest_ground_so_far) {
    karst_terrain *terrain = following((karst_path_follow){.downhill = true, .offset = -1}, falling_waves);
    double lowest = INFINITY;
    for (int x = -30; x <= 30; x++) {
        lowest = fmin(lowest, falling_waves(x));
        assert_height(x, 0, lowest - 1);
    }
    // It follows the ground as it was before brushes, even those that come first.
    karst_brush_desc hill = brush_at(KARST_BRUSH_RAISE, -30, 50, 0);
    hill.priority = -1;
    must(karst_terrain_add_brush(terrain, &hill, NULL, &error));
    must(karst_terrain_commit(terrain, &error));
    must(karst_terrain_move_brush(terrain, 1, (karst_vec3){0, 0, 1}, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_height(-30, 1, falling_waves(-30) - 1);
    karst_terrain_destroy(terrain);
}

static double slope_with_a_ditch(double x) {
    return -x / 10 - (x == -7 ? 3 : 0);
}

TEST(a_river_does_not_climb_out_of_a_narrow_hollow) {
    // Smoothing would bridge the ditch, and so would the long segments of a wide brush.
    for (int variant = 0; variant < 4; variant++) {
        karst_brush_desc brush = road(west_to_east, 2, 2, variant & 1 ? 38 : 2);
        brush.mode = variant & 2 ? KARST_BRUSH_SET : KARST_BRUSH_LOWER;
        brush.follow.enabled = brush.follow.downhill = true;
        karst_terrain *terrain = laid(brush, slope_with_a_ditch);
        for (int x = -29; x <= 30; x++) {
            const double bed = karst_height_at(terrain, x, 0);
            assert_true(bed <= karst_height_at(terrain, x - 1, 0) + 1e-5);
            assert_true(bed <= slope_with_a_ditch(x) + 1e-5);
        }
        assert_height(-20, 0, 2);
        assert_height(30, 0, -3);
        karst_terrain_destroy(terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_make_an_even_ramp_as_do_more_in_line),
        cmocka_unit_test(half_size_gives_square_ends),
        cmocka_unit_test(width_and_banking_vary_from_point_to_point),
        cmocka_unit_test(a_closed_path_is_a_smooth_ring_through_its_points),
        cmocka_unit_test(a_straight_path_keeps_its_corner_and_its_grades),
        cmocka_unit_test(a_straight_tunnel_keeps_its_corner),
        cmocka_unit_test(a_road_that_follows_meets_an_earlier_plateau_and_rides_on_it),
        cmocka_unit_test(curve_and_followed_ground_travel_in_packets_and_hashes),
        cmocka_unit_test(two_places_make_no_ring),
        cmocka_unit_test(repeated_points_and_crossings_work),
        cmocka_unit_test(a_path_crosses_itself_on_the_level),
        cmocka_unit_test(there_is_no_cliff_between_the_legs_of_a_hairpin),
        cmocka_unit_test(a_road_shares_cut_and_fill_within_its_grade),
        cmocka_unit_test(a_closed_road_keeps_its_grade_across_its_start),
        cmocka_unit_test(a_river_is_the_lowest_ground_so_far),
        cmocka_unit_test(a_river_does_not_climb_out_of_a_narrow_hollow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
