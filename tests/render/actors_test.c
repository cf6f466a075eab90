/** A game's own things in Karst's light: as actors, and drawn by the host's own pipelines. */
#include "core/base/vec3.h"
#include "karst/files.h"
#include "render/gpu/resources.h"
#include "render/support/box_file.h"
#include "render/support/stage.h"
#include "support/scratch.h"
#include "support/watched_host.h"

#define CLAY "{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.6,0.35,0.2,1],\"metallicFactor\":0}}"
#define GLOWING_RED "{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,0,0,1]},\"emissiveFactor\":[1,0,0]}"

static karst_error error;
static karst_actor actor;

static double level_ground(double x, double z) {
    (void)x, (void)z;
    return 0;
}

static karst_actor_model *load(const char *path) {
    karst_actor_model *model;
    assert_ok(karst_actor_model_load(path, NULL, &model, &error), &error);
    return model;
}

/** Makes `actor` the frame's only one, at the origin. */
static void show(const char *path) {
    karst_actor_model *model = load(path);
    karst_renderer_remove_model(stage.renderer, actor.model);
    actor = karst_actor_default();
    assert_ok(karst_renderer_add_model(stage.renderer, model, &actor.model, &error), &error);
    karst_actor_model_destroy(model);
    stage.frame.actors = &actor;
    stage.frame.actor_count = 1;
}

static void stage_level_ground(void) {
    stage_terrain(make_shaped_terrain(level_ground));
    stage.frame.antialias = true;
}

/* The host's own pipelines, which draw the box at `host.place`, and in the transparent step a sheet of glass. */

static const char HOST_WGSL[] =
    "@group(1) @binding(0) var<uniform> place: vec4f;\n"
    "struct Point { @builtin(position) clip: vec4f, @location(0) @interpolate(perspective, centroid) position: vec3f,\n"
    "               @location(1) normal: vec3f }\n"
    "@vertex fn corner(@builtin(vertex_index) vertex: u32) -> Point {\n"
    "    let position = karst_from_host(place.xyz + box_corner(vertex));\n"
    "    return Point(karst_clip_position(position), position, karst_from_host(box_normal(vertex)));\n"
    "}\n"
    "@fragment fn clay(point: Point) -> @location(0) vec4f {\n"
    "    return karst_opaque(point.position, karst_matt_surface(vec3f(0.6, 0.35, 0.2), point.normal));\n"
    "}\n"
    "@fragment fn green_filter(point: Point) -> @location(0) vec4f {\n"
    "    let has_ground = karst_opaque_distance(point.clip.xy) < 1e6;\n"
    "    return vec4f(karst_opaque_color(point.clip.xy).rgb * select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), "
    "has_ground), 1.0);\n"
    "}\n";

static struct {
    karst_gpu *gpu;
    WGPURenderPipeline pipelines[KARST_STEP_TRANSPARENT + 1];
    WGPUBuffer uniforms;
    WGPUBindGroup group;
    karst_vec3 place;
} host;

static void open_host(void) {
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.device = karst_renderer_get_gpu(stage.renderer)->device;
    assert_ok(karst_gpu_open(&desc, &host.gpu, &error), &error);
    const karst_light_library *library = karst_renderer_get_light_library(stage.renderer);
    karst_gpu_watch(host.gpu);
    WGPUBindGroupLayout own = karst_bind_layout(host.gpu, &(karst_binding_kind){BIND_UNIFORM}, 1);
    assert_ok(karst_buffer_create(host.gpu, 16, WGPUBufferUsage_Uniform, &host.uniforms, &error), &error);
    host.group = karst_bind_group(host.gpu, own, &(karst_binding){.buffer = host.uniforms}, 1);
    karst_raster_desc raster = {
        .layout = karst_pipeline_layout(host.gpu, (WGPUBindGroupLayout[]){library->layout, own}, 2),
        .module = karst_gpu_shader(host.gpu, text_of("%s%s%s", library->wgsl, BOX_WGSL, HOST_WGSL)),
        .vertex = "corner",
        .depth_format = library->shadow_format,
        .depth_compare = WGPUCompareFunction_Greater,
        .cull = WGPUCullMode_None,
        .sample_count = 1};
    host.pipelines[KARST_STEP_SHADOW] = karst_gpu_raster_pipeline(host.gpu, &raster);
    raster.fragment = "clay";
    raster.color_format = library->color_format;
    raster.depth_format = library->depth_format;
    raster.sample_count = 4;
    host.pipelines[KARST_STEP_OPAQUE] = karst_gpu_raster_pipeline(host.gpu, &raster);
    raster.fragment = "green_filter";
    host.pipelines[KARST_STEP_TRANSPARENT] = karst_gpu_raster_pipeline(host.gpu, &raster);
    assert_ok(karst_gpu_check(host.gpu, KARST_OK, &error), &error);
    wgpuBindGroupLayoutRelease(own);
    wgpuPipelineLayoutRelease(raster.layout);
    wgpuShaderModuleRelease(raster.module);
}

