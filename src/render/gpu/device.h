/** The device, and every call that differs between revisions of webgpu.h or exists only in wgpu-native (see port.h). */
#ifndef KARST_RENDER_GPU_DEVICE_H
#define KARST_RENDER_GPU_DEVICE_H

#include "karst/render.h"

#define KARST_CODE_NO_GPU "KST-0301"
#define KARST_CODE_DEVICE_LOST "KST-0302"
#define KARST_CODE_GPU_MEMORY "KST-0303"
#define KARST_CODE_GPU_REFUSED "KST-0304"

/** Releases a WebGPU handle that may be NULL, and clears it: `GPU_RELEASE(Sampler, self->sampler)`. */
#define GPU_RELEASE(type, handle) ((handle) ? wgpu##type##Release(handle) : (void)0, (handle) = NULL)

typedef struct karst_gpu {
    karst_host host;
    karst_gpu_info info;
    WGPUQueue queue;
    WGPUSurface surface; /**< NULL without a window. */
    bool owns_device, lost;
    uint64_t bytes, budget;
    double milliseconds_per_tick;
    uint32_t references; /**< The renderer, and each callback still to come. */
    karst_error problem; /**< The first problem since the last check. */
    /** While it is set, this turns the device's report of a refusal into an error about `suspect`. */
    void (*explain)(const void *suspect, const char *report, size_t length, karst_error *problem);
    const void *suspect;
} karst_gpu;

karst_status karst_gpu_open(const karst_renderer_desc *desc, karst_gpu **opened, karst_error *error);
void karst_gpu_close(karst_gpu *gpu);

/**
 * Work between these two needs no checks of its own: the second returns `status` if that failed, or else the first
 * thing that the device refused. A browser tells of that later, so there the next check returns it. They nest.
 */
void karst_gpu_watch(karst_gpu *gpu);
karst_status karst_gpu_check(karst_gpu *gpu, karst_status status, karst_error *error);

/** Call it between those two. Returns the first thing that the device has refused so far. */
karst_status karst_gpu_flush_errors(karst_gpu *gpu, karst_error *error);

/** Consumes the encoder. Nothing is submitted once the device has refused something, as wgpu-native would abort. */
karst_status karst_gpu_submit(karst_gpu *gpu, WGPUCommandEncoder encoder, karst_error *error);

/** Runs the callbacks that are due; with `wait`, after all submitted work. */
void karst_gpu_poll(karst_gpu *gpu, bool wait);

WGPUShaderModule karst_gpu_shader(karst_gpu *gpu, const char *source);

/** What tells one render pipeline from another. Formats may be Undefined, and `fragment` NULL. */
typedef struct karst_raster_desc {
    WGPUPipelineLayout layout;
    WGPUShaderModule module;
    const char *vertex, *fragment;
    WGPUTextureFormat color_format, depth_format;
    const WGPUBlendState *blend;
    WGPUCompareFunction depth_compare;
    bool read_only_depth;
    WGPUCullMode cull;
    uint32_t sample_count;
} karst_raster_desc;

/** Lays a premultiplied colour over the target's. */
extern const WGPUBlendState karst_premultiplied_blend;

WGPURenderPipeline karst_gpu_raster_pipeline(karst_gpu *gpu, const karst_raster_desc *desc);
WGPUComputePipeline karst_gpu_compute_pipeline(karst_gpu *gpu, WGPUPipelineLayout layout, WGPUShaderModule module,
                                               const char *entry);

/** Packed rows of four-byte or other texels, into one layer of one mip level. */
void karst_gpu_write_texture(karst_gpu *gpu, WGPUTexture texture, uint32_t level, uint32_t layer, uint32_t width,
                             uint32_t height, uint32_t texel_bytes, const void *texels);
void karst_gpu_copy_to_buffer(WGPUCommandEncoder encoder, WGPUTexture texture, WGPUBuffer buffer, uint64_t offset,
                              uint32_t row_bytes);

typedef enum karst_mapping { MAPPING_NONE, MAPPING_PENDING, MAPPING_READY, MAPPING_FAILED } karst_mapping;

/** Maps a buffer for reading. `state` must last until it is no longer pending. */
void karst_gpu_map(WGPUBuffer buffer, karst_mapping *state);

#endif
