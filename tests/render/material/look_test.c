/** Each feature of the built-in material, in pictures. Differences are in CIELAB, where 2.3 is just noticeable. */
#include "core/base/hash.h"
#include "core/base/vec3.h"
#include "render/support/materials.h"

static const karst_vec3 ORIGIN = {0, 0, 0};

static karst_vec3 grey(double value) {
    return (karst_vec3){value, value, value};
}

static karst_vec3 checks(double u, double v) {
    return grey((u < 0.5) == (v < 0.5));
}

static karst_vec3 bands(double u, double v) {
    (void)u;
    return grey(v < 0.5 ? 0.7 : 0.15);
}

static karst_vec3 pebbles(double u, double v) {
    return grey(0.15 + 0.6 * lattice_value((uint32_t)(8 * u), (uint32_t)(8 * v), 1));
}

/** Bright enough that their tint shows in shadow too. */
static karst_vec3 pale_pebbles(double u, double v) {
    return grey(0.5 + 0.6 * pebbles(u, v).x);
}

static karst_vec3 quarters(double u, double v) {
    return (karst_vec3){0.1 + 0.5 * (u < 0.5), 0.1 + 0.5 * (v < 0.5), 0.1};
}

/** 0 for red, 1 for green and 2 for blue. */
static int strongest_channel(const uint8_t *color) {
    return color[0] > color[1] && color[0] > color[2] ? 0 : color[1] > color[2] ? 1 : 2;
}

TEST(albedo_and_tint_multiply_in_linear_light) {
    stage_white_layers(make_level_terrain());
    // Far off, black and white are half of full light. Times sRGB 0.5, which is 0.214, that is sRGB 0.361.
    layers[0].albedo = make_image(6, checks);
    layers[0].tiling = 0.01;
    set_color(&layers[0], 0.5, 1, 0);
    const shot *textured = material_shot(from_above(50));
    layers[0].albedo = NULL;
    set_color(&layers[0], 0.361, 0.735, 0);
    assert_true(largest_difference(textured, material_shot(from_above(50))) < 2);
}

TEST(a_texture_lies_in_world_metres_even_far_from_the_origin) {
    stage_white_layers(make_level_terrain());
    layers[0].albedo = make_image(32, quarters);
    layers[0].tiling = 0.1;
    const shot *home = material_shot(from_above(0.2));
    const uint8_t *first = color_at(home, (karst_vec3){0.025, 0, 0.025});
    assert_true(first[0] > first[2] + 50 && first[1] > first[2] + 50);
    assert_int_equal(strongest_channel(color_at(home, (karst_vec3){0.025, 0, 0.075})), 0);
    assert_int_equal(strongest_channel(color_at(home, (karst_vec3){0.075, 0, 0.025})), 1);
    const karst_transform far = {.position = {3e7, 0, -5e7}, .scale = {1, 1, 1}};
    assert_ok(karst_terrain_set_transform(stage.terrain, &far, NULL), NULL);
    const shot *abroad = take_shot(look_from((karst_vec3){3e7, 0.2, -5e7}, far.position));
    assert_true(mean_difference(home, abroad) < 1);
}

static karst_vec3 facing;

static double slope_through_origin(double x, double z) {
    return fmax(fmin(-(facing.x * x + facing.z * z) / facing.y, 40), -40);
}

/** Stages a plane with this normal, and looks squarely at it. */
static karst_camera stage_slope(karst_vec3 normal) {
    facing = vec3_normalize(normal);
    stage_white_layers(make_shaped_terrain(slope_through_origin));
    set_color(&layers[0], 0.5, 0.5, 0.5);
    layers[0].triplanar = true;
    stage.frame.receive_shadows = false;
    return look_from(vec3_scale(facing, 10), ORIGIN);
}

static double lit_by(karst_camera camera, double azimuth, double elevation) {
    stage.environment.sun_azimuth = azimuth;
    stage.environment.sun_elevation = elevation;
    return lightness_at(material_shot(camera), ORIGIN);
}

