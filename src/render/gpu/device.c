#include "render/gpu/device.h"

#include "core/base/error.h"
#include "core/base/host.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <wgpu.h>

static WGPUStringView string_view(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

static int string_length(WGPUStringView text) {
    size_t length = !text.data ? 0 : text.length == WGPU_STRLEN ? strlen(text.data) : text.length;
    while (length > 0 && isspace((unsigned char)text.data[length - 1])) {
        length--;
    }
    return (int)length;
}

static void drop_reference(karst_gpu *gpu) {
    if (--gpu->references == 0) {
        const karst_host host = gpu->host;
        karst_release(&host, gpu);
    }
}

static void note_problem(karst_gpu *gpu, WGPUErrorType type, WGPUStringView message) {
    if (type == WGPUErrorType_NoError || gpu->problem.status != KARST_OK) {
        return;
    }
    if (type == WGPUErrorType_OutOfMemory) {
        karst_error_set(&gpu->problem, KARST_OUT_OF_MEMORY, KARST_CODE_GPU_MEMORY,
                        "the GPU is out of memory; use a smaller picture or smaller textures");
    } else if (gpu->explain && message.data) {
        gpu->explain(gpu->suspect, message.data, (size_t)string_length(message), &gpu->problem);
    } else {
        karst_error_set(&gpu->problem, KARST_GPU_FAILED, KARST_CODE_GPU_REFUSED, "the GPU refused the work: %.*s",
                        string_length(message), message.data ? message.data : "");
        // wgpu-native 27 reports work on a lost device as invalid, and calls no other callback.
        gpu->lost |= strstr(gpu->problem.message, "Parent device is lost") != NULL;
    }
}

static void on_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message, void *gpu,
                     void *unused) {
    (void)status, (void)unused;
    note_problem(gpu, type, message);
    drop_reference(gpu);
}

static void on_uncaptured(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *gpu,
                          void *unused) {
    (void)device, (void)unused;
    note_problem(gpu, type, message);
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message, void *gpu,
                    void *unused) {
    (void)device, (void)reason, (void)message, (void)unused;
    ((karst_gpu *)gpu)->lost = true;
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message, void *info,
                       void *unused) {
    (void)message, (void)unused;
    ((karst_gpu_info *)info)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void *user,
                      void *unused) {
    (void)unused;
    karst_gpu *gpu = user;
    if (status == WGPURequestDeviceStatus_Success) {
        gpu->info.device = device;
    } else {
        note_problem(gpu, WGPUErrorType_Unknown, message);
    }
}

/** wgpu-native answers both requests before they return. */
static karst_status make_device(karst_gpu *gpu, const karst_renderer_desc *desc, karst_error *error) {
    // OpenGL is left out: it cannot read multisampled depth, and probing it prints warnings.
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    WGPUInstance instance =
        desc->instance ? desc->instance : wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    const WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                               .powerPreference = WGPUPowerPreference_HighPerformance,
                                               .compatibleSurface = desc->surface};
    wgpuInstanceRequestAdapter(instance, &options,
                               (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                .callback = on_adapter,
                                                                .userdata1 = &gpu->info});
    if (!desc->instance) {
        wgpuInstanceRelease(instance);
    }
    if (!gpu->info.adapter) {
        return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_GPU,
                          "no GPU driver was found; install your card's Vulkan driver, or draw on the CPU with Mesa's "
                          "(Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)");
    }
    const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
    const WGPUDeviceDescriptor descriptor = {
        .requiredFeatureCount = wgpuAdapterHasFeature(gpu->info.adapter, timestamps) ? 1 : 0,
        .requiredFeatures = &timestamps,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost, .userdata1 = gpu},
        .uncapturedErrorCallbackInfo = {.callback = on_uncaptured, .userdata1 = gpu}};
    wgpuAdapterRequestDevice(gpu->info.adapter, &descriptor,
                             (WGPURequestDeviceCallbackInfo){
                                 .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = gpu});
    if (!gpu->info.device) {
        return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_GPU, "%s; update its driver", gpu->problem.message);
    }
    gpu->owns_device = true;
    return KARST_OK;
}

