/** The built-in material against the plain five-layer sample, and with 64 layers against 8. */
#include "core/base/pixels.h"
#include "frame/scene.h"
#include "karst/files.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY_LAYERS = 64, MAPS = 4 };

/** Light, sky and air over no material at all: the part of the shading that no material can save. */
static const char FLAT[] = "// @ignifx surface\nfn mainMaterial(point: KarstGroundPoint) -> KarstSurface {\n"
                           "    return KarstSurface(vec3f(0.3), point.normal, 0.9, 0.0, 1.0, vec3f(0.0));\n}\n";

/** GPU milliseconds, the mean of the views. Shading is the frame less the ground's bare depth and the final copy. */
typedef struct material_times {
    double shading, frame;
} material_times;

typedef enum shading_stage { IN_COMPUTE, IN_FRAGMENTS } shading_stage;

/** `shader` is NULL for the built-in material. */
static material_times time_material(frame_scene *scene, const char *what, const char *shader, shading_stage stage) {
    const karst_wgsl_source source = {what, shader, shader ? strlen(shader) : 0};
    karst_material_desc material = scene->material;
    karst_frame_desc frame = karst_frame_desc_default();
    karst_error error;
    double bare_depth[SCENE_VIEWS];
    if (stage == IN_FRAGMENTS) {
        bench_require_ok(karst_renderer_set_material(scene->renderer, &material, &error), &error);
        for (int view = 0; view < SCENE_VIEWS; view++) {
            bare_depth[view] = scene_time(scene, view, frame, false).passes[KARST_PASS_GEOMETRY];
        }
    }
    material.shader = shader ? &source : NULL;
    bench_require_ok(karst_renderer_set_material(scene->renderer, &material, &error), &error);
    frame.forward = stage == IN_FRAGMENTS;
    material_times mean = {0, 0};
    for (int view = 0; view < SCENE_VIEWS; view++) {
        const frame_times times = scene_time(scene, view, frame, false);
        const double in_geometry = frame.forward ? fmax(times.passes[KARST_PASS_GEOMETRY] - bare_depth[view], 0) : 0;
        const double shading = in_geometry + times.passes[KARST_PASS_SHADE];
        printf("  %-20s in %-9s from %-11s shading %8.3f ms, frame %7.2f ms\n", what,
               frame.forward ? "fragments" : "compute", SCENE_VIEW_NAMES[view], shading, times.total);
        mean.shading += shading / SCENE_VIEWS;
        mean.frame += times.total / SCENE_VIEWS;
    }
    return mean;
}

static char *read_text(const char *path) {
    karst_bytes file;
    karst_error error;
    bench_require_ok(karst_file_read(path, SIZE_MAX / 2, NULL, &file, &error), &error);
    char *text = memcpy(bench_allocate(file.size + 1, 1), file.data, file.size);
    text[file.size] = '\0';
    karst_bytes_release(&file, NULL);
    return text;
}

/** Each row has both sides in one stage, since a GPU may run one stage far faster than the other. */
static void race_plain(frame_scene *scene, material_times built_in) {
    char *sample = read_text(KARST_SOURCE_DIR "/examples/shaders/plain-triplanar.wgsl");
    char *implicit_reads = read_text(KARST_SOURCE_DIR "/bench/peers/implicit_reads.wgsl");
    const size_t room = strlen(sample) + strlen(implicit_reads) + 1;
    char *text = bench_allocate(room, 1);

    snprintf(text, room, "%s%s", sample, implicit_reads);
    const material_times forward = time_material(scene, "built-in", NULL, IN_FRAGMENTS);
    material_times plain = time_material(scene, "plain sample", text, IN_FRAGMENTS);
    material_times flat = time_material(scene, "one flat colour", FLAT, IN_FRAGMENTS);
    bench_figure("frame-vs-plain", forward.shading, "ms", scene->reduced ? BENCH_NO_AIM : plain.shading / 2,
                 "shading in fragments; the plain five-layer sample takes %.1f ms, and a flat colour %.1f",
                 plain.shading, flat.shading);

    const char *start = strstr(sample, "// @ignifx uniform"), *end = strstr(sample, "@vertex");
    bench_require(start && end > start, "the plain sample should have uniforms, its material, then its entry points");
    snprintf(text, room, "// @ignifx surface\n%.*s", (int)(end - start), start);
    plain = time_material(scene, "plain sample", text, IN_COMPUTE);
    flat = time_material(scene, "one flat colour", FLAT, IN_COMPUTE);
    bench_figure("frame-vs-plain-compute", built_in.shading, "ms", BENCH_NO_AIM,
                 "shading in compute; the plain five-layer sample takes %.2f ms, and a flat colour %.2f", plain.shading,
                 flat.shading);
    free(text);
    free(implicit_reads);
    free(sample);
}

/** A copy that starts `rows` further down, so that the renderer cannot share it with the original. */
static karst_image rolled(const karst_image *image, uint32_t rows) {
    const size_t size = karst_image_byte_count(image);
    const size_t split = size / image->height * (rows % image->height);
    uint8_t *pixels = bench_allocate(size, 1);
    memcpy(pixels, (const uint8_t *)image->pixels + split, size - split);
    memcpy(pixels + size - split, image->pixels, split);
    return (karst_image){image->width, image->height, image->channels, image->type, pixels};
}

static void race_many_layers(frame_scene *scene, material_times few) {
    static karst_image images[MANY_LAYERS][MAPS];
    scene_build(scene, MANY_LAYERS);
    for (uint32_t i = 0; i < MANY_LAYERS; i++) {
        karst_layer_desc *layer = &scene->layers[i];
        const karst_image **maps[MAPS] = {&layer->albedo, &layer->normal, &layer->height_map, &layer->roughness_map};
        for (size_t map = 0; map < MAPS; map++) {
            images[i][map] = rolled(*maps[map], i);
            *maps[map] = &images[i][map];
        }
    }
    scene->material.texture_mebibytes = 1024; // Enough that none is scaled down.
    const material_times many = time_material(scene, "built-in, 64 layers", NULL, IN_COMPUTE);
    bench_growth("frame-layers", many.frame / few.frame, scene->reduced ? BENCH_NO_AIM : 1.18, "8 layers",
                 "whole frame %.2f ms against %.2f ms; on the shade pass alone, %.2f", many.frame, few.frame,
                 many.shading / few.shading);
    for (size_t i = 0; i < (size_t)MANY_LAYERS * MAPS; i++) {
        free((void *)images[i / MAPS][i % MAPS].pixels);
    }
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        scene_build(&scene, SCENE_TEXTURES);
        const material_times built_in = time_material(&scene, "built-in", NULL, IN_COMPUTE);
        race_plain(&scene, built_in);
        race_many_layers(&scene, built_in);
    }
    scene_close(&scene);
    return 0;
}