TEST(a_flat_normal_map_changes_no_slope) {
    const karst_vec3 normals[] = {{-0.15, 1, 0}, {-1, 1, -1}, {0.2, 0.3, -1}};
    for (size_t i = 0; i < COUNT(normals); i++) {
        const karst_camera camera = stage_slope(normals[i]);
        const shot *bare = material_shot(camera);
        layers[0].normal = solid_image(128, 128, 255);
        assert_true(largest_difference(bare, material_shot(camera)) < 1);
    }
}

TEST(a_normal_map_lights_as_the_slope_that_it_shows) {
    // The top of the image is south, so green up at 0.5 is ground that faces 30 degrees that way.
    const karst_camera camera = stage_slope((karst_vec3){0, sqrt(3), -1});
    const double real_slope = lit_by(camera, 180, 15);
    stage_slope((karst_vec3){0, 1, 0});
    const double level = lit_by(camera, 180, 15);
    assert_true(real_slope > level + 10);
    layers[0].normal = solid_image(128, 191, 238);
    assert_near(lit_by(camera, 180, 15), real_slope, 2);
    layers[0].green_down = true;
    assert_true(lit_by(camera, 180, 15) < level - 10);
    layers[0].normal_strength = 0;
    assert_near(lit_by(camera, 180, 15), level, 1);
}

TEST(normal_maps_face_the_right_way_on_every_wall) {
    for (int bearing = 0; bearing < 360; bearing += 90) {
        const karst_camera camera =
            stage_slope((karst_vec3){sin(bearing * M_PI / 180), 0.3, cos(bearing * M_PI / 180)});
        // To someone who faces the wall, this sun is on the right, and high.
        const double flat = lit_by(camera, bearing - 70, 45);
        layers[0].normal = solid_image(191, 128, 238);
        assert_true(lightness_at(material_shot(camera), ORIGIN) > flat + 4);
        layers[0].normal = solid_image(128, 191, 238);
        assert_true(lightness_at(material_shot(camera), ORIGIN) > flat + 4);
    }
}

static int bands_down_the_middle(const shot *picture) {
    double darkest = 100, lightest = 0;
    for (int y = 0; y < SHOT_HEIGHT; y++) {
        darkest = fmin(darkest, perceived(picture->rgba[y][SHOT_WIDTH / 2]).x);
        lightest = fmax(lightest, perceived(picture->rgba[y][SHOT_WIDTH / 2]).x);
    }
    int count = 1;
    for (int y = 1; y < SHOT_HEIGHT; y++) {
        count += (2 * perceived(picture->rgba[y][SHOT_WIDTH / 2]).x > darkest + lightest) !=
                 (2 * perceived(picture->rgba[y - 1][SHOT_WIDTH / 2]).x > darkest + lightest);
    }
    return count;
}

TEST(triplanar_layers_do_not_stretch) {
    // The picture is 9.3 m tall: 9.0 m of height, and 2.3 m of ground. Bands are a metre each.
    const karst_camera camera = stage_slope((karst_vec3){0, 0.25, -1});
    layers[0].albedo = make_image(32, bands);
    layers[0].tiling = 2;
    assert_in_range(bands_down_the_middle(material_shot(camera)), 9, 10);
    layers[0].triplanar = false;
    assert_in_range(bands_down_the_middle(material_shot(camera)), 3, 4);
}

static karst_vec3 red_then_green(double u, double v) {
    (void)v;
    return (karst_vec3){0.6 * (u < 0.5), 0.6 * (u >= 0.5), 0};
}

/** It faces 20 degrees east of south, and the sides of its ribs turn 37 degrees more. */
static karst_terrain *make_ribbed_cliff(void) {
    enum { SIDE = 1025 };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE - SIDE / 2, z = i / SIDE - SIDE / 2;
        heights[i] = (float)(3 * (0.94 * z - 0.342 * x + 0.95 * sin(0.8 * (0.94 * x + 0.342 * z))));
    }
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = SIDE;
    desc.width = desc.depth = SIDE - 1;
    desc.heights = heights;
    return make_terrain(&desc);
}

