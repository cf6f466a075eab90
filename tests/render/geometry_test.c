/** The drawn ground against the queried ground. */
#include "core/base/vec3.h"
#include "render/passes/renderer.h"
#include "render/support/stage.h"

static const uint32_t SIZES[][2] = {{2, 2}, {33, 70}, {257, 257}, {300, 131}, {515, 386}, {16385, 6}};

static const karst_render_stats *stats(void) {
    return karst_renderer_get_stats(stage.renderer);
}

static karst_vec3 random_ground(uint64_t *seed) {
    const karst_terrain_info *info = karst_terrain_get_info(stage.terrain);
    return karst_sample_to_world(stage.terrain, random_between(seed, 0.05, 0.95) * (info->samples_x - 1),
                                 random_between(seed, 0.05, 0.95) * (info->samples_z - 1));
}

/** From eye height to high in the air, looking at the ground. */
static karst_camera random_camera(uint64_t *seed) {
    karst_vec3 eye = random_ground(seed);
    eye.y += pow(300, random_between(seed, 0.15, 1));
    return look_from(eye, random_ground(seed));
}

/** How many pixels' rays hit the ground, and how many of those the picture has elsewhere, or has where they miss. */
typedef struct agreement {
    int hits, wrong;
} agreement;

static void compare_with_rays(const shot *picture, agreement *counts) {
    for (int y = 0; y < SHOT_HEIGHT; y++) {
        for (int x = 0; x < SHOT_WIDTH; x++) {
            const karst_ray ray = pixel_ray(picture, x, y);
            const double drawn = picture->depth[y][x] * vec3_length(ray.direction);
            karst_hit hit;
            if (karst_raycast(stage.terrain, &ray, &hit)) {
                counts->hits++;
                counts->wrong += !hit.inside && !(fabs(drawn - hit.distance) <= 1e-3 * hit.distance);
            } else {
                counts->wrong += isfinite(drawn);
            }
        }
    }
}

/** Rasterisers round vertices to 1/256 of a pixel, which moves a silhouette across the odd pixel's centre. */
static void assert_depth_agrees(uint64_t seed, int cameras) {
    agreement counts = {0};
    stage.frame.pixel_error = 0.001;
    for (int i = 0; i < cameras; i++) {
        compare_with_rays(take_shot(random_camera(&seed)), &counts);
    }
    require(counts.hits > 20 * cameras && counts.wrong * 200 <= counts.hits, "%d of %d pixels differ", counts.wrong,
            counts.hits);
}

TEST(drawn_depth_agrees_with_ray_casts) {
    for (uint32_t i = 0; i < 4; i++) {
        stage_terrain(make_rough_terrain(SIZES[i][0], SIZES[i][1], i));
        assert_depth_agrees(i, 4);
    }
}

TEST(a_transform_far_from_the_origin_loses_nothing) {
    stage_terrain(make_rough_terrain(200, 150, 7));
    const karst_transform transform = {.position = {5e6, -3000, -7e6}, .scale = {1.5, 0.7, 0.8}, .yaw = 37};
    assert_int_equal(karst_terrain_set_transform(stage.terrain, &transform, NULL), KARST_OK);
    assert_depth_agrees(3, 4);
}

/** Whether the ray, with all those within `pixels` of it, passes under the surface and not just into a wall. */
static bool well_inside(const shot *picture, int x, int y, double pixels) {
    for (int corner = 0; corner < 4; corner++) {
        const int reach = (int)ceil(pixels);
        const karst_ray ray = pixel_ray(picture, x + (corner & 1 ? reach : -reach), y + (corner & 2 ? reach : -reach));
        if (!karst_raycast(stage.terrain, &ray, NULL)) {
            return false;
        }
    }
    const karst_ray ray = pixel_ray(picture, x, y);
    return karst_raycast(stage.terrain, &ray, NULL);
}

TEST(no_sky_shows_through_the_ground) {
    uint64_t seed = 11;
    int coarse_frames = 0;
    for (uint32_t size = 0; size < COUNT(SIZES); size++) {
        stage_terrain(make_rough_terrain(SIZES[size][0], SIZES[size][1], size));
        for (int i = 0; i < 14; i++) {
            stage.frame.pixel_error = random_between(&seed, 0.5, 3);
            stage.frame.frustum_culling = i > 1;
            const shot *picture = take_shot(random_camera(&seed));
            coarse_frames += !stage.frame.frustum_culling && stats()->visible_patches < stats()->patch_count;
            assert_int_equal(stats()->draw_calls, 3);
            for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
                const int x = pixel % SHOT_WIDTH;
                const int y = pixel / SHOT_WIDTH;
                require(isfinite(picture->depth[y][x]) || !well_inside(picture, x, y, stage.frame.pixel_error),
                        "sky at %d, %d of camera %d on size %u", x, y, i, size);
            }
        }
    }
    assert_true(coarse_frames >= 6);
}

