/** The layers' textures and numbers on the GPU. It is bind group 2, in material.wgsl. */
#ifndef KARST_RENDER_MATERIAL_MATERIAL_H
#define KARST_RENDER_MATERIAL_MATERIAL_H

#include "render/gpu/resources.h"

typedef struct karst_material {
    uint32_t layer_count;
    double tiling[KARST_MAX_LAYERS];
    struct karst_layer_uniforms *layers;
    karst_texture albedo, normals;
    WGPUBuffer buffer;
    WGPUSampler sampler;
    WGPUBindGroup group;
} karst_material;

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu);

/** For a terrain with this many layers. Destroy it even after a failure. */
karst_status karst_material_create(karst_material *material, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                   const karst_material_desc *desc, uint32_t layer_count, karst_error *error);
void karst_material_destroy(karst_material *material, karst_gpu *gpu);

/** Before each frame: textures are placed relative to the eye, so that they do not shake far from the origin. */
void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye);

#endif
