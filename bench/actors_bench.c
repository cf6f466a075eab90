/** What a game adds to a frame: a thousand moving actors, hundreds of lights, and a sun that never stops. */
#include "frame/scene.h"
#include "karst/query.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>

enum { ACTORS = 1000, LIGHTS = 300, JOINTS = 24, AROUND = 16, RINGS = 32 };

/** A column 1.8 m tall of about a thousand triangles, on a chain of joints. */
static uint32_t add_column(karst_renderer *renderer, karst_joint rest[JOINTS]) {
    static karst_actor_vertex vertices[RINGS][AROUND];
    static uint32_t indices[RINGS - 1][AROUND][6];
    karst_actor_node nodes[JOINTS];
    karst_bone bones[JOINTS];
    const float step = 1.8F / JOINTS;
    for (int i = 0; i < JOINTS; i++) {
        nodes[i] = (karst_actor_node){"", i - 1};
        rest[i] = (karst_joint){{0, i > 0 ? step : 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        bones[i] = (karst_bone){(uint32_t)i, {{1, 0, 0, 0}, {0, 1, 0, -step * (float)i}, {0, 0, 1, 0}}};
    }
    for (uint32_t i = 0; i < RINGS * AROUND; i++) {
        const uint32_t ring = i / AROUND, next = ring * AROUND + (i + 1) % AROUND;
        const float x = sinf(6.2832F * (float)i / AROUND), z = cosf(6.2832F * (float)i / AROUND);
        const uint16_t bone = (uint16_t)(ring * (JOINTS - 1) / RINGS);
        vertices[ring][i % AROUND] = (karst_actor_vertex){.position = {0.3F * x, 1.8F * (float)ring / RINGS, 0.3F * z},
                                                          .normal = {x, 0, z},
                                                          .color = {1, 1, 1, 1},
                                                          .bones = {bone, bone + 1},
                                                          .weights = {1, 1}};
        const uint32_t corners[6] = {i, next, next + AROUND, i, next + AROUND, i + AROUND};
        for (int corner = 0; corner < 6 && ring + 1 < RINGS; corner++) {
            indices[ring][i % AROUND][corner] = corners[corner];
        }
    }
    const karst_actor_part part = {
        .index_count = (RINGS - 1) * AROUND * 6, .base_color = {0.6F, 0.2F, 0.1F, 1}, .roughness = 0.6F};
    const karst_actor_model model = {.struct_size = sizeof model,
                                     .vertex_count = RINGS * AROUND,
                                     .index_count = part.index_count,
                                     .part_count = 1,
                                     .node_count = JOINTS,
                                     .bone_count = JOINTS,
                                     .vertices = (const karst_actor_vertex *)vertices,
                                     .indices = (const uint32_t *)indices,
                                     .parts = &part,
                                     .nodes = nodes,
                                     .rest_pose = rest,
                                     .bones = bones};
    uint32_t id;
    MUST(karst_renderer_add_model(renderer, &model, &id, &error));
    return id;
}

/** On the ground, in a fan before the walker. */
static karst_vec3 place_in_view(const frame_scene *scene, uint64_t *seed, double above) {
    const karst_vec3 eye = scene->cameras[0].eye;
    const double ahead = bench_random(seed, 5, 120), x = eye.x + ahead * bench_random(seed, -0.6, 0.6);
    return (karst_vec3){x, karst_height_at(scene->terrain, x, eye.z + ahead) + above, eye.z + ahead};
}

/** Mean milliseconds of CPU and of GPU at 60 frames a second, while the sun climbs so many degrees a second. */
static frame_times time_day(frame_scene *scene, double degrees_a_second) {
    const int frames = scene->reduced ? 4 : 300;
    karst_frame_desc frame = karst_frame_desc_default();
    frame.timed = true;
    frame_times mean = {0};
    for (int i = -1; i < frames; i++) {
        frame.time = i / 60.0;
        const double start = bench_now();
        MUST(karst_renderer_set_sun(scene->renderer, 235, 26 + degrees_a_second * frame.time, &error));
        MUST(karst_renderer_draw(scene->renderer, scene->cameras, &scene->target, &frame, &error));
        mean.submit += i < 0 ? 0 : 1e3 * (bench_now() - start) / frames;
        MUST(karst_renderer_wait(scene->renderer, &error));
        for (int pass = 0; pass < KARST_MAX_PASSES && i >= 0; pass++) {
            mean.total += karst_renderer_get_stats(scene->renderer)->pass_milliseconds[pass] / frames;
        }
    }
    return mean;
}

static void report(frame_scene *scene) {
    static karst_actor actors[ACTORS];
    static karst_joint poses[ACTORS][JOINTS];
    static karst_light lights[LIGHTS];
    karst_camera *camera = scene->cameras;
    camera->eye = (karst_vec3){0, karst_height_at(scene->terrain, 0, -3000) + 12, -3000};
    camera->target = (karst_vec3){0, karst_height_at(scene->terrain, 0, -2950), -2950};
    const uint32_t model = add_column(scene->renderer, poses[0]);
    uint64_t seed = 1;
    for (int i = 0; i < ACTORS; i++) {
        actors[i] = karst_actor_default();
        actors[i].model = model;
        actors[i].position = place_in_view(scene, &seed, 0);
        actors[i].yaw = bench_random(&seed, 0, 360);
        lights[i % LIGHTS] = karst_light_default();
        lights[i % LIGHTS].position = place_in_view(scene, &seed, 2);
        lights[i % LIGHTS].range = 10;
    }
    const double aim = scene->reduced ? BENCH_NO_AIM : 1;
    karst_frame_desc frame = karst_frame_desc_default();
    const frame_times bare = scene_time(scene, 0, frame, false);
    frame.actors = actors;
    frame.actor_count = ACTORS;
    frame_times times = scene_time(scene, 0, frame, false);
    bench_figure("actor-move", 1e3 * (times.submit - bare.submit) / ACTORS, "us", 2 * aim,
                 "of CPU each; a thousand of 1,000 triangles add %.2f ms of GPU", times.total - bare.total);
    for (int i = 0; i < ACTORS * JOINTS; i++) {
        poses[i / JOINTS][i % JOINTS] = poses[0][i % JOINTS];
        poses[i / JOINTS][i % JOINTS].rotation[0] = (float)bench_random(&seed, -0.05, 0.05);
        actors[i / JOINTS].pose = poses[i / JOINTS];
    }
    times = scene_time(scene, 0, frame, false);
    bench_figure("actor-pose", 1e3 * (times.submit - bare.submit) / ACTORS, "us", 5 * aim,
                 "of CPU each, with %d joints", JOINTS);

    frame = karst_frame_desc_default();
    frame.lights = lights;
    frame.light_count = LIGHTS;
    times = scene_time(scene, 0, frame, false);
    bench_figure("frame-lights", times.total - bare.total, "ms", aim,
                 "of GPU for %u lights in view, and %.2f ms of CPU",
                 (unsigned)karst_renderer_get_stats(scene->renderer)->lights, times.submit - bare.submit);

    const frame_times still = time_day(scene, 0), moving = time_day(scene, 0.3);
    bench_figure("frame-moving-sun", fmax(moving.submit - still.submit, 0), "ms", 0.5 * aim,
                 "of CPU in a day of 20 minutes, and %.2f ms of GPU", moving.total - still.total);
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        scene_build(&scene, 8);
        report(&scene);
    }
    scene_close(&scene);
    return 0;
}
