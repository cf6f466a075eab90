/** The pictures of the window that a renderer was made with. */
#ifndef KARST_RENDER_GPU_WINDOW_H
#define KARST_RENDER_GPU_WINDOW_H

#include "render/gpu/resources.h"

/** Start from all zero. */
typedef struct karst_swapchain {
    uint32_t width, height; /**< Of the surface; 0 when it has to be configured. */
    bool is_suboptimal;
    WGPUTexture picture; /**< Acquired, and not yet presented. */
    WGPUTextureView color;
    karst_texture depth;
} karst_swapchain;

static inline void window_drop_picture(karst_swapchain *window) {
    GPU_RELEASE(TextureView, window->color);
    GPU_RELEASE(Texture, window->picture);
}

static inline void window_destroy(karst_swapchain *window, karst_gpu *gpu) {
    if (gpu->surface) {
        karst_gpu_poll(gpu, true); // A surface must not go while its pictures are in use.
        window_drop_picture(window);
        karst_texture_destroy(gpu, &window->depth);
    }
}

#endif
