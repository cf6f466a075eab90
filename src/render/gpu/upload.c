#include "render/gpu/upload.h"

#include "core/base/error.h"

typedef struct upload_target {
    karst_gpu *gpu;
    WGPUTexture texture;
} upload_target;

static karst_status write_level(void *user, const karst_slice_level *level, karst_error *error) {
    const upload_target *to = user;
    karst_gpu_write_texture(to->gpu, to->texture, level->level, level->slice, level->width, level->height, 4,
                            level->texels);
    // The queue keeps a copy of what is written until something is submitted.
    return level->ends_batch
               ? karst_gpu_submit(to->gpu, wgpuDeviceCreateCommandEncoder(to->gpu->info.device, NULL), error)
               : KARST_OK;
}

karst_status karst_slices_upload(karst_gpu *gpu, karst_slice_list *list, karst_texture *texture, karst_error *error) {
    const karst_slice_format *format = &list->format;
    const karst_texture_desc desc = {.width = format->width,
                                     .height = format->height,
                                     .layers = list->is_array ? list->count : 0,
                                     .mip_levels = karst_mip_level_count(format->width, format->height),
                                     .format = packs_srgb(format->packing) ? WGPUTextureFormat_RGBA8UnormSrgb
                                                                           : WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, texture, error));
    return karst_slices_fill(list, &gpu->host, write_level, &(upload_target){gpu, texture->texture}, error);
}
