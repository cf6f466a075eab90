#include "core/material/tables.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/material/settings.h"
#include "core/material/texture_sets.h"

#include <string.h>

/** The shuffle that hides tiling starts over after this many repeats, so coordinates can too, and stay precise. */
enum { ANCHOR_REPEATS = 256 };

enum { RELIEF_VERTICES_A_REPEAT = 40 };

enum { LAYER_TRIPLANAR = 1, LAYER_HIDES_TILING = 2 };

typedef struct texture_plan {
    karst_texture_sets sets;
    karst_slice_list lists[MATERIAL_TEXTURES];
} texture_plan;

/** Width over height, rounded so that the image also repeats a whole number of times in ANCHOR_REPEATS. */
static float aspect_of(const karst_image *image) {
    return (float)(max_double(round((double)ANCHOR_REPEATS * image->width / image->height), 1) / ANCHOR_REPEATS);
}

static void describe_face(texture_plan *plan, const uint32_t indices[SET_KINDS], double roughness,
                          karst_face_rows *face) {
    for (int kind = 0; kind < SET_KINDS; kind++) {
        const karst_map_pair *pair = &plan->sets.sets[kind][indices[kind]];
        karst_slice_list *list = &plan->lists[kind];
        list->count = plan->sets.counts[kind];
        list->slices[indices[kind]] =
            (karst_slice){.image = pair->image, .scalar = pair->scalar, .green_down = pair->green_down};
        karst_slice_make_room(&list->format, &list->slices[indices[kind]]);
        face->slices[kind] = (float)indices[kind];
        if (face->aspect == 0 && (pair->image || pair->scalar)) {
            face->aspect = aspect_of(pair->image ? pair->image : pair->scalar);
        }
    }
    face->roughness = plan->sets.sets[DETAIL_SETS][indices[DETAIL_SETS]].scalar ? 1 : (float)roughness;
}

static void add_relief(karst_material_tables *tables, double relief, double tiling) {
    const double reach = min_double(relief / 2, tiling / 60); // As karst_relief_reach() in relief.wgsl.
    tables->uniforms.relief_reach = max_float(tables->uniforms.relief_reach, (float)reach);
    tables->displacement = max_double(tables->displacement, relief);
    const double spacing = tiling / RELIEF_VERTICES_A_REPEAT;
    tables->vertex_spacing = tables->vertex_spacing > 0 ? min_double(tables->vertex_spacing, spacing) : spacing;
}

static karst_status describe_layer(karst_material_tables *tables, texture_plan *plan,
                                   const karst_material_desc *material, uint32_t index, karst_error *error) {
    karst_layer_desc layer;
    KARST_TRY(karst_read_layer(&layer, material, index, error));
    karst_layer_sets used;
    KARST_TRY(karst_texture_sets_add(&plan->sets, &layer, index, &used, error));
    karst_layer_rows *rows = &tables->layers[index];
    for (size_t channel = 0; channel < 3; channel++) {
        rows->tint[channel] = (float)karst_srgb_to_linear(clamp_double(layer.color[channel], 0, 16));
    }
    tables->tilings[index] = clamp_double(layer.tiling, 1e-6, 1e12);
    rows->scale = (float)(1 / tables->tilings[index]);
    rows->normal_strength = (float)layer.normal_strength;
    rows->variation = (float)min_double(layer.variation * material->variation, 4);
    rows->flags = (float)((layer.triplanar || used.has_wall ? LAYER_TRIPLANAR : 0) |
                          (layer.hide_tiling ? LAYER_HIDES_TILING : 0));
    for (size_t face = 0; face < 2; face++) {
        describe_face(plan, used.indices[face], layer.roughness >= 0 ? layer.roughness : material->roughness,
                      &rows->faces[face]);
    }
    rows->grain = rows->faces[0].aspect > 0 ? 0 : rows->variation;
    // Turning by the golden angle keeps any few layers' directions apart.
    const double degrees = 137.51 * index, rise = 0.1 * min_double(rows->variation, 1);
    rows->edge_noise[0] = (float)(rise * karst_cos_degrees(degrees));
    rows->edge_noise[1] = (float)(rise * karst_sin_degrees(degrees));
    if (rows->faces[0].aspect > 0 || rows->faces[1].aspect > 0) {
        rows->relief = (float)layer.relief;
        tables->uniforms.largest_repeat = max_float(tables->uniforms.largest_repeat, (float)tables->tilings[index]);
    }
    if (rows->relief > 0) {
        add_relief(tables, rows->relief, tables->tilings[index]);
    }
    return KARST_OK;
}

