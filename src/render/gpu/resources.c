#include "render/gpu/resources.h"

#include "core/base/error.h"

static karst_status count_against_budget(karst_gpu *gpu, uint64_t bytes, karst_error *error) {
    if (gpu->budget != 0 && gpu->bytes + bytes > gpu->budget) {
        return KARST_FAIL(error, KARST_OUT_OF_MEMORY, KARST_CODE_GPU_MEMORY,
                          "%.1f MB more would pass the GPU memory budget of %.1f MB; raise it, or use a smaller "
                          "picture or smaller textures",
                          (double)bytes / 1e6, (double)gpu->budget / 1e6);
    }
    gpu->bytes += bytes;
    return KARST_OK;
}

karst_status karst_buffer_create(karst_gpu *gpu, uint64_t size, uint64_t usage, WGPUBuffer *buffer,
                                 karst_error *error) {
    KARST_TRY(count_against_budget(gpu, size, error));
    karst_gpu_watch(gpu);
    *buffer = wgpuDeviceCreateBuffer(gpu->info.device,
                                     &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = size});
    const karst_status status = karst_gpu_check(gpu, KARST_OK, error);
    if (status != KARST_OK) {
        // WebGPU returns an invalid buffer, which a later frame would take for a good one.
        karst_buffer_destroy(gpu, buffer);
    }
    return status;
}

void karst_buffer_destroy(karst_gpu *gpu, WGPUBuffer *buffer) {
    gpu->bytes -= *buffer ? wgpuBufferGetSize(*buffer) : 0;
    GPU_RELEASE(Buffer, *buffer);
}

static uint32_t at_least_one(uint32_t count) {
    return count > 0 ? count : 1;
}

static uint64_t texture_bytes(const WGPUTextureDescriptor *desc) {
    uint64_t texels = 0;
    for (uint32_t level = 0; level < desc->mipLevelCount; level++) {
        texels += (uint64_t)at_least_one(desc->size.width >> level) * at_least_one(desc->size.height >> level);
    }
    const uint32_t texel_bytes =
        desc->format == WGPUTextureFormat_RGBA32Uint                                                    ? 16
        : desc->format == WGPUTextureFormat_RGBA16Float || desc->format == WGPUTextureFormat_RGBA16Uint ? 8
        : desc->format == WGPUTextureFormat_Depth16Unorm                                                ? 2
        : desc->format == WGPUTextureFormat_R8Unorm                                                     ? 1
                                                                                                        : 4;
    return texels * texel_bytes * desc->size.depthOrArrayLayers * desc->sampleCount;
}

karst_status karst_texture_create(karst_gpu *gpu, const karst_texture_desc *desc, karst_texture *texture,
                                  karst_error *error) {
    const WGPUTextureDescriptor descriptor = {
        .usage = desc->usage | WGPUTextureUsage_TextureBinding,
        .dimension = desc->depth > 0 ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = {desc->width, desc->height, at_least_one(desc->layers + desc->depth)},
        .format = desc->format,
        .mipLevelCount = at_least_one(desc->mip_levels),
        .sampleCount = at_least_one(desc->sample_count)};
    const WGPUTextureViewDescriptor view = {.format = desc->format,
                                            .dimension = desc->depth > 0    ? WGPUTextureViewDimension_3D
                                                         : desc->layers > 0 ? WGPUTextureViewDimension_2DArray
                                                                            : WGPUTextureViewDimension_2D,
                                            .mipLevelCount = descriptor.mipLevelCount,
                                            .arrayLayerCount = at_least_one(desc->layers),
                                            .aspect = WGPUTextureAspect_All};
    const uint64_t bytes = texture_bytes(&descriptor);
    KARST_TRY(count_against_budget(gpu, bytes, error));
    karst_gpu_watch(gpu);
    texture->bytes = bytes;
    texture->texture = wgpuDeviceCreateTexture(gpu->info.device, &descriptor);
    texture->view = wgpuTextureCreateView(texture->texture, &view);
    const karst_status status = karst_gpu_check(gpu, KARST_OK, error);
    if (status != KARST_OK) {
        karst_texture_destroy(gpu, texture);
    }
    return status;
}

void karst_texture_destroy(karst_gpu *gpu, karst_texture *texture) {
    GPU_RELEASE(TextureView, texture->view);
    GPU_RELEASE(Texture, texture->texture);
    gpu->bytes -= texture->bytes;
    texture->bytes = 0;
}

WGPUTextureView karst_texture_layer(const karst_texture *texture, uint32_t layer) {
    const WGPUTextureViewDescriptor view = {.format = wgpuTextureGetFormat(texture->texture),
                                            .dimension = WGPUTextureViewDimension_2D,
                                            .mipLevelCount = 1,
                                            .baseArrayLayer = layer,
                                            .arrayLayerCount = 1,
                                            .aspect = WGPUTextureAspect_All};
    return wgpuTextureCreateView(texture->texture, &view);
}

uint32_t karst_mip_level_count(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    while ((width | height) >> count != 0) {
        count++;
    }
    return count;
}

