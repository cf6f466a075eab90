/** The uniforms and textures that one of the user's shaders declares, as a bind group. */
#ifndef KARST_RENDER_CUSTOM_VALUES_H
#define KARST_RENDER_CUSTOM_VALUES_H

#include "render/gpu/resources.h"
#include "wgsl/generate/values.h"

typedef struct karst_values {
    const karst_shader *shader;
    uint8_t *block; /**< A copy of what `buffer` holds. */
    WGPUBuffer buffer;
    WGPUSampler sampler;
    karst_texture textures[KARST_MAX_SHADER_TEXTURES];
    WGPUBindGroupLayout layout;
    WGPUBindGroup group;
} karst_values;

/** With the material's values, which are checked, or else the defaults. Destroy them even after a failure. */
karst_status karst_values_create(karst_values *values, karst_gpu *gpu, const karst_shader *shader,
                                 const karst_material_desc *material, karst_error *error);
void karst_values_destroy(karst_values *values, karst_gpu *gpu);

/** Does nothing unless the shader declares it. */
void karst_values_set_uniform(const karst_values *values, karst_gpu *gpu, const karst_uniform_value *value);

/** `value` may be NULL, for the default. Destroy the texture even after a failure. */
karst_status karst_values_make_texture(karst_gpu *gpu, const karst_shader_texture *declared,
                                       const karst_texture_value *value, karst_texture *texture, karst_error *error);

/** Takes over `texture`, and leaves the old one there. */
void karst_values_swap_texture(karst_values *values, karst_gpu *gpu, const karst_shader_texture *declared,
                               karst_texture *texture);

#endif