static int close_host_and_stage(void **state) {
    for (size_t i = 0; i < COUNT(host.pipelines); i++) {
        GPU_RELEASE(RenderPipeline, host.pipelines[i]);
    }
    GPU_RELEASE(BindGroup, host.group);
    if (host.gpu) {
        karst_buffer_destroy(host.gpu, &host.uniforms);
        karst_gpu_close(host.gpu);
    }
    return close_stage(state);
}

static void draw_box(void *user, const karst_step *step) {
    (void)user;
    float offset[4] = {0};
    store_vec3(offset, vec3_subtract(host.place, step->eye));
    wgpuQueueWriteBuffer(host.gpu->queue, host.uniforms, 0, offset, sizeof offset);
    wgpuRenderPassEncoderSetPipeline(step->pass, host.pipelines[step->kind]);
    wgpuRenderPassEncoderSetBindGroup(step->pass, 1, host.group, 0, NULL);
    wgpuRenderPassEncoderDraw(step->pass, 36, 1, 0, 0);
}

static void let_host_draw(karst_vec3 place, uint32_t steps) {
    if (!host.gpu) {
        open_host();
    }
    host.place = place;
    stage.frame.actor_count = 0;
    stage.frame.draw = draw_box;
    stage.frame.draw_steps = steps;
}

/* Tests */

static const karst_vec3 FACES[] = {{0, 1.2, -1}, {-1, 1.2, 0}, {0, 2, 0}};

/** Draws the box at `foot` in all three ways. Returns the lightness of its south face. */
static double compare_three_boxes(karst_vec3 foot, const karst_scatter_desc *scatter, const char *when) {
    const karst_camera camera =
        look_from(vec3_add(foot, (karst_vec3){-3, 3.5, -4}), vec3_add(foot, (karst_vec3){0, 1, 0}));
    stage.frame.actor_count = 0;
    stage.frame.draw = NULL;
    assert_ok(karst_renderer_set_scatter(stage.renderer, scatter, &error), &error);
    const shot *as_scatter = take_shot(camera);
    assert_ok(karst_renderer_set_scatter(stage.renderer, NULL, &error), &error);
    actor.position = foot;
    stage.frame.actor_count = 1;
    const shot *as_actor = take_shot(camera);
    let_host_draw(foot, KARST_STEP_SHADOW | KARST_STEP_OPAQUE);
    const shot *as_host = take_shot(camera);
    require(largest_difference(as_actor, as_host) < 1.5, "%s, the host's box is off by %g", when,
            largest_difference(as_actor, as_host));
    for (size_t i = 0; i < COUNT(FACES); i++) {
        const karst_vec3 point = vec3_add(foot, FACES[i]);
        const double difference = color_difference(color_at(as_scatter, point), color_at(as_actor, point));
        require(difference < 2.3, "%s, face %zu is off by %g", when, i, difference);
    }
    require(mean_difference(as_scatter, as_actor) < 1, "%s, the pictures differ by %g", when,
            mean_difference(as_scatter, as_actor));
    return lightness_at(as_actor, vec3_add(foot, FACES[0]));
}

