/** Each feature of the light, in pictures of simple shapes. Differences are CIELAB's. */
#include "core/base/vec3.h"
#include "render/light/dome.h"
#include "render/support/materials.h"

static double level(double x, double z) {
    return 0 * (x + z);
}
/** 30 m tall, in the middle of a plain. */
static double tower(double x, double z) {
    return fabs(x) <= 12 && fabs(z) <= 12 ? 30 : 0;
}
static double pit(double x, double z) {
    return hypot(x + 50, z) < 24 ? -40 : 0;
}
/** Rises eastward, and is at 0 in the middle. */
static double beach(double x, double z) {
    return 0.2 * x + 0 * z;
}

static const shot *shot_from_above(void) {
    karst_camera camera = look_from((karst_vec3){0, 2000, 0}, (karst_vec3){0, 0, 0});
    camera.field_of_view = 4.8;
    return take_shot(camera);
}

static const shot *shot_toward(double azimuth, double elevation) {
    const karst_vec3 eye = {0, 10, 0};
    return take_shot(look_from(eye, vec3_add(eye, karst_compass_direction(azimuth, elevation))));
}

static const uint8_t *centre(const shot *picture) {
    return picture->rgba[SHOT_HEIGHT / 2][SHOT_WIDTH / 2];
}

static void set_sun(double azimuth, double elevation) {
    stage.environment.sun_azimuth = azimuth;
    stage.environment.sun_elevation = elevation;
}

static void assert_shadow_of_tower(const shot *picture, double azimuth, double length) {
    const karst_vec3 away = vec3_scale(karst_compass_direction(azimuth, 0), -1);
    const double start = 12 / fmax(fabs(away.x), fabs(away.z));
    const double lit = lightness_at(picture, vec3_scale(away, -60));
    assert_true(lightness_at(picture, vec3_scale(away, start + 0.8 * length)) < lit - 15);
    assert_near(lightness_at(picture, vec3_scale(away, start + 1.2 * length)), lit, 3);
}

TEST(a_shadow_is_as_long_as_trigonometry_says_on_every_bearing) {
    stage_terrain(make_shaped_terrain(tower));
    for (int azimuth = 0; azimuth < 360; azimuth += 40) {
        set_sun(azimuth, 31);
        assert_shadow_of_tower(shot_from_above(), azimuth, 30 / tan(31 * M_PI / 180));
    }
    stage.frame.receive_shadows = false;
    const shot *picture = shot_from_above();
    assert_near(lightness_at(picture, (karst_vec3){35, 0, -40}), lightness_at(picture, (karst_vec3){-35, 0, 40}), 2);
}

TEST(shadows_follow_the_transform) {
    stage_terrain(make_shaped_terrain(tower));
    set_sun(270, 45);
    shot_from_above();
    const karst_transform transform = {.scale = {1, 2, 1}, .yaw = 90};
    assert_int_equal(karst_terrain_set_transform(stage.terrain, &transform, NULL), KARST_OK);
    assert_shadow_of_tower(shot_from_above(), 270, 60);
}

TEST(shadows_agree_with_lines_of_sight_and_have_no_acne) {
    // Wide enough that the shadow map is coarser than the heights.
    stage_terrain(make_rough_terrain(1100, 140, 2));
    set_sun(250, 14);
    const shot *shadowed = shot_from_above();
    stage.frame.receive_shadows = false;
    const shot *bare = shot_from_above();
    int counts[2] = {0};
    int wrong[2] = {0};
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const int x = pixel % SHOT_WIDTH;
        const int y = pixel / SHOT_WIDTH;
        const karst_ray ray = pixel_ray(bare, x, y);
        karst_hit hit;
        if (!karst_raycast(stage.terrain, &ray, &hit) || vec3_dot(hit.normal, karst_compass_direction(250, 14)) < 0.2) {
            continue;
        }
        const karst_vec3 start = vec3_add(hit.point, (karst_vec3){0, 0.05, 0});
        const bool lit =
            karst_line_of_sight(stage.terrain, start, vec3_along(start, karst_compass_direction(250, 10), 2e3));
        const bool dark =
            !karst_line_of_sight(stage.terrain, start, vec3_along(start, karst_compass_direction(250, 19), 2e3));
        const double darkening = perceived(bare->rgba[y][x]).x - perceived(shadowed->rgba[y][x]).x;
        counts[lit] += lit || dark;
        wrong[lit] += (lit && darkening > 2.3) || (dark && darkening < 6);
    }
    require(counts[0] > 100 && counts[1] > 500 && wrong[0] * 25 < counts[0] && wrong[1] * 50 < counts[1],
            "%d of %d dark and %d of %d lit pixels are wrong", wrong[0], counts[0], wrong[1], counts[1]);
}