static void describe(karst_gpu *gpu) {
    gpu->queue = wgpuDeviceGetQueue(gpu->info.device);
    gpu->info.timestamps = wgpuDeviceHasFeature(gpu->info.device, WGPUFeatureName_TimestampQuery);
    gpu->milliseconds_per_tick = 1e-6 * wgpuQueueGetTimestampPeriod(gpu->queue);
    WGPUAdapterInfo adapter = {0};
    if (gpu->info.adapter && wgpuAdapterGetInfo(gpu->info.adapter, &adapter) == WGPUStatus_Success) {
        snprintf(gpu->info.name, sizeof gpu->info.name, "%.*s", string_length(adapter.device), adapter.device.data);
        gpu->info.software = adapter.adapterType == WGPUAdapterType_CPU;
        wgpuAdapterInfoFreeMembers(adapter);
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
    if (desc->device) {
        wgpuDeviceAddRef(desc->device);
        if (desc->adapter) {
            wgpuAdapterAddRef(desc->adapter);
        }
        gpu->info = (karst_gpu_info){.device = desc->device, .adapter = desc->adapter};
    } else {
        const karst_status status = make_device(gpu, desc, error);
        if (status != KARST_OK) {
            karst_gpu_close(gpu);
            return status;
        }
    }
    describe(gpu);
    *opened = gpu;
    return KARST_OK;
}

void karst_gpu_close(karst_gpu *gpu) {
    GPU_RELEASE(Queue, gpu->queue);
    GPU_RELEASE(Device, gpu->info.device);
    GPU_RELEASE(Adapter, gpu->info.adapter);
    drop_reference(gpu);
}

void karst_gpu_watch(karst_gpu *gpu) {
    wgpuDevicePushErrorScope(gpu->info.device, WGPUErrorFilter_Validation);
    wgpuDevicePushErrorScope(gpu->info.device, WGPUErrorFilter_OutOfMemory);
}

static void pop_scopes(karst_gpu *gpu) {
    // Memory comes first, since whatever uses a failed allocation is then invalid too.
    for (int scope = 0; scope < 2; scope++) {
        gpu->references++;
        wgpuDevicePopErrorScope(gpu->info.device,
                                (WGPUPopErrorScopeCallbackInfo){
                                    .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_scope, .userdata1 = gpu});
    }
}

karst_status karst_gpu_check(karst_gpu *gpu, karst_status status, karst_error *error) {
    pop_scopes(gpu);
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

karst_status karst_gpu_submit(karst_gpu *gpu, WGPUCommandEncoder encoder, karst_error *error) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuCommandEncoderRelease(encoder);
    const karst_status status = karst_gpu_check(gpu, KARST_OK, error);
    karst_gpu_watch(gpu);
    if (status == KARST_OK) {
        wgpuQueueSubmit(gpu->queue, 1, &commands);
    }
    wgpuCommandBufferRelease(commands);
    return status;
}

void karst_gpu_poll(karst_gpu *gpu, bool wait) {
    // Polling a lost device aborts, so first ask for something harmless.
    karst_gpu_watch(gpu);

    wgpuBindGroupLayoutRelease(wgpuDeviceCreateBindGroupLayout(gpu->info.device, &(WGPUBindGroupLayoutDescriptor){0}));
    pop_scopes(gpu);
    if (!gpu->lost) {
        wgpuDevicePoll(gpu->info.device, wait, NULL);
    }
}

WGPUShaderModule karst_gpu_shader(karst_gpu *gpu, const char *source) {
    const WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = string_view(source)};
    return wgpuDeviceCreateShaderModule(gpu->info.device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
}

WGPURenderPipeline karst_gpu_raster_pipeline(karst_gpu *gpu, const karst_raster_desc *desc) {
    const WGPUColorTargetState color = {
        .format = desc->color_format, .blend = desc->blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = desc->module,
                                        .entryPoint = string_view(desc->fragment),
                                        .targetCount = desc->color_format != WGPUTextureFormat_Undefined,
                                        .targets = &color};
    const WGPUStencilFaceState no_stencil = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                             WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth = {.format = desc->depth_format,
                                         .depthWriteEnabled = WGPUOptionalBool_True,
                                         .depthCompare = desc->depth_compare,
                                         .stencilFront = no_stencil,
                                         .stencilBack = no_stencil};
    const WGPURenderPipelineDescriptor pipeline = {
        .layout = desc->layout,
        .vertex = {.module = desc->module, .entryPoint = string_view(desc->vertex)},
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
                                                    .compute = {.module = module, .entryPoint = string_view(entry)}};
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

void karst_gpu_copy_to_buffer(WGPUCommandEncoder encoder, WGPUTexture texture, WGPUBuffer buffer, uint32_t row_bytes) {
    const WGPUExtent3D size = {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture), 1};
    const WGPUTexelCopyTextureInfo source = {.texture = texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination = {.layout = {.bytesPerRow = row_bytes, .rowsPerImage = size.height},
                                                 .buffer = buffer};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &size);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *state, void *unused) {
    (void)message, (void)unused;
    *(karst_mapping *)state = status == WGPUMapAsyncStatus_Success ? MAPPING_READY : MAPPING_FAILED;
}

void karst_gpu_map(WGPUBuffer buffer, karst_mapping *state) {
    *state = MAPPING_PENDING;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, (size_t)wgpuBufferGetSize(buffer),
                       (WGPUBufferMapCallbackInfo){
                           .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = state});
}
