/** A terrain on the GPU: its pages, and the patches of the current frame. It is bind group 1, in terrain.wgsl. */
#ifndef KARST_RENDER_GROUND_GROUND_H
#define KARST_RENDER_GROUND_GROUND_H

#include "render/ground/pages.h"
#include "render/ground/windows.h"

typedef struct karst_ground {
    const karst_terrain *terrain;
    uint64_t revision;
    karst_lod lod;
    karst_masks masks;
    karst_pages heights, blends;
    karst_light_windows light;
    double time, elapsed; /**< Seconds: this frame's time, and how far it is past the frame before. */
    bool gradual;         /**< Time has passed, so work may be spread over frames. */
    karst_patch *patches; /**< Those of the surface, then the walls. */
    size_t capacity, surface_count, wall_count;
    size_t whole_count; /**< The surface patches without a mask, which come first. */
    double reach;       /**< The larger of `height_reach` and `blend_reach` in terrain.wgsl. */
    WGPUBuffer uniforms, patch_buffer, indices;
    WGPUBindGroup group;
} karst_ground;

WGPUBindGroupLayout karst_ground_layout(karst_gpu *gpu);

/** Destroy it even after a failure. */
karst_status karst_ground_create(karst_ground *ground, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                 const karst_terrain *terrain, karst_error *error);
void karst_ground_destroy(karst_ground *ground, karst_gpu *gpu);

/** Starts a frame at `time`: applies the edits and tiles since the last one to the pages that are cached. */
void karst_ground_begin_frame(karst_ground *ground, karst_gpu *gpu, double time, karst_render_stats *stats);

/**
 * Opens the heightfield for the caves over some cells, or closes it again, by whole patches. Open them again whenever
 * their caves change. Returns false when there is no room for another mask, which leaves some of them closed.
 */
bool karst_ground_set_open(karst_ground *ground, karst_region cells, bool open);

/** Chooses the frame's patches, and uploads them with their pages. */
karst_status karst_ground_prepare(karst_ground *ground, karst_gpu *gpu, const karst_viewpoint *viewpoint,
                                  const karst_frame_desc *frame, karst_render_stats *stats, karst_error *error);

/**
 * Draws with pipelines whose vertices come from karst_patch_vertex(): `pipelines[1]` for patches wholly beyond
 * `far_metres`, which may be infinite, and `pipelines[0]` for the rest. Returns the number of draw calls.
 */
uint32_t karst_ground_draw_surface(const karst_ground *ground, WGPURenderPassEncoder pass,
                                   const karst_viewpoint *viewpoint, double far_metres,
                                   const WGPURenderPipeline pipelines[2]);

/** With a pipeline set whose vertices come from karst_wall_vertex(). It is one draw call. */
void karst_ground_draw_walls(const karst_ground *ground, WGPURenderPassEncoder pass);

#endif
