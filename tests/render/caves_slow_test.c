// Caves and volumes as they are drawn, judged by rays and by geometry.
#include "core/base/vec3.h"
#include "render/passes/renderer.h"
#include "render/support/materials.h"
#include "support/scratch.h"

#include <stdlib.h>

static karst_brush_id commit_brush(karst_terrain *terrain, karst_brush_desc brush) {
    karst_error error;
    karst_brush_id id;
    assert_ok(karst_terrain_add_brush(terrain, &brush, &id, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    return id;
}

static karst_brush_desc capsule(karst_brush_mode mode, karst_vec3 centre, double half_length, double radius) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = mode;
    brush.position = centre;
    brush.half_size.x = half_length;
    brush.inner_radius = radius;
    return brush;
}

static karst_vec3 add_random_brush(uint64_t *seed, karst_terrain *terrain) {
    karst_vec3 centre = karst_sample_to_world(terrain, random_between(seed, 90, 166), random_between(seed, 90, 166));
    karst_brush_desc brush =
        capsule(random_int(seed, 0, 2) ? KARST_BRUSH_CARVE : KARST_BRUSH_FILL, karst_point_to_local(terrain, centre),
                random_between(seed, 0, 14), random_between(seed, 3, 8));
    brush.rotation = random_between(seed, 0, 360);
    brush.tilt.x = random_between(seed, -50, 50);
    brush.noise.strength = random_between(seed, 0, 2);
    brush.noise.wavelength = 6;
    brush.blend = random_between(seed, 0, 3);
    commit_brush(terrain, brush);
    return centre;
}

static int count_gaps(const shot *picture) {
    int gaps = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        gaps += picture->rgba[i / SHOT_WIDTH][i % SHOT_WIDTH][3] != 255;
    }
    return gaps;
}

/** Pixels whose depth is not that of their ray's hit. */
static int count_strays(const shot *picture) {
    const karst_vec3 ahead = vec3_normalize(vec3_subtract(picture->camera.target, picture->camera.eye));
    int strays = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        const karst_ray ray = pixel_ray(picture, i % SHOT_WIDTH, i / SHOT_WIDTH);
        karst_hit hit;
        const double expected =
            karst_raycast(stage.terrain, &ray, &hit) ? vec3_dot(vec3_subtract(hit.point, ray.origin), ahead) : INFINITY;
        const double drawn = picture->depth[i / SHOT_WIDTH][i % SHOT_WIDTH];
        strays += drawn != expected && !(fabs(drawn - expected) < 0.05);
    }
    return strays;
}

TEST(no_sky_shows_through_a_join_at_any_level_of_detail) {
    uint64_t seed = 8;
    for (uint32_t round = 0; round < 4; round++) {
        karst_terrain *terrain = make_rough_terrain(257, 257, round);
        karst_error error;
        const karst_transform moved = {{900.0 * round, 0, 7}, {1, 1 + 0.2 * round, 1}, 37.0 * round};
        assert_ok(karst_terrain_set_transform(terrain, &moved, &error), &error);
        add_random_brush(&seed, terrain);
        stage_terrain(terrain);
        stage.frame.sky = false;
        stage.frame.antialias = true;
        stage.frame.view = KARST_VIEW_LOD;
        for (int i = 0; i < 24; i++) {
            const karst_vec3 centre = add_random_brush(&seed, terrain);
            const double height = random_between(&seed, 50, 400);
            karst_camera camera =
                look_from(vec3_add(centre, (karst_vec3){random_between(&seed, -0.4, 0.4) * height, height, 9}), centre);
            camera.field_of_view = 1500 / height;
            stage.frame.pixel_error = pow(10, i % 6 - 1);
            assert_int_equal(count_gaps(take_shot(camera)), 0);
        }
    }
}

TEST(coarse_ground_never_closes_a_mouth) {
    karst_terrain *terrain = make_rough_terrain(257, 257, 1);
    stage_terrain(terrain);
    const karst_vec3 centre = {0, karst_height_at(terrain, 0, 0), 0};
    commit_brush(terrain, capsule(KARST_BRUSH_CARVE, centre, 0, 20));
    for (int i = 0; i < 6; i++) {
        stage.frame.pixel_error = pow(10, i);
        const shot *picture = take_shot(look_from(vec3_add(centre, (karst_vec3){0, 200, 0}), centre));
        assert_near(picture->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2], 220, 2);
    }
}

