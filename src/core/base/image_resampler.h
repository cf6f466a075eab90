/** Any image, row by row, as linear floats at another size. */
#ifndef KARST_CORE_BASE_IMAGE_RESAMPLER_H
#define KARST_CORE_BASE_IMAGE_RESAMPLER_H

#include "karst/host.h"
#include "karst/image.h"

/** The sRGB curve, both ways. There are enough steps for every byte to come back as it was. */
enum { SRGB_STEPS = 8191 };
typedef struct karst_srgb {
    float to_linear[257]; /**< The last repeats, for interpolation. */
    uint8_t from_linear[SRGB_STEPS + 1];
} karst_srgb;

void karst_srgb_init(karst_srgb *srgb);

typedef struct karst_resampler {
    const karst_image *image;
    const karst_srgb *srgb; /**< Decodes integer colours; NULL when they are linear already. */
    uint32_t width, height; /**< Of the result. */
    bool wrap;              /**< The image repeats. Otherwise its edges go on. */
    bool nearest;           /**< Enlarging repeats pixels, and does not blend them. */
    float *decoded, *summed, *row;
} karst_resampler;

/** Takes the first six fields. False when memory runs out; stop it either way. */
bool karst_resampler_start(karst_resampler *resampler, const karst_host *host);
void karst_resampler_stop(karst_resampler *resampler, const karst_host *host);

/** Four floats from 0 to 1 a pixel, good until the next call. Grey is replicated, and missing alpha is 1. */
const float *karst_resampler_row(const karst_resampler *resampler, uint32_t y);

#endif
