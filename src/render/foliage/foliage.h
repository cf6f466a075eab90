/**
 * Draws a scene's scatter over the shaded ground.
 *
 * Meshes and impostors are rasterised into one small texel a sample, and lit once a pixel afterwards, so the many
 * leaves that are drawn over cost little. Impostors of a few pixels, the specks, are most of a forest and the worst
 * case for a rasteriser: the culling pass draws those itself. It drops what the ground or the nearest trees hide.
 */
#ifndef KARST_RENDER_FOLIAGE_FOLIAGE_H
#define KARST_RENDER_FOLIAGE_FOLIAGE_H

#include "render/camera.h"
#include "render/canvas.h"
#include "render/foliage/batch.h"
#include "render/frame.h"

enum {
    OCCLUDER_SQUARE = 8, /**< PLANT_SQUARE in plant.wgsl. */
    OCCLUDER_BLOCK = OCCLUDER_SQUARE * OCCLUDER_SQUARE
};

/** What a map was drawn from. */
typedef struct canopy_key {
    karst_canopy_map map;
    karst_transform transform;
    karst_vec3 eye; /**< Coarsely, and only when something that casts is drawn to a limited distance. */
    uint64_t revision;
} canopy_key;

/** Part of a scene; all zero without scatter. */
typedef struct karst_foliage {
    const karst_terrain *terrain;
    karst_scatter *scatter;
    karst_stand *stands;
    uint32_t stand_count;
    karst_texture canopy;
    WGPUTextureView canopy_layers[CANOPY_MAPS];
    canopy_key drawn[CANOPY_MAPS];
    bool stale[CANOPY_MAPS]; /**< To be drawn in this frame. */
    karst_canopy_uniforms canopy_uniforms[CANOPY_MAPS];
} karst_foliage;

typedef struct foliage_pipelines {
    WGPUComputePipeline find_occluders, cull_near, sort_near, cull_far, light;
    WGPURenderPipeline meshes, impostors, mesh_shadows, impostor_shadows;
} foliage_pipelines;

/** What outlasts a scene. Start from all zero; most of it is made on first use. */
typedef struct karst_foliage_kit {
    karst_texture no_canopy;
    WGPUSampler sampler;
    WGPUBindGroupLayout occluder_layout, cull_layout, draw_layout, light_layouts[2];
    foliage_pipelines pipelines[2]; /**< Without and with multisampling. */
    karst_canvas_desc fitted;
    karst_texture leaves;    /**< The samples that the rasteriser writes. */
    karst_texture behind;    /**< A copy of the shaded ground. */
    karst_texture occluders; /**< See plant_occluders.wgsl. */
    WGPUBuffer specks;
    bool has_specks; /**< False when the picture is too large for a buffer of them. */
} karst_foliage_kit;

/** Destroy it even after a failure. */
karst_status karst_foliage_create(karst_foliage *foliage, karst_gpu *gpu, const karst_terrain *terrain,
                                  const karst_scatter_desc *given, karst_error *error);
void karst_foliage_destroy(karst_foliage *foliage, karst_gpu *gpu);

karst_status karst_foliage_kit_create(karst_foliage_kit *kit, karst_gpu *gpu, karst_error *error);
void karst_foliage_kit_destroy(karst_foliage_kit *kit, karst_gpu *gpu);

/** Makes the pipelines and the textures for the renderer's canvas, unless they are there. */
karst_status karst_foliage_kit_fit(karst_renderer *renderer, karst_error *error);

/** Does all of a frame that can fail. passes.c encodes what it chose. */
karst_status karst_foliage_prepare(karst_frame *frame, karst_error *error);

/** After a frame that was not submitted. */
void karst_foliage_forget(karst_foliage *foliage);

#endif
