#include "core/material/slice.h"

#include "core/base/channels.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/pixels.h"
#include "core/base/workers.h"

enum { LARGEST_SIDE = 8192, BATCH_BYTES = 48 << 20 };

size_t karst_slice_bytes(const karst_slice_format *format) {
    size_t texels = 1;
    for (uint32_t width = format->width, height = format->height; width > 1 || height > 1;) {
        texels += (size_t)width * height;
        width = halved(width);
        height = halved(height);
    }
    return 4 * texels;
}

void karst_slice_make_room(karst_slice_format *format, const karst_slice *slice) {
    const karst_image *images[] = {slice->image, slice->scalar};
    for (size_t i = 0; i < 2; i++) {
        while (images[i] && format->width < images[i]->width && format->width < LARGEST_SIDE) {
            format->width *= 2;
        }
        while (images[i] && format->height < images[i]->height && format->height < LARGEST_SIDE) {
            format->height *= 2;
        }
    }
}

static inline uint8_t linear_byte(float value) {
    return (uint8_t)(int)(min_float(value, 1) * 255 + 0.5F);
}

static inline uint8_t srgb_byte(const karst_srgb *srgb, float value) {
    return srgb->from_linear[(int)(min_float(value, 1) * SRGB_STEPS + 0.5F)];
}

/**
 * A roughness map in colour is packed as in glTF, with roughness in green, unless it is red alone. An image that is
 * given for both maps of a slice has the second in its alpha.
 */
static size_t scalar_channel(const karst_slice *slice, karst_packing packing) {
    const karst_image *scalar = slice->scalar;
    if (scalar->channels % 2 == 0 && karst_images_equal(scalar, slice->image) &&
        !karst_image_has_opaque_alpha(scalar)) {
        return 3;
    }
    return packing == PACK_NORMAL_AND_ROUGHNESS && !karst_channel_is_black(scalar, 1) ? 1 : 0;
}

/** Either row may be NULL. */
static void pack_row(const karst_slice *slice, const karst_slice_format *format, const karst_srgb *srgb,
                     const float *pixels, const float *scalars, uint8_t *restrict texel) {
    static const float WHITE[4] = {1, 1, 1, 1};
    static const float FLAT[4] = {0.5F, 0.5F, 1, 1};
    const karst_packing packing = format->packing;
    for (size_t x = 0; x < format->width; x++, texel += 4) {
        const float *pixel = pixels ? pixels + 4 * x : packing == PACK_NORMAL_AND_ROUGHNESS ? FLAT : WHITE;
        for (size_t channel = 0; channel < 3; channel++) {
            texel[channel] = packs_srgb(packing) ? srgb_byte(srgb, pixel[channel]) : linear_byte(pixel[channel]);
        }
        if (packing == PACK_NORMAL_AND_ROUGHNESS) {
            texel[1] = slice->green_down ? linear_byte(max_float(1 - pixel[1], 0)) : texel[1];
            texel[2] = scalars ? linear_byte(scalars[4 * x]) : 255;
            texel[3] = 0;
        } else {
            texel[3] = linear_byte(scalars ? scalars[4 * x] : pixel[3]);
        }
    }
}

static bool fill_largest_level(const karst_slice *slice, const karst_slice_format *format, const karst_srgb *srgb,
                               const karst_host *host, uint8_t *texels) {
    karst_resampler pixels = {.image = slice->image,
                              .srgb = packs_srgb(format->packing) ? srgb : NULL,
                              .width = format->width,
                              .height = format->height,
                              .wrap = format->wrap};
    karst_resampler scalars = pixels;
    scalars.image = slice->scalar;
    scalars.srgb = NULL;
    const bool started = (!slice->image || karst_resampler_start(&pixels, host)) &&
                         (!slice->scalar || karst_resampler_start(&scalars, host));
    const size_t channel = slice->scalar ? scalar_channel(slice, format->packing) : 0;
    for (uint32_t y = 0; started && y < format->height; y++) {
        const uint32_t row = slice->flip_rows ? format->height - 1 - y : y;
        pack_row(slice, format, srgb, slice->image ? karst_resampler_row(&pixels, row) : NULL,
                 slice->scalar ? karst_resampler_row(&scalars, row) + channel : NULL,
                 texels + 4 * (size_t)format->width * y);
    }
    karst_resampler_stop(&pixels, host);
    karst_resampler_stop(&scalars, host);
    return started;
}

static inline int brightness(const uint8_t *texel) {
    return texel[0] + 2 * texel[1] + texel[2];
}

/** Stands in for a height map: brightness, centred on one half and stretched to the contrast of a typical one. */
static void height_from_brightness(uint8_t *texels, size_t count) {
    uint64_t sum = 0;
    uint64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = (uint64_t)brightness(texels + 4 * i);
        sum += value;
        squares += value * value;
    }
    const double mean = (double)sum / (double)count;
    const double deviation = sqrt(max_double((double)squares / (double)count - mean * mean, 16));
    const float scale = (float)(0.2 / deviation);
    for (size_t i = 0; i < count; i++) {
        texels[4 * i + 3] = linear_byte(max_float(0.5F + ((float)brightness(texels + 4 * i) - (float)mean) * scale, 0));
    }
}

