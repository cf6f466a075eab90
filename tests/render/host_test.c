/** The renderer inside somebody's game: their device, targets and camera, and what happens when things fail. */
#include "core/base/vec3.h"
#include "render/gpu/port.h"
#include "render/gpu/resources.h"
#include "render/support/materials.h"
#include "support/watched_host.h"

static const karst_vec3 EYE = {30, 70, -120};
static const karst_vec3 TARGET = {0, 20, 0};

/** The stage's renderer stands in for the game, which owns the device. */
static WGPUDevice game_device(void) {
    return karst_renderer_get_gpu(stage.renderer)->device;
}

static karst_status make_guest(karst_renderer **guest, const karst_host *host, uint64_t budget, karst_error *error) {
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.device = game_device();
    desc.adapter = karst_renderer_get_gpu(stage.renderer)->adapter;
    desc.host = host;
    desc.memory_budget = budget;
    return karst_renderer_create(&desc, guest, error);
}

static karst_target small_target(void) {
    karst_target target = karst_target_default();
    target.width = SHOT_WIDTH;
    target.height = SHOT_HEIGHT;
    return target;
}

typedef struct game_targets {
    karst_gpu *gpu;
    karst_texture color, depth, resolved;
    karst_target target;
} game_targets;

static karst_texture make_texture(karst_gpu *gpu, WGPUTextureFormat format, uint32_t samples) {
    const karst_texture_desc desc = {.width = SHOT_WIDTH,
                                     .height = SHOT_HEIGHT,
                                     .sample_count = samples,
                                     .format = format,
                                     .usage = WGPUTextureUsage_RenderAttachment |
                                              (samples > 1 ? 0 : WGPUTextureUsage_CopySrc)};
    karst_texture texture;
    assert_int_equal(karst_texture_create(gpu, &desc, &texture, NULL), KARST_OK);
    return texture;
}

static game_targets make_targets(WGPUTextureFormat color, WGPUTextureFormat depth, uint32_t samples) {
    game_targets game = {.target = small_target()};
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.device = game_device();
    assert_int_equal(karst_gpu_open(&desc, &game.gpu, NULL), KARST_OK);
    game.color = make_texture(game.gpu, color, samples);
    game.depth = make_texture(game.gpu, depth, samples);
    game.resolved = make_texture(game.gpu, color, 1);
    game.target.color = game.color.view;
    game.target.color_format = color;
    game.target.depth = game.depth.view;
    game.target.depth_format = depth;
    game.target.sample_count = samples;
    game.target.resolve = samples > 1 ? game.resolved.view : NULL;
    return game;
}

static void destroy_targets(game_targets *game) {
    karst_texture_destroy(game->gpu, &game->color);
    karst_texture_destroy(game->gpu, &game->depth);
    karst_texture_destroy(game->gpu, &game->resolved);
    karst_gpu_close(game->gpu);
}

static void read_back(karst_gpu *gpu, karst_texture texture, void *texels) {
    const size_t padded = 512;
    WGPUBuffer buffer;
    karst_mapping mapping;
    karst_gpu_watch(gpu);
    assert_int_equal(karst_buffer_create(gpu, padded * SHOT_HEIGHT, WGPUBufferUsage_MapRead, &buffer, NULL), KARST_OK);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(game_device(), NULL);
    karst_gpu_copy_to_buffer(encoder, texture.texture, buffer, 0, padded);
    assert_int_equal(karst_gpu_check(gpu, karst_gpu_submit(gpu, encoder, NULL), NULL), KARST_OK);
    karst_gpu_map(buffer, &mapping);
    karst_gpu_poll(gpu, true);
    const char *mapped = wgpuBufferGetConstMappedRange(buffer, 0, padded * SHOT_HEIGHT);
    for (size_t row = 0; row < SHOT_HEIGHT; row++) {
        memcpy((char *)texels + row * 4 * SHOT_WIDTH, mapped + row * padded, sizeof(uint32_t[SHOT_WIDTH]));
    }
    wgpuBufferUnmap(buffer);
    karst_buffer_destroy(gpu, &buffer);
}

