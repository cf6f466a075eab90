/** Lakes and rivers in pictures, against what the queries say. Colour differences are CIELAB's. */
#include "core/base/vec3.h"
#include "karst/query.h"
#include "karst/sculpt.h"
#include "karst/water.h"
#include "render/support/stage.h"

#define LAKE_LEVEL 9.0

/** A bowl 20 m deep and 120 m across, in a plain at 10 m. */
static double bowl(double x, double z) {
    return fmin(10, -10 + (x * x + z * z) / 180);
}

/** It falls to the south. */
static double valley(double x, double z) {
    return 0.02 * z + 0.15 * fabs(x);
}

static void stage_lake(void) {
    karst_lake_desc lake = karst_lake_desc_default();
    lake.level = LAKE_LEVEL;
    karst_water_desc water = karst_water_desc_default();
    water.lake_count = 1;
    water.lakes = &lake;
    stage_terrain(make_watered_terrain(bowl, &water));
}

static void stage_river(void) {
    karst_water_desc water = karst_water_desc_default();
    water.river_catchment = 4000;
    stage_terrain(make_watered_terrain(valley, &water));
}

/** Each pixel must show the first of ground and water that its ray meets. Returns how many show water. */
static int check_against_rays(karst_camera camera) {
    stage.frame.pixel_error = 0.01;
    const shot *picture = take_shot(camera);
    const karst_vec3 forward = vec3_normalize(vec3_subtract(camera.target, camera.eye));
    int wet = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        const karst_ray ray = pixel_ray(picture, i % SHOT_WIDTH, i / SHOT_WIDTH);
        karst_hit hit;
        karst_water water;
        if (karst_raycast_water(stage.terrain, &ray, &hit, &water)) {
            const double ahead = vec3_dot(vec3_subtract(hit.point, camera.eye), forward);
            assert_near(picture->depth[i / SHOT_WIDTH][i % SHOT_WIDTH], ahead, 0.02 + 0.002 * ahead);
            wet += water.kind != KARST_WATER_NONE;
        }
    }
    return wet;
}

static void the_drawn_shore_is_that_of_the_queries_also_after_a_dig(void **state) {
    (void)state;
    stage_lake();
    const karst_vec3 bank = {63, 10, 0};
    const karst_camera camera = look_from((karst_vec3){60, 50, -10}, (karst_vec3){60, 10, 0});
    const int before = check_against_rays(camera);
    assert_in_range(before, SHOT_PIXELS / 4, 3 * SHOT_PIXELS / 4);
    const shot *dry = take_shot(camera);

    static const karst_tool TOOLS[] = {KARST_TOOL_LOWER, KARST_TOOL_DIG};
    int wet = before;
    for (size_t i = 0; i < COUNT(TOOLS); i++) {
        karst_dab_desc dab = karst_dab_desc_default();
        dab.tool = TOOLS[i];
        dab.position = (karst_vec3){bank.x, bank.y, i == 0 ? 10 : -8};
        dab.radius = 7;
        dab.strength = i == 0 ? 5 : 1;
        karst_error error;
        assert_ok(karst_terrain_dab(stage.terrain, &dab, &error), &error);
        assert_ok(karst_terrain_commit(stage.terrain, &error), &error);
        const int flooded = check_against_rays(camera);
        assert_true(flooded > wet + 50);
        wet = flooded;
        assert_true(color_difference(color_at(dry, dab.position), color_at(take_shot(camera), dab.position)) > 10);
    }
}

static void a_lake_is_drawn_where_its_bed_is_out_of_sight(void **state) {
    (void)state;
    stage_lake();
    assert_true(check_against_rays(look_from((karst_vec3){0, 10, -5}, (karst_vec3){0, 9.5, 5})) > SHOT_PIXELS / 3);
    // Looking up from under it, nothing but its surface is in view.
    const karst_camera upward = look_from((karst_vec3){0, 6, 0}, (karst_vec3){0, 20, 1});
    assert_int_equal(check_against_rays(upward), SHOT_PIXELS);
}

