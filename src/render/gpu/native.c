/** The port to wgpu-native. */
#include "core/base/error.h"
#include "render/gpu/port.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <wgpu.h>

static int string_length(WGPUStringView text) {
    size_t length = !text.data ? 0 : text.length == WGPU_STRLEN ? strlen(text.data) : text.length;
    while (length > 0 && isspace((unsigned char)text.data[length - 1])) {
        length--;
    }
    return (int)length;
}

static void note_problem(karst_gpu *gpu, WGPUErrorType type, WGPUStringView message) {
    karst_gpu_note_problem(gpu, type, message.data, string_length(message));
}

static void on_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message, void *gpu,
                     void *unused) {
    (void)status, (void)unused;
    note_problem(gpu, type, message);
    karst_gpu_drop_reference(gpu);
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
    WGPUInstance instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    // wgpu aborts when no backend can make a surface, so a missing driver has to be found first.
    if (desc->window && wgpuInstanceEnumerateAdapters(instance, NULL, NULL) > 0) {
        gpu->surface = wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = desc->window});
    }
    const WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                               .powerPreference = WGPUPowerPreference_HighPerformance,
                                               .compatibleSurface = gpu->surface};
    wgpuInstanceRequestAdapter(instance, &options,
                               (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                .callback = on_adapter,
                                                                .userdata1 = &gpu->info});
    wgpuInstanceRelease(instance);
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

/** Eight bits a channel where there is the choice, as any desktop shows those as sRGB. */
static karst_status choose_window_format(karst_gpu *gpu, karst_error *error) {
    WGPUSurfaceCapabilities offer = {0};
    wgpuSurfaceGetCapabilities(gpu->surface, gpu->info.adapter, &offer);
    for (size_t i = 0; i < offer.formatCount; i++) {
        if (i == 0 || offer.formats[i] == WGPUTextureFormat_BGRA8Unorm ||
            offer.formats[i] == WGPUTextureFormat_RGBA8Unorm) {
            gpu->info.window_format = offer.formats[i];
        }
    }
    wgpuSurfaceCapabilitiesFreeMembers(offer);
    if (gpu->info.window_format == WGPUTextureFormat_Undefined) {
        return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_GPU,
                          "the GPU cannot draw to this display; draw to a picture instead, as karst render does");
    }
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

karst_status karst_gpu_connect(karst_gpu *gpu, const karst_renderer_desc *desc, karst_error *error) {
    if (desc->device && desc->window) {
        return KARST_FAIL_ARGUMENT(error, "a host that gives the device keeps its own surface; leave `window` NULL");
    }
    if (desc->device) {
        wgpuDeviceAddRef(desc->device);
        if (desc->adapter) {
            wgpuAdapterAddRef(desc->adapter);
        }
        gpu->info = (karst_gpu_info){.device = desc->device, .adapter = desc->adapter};
    } else {
        KARST_TRY(make_device(gpu, desc, error));
    }
    describe(gpu);
    return gpu->surface ? choose_window_format(gpu, error) : KARST_OK;
}

void karst_gpu_pop_scopes(karst_gpu *gpu) {
    // Memory comes first, since whatever uses a failed allocation is then invalid too.
    for (int scope = 0; scope < 2; scope++) {
        gpu->references++;
        wgpuDevicePopErrorScope(gpu->info.device,
                                (WGPUPopErrorScopeCallbackInfo){
                                    .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_scope, .userdata1 = gpu});
    }
}

void karst_gpu_poll(karst_gpu *gpu, bool wait) {
    // Polling a lost device aborts, so first ask for something harmless.
    karst_gpu_watch(gpu);

    wgpuBindGroupLayoutRelease(wgpuDeviceCreateBindGroupLayout(gpu->info.device, &(WGPUBindGroupLayoutDescriptor){0}));
    karst_gpu_pop_scopes(gpu);
    if (!gpu->lost) {
        wgpuDevicePoll(gpu->info.device, wait, NULL);
    }
}

WGPUShaderModule karst_gpu_shader(karst_gpu *gpu, const char *source) {
    const WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = gpu_text(source)};
    return wgpuDeviceCreateShaderModule(gpu->info.device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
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