TEST(the_ribs_of_a_cliff_all_take_one_projection) {
    stage_white_layers(make_ribbed_cliff());
    layers[0].triplanar = true;
    layers[0].albedo = make_image(64, red_then_green);
    layers[0].tiling = 80;
    // Here X is past half of the image, and Z is not. So the projection along Z is green, and the one along X is red.
    const karst_vec3 middle = {60, 0, 21.8}, outward = {0.342, 0.3, -0.94}, along = {0.94, 0, 0.342};
    const shot *picture = material_shot(look_from(vec3_along(middle, outward, 25), middle));
    for (int step = -20; step <= 20; step++) {
        assert_int_equal(strongest_channel(color_at(picture, vec3_along(middle, along, 0.5 * step))), 1);
    }
}

TEST(walls_show_their_own_images) {
    const karst_vec3 normals[] = {{0, 1, 0}, {-1, 0.3, 0}, {0, 0.3, -1}};
    for (size_t i = 0; i < COUNT(normals); i++) {
        const karst_camera camera = stage_slope(normals[i]);
        layers[0].triplanar = false;
        layers[0].albedo = solid_image(0, 255, 0);
        layers[0].wall_albedo = solid_image(255, 0, 0);
        assert_int_equal(strongest_channel(color_at(material_shot(camera), ORIGIN)), i == 0 ? 1 : 0);
    }
}

TEST(roughness_and_metal_shape_the_highlight) {
    stage_white_layers(make_level_terrain());
    set_color(&layers[0], 0.3, 0.3, 0.3);
    const karst_camera into_the_sun = look_from((karst_vec3){0, 10, -10}, ORIGIN);
    const double matte = lit_by(into_the_sun, 0, 45);
    material.roughness = 0.4;
    const shot *glossy = material_shot(into_the_sun);
    assert_true(lightness_at(glossy, ORIGIN) > matte + 15);
    material.roughness = 1;
    layers[0].roughness = 0.4;
    assert_true(largest_difference(glossy, material_shot(into_the_sun)) < 1);
    layers[0].roughness = 1;
    layers[0].roughness_map = solid_image(102, 0, 0);
    assert_true(largest_difference(glossy, material_shot(into_the_sun)) < 1);
    layers[0].roughness_map = solid_image(255, 102, 0); // Occlusion, roughness and metal.
    assert_true(largest_difference(glossy, material_shot(into_the_sun)) < 1);
    material.metallic = 1;
    assert_true(mean_difference(glossy, material_shot(into_the_sun)) > 3);
}

static uint8_t two_to_one(uint32_t layer, uint32_t x, uint32_t z) {
    (void)x, (void)z;
    return layer == 0 ? 170 : 85;
}

TEST(the_higher_layer_wins_where_two_meet) {
    stage_white_layers(make_painted_terrain(2, 0, 2, two_to_one));
    set_color(&layers[0], 0.6, 0, 0);
    set_color(&layers[1], 0, 0, 0.6);
    const shot *faded = material_shot(from_above(10));
    layers[1].height_map = make_image(32, checks);
    const shot *by_height = material_shot(from_above(10));
    const uint8_t *peak = color_at(by_height, (karst_vec3){2, 0, 2});
    const uint8_t *hollow = color_at(by_height, (karst_vec3){-2, 0, 2});
    assert_true(peak[2] > 2 * peak[0] && hollow[0] > 2 * hollow[2]);
    material.height_blend = 0;
    assert_true(largest_difference(faded, material_shot(from_above(10))) < 1);
}

TEST(repeats_are_hidden_without_losing_contrast) {
    stage_white_layers(make_level_terrain());
    layers[0].albedo = make_image(64, pebbles);
    const karst_camera next_repeat = look_from((karst_vec3){8, 12, 0}, (karst_vec3){8, 0, 0});
    const shot *tiled = material_shot(from_above(12));
    assert_true(mean_difference(tiled, take_shot(next_repeat)) < 1);
    layers[0].hide_tiling = true;
    const shot *hidden = material_shot(from_above(12));
    assert_true(mean_difference(hidden, take_shot(next_repeat)) > 10);
    assert_true(contrast(hidden) > 0.8 * contrast(tiled));
}