TEST(a_box_looks_the_same_as_scatter_as_an_actor_and_from_the_host) {
    karst_model *model;
    assert_ok(karst_model_load(write_box(CLAY, false), NULL, &model, &error), &error);
    const karst_vec3 outside = {-60, 0, 0}, inside = {40, -24, 0};
    karst_instance_desc placed[2] = {karst_instance_desc_default(), karst_instance_desc_default()};
    placed[0].position = outside;
    placed[1].position = inside;
    placed[0].on_ground = placed[1].on_ground = false;
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.model = model;
    entry.density = entry.color_variation = entry.wind.strength = 0;
    entry.placed = placed;
    entry.placed_count = 2;
    karst_scatter_desc scatter = karst_scatter_desc_default();
    scatter.entries = &entry;
    scatter.entry_count = 1;

    stage_level_ground();
    karst_brush_desc room = karst_brush_desc_default();
    room.mode = KARST_BRUSH_CARVE;
    room.position = (karst_vec3){40, -20, 0};
    room.half_size = (karst_vec2){10, 10};
    room.half_height = 4;
    assert_ok(karst_terrain_add_brush(stage.terrain, &room, &(karst_brush_id){0}, &error), &error);
    assert_ok(karst_terrain_commit(stage.terrain, &error), &error);
    show("box.gltf");

    stage.frame.lod_bias = 100; // In so small a picture, scatter would be an impostor.
    stage.environment.sun_azimuth = 200;
    stage.environment.sun_elevation = 45;
    const double by_day = compare_three_boxes(outside, &scatter, "by day");
    assert_true(compare_three_boxes(inside, &scatter, "in a cave") < 2);
    karst_light fire = karst_light_default();
    fire.position = (karst_vec3){38, -21, -3};
    stage.frame.lights = &fire;
    stage.frame.light_count = 1;
    const double by_one_fire = compare_three_boxes(inside, &scatter, "by a fire in a cave");
    assert_true(by_one_fire > 40);
    const karst_camera in_cave = look_from((karst_vec3){37, -21, -6}, inside);
    const shot *of_one_fire = take_shot(in_cave);
    // Light adds up, so hundreds of embers in its place give the same walls and the same boxes.
    static karst_light embers[300];
    for (size_t i = 0; i < COUNT(embers); i++) {
        embers[i] = fire;
        embers[i].intensity /= 300;
    }
    stage.frame.lights = embers;
    stage.frame.light_count = COUNT(embers);
    assert_true(largest_difference(take_shot(in_cave), of_one_fire) < 1.5);
    assert_near(compare_three_boxes(inside, &scatter, "by embers in a cave"), by_one_fire, 0.5);
    stage.frame.light_count = 0;
    stage.environment.fog_visibility = 20;
    stage.environment.fog_thickness = 500;
    assert_true(compare_three_boxes(outside, &scatter, "in fog") > by_day + 3);
    stage.environment.fog_visibility = 0;
    stage.environment.sun_elevation = -3;
    assert_true(compare_three_boxes(outside, &scatter, "at dusk") < by_day - 15);
    karst_model_release(model, NULL);
}

/** A sun in the west, 26.57 degrees up, throws the 2 m box's shadow from 1 to 5 m east of its middle. */
static void check_shadow(karst_vec3 foot, double height) {
    const karst_camera camera = {sizeof camera,
                                 .eye = vec3_add(foot, (karst_vec3){3, height, 0}),
                                 .target = vec3_add(foot, (karst_vec3){3, 0, 0}),
                                 .up = {0, 0, 1},
                                 .field_of_view = 2 * atan(3 / height) * 180 / M_PI,
                                 .near_distance = 0.1,
                                 .far_distance = INFINITY};
    const shot *picture = take_shot(camera);
    const double margin = 0.25 + height / 250;
    const double lit = lightness_at(picture, vec3_add(foot, (karst_vec3){6.8, 0, 2.5}));
    assert_true(lightness_at(picture, vec3_add(foot, (karst_vec3){5 - 2 * margin, 0, 1 - margin})) < lit - 12);
    assert_true(lightness_at(picture, vec3_add(foot, (karst_vec3){2.5, 0, margin - 1})) < lit - 12);
    assert_near(lightness_at(picture, vec3_add(foot, (karst_vec3){5 + 2 * margin, 0, 0})), lit, 2);
    assert_near(lightness_at(picture, vec3_add(foot, (karst_vec3){3.5, 0, 1 + margin})), lit, 2);
}

