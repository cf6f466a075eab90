#include "core/edit/blocks.h"

#include "core/base/host.h"

bool karst_blocks_reserve(karst_blocks *blocks, const karst_host *host, karst_region region) {
    const karst_region table = region_coarsen(blocks->grid, BLOCK_SHIFT);
    if (!blocks->table) {
        blocks->table = karst_allocate_zeroed(host, region_area(table), sizeof(void *));
    }
    for (int32_t i = 0; blocks->table && i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        void **block = &blocks->table[region_index(table, part.x >> BLOCK_SHIFT, part.z >> BLOCK_SHIFT)];
        if (!*block) {
            *block = karst_allocate_zeroed(host, 1, blocks->block_bytes);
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
    karst_release(host, blocks->table);
}

size_t karst_blocks_memory(const karst_blocks *blocks) {
    const size_t table_bytes = (size_t)block_part_count(blocks->grid) * sizeof(void *);
    return blocks->table ? table_bytes + blocks->count * blocks->block_bytes : 0;
}
