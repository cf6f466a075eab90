/** What a karst_renderer is made of. */
#ifndef KARST_RENDER_PASSES_RENDERER_H
#define KARST_RENDER_PASSES_RENDERER_H

#include "render/caves/caves.h"
#include "render/frame/canvas.h"
#include "render/frame/exposure.h"
#include "render/frame/frame.h"
#include "render/gpu/timer.h"
#include "render/gpu/window.h"
#include "render/material/material.h"
#include "render/passes/actors.h"
#include "render/passes/foliage.h"
#include "render/passes/light_maps.h"
#include "render/passes/sky.h"
#include "render/passes/steps.h"
#include "render/passes/water.h"

typedef struct karst_scene {
    karst_gpu_ground ground;
    karst_cave_light caves;
    karst_light_maps light_maps;
    karst_material material;
    karst_sky sky;
    karst_foliage foliage;
    karst_gpu_water water;
    uint64_t terrain_bytes;
} karst_scene;

struct karst_renderer {
    karst_gpu *gpu;
    karst_layouts layouts;
    WGPUBindGroup empty_group;
    karst_programs programs;
    karst_scene scene; /**< All zero until one is set. */
    karst_canvas canvas;
    karst_exposures exposures;
    karst_swapchain window;
    karst_foliage_resources foliage_resources;
    karst_gpu_models models;
    karst_frame_actors actors;
    karst_steps steps;
    karst_timer timer;
    karst_render_stats stats;
    WGPUBuffer frame_uniforms, text;
    karst_texture noise;
    karst_texture no_shadows; /**< Stands in for the maps of the host's shadows. */
    struct karst_visible_lamp *lamps;
    size_t lamp_capacity;
    WGPUSampler dome_sampler, clamping_sampler, tiling_sampler, shadow_sampler;
};

static inline WGPUTextureView actor_shadow_view(const karst_renderer *renderer) {
    return renderer->steps.shadows.view ? renderer->steps.shadows.view : renderer->no_shadows.view;
}

/** Fails unless a scene has been set. */
karst_status karst_require_scene(const karst_renderer *renderer, karst_error *error);

#endif
