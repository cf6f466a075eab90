#include "render/material/layers.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/material/texture_sets.h"
#include "render/material/settings.h"
#include "render/textures/upload.h"

#include <string.h>

/** The shuffle that hides tiling starts over after this many repeats, so coordinates can too, and stay precise. */
enum { ANCHOR_REPEATS = 256 };

enum { LAYER_TRIPLANAR = 1, LAYER_HIDES_TILING = 2 };
enum { COLORS = COLOR_SETS, DETAILS = DETAIL_SETS, ARRAY_KINDS = SET_KINDS };

/** KarstFace in layers.wgsl. */
typedef struct face_record {
    float means[ARRAY_KINDS][4];
    uint32_t slices[ARRAY_KINDS];
    float roughness;
    uint32_t has_images;
} face_record;

/** KarstLayer in layers.wgsl. */
typedef struct layer_record {
    float tint[3], scale;
    float normal_strength, variation;
    uint32_t flags;
    float mean_roughness;
    face_record faces[2];
    float anchors[LAYER_OCTAVES][4];
    float tinted_means[2][4];
    float variations[2], fraying[2];
} layer_record;

/** The different slices of each array. */
typedef struct slice_lists {
    karst_texture_sets sets;
    karst_slice slices[ARRAY_KINDS][KARST_MAX_TEXTURE_SETS];
    karst_slice_format formats[ARRAY_KINDS];
} slice_lists;

static void describe_face(slice_lists *lists, const uint32_t indices[ARRAY_KINDS], double roughness,
                          face_record *face) {
    for (int kind = 0; kind < ARRAY_KINDS; kind++) {
        const karst_texture_set *set = &lists->sets.sets[kind][indices[kind]];
        karst_slice *slice = &lists->slices[kind][indices[kind]];
        *slice = (karst_slice){.image = set->image, .scalar = set->scalar, .green_down = set->green_down};
        karst_slice_make_room(&lists->formats[kind], slice);
        face->slices[kind] = indices[kind];
        face->has_images |= set->image || set->scalar;
    }
    face->roughness = lists->slices[DETAILS][indices[DETAILS]].scalar ? 1 : (float)roughness;
}

static void describe_layer(slice_lists *lists, const karst_material_desc *material, const karst_layer_desc *layer,
                           const karst_layer_sets *used, layer_record *record) {
    for (size_t channel = 0; channel < 3; channel++) {
        record->tint[channel] = (float)karst_srgb_to_linear(clamp_double(layer->color[channel], 0, 16));
    }
    record->scale = (float)(1 / clamp_double(layer->tiling, 1e-6, 1e12));
    record->normal_strength = (float)layer->normal_strength;
    record->variation = (float)min_double(layer->variation * material->variation, 4);
    record->flags =
        (layer->triplanar || used->has_wall ? LAYER_TRIPLANAR : 0) | (layer->hide_tiling ? LAYER_HIDES_TILING : 0);
    for (size_t face = 0; face < 2; face++) {
        describe_face(lists, used->indices[face], layer->roughness >= 0 ? layer->roughness : material->roughness,
                      &record->faces[face]);
    }
}

/** Works out once what every pixel would otherwise. The faces must have their means. */
static void summarise_layer(layer_record *record, uint32_t index) {
    for (size_t face = 0; face < 2; face++) {
        for (size_t channel = 0; channel < 4; channel++) {
            record->tinted_means[face][channel] =
                record->faces[face].means[COLORS][channel] * (channel < 3 ? record->tint[channel] : 1);
        }
    }
    record->mean_roughness = record->faces[0].means[DETAILS][2] * record->faces[0].roughness;
    record->variations[0] = record->variation;
    record->variations[1] = record->faces[0].has_images ? 0 : record->variation;
    // Turning by the golden angle keeps any few layers' directions apart.
    const double degrees = 137.51 * index, rise = 0.1 * min_double(record->variation, 1);
    record->fraying[0] = (float)(rise * karst_cos_degrees(degrees));
    record->fraying[1] = (float)(rise * karst_sin_degrees(degrees));
}

