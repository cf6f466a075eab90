/** The formulas of brushes, against values worked out on paper or with a separate script. */
#include "core/support/shaping.h"
#include "support/watched_host.h"

static karst_terrain *terrain;

/** Replaces `terrain` with the plain, shaped by these brushes. */
static void shape(const karst_brush_desc *brushes, uint32_t count) {
    karst_terrain_desc desc = plain_desc();
    desc.brushes = brushes;
    desc.brush_count = count;
    karst_terrain_destroy(terrain);
    terrain = terrain_from(&desc);
}

static int forget_terrain(void **state) {
    (void)state;
    karst_terrain_destroy(terrain);
    return 0;
}

#define assert_height(x, z, expected) assert_near(karst_height_at(terrain, x, z), expected, 1e-5)

static karst_brush_desc everywhere(karst_brush_mode mode, double height) {
    karst_brush_desc brush = brush_at(mode, 0, height, 0);
    brush.half_size = (karst_vec2){40, 40};
    return brush;
}

TEST(a_rounded_rectangle_fades_by_smoothstep) {
    karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 0, 32, 0);
    brush.half_size = (karst_vec2){10, 4};
    brush.inner_radius = 1;
    brush.outer_radius = 8;
    shape(&brush, 1);
    assert_height(11, 0, 32);
    assert_height(13, 0, 27); // S(3/4) = 27/32
    assert_height(0, -9, 16);
    assert_height(-13, 8, 16); // 5 m from the corner
    assert_height(17, 2, 5);
    assert_height(19, 0, 0);

    brush.falloff = 2;
    shape(&brush, 1);
    assert_height(0, -9, 8);
    brush.falloff = 1;
    brush.strength = 0.5;
    brush.sharpness = 1.0 / 12; // 3/4 becomes 7/8, and S(7/8) = 245/256.
    shape(&brush, 1);
    assert_height(13, 0, 16 * 245.0 / 256);
    assert_height(0, -9, 8);
}

TEST(raise_only_lifts_and_lower_only_cuts) {
    const karst_brush_mode modes[] = {KARST_BRUSH_RAISE, KARST_BRUSH_LOWER, KARST_BRUSH_SET};
    const double expected[][2] = {{0, 10}, {-10, 0}, {-10, 10}};
    for (size_t i = 0; i < COUNT(modes); i++) {
        karst_brush_desc ramp = everywhere(modes[i], 0);
        ramp.tilt.x = 45;
        shape(&ramp, 1);
        assert_height(-10, 3, expected[i][0]);
        assert_height(10, 3, expected[i][1]);
    }
}

/** From rotation matrices, and the point where a vertical line meets the plane. */
TEST(rotation_and_tilt_match_matrices) {
    karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 1, 30, 2);
    brush.half_size = (karst_vec2){12, 5};
    brush.inner_radius = 1;
    brush.outer_radius = 6;
    brush.rotation = 30;
    brush.tilt = (karst_vec2){20, -35};
    shape(&brush, 1);
    assert_height(3, 2, 30.069387);
    assert_height(14, -7, 11.492631);
    assert_height(-9, 11, 17.989655);
    assert_height(6, 10, 0.606092);
    assert_height(-15, 0, 15.729225);
}

/** From a script of ezEngine's formulas, with a strength of 0.5. */
TEST(noise_matches_ezengine) {
    karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 2, 20, -1);
    brush.half_size = (karst_vec2){6, 4};
    brush.inner_radius = 3;
    brush.outer_radius = 8;
    brush.falloff = 2;
    brush.noise.wavelength = 7;
    brush.noise.edge = 0.5;
    brush.noise.strength = 0.5 * 8;
    shape(&brush, 1);
    assert_height(0, 0, 16);
    assert_height(-9, 5, 5.450533);
    assert_height(13, -3, 8.28266);
    assert_height(5, -11, 6.055469);
    assert_height(-12, -8, 4.95512);
    assert_height(19, 0, 0);
}

