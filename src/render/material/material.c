#include "render/material/material.h"

#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/material/settings.h"
#include "render/gpu/upload.h"

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_UNIFORM, BIND_STORAGE, BIND_TEXTURE_ARRAY, BIND_TEXTURE_ARRAY,
                                               BIND_TEXTURE, BIND_VOLUME,  BIND_SAMPLER,       BIND_SAMPLER,
                                               BIND_SAMPLER, BIND_UNIFORM};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

typedef struct texture_owner {
    karst_material *material;
    karst_gpu *gpu;
} texture_owner;

static karst_status make_texture(void *user, karst_material_texture which, karst_slice_list *list, karst_error *error) {
    const texture_owner *owner = user;
    return karst_slices_upload(owner->gpu, list, &owner->material->textures[which], error);
}

static karst_status create_variation_noise(karst_gpu *gpu, karst_texture *volume, karst_error *error) {
    const karst_texture_desc desc = {.width = VARIATION_SIDE,
                                     .height = VARIATION_SIDE,
                                     .depth = VARIATION_SIDE,
                                     .format = WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, volume, error));
    uint8_t *texels = karst_allocate(&gpu->host, VARIATION_BYTES, 1);
    const bool filled = texels && karst_variation_fill(&gpu->host, texels);
    for (uint32_t z = 0; filled && z < VARIATION_SIDE; z++) {
        karst_gpu_write_texture(gpu, volume->texture, 0, z, VARIATION_SIDE, VARIATION_SIDE, 4,
                                texels + (size_t)z * (VARIATION_BYTES / VARIATION_SIDE));
    }
    karst_release(&gpu->host, texels);
    return filled ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static void bind(karst_material *material, karst_gpu *gpu, WGPUBindGroupLayout layout) {
    WGPUSampler samplers[] = {
        karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, FILTER_ANISOTROPIC),
        karst_sampler_create(gpu, WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge, FILTER_ANISOTROPIC),
        karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, FILTER_TRILINEAR)};
    const karst_effect *custom = ground_effect(&material->effects);
    const karst_binding bindings[] = {{.buffer = material->buffer},
                                      {.buffer = material->layer_table},
                                      {.view = material->textures[TEXTURE_LAYER_COLORS].view},
                                      {.view = material->textures[TEXTURE_LAYER_DETAILS].view},
                                      {.view = material->textures[TEXTURE_COLOR_MAP].view},
                                      {.view = material->variation_noise.view},
                                      {.sampler = samplers[0]},
                                      {.sampler = samplers[1]},
                                      {.sampler = samplers[2]},
                                      {.buffer = custom ? custom->values.buffer : material->buffer}};
    material->group = karst_bind_group(gpu, layout, bindings, ARRAY_COUNT(bindings));
    for (size_t i = 0; i < ARRAY_COUNT(samplers); i++) {
        GPU_RELEASE(Sampler, samplers[i]);
    }
}

karst_status karst_material_create(karst_material *material, karst_gpu *gpu, const karst_layouts *layouts,
                                   const karst_material_desc *given, uint32_t layer_count, karst_error *error) {
    *material = (karst_material){.layer_count = layer_count};
    karst_material_desc desc;
    KARST_TRY(karst_read_material(&desc, given, layer_count, error));
    // Shaders come first: a mistake in one is the likeliest failure, and the quickest to find.
    KARST_TRY(karst_effects_create(&material->effects, gpu, layouts, &desc, error));
    KARST_TRY(karst_material_tables_create(&material->tables, &desc, &gpu->host, make_texture,
                                           &(texture_owner){material, gpu}, error));
    KARST_TRY(create_variation_noise(gpu, &material->variation_noise, error));
    KARST_TRY(
        karst_buffer_create(gpu, sizeof(karst_material_uniforms), WGPUBufferUsage_Uniform, &material->buffer, error));
    KARST_TRY(karst_buffer_create(gpu, layer_count * sizeof(karst_layer_rows), WGPUBufferUsage_Storage,
                                  &material->layer_table, error));
    bind(material, gpu, layouts->material);
    return KARST_OK;
}

void karst_material_destroy(karst_material *material, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, material->group);
    karst_buffer_destroy(gpu, &material->buffer);
    karst_buffer_destroy(gpu, &material->layer_table);
    karst_buffer_destroy(gpu, &material->relief_positions);
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++) {
        karst_texture_destroy(gpu, &material->textures[i]);
    }
    karst_texture_destroy(gpu, &material->variation_noise);
    karst_material_tables_destroy(&material->tables, &gpu->host);
    karst_effects_destroy(&material->effects, gpu);
}

void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye) {
    karst_material_tables *tables = &material->tables;
    karst_material_tables_place(tables, eye);
    wgpuQueueWriteBuffer(gpu->queue, material->buffer, 0, &tables->uniforms, sizeof tables->uniforms);
    wgpuQueueWriteBuffer(gpu->queue, material->layer_table, 0, tables->layers,
                         tables->layer_count * sizeof *tables->layers);
}

double karst_material_far_distance(const karst_material *material, double reach, double focal_pixels) {
    return max_double(0.375 * reach, material->tables.uniforms.largest_repeat * focal_pixels / 60);
}
