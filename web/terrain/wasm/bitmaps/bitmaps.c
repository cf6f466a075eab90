#include "bitmaps.h"

#include "files/image/decoders.h"

karst_status web_bitmap_decode(void *decoding, karst_error *error) {
    karst_decoding *self = decoding;
    self->error = error;
    return karst_decode_bitmap(self, karst_image_format_of(self->data, self->size));
}