/** The game draws a red wall across the picture, at this depth. */
static void draw_wall(const game_targets *game, float depth) {
    const WGPURenderPassColorAttachment color = {.view = game->color.view,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store,
                                                 .clearValue = {1, 0, 0, 1}};
    const WGPURenderPassDepthStencilAttachment depths = {.view = game->depth.view,
                                                         .depthLoadOp = WGPULoadOp_Clear,
                                                         .depthStoreOp = WGPUStoreOp_Store,
                                                         .depthClearValue = depth};
    const WGPURenderPassDescriptor descriptor = {
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depths};
    karst_gpu_watch(game->gpu);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(game_device(), NULL);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    assert_int_equal(karst_gpu_check(game->gpu, karst_gpu_submit(game->gpu, encoder, NULL), NULL), KARST_OK);
}

static void draw(karst_renderer *renderer, const karst_camera *camera, const karst_target *target) {
    karst_error error;
    assert_ok(karst_renderer_draw(renderer, camera, target, &stage.frame, &error), &error);
}

static const shot *stage_scene(void) {
    stage_terrain(make_rough_terrain(200, 200, 1));
    return take_shot(look_from(EYE, TARGET));
}

TEST(the_ground_and_the_games_objects_hide_each_other) {
    const shot *expected = stage_scene();
    karst_camera camera = expected->camera;
    camera.near_distance = 2;
    camera.far_distance = 1000;
    game_targets game = make_targets(WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_Depth32Float, 1);
    game.target.clear = false;
    for (int reversed = 0; reversed < 2; reversed++) {
        // The usual perspective depth, of the wall at 110 m and of each pixel of ground.
        const double wall = 1000.0 / 998 * (1 - 2.0 / 110);
        game.target.reversed_depth = reversed;
        draw_wall(&game, (float)(reversed ? 1 - wall : wall));
        draw(stage.renderer, &camera, &game.target);
        static shot drawn;
        read_back(game.gpu, game.color, drawn.rgba);
        read_back(game.gpu, game.depth, drawn.depth);
        int in_front = 0;
        for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
            const int x = pixel % SHOT_WIDTH;
            const int y = pixel / SHOT_WIDTH;
            const double depth = fmin(wall, 1000.0 / 998 * (1 - 2.0 / expected->depth[y][x]));
            assert_near(drawn.depth[y][x], reversed ? 1 - depth : depth, 1e-5);
            const uint8_t red[4] = {255, 0, 0, 255};
            assert_true(color_difference(drawn.rgba[y][x], depth < wall ? expected->rgba[y][x] : red) < 2);
            in_front += depth < wall;
        }
        assert_in_range(in_front, SHOT_PIXELS / 8, SHOT_PIXELS * 7 / 8);
    }
    destroy_targets(&game);
}

static void assert_last_good(karst_renderer *renderer, const shot *expected) {
    static shot drawn;
    const karst_target target = small_target();
    draw(renderer, &expected->camera, &target);
    assert_int_equal(karst_renderer_read_color(renderer, drawn.rgba[0][0], NULL), KARST_OK);
    assert_near(largest_difference(&drawn, expected), 0, 0);
}

TEST(a_guest_draws_into_multisampled_targets_and_survives_its_budget) {
    const shot *expected = stage_scene();
    karst_renderer *guest;
    karst_error error;
    assert_ok(make_guest(&guest, NULL, 6000000, &error), &error);
    assert_ok(karst_renderer_set_scene(guest, stage.terrain, &stage.material, &stage.environment, &error), &error);
    game_targets game = make_targets(WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_Depth24PlusStencil8, 4);
    karst_camera camera = look_from((karst_vec3){EYE.x, EYE.y, -EYE.z}, TARGET);
    camera.conventions = KARST_RIGHT_HANDED;
    draw(guest, &camera, &game.target);
    static shot drawn;
    read_back(game.gpu, game.resolved, drawn.rgba);
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const uint8_t *bgra = drawn.rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH];
        assert_true(color_difference((uint8_t[]){bgra[2], bgra[1], bgra[0]},
                                     expected->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH]) < 2.3);
    }
    assert_int_equal(karst_renderer_read_color(guest, drawn.rgba[0][0], NULL), KARST_INVALID);
    destroy_targets(&game);

    karst_terrain *large = make_rough_terrain(700, 700, 2);
    assert_int_equal(karst_renderer_set_scene(guest, large, NULL, NULL, &error), KARST_OUT_OF_MEMORY);
    assert_string_equal(error.code, "KST-0303");
    karst_terrain_destroy(large);
    assert_int_equal(karst_renderer_draw(guest, &camera, NULL, NULL, &error), KARST_OUT_OF_MEMORY);
    assert_contains(error.message, "budget");
    assert_last_good(guest, expected);

    karst_renderer_lose_device(guest);
    const karst_target target = small_target();
    assert_int_equal(karst_renderer_draw(guest, &camera, &target, &stage.frame, &error), KARST_GPU_FAILED);
    assert_string_equal(error.code, "KST-0302");
    karst_renderer_destroy(guest);
    assert_last_good(stage.renderer, expected);
}

