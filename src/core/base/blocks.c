#include "core/base/blocks.h"

#include "core/base/host.h"

#include <string.h>

bool karst_blocks_reserve(karst_blocks *blocks, const karst_host *host, karst_region region) {
    const karst_region table = region_coarsen(blocks->grid, BLOCK_SHIFT);
    if (!blocks->table.rows && !karst_table_init(&blocks->table, host, table.width, table.depth)) {
        karst_table_release(&blocks->table, host);
        return false;
    }
    for (int32_t i = 0; i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        if (!karst_table_reserve(&blocks->table, host, part.z >> BLOCK_SHIFT, 1)) {
            return false;
        }
        void **block = &blocks->table.rows[part.z >> BLOCK_SHIFT][part.x >> BLOCK_SHIFT];
        if (!*block) {
            *block = karst_allocate_zeroed(host, BLOCK_AREA, blocks->item_bytes);
            if (!*block) {
                return false;
            }
            blocks->count++;
        }
    }
    return true;
}

void karst_blocks_release(karst_blocks *blocks, const karst_host *host) {
    karst_table_release_with_items(&blocks->table, host);
    blocks->count = 0;
}

size_t karst_blocks_memory(const karst_blocks *blocks) {
    return karst_table_memory(&blocks->table) + blocks->count * BLOCK_AREA * blocks->item_bytes;
}

void karst_blocks_read(const karst_blocks *blocks, karst_region region, void *items) {
    for (int32_t i = 0; blocks->count > 0 && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        const uint8_t *first = blocks_at(blocks, part.x, part.z);
        for (int32_t row = 0; first && row < part.depth; row++) {
            memcpy((uint8_t *)items + region_index(region, part.x, part.z + row) * blocks->item_bytes,
                   first + (size_t)row * BLOCK_SIDE * blocks->item_bytes, (size_t)part.width * blocks->item_bytes);
        }
    }
}

void karst_blocks_write(karst_blocks *blocks, karst_region region, const void *items) {
    for (int32_t i = 0; blocks->count > 0 && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        uint8_t *first = blocks_at(blocks, part.x, part.z);
        for (int32_t row = 0; first && row < part.depth; row++) {
            memcpy(first + (size_t)row * BLOCK_SIDE * blocks->item_bytes,
                   (const uint8_t *)items + region_index(region, part.x, part.z + row) * blocks->item_bytes,
                   (size_t)part.width * blocks->item_bytes);
        }
    }
}
