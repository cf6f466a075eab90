/** The textures and buffers that scatter passes through on its way to the picture. */
#include "core/base/error.h"
#include "render/passes/foliage.h"

#include <string.h>

enum { MOST_QUEUED_TRIANGLES = 200000 };
_Static_assert(QUEUE_COUNTS >= 2 * KARST_MESH_LEVELS * KARST_MAX_SCATTER_ENTRIES, "each entry has its counts");

#define MOST_SPLAT_BYTES ((uint64_t)128 << 20) /**< What WebGPU can always bind. */

karst_status karst_foliage_resources_create(karst_foliage_resources *resources, karst_gpu *gpu, karst_error *error) {
    const bool is_for_compute = strstr(gpu->info.name, "NVIDIA H100") || strstr(gpu->info.name, "NVIDIA H200");
    resources->splat_limits = gpu->info.software ? SOFTWARE_SPLAT_LIMITS
                              : is_for_compute   ? COMPUTE_GPU_SPLAT_LIMITS
                                                 : GAME_GPU_SPLAT_LIMITS;
    resources->sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, FILTER_TRILINEAR);
    const karst_texture_desc none = {.width = 1, .height = 1, .layers = CANOPY_MAPS, .format = SHADOW_FORMAT};
    return karst_texture_create(gpu, &none, &resources->no_canopy, error);
}

static void release_targets(karst_foliage_resources *resources, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &resources->leaves);
    karst_texture_destroy(gpu, &resources->occluders);
    karst_buffer_destroy(gpu, &resources->splats);
    karst_buffer_destroy(gpu, &resources->queue);
    resources->fitted = (karst_canvas_desc){0};
}

void karst_foliage_resources_destroy(karst_foliage_resources *resources, karst_gpu *gpu) {
    release_targets(resources, gpu);
    GPU_RELEASE(Sampler, resources->sampler);
    karst_texture_destroy(gpu, &resources->no_canopy);
}

static karst_status make_targets(karst_foliage_resources *resources, karst_gpu *gpu, karst_canvas_desc canvas,
                                 karst_error *error) {
    const karst_texture_desc leaves = {.width = canvas.width,
                                       .height = canvas.height,
                                       .sample_count = canvas.sample_count,
                                       .format = LEAVES_FORMAT,
                                       .usage = WGPUTextureUsage_RenderAttachment};
    const karst_texture_desc occluders = {
        .width = (canvas.width + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK * OCCLUDER_SQUARE,
        .height = (canvas.height + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK * (OCCLUDER_SQUARE + 1),
        .format = WGPUTextureFormat_R32Float,
        .usage = WGPUTextureUsage_StorageBinding};
    const uint64_t splat_bytes = (uint64_t)canvas.width * canvas.height * canvas.sample_count * sizeof(uint32_t);
    resources->has_splats = splat_bytes <= MOST_SPLAT_BYTES;
    KARST_TRY(karst_texture_create(gpu, &leaves, &resources->leaves, error));
    KARST_TRY(karst_texture_create(gpu, &occluders, &resources->occluders, error));
    KARST_TRY(karst_buffer_create(gpu, resources->has_splats ? splat_bytes : 16, WGPUBufferUsage_Storage,
                                  &resources->splats, error));
    if (resources->has_splats && resources->splat_limits.triangle > 0) {
        const uint64_t queue_bytes =
            4 * QUEUE_COUNTS + 8 * MOST_QUEUED_TILES + sizeof(plant_triangle) * MOST_QUEUED_TRIANGLES;
        KARST_TRY(karst_buffer_create(gpu, queue_bytes, WGPUBufferUsage_Storage, &resources->queue, error));
    }
    resources->fitted = canvas;
    return KARST_OK;
}

karst_status karst_foliage_resources_fit(karst_foliage_resources *resources, karst_gpu *gpu, karst_canvas_desc canvas,
                                         karst_error *error) {
    if (resources->fitted.width == canvas.width && resources->fitted.height == canvas.height &&
        resources->fitted.sample_count == canvas.sample_count) {
        return KARST_OK;
    }
    release_targets(resources, gpu);
    return make_targets(resources, gpu, canvas, error);
}