static int count_half_shadowed(double sun_size) {
    stage.environment.sun_size = sun_size;
    const shot *picture = shot_from_above();
    const double dark = lightness_at(picture, (karst_vec3){30, 0, 0});
    const double lit = lightness_at(picture, (karst_vec3){120, 0, 0});
    int count = 0;
    for (int x = 30; x < 120; x++) {
        const double lightness = lightness_at(picture, (karst_vec3){x, 0, 0});
        count += lightness > dark + 4 && lightness < lit - 4;
    }
    return count;
}

TEST(a_larger_sun_softens_the_edge) {
    stage_terrain(make_shaped_terrain(tower));
    set_sun(270, 27);
    assert_in_range(count_half_shadowed(0), 0, 6);
    assert_in_range(count_half_shadowed(14), 14, 50);
}

TEST(a_pit_sees_less_of_the_sky) {
    stage_terrain(make_shaped_terrain(pit));
    stage.environment.sun_intensity = 0;
    stage.environment.exposure = 1.5;
    const shot *picture = shot_from_above();
    assert_true(lightness_at(picture, (karst_vec3){-50, -40, 0}) < lightness_at(picture, (karst_vec3){50, 0, 0}) - 20);
    assert_near(lightness_at(picture, (karst_vec3){-10, 0, 0}), lightness_at(picture, (karst_vec3){50, 0, 0}), 1.5);
}

TEST(the_sky_is_blue_by_day_and_the_light_red_at_sunset) {
    stage_terrain(make_shaped_terrain(level));
    set_sun(180, 50);
    const karst_vec3 high = perceived(centre(shot_toward(0, 50)));
    const karst_vec3 low = perceived(centre(shot_toward(0, 3)));
    assert_true(high.z < -25 && low.x > high.x + 15 && low.z > high.z + 10);
    const karst_vec3 grey = perceived(centre(shot_from_above()));
    assert_true(hypot(grey.y, grey.z) < 6);

    set_sun(270, 2);
    assert_true(perceived(centre(shot_toward(280, 2))).z > 15);
    stage_terrain(make_shaped_terrain(beach));
    set_sun(270, 4);
    const karst_vec3 slope = perceived(centre(shot_from_above()));
    assert_true(slope.y > grey.y + 2 && slope.z > grey.z + 3);

    set_sun(270, -30);
    assert_true(perceived(centre(shot_from_above())).x < 5);
}

TEST(clouds_whiten_the_sky_and_shade_the_ground) {
    stage_terrain(make_shaped_terrain(level));
    const shot *clear = shot_toward(0, 40);
    const shot *sunny = shot_from_above();
    stage.environment.clouds = 1;
    assert_true(mean_difference(clear, shot_toward(0, 40)) > 20);
    assert_true(perceived(centre(shot_from_above())).x < perceived(centre(sunny)).x - 4);
}

enum { PANORAMA_WIDTH = 128, PANORAMA_HEIGHT = 64 };

static float panorama[PANORAMA_HEIGHT][PANORAMA_WIDTH][3];
static const karst_image panorama_image = {PANORAMA_WIDTH, PANORAMA_HEIGHT, 3, KARST_PIXEL_F32, panorama};

