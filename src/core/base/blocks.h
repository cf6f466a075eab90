/** Sparse data over a grid: only the 32 x 32 blocks that have been touched take memory. */
#ifndef KARST_CORE_BASE_BLOCKS_H
#define KARST_CORE_BASE_BLOCKS_H

#include "core/base/region.h"
#include "core/base/table.h"

enum { BLOCK_SHIFT = 5, BLOCK_SIDE = 1 << BLOCK_SHIFT, BLOCK_AREA = BLOCK_SIDE * BLOCK_SIDE };

typedef struct karst_blocks {
    karst_region grid;
    size_t item_bytes;
    size_t count;
    karst_table table; /**< It has no rows until the first block is made. */
} karst_blocks;

/** Makes the blocks over a region that are missing, zeroed. */
bool karst_blocks_reserve(karst_blocks *blocks, const karst_host *host, karst_region region);

/** Leaves it empty, and ready for use. */
void karst_blocks_release(karst_blocks *blocks, const karst_host *host);
size_t karst_blocks_memory(const karst_blocks *blocks);

/** Copy between the blocks and packed rows over a region. Both pass over blocks that are missing. */
void karst_blocks_read(const karst_blocks *blocks, karst_region region, void *items);
void karst_blocks_write(karst_blocks *blocks, karst_region region, const void *items);

/** The item at a point of the grid, or NULL when its block is missing. The rest of the block's row follows it. */
static inline void *blocks_at(const karst_blocks *blocks, int32_t x, int32_t z) {
    uint8_t *block = blocks->count > 0 ? blocks->table.rows[z >> BLOCK_SHIFT][x >> BLOCK_SHIFT] : NULL;
    const size_t index = (size_t)(z & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (size_t)(x & (BLOCK_SIDE - 1));
    return block ? block + index * blocks->item_bytes : NULL;
}

/** The part of the grid that the block at a point covers. */
static inline karst_region blocks_whole(const karst_blocks *blocks, int32_t x, int32_t z) {
    return region_intersect(blocks->grid, (karst_region){x & -BLOCK_SIDE, z & -BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE});
}

static inline bool bytes_are_zero(const void *bytes, size_t size) {
    uint8_t any = 0;
    for (size_t i = 0; i < size; i++) {
        any |= ((const uint8_t *)bytes)[i];
    }
    return any == 0;
}

/** The part of `region` in the `index`-th of the blocks that it touches; empty after the last. */
static inline karst_region block_part(karst_region region, int32_t index) {
    return region_part(region, BLOCK_SHIFT, (size_t)index);
}

static inline int32_t block_part_count(karst_region region) {
    return (int32_t)region_part_count(region, BLOCK_SHIFT);
}

#endif
