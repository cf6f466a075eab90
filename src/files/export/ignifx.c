// An `ignifx.terrain` document and its files: a square of 2^n + 1 samples, up to 8 layers, and textures of one size.
#include "core/base/maths.h"
#include "core/base/pixels.h"
#include "files/export/heights.h"
#include "files/export/images.h"
#include "files/export/job.h"
#include "files/export/layer_image.h"

enum { IGNIFX_MAX_LAYERS = 8, IGNIFX_MAX_TEXTURE = 2048, COVER_PROBES = 256 };

typedef struct ignifx_export {
    karst_export_job *job;
    const char *stem; /**< Of the companions, which the document names as URLs. */
    uint32_t cells, texture_size;
    uint8_t layers[KARST_MAX_LAYERS];
    export_weights weights;
    json_t *layer_list, *control_list;
} ignifx_export;

static karst_status pick_cells(ignifx_export *out) {
    const karst_export_job *job = out->job;
    const uint32_t asked = job->desc.pixels_x;
    const uint32_t wanted = asked != 0 ? asked : (uint32_t)max_int(job->info->samples_x, job->info->samples_z);
    out->cells = 2;
    while (out->cells + 1 < wanted) {
        out->cells *= 2;
    }
    if (asked != 0 && (asked != out->cells + 1 || job->desc.pixels_z != asked)) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_OPTION,
                          "ignifx takes a square whose side is a power of two plus one; try a resolution of %u",
                          out->cells + 1);
    }
    return KARST_OK;
}

/** Keeps the fallback and the layers that cover the most ground. */
static void pick_layers(ignifx_export *out) {
    karst_export_job *job = out->job;
    const uint32_t count = job->info->layer_count;
    const export_grid probes = whole_grid(job, COVER_PROBES, COVER_PROBES, false);
    double cover[KARST_MAX_LAYERS] = {0};
    for (uint32_t i = 0; i < COVER_PROBES * COVER_PROBES && count > IGNIFX_MAX_LAYERS; i++) {
        float shares[KARST_MAX_LAYERS];
        karst_place_shares(job, karst_grid_place(&probes, i % COVER_PROBES, i / COVER_PROBES), shares);
        for (uint32_t layer = 0; layer < count; layer++) {
            cover[layer] += shares[layer];
        }
    }
    cover[job->info->fallback_layer] = INFINITY;
    out->weights = (export_weights){out->layers, 0, true};
    for (uint32_t layer = 0; layer < count; layer++) {
        uint32_t rank = 0;
        for (uint32_t other = 0; other < count; other++) {
            rank += cover[other] > cover[layer] || (cover[other] == cover[layer] && other < layer);
        }
        if (rank < IGNIFX_MAX_LAYERS) {
            out->layers[out->weights.count++] = (uint8_t)layer;
        } else {
            karst_export_warn(job, "ignifx takes %d layers, so \"%s\" is painted as the fallback", IGNIFX_MAX_LAYERS,
                              karst_layer_name(job->terrain, layer));
        }
    }
}

static void pick_texture_size(ignifx_export *out) {
    int32_t size = 1;
    for (uint32_t i = 0; i < 2 * out->weights.count; i++) {
        const karst_layer_desc *layer = &out->job->material.layers[out->layers[i / 2]];
        const karst_image *image = i % 2 == 0 ? layer->albedo : layer->normal;
        size =
            karst_image_is_usable(image) ? max_int(size, max_int((int32_t)image->width, (int32_t)image->height)) : size;
    }
    out->texture_size = (uint32_t)min_int(size, IGNIFX_MAX_TEXTURE);
}

/** Leaves `address` NULL when there is no image. */
static karst_status write_texture(ignifx_export *out, const karst_image *image, texture_kind kind, uint32_t slot,
                                  const char **address) {
    karst_export_job *job = out->job;
    *address = NULL;
    if (!karst_image_is_usable(image)) {
        return KARST_OK;
    }
    const char *path =
        karst_export_text(job, "%s_%s%u.png", out->stem, kind == TEXTURE_COLOR ? "albedo" : "normal", slot);
    *address = karst_path_name(path);
    karst_image resized;
    KARST_TRY(karst_layer_image_resize(job, image, kind, out->texture_size, &resized));
    const karst_status status = karst_export_png(job, path, &resized);
    karst_image_release(&resized, &job->host);
    return status;
}