static void paint_panorama(karst_vec3 west, karst_vec3 east) {
    for (int y = 0; y < PANORAMA_HEIGHT; y++) {
        for (int x = 0; x < PANORAMA_WIDTH; x++) {
            store_vec3(panorama[y][x], x < PANORAMA_WIDTH / 2 ? west : east);
        }
    }
    stage.environment.sky_image = &panorama_image;
}

TEST(a_panorama_is_seen_and_lights_the_slopes_that_face_it) {
    stage_terrain(make_shaped_terrain(beach));
    paint_panorama((karst_vec3){900, 100, 100}, (karst_vec3){100, 900, 100});
    assert_true(perceived(centre(shot_toward(270, 40))).y > 20 && perceived(centre(shot_toward(90, 40))).y < -20);
    const double facing_red = perceived(centre(shot_from_above())).y;
    stage.environment.sky_rotation = 180;
    assert_true(perceived(centre(shot_from_above())).y < facing_red - 8);
    stage.environment.sky_rotation = 90;
    assert_true(perceived(centre(shot_toward(0, 40))).y > 20);
}

TEST(the_sun_of_a_panorama_casts_the_shadows) {
    stage_terrain(make_shaped_terrain(tower));
    paint_panorama((karst_vec3){1, 1, 1}, (karst_vec3){1, 1, 1});
    store_vec3(panorama[20][96], (karst_vec3){9000, 9000, 9000});
    panorama[3][5][0] = NAN;
    const double elevation = 90 - 180 * 20.5 / PANORAMA_HEIGHT;
    assert_shadow_of_tower(shot_from_above(), 91.4, 30 / tan(elevation * M_PI / 180));
}

/** A matt surface under an even sky sends back its albedo times the sky's radiance, whatever the exposure. */
TEST(light_is_linear_and_conserved) {
    stage_terrain(make_shaped_terrain(level));
    paint_panorama((karst_vec3){3, 3, 3}, (karst_vec3){3, 3, 3});
    stage.environment.haze = 0;
    stage.environment.exposure = -1;
    stage.frame.tone_map = false;
    const double sky = karst_srgb_to_linear(centre(shot_toward(0, 40))[1] / 255.0);
    const double ground = karst_srgb_to_linear(centre(shot_from_above())[1] / 255.0);
    assert_near(ground / sky, karst_srgb_to_linear(0.5), 0.035);
    stage.environment.exposure = -2;
    assert_near(karst_srgb_to_linear(centre(shot_from_above())[1] / 255.0) / ground, 0.5, 0.02);

    // The tone curve keeps apart what would otherwise clip to white.
    stage.environment.exposure = 0;
    assert_int_equal(centre(shot_toward(0, 40))[1], 255);
    stage.frame.tone_map = true;
    const uint8_t bright = centre(shot_toward(0, 40))[1];
    stage.environment.exposure = 1;
    assert_in_range(centre(shot_toward(0, 40))[1], bright + 4, 254);
}

TEST(haze_blues_the_distance_at_any_size) {
    for (int scale = 2; scale <= 120; scale *= 60) {
        stage_terrain(make_shaped_terrain(level));
        const karst_transform transform = {.scale = {scale, scale, scale}};
        assert_int_equal(karst_terrain_set_transform(stage.terrain, &transform, NULL), KARST_OK);
        const karst_vec3 near = {0, 0, -105.0 * scale};
        const karst_vec3 far = {0, 0, 60.0 * scale};
        const karst_camera camera =
            look_from((karst_vec3){0, 9.0 * scale, -125.0 * scale}, (karst_vec3){0, 0, -80.0 * scale});
        const shot *hazy = take_shot(camera);
        stage.environment.haze = 0;
        const shot *clear = take_shot(camera);
        const double far_change = color_difference(color_at(hazy, far), color_at(clear, far));
        assert_true(far_change > 2.3 && far_change < 30);
        assert_true(color_difference(color_at(hazy, near), color_at(clear, near)) < far_change / 2);
        assert_true(perceived(color_at(hazy, far)).z < perceived(color_at(clear, far)).z - 2);
    }
}

