#include "wgsl/contract/material.h"

#include "core/base/desc.h"

#include <float.h>
#include <math.h>

const karst_shader_uniform *karst_shader_find_uniform(const karst_shader *shader, const char *name) {
    for (size_t i = 0; i < shader->uniform_count; i++) {
        if (strcmp(shader->uniforms[i].name, name) == 0) {
            return &shader->uniforms[i];
        }
    }
    return NULL;
}

const karst_shader_texture *karst_shader_find_texture(const karst_shader *shader, const char *name) {
    for (size_t i = 0; i < shader->texture_count; i++) {
        if (strcmp(shader->textures[i].name, name) == 0) {
            return &shader->textures[i];
        }
    }
    return NULL;
}

static karst_status unsuited(const karst_shader *shader, uint32_t line, const char *message, karst_error *error) {
    return KARST_FAIL_IN_FILE(error, shader->tree.source.file, line, KARST_INVALID, KARST_CODE_SHADER_UNSUITED, "%s",
                              message);
}

/** GPU compilers recurse along chains of operators, branches and calls, and would overflow their stacks. */
static karst_status check_size(const karst_shader *shader, karst_error *error) {
    enum { MOST_TOKENS = 40000, MOST_PARTS = 2000, MOST_ELSES = 1000 };
    const wgsl_tree *tree = &shader->tree;
    if (tree->token_count > MOST_TOKENS) {
        return unsuited(shader, tree->tokens[MOST_TOKENS].line,
                        "here the file passes the limit of 40,000 tokens for a material; put tables in a texture",
                        error);
    }
    for (uint32_t i = 0, elses = 0; i < tree->token_count; i++) {
        if (tree->tokens[i].kind == TOKEN_ELSE && ++elses > MOST_ELSES) {
            return unsuited(shader, tree->tokens[i].line, "this else is past the limit of 1,000; use switch", error);
        }
    }
    for (uint32_t i = 1; i < tree->node_count; i++) {
        const wgsl_node *node = &tree->nodes[i];
        if ((node->kind == NODE_OPERATOR || node->kind == NODE_MEMBER) && i - node->first > MOST_PARTS) {
            return unsuited(shader, node_line(tree, i),
                            "this expression is past the limit of 2,000 parts; name some of them with let or const",
                            error);
        }
    }
    return KARST_OK;
}

/** What the contract allows, but a terrain cannot give. */
static karst_status check_suits_terrain(const karst_shader *shader, bool as_post, karst_error *error) {
    const bool whole = shader->form == KARST_SHADER_WHOLE;
    if (as_post && shader->form != KARST_SHADER_POST) {
        return unsuited(shader, shader->form_line, "this is not a post file; name it as the material's shader", error);
    }
    if (whole && shader->include_line == 0) {
        return unsuited(shader, shader->form_line,
                        "a terrain has no vertex buffers; add \"// @karst include terrain\", and call "
                        "karst_terrain_vertex() in mainVertex",
                        error);
    }
    if (whole && shader->storage_line != 0) {
        return unsuited(shader, shader->storage_line, "a material has no storage buffers; use a texture", error);
    }
    if (whole && shader->states[STATE_BLEND].choice != BLEND_OPAQUE) {
        return unsuited(shader, shader->states[STATE_BLEND].line, "terrain is opaque; remove this blend", error);
    }
    for (int state = STATE_DEPTH_WRITE; whole && state <= STATE_DEPTH_TEST; state++) {
        if (shader->states[state].choice == SWITCH_OFF) {
            return unsuited(shader, shader->states[state].line,
                            "terrain always tests and writes depth; remove this setting", error);
        }
    }
    if (shader->texture_count > KARST_MAX_SHADER_TEXTURES) {
        return unsuited(shader, shader->textures[KARST_MAX_SHADER_TEXTURES].line,
                        "this texture is past the limit of 7 in a file; put some in an array", error);
    }
    if (shader->uniform_count > KARST_MAX_SHADER_UNIFORMS) {
        return unsuited(shader, shader->uniforms[KARST_MAX_SHADER_UNIFORMS].line,
                        "this uniform is past the limit of 256 in a file; put some in a texture", error);
    }
    return check_size(shader, error);
}

/** `return BAD_VALUE(error, "uniforms", name, format, ...)`. */
#define BAD_VALUE(error, key, name, ...)                                                                               \
    (karst_error_set(error, KARST_INVALID, KARST_CODE_SHADER_VALUE, __VA_ARGS__),                                      \
     karst_error_set_pointer(error, "/material/%s/%s", key, name), KARST_INVALID)

