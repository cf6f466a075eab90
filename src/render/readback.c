/** The calls that wait for the GPU. */
#include "core/base/error.h"
#include "render/passes/renderer.h"

#include <math.h>
#include <string.h>

karst_status karst_renderer_wait(karst_renderer *renderer, karst_error *error) {
    if (!renderer) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_wait needs a renderer");
    }
    karst_gpu_watch(renderer->gpu);
    karst_gpu_poll(renderer->gpu, true);
    karst_timer_collect(&renderer->timer, renderer->gpu, renderer->stats.pass_milliseconds);
    return karst_gpu_check(renderer->gpu, KARST_OK, error);
}

static karst_status read_through(karst_gpu *gpu, WGPUTexture texture, WGPUBuffer *buffer, uint8_t *bytes,
                                 karst_error *error) {
    const size_t rows = wgpuTextureGetHeight(texture);
    const uint32_t row_bytes = 4 * wgpuTextureGetWidth(texture);
    const uint32_t padded = (row_bytes + 255) / 256 * 256;
    KARST_TRY(karst_buffer_create(gpu, rows * padded, WGPUBufferUsage_MapRead, buffer, error));
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->info.device, NULL);
    karst_gpu_copy_to_buffer(encoder, texture, *buffer, 0, padded);
    KARST_TRY(karst_gpu_submit(gpu, encoder, error));
    karst_mapping mapping;
    karst_gpu_map(*buffer, &mapping);
    karst_gpu_poll(gpu, true);
    if (mapping != MAPPING_READY) {
        wgpuBufferUnmap(*buffer);
        return KARST_FAIL(error, KARST_GPU_FAILED, KARST_CODE_GPU_REFUSED, "the GPU did not hand the picture back");
    }
    const uint8_t *mapped = wgpuBufferGetConstMappedRange(*buffer, 0, rows * padded);
    for (size_t row = 0; row < rows; row++) {
        memcpy(bytes + row * row_bytes, mapped + row * padded, row_bytes);
    }
    wgpuBufferUnmap(*buffer);
    return KARST_OK;
}

/** The texture must have four bytes a texel. */
static karst_status read_texture(karst_renderer *renderer, WGPUTexture texture, void *bytes, karst_error *error) {
    if (!renderer->canvas.drawn || !texture || !bytes) {
        return KARST_FAIL_ARGUMENT(error, "there is nothing to read; draw a frame first, and for its colours give the "
                                          "target no `color`");
    }
    WGPUBuffer buffer = NULL;
    karst_gpu_watch(renderer->gpu);
    const karst_status status = read_through(renderer->gpu, texture, &buffer, bytes, error);
    karst_buffer_destroy(renderer->gpu, &buffer);
    return karst_gpu_check(renderer->gpu, status, error);
}

karst_status karst_renderer_read_color(karst_renderer *renderer, uint8_t *rgba, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    return read_texture(renderer, renderer->canvas.picture.texture, rgba, error);
}

karst_status karst_renderer_read_depth(karst_renderer *renderer, float *metres, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    KARST_TRY(read_texture(renderer, renderer->canvas.distance.texture, metres, error));
    for (size_t i = 0; i < (size_t)renderer->canvas.desc.width * renderer->canvas.desc.height; i++) {
        metres[i] = metres[i] > 0 ? metres[i] : INFINITY;
    }
    return KARST_OK;
}
