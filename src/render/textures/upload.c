#include "render/textures/upload.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/workers.h"

/** Slices are made in parallel, this many bytes at a time. */
enum { BATCH_BYTES = 48 << 20 };

void karst_slices_fit(karst_slice_format *formats, const uint32_t *counts, size_t format_count, uint64_t budget) {
    for (;;) {
        uint64_t bytes = 0;
        uint32_t longest = 1;
        for (size_t i = 0; i < format_count; i++) {
            bytes += (uint64_t)counts[i] * karst_slice_bytes(&formats[i]);
            longest = formats[i].width > longest ? formats[i].width : longest;
            longest = formats[i].height > longest ? formats[i].height : longest;
        }
        if (bytes <= budget || longest == 1) {
            return;
        }
        for (size_t i = 0; i < format_count; i++) {
            formats[i].width >>= formats[i].width == longest;
            formats[i].height >>= formats[i].height == longest;
        }
    }
}

typedef struct batch {
    const karst_host *host;
    const karst_slice_format *format;
    karst_slice *slices;
    uint8_t *texels;
    size_t slice_bytes;
    karst_srgb srgb;
} batch;

static bool fill_one(void *job, uint32_t index) {
    batch *work = job;
    return karst_slice_fill(&work->slices[index], work->format, &work->srgb, work->host,
                            work->texels + index * work->slice_bytes);
}

static karst_status send_batch(karst_gpu *gpu, const batch *work, WGPUTexture texture, uint32_t first, uint32_t count,
                               karst_error *error) {
    const uint32_t level_count = karst_mip_level_count(work->format->width, work->format->height);
    const uint8_t *texels = work->texels;
    for (uint32_t slice = first; slice < first + count; slice++) {
        uint32_t width = work->format->width;
        uint32_t height = work->format->height;
        for (uint32_t level = 0; level < level_count; level++, width = halved(width), height = halved(height)) {
            karst_gpu_write_texture(gpu, texture, level, slice, width, height, 4, texels);
            texels += 4 * (size_t)width * height;
        }
    }
    // The queue keeps a copy of what is written until something is submitted.
    return karst_gpu_submit(gpu, wgpuDeviceCreateCommandEncoder(gpu->info.device, NULL), error);
}

karst_status karst_slices_upload(karst_gpu *gpu, const karst_slice_format *format, karst_slice *slices, uint32_t count,
                                 karst_texture *texture, karst_error *error) {
    const karst_texture_desc desc = {.width = format->width,
                                     .height = format->height,
                                     .layers = count,
                                     .mip_levels = karst_mip_level_count(format->width, format->height),
                                     .format = packs_srgb(format->packing) ? WGPUTextureFormat_RGBA8UnormSrgb
                                                                           : WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, texture, error));
    const uint32_t total = count > 0 ? count : 1;
    batch work = {.host = &gpu->host, .format = format, .slice_bytes = karst_slice_bytes(format)};
    const uint32_t fitting = (uint32_t)(1 + BATCH_BYTES / work.slice_bytes);
    const uint32_t at_once = fitting < total ? fitting : total;
    work.texels = karst_allocate(&gpu->host, at_once, work.slice_bytes);
    if (!work.texels) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_srgb_init(&work.srgb);
    karst_workers workers = {.host = &gpu->host};
    karst_status status = KARST_OK;
    for (uint32_t first = 0; first < total && status == KARST_OK; first += at_once) {
        const uint32_t batch_count = total - first < at_once ? total - first : at_once;
        work.slices = slices + first;
        status = karst_workers_run(&workers, NULL, fill_one, &work, batch_count, error);
        status = status == KARST_OK ? send_batch(gpu, &work, texture->texture, first, batch_count, error) : status;
    }
    karst_workers_stop(&workers);
    karst_release(&gpu->host, work.texels);
    return status;
}
