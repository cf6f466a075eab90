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

#define PLAIN_PATH KARST_SOURCE_DIR "/examples/shaders/plain-triplanar.wgsl"

/** GPU milliseconds, summed over the views. Shading is the frame less the ground's bare depth and the final copy. */
typedef struct material_times {
    double shading, frame;
} material_times;

static material_times time_material(frame_scene *scene, const char *what, bool forward, const double *bare_depth) {
    karst_error error;
    bench_require_ok(karst_renderer_set_material(scene->renderer, &scene->material, &error), &error);
    karst_frame_desc frame = karst_frame_desc_default();
    frame.forward = forward;
    material_times sum = {0, 0};
    for (int view = 0; view < SCENE_VIEWS; view++) {
        const frame_times times = scene_time(scene, view, frame, false);
        const double in_geometry = bare_depth ? fmax(times.passes[KARST_PASS_GEOMETRY] - bare_depth[view], 0) : 0;
        const double shading = in_geometry + times.passes[KARST_PASS_SHADE];
        printf("  %-22s from %-11s shading %8.2f ms, frame %8.2f ms\n", what, SCENE_VIEW_NAMES[view], shading,
               times.total);
        sum.shading += shading;
        sum.frame += times.total;
    }
    return sum;
}

static void race_plain(frame_scene *scene, material_times built_in) {
    double bare_depth[SCENE_VIEWS];
    for (int view = 0; view < SCENE_VIEWS; view++) {
        bare_depth[view] = scene_time(scene, view, karst_frame_desc_default(), false).passes[KARST_PASS_GEOMETRY];
    }
    const material_times forward = time_material(scene, "built-in, forward", true, bare_depth);
    karst_bytes text;
    karst_error error;
    bench_require_ok(karst_file_read(PLAIN_PATH, SIZE_MAX / 2, NULL, &text, &error), &error);
    const karst_wgsl_source source = {PLAIN_PATH, (const char *)text.data, text.size};
    scene->material.shader = &source;
    const material_times plain = time_material(scene, "plain sample", true, bare_depth);
    scene->material.shader = NULL;
    karst_bytes_release(&text, NULL);
    bench_row("frame-vs-plain", plain.shading / built_in.shading, 2, "plain five-layer sample",
              "shading %.2f ms against %.2f ms", built_in.shading / SCENE_VIEWS, plain.shading / SCENE_VIEWS);
    bench_row("frame-vs-plain-forward", plain.shading / forward.shading, 0, "plain five-layer sample",
              "both in the fragment stage: %.2f ms against %.2f ms", forward.shading / SCENE_VIEWS,
              plain.shading / SCENE_VIEWS);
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
    const material_times many = time_material(scene, "built-in, 64 layers", false, NULL);
    bench_row("frame-layers", few.frame / many.frame, 0.85, "Karst with 8 layers",
              "frame %.2f ms against %.2f ms; on shading alone, %.2f", many.frame / SCENE_VIEWS,
              few.frame / SCENE_VIEWS, few.shading / many.shading);
    for (size_t i = 0; i < (size_t)MANY_LAYERS * MAPS; i++) {
        free((void *)images[i / MAPS][i % MAPS].pixels);
    }
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        scene_build(&scene, SCENE_TEXTURES);
        const material_times built_in = time_material(&scene, "built-in", false, NULL);
        race_plain(&scene, built_in);
        race_many_layers(&scene, built_in);
    }
    scene_close(&scene);
    return 0;
}
