#include "core/base/pixels.h"

#include "core/base/maths.h"

#include <string.h>

bool karst_image_is_usable(const karst_image *image) {
    return image && image->pixels && image->width > 0 && image->height > 0 && image->channels >= 1 &&
           image->channels <= 4 && (unsigned)image->type <= KARST_PIXEL_F32;
}

size_t karst_image_byte_count(const karst_image *image) {
    const size_t bytes = image->type == KARST_PIXEL_U8 ? 1 : image->type == KARST_PIXEL_U16 ? 2 : 4;
    return (size_t)image->width * image->height * image->channels * bytes;
}

bool karst_images_equal(const karst_image *a, const karst_image *b) {
    return a == b ||
           (a && b && a->width == b->width && a->height == b->height && a->channels == b->channels &&
            a->type == b->type && (a->pixels == b->pixels || !memcmp(a->pixels, b->pixels, karst_image_byte_count(a))));
}

static size_t value_index(const karst_image *image, uint32_t x, uint32_t y, uint32_t channel) {
    return ((size_t)y * image->width + x) * image->channels + channel;
}

double karst_image_value(const karst_image *image, uint32_t x, uint32_t y, uint32_t channel) {
    const size_t index = value_index(image, x, y, channel);
    switch (image->type) {
    case KARST_PIXEL_U8:
        return ((const uint8_t *)image->pixels)[index] / 255.0;
    case KARST_PIXEL_U16:
        return ((const uint16_t *)image->pixels)[index] / 65535.0;
    default:
        return ((const float *)image->pixels)[index];
    }
}

void karst_pixels_store(void *pixels, karst_pixel_type type, size_t index, double value) {
    if (type == KARST_PIXEL_U8) {
        ((uint8_t *)pixels)[index] = unit_to_byte(value);
    } else if (type == KARST_PIXEL_U16) {
        ((uint16_t *)pixels)[index] = (uint16_t)(clamp_double(value, 0, 1) * 65535 + 0.5);
    } else {
        ((float *)pixels)[index] = (float)value;
    }
}

static uint8_t value_byte(const karst_image *image, size_t index) {
    switch (image->type) {
    case KARST_PIXEL_U8:
        return ((const uint8_t *)image->pixels)[index];
    case KARST_PIXEL_U16:
        return (uint8_t)(((const uint16_t *)image->pixels)[index] >> 8);
    default:
        return unit_to_byte(((const float *)image->pixels)[index]);
    }
}

void karst_image_rgba(const karst_image *image, uint32_t x, uint32_t y, uint8_t alpha, uint8_t rgba[4]) {
    const size_t first = value_index(image, x, y, 0);
    for (size_t channel = 0; channel < 3; channel++) {
        rgba[channel] = value_byte(image, first + (image->channels >= 3 ? channel : 0));
    }
    rgba[3] = image->channels % 2 == 0 ? value_byte(image, first + image->channels - 1) : alpha;
}

double karst_image_sample(const karst_image *image, double u, double v, uint32_t channel) {
    const double column = clamp_double(u * image->width - 0.5, 0, image->width - 1);
    const double row = clamp_double(v * image->height - 0.5, 0, image->height - 1);
    const uint32_t x = (uint32_t)column;
    const uint32_t y = (uint32_t)row;
    const uint32_t next_x = x + (x + 1 < image->width);
    const uint32_t next_y = y + (y + 1 < image->height);
    const double first =
        mix(karst_image_value(image, x, y, channel), karst_image_value(image, next_x, y, channel), column - x);
    const double second = mix(karst_image_value(image, x, next_y, channel),
                              karst_image_value(image, next_x, next_y, channel), column - x);
    return mix(first, second, row - y);
}
