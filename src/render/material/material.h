/** A material on the GPU: bind group 2, which layers.wgsl and material.wgsl read, and the user's own shaders. */
#ifndef KARST_RENDER_MATERIAL_MATERIAL_H
#define KARST_RENDER_MATERIAL_MATERIAL_H

#include "core/material/tables.h"
#include "render/custom/effects.h"

typedef struct karst_material {
    uint32_t layer_count;
    karst_material_tables tables;
    karst_effects effects;
    karst_texture textures[MATERIAL_TEXTURES], variation_noise;
    WGPUBuffer buffer, layer_table;
    WGPUBuffer relief_positions; /**< The frame makes it, when it needs it. */
    WGPUBindGroup group;
} karst_material;

WGPUBindGroupLayout karst_material_layout(karst_gpu *gpu);

/** For a terrain with this many layers. Destroy it even after a failure. */
karst_status karst_material_create(karst_material *material, karst_gpu *gpu, const karst_layouts *layouts,
                                   const karst_material_desc *given, uint32_t layer_count, karst_error *error);
void karst_material_destroy(karst_material *material, karst_gpu *gpu);

/** Before each frame: textures are placed relative to the eye, so that they do not shake far from the origin. */
void karst_material_prepare(karst_material *material, karst_gpu *gpu, karst_vec3 eye);

/** Metres beyond which ground is far, given the ground's `reach`. As karst_far_share() in material.wgsl has it. */
double karst_material_far_distance(const karst_material *material, double reach, double focal_pixels);

#endif