TEST(far_and_plain_ground_is_not_one_flat_colour) {
    stage_white_layers(make_level_terrain());
    set_color(&layers[0], 0.3, 0.45, 0.2);
    const shot *flat = material_shot(from_above(150));
    material.variation = 1;
    material.variation_scale = 60;
    const shot *varied = material_shot(from_above(150));
    assert_true(contrast(varied) > 4 * contrast(flat) && mean_difference(flat, varied) < 8);
    layers[0].variation = 0;
    assert_true(largest_difference(flat, material_shot(from_above(150))) < 1);

    // With patches too large to see, what is left is the texture's larger copies.
    material.variation_scale = 1e9;
    layers[0].albedo = make_image(64, pebbles);
    layers[0].tiling = 2;
    layers[0].hide_tiling = true;
    assert_true(contrast(material_shot(from_above(150))) < 1.5);
    layers[0].variation = 1;
    assert_true(contrast(material_shot(from_above(150))) > 4);
}

TEST(far_layers_keep_their_shares_of_colour_and_a_grain) {
    stage_white_layers(make_painted_terrain(2, 0, 256, two_to_one));
    material.height_blend = 0;
    material.variation = 1;
    material.variation_scale = 1e9;
    for (int i = 0; i < 2; i++) {
        set_color(&layers[i], i == 0, 0.5, i == 1);
        layers[i].albedo = make_image(64, pebbles);
        layers[i].tiling = 0.001;
    }
    stage.environment.haze = 0;
    const shot *near = material_shot(from_above(2));
    const shot *far = material_shot(from_above(100));
    assert_near(color_difference(color_at(near, ORIGIN), color_at(far, ORIGIN)), 0, 2.3);
    layers[0].tiling = layers[1].tiling = 2;
    layers[0].hide_tiling = layers[1].hide_tiling = true;
    assert_true(contrast(far) < 1 && contrast(material_shot(from_above(100))) > 3);
}

static uint8_t one_to_two(uint32_t layer, uint32_t x, uint32_t z) {
    return two_to_one(1 - layer, x, z);
}

TEST(far_grain_is_the_strongest_layers) {
    stage_white_layers(make_painted_terrain(2, 0, 256, one_to_two));
    material.variation = 1;
    material.variation_scale = 1e9;
    set_color(&layers[0], 0.4, 0.4, 0.4);
    layers[1].albedo = make_image(64, pebbles);
    layers[1].tiling = 2;
    layers[1].hide_tiling = true;
    assert_true(contrast(material_shot(from_above(100))) > 3);
}

static double skewed_crest(double x, double z) {
    return -0.6 * fabs(x - 0.3 * z);
}

TEST(a_crest_askew_to_the_grid_shows_no_steps) {
    stage_white_layers(make_shaped_terrain(skewed_crest));
    stage.environment.sun_azimuth = 285;
    stage.environment.sun_elevation = 40;
    // The crest runs up the middle of the picture, so each column should be of one shade.
    const shot *picture = material_shot(look_from((karst_vec3){-0.03, 20, -0.1}, ORIGIN));
    for (int x = SHOT_WIDTH / 2 - 8; x < SHOT_WIDTH / 2 + 8; x++) {
        double darkest = 100, lightest = 0;
        for (int y = 0; y < SHOT_HEIGHT; y++) {
            darkest = fmin(darkest, perceived(picture->rgba[y][x]).x);
            lightest = fmax(lightest, perceived(picture->rgba[y][x]).x);
        }
        assert_near(lightest, darkest, 4);
    }
}

TEST(shade_on_sand_is_warm) {
    stage_white_layers(make_shaped_terrain(skewed_crest));
    stage.environment.sun_azimuth = 285;
    stage.environment.sun_elevation = 22;
    set_color(&layers[0], 0.8, 0.65, 0.48);
    const shot *picture = material_shot(from_above(40));
    const karst_vec3 lit = perceived(color_at(picture, (karst_vec3){-15, -9, 0}));
    const karst_vec3 shade = perceived(color_at(picture, (karst_vec3){15, -9, 0}));
    require(shade.x < lit.x - 20 && shade.z > 10, "the shade is %g %g %g in CIELAB", shade.x, shade.y, shade.z);
}

