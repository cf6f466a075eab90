/** The bytes and images behind the uniforms and textures that a user's shader declares. */
#ifndef KARST_WGSL_GENERATE_VALUES_H
#define KARST_WGSL_GENERATE_VALUES_H

#include "core/material/slice.h"
#include "wgsl/contract/material.h"

/** How every block of uniforms starts: karst_wgsl_post_names. */
typedef struct karst_frame_values {
    float screen_size[2], time, unscaled_time, delta_time;
} karst_frame_values;

/** Bytes in KarstUniforms, as source.c declares it: a multiple of 16. */
uint32_t karst_uniform_block_size(const karst_shader *shader);

/** Writes the material's values into a block, and the defaults of the rest. */
void karst_uniform_block_fill(const karst_shader *shader, const karst_material_desc *material, void *block);

/** Does nothing unless the shader declares it. */
void karst_uniform_block_set(const karst_shader *shader, const karst_uniform_value *value, void *block);

/** The last that the material gives for a name, or NULL. */
const karst_texture_value *karst_find_texture_value(const karst_material_desc *material, const char *name);

/** `value` may be NULL, for the default. */
karst_status karst_list_texture_value(const karst_shader_texture *declared, const karst_texture_value *value,
                                      karst_slice_list *list, karst_error *error);

#endif
