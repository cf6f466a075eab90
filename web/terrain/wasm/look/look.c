/** A document's material for other engines: its layers as square images, or baked into one by the exporter's code. */
#include "look.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "files/export/bake.h"

#include <stdlib.h>

struct web_look {
    karst_export_job job;
    karst_bake bake;
    uint32_t pixels_per_cell; /**< 0 until it bakes. */
};

static uint32_t side_of(const karst_image *image) {
    return !image || !image->pixels ? 0 : image->width > image->height ? image->width : image->height;
}

karst_status web_look_create(const karst_terrain *terrain, const karst_document *document, const karst_host *host,
                             web_look **look, karst_error *error) {
    *look = malloc(sizeof **look);
    if (!*look) {
        return KARST_FAIL_MEMORY(error);
    }
    **look = (web_look){0};
    karst_export_job *job = &(*look)->job;
    *job = (karst_export_job){.terrain = terrain,
                              .info = karst_terrain_get_info(terrain),
                              .material = *karst_document_get_info(document)->material,
                              .paints_ground_mesh = true,
                              .workers.host = &job->host};
    karst_host_read(&job->host, host, NULL);
    job->host.progress = NULL;
    return KARST_OK;
}

void web_look_destroy(web_look *look) {
    if (look->pixels_per_cell > 0) {
        karst_bake_release(&look->bake);
    }
    free(look);
}

web_layer_look web_look_layer(const web_look *look, uint32_t index) {
    const karst_layer_desc *layer = &look->job.material.layers[index];
    return (web_layer_look){.tiling = layer->tiling,
                            .triplanar = layer->triplanar || side_of(layer->wall_albedo) > 0,
                            .tint = {karst_srgb_to_linear(layer->color[0]), karst_srgb_to_linear(layer->color[1]),
                                     karst_srgb_to_linear(layer->color[2])},
                            .roughness = layer->roughness < 0 ? look->job.material.roughness : layer->roughness,
                            .normal_strength = layer->normal_strength,
                            .albedo_side = side_of(layer->albedo),
                            .normal_side = side_of(layer->normal)};
}

static void add_alpha(const web_look *look, karst_image *image, uint8_t *rgba) {
    const uint8_t *rgb = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, rgb += 3, rgba += 4) {
        rgba[0] = rgb[0], rgba[1] = rgb[1], rgba[2] = rgb[2], rgba[3] = 255;
    }
    karst_image_release(image, &look->job.host);
}

karst_status web_look_layer_image(web_look *look, uint32_t index, bool normal, uint32_t side, uint8_t *rgba,
                                  karst_error *error) {
    const karst_layer_desc *layer = &look->job.material.layers[index];
    const texture_kind kind = !normal ? TEXTURE_COLOR : layer->green_down ? TEXTURE_NORMAL_GREEN_DOWN : TEXTURE_NORMAL;
    karst_image image;
    look->job.error = error;
    KARST_TRY(karst_swatch_resize(&look->job, normal ? layer->normal : layer->albedo, kind, side, &image));
    add_alpha(look, &image, rgba);
    return KARST_OK;
}

karst_status web_look_bake(web_look *look, karst_region cells, uint32_t scale, uint8_t *rgba, karst_error *error) {
    const export_grid grid = {(uint32_t)cells.width * scale, (uint32_t)cells.depth * scale, cells, false, true};
    look->job.error = error;
    if (look->pixels_per_cell == 0) {
        look->pixels_per_cell = scale;
        KARST_TRY(karst_bake_start(&look->bake, &look->job, &grid));
    }
    karst_image image;
    KARST_TRY(karst_bake_color(&look->bake, &grid, &image));
    add_alpha(look, &image, rgba);
    return KARST_OK;
}
