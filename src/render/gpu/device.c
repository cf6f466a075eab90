#include "core/base/error.h"
#include "core/base/host.h"
#include "render/gpu/port.h"

#include <stdio.h>
#include <string.h>

void karst_gpu_drop_reference(karst_gpu *gpu) {
    if (--gpu->references == 0) {
        const karst_host host = gpu->host;
        karst_release(&host, gpu);
    }
}

void karst_gpu_note_problem(karst_gpu *gpu, WGPUErrorType type, const char *report, int length) {
    if (type == WGPUErrorType_NoError || gpu->problem.status != KARST_OK) {
        return;
    }
    // wgpu-native 27 reports these two as invalid work, and calls no other callback.
    char text[512];
    snprintf(text, sizeof text, "%.*s", length, report ? report : "");
    gpu->lost |= strstr(text, "  Parent device is lost") != NULL;
    if (type == WGPUErrorType_OutOfMemory || strstr(text, "  Not enough memory left")) {
        karst_error_set(&gpu->problem, KARST_OUT_OF_MEMORY, KARST_CODE_GPU_MEMORY,
                        "the GPU is out of memory; use a smaller picture or smaller textures");
    } else if (gpu->explain && report) {
        gpu->explain(gpu->suspect, report, (size_t)length, &gpu->problem);
    } else {
        karst_error_set(&gpu->problem, KARST_GPU_FAILED, KARST_CODE_GPU_REFUSED, "the GPU refused the work: %.*s",
                        length, report ? report : "");
    }
}

karst_status karst_gpu_open(const karst_renderer_desc *desc, karst_gpu **opened, karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, desc->host, error));
    karst_gpu *gpu = karst_allocate(&host, 1, sizeof *gpu);
    if (!gpu) {
        return KARST_FAIL_MEMORY(error);
    }
    *gpu = (karst_gpu){.host = host, .budget = desc->memory_budget, .references = 1};
    const karst_status status = karst_gpu_connect(gpu, desc, error);
    if (status != KARST_OK) {
        karst_gpu_close(gpu);
        return status;
    }
    *opened = gpu;
    return KARST_OK;
}

void karst_gpu_close(karst_gpu *gpu) {
    GPU_RELEASE(Surface, gpu->surface);
    GPU_RELEASE(Queue, gpu->queue);
    GPU_RELEASE(Device, gpu->info.device);
    GPU_RELEASE(Adapter, gpu->info.adapter);
    karst_gpu_drop_reference(gpu);
}

void karst_gpu_watch(karst_gpu *gpu) {
    wgpuDevicePushErrorScope(gpu->info.device, WGPUErrorFilter_Validation);
    wgpuDevicePushErrorScope(gpu->info.device, WGPUErrorFilter_OutOfMemory);
}

karst_status karst_gpu_check(karst_gpu *gpu, karst_status status, karst_error *error) {
    karst_gpu_pop_scopes(gpu);
    if (gpu->lost) {
        status = KARST_FAIL(error, KARST_GPU_FAILED, KARST_CODE_DEVICE_LOST,
                            "the GPU device was lost; destroy the renderer and make another");
    } else if (status == KARST_OK && gpu->problem.status != KARST_OK) {
        status = gpu->problem.status;
        if (error) {
            *error = gpu->problem;
        }
    }
    gpu->problem.status = KARST_OK;
    return status;
}

karst_status karst_gpu_flush_errors(karst_gpu *gpu, karst_error *error) {
    const karst_status status = karst_gpu_check(gpu, KARST_OK, error);
    karst_gpu_watch(gpu);
    return status;
}

karst_status karst_gpu_submit(karst_gpu *gpu, WGPUCommandEncoder encoder, karst_error *error) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuCommandEncoderRelease(encoder);
    const karst_status status = karst_gpu_flush_errors(gpu, error);
    if (status == KARST_OK) {
        wgpuQueueSubmit(gpu->queue, 1, &commands);
    }
    wgpuCommandBufferRelease(commands);
    return status;
}

const WGPUBlendState karst_premultiplied_blend = {
    .color = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
    .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};

WGPURenderPipeline karst_gpu_raster_pipeline(karst_gpu *gpu, const karst_raster_desc *desc) {
    const WGPUColorTargetState color = {
        .format = desc->color_format, .blend = desc->blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = desc->module,
                                        .entryPoint = gpu_text(desc->fragment),
                                        .targetCount = desc->color_format != WGPUTextureFormat_Undefined,
                                        .targets = &color};
    const WGPUStencilFaceState no_stencil = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                             WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth = {.format = desc->depth_format,
                                         .depthWriteEnabled = desc->read_only_depth ? GPU_FALSE : GPU_TRUE,
                                         .depthCompare = desc->depth_compare,
                                         .stencilFront = no_stencil,
                                         .stencilBack = no_stencil};
    const WGPURenderPipelineDescriptor pipeline = {
        .layout = desc->layout,
        .vertex = {.module = desc->module, .entryPoint = gpu_text(desc->vertex)},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = desc->cull},
        .depthStencil = desc->depth_format != WGPUTextureFormat_Undefined ? &depth : NULL,
        .multisample = {.count = desc->sample_count, .mask = UINT32_MAX},
        .fragment = desc->fragment ? &fragment : NULL};
    return wgpuDeviceCreateRenderPipeline(gpu->info.device, &pipeline);
}

WGPUComputePipeline karst_gpu_compute_pipeline(karst_gpu *gpu, WGPUPipelineLayout layout, WGPUShaderModule module,
                                               const char *entry) {
    const WGPUComputePipelineDescriptor pipeline = {.layout = layout,
                                                    .compute = {.module = module, .entryPoint = gpu_text(entry)}};
    return wgpuDeviceCreateComputePipeline(gpu->info.device, &pipeline);
}

void karst_gpu_write_texture(karst_gpu *gpu, WGPUTexture texture, uint32_t level, uint32_t layer, uint32_t width,
                             uint32_t height, uint32_t texel_bytes, const void *texels) {
    const WGPUTexelCopyTextureInfo destination = {
        .texture = texture, .mipLevel = level, .origin.z = layer, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout = {.bytesPerRow = width * texel_bytes, .rowsPerImage = height};
    wgpuQueueWriteTexture(gpu->queue, &destination, texels, (size_t)layout.bytesPerRow * height, &layout,
                          &(WGPUExtent3D){width, height, 1});
}

void karst_gpu_copy_to_buffer(WGPUCommandEncoder encoder, WGPUTexture texture, WGPUBuffer buffer, uint64_t offset,
                              uint32_t row_bytes) {
    const WGPUExtent3D size = {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture), 1};
    const WGPUTexelCopyTextureInfo source = {.texture = texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination = {
        .layout = {.offset = offset, .bytesPerRow = row_bytes, .rowsPerImage = size.height}, .buffer = buffer};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &size);
}
