/**
 * How the ground looks, as plain data for renderers and exporters. The terrain itself holds no textures.
 * docs/materials.md and docs/shaders.md show each setting at work.
 *
 * An image that is NULL, or has no pixels, is absent. Images may be of any size and layout, and layers may share them.
 * Integer colours are sRGB, and floating-point ones are linear.
 */
#ifndef KARST_MATERIAL_H
#define KARST_MATERIAL_H

#include "karst/image.h"

/** The most different pairs of albedo and height map, and the most of normal and roughness map. */
#define KARST_MAX_TEXTURE_SETS 256
#define KARST_MAX_POST_SHADERS 8

/** The look of one layer. */
typedef struct karst_layer_desc {
    uint32_t struct_size;
    bool triplanar;            /**< Also projects from the sides, so that cliffs do not stretch. */
    double tiling;             /**< Metres in world space across an image's width, above 0; default 8. */
    double color[3];           /**< sRGB, multiplied with the albedo; default white. */
    const karst_image *albedo; /**< Its alpha is unused. */
    const karst_image *normal; /**< A normal map in tangent space. */
    /** The first channel of each is read. Without a height map, the albedo's brighter parts count as higher. */
    const karst_image *roughness_map, *height_map;
    /** With any of these the layer is triplanar, and its sides show these four in place of the four above. */
    const karst_image *wall_albedo, *wall_normal, *wall_roughness_map, *wall_height_map;
    double roughness;       /**< 0 to 1, where there is no map. Negative, the default, is the material's. */
    double normal_strength; /**< Scales the slopes of the normal maps, 0 to 10; default 1. */
    double variation;       /**< Scales the material's variation, 0 to 4; default 1. */
    bool green_down;        /**< The normal maps are DirectX's kind. By default green is up, as in OpenGL. */
    bool hide_tiling;       /**< Default true. False repeats the images as they are, which suits paving. */
    /** Moves the drawn ground near the eye by the height map: the metres from its black to its white, from 0 to 4. */
    double relief;
} karst_layer_desc;
KARST_DECLARE_DEFAULT(karst_layer_desc)

typedef enum karst_color_map_mode {
    KARST_COLOR_MAP_TINT = 0,     /**< The ground takes the map's colour, and keeps the grain of its layers. */
    KARST_COLOR_MAP_MULTIPLY = 1, /**< White changes nothing. */
    KARST_COLOR_MAP_REPLACE = 2   /**< The map alone, without the layers' bumps. */
} karst_color_map_mode;

/** One image over the whole terrain, such as an aerial photograph. Its alpha scales its strength. */
typedef struct karst_color_map_desc {
    uint32_t struct_size;
    karst_color_map_mode mode;
    const karst_image *image;
    bool flip_rows;       /**< The first row is the north edge, as on a map. */
    double strength;      /**< 0 to 1; default 1. */
    karst_range distance; /**< Metres from the eye over which it fades in. The default, 0 to 0, is everywhere. */
} karst_color_map_desc;
KARST_DECLARE_DEFAULT(karst_color_map_desc)

/** The contents of a WGSL file, in UTF-8. A byte-order mark and CRLF make no difference. */
typedef struct karst_wgsl_source {
    const char *file; /**< The name that errors give; may be NULL. */
    const char *text; /**< Needs no terminator. */
    size_t size;
} karst_wgsl_source;

/** Sets a uniform in every shader of the material that declares this name. */
typedef struct karst_uniform_value {
    const char *name;
    uint32_t count;     /**< How many numbers the uniform's type holds. */
    double numbers[16]; /**< A colour in sRGB; a matrix column by column. */
} karst_uniform_value;

/** Sets a texture in every shader of the material that declares this name. */
typedef struct karst_texture_value {
    const char *name;
    uint32_t count; /**< 1, or up to 256 for an array. */
    const karst_image *const *images;
} karst_texture_value;

/** The look of all the ground. */
typedef struct karst_material_desc {
    uint32_t struct_size;
    uint32_t layer_count; /**< One for each of the terrain's layers, in its order. */
    const karst_layer_desc *layers;
    double roughness; /**< 0 to 1; default 0.9. */
    double metallic;  /**< 0 to 1; default 0. */
    /** Where layers meet, how far the higher parts of each win: 0, a plain cross-fade, to 1. Default 0.6. */
    double height_blend;
    /** Patches of shade and hue, and larger copies of the textures far away: 0, none, to 4. Default 1. */
    double variation;
    double variation_scale; /**< Metres across the largest patches, above 0; default 300. */
    /** The GPU memory for the layers' images, which are halved until they fit; default 512. */
    uint32_t texture_mebibytes;
    const karst_color_map_desc *color_map; /**< NULL for none. */

    const karst_wgsl_source *shader; /**< A whole, surface or post shader (see wgsl.h), or NULL. */
    uint32_t post_count, uniform_count, texture_count;
    const karst_wgsl_source *posts; /**< `// @ignifx post` files, run in this order. */
    const karst_uniform_value *uniforms;
    const karst_texture_value *textures;
} karst_material_desc;
KARST_DECLARE_DEFAULT(karst_material_desc)

#endif