TEST(a_box_casts_its_shadow_where_geometry_says) {
    stage_level_ground();
    stage.environment.sun_azimuth = 270;
    stage.environment.sun_elevation = 26.57;
    show(write_box(CLAY, false));
    check_shadow(actor.position, 10);
    check_shadow(actor.position, 50);

    // Far from the origin, and by the host.
    const karst_transform moved = {{1e6, 300, -2e6}, {1, 1, 1}, 0};
    assert_ok(karst_terrain_set_transform(stage.terrain, &moved, &error), &error);
    actor.position = moved.position;
    check_shadow(actor.position, 10);
    let_host_draw(actor.position, KARST_STEP_SHADOW | KARST_STEP_OPAQUE);
    check_shadow(actor.position, 10);
}

TEST(an_actor_out_of_view_shades_another) {
    stage_level_ground();
    stage.environment.sun_azimuth = 180;
    stage.environment.sun_elevation = 20;
    show(write_box(CLAY, false));
    karst_actor both[2] = {actor, actor};
    both[1].position.z = -20;
    both[1].scale = (karst_vec3){3, 5, 1};
    stage.frame.actors = both;
    stage.frame.actor_count = 2;
    const karst_camera camera = look_from((karst_vec3){0, 1, -6}, (karst_vec3){0, 1, 0});
    const double shaded = lightness_at(take_shot(camera), FACES[0]);
    assert_int_equal(karst_renderer_get_stats(stage.renderer)->actors, 1);
    both[1].cast_shadows = false;
    assert_true(lightness_at(take_shot(camera), FACES[0]) > shaded + 20);
}

TEST(the_ground_darkens_at_the_foot_of_a_box) {
    stage_level_ground();
    stage.environment.sun_intensity = 0;
    stage.environment.exposure = 1.5;
    show(write_box(CLAY, false));
    const shot *picture = take_shot(look_from((karst_vec3){0, 1.7, -4}, (karst_vec3){0, 0, -1}));
    const double open = lightness_at(picture, (karst_vec3){0, 0, -2.5});
    assert_true(lightness_at(picture, (karst_vec3){0, 0, -1.15}) < open - 4);
    assert_near(lightness_at(picture, (karst_vec3){2.2, 0, -1.15}), open, 1.5);
}

static bool is_red(const uint8_t *rgba) {
    return rgba[0] > 150 && rgba[1] < 110;
}

TEST(actors_stand_turn_and_bend_as_they_are_told) {
    stage_level_ground();
    show(write_box(GLOWING_RED, true));
    karst_actor_model *model = load("box.gltf");
    karst_joint pose[3];
    memcpy(pose, model->rest_pose, sizeof pose);
    pose[karst_actor_model_find_node(model, "top")].translation[2] = 4; // The top leans toward glTF's front.
    karst_actor_model_destroy(model);
    actor.pose = pose;
    karst_camera camera = look_from((karst_vec3){0, 60, 0}, (karst_vec3){0, 0, 0});
    camera.field_of_view = 13;
    const karst_vec3 south = {0, 2, -4}, west = {-4, 2, 0}, east = {4, 2, 0};
    const shot *picture = take_shot(camera);
    assert_true(is_red(color_at(picture, south)) && !is_red(color_at(picture, west)));
    actor.yaw = 90;
    picture = take_shot(camera);
    assert_true(is_red(color_at(picture, west)) && !is_red(color_at(picture, south)));

    // With north at -Z, a quarter turn about Y takes +Z to +X, as in glTF.
    actor.yaw = 0;
    actor.rotation[1] = actor.rotation[3] = sqrt(0.5);
    actor.position.z = -3;
    camera.conventions = KARST_RIGHT_HANDED;
    camera.up = (karst_vec3){0, 0, -1};
    assert_true(is_red(color_at(take_shot(camera), vec3_add(east, (karst_vec3){0, 0, 3}))));
}