TEST(a_small_step_makes_nothing_shimmer) {
    stage_white_layers(make_level_terrain());
    material.variation = 1;
    layers[0].albedo = make_image(64, pebbles);
    layers[0].tiling = 0.3;
    layers[0].hide_tiling = true;
    // Far away a step of 2 cm is a small part of a pixel, but half a pebble.
    karst_camera camera = look_from((karst_vec3){0, 20, -100}, (karst_vec3){0, 0, -60});
    const shot *before = material_shot(camera);
    camera.eye.x = camera.target.x = 0.02;
    assert_true(contrast(before) > 4);
    assert_true(mean_difference(before, take_shot(camera)) < 1);
}

TEST(the_colour_map_tints_multiplies_or_replaces) {
    stage_white_layers(make_level_terrain());
    const karst_camera camera = look_from((karst_vec3){64, 30, -64}, (karst_vec3){64, 0, -64});
    set_color(&layers[0], 0.1, 0.6, 0.1);
    const shot *green = material_shot(camera);
    set_color(&layers[0], 1, 1, 1);
    karst_color_map_desc map = karst_color_map_desc_default();
    map.image = make_image(16, quarters);
    map.mode = KARST_COLOR_MAP_MULTIPLY;
    material.color_map = &map;
    assert_true(largest_difference(green, material_shot(camera)) < 2);
    layers[0].albedo = make_image(64, pebbles);
    assert_true(mean_difference(green, material_shot(camera)) > 15);
    map.mode = KARST_COLOR_MAP_REPLACE;
    assert_true(largest_difference(green, material_shot(camera)) < 2);
    map.mode = KARST_COLOR_MAP_TINT;
    assert_true(contrast(material_shot(camera)) > 5);
    layers[0].tiling = 0.01;
    assert_true(largest_difference(green, material_shot(camera)) < 2);
    map.flip_rows = true;
    assert_true(fabs(perceived(color_at(material_shot(camera), camera.target)).y) < 5);
}

TEST(the_colour_map_fades_in_with_distance) {
    stage_white_layers(make_level_terrain());
    set_color(&layers[0], 0.6, 0, 0);
    karst_color_map_desc map = karst_color_map_desc_default();
    map.image = solid_image(0, 0, 150);
    map.distance = (karst_range){20, 60};
    material.color_map = &map;
    assert_int_equal(strongest_channel(color_at(material_shot(from_above(15)), ORIGIN)), 0);
    assert_int_equal(strongest_channel(color_at(take_shot(from_above(70)), ORIGIN)), 2);
    map.strength = 0.2;
    assert_int_equal(strongest_channel(color_at(material_shot(from_above(70)), ORIGIN)), 0);
}

static uint8_t one_layer_a_texel(uint32_t layer, uint32_t x, uint32_t z) {
    return layer == 16 * z + x ? 255 : 0;
}

TEST(each_of_255_layers_is_drawn_where_the_query_finds_it) {
    static uint8_t pixels[KARST_MAX_LAYERS][3 * 3];
    static karst_image images[KARST_MAX_LAYERS];
    stage_white_layers(make_painted_terrain(KARST_MAX_LAYERS, 200, 16, one_layer_a_texel));
    uint64_t seed = 3;
    for (uint32_t i = 0; i < KARST_MAX_LAYERS; i++) {
        const int32_t channel = random_int(&seed, 0, 2);
        pixels[i][channel] = pixels[i][3 + channel] = pixels[i][6 + channel] = (uint8_t)(120 + i / 3);
        images[i] = (karst_image){1 + i % 3, 1, 3, KARST_PIXEL_U8, pixels[i]};
        layers[i].albedo = &images[i];
    }
    const shot *picture = material_shot(from_above(290));
    for (int z = -120; z < 128; z += 16) {
        for (int x = -120; x < 128; x += 16) {
            assert_int_equal(strongest_channel(color_at(picture, (karst_vec3){x, 0, z})),
                             strongest_channel(pixels[karst_layer_at(stage.terrain, x, z)]));
        }
    }
}