static karst_range heights_with(karst_brush_desc brush, karst_brush_pattern type, double strength) {
    brush.noise.type = type;
    brush.noise.strength = strength;
    brush.noise.wavelength = 3;
    shape(&brush, 1);
    return karst_terrain_get_info(terrain)->heights;
}

TEST(noise_keeps_to_its_side_and_reaches_its_amplitude) {
    for (karst_brush_pattern type = 0; type <= KARST_PATTERN_TERRACED; type++) {
        const karst_range found[] = {heights_with(everywhere(KARST_BRUSH_RAISE, 10), type, 4),
                                     heights_with(everywhere(KARST_BRUSH_RAISE, 10), type, -4),
                                     heights_with(everywhere(KARST_BRUSH_LOWER, -10), type, 4),
                                     heights_with(everywhere(KARST_BRUSH_DISPLACE, 99), type, 2)};
        const double lowest[] = {6, 10, -10, -2};
        for (size_t i = 0; i < COUNT(found); i++) {
            assert_near(found[i].low, lowest[i] + 0.2, 0.201);
            assert_near(found[i].high, lowest[i] + 3.8, 0.201);
        }
    }
}

TEST(noise_turns_with_the_brush_but_does_not_travel) {
    karst_brush_desc brush = everywhere(KARST_BRUSH_DISPLACE, 0);
    brush.noise.strength = 5;
    brush.noise.warp = 1;
    shape(&brush, 1);
    const double north = karst_height_at(terrain, 3, 11);
    brush.position.x = 6;
    shape(&brush, 1);
    assert_height(3, 11, north);
    brush.rotation = 90;
    shape(&brush, 1);
    assert_height(11, -3, north);
    brush.noise.seed = 1;
    shape(&brush, 1);
    assert_true(fabs(karst_height_at(terrain, 11, -3) - north) > 0.01);
}

TEST(priority_then_order_and_tags_decide) {
    static const char *const tags[] = {"winter", "north"};
    karst_brush_desc brushes[] = {everywhere(KARST_BRUSH_SET, 1), everywhere(KARST_BRUSH_SET, 2),
                                  everywhere(KARST_BRUSH_SET, 3), everywhere(KARST_BRUSH_SET, 4)};
    brushes[2].priority = -1;
    brushes[3].tags = tags;
    brushes[3].tag_count = 2;
    shape(brushes, 4);
    assert_height(0, 0, 2);
    karst_terrain_desc desc = plain_desc();
    desc.brushes = brushes;
    desc.brush_count = 4;
    desc.tags = tags + 1;
    desc.tag_count = 1;
    karst_terrain *tagged = terrain_from(&desc);
    assert_near(karst_height_at(tagged, 0, 0), 4, 0);
    karst_terrain_destroy(tagged);
}

TEST(smooth_is_a_tent_filter_of_what_came_before) {
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SET, 0, 256, 0), everywhere(KARST_BRUSH_SMOOTH, 0),
                                  everywhere(KARST_BRUSH_SMOOTH, 0)};
    brushes[0].outer_radius = 0.5;
    brushes[1].blur = brushes[2].blur = 1;
    shape(brushes, 2);
    assert_height(0, 0, 64);
    assert_height(1, 0, 32);
    assert_height(-1, 1, 16);
    shape(brushes, 3); // Twice 1 2 1 is 1 4 6 4 1.
    assert_height(0, 0, 36);
    assert_height(2, -1, 4);
    brushes[0].priority = 1;
    shape(brushes, 3);
    assert_height(1, 0, 0);
}

