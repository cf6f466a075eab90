/**
 * The textures and uniforms that Karst's material reads, for drawing it in another engine with the shader libraries
 * that Karst installs. It is part of karst::wgsl, and needs no GPU. docs/drawing.md shows it at work.
 *
 * This header is experimental (see base.h). One thread at a time may use a karst_shading.
 */
#if !defined(KARST_SHADING_H) && !defined(KARST_STABLE_ONLY)
#define KARST_SHADING_H

#include "karst/draw.h"
#include "karst/material.h"

typedef struct karst_shading karst_shading;

/**
 * Prepares a material for a terrain with `layer_count` layers. `material` may be NULL, for plain grey layers, and is
 * not needed afterwards. Its post shaders are checked and left out. So is a whole shader, with a warning.
 */
KARST_EXPERIMENTAL karst_status karst_shading_create(const karst_material_desc *material, uint32_t layer_count,
                                                     const karst_host *host, karst_shading **shading,
                                                     karst_error *error);

/** NULL is allowed. */
KARST_EXPERIMENTAL void karst_shading_destroy(karst_shading *shading);

typedef enum karst_shading_dimension {
    KARST_SHADING_2D = 0,
    KARST_SHADING_2D_ARRAY = 1,
    KARST_SHADING_3D = 2
} karst_shading_dimension;

typedef enum karst_shading_format {
    KARST_SHADING_RGBA8 = 0,
    KARST_SHADING_RGBA8_SRGB = 1,
    KARST_SHADING_RGBA32F = 2 /**< Never filtered. The others want trilinear filtering, anisotropic if possible. */
} karst_shading_format;

/** Later versions may append fields. */
typedef struct karst_shading_texture {
    const char *name; /**< Its name in the shader libraries. */
    karst_shading_dimension dimension;
    karst_shading_format format;
    uint32_t width, height;
    uint32_t depth;       /**< Slices of an array or a volume; otherwise 1. */
    uint32_t level_count; /**< Each mip level halves the width and the height, down to 1. */
    bool repeats;         /**< Otherwise it is clamped to its edge. */
    bool follows_view;    /**< karst_shading_update() changes its texels. */
    /** The levels, from the largest, each with all its slices, whose first row is at v = 0. There is no padding. */
    const void *texels;
    size_t size; /**< Bytes. */
} karst_shading_texture;

/** Returns a texture, which lives as long as the shading, or NULL past the last. */
KARST_EXPERIMENTAL const karst_shading_texture *karst_shading_get_texture(const karst_shading *shading, uint32_t index);

/** Later versions may append fields. */
typedef struct karst_shading_info {
    /** For the shaders' `karst_uniforms`, an array of `uniform_count` vectors of four integers. */
    const int32_t *uniforms;
    uint32_t uniform_count;
    /** WGSL that stands for the material's surface file, to be translated with the library; NULL without one. */
    const char *surface_wgsl;
    /** For the fields of karst_draw_view with these names, so that relief and a surface file's `displace` show. */
    double displacement, vertex_spacing;
} karst_shading_info;

/** It lives as long as the shading, and so do its pointers. */
KARST_EXPERIMENTAL const karst_shading_info *karst_shading_get_info(const karst_shading *shading);

/** The camera and the light, in left-handed world space. */
typedef struct karst_shading_view {
    uint32_t struct_size;
    karst_vec3 eye;
    /** The picture's height in pixels, over twice the tangent of half its vertical angle of view. Default 935. */
    double focal_pixels;

    /** The rest is read only by surface files, through `shaderUniforms` and `shaderSystem`. */
    double time, delta_time; /**< Seconds. */
    uint32_t width, height;  /**< Pixels. */
    karst_vec3 light_direction, light_color, ambient_color;
    float view[16], projection[16]; /**< Column by column. */
} karst_shading_view;
KARST_DECLARE_DEFAULT(karst_shading_view)

/**
 * Brings the shading's uniforms, and the texture that follows the view, up to date. Call it after
 * karst_draw_list_update(), with that frame's uniforms and the same eye. It allocates nothing.
 */
KARST_EXPERIMENTAL karst_status karst_shading_update(karst_shading *shading, const karst_terrain_uniforms *ground,
                                                     const karst_shading_view *view, karst_error *error);

/** Changes one of the surface file's uniforms, as karst_renderer_set_uniform() does. */
KARST_EXPERIMENTAL karst_status karst_shading_set_uniform(karst_shading *shading, const karst_uniform_value *value,
                                                          karst_error *error);

#endif