TEST(fog_lies_in_low_ground) {
    stage_terrain(make_shaped_terrain(pit));
    const shot *clear = shot_from_above();
    stage.environment.fog_visibility = 10;
    stage.environment.fog_level = -25;
    stage.environment.fog_thickness = 3;
    const shot *foggy = shot_from_above();
    const karst_vec3 low = {-50, -40, 0};
    const karst_vec3 high = {50, 0, 0};
    assert_true(lightness_at(foggy, low) > lightness_at(clear, low) + 20);
    assert_true(color_difference(color_at(foggy, high), color_at(clear, high)) < 1);
}

static double brightest_at_shore(const shot *picture) {
    double brightest = 0;
    for (int z = -70; z <= 70; z += 2) {
        brightest = fmax(brightest, lightness_at(picture, (karst_vec3){-1, 0, z}));
    }
    return brightest;
}

TEST(the_sea_deepens_in_colour_and_breaks_on_the_shore) {
    stage_terrain(make_shaped_terrain(beach));
    const shot *dry = shot_from_above();
    stage.environment.sea = true;
    stage.environment.sea_waves = 0;
    const shot *calm = shot_from_above();
    const karst_vec3 land = {40, 8, 0};
    const karst_vec3 shallow = {-6, 0, 0};
    const karst_vec3 deep = {-100, 0, 0};
    assert_true(color_difference(color_at(calm, land), color_at(dry, land)) < 1.5);
    assert_true(perceived(color_at(calm, shallow)).y < -5);
    assert_true(perceived(color_at(calm, deep)).z < -12);
    assert_true(lightness_at(calm, deep) < lightness_at(calm, shallow) - 8);
    assert_near(calm->depth[SHOT_HEIGHT / 2][4], 2000, 0.05);

    stage.environment.sea_waves = 2;
    const shot *rough = shot_from_above();
    assert_true(brightest_at_shore(rough) > brightest_at_shore(calm) + 20);
    stage.frame.time = 2;
    assert_true(largest_difference(shot_from_above(), rough) > 10);

    stage.environment.sea_color[0] = 0.6;
    assert_true(perceived(color_at(shot_from_above(), deep)).y > 15);
}

static double shoal(double x, double z) {
    (void)x;
    (void)z;
    return -1;
}

static double shoal_before_the_deep(double x, double z) {
    return shoal(x, z) - fmin(fmax(-16 - x, 0), 40);
}

TEST(a_shoal_keeps_its_colour_where_the_deep_lies_in_line_with_it) {
    // Unbent, this ray would pass the brink half a metre over the bed. Snell's law ends it 1.1 m from the surface.
    const karst_camera camera = look_from((karst_vec3){0, 3, 0}, (karst_vec3){-13.5, 0, 0});
    const shot *pictures[2];
    for (int i = 0; i < 2; i++) {
        stage_terrain(make_shaped_terrain(i ? shoal_before_the_deep : shoal));
        stage.environment.sea = true;
        stage.environment.sea_waves = 0;
        pictures[i] = take_shot(camera);
    }
    assert_true(color_difference(centre(pictures[0]), centre(pictures[1])) < 2.3);
}

TEST(a_calm_sea_mirrors_the_sun_and_hides_an_eye_below) {
    stage_terrain(make_shaped_terrain(beach));
    stage.environment.sea = true;
    stage.environment.sea_waves = 0.2;
    set_sun(270, 15);
    assert_true(perceived(centre(shot_toward(270, -15))).x > perceived(centre(shot_toward(230, -15))).x + 30);
    const karst_vec3 below =
        perceived(centre(take_shot(look_from((karst_vec3){-100, -8, 0}, (karst_vec3){-200, -9, 0}))));
    assert_true(below.x < 45 && below.z < -8);
}

