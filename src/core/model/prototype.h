/** The steps of karst_prototype_create() that have files of their own. */
#ifndef KARST_CORE_MODEL_PROTOTYPE_H
#define KARST_CORE_MODEL_PROTOTYPE_H

#include "core/base/arena.h"
#include "karst/prototype.h"

static inline size_t image_layer_bytes(const karst_image_array *images, uint32_t level) {
    return (size_t)4 * (images->width >> level) * (images->height >> level);
}

static inline uint8_t *image_layer(const karst_image_array *images, uint32_t level, uint32_t layer) {
    return images->levels[level] + layer * image_layer_bytes(images, level);
}

/** Gives zeroed levels to an array that has its sizes. False when memory runs out. */
bool karst_image_array_allocate(karst_image_array *images, karst_arena *arena);

/**
 * Fills a layer's mip levels from its first, with alpha scaled so that each covers as much as the first (Castaño,
 * 2010). A companion is the next layer, which is filtered by the same alpha.
 */
void karst_filter_cutout(const karst_image_array *images, uint32_t layer, bool has_companion);

/** Sets the bounds and the impostors, from the meshes and the first level of the images. */
karst_status karst_draw_impostors(karst_prototype *prototype, karst_arena *arena, karst_error *error);

#endif
