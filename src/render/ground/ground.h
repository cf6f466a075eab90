/** A terrain on the GPU: its draw list, and the buffers that the list fills. It is bind group 1, in terrain.wgsl. */
#ifndef KARST_RENDER_GROUND_GROUND_H
#define KARST_RENDER_GROUND_GROUND_H

#include "core/draw/list.h"
#include "render/gpu/resources.h"
#include "render/ground/windows.h"

/** They are allocated apart, as the list keeps their address while a karst_gpu_ground is copied. */
typedef struct karst_gpu_pools {
    karst_gpu *gpu;
    WGPUBuffer buffers[KARST_POOL_COUNT];
} karst_gpu_pools;

typedef struct karst_gpu_ground {
    const karst_terrain *terrain;
    karst_draw_list *list;
    karst_gpu_pools *pools;
    karst_light_windows light;
    bool gradual;     /**< Time has passed, so work may be spread over frames. */
    double reach;     /**< The larger of `height_reach` and `blend_reach` in terrain.wgsl. */
    uint32_t version; /**< Of the list's frame, as the buffers below hold it. */
    WGPUBuffer uniforms, patch_buffer;
    WGPUBindGroup group;
} karst_gpu_ground;

WGPUBindGroupLayout karst_ground_layout(karst_gpu *gpu);

/** Destroy it even after a failure. */
karst_status karst_ground_create(karst_gpu_ground *ground, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                 const karst_terrain *terrain, karst_error *error);
void karst_ground_destroy(karst_gpu_ground *ground, karst_gpu *gpu);

/** Updates the draw list, and uploads its patches. */
karst_status karst_ground_prepare(karst_gpu_ground *ground, karst_gpu *gpu, const karst_draw_view *view,
                                  karst_render_stats *stats, karst_error *error);

/**
 * Draws with pipelines whose vertices come from karst_patch_vertex(): `pipelines[1]` for patches wholly beyond
 * `far_metres`, which may be infinite, and `pipelines[0]` for the rest. Returns the number of draw calls.
 */
uint32_t karst_ground_draw_surface(const karst_gpu_ground *ground, WGPURenderPassEncoder pass, double far_metres,
                                   const WGPURenderPipeline pipelines[2]);

/** With a pipeline set whose vertices come from karst_wall_vertex(). It is one draw call. */
void karst_ground_draw_walls(const karst_gpu_ground *ground, WGPURenderPassEncoder pass);

/** With a pipeline set whose vertices come from karst_voxel_vertex(). Returns the number of draw calls. */
uint32_t karst_ground_draw_caves(const karst_gpu_ground *ground, WGPURenderPassEncoder pass);

#endif
