/** The shaders of one material, checked against each other and against the values that it gives them. */
#ifndef KARST_WGSL_CONTRACT_MATERIAL_H
#define KARST_WGSL_CONTRACT_MATERIAL_H

#include "wgsl/contract/shader.h"

#define KARST_CODE_SHADER_UNSUITED "KST-0601"
#define KARST_CODE_SHADER_VALUE "KST-0602"

/** What WebGPU's default limits leave to one file, beside Karst's own. */
enum { KARST_MAX_SHADER_TEXTURES = 7, KARST_MAX_SHADER_UNIFORMS = 256 };

typedef struct karst_shader_set {
    /** In the order in which they run: a surface or whole shader, if any, and then the post files. */
    karst_shader *shaders[1 + KARST_MAX_POST_SHADERS];
    uint32_t count;
} karst_shader_set;

/** `material` has been through KARST_READ_DESC. Release the set even after a failure. */
karst_status karst_shader_set_read(karst_shader_set *set, const karst_host *host, const karst_material_desc *material,
                                   karst_error *error);
void karst_shader_set_release(karst_shader_set *set);

/** Each passes when some shader declares the name, and the value suits all that do. */
karst_status karst_shader_set_check_uniform(const karst_shader_set *set, const karst_uniform_value *value,
                                            karst_error *error);
karst_status karst_shader_set_check_texture(const karst_shader_set *set, const karst_texture_value *value,
                                            karst_error *error);

/** Each is NULL when the shader does not declare the name. */
const karst_shader_uniform *karst_shader_find_uniform(const karst_shader *shader, const char *name);
const karst_shader_texture *karst_shader_find_texture(const karst_shader *shader, const char *name);

#endif
