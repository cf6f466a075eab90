/** Mip levels for leaves, which would otherwise wither with distance as their alpha blurs. */
#include "core/base/maths.h"
#include "core/model/prototype.h"

/** Texels count by the alpha of `weights`, so that what is cut away lends no colour. */
static void halve(uint8_t *halved, const uint8_t *texels, const uint8_t *weights, uint32_t width, uint32_t height) {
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
            const float share = 1 / (float)total;
            for (int channel = 0; channel < 4; channel++) {
                const bool is_cover = channel == 3 && weights == texels;
                *halved++ = (uint8_t)(is_cover ? (alpha + 2) / 4 : (uint32_t)((float)sums[channel] * share + 0.5F));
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

bool karst_image_array_allocate(karst_image_array *images, karst_arena *arena) {
    bool whole = true;
    for (uint32_t level = 0; level < images->level_count; level++) {
        images->levels[level] = karst_arena_allocate(arena, images->layer_count, image_layer_bytes(images, level));
        whole &= images->levels[level] != NULL;
    }
    return whole;
}

void karst_filter_cutout(const karst_image_array *images, uint32_t layer, bool has_companion) {
    const double cover = cover_of(image_layer(images, 0, layer), image_layer_bytes(images, 0) / 4);
    for (uint32_t level = 0; level < images->level_count; level++) {
        const uint32_t width = images->width >> level;
        const uint32_t height = images->height >> level;
        uint8_t *texels = image_layer(images, level, layer);
        for (uint32_t i = layer; level + 1 < images->level_count && i <= layer + has_companion; i++) {
            halve(image_layer(images, level + 1, i), image_layer(images, level, i), texels, width, height);
        }
        restore_cover(texels, width, (size_t)width * height, cover);
    }
}
