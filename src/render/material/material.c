#include "render/material/material.h"

#include "core/base/maths.h"
#include "render/material/settings.h"
#include "render/textures/upload.h"

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_UNIFORM, BIND_STORAGE, BIND_TEXTURE_ARRAY, BIND_TEXTURE_ARRAY,
                                               BIND_TEXTURE, BIND_VOLUME,  BIND_SAMPLER,       BIND_SAMPLER,
                                               BIND_SAMPLER, BIND_UNIFORM};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

static karst_status create_color_map(karst_material *material, karst_gpu *gpu, const karst_material_desc *desc,
                                     karst_error *error) {
    karst_color_map_desc map;
    KARST_TRY(karst_read_color_map(&map, desc, error));
    material->uniforms.color_map_mode = map.mode;
    material->uniforms.color_map_strength = map.image ? (float)map.strength : 0;
    material->uniforms.color_map_start = (float)map.distance.low;
    material->uniforms.color_map_fade = (float)(1 / max_double(map.distance.high - map.distance.low, 1e-6));
    karst_slice slice = {.image = map.image, .flip_rows = map.flip_rows};
    karst_slice_format format = {PACK_SRGB, 1, 1, false};
    karst_slice_make_room(&format, &slice);
    return karst_slices_upload(gpu, &format, &slice, 0, &material->color_map, error);
}

static void bind(karst_material *material, karst_gpu *gpu, WGPUBindGroupLayout layout) {
    WGPUSampler samplers[] = {karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, true),
                              karst_sampler_create(gpu, WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge, true),
                              karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, false)};
    const karst_effect *custom = ground_effect(&material->effects);
    const karst_binding bindings[] = {{.buffer = material->buffer},
                                      {.buffer = material->layers.table},
                                      {.view = material->layers.colors.view},
                                      {.view = material->layers.details.view},
                                      {.view = material->color_map.view},
                                      {.view = material->patch_volume.view},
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
    KARST_TRY(karst_layers_create(&material->layers, gpu, &desc, error));
    KARST_TRY(create_color_map(material, gpu, &desc, error));
    KARST_TRY(karst_patches_create(gpu, &material->patch_volume, error));
    KARST_TRY(karst_buffer_create(gpu, sizeof material->uniforms, WGPUBufferUsage_Uniform, &material->buffer, error));
    material->variation_scale = desc.variation_scale;
    material->uniforms.metallic = (float)desc.metallic;
    material->uniforms.height_blend = material->layers.has_heights ? (float)desc.height_blend : 0;
    material->uniforms.largest_repeat = (float)material->layers.largest_repeat;
    material->uniforms.has_patches = desc.variation > 0;
    bind(material, gpu, layouts->material);
    return KARST_OK;
}

void karst_material_destroy(karst_material *material, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, material->group);
    karst_buffer_destroy(gpu, &material->buffer);
    karst_texture_destroy(gpu, &material->color_map);
    karst_texture_destroy(gpu, &material->patch_volume);
    karst_layers_destroy(&material->layers, gpu);
    karst_effects_destroy(&material->effects, gpu);
}

void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye) {
    karst_layers_anchor(&material->layers, gpu, eye);
    karst_patches_place(material->uniforms.patches, material->variation_scale, eye);
    wgpuQueueWriteBuffer(gpu->queue, material->buffer, 0, &material->uniforms, sizeof material->uniforms);
}

double karst_material_far_distance(const karst_material *material, double reach, double focal_pixels) {
    return max_double(0.375 * reach, material->layers.largest_repeat * focal_pixels / 60);
}