static karst_status write_layers(ignifx_export *out) {
    karst_export_job *job = out->job;
    for (uint32_t slot = 0; slot < out->weights.count; slot++) {
        const karst_layer_desc *layer = &job->material.layers[out->layers[slot]];
        const char *albedo;
        const char *normal;
        KARST_TRY(write_texture(out, layer->albedo, TEXTURE_COLOR, slot, &albedo));
        KARST_TRY(write_texture(out, layer->normal, layer->green_down ? TEXTURE_NORMAL_GREEN_DOWN : TEXTURE_NORMAL,
                                slot, &normal));
        karst_export_json_append(&out->layer_list,
                                 json_pack("{ss ss* ss* sf sb s[fff]}", "name",
                                           karst_layer_name(job->terrain, out->layers[slot]), "albedo", albedo,
                                           "normal", normal, "tiling", layer->tiling, "triplanar", layer->triplanar,
                                           "color", layer->color[0], layer->color[1], layer->color[2]));
    }
    export_grid texels = whole_grid(job, out->cells, out->cells, false);
    texels.south_first = true;
    for (uint32_t map = 0; 4 * map < out->weights.count; map++) {
        const char *path = karst_export_text(job, "%s_control%u.png", out->stem, map);
        KARST_TRY(karst_export_weights(job, path, &texels, &out->weights, 4 * map, 4));
        karst_export_json_append(&out->control_list, json_string(karst_path_name(path)));
    }
    return KARST_OK;
}

/** A chunk must divide the side, and be halved at each level. */
static json_t *describe_chunks(const karst_chunking *chunking, uint32_t cells) {
    uint32_t size = 1;
    uint32_t levels = 1;
    while (2 * size <= chunking->size && 2 * size <= cells) {
        size *= 2;
        levels += levels < chunking->lod_levels;
    }
    return json_pack("{si si sf sf}", "size", size, "lodLevels", levels, "lodDistance", chunking->lod_distance,
                     "skirtDepth", chunking->skirt_depth);
}

static karst_status write_all(ignifx_export *out) {
    karst_export_job *job = out->job;
    const karst_terrain_info *info = job->info;
    const karst_range span = karst_export_document_span(job);
    const char *heights = karst_export_text(job, "%s.r16", out->stem);
    export_grid samples = whole_grid(job, out->cells + 1, out->cells + 1, true);
    samples.south_first = true;
    KARST_TRY(karst_export_heights(job, heights, EXPORT_R16, &samples, span));
    KARST_TRY(write_layers(out));
    json_t *root = json_pack("{ss si ss s{sf sf sf} si so s{ss} sO s{sO} s{sf sf}}", "format", "ignifx.terrain",
                             "formatVersion", 1, "name", job->name, "size", "width", info->width, "depth", info->depth,
                             "height", span.high - span.low, "resolution", samples.width, "chunks",
                             describe_chunks(&info->chunking, out->cells), "heightmap", "source",
                             karst_path_name(heights), "layers", out->layer_list, "splat", "control", out->control_list,
                             "material", "roughness", job->material.roughness, "metallic", job->material.metallic);
    KARST_TRY(karst_export_json(job, job->desc.path, root));
    NOTE(job, "Resolution", "%u", samples.width);
    NOTE(job, "Entity position", "X 0  Y %s  Z 0", DECIMAL(span.low));
    return KARST_OK;
}

karst_status karst_export_for_ignifx(karst_export_job *job) {
    ignifx_export out = {.job = job, .stem = karst_export_plain_stem(job, job->stem)};
    KARST_TRY(pick_cells(&out));
    pick_layers(&out);
    pick_texture_size(&out);
    if (job->info->hole_count > 0) {
        karst_export_warn(job, "ignifx has no holes, so they are closed");
    }
    out.layer_list = json_array();
    out.control_list = json_array();
    const karst_status status = write_all(&out);
    json_decref(out.layer_list);
    json_decref(out.control_list);
    return status;
}
