/** Writing JPEG, for the textures that Karst paints. */
#ifndef KARST_FILES_IMAGE_JPEG_ENCODE_H
#define KARST_FILES_IMAGE_JPEG_ENCODE_H

#include "karst/files.h"

/**
 * Takes 8-bit grey or RGB. Every frequency of every channel is rounded to `step`, 1 to 255, and colour keeps its full
 * resolution. For normals and heights, that errs less for its bytes than the tables made for photographs.
 */
karst_status karst_jpeg_encode(const karst_image *image, uint32_t step, const karst_host *host, karst_bytes *bytes,
                               karst_error *error);

#endif