/** With four samples a pixel and a long lens on the seams, any gap lets the clear background lower the alpha. */
TEST(seams_between_levels_are_watertight) {
    stage_terrain(make_rough_terrain(515, 386, 5));
    stage.frame.antialias = true;
    stage.frame.sky = false;
    uint64_t seed = 2;
    for (int i = 0; i < 24; i++) {
        const karst_vec3 corner =
            karst_sample_to_world(stage.terrain, 64 * random_int(&seed, 3, 5), 64 * random_int(&seed, 2, 4));
        const karst_vec3 offset = {random_between(&seed, -60, 60), 90, random_between(&seed, -60, 60)};
        karst_camera camera = look_from(vec3_add(corner, offset), corner);
        camera.field_of_view = 25;
        stage.frame.pixel_error = random_between(&seed, 1, 12);
        const shot *picture = take_shot(camera);
        for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
            require(picture->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH][3] == 255, "a gap, from camera %d", i);
        }
    }
}

static double largest_depth_change(const shot *a, const shot *b) {
    double largest = 0;
    for (int y = 0; y < SHOT_HEIGHT; y++) {
        for (int x = 0; x < SHOT_WIDTH; x++) {
            largest = fmax(largest, fabsf(a->depth[y][x] - b->depth[y][x]));
        }
    }
    return largest;
}

/** The bias moves every threshold as the camera would, but leaves the pixels where they are. */
TEST(levels_morph_without_popping) {
    stage_terrain(make_rough_terrain(515, 386, 9));
    const karst_camera camera = look_from((karst_vec3){20, 220, 10}, (karst_vec3){20, 0, 10});
    stage.frame.lod_bias = 0.6;
    const shot first = *take_shot(camera);
    const uint32_t first_patches = stats()->visible_patches;
    const shot *before = &first;
    double largest_step = 0;
    for (int step = 0; step < 80; step++) {
        stage.frame.lod_bias *= 1.012;
        const shot *after = take_shot(camera);
        largest_step = fmax(largest_step, largest_depth_change(before, after));
        before = after;
    }
    assert_in_range(stats()->visible_patches, 2 * first_patches, 1000);
    const double total = largest_depth_change(&first, before);
    require(total > 1 && largest_step < 0.15 * total, "a step of %g m, in %g m", largest_step, total);
}

TEST(culling_drops_patches_and_no_pixels) {
    stage_terrain(make_rough_terrain(515, 386, 4));
    uint64_t seed = 8;
    for (int i = 0; i < 5; i++) {
        const karst_camera camera = random_camera(&seed);
        stage.frame.frustum_culling = false;
        const shot *whole = take_shot(camera);
        const uint32_t all = stats()->visible_patches;
        stage.frame.frustum_culling = true;
        assert_memory_equal(take_shot(camera)->depth, whole->depth, sizeof whole->depth);
        assert_true(stats()->visible_patches < all);
    }
}

static void commit(void) {
    karst_error error;
    assert_ok(karst_terrain_commit(stage.terrain, &error), &error);
}

TEST(holes_are_cut_where_the_query_has_them) {
    stage_terrain(make_rough_terrain(60, 50, 1));
    const karst_camera camera = look_from((karst_vec3){0, 75, 0}, (karst_vec3){0, 0, 0});
    const shot *whole = take_shot(camera);
    uint8_t holes[9 * 7];
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof holes; i++) {
        holes[i] = random_bits(&seed) % 3 != 0;
    }
    assert_int_equal(karst_terrain_set_holes(stage.terrain, (karst_region){24, 20, 9, 7}, holes, NULL), KARST_OK);
    commit();
    const shot *holed = take_shot(camera);
    int open = 0;
    int wrong = 0;
    for (int y = 0; y < SHOT_HEIGHT; y++) {
        for (int x = 0; x < SHOT_WIDTH; x++) {
            const karst_ray ray = pixel_ray(whole, x, y);
            const karst_vec3 point = vec3_along(ray.origin, ray.direction, whole->depth[y][x]);
            const bool is_hole = karst_hole_at(stage.terrain, point.x, point.z);
            open += is_hole;
            wrong += is_hole != (holed->depth[y][x] > whole->depth[y][x] + 0.01);
        }
    }
    require(open > 40 && wrong <= 2, "%d of %d wrong", wrong, open);
}

