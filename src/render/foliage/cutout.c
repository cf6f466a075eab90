/** Mip levels for leaves, which would otherwise wither with distance as their alpha blurs. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "render/foliage/figure.h"

#include <string.h>

/** In place. Texels count by the alpha of `weights`, so that what is cut away lends no colour. */
static void halve(uint8_t *texels, const uint8_t *weights, uint32_t width, uint32_t height) {
    uint8_t *halved = texels;
    for (size_t row = 0; row < height; row += 2) {
        for (size_t column = 0; column < width; column += 2) {
            uint32_t sums[4] = {0};
            uint32_t total = 0;
            uint32_t alpha = 0;
            for (size_t corner = 0; corner < 4; corner++) {
                const size_t at = 4 * ((row + corner / 2) * width + column + corner % 2);
                const uint32_t weight = weights[at + 3] + 1U;
                for (int channel = 0; channel < 4; channel++) {
                    sums[channel] += weight * texels[at + (size_t)channel];
                }
                total += weight;
                alpha += texels[at + 3];
            }
            for (int channel = 0; channel < 4; channel++) {
                const bool is_cover = channel == 3 && weights == texels;
                *halved++ = (uint8_t)(is_cover ? (alpha + 2) / 4 : (sums[channel] + total / 2) / total);
            }
        }
    }
}

static double cover_of(const uint8_t *texels, size_t count) {
    size_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        covered += texels[4 * i + 3] >= 128;
    }
    return (double)covered / (double)count;
}

/** Alpha is judged a third of the way to the next texels, about as smooth as filtering leaves it. */
static void restore_cover(uint8_t *texels, size_t width, size_t count, double cover) {
    size_t histogram[256] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t right = i + 1 < count ? 4 : 0;
        const size_t below = i + width + 1 < count ? 4 * width : 0;
        const uint8_t *alpha = &texels[4 * i + 3];
        histogram[(4 * alpha[0] + 2 * alpha[right] + 2 * alpha[below] + alpha[below + right]) / 9]++;
    }
    int32_t cutoff = 255;
    for (size_t covered = histogram[255]; cutoff > 16 && (double)covered < cover * (double)count;) {
        covered += histogram[--cutoff];
    }
    for (size_t i = 0; i < count && cutoff < 128; i++) {
        texels[4 * i + 3] = (uint8_t)min_int(texels[4 * i + 3] * 128 / cutoff, 255);
    }
}

karst_status karst_upload_cutout(karst_gpu *gpu, const karst_texture *texture, uint32_t layer, uint8_t *texels,
                                 uint8_t *companion, karst_error *error) {
    uint32_t width = wgpuTextureGetWidth(texture->texture);
    uint32_t height = wgpuTextureGetHeight(texture->texture);
    const uint32_t levels = wgpuTextureGetMipLevelCount(texture->texture);
    const double cover = cover_of(texels, (size_t)width * height);
    uint8_t *scaled = karst_allocate(&gpu->host, (size_t)width * height, 4);
    if (!scaled) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t level = 0; level < levels; level++, width /= 2, height /= 2) {
        const size_t count = (size_t)width * height;
        restore_cover(memcpy(scaled, texels, 4 * count), width, count, cover);
        karst_gpu_write_texture(gpu, texture->texture, level, layer, width, height, 4, scaled);
        if (companion) {
            karst_gpu_write_texture(gpu, texture->texture, level, layer + 1, width, height, 4, companion);
            halve(companion, texels, width, height);
        }
        halve(texels, texels, width, height);
    }
    karst_release(&gpu->host, scaled);
    return KARST_OK;
}
