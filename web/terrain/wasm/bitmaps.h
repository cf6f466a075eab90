/** What bitmaps.wasm exports: the reading of TGA, BMP and Radiance, which few documents need. */
#ifndef KARST_WEB_BITMAPS_H
#define KARST_WEB_BITMAPS_H

#include "karst/error.h"

/** Decodes an image that TypeScript was asked to decode. */
karst_status web_bitmap_decode(void *decoding, karst_error *error);

#endif
