#include "render/frame/canvas.h"

#include "core/base/error.h"

static karst_status create_textures(karst_canvas *canvas, karst_gpu *gpu, karst_canvas_desc desc, karst_error *error) {
    const uint64_t drawn = WGPUTextureUsage_RenderAttachment;
    const uint64_t stored = WGPUTextureUsage_StorageBinding;
    const uint64_t read = WGPUTextureUsage_CopySrc;
    const struct {
        karst_texture *texture;
        bool needed;
        uint32_t sample_count;
        WGPUTextureFormat format;
        uint64_t usage;
    } plans[] = {{&canvas->depth, true, desc.sample_count, DEPTH_FORMAT, drawn},
                 {&canvas->lit, desc.lit, desc.sample_count, LIT_FORMAT, drawn},
                 {&canvas->finished, true, 1, LIT_FORMAT, stored | read | drawn},
                 {&canvas->spare, true, 1, LIT_FORMAT, stored | drawn},
                 {&canvas->scratch, true, 1, WGPUTextureFormat_R32Float, stored},
                 {&canvas->water_beds, desc.water, 1, LIT_FORMAT, stored},
                 {&canvas->transparent, desc.transparent, 1, LIT_FORMAT, drawn},
                 {&canvas->distance, true, 1, WGPUTextureFormat_R32Float, stored | read},
                 {&canvas->picture, desc.own_picture, 1, WGPUTextureFormat_RGBA8Unorm, drawn | read}};
    for (size_t i = 0; i < ARRAY_COUNT(plans); i++) {
        const karst_texture_desc texture = {.width = desc.width,
                                            .height = desc.height,
                                            .sample_count = plans[i].sample_count,
                                            .format = plans[i].format,
                                            .usage = plans[i].usage};
        if (plans[i].needed) {
            KARST_TRY(karst_texture_create(gpu, &texture, plans[i].texture, error));
        }
    }
    const karst_texture_desc samples = {.width = desc.inland_water ? desc.width : 1,
                                        .height = desc.inland_water ? desc.height : 1,
                                        .format = WGPUTextureFormat_RGBA32Uint,
                                        .usage = stored};
    KARST_TRY(karst_texture_create(gpu, &samples, &canvas->water_samples, error));
    return karst_buffer_create(gpu, sizeof(uint32_t) * samples.width * samples.height, WGPUBufferUsage_Storage,
                               &canvas->water_coverage, error);
}

karst_status karst_canvas_fit(karst_canvas *canvas, karst_gpu *gpu, karst_canvas_desc desc, karst_error *error) {
    const karst_canvas_desc old = canvas->desc;
    if (old.width == desc.width && old.height == desc.height && old.sample_count == desc.sample_count &&
        old.lit >= desc.lit && old.water == desc.water && old.inland_water == desc.inland_water &&
        old.transparent >= desc.transparent && old.own_picture == desc.own_picture) {
        return KARST_OK;
    }
    if (desc.inland_water && (uint64_t)desc.width * desc.height > KARST_MAX_PIXELS_WITH_LAKES) {
        return KARST_FAIL_LIMIT(error,
                                "a picture of %u by %u is past the limit of %d pixels for a terrain with lakes or "
                                "rivers; 8192 by 4096 fits",
                                (unsigned)desc.width, (unsigned)desc.height, KARST_MAX_PIXELS_WITH_LAKES);
    }
    karst_canvas_destroy(canvas, gpu);
    const karst_status status = create_textures(canvas, gpu, desc, error);
    if (status != KARST_OK) {
        karst_canvas_destroy(canvas, gpu);
        return status;
    }
    canvas->desc = desc;
    return KARST_OK;
}

void karst_canvas_destroy(karst_canvas *canvas, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &canvas->depth);
    karst_texture_destroy(gpu, &canvas->lit);
    karst_texture_destroy(gpu, &canvas->finished);
    karst_texture_destroy(gpu, &canvas->distance);
    karst_texture_destroy(gpu, &canvas->spare);
    karst_texture_destroy(gpu, &canvas->scratch);
    karst_texture_destroy(gpu, &canvas->water_beds);
    karst_texture_destroy(gpu, &canvas->water_samples);
    karst_texture_destroy(gpu, &canvas->transparent);
    karst_texture_destroy(gpu, &canvas->picture);
    karst_buffer_destroy(gpu, &canvas->water_coverage);
    *canvas = (karst_canvas){0};
}