static int count_partly_covered(const shot *picture) {
    int count = 0;
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const uint8_t alpha = picture->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH][3];
        count += alpha > 0 && alpha < 255;
    }
    return count;
}

TEST(antialiasing_blends_the_skyline) {
    stage_terrain(make_rough_terrain(200, 200, 1));
    const karst_camera camera = look_from((karst_vec3){0, 45, -100}, (karst_vec3){0, 30, 0});
    stage.frame.sky = false;
    const shot *jagged = take_shot(camera);
    stage.frame.antialias = true;
    const shot *smooth = take_shot(camera);
    assert_int_equal(count_partly_covered(jagged), 0);
    assert_true(count_partly_covered(smooth) > SHOT_WIDTH / 2);
    assert_true(mean_difference(jagged, smooth) < 1.5);
}

TEST(forward_shading_gives_the_same_picture) {
    stage_terrain(make_rough_terrain(200, 200, 1));
    stage.environment.sea = true;
    stage.environment.sea_level = 10;
    const karst_camera camera = look_from((karst_vec3){60, 90, -200}, (karst_vec3){0, 10, 0});
    const shot *deferred = take_shot(camera);
    stage.frame.forward = true;
    assert_true(mean_difference(deferred, take_shot(camera)) < 0.3);
}

static uint8_t a_little_more_of_the_first(uint32_t layer, uint32_t x, uint32_t z) {
    (void)x;
    (void)z;
    return layer == 0 ? 135 : 120;
}

static karst_vec3 red_stripes(double u, double v) {
    (void)v;
    return (karst_vec3){fmod(8 * u, 1) < 0.5, 0.3, 0.3};
}

TEST(forward_shading_keeps_the_far_shader_for_far_ground) {
    // The far shader reads only the stronger layer, and so would lose the stripes of the weaker.
    stage_white_layers(make_painted_terrain(2, 0, 256, a_little_more_of_the_first));
    set_color(&layers[0], 0.2, 0.2, 0.2);
    layers[1].albedo = make_image(64, red_stripes);
    layers[1].tiling = 100;
    const karst_camera camera = look_from((karst_vec3){0, 60, -120}, (karst_vec3){0, 0, -40});
    const shot *deferred = material_shot(camera);
    const uint32_t deferred_calls = karst_renderer_get_stats(stage.renderer)->draw_calls;
    stage.frame.forward = true;
    assert_true(mean_difference(deferred, take_shot(camera)) < 0.3);
    assert_true(karst_renderer_get_stats(stage.renderer)->draw_calls > deferred_calls);
}

TEST(the_cursor_and_text_are_drawn_where_asked) {
    stage_terrain(make_shaped_terrain(level));
    const shot *plain = shot_from_above();
    stage.frame.cursor = (karst_vec3){40, 0, -20};
    stage.frame.cursor_radius = 40;
    stage.frame.text = "T\r\n\xC3\xA9";
    const shot *marked = shot_from_above();
    assert_true(perceived(color_at(marked, (karst_vec3){80, 0, -20})).z > 30);
    const karst_vec3 inside = {60, 0, -20};
    assert_true(color_difference(color_at(marked, inside), color_at(plain, inside)) == 0);
    // The bar of the T and the dark beside its stem; then one letter, not two, for the accent.
    assert_true(marked->rgba[2][6][0] > 250 && marked->rgba[2][10][0] > 250 && marked->rgba[5][6][0] < 80);
    assert_true(marked->rgba[19][8][0] > 250);
    assert_true(color_difference(marked->rgba[19][20], plain->rgba[19][20]) == 0);
}

static double linear_green(const uint8_t *rgba) {
    return karst_srgb_to_linear(rgba[1] / 255.0);
}

/** Matt white ground in the dark, in linear light. */
static void stage_night(void) {
    stage_white_layers(make_shaped_terrain(level));
    material.roughness = 1;
    stage.environment.sun_intensity = stage.environment.sky_intensity = stage.environment.haze = 0;
    stage.frame.tone_map = false;
}

