/** Relief, in the depth of pictures: how far it moves the ground, which way, and that it opens no crack. */
#include "core/base/hash.h"
#include "core/base/vec3.h"
#include "karst/brush.h"
#include "karst/edit.h"
#include "karst/query.h"
#include "render/support/materials.h"

#define TURN 6.283185307179586

/** One wave from left to right, between black and white. */
static karst_vec3 wave(double u, double v) {
    (void)v;
    const double height = 0.5 + 0.5 * sin(TURN * u);
    return (karst_vec3){height, height, height};
}

static karst_vec3 rubble(double u, double v) {
    const double height = lattice_value((uint32_t)(4 * u), (uint32_t)(4 * v), 1) > 0.5;
    return (karst_vec3){height, height, height};
}

static karst_vec3 point_at(const shot *picture, int x, int y) {
    const karst_ray ray = pixel_ray(picture, x, y);
    const karst_vec3 ahead = vec3_normalize(vec3_subtract(picture->camera.target, picture->camera.eye));
    return vec3_add(ray.origin, vec3_scale(ray.direction, picture->depth[y][x] / vec3_dot(ray.direction, ahead)));
}

static void use_relief(karst_terrain *terrain, karst_vec3 (*heights)(double, double), double relief) {
    stage_white_layers(terrain);
    layers[0].height_map = make_image(64, heights);
    layers[0].tiling = 16;
    layers[0].relief = relief;
}

TEST(level_ground_follows_the_height_map_but_stays_near_the_feet) {
    use_relief(make_level_terrain(), wave, 0);
    static const double ASKED[] = {0.1, 3}, DRAWN[] = {0.1, 0.16};
    for (int forward = 0; forward < 2; forward++) {
        stage.frame.forward = forward;
        layers[0].relief = ASKED[forward];
        // The wave stays put while the eye moves.
        for (int stop = 0; stop < 4; stop++) {
            const double eye = -5 + 3.3 * stop;
            const shot *picture = material_shot(look_from((karst_vec3){eye, 1.2, 0}, (karst_vec3){eye, 0, 0}));
            for (int x = 0; x < SHOT_WIDTH; x++) {
                const karst_vec3 point = point_at(picture, x, SHOT_HEIGHT / 2);
                assert_near(point.y, 0.5 * DRAWN[forward] * sin(TURN * point.x / 16), 0.003);
            }
        }
    }
}

static double cliff_facing_south(double x, double z) {
    (void)x;
    return fmax(fmin(3 * z, 60), -60);
}

TEST(a_cliff_moves_level_and_by_the_whole_depth) {
    use_relief(make_shaped_terrain(cliff_facing_south), wave, 1);
    layers[0].triplanar = true;
    for (int eye = -4; eye < 5; eye += 4) {
        karst_camera camera = look_from((karst_vec3){eye, 0, -3}, (karst_vec3){eye, 0, 0});
        camera.field_of_view = 30; // In so small a picture, the vertices would otherwise be a metre apart.
        const shot *picture = material_shot(camera);
        for (int i = 0; i < SHOT_PIXELS; i += 7) {
            const karst_vec3 point = point_at(picture, i % SHOT_WIDTH, i / SHOT_WIDTH);
            assert_near(point.y / 3 - point.z, 0.5 * sin(TURN * point.x / 16), 0.02);
        }
    }
}

static double bowl(double x, double z) {
    return 0.05 * (x * x + z * z) + 2 * sin(0.4 * x) * sin(0.3 * z);
}

/** The bowl fills these pictures. Back faces are not drawn, so a crack has no depth. */
static void assert_no_crack(const shot *picture) {
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const float depth = picture->depth[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH];
        require(depth > 0 && depth < 100, "there is a crack at pixel %d", pixel);
    }
}

TEST(no_sky_shows_between_patches) {
    use_relief(make_shaped_terrain(bowl), rubble, 1.5);
    layers[0].triplanar = layers[0].hide_tiling = true;
    layers[0].variation = 1;
    for (uint32_t i = 0; i < 24; i++) {
        const double x = 30 * lattice_value(i, 0, 5) - 15, z = 30 * lattice_value(i, 1, 5) - 15;
        const double bearing = TURN * lattice_value(i, 2, 5);
        const karst_vec3 eye = {x, karst_height_at(stage.terrain, x, z) + 3, z};
        const karst_camera camera = look_from(eye, vec3_add(eye, (karst_vec3){sin(bearing), -0.5, cos(bearing)}));
        assert_no_crack(i == 0 ? material_shot(camera) : take_shot(camera));
    }
}

TEST(no_sky_shows_in_a_cave_or_where_it_meets_the_ground) {
    karst_terrain *terrain = make_shaped_terrain(bowl);
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_CARVE;
    brush.position = (karst_vec3){18, 4, 0};
    brush.half_size.x = 12;
    brush.inner_radius = 6;
    karst_error error;
    assert_ok(karst_terrain_add_brush(terrain, &brush, &(karst_brush_id){0}, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    use_relief(terrain, rubble, 0);
    layers[0].triplanar = true;
    const karst_camera inside = look_from((karst_vec3){26, 4, 0}, (karst_vec3){36, 4, 0});
    const shot *smooth = material_shot(inside);
    layers[0].relief = 1.5;
    const shot *rough = material_shot(inside);
    double moved = 0;
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const int x = pixel % SHOT_WIDTH, y = pixel / SHOT_WIDTH;
        moved = fmax(moved, fabsf(rough->depth[y][x] - smooth->depth[y][x]));
    }
    assert_true(moved > 0.1 && moved < 1.5);
    for (int i = 0; i < 12; i++) {
        const karst_vec3 eye = {i < 8 ? 0 : 20, i < 8 ? 16 : 4, i % 4 - 1.5};
        assert_no_crack(take_shot(look_from(eye, (karst_vec3){eye.x + 6, eye.y - (i < 8 ? 12 : 0), 2 * (i % 8) - 7})));
    }
}

TEST(an_oblong_image_keeps_its_shape) {
    // Twice as wide as high, with a white row over a black one: at 8 m across, the pair repeats every 4 m.
    static const uint8_t ROWS[2][4] = {{255, 255, 255, 255}, {0}};
    stage_white_layers(make_level_terrain());
    layers[0].albedo = &(karst_image){4, 2, 1, KARST_PIXEL_U8, ROWS};
    const shot *picture = material_shot(from_above(16));
    for (int z = -3; z < 2; z += 4) {
        assert_true(lightness_at(picture, (karst_vec3){0, 0, z}) >
                    lightness_at(picture, (karst_vec3){0, 0, z + 2}) + 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_follows_the_height_map_but_stays_near_the_feet),
        cmocka_unit_test(a_cliff_moves_level_and_by_the_whole_depth),
        cmocka_unit_test(no_sky_shows_between_patches),
        cmocka_unit_test(no_sky_shows_in_a_cave_or_where_it_meets_the_ground),
        cmocka_unit_test(an_oblong_image_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