TEST(what_is_drawn_is_what_rays_meet_and_distance_thins_it) {
    uint64_t seed = 3;
    karst_terrain *terrain = make_rough_terrain(257, 257, 5);
    stage_terrain(terrain);
    stage.frame.pixel_error = 0.001;
    karst_camera camera;
    for (int i = 0; i < 10; i++) {
        const karst_vec3 centre = add_random_brush(&seed, terrain);
        camera = look_from(vec3_add(centre, (karst_vec3){20, 45, -12}), centre);
        assert_in_range(count_strays(take_shot(camera)), 0, 12); // Rounding decides a few on silhouettes.
    }
    karst_error error;
    for (karst_brush_id id = 1; id <= 10; id++) {
        assert_ok(karst_terrain_remove_brush(terrain, id, &error), &error);
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        assert_in_range(count_strays(take_shot(camera)), 0, 12);
    }
    uint64_t triangles[2];
    stage.frame.frustum_culling = false;
    for (int i = 0; i < 2; i++) {
        if (i == 1) {
            commit_brush(terrain, capsule(KARST_BRUSH_FILL, (karst_vec3){0, 120, 0}, 0, 30));
        }
        stage.frame.pixel_error = 1e5;
        take_shot(look_from((karst_vec3){0, 300, 0}, (karst_vec3){0, 0, 0}));
        triangles[i] = karst_renderer_get_stats(stage.renderer)->triangles;
    }
    assert_in_range(triangles[1] - triangles[0], 100, karst_terrain_get_info(terrain)->cave_triangle_count / 2);
}

TEST(the_wall_at_the_edge_follows_caves_and_closes_fills) {
    uint64_t seed = 5;
    karst_terrain *terrain = make_rough_terrain(65, 49, 2);
    stage_terrain(terrain);
    stage.frame.pixel_error = 0.001;
    const karst_vec3 rims[] = {{0, 0, -30}, {32, 0, 0}, {0, 0, 30}, {-32, 0, 0}};
    for (size_t i = 0; i < COUNT(rims); i++) {
        const karst_vec3 out = vec3_normalize(rims[i]), aside = {out.z, 0, -out.x};
        const karst_vec3 rim = {rims[i].x, karst_height_at(terrain, rims[i].x, rims[i].z), rims[i].z};
        // Aside, up and radius: a mound with a tunnel through it, a notch, and a ball in the air.
        const double brushes[][3] = {{-6, 0, 7}, {-6, 2, -3}, {8, 0, -3.5}, {8, 11, 4}};
        for (size_t k = 0; k < COUNT(brushes); k++) {
            karst_vec3 centre = vec3_along(rim, aside, brushes[k][0] + random_between(&seed, -1, 1));
            centre.y += brushes[k][1];
            commit_brush(terrain, capsule(brushes[k][2] > 0 ? KARST_BRUSH_FILL : KARST_BRUSH_CARVE, centre, 0,
                                          fabs(brushes[k][2])));
        }
        const karst_vec3 target = {rim.x, rim.y + 7, rim.z};
        karst_camera camera = look_from(vec3_along(target, out, 100), target);
        camera.field_of_view = 11;
        assert_in_range(count_strays(take_shot(camera)), 0, 12);
    }
}

static karst_cave_pager *pager(void) {
    return &stage.renderer->scene.ground.list->caves;
}

static karst_camera over(karst_vec3 point, double height) {
    return look_from(vec3_add(point, (karst_vec3){0, height, 0}), point);
}

static karst_vec3 ground_at(double x, double z) {
    return (karst_vec3){x, karst_height_at(stage.terrain, x, z), z};
}

static double middle_depth(karst_camera camera) {
    return take_shot(camera)->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2];
}

/** Stages a terrain for which the renderer has room for only so many cave triangles, in a view that shows gaps. */
static void stage_with_room_for(karst_terrain *terrain, uint32_t triangles) {
    stage_terrain(terrain);
    stage.frame.sky = false;
    stage.frame.antialias = true;
    stage.frame.view = KARST_VIEW_LOD;
    commit_brush(terrain, capsule(KARST_BRUSH_CARVE, karst_sample_to_world(terrain, 9, 9), 0, 2));
    take_shot(from_above(100));
    karst_heap *indices = &pager()->heaps.indices;
    indices->limit = indices->capacity;
    karst_heap_range ballast;
    // Coarse triangles take about a third more.
    assert_true(karst_heap_allocate(indices, indices->capacity - 4 * triangles, &ballast));
}

