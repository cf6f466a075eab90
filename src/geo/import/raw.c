/** Rows of plain samples: headerless files, whose size and byte order have to be worked out, and PFM. */
#include "core/base/host.h"
#include "core/base/little_endian.h"
#include "core/base/maths.h"
#include "core/base/path.h"
#include "geo/import/source.h"

#include <stdlib.h>
#include <string.h>

enum { PROBED_ROWS = 64, PROBED_COLUMNS = 2048, FAR_SMOOTHER = 4, SMALLEST_OBLONG = 16 };

static void widen(float *row, size_t count, size_t sample_size, bool is_big) {
    const uint8_t *bytes = (const uint8_t *)row;
    if (sample_size == sizeof(float)) {
        for (size_t i = 0; i < count; i++) {
            const uint8_t *sample = bytes + 4 * i;
            row[i] = is_big ? little_float((const uint8_t[]){sample[3], sample[2], sample[1], sample[0]})
                            : little_float(sample);
        }
        return;
    }
    // From the end, as the floats take the place of the bytes.
    for (size_t i = count; i-- > 0;) {
        row[i] = (float)(sample_size == 1 ? bytes[i] : bytes[2 * i + is_big] | bytes[2 * i + !is_big] << 8);
    }
}

/** `x` and `count` are in samples, of which a pixel may have several. */
static karst_status read_row(import_job *job, import_source *source, size_t x, int32_t y, size_t count, bool is_big,
                             float *row) {
    const uint64_t first = (uint64_t)y * (uint64_t)source->width * source->samples_per_pixel + x;
    KARST_TRY(karst_input_read(job, source, source->header_size + first * source->sample_size,
                               count * source->sample_size, row));
    widen(row, count, source->sample_size, is_big);
    return KARST_OK;
}

static karst_status read_raw(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                             const height_grid *rows) {
    const size_t stride = source->samples_per_pixel, count = (size_t)rows->width * stride;
    float *pixels = stride > 1 ? karst_allocate(&job->host, count, sizeof(float)) : NULL;
    karst_status status = stride > 1 && !pixels ? KARST_FAIL_MEMORY(job->error) : KARST_OK;
    for (int32_t row = 0; row < rows->height && status == KARST_OK; row++) {
        float *values = grid_row(rows, row);
        status =
            read_row(job, source, (size_t)x * stride, y + row, count, source->is_big_endian, pixels ? pixels : values);
        for (size_t i = 0; pixels && status == KARST_OK && i < (size_t)rows->width; i++) {
            values[i] = pixels[i * stride + (size_t)channel];
        }
    }
    karst_release(&job->host, pixels);
    return status;
}

/** For integers, roughness is the mean step divided by the range. For floats, it is the share that cannot be heights.
 */
static karst_status measure_roughness(import_job *job, import_source *source, bool is_big, double *roughness) {
    const size_t columns = (size_t)min_int(source->width, PROBED_COLUMNS);
    double sum = 0, low = INFINITY, high = -INFINITY;
    int count = 0;
    for (int32_t y = 0; y < source->height; y += divide_up(source->height, PROBED_ROWS)) {
        float row[PROBED_COLUMNS];
        KARST_TRY(read_row(job, source, ((size_t)source->width - columns) / 2, y, columns, is_big, row));
        for (size_t x = 1; x < columns; x++, count++) {
            const float size = fabsf(row[x]);
            sum += source->bits ? fabsf(row[x] - row[x - 1]) : (float)!(size == 0 || (size > 1e-12F && size < 1e7F));
            low = min_double(row[x], low);
            high = max_double(row[x], high);
        }
    }
    *roughness = sum / max_double(count, 1) / (source->bits ? max_double(high - low, 1) : 1);
    return KARST_OK;
}