TEST(paint_agrees_with_the_query_at_any_level_of_detail) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 40;
    noise.frequency = 0.03;
    karst_rule_desc rules[3] = {karst_rule_desc_default(), karst_rule_desc_default(), karst_rule_desc_default()};
    for (uint32_t i = 0; i < 3; i++) {
        rules[i].layer = i;
        rules[i].height = (karst_band){i == 0 ? -INFINITY : 11.0 + 6 * i, i == 2 ? INFINITY : 17.0 + 6 * i, 1};
    }
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.noise = &noise;
    desc.layer_count = desc.rule_count = 3;
    desc.rules = rules;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    stage_white_layers(terrain);
    material.variation = 1;
    for (int i = 0; i < 3; i++) {
        set_color(&layers[i], i == 0, i == 1, i == 2);
        layers[i].albedo = make_image(64, pale_pebbles);
        layers[i].hide_tiling = true;
    }
    for (int coarse = 0; coarse < 2; coarse++) {
        stage.frame.pixel_error = coarse ? 1000 : 0.1;
        const shot *picture = material_shot(from_above(100));
        int seen[3] = {0, 0, 0};
        for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
            const int x = pixel % SHOT_WIDTH, y = pixel / SHOT_WIDTH;
            const karst_ray ray = pixel_ray(picture, x, y);
            const karst_vec3 point = vec3_along(ray.origin, ray.direction, picture->depth[y][x]);
            float weights[3];
            karst_weights_at(terrain, point.x, point.z, weights);
            const int drawn = strongest_channel(picture->rgba[y][x]);
            require(weights[drawn] > 0.1, "layer %d is drawn where its weight is %g", drawn, weights[drawn]);
            seen[drawn]++;
        }
        assert_true(seen[0] > 300 && seen[1] > 300 && seen[2] > 300);
    }
}

/** Each of four texels keeps four layers of its own, and leaves the rest of its weight to the fallback. */
static uint8_t sixteen_layers(uint32_t layer, uint32_t x, uint32_t z) {
    return layer == 16 ? 47 : layer / 4 == 2 * z + x ? 52 : 0;
}

TEST(texels_that_keep_different_layers_meet_without_an_edge) {
    stage_white_layers(make_painted_terrain(17, 16, 2, sixteen_layers));
    for (int i = 0; i < 16; i++) {
        set_color(&layers[i], i / 4 == 0 || i / 4 == 3 ? 1 : 0.5, i / 4 == 1 || i / 4 == 3 ? 1 : 0.5, 0);
    }
    set_color(&layers[16], 0, 0, 1);
    const shot *picture = material_shot(from_above(150));
    for (int y = 1; y < SHOT_HEIGHT; y++) {
        for (int x = 1; x < SHOT_WIDTH; x++) {
            assert_true(color_difference(picture->rgba[y][x], picture->rgba[y][x - 1]) < 6);
            assert_true(color_difference(picture->rgba[y][x], picture->rgba[y - 1][x]) < 6);
        }
    }
    // In the middle: red and green are 208/255 of the mean of 1 and 0.214, and blue is 47/255. Here in sRGB.
    stage_white_layers(make_level_terrain());
    set_color(&layers[0], 0.732, 0.732, 0.466);
    assert_true(color_difference(color_at(picture, ORIGIN), color_at(material_shot(from_above(150)), ORIGIN)) < 2);
}

static uint64_t bytes_with_material(void) {
    material_shot(from_above(10));
    return karst_renderer_get_stats(stage.renderer)->total_bytes;
}