TEST(a_thousand_copies_are_each_where_they_were_put) {
    stage_level_ground();
    show(write_box(GLOWING_RED, false));
    static karst_actor crowd[1000];
    uint64_t seed = 5;
    stage.frame.actors = crowd;
    stage.frame.actor_count = COUNT(crowd);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1000; i++) {
            crowd[i] = actor;
            crowd[i].position = (karst_vec3){4 * (i % 40) - 80, random_between(&seed, 0, 3), 4 * (i / 40 % 25) - 48};
        }
        karst_camera camera = look_from((karst_vec3){30 * round, 400, 0}, (karst_vec3){30 * round, 0, 0});
        camera.field_of_view = 4;
        const shot *picture = take_shot(camera);
        for (int i = 0; i < SHOT_PIXELS; i++) {
            const karst_ray ray = pixel_ray(picture, i % SHOT_WIDTH, i / SHOT_WIDTH);
            const karst_vec3 point = vec3_along(ray.origin, ray.direction, 397);
            const karst_actor *nearest = &crowd[lround((point.z + 48) / 4) * 40 + lround((point.x + 80) / 4)];
            if (fmax(fabs(point.x - nearest->position.x), fabs(point.z - nearest->position.z)) < 0.6) {
                assert_near(picture->depth[i / SHOT_WIDTH][i % SHOT_WIDTH], 398 - nearest->position.y, 0.01);
            }
        }
        assert_in_range(karst_renderer_get_stats(stage.renderer)->actors, 70, 170);
        assert_in_range(karst_renderer_get_stats(stage.renderer)->draw_calls, 1, 8);
    }
}

static void write_map(uint8_t red, uint8_t green, uint8_t blue, uint8_t left_alpha) {
    uint8_t pixels[16][4];
    for (int i = 0; i < 16; i++) {
        memcpy(pixels[i], (uint8_t[]){red, green, blue, i < 8 ? left_alpha : 255}, 4);
    }
    assert_ok(karst_png_save("map.png", &(karst_image){16, 1, 4, KARST_PIXEL_U8, pixels}, NULL, &error), &error);
}

TEST(a_normal_map_tilts_a_face_right_and_up) {
    stage_level_ground();
    stage.environment.sun_azimuth = 120; // To the right of the south face, and above it.
    stage.environment.sun_elevation = 35;
    const karst_camera camera = look_from((karst_vec3){0, 1, -6}, (karst_vec3){0, 1, 0});
    static const uint8_t TEXELS[][3] = {
        {128, 128, 255}, {190, 128, 238}, {66, 128, 238}, {128, 190, 238}, {128, 66, 238}};
    double lightness[COUNT(TEXELS)];
    for (size_t i = 0; i < COUNT(TEXELS); i++) {
        write_map(TEXELS[i][0], TEXELS[i][1], TEXELS[i][2], 255);
        show(write_box("{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.3,0.3,0.3,1],\"metallicFactor\":0},"
                       "\"normalTexture\":{\"index\":0}}",
                       false));
        lightness[i] = lightness_at(take_shot(camera), FACES[0]);
    }
    assert_true(lightness[1] > lightness[0] + 4 && lightness[2] < lightness[0] - 4);
    assert_true(lightness[3] > lightness[0] + 4 && lightness[4] < lightness[0] - 4);
}

TEST(alpha_cuts_out_or_blends) {
    stage_level_ground();
    const karst_camera camera = look_from((karst_vec3){0, 1.2, -6}, (karst_vec3){0, 1.2, 0});
    const karst_vec3 left = {-0.5, 1.7, -1}, right = {0.5, 1.7, -1};
    const shot *bare = take_shot(camera);
    write_map(0, 0, 0, 100);
    const char *format = "{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}},\"emissiveFactor\":[1,0,0],"
                         "\"alphaMode\":\"%s\"}";
    show(write_box(text_of(format, "MASK"), false));
    const shot *masked = take_shot(camera);
    assert_true(is_red(color_at(masked, right)));
    assert_true(color_difference(color_at(masked, left), color_at(bare, left)) < 1);
    show(write_box(text_of(format, "BLEND"), false));
    const shot *blended = take_shot(camera);
    assert_true(is_red(color_at(blended, right)));
    assert_in_range(color_at(blended, left)[2], color_at(blended, right)[2] + 30, color_at(bare, left)[2] - 10);
}