TEST(paint_covers_in_order_with_any_mode) {
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_PAINT, 0.5, 9, 0.5), brush_at(KARST_BRUSH_RAISE, 0.5, 9, 0.5)};
    brushes[0].outer_radius = 8;
    brushes[0].paint = (karst_brush_paint){1, 0.8, -1};
    shape(brushes, 1);
    assert_height(0, 0, 0);
    assert_near(weight_at(terrain, 4.5, 0.5, 1), 0.4, 0.004);
    brushes[1].paint = (karst_brush_paint){2, 0.5, 2};
    shape(brushes, 2);
    assert_near(weight_at(terrain, 0.5, 0.5, 0), 0.1, 0.006);
    assert_near(weight_at(terrain, 0.5, 0.5, 1), 0.4, 0.006);
    assert_near(weight_at(terrain, 0.5, 0.5, 2), 0.5, 0.006);
    assert_near(weight_at(terrain, 1.5, 0.5, 2), 0.25, 0.006);
    assert_near(weight_at(terrain, 3.5, 0.5, 2), 0, 0);
}

TEST(a_hole_is_its_inner_outline_for_queries_and_rays) {
    karst_brush_desc brush = brush_at(KARST_BRUSH_HOLE, 0, 0, 0);
    brush.half_size = (karst_vec2){3, 2};
    shape(&brush, 1);
    assert_int_equal(karst_terrain_get_info(terrain)->hole_count, 24);
    assert_true(karst_hole_at(terrain, 2.9, -1.9));
    assert_false(karst_hole_at(terrain, 3.1, 0));
    const karst_ray down = {{1, 5, 1}, {0, -1, 0}, 100};
    assert_false(karst_raycast(terrain, &down, NULL));
    must(karst_terrain_remove_brush(terrain, 1, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_true(karst_raycast(terrain, &down, NULL));
    assert_int_equal(karst_terrain_get_info(terrain)->hole_count, 0);
}

TEST(colliders_follow_a_moved_brush_and_its_hole) {
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SET, 0, 7, 0), brush_at(KARST_BRUSH_HOLE, 0.5, 0, 0.5)};
    brushes[0].paint = (karst_brush_paint){2, 1, -1};
    brushes[1].inner_radius = 0.5;
    shape(brushes, 2);
    must(karst_terrain_move_brush(terrain, 1, (karst_vec3){20, 9, 0}, &error));
    must(karst_terrain_move_brush(terrain, 2, (karst_vec3){-9.5, 0, 0.5}, &error));
    must(karst_terrain_commit(terrain, &error));
    karst_heightfield *collider = NULL;
    must(karst_collider_heightfield(terrain, NULL, &collider, &error));
    assert_near(collider->heights[32 * 65 + 32], 0, 0);
    assert_near(collider->heights[32 * 65 + 52], 9, 0);
    assert_int_equal(collider->layers[32 * 64 + 32], 0);
    assert_int_equal(collider->layers[32 * 64 + 52], 2);
    assert_int_equal(collider->holes[32 * 64 + 32], 0);
    assert_int_equal(collider->holes[32 * 64 + 22], 255);
    karst_heightfield_destroy(collider);
}

TEST(a_stamp_lays_its_corner_pixels_on_its_corners) {
    const float pixels[] = {-1, 1, 1, 1, 2, 1, 4, 0.5F}; // Height and alpha, from the south row.
    const karst_image image = {2, 2, 2, KARST_PIXEL_F32, pixels};
    const double expected[][3] = {{0, 20, 30}, {10, 13, 26.5}, {-7, 10, 10}, {-7, 13, 26.5}};
    for (karst_stamp_blend blend = 0; blend <= KARST_STAMP_SET; blend++) {
        karst_brush_desc brushes[] = {everywhere(KARST_BRUSH_SET, 10), brush_at(KARST_BRUSH_STAMP, 0, 3, 0)};
        brushes[1].half_size = (karst_vec2){8, 4};
        brushes[1].stamp = (karst_brush_stamp){&image, 10, blend};
        shape(brushes, 2);
        assert_height(-8, -4, expected[blend][0]);
        assert_height(8, -4, expected[blend][1]);
        assert_height(8, 4, expected[blend][2]);
    }
}

