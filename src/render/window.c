#include "core/base/desc.h"
#include "core/base/error.h"
#include "render/passes/renderer.h"

static karst_status require_window(const karst_renderer *renderer, karst_error *error) {
    if (!renderer || !renderer->gpu->surface) {
        return KARST_FAIL_ARGUMENT(error, "the renderer has no window; give one in karst_renderer_desc.window");
    }
    return KARST_OK;
}

static karst_status fit_depth(karst_texture *depth, karst_gpu *gpu, const karst_target *target, karst_error *error) {
    if (depth->texture && wgpuTextureGetWidth(depth->texture) == target->width &&
        wgpuTextureGetHeight(depth->texture) == target->height &&
        wgpuTextureGetFormat(depth->texture) == target->depth_format) {
        return KARST_OK;
    }
    karst_texture_destroy(gpu, depth);
    if (target->depth_format == WGPUTextureFormat_Undefined) {
        return KARST_OK;
    }
    const karst_texture_desc desc = {.width = target->width,
                                     .height = target->height,
                                     .format = target->depth_format,
                                     .usage = WGPUTextureUsage_RenderAttachment};
    karst_gpu_watch(gpu);
    const karst_status status = karst_gpu_check(gpu, karst_texture_create(gpu, &desc, depth, error), error);
    if (status != KARST_OK) {
        karst_texture_destroy(gpu, depth);
    }
    return status;
}

static void fit_surface(karst_swapchain *window, karst_gpu *gpu, const karst_target *target) {
    if (window->width != target->width || window->height != target->height) {
        window_drop_picture(window);
        const WGPUSurfaceConfiguration configuration = {.device = gpu->info.device,
                                                        .format = gpu->info.window_format,
                                                        .usage = WGPUTextureUsage_RenderAttachment,
                                                        .width = window->width = target->width,
                                                        .height = window->height = target->height,
                                                        .presentMode = WGPUPresentMode_Fifo};
        wgpuSurfaceConfigure(gpu->surface, &configuration);
    }
}

static void take_picture(karst_swapchain *window, karst_gpu *gpu) {
    WGPUSurfaceTexture next = {0};
    wgpuSurfaceGetCurrentTexture(gpu->surface, &next);
    window->picture = next.texture;
    window->is_suboptimal = next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal;
    if (next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal || window->is_suboptimal) {
        window->color = wgpuTextureCreateView(next.texture, NULL);
    } else {
        window_drop_picture(window);
        window->width = 0;
    }
}

karst_status karst_renderer_acquire(karst_renderer *renderer, karst_target *given, karst_error *error) {
    KARST_TRY(require_window(renderer, error));
    karst_target target;
    KARST_TRY(KARST_READ_DESC(karst_target, &target, given, error));
    if (!given || target.sample_count != 1) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_acquire needs a target with a sample count of 1");
    }
    if (target.width > KARST_MAX_PICTURE_SIDE || target.height > KARST_MAX_PICTURE_SIDE) {
        return KARST_FAIL_LIMIT(error, "the window is %u by %u pixels, and the limit is %d a side", target.width,
                                target.height, KARST_MAX_PICTURE_SIDE);
    }
    karst_gpu *gpu = renderer->gpu;
    karst_swapchain *window = &renderer->window;
    // wgpu-native aborts when a lost device's surface is used.
    karst_gpu_watch(gpu);
    KARST_TRY(karst_gpu_check(gpu, KARST_OK, error));
    target.color = target.depth = NULL;
    if (target.width > 0 && target.height > 0) {
        KARST_TRY(fit_depth(&window->depth, gpu, &target, error));
        fit_surface(window, gpu, &target);
        // A picture that was never presented serves again, as the surface has only a few.
        if (!window->picture) {
            take_picture(window, gpu);
        }
        target.color = window->color;
        target.color_format = gpu->info.window_format;
        target.depth = window->depth.view;
    }
    karst_desc_write(given, &target, sizeof target);
    return KARST_OK;
}

karst_status karst_renderer_present(karst_renderer *renderer, karst_error *error) {
    KARST_TRY(require_window(renderer, error));
    karst_gpu *gpu = renderer->gpu;
    karst_swapchain *window = &renderer->window;
    karst_gpu_watch(gpu);
    if (window->picture && !gpu->lost) {
        wgpuSurfacePresent(gpu->surface);
    }
    window_drop_picture(window);
    window->width = window->is_suboptimal ? 0 : window->width;
    return karst_gpu_check(gpu, KARST_OK, error);
}