/** What the header says of a light, on level white ground. */
static double expected_light(const karst_light *light, karst_vec3 point) {
    const karst_vec3 offset = vec3_subtract(light->position, point);
    const double distance = vec3_length(offset);
    const double fade = pow(fmax(1 - pow(distance / light->range, 4), 0), 2);
    return light->intensity * fade * offset.y / distance / (distance * distance + light->radius * light->radius);
}

TEST(hundreds_of_lights_add_up_as_the_inverse_square_says) {
    stage_night();
    static karst_light lights[700];
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT(lights); i++) {
        lights[i] = karst_light_default();
        lights[i].position =
            (karst_vec3){random_between(&seed, -70, 70), random_between(&seed, 1.5, 4), random_between(&seed, -70, 70)};
        lights[i].range = random_between(&seed, 3, 12);
        lights[i].intensity = 0.5;
    }
    stage.frame.lights = lights;
    stage.frame.light_count = COUNT(lights);
    for (int round = 0; round < 4; round++) {
        karst_camera camera =
            look_from((karst_vec3){random_between(&seed, -20, 20), 3 + 12 * round, -45}, (karst_vec3){0, 0, 0});
        const shot *picture = material_shot(camera);
        assert_in_range(karst_renderer_get_stats(stage.renderer)->lights, 200, KARST_MAX_VISIBLE_LIGHTS - 1);
        for (int i = 0; i < SHOT_PIXELS; i++) {
            const karst_ray ray = pixel_ray(picture, i % SHOT_WIDTH, i / SHOT_WIDTH);
            const karst_vec3 point = vec3_along(ray.origin, ray.direction, -ray.origin.y / ray.direction.y);
            double expected = 0;
            for (size_t j = 0; j < COUNT(lights); j++) {
                expected += expected_light(&lights[j], point);
            }
            if (ray.direction.y < 0 && fmax(fabs(point.x), fabs(point.z)) < 100) {
                assert_near(linear_green(picture->rgba[i / SHOT_WIDTH][i % SHOT_WIDTH]), fmin(expected, 1),
                            0.004 + 0.06 * expected);
            }
        }
    }
    take_shot(from_above(300));
    assert_int_equal(karst_renderer_get_stats(stage.renderer)->lights, KARST_MAX_VISIBLE_LIGHTS);

    lights[5].range = NAN;
    karst_error error;
    assert_int_equal(karst_renderer_draw(stage.renderer, NULL, NULL, &stage.frame, &error), KARST_INVALID);
    assert_contains(error.message, "light 5");
}

TEST(a_spot_light_keeps_to_its_cone_on_ground_and_sea) {
    stage_night();
    karst_light spot = karst_light_default();
    spot.position = (karst_vec3){0, 10, 0};
    spot.direction = (karst_vec3){1, -1, 0};
    spot.cone_angle = 20;
    spot.intensity = 100;
    spot.range = 100;
    stage.frame.lights = &spot;
    stage.frame.light_count = 1;
    const shot *picture = material_shot(from_above(45));
    const karst_vec3 axis = {10, 0, 0};
    assert_near(linear_green(color_at(picture, axis)), expected_light(&spot, axis), 0.04);
    // Its edges are at 25 and 65 degrees from the vertical: 4.7 and 21.4 m out.
    assert_true(lightness_at(picture, (karst_vec3){3.8, 0, 0}) < 2 &&
                lightness_at(picture, (karst_vec3){23, 0, 0}) < 2);

    stage.environment.sea = true;
    stage.environment.sea_level = 5;
    stage.environment.sea_clarity = 0.1;
    picture = take_shot(look_from((karst_vec3){10, 10, 0}, (karst_vec3){5, 5, 0}));
    assert_true(perceived(centre(picture)).x > 40 && perceived(picture->rgba[0][0]).x < 2);

    // Hundreds that share its intensity light the water alike.
    static karst_light spots[300];
    for (size_t i = 0; i < COUNT(spots); i++) {
        spots[i] = spot;
        spots[i].intensity /= 300;
    }
    stage.frame.lights = spots;
    stage.frame.light_count = COUNT(spots);
    assert_true(largest_difference(take_shot(picture->camera), picture) < 1.5);
}