WGPUSampler karst_sampler_create(karst_gpu *gpu, WGPUAddressMode u, WGPUAddressMode v, karst_filter filter) {
    const WGPUSamplerDescriptor descriptor = {
        .addressModeU = u,
        .addressModeV = v,
        .addressModeW = v,
        .magFilter = filter == FILTER_NEAREST ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .maxAnisotropy = filter == FILTER_ANISOTROPIC && !gpu->info.software ? 16 : 1};
    return wgpuDeviceCreateSampler(gpu->info.device, &descriptor);
}

WGPUSampler karst_shadow_sampler_create(karst_gpu *gpu) {
    const WGPUSamplerDescriptor descriptor = {.addressModeU = WGPUAddressMode_ClampToEdge,
                                              .addressModeV = WGPUAddressMode_ClampToEdge,
                                              .addressModeW = WGPUAddressMode_ClampToEdge,
                                              .magFilter = WGPUFilterMode_Linear,
                                              .minFilter = WGPUFilterMode_Linear,
                                              .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                              .compare = WGPUCompareFunction_GreaterEqual,
                                              .maxAnisotropy = 1};
    return wgpuDeviceCreateSampler(gpu->info.device, &descriptor);
}

#define SAMPLED(type, dimension, several)                                                                              \
    {                                                                                                                  \
        .texture = {                                                                                                   \
            .sampleType = WGPUTextureSampleType_##type,                                                                \
            .viewDimension = WGPUTextureViewDimension_##dimension,                                                     \
            .multisampled = (several)                                                                                  \
        }                                                                                                              \
    }
#define OUTPUT(texel)                                                                                                  \
    {                                                                                                                  \
        .storageTexture = {                                                                                            \
            .access = WGPUStorageTextureAccess_WriteOnly,                                                              \
            .format = WGPUTextureFormat_##texel,                                                                       \
            .viewDimension = WGPUTextureViewDimension_2D                                                               \
        }                                                                                                              \
    }

static const WGPUBindGroupLayoutEntry ENTRIES[] = {
    [BIND_UNIFORM] = {.buffer.type = WGPUBufferBindingType_Uniform},
    [BIND_STORAGE] = {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage},
    [BIND_SAMPLER] = {.sampler.type = WGPUSamplerBindingType_Filtering},
    [BIND_COMPARISON] = {.sampler.type = WGPUSamplerBindingType_Comparison},
    [BIND_DEPTH_ARRAY] = SAMPLED(Depth, 2DArray, false),
    [BIND_TEXTURE] = SAMPLED(Float, 2D, false),
    [BIND_TEXTURE_ARRAY] = SAMPLED(Float, 2DArray, false),
    [BIND_VOLUME] = SAMPLED(Float, 3D, false),
    [BIND_TEXELS] = SAMPLED(UnfilterableFloat, 2D, false),
    [BIND_TEXELS_MULTISAMPLED] = SAMPLED(UnfilterableFloat, 2D, true),
    [BIND_TEXELS_UINT] = SAMPLED(Uint, 2D, false),
    [BIND_TEXELS_UINT_MULTISAMPLED] = SAMPLED(Uint, 2D, true),
    [BIND_TEXELS_ARRAY] = SAMPLED(UnfilterableFloat, 2DArray, false),
    [BIND_OUTPUT_STORAGE] = {.buffer.type = WGPUBufferBindingType_Storage},
    [BIND_OUTPUT_RGBA8] = OUTPUT(RGBA8Unorm),
    [BIND_OUTPUT_RGBA16F] = OUTPUT(RGBA16Float),
    [BIND_OUTPUT_R32F] = OUTPUT(R32Float),
    [BIND_OUTPUT_R32U] = OUTPUT(R32Uint),
    [BIND_OUTPUT_RGBA32U] = OUTPUT(RGBA32Uint),
};

WGPUBindGroupLayout karst_bind_layout(karst_gpu *gpu, const karst_binding_kind *kinds, size_t count) {
    WGPUBindGroupLayoutEntry entries[KARST_MAX_BINDINGS];
    size_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        entries[used] = ENTRIES[kinds[i]];
        entries[used].binding = i;
        entries[used].visibility = WGPUShaderStage_Compute;
        if (kinds[i] < BIND_OUTPUT_RGBA8) {
            entries[used].visibility |= WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
        }
        used += kinds[i] != BIND_NONE;
    }
    return wgpuDeviceCreateBindGroupLayout(gpu->info.device,
                                           &(WGPUBindGroupLayoutDescriptor){.entryCount = used, .entries = entries});
}

WGPUBindGroup karst_bind_group(karst_gpu *gpu, WGPUBindGroupLayout layout, const karst_binding *bindings,
                               size_t count) {
    WGPUBindGroupEntry entries[KARST_MAX_BINDINGS];
    size_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        entries[used] = (WGPUBindGroupEntry){.binding = i,
                                             .buffer = bindings[i].buffer,
                                             .size = WGPU_WHOLE_SIZE,
                                             .sampler = bindings[i].sampler,
                                             .textureView = bindings[i].view};
        used += bindings[i].buffer || bindings[i].sampler || bindings[i].view;
    }
    return wgpuDeviceCreateBindGroup(
        gpu->info.device, &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = used, .entries = entries});
}

WGPUPipelineLayout karst_pipeline_layout(karst_gpu *gpu, const WGPUBindGroupLayout *layouts, size_t count) {
    return wgpuDeviceCreatePipelineLayout(
        gpu->info.device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = count, .bindGroupLayouts = layouts});
}
