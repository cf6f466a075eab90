#include "bitmaps.h"

#include "files/image/codecs.h"

karst_status web_bitmap_decode(void *decoding, karst_error *error) {
    karst_decoding *self = decoding;
    self->error = error;
    const karst_image_format format = karst_image_format_of(self->data, self->size);
    return format == KARST_IMAGE_RADIANCE ? karst_decode_radiance(self) : karst_decode_bitmap(self, format);
}