static karst_status check_byte_order(import_job *job, import_source *source) {
    double little = 0, big = 0;
    KARST_TRY(measure_roughness(job, source, false, &little));
    KARST_TRY(measure_roughness(job, source, true, &big));
    if (little > FAR_SMOOTHER * big && (source->bits || little > 0.1)) {
        return IMPORT_FAIL(job, source->path, CODE_RAW_LAYOUT,
                           "it is far smoother read as big-endian; give --byte-order big, or --byte-order little if "
                           "the spikes are real");
    }
    karst_import_note(job, "The bytes are taken as little-endian; --byte-order changes that.");
    return KARST_OK;
}

/** The sum of the differences between `count` samples from `x` on, in some rows, and those `lag` samples later. */
static karst_status sum_differences(import_job *job, import_source *source, size_t x, size_t count, size_t lag,
                                    double *sum) {
    for (int32_t y = 0; y + 3 < source->height; y += divide_up(source->height, PROBED_ROWS)) {
        float own[PROBED_COLUMNS], later[PROBED_COLUMNS];
        KARST_TRY(read_row(job, source, x, y, count, source->is_big_endian, own));
        KARST_TRY(read_row(job, source, x + lag, y, count, source->is_big_endian, later));
        for (size_t i = 0; i < count; i++) {
            *sum += fabsf(own[i] - later[i]) / (double)count;
        }
    }
    return KARST_OK;
}

/** A file of 2048x512 samples has the size of a square of 1024. The true width shows in the data, because a sample is
 * most like the one exactly a row later. */
static karst_status check_is_square(import_job *job, import_source *source) {
    const size_t side = (size_t)source->width, half = side / 2,
                 count = (size_t)min_int(source->width / 2, PROBED_COLUMNS);
    double along = 0, at_middle = 0, half_row = 0, one_row = 0, two_rows = 0;
    KARST_TRY(sum_differences(job, source, 0, count - 1, 1, &along));
    KARST_TRY(sum_differences(job, source, half - 1, 1, 1, &at_middle));
    KARST_TRY(sum_differences(job, source, 0, count, half, &half_row));
    KARST_TRY(sum_differences(job, source, 0, count, side, &one_row));
    KARST_TRY(sum_differences(job, source, 0, count, 2 * side, &two_rows));
    const bool is_wide = one_row > FAR_SMOOTHER * max_double(two_rows, along);
    if (is_wide || (half_row < one_row && at_middle > FAR_SMOOTHER * max_double(half_row, along))) {
        return IMPORT_FAIL(job, source->path, CODE_RAW_LAYOUT,
                           "it is far smoother read as an oblong; give --raw-size %zux%zu, or %zux%zu if it is square",
                           is_wide ? 2 * side : half, is_wide ? half : 2 * side, side, side);
    }
    return KARST_OK;
}

/** `stated` is the sample size that the file's ending gives, or 0. */
static karst_status use_given_size(import_job *job, import_source *source, size_t file_size, size_t stated) {
    const uint32_t *size = job->desc.raw_size;
    const uint64_t count = (uint64_t)size[0] * size[1];
    const size_t sample_size = count > 0 && file_size % count == 0 ? (size_t)(file_size / count) : 0;
    if ((sample_size != 1 && sample_size != 2 && sample_size != 4) || (stated && sample_size != stated) ||
        size[0] > INT32_MAX || size[1] > INT32_MAX) {
        const size_t expected = stated ? stated : 2;
        return IMPORT_FAIL(
            job, source->path, CODE_RAW_LAYOUT,
            "it has %zu bytes, but %ux%u samples of %zu bits take %.0f; it is truncated, or --raw-size is wrong",
            file_size, size[0], size[1], 8 * expected, (double)count * (double)expected);
    }
    source->width = (int32_t)size[0];
    source->height = (int32_t)size[1];
    source->sample_size = sample_size;
    return KARST_OK;
}

/** Returns whether there is one that fits. */
static bool use_sidecar_size(import_source *source, size_t file_size, size_t sample_size) {
    const karst_terrain_desc *grid = source->sidecar ? karst_document_get_info(source->sidecar)->terrain : NULL;
    if (!grid || (size_t)grid->samples_x * grid->samples_z * sample_size != file_size) {
        return false;
    }
    source->width = (int32_t)grid->samples_x;
    source->height = (int32_t)grid->samples_z;
    source->sample_size = sample_size;
    return true;
}

