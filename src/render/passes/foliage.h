/**
 * Draws a scene's scatter over the shaded ground.
 *
 * Meshes and impostors are rasterised into one small texel a sample, and lit once a pixel afterwards, so the many
 * leaves that are drawn over cost little. The hardware rasterises only what is large on screen, and compute shaders
 * the rest: see plant_splat.wgsl. Culling drops what the ground or the nearest plants hide.
 */
#ifndef KARST_RENDER_PASSES_FOLIAGE_H
#define KARST_RENDER_PASSES_FOLIAGE_H

#include "render/foliage/batch.h"
#include "render/frame/camera.h"
#include "render/frame/canvas.h"
#include "render/frame/frame.h"

#define LEAVES_FORMAT WGPUTextureFormat_RGBA16Uint
#define CANOPY_FORMAT WGPUTextureFormat_Depth16Unorm

enum { OCCLUDER_BLOCK = OCCLUDER_SQUARE * OCCLUDER_SQUARE };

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

/** What outlasts a scene. Start from all zero; most of it is made on first use. */
typedef struct karst_foliage_resources {
    karst_texture no_canopy;
    WGPUSampler sampler;
    splat_limits splat_limits;
    karst_canvas_desc fitted;
    karst_texture leaves;    /**< The samples that the hardware rasteriser writes. */
    karst_texture occluders; /**< See plant_occluders.wgsl. */
    WGPUBuffer splats;       /**< Those that the compute rasteriser writes. */
    WGPUBuffer queue;        /**< Its large triangles: PlantQueue in plant_splat.wgsl. */
    bool has_splats;         /**< False when the picture is too large for a buffer of them. */
} karst_foliage_resources;

/** Destroy it even after a failure. */
karst_status karst_foliage_create(karst_foliage *foliage, karst_gpu *gpu, const karst_terrain *terrain,
                                  const karst_scatter_desc *given, karst_error *error);
void karst_foliage_destroy(karst_foliage *foliage, karst_gpu *gpu);

karst_status karst_foliage_resources_create(karst_foliage_resources *resources, karst_gpu *gpu, karst_error *error);
void karst_foliage_resources_destroy(karst_foliage_resources *resources, karst_gpu *gpu);

/** Makes the textures for a canvas, unless they are there. */
karst_status karst_foliage_resources_fit(karst_foliage_resources *resources, karst_gpu *gpu, karst_canvas_desc canvas,
                                         karst_error *error);

/** Does all of a frame that can fail. foliage_encoding.c encodes what it chose. */
karst_status karst_foliage_prepare(karst_frame *frame, karst_error *error);

/** After a frame that was not submitted. */
void karst_foliage_forget(karst_foliage *foliage);

#endif
