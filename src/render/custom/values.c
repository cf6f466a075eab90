#include "render/custom/values.h"

#include "core/base/host.h"
#include "render/gpu/upload.h"

/** The first bytes are the frame's, which karst_effects_prepare() writes. */
static void upload_uniforms(const karst_values *values, karst_gpu *gpu) {
    const size_t first = sizeof(karst_frame_values);
    wgpuQueueWriteBuffer(gpu->queue, values->buffer, first, values->block + first,
                         karst_uniform_block_size(values->shader) - first);
}

void karst_values_set_uniform(const karst_values *values, karst_gpu *gpu, const karst_uniform_value *value) {
    karst_uniform_block_set(values->shader, value, values->block);
    upload_uniforms(values, gpu);
}

karst_status karst_values_make_texture(karst_gpu *gpu, const karst_shader_texture *declared,
                                       const karst_texture_value *value, karst_texture *texture, karst_error *error) {
    karst_slice_list list;
    KARST_TRY(karst_list_texture_value(declared, value, &list, error));
    return karst_slices_upload(gpu, &list, texture, error);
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
    const uint32_t size = karst_uniform_block_size(shader);
    *values = (karst_values){.shader = shader, .block = karst_allocate_zeroed(&gpu->host, size, 1)};
    if (!values->block) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_buffer_create(gpu, size, WGPUBufferUsage_Uniform, &values->buffer, error));
    karst_uniform_block_fill(shader, material, values->block);
    upload_uniforms(values, gpu);
    karst_binding_kind kinds[2 + KARST_MAX_SHADER_TEXTURES] = {BIND_UNIFORM, BIND_SAMPLER};
    for (size_t i = 0; i < shader->texture_count; i++) {
        const karst_shader_texture *declared = &shader->textures[i];
        const karst_texture_value *value = karst_find_texture_value(material, declared->name);
        KARST_TRY(karst_values_make_texture(gpu, declared, value, &values->textures[i], error));
        kinds[2 + i] = declared->array ? BIND_TEXTURE_ARRAY : BIND_TEXTURE;
    }
    values->sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, FILTER_ANISOTROPIC);
    values->layout = karst_bind_layout(gpu, kinds, 2 + shader->texture_count);
    bind(values, gpu);
    return KARST_OK;
}

void karst_values_destroy(karst_values *values, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, values->group);
    GPU_RELEASE(BindGroupLayout, values->layout);
    GPU_RELEASE(Sampler, values->sampler);
    karst_buffer_destroy(gpu, &values->buffer);
    karst_release(&gpu->host, values->block);
    for (size_t i = 0; i < KARST_MAX_SHADER_TEXTURES; i++) {
        karst_texture_destroy(gpu, &values->textures[i]);
    }
}