TEST(the_hosts_edges_are_antialiased_against_the_ground) {
    stage_level_ground();
    stage.frame.receive_shadows = false;
    let_host_draw((karst_vec3){0, -1.99, 0}, KARST_STEP_OPAQUE); // So flush that depth alone shows no edge.
    karst_camera camera = look_from((karst_vec3){0, 5, 0}, (karst_vec3){0, 0, 0});
    camera.up = (karst_vec3){0.3, 0, 1};
    const shot *picture = take_shot(camera);
    const double box = perceived(picture->rgba[SHOT_HEIGHT / 2][SHOT_WIDTH / 2]).z,
                 ground = perceived(picture->rgba[0][0]).z;
    int between = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        const double share = (perceived(picture->rgba[i / SHOT_WIDTH][i % SHOT_WIDTH]).z - ground) / (box - ground);
        between += share > 0.15 && share < 0.85;
    }
    // Its outline is 110 pixels long.
    assert_in_range(between, 60, 150);
}

TEST(the_sea_shows_and_mirrors_a_box) {
    stage_level_ground();
    stage.environment.sea = true;
    stage.environment.sea_level = 2.3;
    stage.environment.sea_waves = 0;
    show(write_box(GLOWING_RED, false));
    const karst_camera steep = look_from((karst_vec3){0, 9, -3}, (karst_vec3){0, 2, 0});
    const double shallow = perceived(color_at(take_shot(steep), FACES[2])).y;
    actor.position.y = -1.9;
    const double deep = perceived(color_at(take_shot(steep), (karst_vec3){0, 0.1, 0})).y;
    assert_true(shallow > 40 && deep < shallow - 10);

    // A box above the water has its image as far below.
    stage.environment.sea_level = 60;
    actor.position.y = 60.5;
    const karst_camera low = look_from((karst_vec3){0, 60.6, -14}, (karst_vec3){0, 60, 0});
    const shot *picture = take_shot(low);
    assert_true(perceived(color_at(picture, (karst_vec3){0, 58.6, -1})).y > 25);
    assert_true(perceived(color_at(picture, (karst_vec3){2, 58.6, -1})).y < 5);
    assert_true(perceived(color_at(picture, (karst_vec3){0, 56.6, -1})).y < 5);

    // The host's own box is mirrored, and seen through the water, as an actor is.
    show(write_box(CLAY, false));
    for (int is_sunk = 0; is_sunk < 2; is_sunk++) {
        const karst_camera camera = is_sunk ? look_from((karst_vec3){0, 66, -3}, (karst_vec3){0, 59, 0}) : low;
        actor.position.y = is_sunk ? 57.5 : 60.5;
        stage.frame.draw = NULL;
        stage.frame.actor_count = 1;
        const shot *as_actor = take_shot(camera);
        let_host_draw(actor.position, KARST_STEP_SHADOW | KARST_STEP_OPAQUE);
        picture = take_shot(camera);
        assert_true(largest_difference(as_actor, picture) < 1.5);
        const double y = is_sunk ? 59.5 : 58.6;
        assert_true(color_difference(color_at(picture, (karst_vec3){0, y, -0.5}),
                                     color_at(picture, (karst_vec3){2, y, -0.5})) > 8);
    }
}

TEST(the_transparent_step_reads_the_picture_and_is_hidden_by_it) {
    stage_level_ground();
    const karst_camera camera = look_from((karst_vec3){0, 0.5, -5}, (karst_vec3){0, 0.5, 0});
    const shot *bare = take_shot(camera);
    let_host_draw((karst_vec3){0, -0.8, 0}, KARST_STEP_TRANSPARENT);
    const shot *picture = take_shot(camera);
    const uint8_t *over_ground = color_at(picture, (karst_vec3){0, 0.2, -1}),
                  *over_sky = color_at(picture, (karst_vec3){0, 1, -1});
    assert_true(over_ground[1] > 2 * over_ground[2] && over_sky[2] > 2 * over_sky[1]);
    const karst_vec3 buried = {0, -0.4, -1};
    assert_true(color_difference(color_at(picture, buried), color_at(bare, buried)) < 1);
}

