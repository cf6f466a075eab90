/** Decoded pixels, as the host hands them to Karst. */
#ifndef KARST_IMAGE_H
#define KARST_IMAGE_H

#include "karst/base.h"

typedef enum karst_pixel_type {
    KARST_PIXEL_U8 = 0,
    KARST_PIXEL_U16 = 1, /**< In the machine's byte order. */
    KARST_PIXEL_F32 = 2
} karst_pixel_type;

/** Rows have no padding. When an image is laid over the terrain, its first row is the south edge. */
typedef struct karst_image {
    uint32_t width, height; /**< In pixels. */
    uint32_t channels;      /**< 1 is grey, 2 grey and alpha, 3 RGB and 4 RGBA. Alpha is not premultiplied. */
    karst_pixel_type type;
    const void *pixels;
} karst_image;

#endif
