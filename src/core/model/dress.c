/** A scatter entry's models, as its material leaves them. */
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

karst_status karst_model_dress(const karst_scatter_entry *entry, const karst_model *model, const karst_host *host,
                               karst_model **dressed, karst_error *error) {
    *dressed = NULL;
    karst_model *generated = NULL;
    KARST_TRY(model ? karst_model_check(model, error) : karst_model_generate(entry->mesh, host, &generated, error));
    karst_model full;
    KARST_TRY(KARST_READ_DESC(karst_model, &full, model ? model : generated, error));
    model = &full;
    // A document that was loaded without its textures has an albedo with no pixels.
    const bool has_albedo = entry->albedo && entry->albedo->pixels;
    *dressed = has_albedo ? pack_with_albedo(model, entry->albedo, host) : karst_model_pack(model, host);
    karst_model_release(generated, host);
    return *dressed ? KARST_OK : KARST_FAIL_MEMORY(error);
}