static karst_status describe_color_map(karst_material_uniforms *uniforms, karst_slice_list *list,
                                       const karst_material_desc *material, karst_error *error) {
    karst_color_map_desc map;
    KARST_TRY(karst_read_color_map(&map, material, error));
    uniforms->color_map_mode = map.mode;
    uniforms->color_map_strength = map.image ? (float)map.strength : 0;
    uniforms->color_map_start = (float)map.distance.low;
    uniforms->color_map_fade = (float)(1 / max_double(map.distance.high - map.distance.low, 1e-6));
    list->format = (karst_slice_format){PACK_SRGB, 1, 1, false};
    list->count = 1;
    list->slices[0] = (karst_slice){.image = map.image, .flip_rows = map.flip_rows};
    karst_slice_make_room(&list->format, &list->slices[0]);
    return KARST_OK;
}

/** The slices must have been filled. */
static void take_means(karst_layer_rows *rows, const texture_plan *plan) {
    for (karst_face_rows *face = rows->faces; face < rows->faces + 2; face++) {
        for (int kind = 0; kind < SET_KINDS; kind++) {
            memcpy(face->means[kind], plan->lists[kind].slices[(int)face->slices[kind]].mean, sizeof face->means[kind]);
        }
        for (size_t channel = 0; channel < 4; channel++) {
            face->tinted_mean[channel] = face->means[COLOR_SETS][channel] * (channel < 3 ? rows->tint[channel] : 1);
        }
    }
    rows->mean_roughness = rows->faces[0].means[DETAIL_SETS][2] * rows->faces[0].roughness;
}

static karst_status fill(karst_material_tables *tables, texture_plan *plan, const karst_material_desc *material,
                         karst_texture_maker *make, void *user, karst_error *error) {
    karst_slice_list *colors = &plan->lists[TEXTURE_LAYER_COLORS], *details = &plan->lists[TEXTURE_LAYER_DETAILS];
    colors->format = (karst_slice_format){PACK_COLOR_AND_HEIGHT, 1, 1, true};
    details->format = (karst_slice_format){PACK_NORMAL_AND_ROUGHNESS, 1, 1, true};
    colors->is_array = details->is_array = true;
    for (uint32_t i = 0; i < tables->layer_count; i++) {
        KARST_TRY(describe_layer(tables, plan, material, i, error));
    }
    KARST_TRY(describe_color_map(&tables->uniforms, &plan->lists[TEXTURE_COLOR_MAP], material, error));
    karst_slice_format formats[SET_KINDS] = {colors->format, details->format};
    karst_slices_fit(formats, plan->sets.counts, SET_KINDS, (uint64_t)material->texture_mebibytes << 20);
    colors->format = formats[COLOR_SETS];
    details->format = formats[DETAIL_SETS];
    for (karst_material_texture which = 0; which < MATERIAL_TEXTURES; which++) {
        KARST_TRY(make(user, which, &plan->lists[which], error));
    }
    for (uint32_t i = 0; i < tables->layer_count; i++) {
        take_means(&tables->layers[i], plan);
    }
    for (uint32_t i = 0; i < colors->count; i++) {
        if (colors->slices[i].image || colors->slices[i].scalar) {
            tables->uniforms.height_blend = (float)material->height_blend;
        }
    }
    return KARST_OK;
}

karst_status karst_material_tables_create(karst_material_tables *tables, const karst_material_desc *material,
                                          const karst_host *host, karst_texture_maker *make, void *user,
                                          karst_error *error) {
    *tables = (karst_material_tables){
        .layer_count = material->layer_count,
        .variation_scale = material->variation_scale,
        .uniforms = {.metallic = (float)material->metallic, .has_variation = material->variation > 0},
        .layers = karst_allocate_zeroed(host, material->layer_count, sizeof(karst_layer_rows)),
        .tilings = karst_allocate(host, material->layer_count, sizeof(double))};
    texture_plan *plan = karst_allocate_zeroed(host, 1, sizeof *plan);
    const karst_status status = tables->layers && tables->tilings && plan
                                    ? fill(tables, plan, material, make, user, error)
                                    : KARST_FAIL_MEMORY(error);
    karst_release(host, plan);
    return status;
}

void karst_material_tables_destroy(karst_material_tables *tables, const karst_host *host) {
    karst_release(host, tables->layers);
    karst_release(host, tables->tilings);
    *tables = (karst_material_tables){0};
}

void karst_material_tables_place(karst_material_tables *tables, karst_vec3 eye) {
    const double place[3] = {eye.x, eye.y, eye.z};
    for (uint32_t i = 0; i < tables->layer_count; i++) {
        double metres = tables->tilings[i] / LAYER_OCTAVE_RATIO;
        for (int octave = 0; octave < LAYER_OCTAVES; octave++) {
            float *anchor = tables->layers[i].octaves[octave];
            for (int axis = 0; axis < 3; axis++) {
                anchor[axis] = (float)fmod(place[axis] / metres, ANCHOR_REPEATS);
            }
            anchor[3] = (float)(1 / metres);
            metres *= LAYER_OCTAVE_RATIO;
        }
    }
    karst_variation_place(tables->uniforms.noise, tables->variation_scale, eye);
}