TEST(a_frame_in_the_hosts_encoder_shows_once_that_is_submitted) {
    stage_level_ground();
    const karst_camera camera = look_from((karst_vec3){0, 1, -6}, (karst_vec3){0, 1, 0});
    take_shot(camera);
    show(write_box(GLOWING_RED, false));
    take_shot(look_from(camera.eye, (karst_vec3){0, 1, -9}));
    WGPUDevice device = karst_renderer_get_gpu(stage.renderer)->device;
    stage.frame.encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    assert_false(is_red(color_at(take_shot(camera), FACES[0])));
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(stage.frame.encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    static shot submitted;
    submitted.camera = camera;
    assert_ok(karst_renderer_read_color(stage.renderer, submitted.rgba[0][0], &error), &error);
    assert_true(is_red(color_at(&submitted, FACES[0])));
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(stage.frame.encoder);
}

static void assert_refused(const char *part) {
    karst_target target = karst_target_default();
    target.width = SHOT_WIDTH;
    target.height = SHOT_HEIGHT;
    assert_int_equal(karst_renderer_draw(stage.renderer, NULL, &target, &stage.frame, &error), KARST_INVALID);
    assert_contains(error.message, part);
}

TEST(a_bad_actor_is_named_and_the_next_frame_draws) {
    stage_level_ground();
    show(write_box(GLOWING_RED, true));
    const karst_actor good = actor;
    actor.position.x = NAN;
    assert_refused("actor 0 needs");
    actor = good;
    const karst_joint pose[3] = {{.scale = {1, 1, 1}}, {.translation = {NAN}}, {.scale = {1, 1, 1}}};
    actor.pose = pose;
    assert_refused("finite place and pose");
    actor = good;
    assert_true(is_red(color_at(take_shot(look_from((karst_vec3){0, 1, -6}, (karst_vec3){0, 1, 0})), FACES[0])));
    karst_renderer_remove_model(stage.renderer, actor.model);
    assert_refused("does not hold");
}

static karst_status add_to_guest(const karst_host *watched, void *model) {
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.device = karst_renderer_get_gpu(stage.renderer)->device;
    desc.host = watched;
    karst_renderer *guest;
    karst_status status = karst_renderer_create(&desc, &guest, NULL);
    status = status == KARST_OK ? karst_renderer_add_model(guest, model, &(uint32_t){0}, NULL) : status;
    karst_renderer_destroy(guest);
    return status;
}

TEST(adding_a_model_without_memory_leaks_nothing) {
    karst_actor_model *model = load(write_box(CLAY, true));
    refuse_each_allocation(add_to_guest, model);
    karst_actor_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_box_looks_the_same_as_scatter_as_an_actor_and_from_the_host),
        scratch_test(a_box_casts_its_shadow_where_geometry_says),
        scratch_test(an_actor_out_of_view_shades_another),
        scratch_test(the_ground_darkens_at_the_foot_of_a_box),
        scratch_test(actors_stand_turn_and_bend_as_they_are_told),
        scratch_test(a_thousand_copies_are_each_where_they_were_put),
        scratch_test(a_normal_map_tilts_a_face_right_and_up),
        scratch_test(alpha_cuts_out_or_blends),
        scratch_test(the_hosts_edges_are_antialiased_against_the_ground),
        scratch_test(the_sea_shows_and_mirrors_a_box),
        scratch_test(the_transparent_step_reads_the_picture_and_is_hidden_by_it),
        scratch_test(a_frame_in_the_hosts_encoder_shows_once_that_is_submitted),
        scratch_test(a_bad_actor_is_named_and_the_next_frame_draws),
        scratch_test(adding_a_model_without_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, open_stage, close_host_and_stage);
}