static karst_status fill(karst_layers *layers, karst_gpu *gpu, const karst_material_desc *material, slice_lists *lists,
                         karst_error *error) {
    lists->formats[COLORS] = (karst_slice_format){PACK_COLOR_AND_HEIGHT, 1, 1, true};
    lists->formats[DETAILS] = (karst_slice_format){PACK_NORMAL_AND_ROUGHNESS, 1, 1, true};
    for (uint32_t i = 0; i < layers->count; i++) {
        karst_layer_desc layer;
        KARST_TRY(karst_read_layer(&layer, material, i, error));
        karst_layer_sets used;
        KARST_TRY(karst_texture_sets_add(&lists->sets, &layer, i, &used, error));
        describe_layer(lists, material, &layer, &used, &layers->records[i]);
        layers->tilings[i] = clamp_double(layer.tiling, 1e-6, 1e12);
        if (layers->records[i].faces[0].has_images || layers->records[i].faces[1].has_images) {
            layers->largest_repeat = max_double(layers->largest_repeat, layers->tilings[i]);
        }
    }
    karst_slices_fit(lists->formats, lists->sets.counts, ARRAY_KINDS, (uint64_t)material->texture_mebibytes << 20);
    karst_texture *arrays[ARRAY_KINDS] = {&layers->colors, &layers->details};
    for (int kind = 0; kind < ARRAY_KINDS; kind++) {
        KARST_TRY(karst_slices_upload(gpu, &lists->formats[kind], lists->slices[kind], lists->sets.counts[kind],
                                      arrays[kind], error));
        for (uint32_t i = 0; i < 2 * layers->count; i++) {
            face_record *face = &layers->records[i / 2].faces[i % 2];
            memcpy(face->means[kind], lists->slices[kind][face->slices[kind]].mean, sizeof face->means[kind]);
        }
    }
    for (uint32_t i = 0; i < lists->sets.counts[COLORS]; i++) {
        layers->has_heights |= lists->slices[COLORS][i].image || lists->slices[COLORS][i].scalar;
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        summarise_layer(&layers->records[i], i);
    }
    return karst_buffer_create(gpu, layers->count * sizeof(layer_record), WGPUBufferUsage_Storage, &layers->table,
                               error);
}

karst_status karst_layers_create(karst_layers *layers, karst_gpu *gpu, const karst_material_desc *material,
                                 karst_error *error) {
    *layers = (karst_layers){.count = material->layer_count};
    layers->records = karst_allocate_zeroed(&gpu->host, layers->count, sizeof(layer_record));
    layers->tilings = karst_allocate(&gpu->host, layers->count, sizeof(double));
    slice_lists *lists = karst_allocate_zeroed(&gpu->host, 1, sizeof *lists);
    const karst_status status = layers->records && layers->tilings && lists ? fill(layers, gpu, material, lists, error)
                                                                            : KARST_FAIL_MEMORY(error);
    karst_release(&gpu->host, lists);
    return status;
}

void karst_layers_destroy(karst_layers *layers, karst_gpu *gpu) {
    karst_release(&gpu->host, layers->records);
    karst_release(&gpu->host, layers->tilings);
    karst_buffer_destroy(gpu, &layers->table);
    karst_texture_destroy(gpu, &layers->colors);
    karst_texture_destroy(gpu, &layers->details);
}

void karst_layers_anchor(karst_layers *layers, karst_gpu *gpu, karst_vec3 eye) {
    const double place[3] = {eye.x, eye.y, eye.z};
    for (uint32_t i = 0; i < layers->count; i++) {
        double metres = layers->tilings[i] / LAYER_OCTAVE_RATIO;
        for (int octave = 0; octave < LAYER_OCTAVES; octave++) {
            float *anchor = layers->records[i].anchors[octave];
            for (int axis = 0; axis < 3; axis++) {
                anchor[axis] = (float)fmod(place[axis] / metres, ANCHOR_REPEATS);
            }
            anchor[3] = (float)(1 / metres);
            metres *= LAYER_OCTAVE_RATIO;
        }
    }
    wgpuQueueWriteBuffer(gpu->queue, layers->table, 0, layers->records, layers->count * sizeof(layer_record));
}
