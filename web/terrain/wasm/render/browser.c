/** The port to a browser's WebGPU, through Emscripten. */
#include "render.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "render/gpu/port.h"
#include "render/passes/renderer.h"

#include <string.h>

/** A browser reports after the call has returned, so each scope remembers whose fault a refusal would be. */
typedef struct open_scope {
    karst_gpu *gpu;
    void (*explain)(const void *suspect, const char *report, size_t length, karst_error *problem);
    const void *suspect;
} open_scope;

karst_status karst_gpu_connect(karst_gpu *gpu, const karst_renderer_desc *desc, karst_error *error) {
    if (!desc->device) {
        return KARST_FAIL_ARGUMENT(error, "in a browser the renderer needs a device");
    }
    wgpuDeviceReference(desc->device);
    gpu->info = (karst_gpu_info){.device = desc->device};
    gpu->queue = wgpuDeviceGetQueue(desc->device);
    return KARST_OK;
}

static void on_scope(WGPUErrorType type, const char *report, void *user) {
    open_scope *scope = user;
    karst_gpu *gpu = scope->gpu;
    if (gpu->info.device) { // Otherwise the renderer is gone, and the suspect with it.
        gpu->explain = scope->explain;
        gpu->suspect = scope->suspect;
        karst_gpu_note_problem(gpu, type, report, report ? (int)strlen(report) : 0);
        gpu->explain = NULL;
    }
    karst_release(&gpu->host, scope);
    karst_gpu_drop_reference(gpu);
}

static void ignore_scope(WGPUErrorType type, const char *report, void *user) {
    (void)type, (void)report, (void)user;
}

void karst_gpu_pop_scopes(karst_gpu *gpu) {
    for (int i = 0; i < 2; i++) {
        const open_scope current = {gpu, gpu->explain, gpu->suspect};
        open_scope *scope = karst_duplicate(&gpu->host, &current, 1, sizeof current);
        gpu->references += scope != NULL;
        wgpuDevicePopErrorScope(gpu->info.device, scope ? on_scope : ignore_scope, scope);
    }
}

/** The page's event loop runs the callbacks. */
void karst_gpu_poll(karst_gpu *gpu, bool wait) {
    (void)gpu, (void)wait;
}

WGPUShaderModule karst_gpu_shader(karst_gpu *gpu, const char *source) {
    const WGPUShaderModuleWGSLDescriptor wgsl = {.chain.sType = WGPUSType_ShaderModuleWGSLDescriptor, .code = source};
    return wgpuDeviceCreateShaderModule(gpu->info.device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
}

static void on_mapped(WGPUBufferMapAsyncStatus status, void *state) {
    *(karst_mapping *)state = status == WGPUBufferMapAsyncStatus_Success ? MAPPING_READY : MAPPING_FAILED;
}

void karst_gpu_map(WGPUBuffer buffer, karst_mapping *state) {
    *state = MAPPING_PENDING;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, (size_t)wgpuBufferGetSize(buffer), on_mapped, state);
}

karst_status web_renderer_check(karst_renderer *renderer, karst_error *error) {
    karst_gpu_watch(renderer->gpu);
    return karst_gpu_check(renderer->gpu, KARST_OK, error);
}