TEST(ground_that_is_cut_away_leaves_no_wall_and_no_dark_floor) {
    stage_terrain(make_rough_terrain(61, 51, 1));
    uint8_t holes[30 * 50];
    memset(holes, 1, sizeof holes);
    assert_int_equal(karst_terrain_set_holes(stage.terrain, (karst_region){0, 0, 30, 50}, holes, NULL), KARST_OK);
    commit();
    const karst_box bounds = karst_terrain_bounds(stage.terrain);
    const karst_vec3 middle = {bounds.min.x / 2, bounds.min.y, 0};
    const shot *picture = take_shot(look_from((karst_vec3){middle.x, bounds.max.y + 60, 2.5 * bounds.min.z}, middle));
    int east = 0, west = 0;
    for (int y = 0; y < SHOT_HEIGHT; y++) {
        for (int x = 0; x < SHOT_WIDTH; x++) {
            const karst_ray ray = pixel_ray(picture, x, y);
            const double depth = picture->depth[y][x];
            if (depth > 0 && isfinite(depth)) {
                *(vec3_along(ray.origin, ray.direction, depth).x < -0.5 ? &west : &east) += 1;
            }
        }
    }
    require(east > 100 && west == 0, "%d pixels of ground in the east, and %d in the west", east, west);
    assert_true(lightness_at(picture, middle) > 30);
}

static void raise_block(karst_region region, float height) {
    static float heights[40 * 40];
    for (size_t i = 0; i < COUNT(heights); i++) {
        heights[i] = height;
    }
    assert_int_equal(karst_terrain_set_heights(stage.terrain, region, heights, NULL), KARST_OK);
    commit();
}

TEST(edits_give_the_picture_of_a_fresh_upload) {
    stage_terrain(make_rough_terrain(515, 386, 6));
    stage.frame.pixel_error = 0.3;
    const karst_camera camera = look_from((karst_vec3){150, 230, -60}, (karst_vec3){130, 0, 110});
    const shot *before = take_shot(camera);
    assert_true(stats()->pages_uploaded > 0);
    take_shot(camera);
    assert_int_equal(stats()->pages_uploaded, 0);

    raise_block((karst_region){300, 270, 30, 30}, 70);
    take_shot(camera);
    assert_in_range(stats()->pages_uploaded, 1, 8);
    raise_block((karst_region){370, 240, 30, 30}, -15); // Across a corner of four pages.
    raise_block((karst_region){495, 366, 20, 20}, 60);  // On the terrain's corner.
    const shot *edited = take_shot(camera);
    assert_true(largest_depth_change(before, edited) > 30);

    stage_terrain(stage.terrain);
    stage.frame.pixel_error = 0.3;
    const shot *fresh = take_shot(camera);
    assert_memory_equal(edited->depth, fresh->depth, sizeof fresh->depth);
    assert_near(largest_difference(edited, fresh), 0, 0);
}

TEST(painted_layers_reach_the_layer_view) {
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 300;
    desc.layer_count = 3;
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
    stage_terrain(terrain);
    stage.frame.view = KARST_VIEW_LAYERS;
    const karst_camera camera = look_from((karst_vec3){0, 500, 0}, (karst_vec3){0, 0, 0});
    const karst_vec3 painted = karst_sample_to_world(terrain, 130, 200);
    const karst_vec3 bare = karst_sample_to_world(terrain, 200, 130);
    const uint8_t *before = color_at(take_shot(camera), painted);
    assert_true(before[0] > 2 * before[2]);
    static uint8_t weights[40 * 40];
    memset(weights, 255, sizeof weights);
    assert_int_equal(karst_terrain_set_weights(terrain, 2, (karst_region){110, 180, 40, 40}, weights, NULL), KARST_OK);
    commit();
    const shot *after = take_shot(camera);
    assert_true(color_at(after, painted)[2] > 2 * color_at(after, painted)[0]);
    assert_true(color_difference(color_at(after, bare), before) < 1);

    stage.frame.view = KARST_VIEW_LOD;
    const shot *levels = take_shot(camera);
    stage.frame.view = KARST_VIEW_WIREFRAME;
    assert_true(mean_difference(levels, after) > 10 && mean_difference(take_shot(camera), levels) > 10);
}

TEST(a_page_budget_spreads_the_same_picture_over_frames) {
    karst_noise_desc noise = karst_noise_desc_default();
    karst_rule_desc steep = karst_rule_desc_default();
    steep.layer = 1;
    steep.slope.low = 25;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.noise = &noise;
    desc.layer_count = 2;
    desc.rule_count = 1;
    desc.rules = &steep;
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
    const karst_camera camera = look_from((karst_vec3){0, 100, 0}, (karst_vec3){0, 0, 0});
    stage_terrain(terrain);
    stage.frame.view = KARST_VIEW_LAYERS;
    const shot whole = *take_shot(camera);

    stage_terrain(terrain);
    stage.frame.view = KARST_VIEW_LAYERS;
    stage.frame.page_budget = 1;
    const shot *picture = take_shot(camera);
    assert_true(mean_difference(picture, &whole) > 1);
    while (stats()->pages_uploaded > 0) {
        picture = take_shot(camera);
        assert_in_range(stats()->pages_uploaded, 0, 1);
    }
    assert_near(largest_difference(picture, &whole), 0, 0);
}