TEST(caves_that_do_not_fit_are_sealed_and_the_nearest_are_drawn) {
    karst_terrain *terrain = make_rough_terrain(513, 257, 2);
    stage_with_room_for(terrain, 12000);
    // A trench and a tunnel, each through eight chunks and each more than there is room for.
    commit_brush(terrain, capsule(KARST_BRUSH_CARVE, (karst_vec3){0, -25, 20}, 240, 4));
    karst_brush_desc trench = capsule(KARST_BRUSH_CARVE, (karst_vec3){0, 30, 45}, 240, 2.5);
    trench.half_height = 22;
    commit_brush(terrain, trench);
    assert_true(karst_terrain_get_info(terrain)->cave_triangle_count > 4 * 12000);
    uint64_t seed = 4;
    for (int i = 0; i < 12; i++) {
        const double x = random_between(&seed, -90, 90), ahead = i % 2 ? 1 : -1;
        const karst_vec3 eye = i % 4 < 2 ? (karst_vec3){x, -25, 20} : (karst_vec3){x, 7.5, 45};
        karst_camera along = look_from(eye, vec3_add(eye, (karst_vec3){ahead, 0, 0}));
        along.field_of_view = 1;
        stage.frame.pixel_error = pow(10, i % 3);
        const shot *picture = take_shot(along);
        assert_int_equal(count_gaps(picture), 0);
        // It ends at the side of a chunk, long before its real end.
        const double end = x + ahead * picture->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2];
        require(fabs(end) < 200 && fabs(remainder(end, 64)) < 0.01, "from %g it ends at %g", x, end);
        assert_near(middle_depth(over(vec3_add(eye, (karst_vec3){0, -1, 0}), 1)), eye.y < 0 ? 4 : 2, 0.3);
    }
}

TEST(no_sky_shows_while_caves_are_paged_in_and_out) {
    uint64_t seed = 6;
    karst_terrain *terrain = make_rough_terrain(257, 257, 3);
    stage_with_room_for(terrain, 6000);
    bool some_are_closed = false;
    for (int i = 0; i < 40; i++) {
        const karst_vec3 centre = add_random_brush(&seed, terrain);
        const karst_vec3 eye = {random_between(&seed, -50, 50), 130, random_between(&seed, -50, 50)};
        karst_camera camera = look_from(eye, centre);
        camera.field_of_view = 12;
        stage.frame.time += i % 4 ? 0.02 : 0;
        assert_int_equal(count_gaps(take_shot(camera)), 0);
        some_are_closed |= pager()->chunks.resident_count < pager()->chunks.index.count;
    }
    assert_true(some_are_closed);
}

static uint64_t cave_bytes_uploaded(void) {
    const karst_cave_heaps *heaps = &pager()->heaps;
    return 4 * (heaps->storage.words_written + heaps->indices.words_written);
}

TEST(thousands_of_digs_draw_near_the_eye_and_one_more_uploads_only_itself) {
    enum { SIDE = 48 };
    karst_terrain *terrain = make_rough_terrain(32 * SIDE + 1, 32 * SIDE + 1, 7);
    stage_terrain(terrain);
    stage.frame.view = KARST_VIEW_LOD;
    stage.frame.antialias = true;
    static karst_vec3 pits[SIDE * SIDE];
    karst_error error;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        pits[i] = karst_sample_to_world(terrain, 32 * column + 8, 32 * row + 8);
        const karst_brush_desc pit = capsule(KARST_BRUSH_CARVE, pits[i], 0, 3);
        assert_ok(karst_terrain_add_brush(terrain, &pit, NULL, &error), &error);
    }
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    const karst_vec3 first = pits[0], last = pits[SIDE * SIDE - 1];
    assert_near(middle_depth(over(first, 20)), 23, 0.4);
    karst_camera afar = look_from(vec3_add(first, (karst_vec3){0, 30000, 0}), last);
    afar.field_of_view = 0.02;
    assert_near(middle_depth(afar), vec3_length(vec3_subtract(afar.eye, last)), 1); // Closed over.

    // While time advances, the nearest comes at once and the rest follow.
    uint64_t before = cave_bytes_uploaded();
    stage.frame.time += 0.02;
    assert_near(middle_depth(over(last, 20)), 23, 0.4);
    assert_in_range(cave_bytes_uploaded() - before, 1, 2 << 20);
    take_shot(over(last, 20));
    assert_true(cave_bytes_uploaded() - before > 10 << 20);

    before = cave_bytes_uploaded();
    take_shot(over(last, 20));
    assert_int_equal(cave_bytes_uploaded(), before);
    const karst_vec3 next = ground_at(last.x - 16, last.z);
    commit_brush(terrain, capsule(KARST_BRUSH_CARVE, next, 0, 3));
    take_shot(over(last, 20));
    assert_in_range(cave_bytes_uploaded() - before, 1, 100000);
    assert_near(middle_depth(over(next, 20)), 23, 0.4);
}

