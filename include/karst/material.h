/** How the ground looks. Plain data, for renderers and exporters; the terrain itself holds no textures. */
#ifndef KARST_MATERIAL_H
#define KARST_MATERIAL_H

#include "karst/image.h"

/** The look of one layer. An image that is NULL, or has no pixels, is absent. */
typedef struct karst_layer_desc {
    uint32_t struct_size;
    bool triplanar;            /**< Also projects from the sides, so that cliffs do not stretch. */
    double tiling;             /**< World metres a repeat, above 0; default 8. */
    double color[3];           /**< sRGB, multiplied with the albedo; default white. */
    const karst_image *albedo; /**< sRGB. */
    const karst_image *normal; /**< Tangent space, green up. */
} karst_layer_desc;
KARST_DECLARE_DEFAULT(karst_layer_desc)

typedef struct karst_material_desc {
    uint32_t struct_size;
    uint32_t layer_count; /**< One for each of the terrain's layers, in its order. */
    const karst_layer_desc *layers;
    double roughness; /**< 0 to 1; default 0.9. */
    double metallic;  /**< 0 to 1; default 0. */
} karst_material_desc;
KARST_DECLARE_DEFAULT(karst_material_desc)

#endif
