/** `heightmap`, and the turning of its file into metres. */
#include "core/base/heights.h"
#include "core/base/host.h"
#include "core/base/little_endian.h"
#include "core/base/path.h"
#include "core/document/sections/sections.h"

#include <math.h>
#include <stdio.h>

static size_t sample_count(const karst_document *document) {
    return (size_t)document->terrain.samples_x * document->terrain.samples_z;
}

/** What to do about a raw file of the wrong size. */
static void advise(const karst_document *document, const karst_document_file *file, size_t sample_size, char *advice,
                   size_t size) {
    const size_t count = file->size / sample_size, side = (size_t)sqrt((double)count);
    const size_t samples_x = document->terrain.samples_x;
    const bool is_whole = count >= 4 && file->size % sample_size == 0;
    if (file->size == sample_count(document) * 4) {
        snprintf(advice, size, "it would fit as 32-bit floats, which need the ending .r32%s",
                 document_is_ignifx(document) ? " and \"format\": \"karst.terrain\"" : "");
    } else if (is_whole && side * side == count) {
        snprintf(advice, size, "it would fit \"resolution\": %zu", side);
    } else if (is_whole && count % samples_x == 0 && count / samples_x >= 2) {
        snprintf(advice, size, "it is cut short or too long, or it would fit \"resolution\": [%zu, %zu]", samples_x,
                 count / samples_x);
    } else if (karst_path_ends_with(file->path, ".r16") || karst_path_ends_with(file->path, ".r32") ||
               karst_path_ends_with(file->path, ".raw")) {
        snprintf(advice, size, "it fits no square resolution (the nearest is %zu), so it is truncated or oblong", side);
    } else {
        snprintf(advice, size, "it is no PNG, .r16 or .r32; karst import terrain converts other formats");
    }
}

static karst_status check_size(const karst_document *document, const karst_document_file *file, size_t sample_size,
                               karst_error *error) {
    const uint32_t samples_x = document->terrain.samples_x, samples_z = document->terrain.samples_z;
    const karst_image *image = &file->image;
    char advice[160];
    if (!image->pixels) {
        if (file->size == sample_count(document) * sample_size) {
            return KARST_OK;
        }
        advise(document, file, sample_size, advice, sizeof advice);
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SAMPLE_COUNT,
                          "it has %zu bytes, but %ux%u samples of %zu bits take %zu; %s", file->size, samples_x,
                          samples_z, 8 * sample_size, sample_count(document) * sample_size, advice);
    }
    // ignifx compares only the number of pixels.
    if ((size_t)image->width * image->height == sample_count(document) &&
        (image->width == samples_x || document_is_ignifx(document))) {
        return KARST_OK;
    }
    snprintf(advice, sizeof advice, image->width == image->height ? "%u" : "[%u, %u]", image->width, image->height);
    return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SAMPLE_COUNT,
                      "it has %ux%u pixels, but the resolution is %ux%u; it would fit \"resolution\": %s", image->width,
                      image->height, samples_x, samples_z, advice);
}

/** Converts `count` samples of the file, from the one at `first`. */
static void convert_row(const karst_document *document, const karst_document_file *file, bool has_floats, size_t first,
                        size_t count, float *row) {
    const double scale = document->height_scale, step = scale * document->info.height / 65535,
                 offset = document->height_offset;
    const uint8_t *bytes = file->bytes;
    if (file->image.type == KARST_PIXEL_F32) {
        for (size_t i = 0; i < count; i++) {
            row[i] = (float)(((const float *)file->image.pixels)[(first + i) * file->image.channels] * scale + offset);
        }
    } else if (file->image.pixels) {
        for (size_t i = 0; i < count; i++) {
            row[i] = (float)(heightmap_level(&file->image, first + i) * step + offset);
        }
    } else if (has_floats) {
        for (size_t i = 0; i < count; i++) {
            row[i] = (float)(little_float(bytes + 4 * (first + i)) * scale + offset);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            row[i] = (float)(little_u16(bytes + 2 * (first + i)) * step + offset);
        }
    }
}

static karst_status check_row(const float *row, size_t column, size_t y, size_t count, karst_error *error) {
    for (size_t x = 0; x < count; x++) {
        if (!(fabsf(row[x]) <= KARST_MAX_METRES)) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_DOCUMENT,
                              "the height in column %zu of row %zu is %s; karst import terrain fills missing data, "
                              "and reads the other byte order",
                              column + x, y,
                              isnan(row[x])   ? "NaN"
                              : isinf(row[x]) ? "infinite"
                                              : "beyond 1e9 metres");
        }
    }
    return KARST_OK;
}

static karst_status convert(const karst_document *document, const karst_document_file *file, bool has_floats,
                            float *heights, karst_error *error) {
    const size_t width = document->terrain.samples_x, depth = document->terrain.samples_z;
    for (size_t y = 0; y < depth; y++) {
        float *row = heights + (document->flip_heightmap ? depth - 1 - y : y) * width;
        convert_row(document, file, has_floats, y * width, width, row);
        KARST_TRY(check_row(row, 0, y, width, error));
    }
    return KARST_OK;
}

size_t karst_raw_sample_size(const karst_document *document, const char *path) {
    return !document_is_ignifx(document) && karst_path_ends_with(path, ".r32") ? 4 : 2;
}

karst_status karst_raw_check_size(const karst_document *document, const char *path, size_t size, karst_error *error) {
    const karst_document_file file = {.path = path, .size = size};
    return check_size(document, &file, karst_raw_sample_size(document, path), error);
}

karst_status karst_raw_convert(const karst_document *document, const void *bytes, size_t sample_size, size_t column,
                               size_t y, size_t count, float *row, karst_error *error) {
    convert_row(document, &(karst_document_file){.bytes = bytes}, sample_size == 4, 0, count, row);
    return check_row(row, column, y, count, error);
}

static karst_status take_heights(karst_document *document, document_slot *slot, karst_error *error) {
    const karst_document_file *file = &slot->file;
    const bool has_floats = karst_raw_sample_size(document, file->path) == 4;
    KARST_TRY(check_size(document, file, has_floats ? 4 : 2, error));
    float *heights = karst_allocate(&document->host, sample_count(document), sizeof *heights);
    const karst_status status =
        heights ? convert(document, file, has_floats, heights, error) : KARST_FAIL_MEMORY(error);
    if (status != KARST_OK) {
        karst_release(&document->host, heights);
        return status;
    }
    karst_warn_of_heightmap(document, file, heights, (uint32_t)sample_count(document));
    document->terrain.heights = heights;
    karst_document_empty_slot(document, slot);
    return KARST_OK;
}

static const document_key keys[] = {
    KEY("source", FILE, karst_document, terrain.heights,
        "A .r32 of little-endian floats or an EXR, in metres, or a .r16 or PNG that spans 0 to size.height.",
        .role = KARST_FILE_HEIGHTMAP, .on_given = take_heights, .required = true, .ignifx = true),
    KEY("scale", NUMBER, karst_document, height_scale,
        "Multiplies every sample, before the offset: for floats from 0 to 1, the metres that 1 stands for.",
        .range = METRES, .positive = true),
    KEY("offset", NUMBER, karst_document, height_offset, "Metres added to every sample.", .range = METRES),
    FIRST_ROW(karst_document, flip_heightmap),
};

static karst_status finish(karst_document *document, const document_value *value, void *target, karst_error *error) {
    (void)target, (void)error;
    document->has_heightmap = true;
    document->has_height_scale = !document_is_ignifx(document) && document_has(value, "scale");
    return KARST_OK;
}

const document_section karst_heightmap_section = {KEYS(keys), .finish = finish};
