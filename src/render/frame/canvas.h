/** The textures that a frame passes through on its way to the target. */
#ifndef KARST_RENDER_FRAME_CANVAS_H
#define KARST_RENDER_FRAME_CANVAS_H

#include "render/frame/programs.h"

typedef struct karst_canvas_desc {
    uint32_t width, height, sample_count;
    bool lit, water, inland_water, transparent, own_picture; /**< Whether it has the textures for each. */
} karst_canvas_desc;

/** Start from all zero. */
typedef struct karst_canvas {
    karst_canvas_desc desc;
    karst_texture depth, lit; /**< From the geometry pass. `lit` has alpha 0 where it left the shading undone. */
    karst_texture finished, distance; /**< From the shade pass: linear, premultiplied colour; metres ahead, or 0. */
    karst_texture spare;              /**< What later passes write, in turn with `finished`. */
    karst_texture scratch;            /**< A float a pixel, for use within a pass. */
    karst_texture water_beds;         /**< See shade.wgsl. */
    karst_texture water_samples;      /**< See water_samples.wgsl. Without lakes or rivers it is one texel. */
    karst_texture transparent;        /**< What the transparent step drew, premultiplied. */
    karst_texture picture;            /**< The target, when the host has none. */
    WGPUBuffer water_coverage;        /**< See water_mesh.wgsl. */
    bool drawn;
} karst_canvas;

/** Remakes the textures unless they fit. `lit` and `transparent` stay when no longer needed. On failure there are none.
 */
karst_status karst_canvas_fit(karst_canvas *canvas, karst_gpu *gpu, karst_canvas_desc desc, karst_error *error);
void karst_canvas_destroy(karst_canvas *canvas, karst_gpu *gpu);

#endif