TEST(a_moving_sun_ends_with_the_picture_of_a_still_one) {
    stage_terrain(make_shaped_terrain(tower));
    set_sun(100, 20);
    const shot *still = shot_from_above();
    set_sun(96, 22);
    shot_from_above();
    karst_error error;
    stage.frame.timed = true;
    int sweeps = 0;
    static shot expected;
    expected = *still;
    for (int frame = 1; frame <= 50; frame++) {
        const double share = fmin(frame / 40.0, 1);
        assert_ok(karst_renderer_set_sun(stage.renderer, 99.6 + 0.4 * share, 20.2 - 0.2 * share, &error), &error);
        stage.frame.time = 1e-3 * frame;
        still = shot_from_above();
        assert_ok(karst_renderer_wait(stage.renderer, &error), &error);
        sweeps += karst_renderer_get_stats(stage.renderer)->pass_milliseconds[KARST_PASS_LIGHT] > 0;
    }
    assert_true(largest_difference(still, &expected) < 1);
    assert_in_range(sweeps, 2, 8);
    assert_int_equal(karst_renderer_set_sun(stage.renderer, 0, 91, &error), KARST_INVALID);
}

TEST(the_skys_light_turns_with_its_picture) {
    static float radiance[16][32][3];
    const karst_dome dome = {.width = 32, .height = 16, .radiance = radiance[0][0], .bearing = 70};
    radiance[5][3][0] = 1;
    karst_rgb terms[9];
    karst_dome_harmonics(&dome, terms);
    karst_harmonics_turn(terms, dome.bearing);
    // Ramamoorthi and Hanrahan's three bands, for light from one direction.
    uint64_t seed = 4;
    for (int i = 0; i < 20; i++) {
        const karst_vec3 n = karst_compass_direction(random_between(&seed, 0, 360), random_between(&seed, -90, 90));
        const double basis[9] = {
            1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, 3 * n.y * n.y - 1, n.x * n.x - n.z * n.z};
        double irradiance = 0;
        for (int term = 0; term < 9; term++) {
            irradiance += terms[term].x * basis[term];
        }
        const double cosine = vec3_dot(n, karst_dome_direction(&dome, 3, 5));
        assert_near(irradiance / karst_dome_solid_angle(&dome, 5),
                    0.25 + 0.5 * cosine + 0.15625 * (3 * cosine * cosine - 1), 1e-6);
    }
}

TEST(shade_keeps_a_good_share_of_the_light) {
    stage_terrain(make_shaped_terrain(tower));
    set_sun(270, 31);
    stage.frame.tone_map = false;
    stage.environment.exposure = -1;
    const shot *picture = shot_from_above();
    const double ratio = linear_green(color_at(picture, (karst_vec3){40, 0, 0})) /
                         linear_green(color_at(picture, (karst_vec3){-60, 0, 0}));
    require(ratio > 0.25 && ratio < 0.5, "shade has %g of the sunlit ground's light", ratio);
}

/** Level ground of one grey, as the eye shows it at a time. */
static double lightness_of_grey(double grey, bool adapts, double time) {
    set_color(&layers[0], grey, grey, grey);
    stage.frame.eye_adaptation = adapts;
    stage.frame.time = time;
    return perceived(centre(material_shot(from_above(50)))).x;
}