/** The mean of four texels. `odd` alternates the rounding of halves, which would otherwise add up over the levels. */
static inline void average(karst_packing packing, const karst_srgb *srgb, const uint8_t *const four[4], int odd,
                           uint8_t *restrict texel) {
    for (size_t channel = 0; channel < 4; channel++) {
        const int a = four[0][channel], b = four[1][channel], c = four[2][channel], d = four[3][channel];
        const float *linear = srgb->to_linear;
        texel[channel] = (uint8_t)(channel < 3 && packs_srgb(packing)
                                       ? srgb_byte(srgb, (linear[a] + linear[b] + linear[c] + linear[d]) * 0.25F)
                                       : (a + b + c + d + 1 + odd) / 4);
    }
    if (packing == PACK_NORMAL_AND_ROUGHNESS) {
        // Bumps too small to see become roughness (Toksvig, "Mipmapping Normal Maps"), or highlights would sparkle.
        int variance = 0;
        for (size_t i = 0; i < 4; i++) {
            const int x = 2 * (four[i][0] - texel[0]);
            const int y = 2 * (four[i][1] - texel[1]);
            variance += four[i][3] * four[i][3] + x * x + y * y;
        }
        texel[3] = linear_byte(sqrtf((float)variance) * (0.5F / 255));
    }
}

static void halve_level(karst_packing packing, const karst_srgb *srgb, const uint8_t *level, uint32_t width,
                        uint32_t height, uint8_t *texel) {
    const size_t across = width > 1 ? 4 : 0;
    const size_t down = height > 1 ? 4 * (size_t)width : 0;
    for (size_t y = 0; y < halved(height); y++) {
        for (size_t x = 0; x < halved(width); x++, texel += 4) {
            const uint8_t *corner = level + 2 * (y * down + x * across);
            const uint8_t *const four[4] = {corner, corner + across, corner + down, corner + down + across};
            average(packing, srgb, four, (int)((x ^ y) & 1), texel);
        }
    }
}

bool karst_slice_fill(karst_slice *slice, const karst_slice_format *format, const karst_srgb *srgb,
                      const karst_host *host, uint8_t *texels) {
    if (!fill_largest_level(slice, format, srgb, host, texels)) {
        return false;
    }
    uint32_t width = format->width;
    uint32_t height = format->height;
    if (format->packing == PACK_COLOR_AND_HEIGHT && !slice->scalar) {
        height_from_brightness(texels, (size_t)width * height);
    }
    for (; width > 1 || height > 1; width = halved(width), height = halved(height)) {
        uint8_t *next = texels + 4 * (size_t)width * height;
        halve_level(format->packing, srgb, texels, width, height, next);
        texels = next;
    }
    for (size_t channel = 0; channel < 4; channel++) {
        slice->mean[channel] = channel < 3 && packs_srgb(format->packing) ? srgb->to_linear[texels[channel]]
                                                                          : (float)texels[channel] / 255;
    }
    return true;
}

void karst_slices_fit(karst_slice_format *formats, const uint32_t *counts, size_t format_count, uint64_t budget) {
    for (;;) {
        uint64_t bytes = 0;
        uint32_t longest = 1;
        for (size_t i = 0; i < format_count; i++) {
            bytes += (uint64_t)counts[i] * karst_slice_bytes(&formats[i]);
            longest = formats[i].width > longest ? formats[i].width : longest;
            longest = formats[i].height > longest ? formats[i].height : longest;
        }
        if (bytes <= budget || longest == 1) {
            return;
        }
        for (size_t i = 0; i < format_count; i++) {
            formats[i].width >>= formats[i].width == longest;
            formats[i].height >>= formats[i].height == longest;
        }
    }
}

typedef struct slice_batch {
    const karst_host *host;
    const karst_slice_format *format;
    karst_slice *slices;
    uint8_t *texels;
    size_t slice_bytes;
    karst_srgb srgb;
} slice_batch;

static bool fill_one(void *job, uint32_t index) {
    slice_batch *work = job;
    return karst_slice_fill(&work->slices[index], work->format, &work->srgb, work->host,
                            work->texels + index * work->slice_bytes);
}

static karst_status hand_over(const slice_batch *work, uint32_t first, uint32_t count, karst_level_receiver *receive,
                              void *user, karst_error *error) {
    const uint8_t *texels = work->texels;
    for (uint32_t slice = first; slice < first + count; slice++) {
        karst_slice_level level = {slice, 0, work->format->width, work->format->height, NULL, false};
        for (bool more = true; more; level.level++) {
            more = level.width > 1 || level.height > 1;
            level.texels = texels;
            level.ends_batch = !more && slice + 1 == first + count;
            KARST_TRY(receive(user, &level, error));
            texels += 4 * (size_t)level.width * level.height;
            level.width = halved(level.width);
            level.height = halved(level.height);
        }
    }
    return KARST_OK;
}

karst_status karst_slices_fill(karst_slice_list *list, const karst_host *host, karst_level_receiver *receive,
                               void *user, karst_error *error) {
    slice_batch work = {.host = host, .format = &list->format, .slice_bytes = karst_slice_bytes(&list->format)};
    const uint32_t fitting = (uint32_t)(1 + BATCH_BYTES / work.slice_bytes);
    const uint32_t at_once = fitting < list->count ? fitting : list->count;
    work.texels = karst_allocate(host, at_once, work.slice_bytes);
    if (!work.texels) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_srgb_init(&work.srgb);
    karst_workers workers = {.host = host};
    karst_status status = KARST_OK;
    for (uint32_t first = 0; first < list->count && status == KARST_OK; first += at_once) {
        const uint32_t count = list->count - first < at_once ? list->count - first : at_once;
        work.slices = list->slices + first;
        status = karst_workers_run(&workers, NULL, fill_one, &work, count, error);
        status = status == KARST_OK ? hand_over(&work, first, count, receive, user, error) : status;
    }
    karst_workers_stop(&workers);
    karst_release(host, work.texels);
    return status;
}
