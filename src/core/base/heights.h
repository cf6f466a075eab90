/** Heights that come from outside: checking them, and reading them from images. */
#ifndef KARST_CORE_BASE_HEIGHTS_H
#define KARST_CORE_BASE_HEIGHTS_H

#include "karst/image.h"
#include "karst/terrain.h"

/** Refuses the first height that is NaN or past KARST_MAX_METRES, naming its sample. `heights` holds the region
 * `samples`, row by row. */
karst_status karst_heights_check(const float *heights, karst_region samples, karst_error *error);

/** A pixel of an 8- or 16-bit image, from 0 to 65535: its grey, or its Rec. 709 luma. Alpha is ignored. */
static inline uint16_t heightmap_level(const karst_image *image, size_t pixel) {
    const size_t first = pixel * image->channels;
    const uint16_t *wide = image->pixels;
    const uint8_t *narrow = image->pixels;
    if (image->channels < 3) {
        return image->type == KARST_PIXEL_U16 ? wide[first] : (uint16_t)(narrow[first] * 257);
    }
    const double level = image->type == KARST_PIXEL_U16
                             ? 0.2126 * wide[first] + 0.7152 * wide[first + 1] + 0.0722 * wide[first + 2]
                             : (0.2126 * narrow[first] + 0.7152 * narrow[first + 1] + 0.0722 * narrow[first + 2]) * 257;
    const uint16_t whole = (uint16_t)level;
    return level - whole < 0.5 ? whole : (uint16_t)(whole + 1);
}

#endif