static void from_below_the_sky_shows_only_in_a_window_overhead(void **state) {
    (void)state;
    stage_lake();
    karst_camera camera = look_from((karst_vec3){0, 8, 0}, (karst_vec3){0, 9, 1});
    camera.field_of_view = 80;
    const shot *picture = take_shot(camera);
    // By Snell's law its edge is 49 degrees from the zenith. These are at 27 and 68.
    assert_true(lightness_at(picture, (karst_vec3){0, 9, 0.5}) > lightness_at(picture, (karst_vec3){0, 9, 2.5}) + 8);
}

static void a_bank_is_dark_just_above_the_water(void **state) {
    (void)state;
    stage_lake();
    const double shore = sqrt(180 * (10 + LAKE_LEVEL));
    const shot *picture = take_shot(look_from((karst_vec3){shore, 11, 0}, (karst_vec3){shore, 9, 0}));
    assert_false(karst_water_at(stage.terrain, shore + 0.08, 0, NULL));
    assert_true(lightness_at(picture, (karst_vec3){shore + 0.08, 9.05, 0}) <
                lightness_at(picture, (karst_vec3){shore + 0.7, 9.45, 0}) - 4);
}

/** How much a picture differs from an earlier one that is moved right and down by so many pixels. */
static double difference_when_moved(const shot *earlier, const shot *later, int columns, int rows) {
    double sum = 0;
    for (int y = 8; y < SHOT_HEIGHT - 8; y++) {
        for (int x = SHOT_WIDTH / 2 - 12; x < SHOT_WIDTH / 2 + 12; x++) {
            sum += color_difference(earlier->rgba[y - rows][x - columns], later->rgba[y][x]);
        }
    }
    return sum;
}

static void ripples_move_at_the_speed_of_the_flow(void **state) {
    (void)state;
    stage_river();
    karst_water water;
    assert_true(karst_water_at(stage.terrain, -4, -60, &water) && water.flow.z < 0);
    const karst_camera camera = look_from((karst_vec3){-4, water.level + 2, -60}, (karst_vec3){-4, water.level, -60});
    const double metres_a_pixel = 4 * tan(camera.field_of_view * M_PI / 360) / SHOT_HEIGHT;
    const shot *earlier = take_shot(camera);
    stage.frame.time = 6 * metres_a_pixel / -water.flow.z;
    const shot *later = take_shot(camera);
    double least = INFINITY;
    karst_vec2 moved = {0};
    for (int rows = -8; rows <= 8; rows++) {
        for (int columns = -3; columns <= 3; columns++) {
            const double difference = difference_when_moved(earlier, later, columns, rows);
            moved = difference < least ? (karst_vec2){columns, -rows} : moved;
            least = fmin(least, difference);
        }
    }
    assert_near(moved.x, water.flow.x * stage.frame.time / metres_a_pixel, 1.01);
    assert_near(moved.z, -6, 1.01);
}

static void a_distant_river_is_an_unbroken_line_on_coarse_ground(void **state) {
    (void)state;
    karst_camera camera = look_from((karst_vec3){0, 900, -2000}, (karst_vec3){0, 0, -40});
    camera.field_of_view = 1.6;
    const shot *pictures[2];
    for (int wet = 0; wet < 2; wet++) {
        if (wet) {
            stage_river();
        } else {
            stage_terrain(make_shaped_terrain(valley));
        }
        stage.frame.pixel_error = 8;
        pictures[wet] = take_shot(camera);
    }
    for (int y = 2; y < SHOT_HEIGHT - 2; y++) {
        double greenest = 0;
        for (int x = SHOT_WIDTH / 2 - 8; x < SHOT_WIDTH / 2 + 8; x++) {
            greenest = fmax(greenest, perceived(pictures[0]->rgba[y][x]).y - perceived(pictures[1]->rgba[y][x]).y);
        }
        assert_true(greenest > 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_drawn_shore_is_that_of_the_queries_also_after_a_dig),
                                       cmocka_unit_test(a_lake_is_drawn_where_its_bed_is_out_of_sight),
                                       cmocka_unit_test(from_below_the_sky_shows_only_in_a_window_overhead),
                                       cmocka_unit_test(a_bank_is_dark_just_above_the_water),
                                       cmocka_unit_test(ripples_move_at_the_speed_of_the_flow),
                                       cmocka_unit_test(a_distant_river_is_an_unbroken_line_on_coarse_ground)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
