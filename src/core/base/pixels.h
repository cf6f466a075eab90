/** Reading a karst_image of any layout, and making its bytes. */
#ifndef KARST_CORE_BASE_PIXELS_H
#define KARST_CORE_BASE_PIXELS_H

#include "karst/image.h"

/** From 0 to 1, rounded. NaN gives 0. */
static inline uint8_t unit_to_byte(double value) {
    return (uint8_t)(value > 0 ? (value < 1 ? value * 255 + 0.5 : 255) : 0);
}

/** Whether it has pixels, a size and a known layout. NULL does not. */
bool karst_image_is_usable(const karst_image *image);

size_t karst_image_byte_count(const karst_image *image);

/** Whether both have the same layout and pixels, or both are NULL. */
bool karst_images_equal(const karst_image *a, const karst_image *b);

/** One stored channel of one pixel: 0 to 1 for integers, and floats as they are. */
double karst_image_value(const karst_image *image, uint32_t x, uint32_t y, uint32_t channel);

/** Sets the value at an index that counts channels. For integer pixels it is clamped to 0 to 1, and rounded. */
void karst_pixels_store(void *pixels, karst_pixel_type type, size_t index, double value);

/** One pixel as bytes. Grey is replicated, 16-bit values keep their high byte, and `alpha` stands in for none. */
void karst_image_rgba(const karst_image *image, uint32_t x, uint32_t y, uint8_t alpha, uint8_t rgba[4]);

/** Bilinear, with `u` and `v` from 0 to 1 between the outer edges of the pixels, and clamped beyond. */
double karst_image_sample(const karst_image *image, double u, double v, uint32_t channel);

#endif