TEST(images_are_shared_and_kept_within_the_budget) {
    static uint8_t pixels[40][128 * 128];
    static karst_image images[40];
    stage_white_layers(make_painted_terrain(40, 0, 2, one_layer_a_texel));
    const uint64_t bare = bytes_with_material();
    for (int i = 0; i < 40; i++) {
        images[i] = (karst_image){128, 128, 1, KARST_PIXEL_U8, pixels[i]};
        layers[i].albedo = &images[i];
    }
    const double slice = 128 * 128 * 4 * 4 / 3.0;
    assert_near(bytes_with_material() - bare, slice, 100);
    for (int i = 0; i < 40; i++) {
        pixels[i][0] = (uint8_t)i;
    }
    assert_near(bytes_with_material() - bare, 40 * slice, 100);
    material.texture_mebibytes = 1;
    assert_near(bytes_with_material() - bare, 10 * slice, 100);
}

static void expect_refusal(karst_status status, const char *pointer, const char *message) {
    karst_error error;
    assert_int_equal(try_material(&error), status);
    assert_string_equal(error.pointer, pointer);
    assert_contains(error.message, message);
}

TEST(a_bad_material_is_refused_and_the_last_one_kept) {
    static uint16_t values[2 * 129];
    static karst_image images[COUNT(values)];
    stage_white_layers(make_painted_terrain(129, 0, 2, one_layer_a_texel));
    set_color(&layers[0], 1, 0, 0);
    const shot *good = material_shot(from_above(100));
    for (size_t i = 0; i < COUNT(values); i++) {
        values[i] = (uint16_t)i;
        images[i] = (karst_image){1, 1, 1, KARST_PIXEL_U16, &values[i]};
        *(i % 2 ? &layers[i / 2].wall_albedo : &layers[i / 2].albedo) = &images[i];
    }
    expect_refusal(KARST_OVER_LIMIT, "/layers/128", "limit of 256");
    images[4].width = 8193;
    expect_refusal(KARST_OVER_LIMIT, "/layers/2", "8192");
    images[2].channels = 5;
    expect_refusal(KARST_INVALID, "/layers/1", "channels");
    layers[0].tiling = 0;
    expect_refusal(KARST_INVALID, "/layers/0/tiling", "above 0");
    material.height_blend = NAN;
    expect_refusal(KARST_INVALID, "/material/heightBlend", "from 0 to 1");
    assert_true(largest_difference(good, take_shot(from_above(100))) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(albedo_and_tint_multiply_in_linear_light),
                                       cmocka_unit_test(a_texture_lies_in_world_metres_even_far_from_the_origin),
                                       cmocka_unit_test(a_flat_normal_map_changes_no_slope),
                                       cmocka_unit_test(a_normal_map_lights_as_the_slope_that_it_shows),
                                       cmocka_unit_test(normal_maps_face_the_right_way_on_every_wall),
                                       cmocka_unit_test(triplanar_layers_do_not_stretch),
                                       cmocka_unit_test(the_ribs_of_a_cliff_all_take_one_projection),
                                       cmocka_unit_test(walls_show_their_own_images),
                                       cmocka_unit_test(roughness_and_metal_shape_the_highlight),
                                       cmocka_unit_test(the_higher_layer_wins_where_two_meet),
                                       cmocka_unit_test(repeats_are_hidden_without_losing_contrast),
                                       cmocka_unit_test(far_and_plain_ground_is_not_one_flat_colour),
                                       cmocka_unit_test(far_layers_keep_their_shares_of_colour_and_a_grain),
                                       cmocka_unit_test(far_grain_is_the_strongest_layers),
                                       cmocka_unit_test(a_crest_askew_to_the_grid_shows_no_steps),
                                       cmocka_unit_test(shade_on_sand_is_warm),
                                       cmocka_unit_test(a_small_step_makes_nothing_shimmer),

                                       cmocka_unit_test(the_colour_map_tints_multiplies_or_replaces),
                                       cmocka_unit_test(the_colour_map_fades_in_with_distance),
                                       cmocka_unit_test(each_of_255_layers_is_drawn_where_the_query_finds_it),
                                       cmocka_unit_test(paint_agrees_with_the_query_at_any_level_of_detail),
                                       cmocka_unit_test(texels_that_keep_different_layers_meet_without_an_edge),
                                       cmocka_unit_test(images_are_shared_and_kept_within_the_budget),
                                       cmocka_unit_test(a_bad_material_is_refused_and_the_last_one_kept)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
