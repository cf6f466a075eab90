#include "wgsl/generate/values.h"

#include "core/base/maths.h"
#include "core/material/texture_sets.h"

#include <float.h>

/** The most that one of the user's textures takes; a larger one is halved. */
#define TEXTURE_BYTES ((uint64_t)512 << 20)

/** Where WGSL puts the uniform `index`. Past the last, the size of the block. */
static uint32_t uniform_offset(const karst_shader *shader, size_t index) {
    uint32_t offset = sizeof(karst_frame_values);
    for (size_t i = 0;; i++) {
        const uint32_t count = i < shader->uniform_count ? shader->uniforms[i].count : 4;
        const uint32_t alignment = count > 2 ? 16 : count == 2 ? 8 : 4;
        offset = (offset + alignment - 1) / alignment * alignment;
        if (i == index) {
            return offset;
        }
        offset += 4 * count;
    }
}

uint32_t karst_uniform_block_size(const karst_shader *shader) {
    return uniform_offset(shader, shader->uniform_count);
}

static void write_uniform(const karst_shader *shader, const karst_shader_uniform *uniform, const double *numbers,
                          uint8_t *block) {
    union {
        float floats[16];
        uint32_t whole;
    } words;
    for (uint32_t i = 0; i < uniform->count; i++) {
        const double number = uniform->color && i < 3 ? karst_srgb_to_linear(numbers[i]) : numbers[i];
        words.floats[i] = (float)clamp_double(number, -FLT_MAX, FLT_MAX);
    }
    if (uniform->type == KARST_UNIFORM_U32 || uniform->type == KARST_UNIFORM_I32) {
        words.whole = (uint32_t)(int64_t)clamp_double(numbers[0], INT32_MIN, UINT32_MAX);
    }
    memcpy(block + uniform_offset(shader, (size_t)(uniform - shader->uniforms)), &words,
           uniform->count * sizeof(float));
}

void karst_uniform_block_set(const karst_shader *shader, const karst_uniform_value *value, void *block) {
    const karst_shader_uniform *uniform = karst_shader_find_uniform(shader, value->name);
    if (uniform) {
        write_uniform(shader, uniform, value->numbers, block);
    }
}

void karst_uniform_block_fill(const karst_shader *shader, const karst_material_desc *material, void *block) {
    for (size_t i = 0; i < shader->uniform_count; i++) {
        write_uniform(shader, &shader->uniforms[i], shader->uniforms[i].value, block);
    }
    for (uint32_t i = 0; i < material->uniform_count; i++) {
        karst_uniform_block_set(shader, &material->uniforms[i], block);
    }
}

const karst_texture_value *karst_find_texture_value(const karst_material_desc *material, const char *name) {
    for (uint32_t i = material->texture_count; i > 0; i--) {
        if (strcmp(material->textures[i - 1].name, name) == 0) {
            return &material->textures[i - 1];
        }
    }
    return NULL;
}

karst_status karst_list_texture_value(const karst_shader_texture *declared, const karst_texture_value *value,
                                      karst_slice_list *list, karst_error *error) {
    static const karst_image UNBOUND[] = {[KARST_TEXTURE_WHITE] = {1, 1, 4, KARST_PIXEL_U8, "\xFF\xFF\xFF\xFF"},
                                          [KARST_TEXTURE_BLACK] = {1, 1, 4, KARST_PIXEL_U8, "\0\0\0\xFF"},
                                          [KARST_TEXTURE_TRANSPARENT] = {1, 1, 4, KARST_PIXEL_U8, "\0\0\0\0"}};
    list->format = (karst_slice_format){declared->srgb ? PACK_SRGB : PACK_LINEAR, 1, 1, true};
    list->is_array = declared->array;
    list->count = value ? value->count : 1;
    for (uint32_t i = 0; i < list->count; i++) {
        const karst_image *image = value ? value->images[i] : NULL;
        KARST_TRY(karst_take_image(&image, error));
        list->slices[i] = (karst_slice){.image = image ? image : &UNBOUND[declared->unbound]};
        karst_slice_make_room(&list->format, &list->slices[i]);
    }
    karst_slices_fit(&list->format, &list->count, 1, TEXTURE_BYTES);
    return KARST_OK;
}
