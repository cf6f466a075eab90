/** Buffers, textures and bind groups, counted against the renderer's memory budget. Use them under karst_gpu_watch().
 */
#ifndef KARST_RENDER_GPU_RESOURCES_H
#define KARST_RENDER_GPU_RESOURCES_H

#include "core/base/host.h"
#include "render/gpu/device.h"

/** The buffer can always be written from the queue. */
karst_status karst_buffer_create(karst_gpu *gpu, uint64_t size, uint64_t usage, WGPUBuffer *buffer, karst_error *error);
/** Sets the handle to NULL, which it may be already. */
void karst_buffer_destroy(karst_gpu *gpu, WGPUBuffer *buffer);

/** Counts of 0 mean 1, but `layers` of 0 gives a plain view, and any other an array. It can always be sampled. */
typedef struct karst_texture_desc {
    uint32_t width, height, layers, mip_levels, sample_count;
    uint32_t depth; /**< Above 0 for a volume. */
    WGPUTextureFormat format;
    uint64_t usage;
} karst_texture_desc;

typedef struct karst_texture {
    WGPUTexture texture;
    WGPUTextureView view;
    uint64_t bytes;
} karst_texture;

karst_status karst_texture_create(karst_gpu *gpu, const karst_texture_desc *desc, karst_texture *texture,
                                  karst_error *error);
/** Zeroes the struct, which may be all zero already. */
void karst_texture_destroy(karst_gpu *gpu, karst_texture *texture);

/** A new view of one layer of an array, to draw to. */
WGPUTextureView karst_texture_layer(const karst_texture *texture, uint32_t layer);

/** Counts the levels down to one texel. */
uint32_t karst_mip_level_count(uint32_t width, uint32_t height);

typedef enum karst_filter {
    FILTER_TRILINEAR,
    FILTER_ANISOTROPIC, /**< Only trilinear on a software device, where it would make a frame nine times slower. */
    FILTER_NEAREST      /**< Nearest when enlarged, and trilinear otherwise. */
} karst_filter;

WGPUSampler karst_sampler_create(karst_gpu *gpu, WGPUAddressMode u, WGPUAddressMode v, karst_filter filter);

/** Gives the share of a shadow map's texels that are no nearer to the light than the depth given. */
WGPUSampler karst_shadow_sampler_create(karst_gpu *gpu);

/**
 * A pipeline may have three uniform buffers, of which the frame and the ground take two: Mesa 22's software Vulkan
 * crashes when a shader branches on a fourth. Bind any more as storage.
 */
typedef enum karst_binding_kind {
    BIND_NONE, /**< Ends a program's list. In a layout it skips a number, as an empty karst_binding does in a group. */
    BIND_UNIFORM,
    BIND_STORAGE, /**< Read only. */
    BIND_SAMPLER,
    BIND_COMPARISON, /**< A sampler for BIND_DEPTH_ARRAY. */
    BIND_DEPTH_ARRAY,
    BIND_TEXTURE,
    BIND_TEXTURE_ARRAY,
    BIND_VOLUME,
    BIND_TEXELS, /**< Floats or depth, which cannot be filtered. */
    BIND_TEXELS_MULTISAMPLED,
    BIND_TEXELS_UINT,
    BIND_TEXELS_UINT_MULTISAMPLED,
    BIND_TEXELS_ARRAY,
    BIND_OUTPUT_RGBA8, /**< Storage textures, which compute shaders write. */
    BIND_OUTPUT_RGBA16F,
    BIND_OUTPUT_R32F,
    BIND_OUTPUT_R32U,
    BIND_OUTPUT_RGBA32U,
    BIND_OUTPUT_STORAGE /**< A buffer that they read and write. */
} karst_binding_kind;

/** Set only one of the three. */
typedef struct karst_binding {
    WGPUBuffer buffer;
    WGPUTextureView view;
    WGPUSampler sampler;
} karst_binding;

enum { KARST_MAX_BINDINGS = 32 };

/** Bindings are numbered from 0, in order. */
WGPUBindGroupLayout karst_bind_layout(karst_gpu *gpu, const karst_binding_kind *kinds, size_t count);
WGPUBindGroup karst_bind_group(karst_gpu *gpu, WGPUBindGroupLayout layout, const karst_binding *bindings, size_t count);
WGPUPipelineLayout karst_pipeline_layout(karst_gpu *gpu, const WGPUBindGroupLayout *layouts, size_t count);

#endif
