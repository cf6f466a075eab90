#include "core/model/shapes.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/base/pixels.h"

static karst_model *pack_with_albedo(const karst_model *model, const karst_image *albedo, const karst_host *host) {
    uint8_t *pixels = karst_allocate(host, (size_t)albedo->width * albedo->height, 4);
    if (!pixels) {
        return NULL;
    }
    bool is_cut_out = false;
    for (uint32_t i = 0; i < albedo->width * albedo->height; i++) {
        karst_image_rgba(albedo, i % albedo->width, i / albedo->width, 255, pixels + 4 * (size_t)i);
        is_cut_out |= pixels[4 * (size_t)i + 3] < 128;
    }
    karst_model_part parts[KARST_MAX_MODEL_PARTS];
    for (uint32_t i = 0; i < model->part_count; i++) {
        parts[i] = model->parts[i];
        if (model_part_takes_tint(model, &model->parts[i])) {
            parts[i].image = (karst_image){albedo->width, albedo->height, 4, KARST_PIXEL_U8, pixels};
            parts[i].alpha_cutoff = is_cut_out ? 0.5F : 0;
            parts[i].translucency = is_cut_out ? 1 : parts[i].translucency;
        }
    }
    karst_model draft = *model;
    draft.parts = parts;
    karst_model *packed = karst_model_pack(&draft, host);
    karst_release(host, pixels);
    return packed;
}

static karst_status copy_model(karst_model_shapes *shapes, const karst_model *model, const karst_host *host,
                               karst_error *error) {
    karst_model full;
    KARST_TRY(karst_model_check(model, error));
    KARST_TRY(KARST_READ_DESC(karst_model, &full, model, error));
    *shapes = (karst_model_shapes){
        .count = 1, .model = karst_model_pack(&full, host), .style = {.lod_pixels = {DEFAULT_LOD_PIXELS}}};
    return shapes->model ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_model_shapes_create(karst_model_shapes *shapes, const karst_scatter_entry *entry,
                                       const karst_model *model, const karst_host *host, karst_error *error) {
    *shapes = (karst_model_shapes){0};
    // A document that was loaded without its textures has an albedo with no pixels.
    const bool has_albedo = entry->albedo && entry->albedo->pixels;
    KARST_TRY(model ? copy_model(shapes, model, host, error)
                    : karst_model_shapes_grow(shapes, entry->mesh, has_albedo, host, error));
    if (has_albedo) {
        karst_model *plain = shapes->model;
        shapes->model = pack_with_albedo(plain, entry->albedo, host);
        karst_model_release(plain, host);
    }
    return shapes->model ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_model_shapes_release(karst_model_shapes *shapes, const karst_host *host) {
    karst_model_release(shapes->model, host);
    for (uint32_t shape = 0; shape < KARST_BUILT_IN_SHAPES; shape++) {
        karst_release(host, shapes->vertices[shape]);
    }
    *shapes = (karst_model_shapes){0};
}

uint32_t karst_model_shape_of_slot(uint8_t slot, uint32_t shape_count) {
    // plant_shape() in plant_model.wgsl does the same.
    const uint32_t spread = slot * 0x9E3779B1U;
    return (((spread ^ (spread >> 15)) * 0x2C1B3C6DU) >> 16) * shape_count >> 16;
}

uint32_t karst_model_shape_of(uint64_t id, uint32_t shape_count) {
    // An id is a plot's row and column, and a tile has 16 of each.
    return karst_model_shape_of_slot((uint8_t)((id >> 32 & 15) << 4 | (id & 15)), shape_count);
}
