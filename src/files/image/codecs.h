/** What the readers and writers of image formats share. */
#ifndef KARST_FILES_IMAGE_CODECS_H
#define KARST_FILES_IMAGE_CODECS_H

#include "core/base/error.h"
#include "karst/files.h"

#define KARST_CODE_IMAGE "IGX-1606"

/** No image file is read past this size. */
#define KARST_MAX_IMAGE_BYTES ((size_t)UINT32_MAX - 1)

/** One image being decoded. After a failure, whoever started it releases `pixels`. */
typedef struct karst_decoding {
    const uint8_t *data;
    size_t size;
    uint32_t max_side;
    const karst_host *host;
    karst_error *error;
    karst_image image;
    uint8_t *pixels;
    size_t row_size; /**< In bytes. */
} karst_decoding;

/** Checks the size against the limit, and sets `image`, `pixels` and `row_size`. */
karst_status karst_decoding_allocate(karst_decoding *decoding, karst_image layout);

#define KARST_FAIL_DAMAGED(decoding, format, cause)                                                                    \
    KARST_FAIL((decoding)->error, KARST_INVALID, KARST_CODE_IMAGE,                                                     \
               "the %s image is damaged or truncated (%s); save or download it again", format, cause)

karst_status karst_decode_png(karst_decoding *decoding);
karst_status karst_decode_jpeg(karst_decoding *decoding);
karst_status karst_decode_webp(karst_decoding *decoding);
karst_status karst_decode_exr(karst_decoding *decoding);
karst_status karst_decode_radiance(karst_decoding *decoding);
karst_status karst_decode_tiff(karst_decoding *decoding);
karst_status karst_decode_bitmap(karst_decoding *decoding, karst_image_format format);

typedef struct karst_tiff_tags {
    uint32_t orientation; /**< 1 to 8, as TIFF numbers them. */
    bool white_is_zero, premultiplied;
} karst_tiff_tags;

/** Turns the samples as they were stored into an upright image with straight alpha. */
karst_status karst_tiff_apply_tags(karst_decoding *decoding, karst_tiff_tags tags);

/**
 * Takes 8-bit grey or RGB. Every frequency of every channel is rounded to `step`, 1 to 255, and colour keeps its full
 * resolution. For normals and heights, that errs less for its bytes than the tables made for photographs.
 */
karst_status karst_jpeg_encode(const karst_image *image, uint32_t step, const karst_host *host, karst_bytes *bytes,
                               karst_error *error);

#endif
