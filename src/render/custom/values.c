#include "render/custom/values.h"

#include "core/base/maths.h"
#include "core/material/texture_sets.h"
#include "render/textures/upload.h"

#include <float.h>

/** The most that one of the user's textures takes; a larger one is halved. */
#define TEXTURE_BYTES ((uint64_t)512 << 20)

/** Where WGSL puts the uniform `index`. Past the last, the size of the block. */
static uint32_t uniform_offset(const karst_shader *shader, size_t index) {
    uint32_t offset = sizeof(karst_frame_values);
    for (size_t i = 0;; i++) {
        const uint32_t count = i < shader->uniform_count ? shader->uniforms[i].count : 4;
        const uint32_t alignment = count > 2 ? 16 : 4 * count;
        offset = (offset + alignment - 1) / alignment * alignment;
        if (i == index) {
            return offset;
        }
        offset += 4 * count;
    }
}

static void write_uniform(const karst_values *values, karst_gpu *gpu, const karst_shader_uniform *uniform,
                          const double *numbers) {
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
    const uint32_t offset = uniform_offset(values->shader, (size_t)(uniform - values->shader->uniforms));
    wgpuQueueWriteBuffer(gpu->queue, values->buffer, offset, &words, uniform->count * sizeof(float));
}

void karst_values_set_uniform(const karst_values *values, karst_gpu *gpu, const karst_uniform_value *value) {
    const karst_shader_uniform *uniform = karst_shader_find_uniform(values->shader, value->name);
    if (uniform) {
        write_uniform(values, gpu, uniform, value->numbers);
    }
}

karst_status karst_values_make_texture(karst_gpu *gpu, const karst_shader_texture *declared,
                                       const karst_texture_value *value, karst_texture *texture, karst_error *error) {
    static const uint8_t DEFAULTS[][4] = {[KARST_TEXTURE_WHITE] = {255, 255, 255, 255},
                                          [KARST_TEXTURE_BLACK] = {0, 0, 0, 255},
                                          [KARST_TEXTURE_TRANSPARENT] = {0, 0, 0, 0}};
    const karst_image unbound = {1, 1, 4, KARST_PIXEL_U8, DEFAULTS[declared->unbound]};
    const uint32_t count = value ? value->count : 1;
    karst_slice slices[KARST_MAX_TEXTURE_SETS];
    karst_slice_format format = {declared->srgb ? PACK_SRGB : PACK_LINEAR, 1, 1, true};
    for (uint32_t i = 0; i < count; i++) {
        const karst_image *image = value ? value->images[i] : NULL;
        KARST_TRY(karst_take_image(&image, error));
        slices[i] = (karst_slice){.image = image ? image : &unbound};
        karst_slice_make_room(&format, &slices[i]);
    }
    karst_slices_fit(&format, &count, 1, TEXTURE_BYTES);
    return karst_slices_upload(gpu, &format, slices, declared->array ? count : 0, texture, error);
}

static void bind(karst_values *values, karst_gpu *gpu) {
    karst_binding bindings[2 + KARST_MAX_SHADER_TEXTURES] = {{.buffer = values->buffer}, {.sampler = values->sampler}};
    for (size_t i = 0; i < values->shader->texture_count; i++) {
        bindings[2 + i].view = values->textures[i].view;
    }
    GPU_RELEASE(BindGroup, values->group);
    values->group = karst_bind_group(gpu, values->layout, bindings, 2 + values->shader->texture_count);
}

void karst_values_swap_texture(karst_values *values, karst_gpu *gpu, const karst_shader_texture *declared,
                               karst_texture *texture) {
    karst_texture *place = &values->textures[declared - values->shader->textures];
    const karst_texture old = *place;
    *place = *texture;
    *texture = old;
    bind(values, gpu);
}

karst_status karst_values_create(karst_values *values, karst_gpu *gpu, const karst_shader *shader,
                                 const karst_material_desc *material, karst_error *error) {
    *values = (karst_values){.shader = shader};
    KARST_TRY(karst_buffer_create(gpu, uniform_offset(shader, shader->uniform_count), WGPUBufferUsage_Uniform,
                                  &values->buffer, error));
    for (size_t i = 0; i < shader->uniform_count; i++) {
        write_uniform(values, gpu, &shader->uniforms[i], shader->uniforms[i].value);
    }
    for (uint32_t i = 0; i < material->uniform_count; i++) {
        karst_values_set_uniform(values, gpu, &material->uniforms[i]);
    }
    karst_binding_kind kinds[2 + KARST_MAX_SHADER_TEXTURES] = {BIND_UNIFORM, BIND_SAMPLER};
    for (size_t i = 0; i < shader->texture_count; i++) {
        const karst_shader_texture *declared = &shader->textures[i];
        const karst_texture_value *value = NULL;
        for (uint32_t at = 0; at < material->texture_count; at++) {
            value = strcmp(material->textures[at].name, declared->name) == 0 ? &material->textures[at] : value;
        }
        KARST_TRY(karst_values_make_texture(gpu, declared, value, &values->textures[i], error));
        kinds[2 + i] = declared->array ? BIND_TEXTURE_ARRAY : BIND_TEXTURE;
    }
    values->sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, true);
    values->layout = karst_bind_layout(gpu, kinds, 2 + shader->texture_count);
    bind(values, gpu);
    return KARST_OK;
}

void karst_values_destroy(karst_values *values, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, values->group);
    GPU_RELEASE(BindGroupLayout, values->layout);
    GPU_RELEASE(Sampler, values->sampler);
    karst_buffer_destroy(gpu, &values->buffer);
    for (size_t i = 0; i < KARST_MAX_SHADER_TEXTURES; i++) {
        karst_texture_destroy(gpu, &values->textures[i]);
    }
}