TEST(the_eye_adapts_to_dark_and_bright_ground_over_a_second_and_leaves_the_rest) {
    stage_white_layers(make_level_terrain());
    const double middling = lightness_of_grey(0.5, false, 0), dark = lightness_of_grey(0.2, false, 0);
    const double bright = lightness_of_grey(0.95, false, 0);
    assert_near(lightness_of_grey(0.5, true, 0), middling, 0.5);
    assert_true(lightness_of_grey(0.95, true, 0) < bright - 4);
    const double adapted = lightness_of_grey(0.2, true, 0);
    assert_true(adapted > dark + 6 && adapted < middling);

    // Walking from the middling ground on to the dark.
    lightness_of_grey(0.5, true, 0);
    assert_near(lightness_of_grey(0.2, true, 0.01), dark, 1);
    const double halfway = lightness_of_grey(0.2, true, 0.45);
    assert_true(halfway > dark + 2 && halfway < adapted - 2);
    assert_near(lightness_of_grey(0.2, true, 4), adapted, 0.5);
}

TEST(cameras_that_are_drawn_in_turn_each_adapt_by_themselves) {
    stage_white_layers(make_level_terrain());
    const double dark = lightness_of_grey(0.2, false, 0), adapted = lightness_of_grey(0.2, true, 0);
    // The others see middling ground: one from far above, and one that stands next to the first.
    const karst_camera others[] = {from_above(200), from_above(51)};
    for (int frame = 0; frame < 3; frame++) {
        assert_near(lightness_of_grey(0.2, true, 0.02 * frame), adapted, 0.5);
        set_color(&layers[0], 0.5, 0.5, 0.5);
        material_shot(others[1]);
        stage.frame.time += 0.005; // A game may read its clock for each.
        material_shot(others[0]);
    }
    // One that does not adapt leaves the others their place on the way.
    lightness_of_grey(0.5, true, 9);
    lightness_of_grey(0.5, false, 9);
    assert_near(lightness_of_grey(0.2, true, 9.01), dark, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_is_as_long_as_trigonometry_says_on_every_bearing),
        cmocka_unit_test(shadows_follow_the_transform),
        cmocka_unit_test(cameras_that_are_drawn_in_turn_each_adapt_by_themselves),
        cmocka_unit_test(shadows_agree_with_lines_of_sight_and_have_no_acne),
        cmocka_unit_test(a_larger_sun_softens_the_edge),
        cmocka_unit_test(a_pit_sees_less_of_the_sky),
        cmocka_unit_test(the_sky_is_blue_by_day_and_the_light_red_at_sunset),
        cmocka_unit_test(clouds_whiten_the_sky_and_shade_the_ground),
        cmocka_unit_test(a_panorama_is_seen_and_lights_the_slopes_that_face_it),
        cmocka_unit_test(the_sun_of_a_panorama_casts_the_shadows),
        cmocka_unit_test(light_is_linear_and_conserved),
        cmocka_unit_test(haze_blues_the_distance_at_any_size),
        cmocka_unit_test(fog_lies_in_low_ground),
        cmocka_unit_test(the_sea_deepens_in_colour_and_breaks_on_the_shore),
        cmocka_unit_test(a_shoal_keeps_its_colour_where_the_deep_lies_in_line_with_it),
        cmocka_unit_test(a_calm_sea_mirrors_the_sun_and_hides_an_eye_below),
        cmocka_unit_test(antialiasing_blends_the_skyline),
        cmocka_unit_test(forward_shading_gives_the_same_picture),
        cmocka_unit_test(forward_shading_keeps_the_far_shader_for_far_ground),
        cmocka_unit_test(the_cursor_and_text_are_drawn_where_asked),
        cmocka_unit_test(hundreds_of_lights_add_up_as_the_inverse_square_says),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone_on_ground_and_sea),
        cmocka_unit_test(a_moving_sun_ends_with_the_picture_of_a_still_one),
        cmocka_unit_test(the_skys_light_turns_with_its_picture),
        cmocka_unit_test(shade_keeps_a_good_share_of_the_light),
        cmocka_unit_test(the_eye_adapts_to_dark_and_bright_ground_over_a_second_and_leaves_the_rest),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
