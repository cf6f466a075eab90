/** Decoded pixels, as the host hands them to Karst. */
#ifndef KARST_IMAGE_H
#define KARST_IMAGE_H

#include "karst/base.h"

typedef enum karst_pixel_type {
    KARST_PIXEL_U8 = 0,
    KARST_PIXEL_U16 = 1, /**< In the machine's byte order. */
    KARST_PIXEL_F32 = 2
} karst_pixel_type;

/** Rows are packed, in the file's order. Laid over the terrain, the first row is the south edge. */
typedef struct karst_image {
    uint32_t width, height;
    uint32_t channels; /**< 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. Alpha is straight. */
    karst_pixel_type type;
    const void *pixels;
} karst_image;

#endif
