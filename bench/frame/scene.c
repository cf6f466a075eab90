#include "frame/scene.h"

#include "karst/query.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>

const char *const SCENE_VIEW_NAMES[SCENE_VIEWS] = {"eye height", "the air"};

#define SCENE_METRES 8192.0
#define SCENE_RELIEF 1300.0

bool scene_open(frame_scene *scene) {
    *scene = (frame_scene){.target = karst_target_default(), .environment = karst_environment_desc_default()};
    karst_error error;
    if (karst_renderer_create(NULL, &scene->renderer, &error) != KARST_OK) {
        printf("Skipped: %s\n", error.message);
        return false;
    }
    const karst_gpu_info *gpu = karst_renderer_get_gpu(scene->renderer);
    if (!gpu->timestamps) {
        printf("Skipped: %s has no timestamp queries\n", gpu->name);
        return false;
    }
    scene->reduced = gpu->software;
    scene->target.width = scene->reduced ? 320 : 1920;
    scene->target.height = scene->reduced ? 180 : 1080;
    printf("%s, %ux%u%s\n", gpu->name, scene->target.width, scene->target.height,
           scene->reduced ? ": a software device, so the picture and the terrain are reduced, and the times say "
                            "little about a GPU"
                          : "");
    for (uint32_t i = 0; i < SCENE_TEXTURES; i++) {
        bench_require_ok(karst_texture_generate(karst_texture_name(i), scene->reduced ? 128 : 1024, 1, NULL,
                                                &scene->textures[i], &error),
                         &error);
    }
    return true;
}

void scene_close(frame_scene *scene) {
    karst_renderer_destroy(scene->renderer);
    karst_terrain_destroy(scene->terrain);
    for (uint32_t i = 0; i < SCENE_TEXTURES; i++) {
        karst_texture_set_release(&scene->textures[i], NULL);
    }
}

/** Each set of eight layers covers one sector of the compass, in the order of karst_texture_name(). */
static karst_rule_desc make_rule(uint32_t layer, uint32_t layer_count) {
    static const struct {
        double lowest, highest, gentlest, steepest;
    } BANDS[SCENE_TEXTURES] = {{0.3, 0.55, 0, 24}, {0.3, 0.6, 24, 38}, {0.55, 0.68, 0, 24}, {0.6, 1.5, 28, 38},
                               {-1, 0.3, 0, 38},   {0.68, 1.5, 0, 28}, {0.45, 1.5, 38, 90}, {-1, 0.45, 38, 90}};
    karst_rule_desc rule = karst_rule_desc_default();
    rule.layer = layer;
    rule.noise = 1;
    const uint32_t kind = layer % SCENE_TEXTURES;
    rule.height = (karst_band){BANDS[kind].lowest * SCENE_RELIEF, BANDS[kind].highest * SCENE_RELIEF, 20};
    rule.slope = (karst_band){BANDS[kind].gentlest, BANDS[kind].steepest, 3};
    const uint32_t sectors = layer_count / SCENE_TEXTURES;
    const uint32_t sector = layer / SCENE_TEXTURES;
    if (sectors > 1) {
        rule.aspect = (karst_band){360.0 * sector / sectors, 360.0 * (sector + 1) / sectors, 5};
    }
    return rule;
}

static void set_up_layers(frame_scene *scene, uint32_t layer_count) {
    for (uint32_t i = 0; i < layer_count; i++) {
        const karst_texture_set *set = &scene->textures[i % SCENE_TEXTURES];
        karst_layer_desc *layer = &scene->layers[i];
        *layer = karst_layer_desc_default();
        layer->triplanar = i % SCENE_TEXTURES >= 6;
        layer->tiling = layer->triplanar ? 24 : 4;
        layer->albedo = &set->albedo;
        layer->normal = &set->normal;
        layer->height_map = &set->height;
        layer->roughness_map = &set->roughness;
    }
    scene->material = karst_material_desc_default();
    scene->material.layer_count = layer_count;
    scene->material.layers = scene->layers;
}

static void place_cameras(frame_scene *scene) {
    // The walker stands on the highest ground near the south edge, so as to see far, and looks across the terrain.
    karst_vec3 lookout = {0, -INFINITY, -0.4 * SCENE_METRES};
    for (int step = -200; step <= 200; step++) {
        const double height = karst_height_at(scene->terrain, 8.0 * step, lookout.z);
        lookout = height > lookout.y ? (karst_vec3){8.0 * step, height, lookout.z} : lookout;
    }
    scene->cameras[0] = scene->cameras[1] = karst_camera_default();
    scene->cameras[0].eye = (karst_vec3){lookout.x, lookout.y + 1.8, lookout.z};
    scene->cameras[0].target = (karst_vec3){0, lookout.y - 600, 0};
    scene->cameras[1].eye = (karst_vec3){-800, 1.5 * SCENE_RELIEF, -0.42 * SCENE_METRES};
    scene->cameras[1].target = (karst_vec3){0, 0.3 * SCENE_RELIEF, -600};
}

void scene_build(frame_scene *scene, uint32_t layer_count) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    noise.ridged = true;
    noise.octaves = 10;
    noise.frequency = 0.0003;
    noise.persistence = 0.45;
    noise.height = SCENE_RELIEF;
    karst_rule_desc rules[KARST_MAX_LAYERS];
    for (uint32_t i = 0; i < layer_count; i++) {
        rules[i] = make_rule(i, layer_count);
    }
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = scene->reduced ? 513 : 4097;
    desc.width = desc.depth = SCENE_METRES;
    desc.noise = &noise;
    desc.layer_count = desc.rule_count = layer_count;
    desc.rules = rules;
    desc.water = scene->water;
    karst_error error;
    karst_terrain *previous = scene->terrain;
    bench_require_ok(karst_terrain_create(&desc, &scene->terrain, &error), &error);
    set_up_layers(scene, layer_count);
    bench_require_ok(
        karst_renderer_set_scene(scene->renderer, scene->terrain, &scene->material, &scene->environment, &error),
        &error);
    karst_terrain_destroy(previous);
    place_cameras(scene);
}

frame_times scene_time(frame_scene *scene, int view, karst_frame_desc frame, bool moving_sun) {
    const karst_render_stats *stats = karst_renderer_get_stats(scene->renderer);
    frame_times best = {0};
    karst_error error;
    frame.timed = true;
    // Frame 0 compiles shaders and loads pages. A GPU that idled meanwhile is slow for more than 20 short frames.
    double warm_at = 0;
    for (int round = 0; round <= (scene->reduced ? 2 : 20) || bench_now() < warm_at; round++) {
        const double start = bench_now();
        warm_at = round == 1 ? start + 1 : warm_at;
        if (moving_sun) {
            scene->environment.sun_azimuth += round % 2 ? 0.1 : -0.1;
            bench_require_ok(karst_renderer_set_sun(scene->renderer, scene->environment.sun_azimuth,
                                                    scene->environment.sun_elevation, &error),
                             &error);
        }
        bench_require_ok(karst_renderer_draw(scene->renderer, &scene->cameras[view], &scene->target, &frame, &error),
                         &error);
        const double submit = 1e3 * (bench_now() - start);
        bench_require_ok(karst_renderer_wait(scene->renderer, &error), &error);
        best.submit = round <= 1 ? submit : fmin(best.submit, submit);
        best.total = 0;
        for (int pass = 0; pass < KARST_MAX_PASSES; pass++) {
            const double time = stats->pass_milliseconds[pass];
            best.passes[pass] = round <= 1 ? time : fmin(best.passes[pass], time);
            best.total += best.passes[pass];
        }
    }
    return best;
}