static bool fits_type(double number, karst_uniform_type type) {
    if (type == KARST_UNIFORM_U32 || type == KARST_UNIFORM_I32) {
        const double lowest = type == KARST_UNIFORM_U32 ? 0 : INT32_MIN;
        return number == floor(number) && number >= lowest && number <= lowest + UINT32_MAX;
    }
    return fabs(number) <= FLT_MAX;
}

karst_status karst_shader_set_check_uniform(const karst_shader_set *set, const karst_uniform_value *value,
                                            karst_error *error) {
    const char *name = value && value->name ? value->name : "";
    bool declared = false;
    for (uint32_t i = 0; value && i < set->count; i++) {
        const karst_shader_uniform *uniform = karst_shader_find_uniform(set->shaders[i], name);
        if (!uniform) {
            continue;
        }
        declared = true;
        const char *type = karst_wgsl_uniform_types[uniform->type];
        if (value->count != uniform->count) {
            return BAD_VALUE(error, "uniforms", name, "\"%s\" is of type %s, so give %u number%s, not %u", name, type,
                             (unsigned)uniform->count, uniform->count == 1 ? "" : "s", (unsigned)value->count);
        }
        for (uint32_t at = 0; at < value->count; at++) {
            if (!fits_type(value->numbers[at], uniform->type)) {
                return BAD_VALUE(error, "uniforms", name, "\"%s\" is of type %s, which cannot hold %g", name, type,
                                 value->numbers[at]);
            }
        }
    }
    return declared ? KARST_OK
                    : BAD_VALUE(error, "uniforms", name,
                                "no shader of the material declares a uniform \"%s\"; check the spelling", name);
}

karst_status karst_shader_set_check_texture(const karst_shader_set *set, const karst_texture_value *value,
                                            karst_error *error) {
    const char *name = value && value->name ? value->name : "";
    bool declared = false;
    for (uint32_t i = 0; value && i < set->count; i++) {
        const karst_shader_texture *texture = karst_shader_find_texture(set->shaders[i], name);
        declared |= texture != NULL;
        if (texture && (!value->images || value->count < 1 || value->count > (texture->array ? 256U : 1U))) {
            return BAD_VALUE(error, "textures", name, "\"%s\" takes %s, not %u", name,
                             texture->array ? "1 to 256 images" : "one image, as it is no array",
                             value->images ? (unsigned)value->count : 0);
        }
    }
    return declared ? KARST_OK
                    : BAD_VALUE(error, "textures", name,
                                "no shader of the material declares a texture \"%s\"; check the spelling", name);
}

static karst_status add_shader(karst_shader_set *set, const karst_host *host, const karst_wgsl_source *source,
                               bool as_post, karst_error *error) {
    KARST_TRY(karst_shader_create(source, host, &set->shaders[set->count], error));
    return check_suits_terrain(set->shaders[set->count++], as_post, error);
}

karst_status karst_shader_set_read(karst_shader_set *set, const karst_host *host, const karst_material_desc *material,
                                   karst_error *error) {
    set->count = 0;
    if (material->post_count > KARST_MAX_POST_SHADERS) {
        return KARST_FAIL_LIMIT(error, "%u post files are past the limit of %d", (unsigned)material->post_count,
                                KARST_MAX_POST_SHADERS);
    }
    if ((material->post_count > 0 && !material->posts) || (material->uniform_count > 0 && !material->uniforms) ||
        (material->texture_count > 0 && !material->textures)) {
        return KARST_FAIL_ARGUMENT(error, "the material counts posts, uniforms or textures that it does not point to");
    }
    if (material->shader) {
        KARST_TRY(add_shader(set, host, material->shader, false, error));
    }
    for (uint32_t i = 0; i < material->post_count; i++) {
        KARST_TRY(add_shader(set, host, &material->posts[i], true, error));
    }
    for (uint32_t i = 0; i < material->uniform_count; i++) {
        KARST_TRY(karst_shader_set_check_uniform(set, &material->uniforms[i], error));
    }
    for (uint32_t i = 0; i < material->texture_count; i++) {
        KARST_TRY(karst_shader_set_check_texture(set, &material->textures[i], error));
    }
    return KARST_OK;
}

void karst_shader_set_release(karst_shader_set *set) {
    while (set->count > 0) {
        karst_shader_destroy(set->shaders[--set->count]);
    }
}

karst_status karst_material_check_shaders(const karst_material_desc *material, const karst_host *host,
                                          karst_error *error) {
    karst_material_desc full;
    KARST_TRY(KARST_READ_DESC(karst_material_desc, &full, material, error));
    karst_shader_set set;
    const karst_status status = karst_shader_set_read(&set, host, &full, error);
    karst_shader_set_release(&set);
    return status;
}