static double cliff(double x, double z) {
    (void)z;
    return fmin(fmax(2 * x, 0), 40);
}

TEST(a_tunnel_darkens_with_depth_until_a_lamp_lights_it) {
    karst_terrain *terrain = make_shaped_terrain(cliff);
    stage_terrain(terrain);
    stage.environment.sun_azimuth = 270;
    stage.environment.sun_elevation = 50;
    commit_brush(terrain, capsule(KARST_BRUSH_CARVE, (karst_vec3){50, 6, 0}, 50, 6));
    double before = 100;
    for (int x = 12; x < 90; x *= 2) {
        const karst_vec3 floor = {x, 0, 0};
        const double now = lightness_at(take_shot(look_from((karst_vec3){x - 4, 5, 0}, floor)), floor);
        assert_true(now < before - 1);
        before = now;
    }
    const karst_camera deep = look_from((karst_vec3){80, 5, 0}, (karst_vec3){100, 5, 0});
    const shot *dark = take_shot(deep);
    for (int i = 0; i < SHOT_PIXELS; i++) {
        assert_true(perceived(dark->rgba[i / SHOT_WIDTH][i % SHOT_WIDTH]).x < 2);
    }
    stage.frame.lamp_reach = 20;
    const shot *lit = take_shot(deep);
    assert_true(lightness_at(lit, (karst_vec3){92, 0, 0}) > 10);
    assert_true(lightness_at(lit, (karst_vec3){92, 0, 0}) > lightness_at(lit, (karst_vec3){106, 6, 0}));
    // A shaft, dug now, brings in the day.
    stage.frame.lamp_reach = 0;
    karst_brush_desc shaft = capsule(KARST_BRUSH_CARVE, (karst_vec3){94, 30, 0}, 0, 5);
    shaft.half_height = 20;
    commit_brush(terrain, shaft);
    assert_true(lightness_at(take_shot(deep), (karst_vec3){94, 0, 0}) > 10);
}

TEST(rock_in_the_air_casts_its_shadow_where_the_sun_says) {
    karst_volume_desc volume = karst_volume_desc_default();
    volume.position = (karst_vec3){0, 30, -25};
    volume.size = (karst_vec3){12, 12, 12};
    volume.resolution = 12;
    volume.fill_height = 12;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 129;
    desc.width = desc.depth = 256;
    desc.volumes = &volume;
    desc.volume_count = 1;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    commit_brush(terrain, capsule(KARST_BRUSH_FILL, (karst_vec3){0, 30, 25}, 0, 8));
    stage_terrain(terrain);
    stage.environment.sun_elevation = 45;
    stage.frame.pixel_error = 0.001;
    for (int side = -1; side <= 1; side += 2) {
        stage.environment.sun_azimuth = 90 * side;
        const shot *picture = take_shot(from_above(120));
        assert_in_range(count_strays(picture), 0, 12);
        for (int z = -25; z <= 25; z += 50) {
            const double sunny = lightness_at(picture, (karst_vec3){30 * side, 0, z});
            assert_true(lightness_at(picture, (karst_vec3){-30 * side, 0, z}) < sunny - 15);
            assert_near(lightness_at(picture, (karst_vec3){-55 * side, 0, z}), sunny, 4);
        }
    }
}

static uint8_t east_and_west(uint32_t layer, uint32_t x, uint32_t z) {
    (void)z;
    return layer == (x >= 32) ? 255 : 0;
}

