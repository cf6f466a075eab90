#include "core/base/host.h"
#include "core/base/pixels.h"
#include "files/image/codecs.h"

#include <string.h>

static bool has_mark(const uint8_t *data, size_t size, size_t offset, const char *mark) {
    return size >= offset + strlen(mark) && memcmp(data + offset, mark, strlen(mark)) == 0;
}

/** TGA has no signature. Its second byte says whether there is a palette, and its third what the pixels are. */
static bool starts_like_tga(const uint8_t *data, size_t size) {
    enum { INDEXED = 1, COLOR = 2, GREY = 3, RUN_LENGTH = 8 };
    const int kind = size >= 3 ? data[2] & ~RUN_LENGTH : 0;
    return kind == INDEXED ? data[1] == 1 : (kind == COLOR || kind == GREY) && data[1] == 0;
}

karst_image_format karst_image_format_of(const void *data, size_t size) {
    if (has_mark(data, size, 0, "\x89PNG\r\n\x1A\n")) {
        return KARST_IMAGE_PNG;
    }
    if (has_mark(data, size, 0, "\xFF\xD8\xFF")) {
        return KARST_IMAGE_JPEG;
    }
    if (has_mark(data, size, 0, "RIFF") && has_mark(data, size, 8, "WEBP")) {
        return KARST_IMAGE_WEBP;
    }
    if (has_mark(data, size, 0, "\x76\x2F\x31\x01")) {
        return KARST_IMAGE_EXR;
    }
    if (has_mark(data, size, 0, "#?RADIANCE") || has_mark(data, size, 0, "#?RGBE")) {
        return KARST_IMAGE_RADIANCE;
    }
    // 42 is TIFF, and 43 BigTIFF, in either byte order.
    if (size >= 4 && (has_mark(data, size, 0, "II*") || has_mark(data, size, 0, "II+") ||
                      memcmp(data, "MM\0*", 4) == 0 || memcmp(data, "MM\0+", 4) == 0)) {
        return KARST_IMAGE_TIFF;
    }
    if (has_mark(data, size, 0, "BM")) {
        return KARST_IMAGE_BMP;
    }
    return starts_like_tga(data, size) ? KARST_IMAGE_TGA : KARST_IMAGE_UNKNOWN;
}

karst_status karst_decoding_allocate(karst_decoding *decoding, karst_image layout) {
    if (layout.width > decoding->max_side || layout.height > decoding->max_side) {
        return KARST_FAIL_LIMIT(decoding->error, "the image is %ux%u, and the limit is %u pixels a side; scale it down",
                                layout.width, layout.height, decoding->max_side);
    }
    karst_image row = layout;
    row.height = 1;
    decoding->row_size = karst_image_byte_count(&row);
    decoding->pixels = karst_allocate(decoding->host, layout.height, decoding->row_size);
    decoding->image = layout;
    decoding->image.pixels = decoding->pixels;
    return decoding->pixels ? KARST_OK : KARST_FAIL_MEMORY(decoding->error);
}

static const char *describe_unknown(const uint8_t *data, size_t size) {
    return size == 0                            ? "the file is empty"
           : has_mark(data, size, 0, "DDS ")    ? "it is a DDS texture, which Karst does not read"
           : has_mark(data, size, 0, "\xABKTX") ? "it is a KTX texture, which Karst does not read"
                                                : "it is no image that Karst reads";
}

static karst_status decode(karst_decoding *decoding) {
    const karst_image_format format = karst_image_format_of(decoding->data, decoding->size);
    switch (format) {
    case KARST_IMAGE_PNG:
        return karst_decode_png(decoding);
    case KARST_IMAGE_JPEG:
        return karst_decode_jpeg(decoding);
    case KARST_IMAGE_WEBP:
        return karst_decode_webp(decoding);
    case KARST_IMAGE_EXR:
        return karst_decode_exr(decoding);
    case KARST_IMAGE_TIFF:
        return karst_decode_tiff(decoding);
    case KARST_IMAGE_RADIANCE:
        return karst_decode_radiance(decoding);
    case KARST_IMAGE_BMP:
    case KARST_IMAGE_TGA:
        return karst_decode_bitmap(decoding, format);
    default:
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "%s; save it as PNG, JPEG, WebP, TIFF, TGA or BMP",
                          describe_unknown(decoding->data, decoding->size));
    }
}

karst_status karst_image_decode(const void *data, size_t size, uint32_t max_side, const karst_host *given_host,
                                karst_image *image, karst_error *error) {
    if (!image || (!data && size > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_image_decode needs data, and a place for the image");
    }
    *image = (karst_image){0};
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    karst_decoding decoding = {.data = data, .size = size, .max_side = max_side, .host = &host, .error = error};
    const karst_status status = decode(&decoding);
    if (status == KARST_OK) {
        *image = decoding.image;
    } else {
        karst_release(&host, decoding.pixels);
    }
    return status;
}

karst_status karst_image_load(const char *path, uint32_t max_side, const karst_host *host, karst_image *image,
                              karst_error *error) {
    if (image) {
        *image = (karst_image){0};
    }
    karst_bytes bytes;
    KARST_TRY(karst_file_read(path, KARST_MAX_IMAGE_BYTES, host, &bytes, error));
    const karst_status status = karst_image_decode(bytes.data, bytes.size, max_side, host, image, error);
    karst_bytes_release(&bytes, host);
    if (status != KARST_OK) {
        karst_error_set_file(error, path, 0);
    }
    return status;
}

void karst_image_release(karst_image *image, const karst_host *given_host) {
    karst_host host;
    if (image && karst_host_read(&host, given_host, NULL) == KARST_OK) {
        karst_release(&host, image->pixels);
        *image = (karst_image){0};
    }
}
