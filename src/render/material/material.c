#include "render/material/material.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/pixels.h"

#include <string.h>

enum { LARGEST_SIDE = 1024 };

/** KarstLayer in material.wgsl. */
typedef struct karst_layer_uniforms {
    float color[3], repeats;
    float eye_phase[3];
    uint32_t triplanar;
    float roughness, metallic, padding[2];
} layer_uniforms;

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_STORAGE, BIND_TEXTURE_ARRAY, BIND_TEXTURE_ARRAY, BIND_SAMPLER};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

static void upload_image(karst_gpu *gpu, WGPUTexture texture, uint32_t layer, const karst_image *image,
                         const uint8_t absent[4], uint8_t (*rgba)[4]) {
    uint32_t side = wgpuTextureGetWidth(texture);
    const bool usable = image && karst_image_is_usable(image);
    for (uint32_t i = 0; i < side * side; i++) {
        if (usable) {
            karst_image_rgba(image, i % side * image->width / side, i / side * image->height / side, 255, rgba[i]);
        } else {
            memcpy(rgba[i], absent, 4);
        }
    }
    for (uint32_t level = 0; side > 0; level++, side /= 2) {
        karst_gpu_write_texture(gpu, texture, level, layer, side, side, 4, rgba);
        karst_halve_rgba(rgba[0], side);
    }
}

static karst_status upload_layers(karst_material *material, karst_gpu *gpu, const karst_layer_desc *layers,
                                  karst_error *error) {
    uint32_t side = 1;
    for (uint32_t i = 0; i < 2 * material->layer_count; i++) {
        const karst_image *image = i % 2 ? layers[i / 2].normal : layers[i / 2].albedo;
        while (image && karst_image_is_usable(image) && side < image->width && side < LARGEST_SIDE) {
            side *= 2;
        }
    }
    karst_texture_desc desc = {.width = side,
                               .height = side,
                               .layers = material->layer_count,
                               .mip_levels = karst_mip_level_count(side, side),
                               .format = WGPUTextureFormat_RGBA8UnormSrgb,
                               .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, &material->albedo, error));
    desc.format = WGPUTextureFormat_RGBA8Unorm;
    KARST_TRY(karst_texture_create(gpu, &desc, &material->normals, error));
    uint8_t(*rgba)[4] = karst_allocate(&gpu->host, (size_t)side * side, 4);
    if (!rgba) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < material->layer_count; i++) {
        upload_image(gpu, material->albedo.texture, i, layers[i].albedo, (const uint8_t[4]){255, 255, 255, 255}, rgba);
        upload_image(gpu, material->normals.texture, i, layers[i].normal, (const uint8_t[4]){128, 128, 255, 255}, rgba);
    }
    karst_release(&gpu->host, rgba);
    return KARST_OK;
}

static karst_status read_layers(karst_material *material, const karst_material_desc *given, karst_layer_desc *layers,
                                karst_error *error) {
    karst_material_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_material_desc, &desc, given, error));
    if (desc.layers && desc.layer_count != material->layer_count) {
        return KARST_FAIL_ARGUMENT(error, "the material has %u layers and the terrain %u; give one for each",
                                   (unsigned)desc.layer_count, (unsigned)material->layer_count);
    }
    for (uint32_t i = 0; i < material->layer_count; i++) {
        KARST_TRY(KARST_READ_DESC_AT(karst_layer_desc, &layers[i], desc.layers, i, error));
        if (!(layers[i].tiling > 0)) {
            return KARST_FAIL_ARGUMENT(error, "the tiling of layer %u must be above 0", (unsigned)i);
        }
        material->tiling[i] = layers[i].tiling;
        material->layers[i] = (layer_uniforms){.repeats = (float)(1 / layers[i].tiling),
                                               .triplanar = layers[i].triplanar,
                                               .roughness = (float)desc.roughness,
                                               .metallic = (float)desc.metallic};
        for (int channel = 0; channel < 3; channel++) {
            material->layers[i].color[channel] =
                (float)karst_srgb_to_linear(desc.layers ? layers[i].color[channel] : 0.5);
        }
    }
    return KARST_OK;
}

karst_status karst_material_create(karst_material *material, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                   const karst_material_desc *desc, uint32_t layer_count, karst_error *error) {
    *material = (karst_material){.layer_count = layer_count,
                                 .layers = karst_allocate(&gpu->host, layer_count, sizeof(layer_uniforms))};
    if (!material->layers) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_layer_desc layers[KARST_MAX_LAYERS] = {0};
    KARST_TRY(read_layers(material, desc, layers, error));
    KARST_TRY(upload_layers(material, gpu, layers, error));
    KARST_TRY(karst_buffer_create(gpu, layer_count * sizeof(layer_uniforms), WGPUBufferUsage_Storage, &material->buffer,
                                  error));
    material->sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, true);
    const karst_binding bindings[] = {{.buffer = material->buffer},
                                      {.view = material->albedo.view},
                                      {.view = material->normals.view},
                                      {.sampler = material->sampler}};
    material->group = karst_bind_group(gpu, layout, bindings, ARRAY_COUNT(bindings));
    return KARST_OK;
}

void karst_material_destroy(karst_material *material, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, material->group);
    GPU_RELEASE(Sampler, material->sampler);
    karst_buffer_destroy(gpu, &material->buffer);
    karst_texture_destroy(gpu, &material->albedo);
    karst_texture_destroy(gpu, &material->normals);
    karst_release(&gpu->host, material->layers);
}

void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye) {
    for (uint32_t i = 0; i < material->layer_count; i++) {
        const double axes[3] = {eye.x, eye.y, eye.z};
        for (int axis = 0; axis < 3; axis++) {
            material->layers[i].eye_phase[axis] = (float)fmod(axes[axis] / material->tiling[i], 1);
        }
    }
    wgpuQueueWriteBuffer(gpu->queue, material->buffer, 0, material->layers,
                         material->layer_count * sizeof(layer_uniforms));
}