TEST(a_device_that_is_really_lost_is_an_error_in_any_call) {
    const shot *expected = stage_scene();
    const karst_target target = small_target();
    stage.frame.timed = true;
    for (int call = 0; call < 4; call++) {
        karst_renderer *doomed;
        karst_error error;
        static shot drawn;
        assert_ok(karst_renderer_create(NULL, &doomed, &error), &error);
        assert_ok(karst_renderer_set_scene(doomed, stage.terrain, NULL, NULL, &error), &error);
        if (call < 2) {
            draw(doomed, &expected->camera, &target);
        }
        wgpuDeviceDestroy(karst_renderer_get_gpu(doomed)->device);
        const karst_status status = call == 0
                                        ? karst_renderer_draw(doomed, &expected->camera, &target, &stage.frame, &error)
                                    : call == 1 ? karst_renderer_read_depth(doomed, drawn.depth[0], &error)
                                    : call == 2 ? karst_renderer_wait(doomed, &error)
                                                : karst_renderer_set_environment(doomed, NULL, &error);
        assert_int_equal(status, KARST_GPU_FAILED);
        assert_string_equal(error.code, "KST-0302");
        assert_int_equal(karst_renderer_draw(doomed, &expected->camera, &target, NULL, NULL), KARST_GPU_FAILED);
        karst_renderer_destroy(doomed);
    }
}

TEST(bad_arguments_keep_the_last_good_scene) {
    const shot *expected = stage_scene();
    karst_error error;
    karst_environment_desc environment = karst_environment_desc_default();
    environment.sun_elevation = NAN;
    assert_int_equal(karst_renderer_set_scene(stage.renderer, stage.terrain, NULL, &environment, &error),
                     KARST_INVALID);
    assert_string_equal(error.pointer, "/environment/sun/elevation");
    assert_int_equal(karst_renderer_set_environment(stage.renderer, &environment, NULL), KARST_INVALID);

    karst_target target = small_target();
    const karst_camera cameras[] = {look_from(EYE, EYE), look_from((karst_vec3){NAN, 0, 0}, EYE),
                                    look_from(EYE, (karst_vec3){INFINITY, 0, 0})};
    for (size_t i = 0; i < COUNT(cameras); i++) {
        assert_int_equal(karst_renderer_draw(stage.renderer, &cameras[i], &target, NULL, NULL), KARST_INVALID);
    }
    target.width = KARST_MAX_PICTURE_SIDE + 1;
    assert_int_equal(karst_renderer_draw(stage.renderer, &expected->camera, &target, NULL, NULL), KARST_OVER_LIMIT);

    // Only WebGPU can tell that the view is not what the host says it is.
    game_targets game = make_targets(WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_Depth32Float, 1);
    game.target.color_format = WGPUTextureFormat_RGBA8Unorm;
    assert_int_equal(karst_renderer_draw(stage.renderer, &expected->camera, &game.target, &stage.frame, &error),
                     KARST_GPU_FAILED);
    assert_string_equal(error.code, "KST-0304");
    destroy_targets(&game);
    assert_last_good(stage.renderer, expected);
}

TEST(a_refused_frame_does_not_count_as_the_eye_having_adapted) {
    stage_white_layers(make_level_terrain());
    set_color(&layers[0], 0.2, 0.2, 0.2);
    stage.frame.eye_adaptation = true;
    const karst_camera camera = from_above(50);
    const shot *expected = material_shot(camera);

    game_targets game = make_targets(WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_Depth32Float, 1);
    karst_target mislabelled = game.target;
    mislabelled.color_format = WGPUTextureFormat_BGRA8Unorm;
    assert_int_equal(karst_renderer_draw(stage.renderer, &camera, &mislabelled, &stage.frame, NULL), KARST_GPU_FAILED);
    stage.frame.time += 0.01;
    draw(stage.renderer, &camera, &game.target);
    static shot drawn;
    read_back(game.gpu, game.color, drawn.rgba);
    assert_true(mean_difference(&drawn, expected) < 1);
    destroy_targets(&game);
}

