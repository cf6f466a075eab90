/** The different pairs of images that a material's layers use. The renderer uploads them, and `karst check` counts
 * them. */
#ifndef KARST_CORE_MATERIAL_TEXTURE_SETS_H
#define KARST_CORE_MATERIAL_TEXTURE_SETS_H

#include "karst/error.h"
#include "karst/material.h"

enum { COLOR_SETS, DETAIL_SETS, SET_KINDS };

/** An albedo with its height map, or a normal map with its roughness map. Images that are absent are NULL. */
typedef struct karst_map_pair {
    const karst_image *image, *scalar;
    bool green_down;
} karst_map_pair;

/** Start it zeroed. */
typedef struct karst_texture_sets {
    karst_map_pair sets[SET_KINDS][KARST_MAX_TEXTURE_SETS];
    uint32_t counts[SET_KINDS];
} karst_texture_sets;

/** Which sets a layer uses on the ground, and on walls. */
typedef struct karst_layer_sets {
    uint32_t indices[2][SET_KINDS];
    bool has_wall;
} karst_layer_sets;

/** Finds or adds the sets of the layer at `index`. Equal pixels are one image, and an image without pixels is absent.
 */
karst_status karst_texture_sets_add(karst_texture_sets *sets, const karst_layer_desc *layer, uint32_t index,
                                    karst_layer_sets *used, karst_error *error);

/** Sets an image without pixels to NULL, and refuses one that cannot be a texture. */
karst_status karst_take_image(const karst_image **image, karst_error *error);

#endif
