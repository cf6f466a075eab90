/** Reads heights and layer weights from the terrain into the layout of a page. */
#include "core/draw/pages.h"

#include "core/surface/terrain.h"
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

/** A texel's four strongest layers, and then their weights. */
typedef struct texel_blend {
    uint8_t layers[BLEND_SLOTS], weights[BLEND_SLOTS];
} texel_blend;

enum { MEMO_BITS = 11 };

/** Few texels of a page differ, so each is ranked once and then found by a hash of its bytes. */
typedef struct blend_memo {
    uint64_t bytes;
    texel_blend blend;
} blend_memo;

/** Eight bytes that start with the texel, which has four or eight. */
static void copy_texel(const karst_weights *grid, const uint8_t *texel, texel_blend *copy) {
    memcpy(copy->layers, texel, 4);
    memcpy(copy->weights, texel + grid->texel_bytes - 4, 4);
}

/** Copies as many of `count` texels as one tile holds in a row, and returns how many. */
static int32_t copy_run(const karst_weights *grid, int32_t x, int32_t z, int32_t step, int32_t count,
                        texel_blend *copies) {
    count = x < 0 ? 1 : count;
    x = min_int(max_int(x, 0), grid->texels_x - 1);
    const int32_t level = grid->pyramid ? pyramid_find(grid->pyramid, x, z, ilogb(step))->level : 0;
    const int32_t end = min_int((x | (page_span(level) - 1)) + 1, grid->texels_x);
    const int32_t run = min_int(divide_up(end - x, step), count);
    const uint8_t *first = weights_mean(grid, x, z, level);
    const size_t stride = first == grid->blank ? 0 : grid->texel_bytes;
    if (stride == sizeof *copies && step == 1 << level) {
        memcpy(copies, first, (size_t)run * stride);
        return run;
    }
    for (int32_t i = 0; i < run; i++) {
        copy_texel(grid, first + (size_t)(((x + i * step) >> level) - (x >> level)) * stride, &copies[i]);
    }
    return run;
}

/** As karst_read_blend(). All are copied before any is ranked, so that their waits for memory overlap. */
static void read_blends(const karst_weights *grid, int32_t x, int32_t z, int32_t step, int32_t columns, int32_t rows,
                        blend_memo *memos, texel_blend *blends) {
    for (int32_t done = 0; done < columns * rows;) {
        const int32_t column = done % columns, row = min_int(max_int(z + done / columns * step, 0), grid->texels_z - 1);
        done += copy_run(grid, x + column * step, row, step, columns - column, blends + done);
    }
    for (int32_t i = 0; i < columns * rows; i++) {
        uint64_t bytes;
        memcpy(&bytes, &blends[i], sizeof bytes);
        blend_memo *memo = &memos[bytes * 0x9E3779B97F4A7C15U >> (64 - MEMO_BITS)];
        if (memo->bytes != bytes) {
            memo->bytes = bytes;
            karst_texel_blend(grid, (const uint8_t *)&blends[i], memo->blend.layers, memo->blend.weights);
        }
        blends[i] = memo->blend;
    }
}

/** Keeps the four strongest layers of the mean of four texels. */
static void merge_texels(const texel_blend four[4], uint8_t fallback, uint8_t merged[8]) {
    uint8_t found[16];
    uint16_t sums[16];
    int count = 0;
    for (int texel = 0; texel < 4; texel++) {
        const uint8_t *layers = four[texel].layers, *weights = four[texel].weights;
        for (int at = 0; at < BLEND_SLOTS && weights[at] != 0; at++) {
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
    enum { MEMO_COUNT = 1 << MEMO_BITS, TAPS = 2 * PAGE_STRIDE };
    _Static_assert(MEMO_COUNT * sizeof(blend_memo) + sizeof(texel_blend) * 2 * TAPS <= PAGE_SCRATCH_BYTES,
                   "the scratch holds the memos and two rows");
    const karst_weights *grid = &terrain->weights;
    blend_memo *memos = scratch, blank;
    copy_texel(grid, grid->blank, &blank.blend);
    memcpy(&blank.bytes, &blank.blend, sizeof blank.bytes);
    karst_texel_blend(grid, grid->blank, blank.blend.layers, blank.blend.weights);
    for (size_t i = 0; i < MEMO_COUNT; i++) {
        memos[i] = blank;
    }
    texel_blend *south = (texel_blend *)(memos + MEMO_COUNT), *north = south + TAPS, *blends = (texel_blend *)words;
    x += step / 4;
    z += step / 4;
    // A coarse texel is the mean of four that are spread across it, so that paint keeps its share at any distance.
    // The coarse tiles of a streamed terrain hold such means already.
    if (step == 1 || grid->pyramid) {
        read_blends(grid, x, z, step, PAGE_STRIDE, rows, memos, blends);
        return;
    }
    for (int32_t row = 0; row < rows; row++, z += step, blends += PAGE_STRIDE) {
        read_blends(grid, x, z, step / 2, TAPS, 2, memos, south);
        for (size_t i = 0; i < PAGE_STRIDE; i++) {
            const texel_blend four[4] = {south[2 * i], south[2 * i + 1], north[2 * i], north[2 * i + 1]};
            merge_texels(four, (uint8_t)grid->fallback, (uint8_t *)&blends[i]);
        }
    }
}