/** A pool that is too small for the terrain, as that of 16385 by 16385 samples is. */
TEST(a_full_pool_evicts_pages_and_then_coarsens) {
    karst_terrain *terrain = make_rough_terrain(4097, 100, 3);
    karst_camera cameras[6];
    static shot expected[COUNT(cameras)];
    stage_terrain(terrain);
    stage.frame.pixel_error = 0.05;
    for (size_t i = 0; i < COUNT(cameras); i++) {
        const double x = 750.0 * (double)(i % 5) - 1500;
        cameras[i] = look_from((karst_vec3){x, 110, -40}, (karst_vec3){x, 0, 0});
        expected[i] = *take_shot(cameras[i]);
    }
    stage_terrain(terrain);
    stage.frame.pixel_error = 0.05;
    karst_pages *heights = &stage.renderer->scene.ground.list->ground.heights;
    heights->slot_count = 31 + 4; // The coarser levels, which stay, and 4 of the 32 finest pages.
    for (size_t i = 0; i < COUNT(cameras); i++) {
        const shot *picture = take_shot(cameras[i]);
        assert_true(stats()->pages_uploaded > 0);
        assert_near(stats()->pixel_error, 0.05, 0);
        assert_memory_equal(picture->depth, expected[i].depth, sizeof picture->depth);
        assert_near(largest_difference(picture, &expected[i]), 0, 1);
    }
    agreement counts = {0};
    compare_with_rays(take_shot(look_from((karst_vec3){-1900, 90, 0}, (karst_vec3){-1700, 0, 0})), &counts);
    assert_true(stats()->pixel_error > 0.05 && counts.wrong < counts.hits / 4);
}

/** One sample past a whole number of pages is the most wasteful size. */
TEST(a_sample_takes_at_most_20_gpu_bytes) {
    static const uint32_t SIDES[] = {1025, 1026, 1538, 2050};
    for (size_t i = 0; i < COUNT(SIDES); i++) {
        karst_terrain_desc desc = karst_terrain_desc_default();
        desc.samples_x = desc.samples_z = SIDES[i];
        karst_terrain *terrain;
        assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
        stage_terrain(terrain);
        assert_in_range(stage.renderer->scene.terrain_bytes, 12 * SIDES[i] * SIDES[i], 20 * SIDES[i] * SIDES[i]);
    }
}

TEST(the_framed_view_shows_all_of_the_ground) {
    for (uint32_t size = 1; size < 4; size++) {
        stage_terrain(make_rough_terrain(SIZES[size][0], SIZES[size][1], size));
        karst_camera camera = karst_camera_default();
        karst_camera_frame(&camera, stage.terrain, NULL, SHOT_ASPECT);
        const shot *picture = take_shot(camera);
        for (uint32_t corner = 0; corner < 4; corner++) {
            color_at(picture, karst_sample_to_world(stage.terrain, (corner & 1) * (SIZES[size][0] - 1),
                                                    (corner >> 1) * (SIZES[size][1] - 1)));
        }
        agreement counts = {0};
        compare_with_rays(picture, &counts);
        assert_true(counts.hits > SHOT_PIXELS / 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_depth_agrees_with_ray_casts),
        cmocka_unit_test(a_transform_far_from_the_origin_loses_nothing),
        cmocka_unit_test(no_sky_shows_through_the_ground),
        cmocka_unit_test(seams_between_levels_are_watertight),
        cmocka_unit_test(levels_morph_without_popping),
        cmocka_unit_test(culling_drops_patches_and_no_pixels),
        cmocka_unit_test(holes_are_cut_where_the_query_has_them),
        cmocka_unit_test(ground_that_is_cut_away_leaves_no_wall_and_no_dark_floor),
        cmocka_unit_test(edits_give_the_picture_of_a_fresh_upload),
        cmocka_unit_test(painted_layers_reach_the_layer_view),
        cmocka_unit_test(a_page_budget_spreads_the_same_picture_over_frames),
        cmocka_unit_test(a_full_pool_evicts_pages_and_then_coarsens),
        cmocka_unit_test(a_sample_takes_at_most_20_gpu_bytes),
        cmocka_unit_test(the_framed_view_shows_all_of_the_ground),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
