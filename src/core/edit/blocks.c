#include "core/edit/blocks.h"

#include "core/base/host.h"

#include <string.h>

bool karst_blocks_reserve(karst_blocks *blocks, const karst_host *host, karst_region region) {
    const karst_region table = region_coarsen(blocks->grid, BLOCK_SHIFT);
    if (!blocks->table) {
        blocks->table = karst_allocate_zeroed(host, region_area(table), sizeof(void *));
    }
    for (int32_t i = 0; blocks->table && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        uint8_t **block = &blocks->table[region_index(table, part.x >> BLOCK_SHIFT, part.z >> BLOCK_SHIFT)];
        if (!*block) {
            *block = karst_allocate_zeroed(host, BLOCK_AREA, blocks->item_bytes);
            if (!*block) {
                return false;
            }
            blocks->count++;
        }
    }
    return blocks->table != NULL;
}

void karst_blocks_release(karst_blocks *blocks, const karst_host *host) {
    for (int32_t i = 0; blocks->table && i < block_part_count(blocks->grid); i++) {
        karst_release(host, blocks->table[i]);
    }
    karst_release(host, (const void *)blocks->table);
    blocks->table = NULL;
    blocks->count = 0;
}

size_t karst_blocks_memory(const karst_blocks *blocks) {
    const size_t table_bytes = (size_t)block_part_count(blocks->grid) * sizeof(void *);
    return blocks->table ? table_bytes + blocks->count * BLOCK_AREA * blocks->item_bytes : 0;
}

void karst_blocks_read(const karst_blocks *blocks, karst_region region, void *items) {
    for (int32_t i = 0; blocks->table && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        const uint8_t *first = blocks_at(blocks, part.x, part.z);
        for (int32_t row = 0; first && row < part.depth; row++) {
            memcpy((uint8_t *)items + region_index(region, part.x, part.z + row) * blocks->item_bytes,
                   first + (size_t)row * BLOCK_SIDE * blocks->item_bytes, (size_t)part.width * blocks->item_bytes);
        }
    }
}

void karst_blocks_write(karst_blocks *blocks, karst_region region, const void *items) {
    for (int32_t i = 0; blocks->table && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        uint8_t *first = blocks_at(blocks, part.x, part.z);
        for (int32_t row = 0; first && row < part.depth; row++) {
            memcpy(first + (size_t)row * BLOCK_SIDE * blocks->item_bytes,
                   (const uint8_t *)items + region_index(region, part.x, part.z + row) * blocks->item_bytes,
                   (size_t)part.width * blocks->item_bytes);
        }
    }
}
