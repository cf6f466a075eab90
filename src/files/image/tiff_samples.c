/** What a TIFF's tags ask of its samples. It is apart from libtiff, as a browser reads the samples with another
 * library. */
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "files/image/codecs.h"

#include <string.h>

static void settle_values(karst_decoding *decoding, karst_tiff_tags tags) {
    const karst_image *image = &decoding->image;
    const uint32_t colors = image->channels < 3 ? 1 : 3;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const double alpha = tags.premultiplied ? karst_image_value(image, x, y, image->channels - 1) : 1;
            for (uint32_t channel = 0; channel < colors; channel++) {
                const double value = karst_image_value(image, x, y, channel) / (alpha > 0 ? alpha : 1);
                karst_pixels_store(decoding->pixels, image->type,
                                   ((size_t)y * image->width + x) * image->channels + channel,
                                   tags.white_is_zero ? 1 - value : value);
            }
        }
    }
}

/** Orientations 2 to 4 mirror the image, and 5 to 8 are the same four with rows and columns exchanged. */
static karst_status turn_upright(karst_decoding *decoding, uint32_t orientation) {
    const karst_image stored = decoding->image;
    const size_t pixel_size = decoding->row_size / stored.width;
    const bool transposed = orientation > 4;
    const uint32_t corner = (orientation - 1) % 4; // Of the first pixel, clockwise from the top left.
    karst_image layout = stored;
    layout.width = transposed ? stored.height : stored.width;
    layout.height = transposed ? stored.width : stored.height;
    const karst_status status = karst_decoding_allocate(decoding, layout);
    for (size_t y = 0; status == KARST_OK && y < layout.height; y++) {
        for (size_t x = 0; x < layout.width; x++) {
            const size_t across = corner == 1 || corner == 2 ? layout.width - 1 - x : x;
            const size_t down = corner >= 2 ? layout.height - 1 - y : y;
            const size_t from = transposed ? across * stored.width + down : down * stored.width + across;
            memcpy(decoding->pixels + (y * layout.width + x) * pixel_size,
                   (const uint8_t *)stored.pixels + from * pixel_size, pixel_size);
        }
    }
    karst_release(decoding->host, stored.pixels);
    return status;
}

karst_status karst_tiff_apply_tags(karst_decoding *decoding, karst_tiff_tags tags) {
    tags.premultiplied &= decoding->image.channels % 2 == 0;
    if (tags.white_is_zero || tags.premultiplied) {
        settle_values(decoding, tags);
    }
    return tags.orientation >= 2 && tags.orientation <= 8 ? turn_upright(decoding, tags.orientation) : KARST_OK;
}