TEST(a_refused_buffer_is_neither_kept_nor_counted) {
    game_targets game = make_targets(WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_Depth32Float, 1);
    const uint64_t before = game.gpu->bytes;
    WGPUBuffer buffer = NULL;
    assert_int_not_equal(karst_buffer_create(game.gpu, 1ULL << 50, WGPUBufferUsage_Storage, &buffer, NULL), KARST_OK);
    assert_null(buffer);
    assert_int_equal(game.gpu->bytes, before);
    destroy_targets(&game);
}

/** A test cannot exhaust a real GPU, so this is what wgpu-native said when the process was short of address space. */
TEST(a_failed_allocation_is_out_of_memory_though_called_invalid) {
    static const char REPORT[] =
        "Validation Error\n\nCaused by:\n  In wgpuDeviceCreateTexture\n    Not enough memory left.";
    karst_gpu gpu = {0};
    karst_gpu_note_problem(&gpu, WGPUErrorType_Validation, REPORT, sizeof REPORT - 1);
    assert_int_equal(gpu.problem.status, KARST_OUT_OF_MEMORY);
    assert_false(gpu.lost);
}

static karst_status set_up_guest(const karst_host *host, void *unused) {
    (void)unused;
    karst_renderer *guest;
    karst_status status = make_guest(&guest, host, 0, NULL);
    if (status == KARST_OK) {
        status = karst_renderer_set_scene(guest, stage.terrain, NULL, NULL, NULL);
    }
    karst_renderer_destroy(guest);
    return status;
}

TEST(running_out_of_host_memory_leaks_nothing) {
    stage_terrain(make_rough_terrain(140, 20, 1));
    refuse_each_allocation(set_up_guest, NULL);
}

TEST(the_matrix_and_the_direction_are_inverses) {
    uint64_t seed = 4;
    for (int i = 0; i < 50; i++) {
        karst_camera camera =
            look_from(EYE, (karst_vec3){random_between(&seed, -99, 99), 0, random_between(&seed, -200, 99)});
        camera.conventions = i % 2 ? KARST_RIGHT_HANDED : 0;
        camera.shift[0] = random_between(&seed, -1, 1);
        camera.shift[1] = random_between(&seed, -1, 1);
        const double u = random_between(&seed, 0, 1);
        const double v = random_between(&seed, 0, 1);
        const karst_vec3 point = vec3_scale(karst_camera_direction(&camera, 1.7, u, v), 50);
        float matrix[16];
        karst_camera_matrix(&camera, 1.7, true, matrix);
        double clip[4];
        for (int row = 0; row < 4; row++) {
            clip[row] = vec3_dot(point, (karst_vec3){matrix[row], matrix[4 + row], matrix[8 + row]}) + matrix[12 + row];
        }
        assert_near(clip[0] / clip[3], 2 * u - 1, 1e-5);
        assert_near(clip[1] / clip[3], 1 - 2 * v, 1e-5);
        assert_near(clip[2], camera.near_distance, 1e-6);
    }
}

TEST(passes_are_timed_on_request) {
    const shot *picture = stage_scene();
    if (!karst_renderer_get_gpu(stage.renderer)->timestamps) {
        skip();
    }
    const double *milliseconds = karst_renderer_get_stats(stage.renderer)->pass_milliseconds;
    assert_true(milliseconds[KARST_PASS_SHADE] == 0);
    stage.frame.timed = true;
    take_shot(picture->camera);
    assert_int_equal(karst_renderer_wait(stage.renderer, NULL), KARST_OK);
    assert_true(milliseconds[KARST_PASS_SHADE] > 0 && milliseconds[KARST_PASS_LIGHT] == 0);
    assert_string_equal(karst_pass_name(KARST_PASS_SHADE), "shade");

    // The renderer is destroyed with these times still on their way.
    const karst_target target = small_target();
    draw(stage.renderer, &picture->camera, &target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_and_the_games_objects_hide_each_other),
        cmocka_unit_test(a_guest_draws_into_multisampled_targets_and_survives_its_budget),
        cmocka_unit_test(a_device_that_is_really_lost_is_an_error_in_any_call),
        cmocka_unit_test(bad_arguments_keep_the_last_good_scene),
        cmocka_unit_test(a_refused_frame_does_not_count_as_the_eye_having_adapted),
        cmocka_unit_test(a_refused_buffer_is_neither_kept_nor_counted),
        cmocka_unit_test(a_failed_allocation_is_out_of_memory_though_called_invalid),
        cmocka_unit_test(running_out_of_host_memory_leaks_nothing),
        cmocka_unit_test(the_matrix_and_the_direction_are_inverses),
        cmocka_unit_test(passes_are_timed_on_request),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
