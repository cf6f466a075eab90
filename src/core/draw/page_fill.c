/** Reads heights and layer weights from the terrain into the layout of a page. */
#include "core/draw/pages.h"

#include "karst/caves.h"
#include "karst/maps.h"

#include <string.h>

void karst_fill_height_page(const karst_terrain *terrain, int32_t x, int32_t z, int32_t step, int32_t rows,
                            uint32_t *words, void *scratch) {
    const karst_region region = {x, z, PAGE_STRIDE * step, rows * step};
    const size_t count = (size_t)rows * PAGE_STRIDE;
    karst_read_heights(terrain, region, step, scratch);
    memcpy(words, scratch, count * sizeof *words);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    uint8_t *holes = scratch, *replaced = holes + count;
    memset(holes, 0, 2 * count);
    if (info->hole_count > 0) {
        karst_read_holes(terrain, region, step, holes);
    }
    if (info->cave_triangle_count > 0 && step == 1) {
        karst_read_cave_mask(terrain, region, replaced);
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = (words[i] & ~3U) | (holes[i] & 1U) | (replaced[i] & 2U);
    }
}

/** Keeps the four strongest layers of four texels, each four bytes from these offsets. */
static void merge_texels(const uint8_t *layers, const uint8_t *weights, const size_t offsets[4], uint8_t fallback,
                         uint8_t merged[8]) {
    uint8_t found[16];
    uint16_t sums[16];
    int count = 0;
    for (int texel = 0; texel < 4; texel++) {
        for (size_t at = offsets[texel]; at < offsets[texel] + 4 && weights[at] != 0; at++) {
            int index = 0;
            while (index < count && found[index] != layers[at]) {
                index++;
            }
            if (index == count) {
                found[count] = layers[at];
                sums[count++] = 0;
            }
            sums[index] = (uint16_t)(sums[index] + weights[at]);
        }
    }
    memset(merged, fallback, 4);
    memset(merged + 4, 0, 4);
    unsigned running = 2; // Rounding the running total keeps the sum, so none leaks to the fallback.
    for (int slot = 0; slot < 4 && count > 0; slot++) {
        int best = 0;
        for (int index = 1; index < count; index++) {
            best = sums[index] > sums[best] ? index : best;
        }
        merged[slot] = found[best];
        merged[4 + slot] = (uint8_t)((running + sums[best]) / 4 - running / 4);
        running += sums[best];
        found[best] = found[--count];
        sums[best] = sums[count];
    }
}

void karst_fill_blend_page(const karst_terrain *terrain, int32_t x, int32_t z, int32_t step, int32_t rows,
                           uint32_t *words, void *scratch) {
    // A coarse texel is the mean of four that are spread across it, so that paint keeps its share at any distance.
    // The coarse tiles of a streamed terrain hold such means already.
    const size_t taps = step > 1 && !karst_terrain_get_world(terrain) ? 2 : 1;
    const size_t row_bytes = 4 * taps * PAGE_STRIDE;
    uint8_t *layers = scratch;
    uint8_t *weights = layers + PAGE_SCRATCH_BYTES / 2;
    karst_read_blend(terrain, (karst_region){x + step / 4, z + step / 4, PAGE_STRIDE * step, rows * step},
                     step / (int32_t)taps, layers, weights);
    const uint8_t fallback = (uint8_t)karst_terrain_get_info(terrain)->fallback_layer;
    uint8_t *texel = (uint8_t *)words;
    for (size_t row = 0; row < (size_t)rows; row++) {
        for (size_t column = 0; column < PAGE_STRIDE; column++, texel += 8) {
            const size_t first = taps * (row * row_bytes + 4 * column);
            if (taps == 1) {
                memcpy(texel, layers + first, 4);
                memcpy(texel + 4, weights + first, 4);
            } else {
                const size_t offsets[4] = {first, first + 4, first + row_bytes, first + row_bytes + 4};
                merge_texels(layers, weights, offsets, fallback, texel);
            }
        }
    }
}