static karst_status assume_square(import_job *job, import_source *source, size_t file_size, size_t stated) {
    source->sample_size = stated ? stated : 2;
    const size_t count = file_size / source->sample_size, side = (size_t)sqrt((double)count);
    if (side * side * source->sample_size == file_size) {
        source->width = source->height = (int32_t)side;
        karst_import_note(job, "The file is taken as a square of %zu %s; --raw-size changes that.", side,
                          stated == 4 ? "floats" : "16-bit samples");
        return KARST_OK;
    }
    const size_t byte_side = (size_t)sqrt((double)file_size);
    if (!stated && byte_side * byte_side == file_size) {
        return IMPORT_FAIL(job, source->path, CODE_RAW_LAYOUT,
                           "it is no square of 16-bit samples; give --raw-size %zux%zu if it has 8-bit ones, or "
                           "--raw-size %zux%zu for floats",
                           byte_side, byte_side, byte_side / 2, byte_side / 2);
    }
    return IMPORT_FAIL(job, source->path, CODE_RAW_LAYOUT,
                       "its %zu bytes are no square of %zu-bit samples; it is truncated, or it needs --raw-size WxH",
                       file_size, 8 * source->sample_size);
}

karst_status karst_open_raw(import_job *job, import_source *source) {
    const size_t file_size = (size_t)source->size;
    const size_t stated = karst_path_ends_with(source->name, ".r32")   ? 4
                          : karst_path_ends_with(source->name, ".r16") ? 2
                                                                       : 0;
    if (job->desc.raw_size[0]) {
        KARST_TRY(use_given_size(job, source, file_size, stated));
    } else if (!use_sidecar_size(source, file_size, stated ? stated : 2)) {
        KARST_TRY(assume_square(job, source, file_size, stated));
    }
    source->bits = source->sample_size == sizeof(float) ? 0 : 8 * (int)source->sample_size;
    source->samples_per_pixel = 1;
    source->is_big_endian = job->desc.byte_order == KARST_BIG_ENDIAN;
    source->read = read_raw;
    const bool is_in_doubt =
        job->desc.byte_order == KARST_BYTE_ORDER_UNSTATED && source->sample_size > 1 && !source->sidecar;
    KARST_TRY(is_in_doubt ? check_byte_order(job, source) : KARST_OK);
    const bool may_be_oblong =
        !job->desc.raw_size[0] && !source->sidecar && source->width % 2 == 0 && source->width >= SMALLEST_OBLONG;
    return may_be_oblong ? check_is_square(job, source) : KARST_OK;
}

bool karst_is_pfm(const import_source *source) {
    const char *text = (const char *)source->first_bytes;
    return text[0] == 'P' && (text[1] == 'f' || text[1] == 'F') && strspn(text + 2, " \r\n") > 0;
}

/** The header is "Pf" for grey or "PF" for colour, the size, and a number that is negative for little-endian floats. */
karst_status karst_open_pfm(import_job *job, import_source *source) {
    const char *text = (const char *)source->first_bytes;
    char *end = NULL;
    const long width = strtol(text + 2, &end, 10), height = strtol(end, &end, 10);
    end += strspn(end, " \r\n");
    source->is_big_endian = *end != '-';
    end += strcspn(end, " \n");
    source->header_size = (size_t)(end + 1 - text);
    source->sample_size = sizeof(float);
    source->samples_per_pixel = text[1] == 'F' ? 3 : 1;
    const double bytes = (double)width * (double)height * (double)(source->samples_per_pixel * sizeof(float));
    if (!*end || width < 1 || height < 1 || width > INT32_MAX || height > INT32_MAX ||
        (double)source->header_size + bytes > (double)source->size) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "the PFM is truncated or damaged; export it again");
    }
    source->width = (int32_t)width;
    source->height = (int32_t)height;
    source->channel_count = (int)source->samples_per_pixel;
    source->is_south_first = true; // The picture's bottom row comes first.
    source->read = read_raw;
    return KARST_OK;
}
