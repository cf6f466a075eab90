/** A separable tent filter, as wide as a pixel of the coarser of the two sizes. */
#include "core/base/image_resampler.h"

#include "core/base/host.h"
#include "core/base/maths.h"

#include <string.h>

void karst_srgb_init(karst_srgb *srgb) {
    int step = 0;
    for (int byte = 0; byte < 256; byte++) {
        srgb->to_linear[byte] = (float)karst_srgb_to_linear(byte / 255.0);
        const double next_starts = karst_srgb_to_linear((byte + 0.5) / 255) * SRGB_STEPS;
        while (step <= SRGB_STEPS && step < next_starts) {
            srgb->from_linear[step++] = (uint8_t)byte;
        }
    }
    srgb->to_linear[256] = 1;
}

bool karst_resampler_start(karst_resampler *resampler, const karst_host *host) {
    const size_t source = resampler->image->width;
    resampler->decoded = karst_allocate(host, 2 * source + resampler->width, 4 * sizeof(float));
    if (resampler->decoded) {
        resampler->summed = resampler->decoded + 4 * source;
        resampler->row = resampler->summed + 4 * source;
    }
    return resampler->decoded != NULL;
}

void karst_resampler_stop(karst_resampler *resampler, const karst_host *host) {
    karst_release(host, resampler->decoded);
    resampler->decoded = NULL;
}

static inline float decode(const karst_image *image, size_t index, const karst_srgb *srgb) {
    if (image->type == KARST_PIXEL_U8) {
        const uint8_t byte = ((const uint8_t *)image->pixels)[index];
        return srgb ? srgb->to_linear[byte] : (float)byte * (1.0F / 255);
    }
    if (image->type == KARST_PIXEL_F32) {
        return min_float(max_float(((const float *)image->pixels)[index], 0), 1);
    }
    const uint16_t word = ((const uint16_t *)image->pixels)[index];
    if (!srgb) {
        return (float)word * (1.0F / 65535);
    }
    const float *between = &srgb->to_linear[word / 257];
    return between[0] + (between[1] - between[0]) * (float)(word % 257) * (1.0F / 257);
}

static void decode_row(const karst_resampler *resampler, size_t y, float *restrict pixel) {
    const karst_image image = *resampler->image;
    const karst_srgb *srgb = resampler->srgb;
    size_t index = y * image.width * image.channels;
    for (uint32_t x = 0; x < image.width; x++, pixel += 4, index += image.channels) {
        pixel[0] = decode(&image, index, srgb);
        pixel[1] = image.channels >= 3 ? decode(&image, index + 1, srgb) : pixel[0];
        pixel[2] = image.channels >= 3 ? decode(&image, index + 2, srgb) : pixel[0];
        pixel[3] = image.channels % 2 == 0 ? decode(&image, index + image.channels - 1, NULL) : 1;
    }
}

/** The source pixels under one pixel of the result, along one axis. */
typedef struct pixel_tent {
    int64_t first, last;
    double centre, radius;
} pixel_tent;

static pixel_tent tent_at(uint32_t at, uint32_t source_size, uint32_t size, bool nearest) {
    const double ratio = (double)source_size / size;
    if (nearest && ratio <= 1) {
        const int64_t pixel = (int64_t)((at + 0.5) * ratio);
        return (pixel_tent){pixel, pixel, (double)pixel, 1};
    }
    const double centre = (at + 0.5) * ratio - 0.5;
    const double radius = source_size == size ? 0.5 : max_double(ratio, 1);
    return (pixel_tent){(int64_t)floor(centre - radius) + 1, (int64_t)ceil(centre + radius) - 1, centre, radius};
}

static float tent_weight(const pixel_tent *filter, int64_t at) {
    return (float)(filter->radius - fabs((double)at - filter->centre));
}

static size_t source_index(int64_t at, int64_t size, bool wrap) {
    if (at >= 0 && at < size) {
        return (size_t)at;
    }
    return (size_t)(wrap ? (at % size + size) % size : at < 0 ? 0 : size - 1);
}

const float *karst_resampler_row(const karst_resampler *resampler, uint32_t y) {
    const karst_image *image = resampler->image;
    if (image->width == resampler->width && image->height == resampler->height) {
        decode_row(resampler, y, resampler->row);
        return resampler->row;
    }
    const pixel_tent rows = tent_at(y, image->height, resampler->height, resampler->nearest);
    const size_t floats = 4 * (size_t)image->width;
    float row_total = 0;
    memset(resampler->summed, 0, floats * sizeof(float));
    for (int64_t row = rows.first; row <= rows.last; row++) {
        const float weight = tent_weight(&rows, row);
        row_total += weight;
        decode_row(resampler, source_index(row, image->height, resampler->wrap), resampler->decoded);
        for (size_t i = 0; i < floats; i++) {
            resampler->summed[i] += weight * resampler->decoded[i];
        }
    }
    for (uint32_t x = 0; x < resampler->width; x++) {
        const pixel_tent columns = tent_at(x, image->width, resampler->width, resampler->nearest);
        float sum[4] = {0, 0, 0, 0};
        float total = 0;
        for (int64_t column = columns.first; column <= columns.last; column++) {
            const float weight = tent_weight(&columns, column);
            const float *pixel = resampler->summed + 4 * source_index(column, image->width, resampler->wrap);
            total += weight;
            for (size_t channel = 0; channel < 4; channel++) {
                sum[channel] += weight * pixel[channel];
            }
        }
        for (size_t channel = 0; channel < 4; channel++) {
            resampler->row[4 * (size_t)x + channel] = sum[channel] / (total * row_total);
        }
    }
    return resampler->row;
}
