/** PNG to .r16, with the codes of ignifx's command. */
#include "core/base/heights.h"
#include "core/base/host.h"
#include "files/disk/system.h"
#include "files/image/codecs.h"

#include <stdio.h>

#define CODE_UNDECODABLE "IGX-1404"
#define CODE_DISK "IGX-1405"
#define CODE_EIGHT_BITS "IGX-1406"

static karst_status decode(const char *path, const karst_host *host, karst_image *image, karst_error *error) {
    karst_bytes bytes;
    KARST_TRY(karst_file_read(path, KARST_MAX_IMAGE_BYTES, host, &bytes, error));
    karst_status status;
    if (karst_image_format_of(bytes.data, bytes.size) == KARST_IMAGE_PNG) {
        status = karst_image_decode(bytes.data, bytes.size, KARST_MAX_SAMPLES, host, image, error);
    } else {
        status = KARST_FAIL(error, KARST_INVALID, CODE_UNDECODABLE, "it is no PNG; try karst import terrain");
    }
    karst_bytes_release(&bytes, host);
    if (status != KARST_OK) {
        karst_error_set_file(error, path, 0);
    }
    return status;
}

static karst_status write_levels(const karst_image *image, const char *path, const karst_host *host,
                                 karst_error *error) {
    karst_output *output = NULL;
    KARST_TRY(karst_output_open(path, host, &output, error));
    for (size_t y = 0; y < image->height; y++) {
        uint8_t row[2 * KARST_MAX_SAMPLES];
        for (size_t x = 0; x < image->width; x++) {
            const uint16_t level = heightmap_level(image, y * image->width + x);
            row[2 * x] = (uint8_t)level;
            row[2 * x + 1] = (uint8_t)(level >> 8);
        }
        karst_output_write(output, row, 2 * (size_t)image->width, NULL); // The commit reports a failure.
    }
    return karst_output_commit(output, error);
}

karst_status karst_heightmap_convert(const char *png_path, const char *r16_path, const karst_host *given_host,
                                     uint32_t size[2], karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    if (png_path && r16_path && karst_paths_are_one_file(png_path, r16_path)) {
        return KARST_FAIL(error, KARST_INVALID, CODE_DISK, "the output would replace the input; give it another name");
    }
    karst_image image = {0};
    karst_status status = decode(png_path, &host, &image, error);
    if (status == KARST_OK) {
        status = write_levels(&image, r16_path, &host, error);
    }
    if (status == KARST_OK && image.type == KARST_PIXEL_U8) {
        karst_error warning;
        KARST_SET_IN_FILE(&warning, png_path, 0, KARST_OK, CODE_EIGHT_BITS,
                          "the image has only 8 bits, so slopes will show steps; export it with 16 bits if you can");
        karst_warn(&host, &warning);
    }
    if (size) {
        size[0] = image.width;
        size[1] = image.height;
    }
    if (error && (status == KARST_IO_FAILED || status == KARST_INVALID)) {
        snprintf(error->code, sizeof error->code, "%s", status == KARST_INVALID ? CODE_UNDECODABLE : CODE_DISK);
    }
    karst_image_release(&image, &host);
    return status;
}
