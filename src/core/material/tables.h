/**
 * The numbers that the material's WGSL reads: its uniforms, and a table that says how each layer uses the textures.
 * Karst's renderer and karst/shading.h both take them from here, and differ only in where the texels go.
 */
#ifndef KARST_CORE_MATERIAL_TABLES_H
#define KARST_CORE_MATERIAL_TABLES_H

#include "core/material/slice.h"
#include "core/material/variation.h"

/** A texture shows at this many scales, each this much larger than the last. As in layers.wgsl. */
enum { LAYER_OCTAVES = 5, LAYER_OCTAVE_RATIO = 7 };

/** The first two are in the order of COLOR_SETS and DETAIL_SETS. */
typedef enum karst_material_texture {
    TEXTURE_LAYER_COLORS,
    TEXTURE_LAYER_DETAILS,
    TEXTURE_COLOR_MAP,
    MATERIAL_TEXTURES
} karst_material_texture;

/** KarstFace in layers.wgsl. */
typedef struct karst_face_rows {
    float means[2][4];
    float slices[2], roughness, aspect;
    float tinted_mean[4];
} karst_face_rows;

/** Rows of four floats, which karst_layer(), karst_layer_face() and karst_layer_octave() in layers.wgsl read. */
typedef struct karst_layer_rows {
    float tint[3], scale;
    float normal_strength, variation, flags, mean_roughness;
    float relief, grain, edge_noise[2];
    karst_face_rows faces[2];
    float octaves[LAYER_OCTAVES][4];
} karst_layer_rows;

/** Written from KarstMaterial in material.wgsl. */
typedef struct karst_material_uniforms {
    karst_noise_octave noise[8];
    float metallic;
    float height_blend;
    uint32_t has_variation;
    uint32_t color_map_mode;
    float color_map_strength;
    float color_map_start;
    float color_map_fade;
    float largest_repeat;
    float relief_reach;
    uint32_t padding_548[3];
} karst_material_uniforms;

typedef struct karst_material_tables {
    uint32_t layer_count;
    double variation_scale;
    double displacement;   /**< The most metres by which relief moves the ground. */
    double vertex_spacing; /**< Metres between vertices that show all the relief; 0 without any. */
    karst_material_uniforms uniforms;
    karst_layer_rows *layers;
    double *tilings;
} karst_material_tables;

/** Makes one of the textures, with karst_slices_fill(). */
typedef karst_status karst_texture_maker(void *user, karst_material_texture which, karst_slice_list *list,
                                         karst_error *error);

/** `material` is from karst_read_material(). Destroy them even after a failure. */
karst_status karst_material_tables_create(karst_material_tables *tables, const karst_material_desc *material,
                                          const karst_host *host, karst_texture_maker *make, void *user,
                                          karst_error *error);
void karst_material_tables_destroy(karst_material_tables *tables, const karst_host *host);

/** Shaders know positions only from the eye, so that nothing shakes far from the origin. This says where the eye is. */
void karst_material_tables_place(karst_material_tables *tables, karst_vec3 eye);

#endif