TEST(the_join_does_not_show_and_3d_paint_does) {
    karst_terrain *terrain = make_painted_terrain(3, 0, 64, east_and_west);
    stage_white_layers(terrain);
    set_color(&layers[0], 0.7, 0.1, 0.1);
    set_color(&layers[1], 0.1, 0.7, 0.1);
    set_color(&layers[2], 0.1, 0.1, 0.7);
    const shot *before = material_shot(from_above(100));
    // Its blend reaches the ground, which becomes voxels, but hardly moves it.
    karst_brush_desc buried = capsule(KARST_BRUSH_FILL, (karst_vec3){0, -30, 0}, 20, 20);
    buried.blend = 10.5;
    commit_brush(terrain, buried);
    assert_true(karst_read_cave_mask(terrain, (karst_region){0, 0, 999, 999}, NULL) > 20);
    assert_true(largest_difference(before, take_shot(from_above(100))) < 2.3);
    karst_brush_desc paint = capsule(KARST_BRUSH_PAINT3D, (karst_vec3){0, 0, 0}, 0, 12);
    paint.paint = (karst_brush_paint){2, 1, -1};
    commit_brush(terrain, paint);
    const uint8_t *middle = color_at(take_shot(from_above(100)), (karst_vec3){0, 0, 0});
    assert_true(middle[2] > 2 * middle[0] && middle[2] > 2 * middle[1]);
}

static const char RED[] = "// @ignifx surface\n"
                          "fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {\n"
                          "    (*ground).baseColor = vec3f(1.0, 0.0, 0.0);\n}\n";

TEST(hooks_and_the_voxel_sample_reach_caves) {
    karst_terrain *terrain = make_level_terrain();
    commit_brush(terrain, capsule(KARST_BRUSH_FILL, (karst_vec3){0, 0, 0}, 0, 20));
    stage_white_layers(terrain);
    const karst_vec3 top = {0, 20, 0}, beside = {40, 0, 0};
    material.shader = &(karst_wgsl_source){"red.surface.wgsl", RED, sizeof RED - 1};
    const uint8_t *hooked = color_at(material_shot(from_above(100)), top);
    assert_true(hooked[0] > 2 * hooked[1]);
    const char *sample = read_file(KARST_SOURCE_DIR "/examples/shaders/voxel-strata.wgsl", NULL);
    material.shader = &(karst_wgsl_source){"voxel-strata.wgsl", sample, strlen(sample)};
    material.uniforms = (karst_uniform_value[]){{"bedColor", 3, {0, 0, 1}}, {"bedMetres", 1, {40}}};
    material.uniform_count = 2;
    stage.frame.antialias = true; // The shade pass for this is compiled already.
    const shot *picture = material_shot(from_above(100));
    assert_true(color_at(picture, top)[2] > 2 * color_at(picture, top)[0]);
    assert_near(color_at(picture, beside)[2], color_at(picture, beside)[0], 20);
    material.shader =
        &(karst_wgsl_source){"half.wgsl", sample, (size_t)(strstr(sample, "@fragment\nfn mainVoxelF") - sample)};
    karst_error error;
    assert_int_equal(try_material(&error), KARST_INVALID);
    assert_contains(error.message, "mainVoxelFragment");
}

int main(void) {
    // Mesa's software driver would spend longer optimising these shaders than running them.
    setenv("GALLIVM_PERF", "nopt", 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sky_shows_through_a_join_at_any_level_of_detail),
        cmocka_unit_test(coarse_ground_never_closes_a_mouth),
        cmocka_unit_test(what_is_drawn_is_what_rays_meet_and_distance_thins_it),
        cmocka_unit_test(the_wall_at_the_edge_follows_caves_and_closes_fills),
        cmocka_unit_test(caves_that_do_not_fit_are_sealed_and_the_nearest_are_drawn),
        cmocka_unit_test(no_sky_shows_while_caves_are_paged_in_and_out),
        cmocka_unit_test(thousands_of_digs_draw_near_the_eye_and_one_more_uploads_only_itself),
        cmocka_unit_test(a_tunnel_darkens_with_depth_until_a_lamp_lights_it),
        cmocka_unit_test(rock_in_the_air_casts_its_shadow_where_the_sun_says),
        cmocka_unit_test(the_join_does_not_show_and_3d_paint_does),
        cmocka_unit_test(hooks_and_the_voxel_sample_reach_caves),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
