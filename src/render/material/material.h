/** A material on the GPU: bind group 2, which layers.wgsl and material.wgsl read, and the user's own shaders. */
#ifndef KARST_RENDER_MATERIAL_MATERIAL_H
#define KARST_RENDER_MATERIAL_MATERIAL_H

#include "render/custom/effects.h"
#include "render/material/layers.h"
#include "render/material/patches.h"

/** KarstMaterial in material.wgsl. */
typedef struct karst_material_uniforms {
    karst_patch_octave patches[PATCH_OCTAVES];
    float metallic, height_blend;
    uint32_t has_patches, color_map_mode;
    float color_map_strength, color_map_start, color_map_fade;
    float largest_repeat;
} karst_material_uniforms;

typedef struct karst_material {
    uint32_t layer_count;
    double variation_scale;
    karst_material_uniforms uniforms;
    karst_layers layers;
    karst_effects effects;
    karst_texture color_map, patch_volume;
    WGPUBuffer buffer;
    WGPUBindGroup group;
} karst_material;

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu);

/** For a terrain with this many layers. Destroy it even after a failure. */
karst_status karst_material_create(karst_material *material, karst_gpu *gpu, const karst_layouts *layouts,
                                   const karst_material_desc *given, uint32_t layer_count, karst_error *error);
void karst_material_destroy(karst_material *material, karst_gpu *gpu);

/** Before each frame: textures are placed relative to the eye, so that they do not shake far from the origin. */
void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye);

/** Metres beyond which ground is far, given the ground's `reach`. As karst_remoteness() in material.wgsl has it. */
double karst_material_far_distance(const karst_material *material, double reach, double focal_pixels);

#endif
