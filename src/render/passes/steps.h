/** The three steps in which actors and the host draw: into the shadow maps, opaque, and transparent. */
#ifndef KARST_RENDER_PASSES_STEPS_H
#define KARST_RENDER_PASSES_STEPS_H

#include "render/frame/frame.h"

/** Start from all zero. The maps are made on first use. */
typedef struct karst_steps {
    karst_light_library library;
    karst_texture shadows;
    WGPUTextureView shadow_layers[ACTOR_MAPS];
    WGPUBuffer shadow_uniforms[ACTOR_MAPS]; /**< The frame's, with a map's matrix in place of the eye's. */
} karst_steps;

/** Makes the host's library. */
karst_status karst_steps_create(karst_steps *steps, karst_gpu *gpu, karst_error *error);
void karst_steps_destroy(karst_steps *steps, karst_gpu *gpu);

/** Whether the frame may draw anything in a step, which decides the canvas's textures. */
bool karst_frame_may_use_step(const karst_frame *frame, karst_step_kind kind);

#endif
