/** One slice of a texture, with all its mip levels, made from the user's images. No GPU is involved. */
#ifndef KARST_CORE_MATERIAL_SLICE_H
#define KARST_CORE_MATERIAL_SLICE_H

#include "core/base/image_resampler.h"
#include "karst/error.h"
#include "karst/material.h"

/** What the four bytes of a texel hold. A layer's four maps fit in the first two, so shading reads twice. */
typedef enum karst_packing {
    PACK_COLOR_AND_HEIGHT,     /**< sRGB albedo, and height. */
    PACK_NORMAL_AND_ROUGHNESS, /**< The normal's X and Y, roughness, and the spread of the normals averaged away. */
    PACK_SRGB,                 /**< The image itself. */
    PACK_LINEAR
} karst_packing;

/** Images that are absent are NULL. */
typedef struct karst_slice {
    const karst_image *image;
    const karst_image *scalar; /**< The height or the roughness. */
    bool green_down, flip_rows;
    float mean[4]; /**< Of the linear texels; set by karst_slice_fill(). */
} karst_slice;

/** What all slices of a texture share. */
typedef struct karst_slice_format {
    karst_packing packing;
    uint32_t width, height; /**< Powers of two, so that every level halves evenly. */
    bool wrap;
} karst_slice_format;

static inline bool packs_srgb(karst_packing packing) {
    return packing == PACK_COLOR_AND_HEIGHT || packing == PACK_SRGB;
}

static inline uint32_t halved(uint32_t size) {
    return size > 1 ? size / 2 : 1;
}

/** Of all levels, which lie one after another from the largest. */
size_t karst_slice_bytes(const karst_slice_format *format);

/** False when memory runs out. */
bool karst_slice_fill(karst_slice *slice, const karst_slice_format *format, const karst_srgb *srgb,
                      const karst_host *host, uint8_t *texels);

/** Grows `format` to the power of two that loses nothing of the slice, up to the largest that a GPU takes. */
void karst_slice_make_room(karst_slice_format *format, const karst_slice *slice);

/** Halves the formats' longest sides until `counts[i]` slices of each fit in `budget` bytes, or are single texels. */
void karst_slices_fit(karst_slice_format *formats, const uint32_t *counts, size_t format_count, uint64_t budget);

/** All that a texture is made from. */
typedef struct karst_slice_list {
    karst_slice_format format;
    bool is_array;
    uint32_t count; /**< 1 unless it is an array. */
    karst_slice slices[KARST_MAX_TEXTURE_SETS];
} karst_slice_list;

/** One mip level of one slice. The texels are good until the receiver returns. */
typedef struct karst_slice_level {
    uint32_t slice, level, width, height;
    const uint8_t *texels;
    bool ends_batch; /**< The next level, if any, has yet to be made. */
} karst_slice_level;

typedef karst_status karst_level_receiver(void *user, const karst_slice_level *level, karst_error *error);

/** Fills the slices in parallel, a bounded batch at a time, and hands over their levels in order on this thread. */
karst_status karst_slices_fill(karst_slice_list *list, const karst_host *host, karst_level_receiver *receive,
                               void *user, karst_error *error);

#endif
