/** The user's shaders, compiled: one that draws the ground, if any, and the post files. */
#ifndef KARST_RENDER_CUSTOM_EFFECTS_H
#define KARST_RENDER_CUSTOM_EFFECTS_H

#include "render/custom/values.h"
#include "render/frame/programs.h"

/** The bind group of a ground shader's values. */
enum { GROUND_VALUES_GROUP = 3 };

typedef struct karst_effect {
    karst_values values;
    WGPURenderPipeline pipelines[2];      /**< Without and, for the ground, with multisampling. */
    WGPURenderPipeline cave_pipelines[2]; /**< NULL when it leaves caves to the built-in material. */
} karst_effect;

typedef struct karst_effects {
    karst_shader_set set;
    karst_effect each[1 + KARST_MAX_POST_SHADERS]; /**< In the set's order. */
    uint32_t first_post;                           /**< 1 when the first draws the ground. */
    WGPUBindGroupLayout input_layout;              /**< Of what a post file reads. */
    /** Has hooks when a surface file can run in the shade pass: once a pixel, and far faster. */
    karst_programs hooked;
    bool has_relief; /**< When no layer has relief, its code is left out, so a shader compiles sooner. */
    double last_time;
} karst_effects;

/** Destroy them even after a failure. */
karst_status karst_effects_create(karst_effects *effects, karst_gpu *gpu, const karst_layouts *layouts,
                                  const karst_material_desc *material, karst_error *error);
void karst_effects_destroy(karst_effects *effects, karst_gpu *gpu);

/** NULL when the built-in material draws the ground. */
static inline const karst_effect *ground_effect(const karst_effects *effects) {
    return effects->first_post > 0 ? &effects->each[0] : NULL;
}

static inline bool has_post_effects(const karst_effects *effects) {
    return effects->set.count > effects->first_post;
}

/** Before each frame. */
void karst_effects_prepare(karst_effects *effects, karst_gpu *gpu, const karst_target *target, double time);

/** Runs the post files from `frame` to `spare` and back again. Returns whichever has the result. */
WGPUTextureView karst_effects_run_posts(const karst_effects *effects, karst_gpu *gpu, WGPUCommandEncoder encoder,
                                        WGPUSampler sampler, WGPUTextureView frame, WGPUTextureView spare);

#endif