static void assert_refused_at(karst_brush_desc brush, const char *pointer) {
    karst_brush_desc brushes[] = {karst_brush_desc_default(), brush};
    karst_terrain_desc desc = plain_desc();
    desc.brushes = brushes;
    desc.brush_count = 2;
    karst_terrain *refused;
    karst_error error;
    assert_int_equal(karst_terrain_create(&desc, &refused, &error), KARST_INVALID);
    assert_string_equal(error.pointer, pointer);
}

#define assert_bad(pointer, ...)                                                                                       \
    do {                                                                                                               \
        karst_brush_desc brush = karst_brush_desc_default();                                                           \
        __VA_ARGS__;                                                                                                   \
        assert_refused_at(brush, "/brushes/1" pointer);                                                                \
    } while (0)

TEST(bad_values_are_named) {
    const karst_path_point points[] = {{.width = 1}, {.bank = 90}};
    const karst_image no_data = {1, 1, 1, KARST_PIXEL_F32, (const float[]){NAN}};
    assert_bad("/mode", memset(&brush.mode, 9, sizeof brush.mode));
    assert_bad("/innerRadius", brush.inner_radius = -1);
    assert_bad("/position/1", brush.position.y = NAN);
    assert_bad("/paint/layer", brush.paint.layer = 3);
    assert_bad("/path", brush.points = points, brush.point_count = 1);
    assert_bad("/path/1/bank", brush.points = points, brush.point_count = 2);
    assert_bad("/follow", brush.follow.enabled = true);
    assert_bad("/stamp", brush.mode = KARST_BRUSH_STAMP);
    assert_bad("/stamp/source", brush.mode = KARST_BRUSH_STAMP, brush.inner_radius = 1, brush.stamp.image = &no_data);
}

TEST(a_brush_off_the_terrain_warns_and_extremes_stay_finite) {
    watched_host watched;
    watch_host(&watched);
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SET, 36, 1, 0), brush_at(KARST_BRUSH_SET, 38, 1, 0),
                                  brush_at(KARST_BRUSH_SET, -1e9, 1e9, 1e9)};
    brushes[2].half_size = (karst_vec2){1e9, 1e9};
    brushes[2].inner_radius = brushes[2].outer_radius = brushes[2].noise.strength = 1e9;
    brushes[2].tilt.x = 60;
    brushes[2].noise.wavelength = 0.01;
    karst_terrain_desc desc = plain_desc();
    desc.host = &watched.host;
    desc.brushes = brushes;
    desc.brush_count = 3;
    karst_terrain *extreme = terrain_from(&desc);
    assert_int_equal(watched.warning_count, 1);
    assert_string_equal(watched.warnings[0].code, "KST-0701");
    assert_string_equal(watched.warnings[0].pointer, "/brushes/1");
    assert_near(karst_terrain_get_info(extreme)->heights.high, KARST_MAX_METRES, 0);
    karst_terrain_destroy(extreme);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rounded_rectangle_fades_by_smoothstep),
        cmocka_unit_test(raise_only_lifts_and_lower_only_cuts),
        cmocka_unit_test(rotation_and_tilt_match_matrices),
        cmocka_unit_test(noise_matches_ezengine),
        cmocka_unit_test(noise_keeps_to_its_side_and_reaches_its_amplitude),
        cmocka_unit_test(noise_turns_with_the_brush_but_does_not_travel),
        cmocka_unit_test(priority_then_order_and_tags_decide),
        cmocka_unit_test(smooth_is_a_tent_filter_of_what_came_before),
        cmocka_unit_test(paint_covers_in_order_with_any_mode),
        cmocka_unit_test(a_hole_is_its_inner_outline_for_queries_and_rays),
        cmocka_unit_test(colliders_follow_a_moved_brush_and_its_hole),
        cmocka_unit_test(a_stamp_lays_its_corner_pixels_on_its_corners),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(a_brush_off_the_terrain_warns_and_extremes_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, forget_terrain);
}
