#include "core/edit/block.h"

#include "core/base/digest.h"
#include "core/base/host.h"
#include "core/brush/effect.h"

#include <stdlib.h>

float karst_sculpted_apply(karst_sculpted_height sculpted, float brushed) {
    if (sculpted.set == sculpted.under) {
        return brushed;
    }
    return brushed == sculpted.under ? sculpted.set : bounded_height(brushed + sculpted_lift(sculpted));
}

karst_block_range karst_whole_range(const karst_edit_grid *grid, karst_block_kind kind, int32_t tier) {
    karst_block_range range = {kind, tier, {0}};
    if (kind == BLOCK_VOXELS) {
        const karst_region columns = tier == 0 ? lattice_of(&grid->info, CHANNEL_HEIGHTS, 0).grid
                                     : (size_t)tier <= grid->body_count ? grid->bodies[tier - 1].lattice.samples.grid
                                                                        : (karst_region){0};
        range.items = region_grow(columns, 1);
        return range;
    }
    // The last level is the first whose cells or texels fit one tile.
    const karst_channel tiled = kind == BLOCK_PAINT ? CHANNEL_PAINT : CHANNEL_HOLES;
    const karst_region finest = lattice_of(&grid->info, tiled, 0).grid;
    if (tier == 0 || (tier < 16 && kind != BLOCK_INSTANCES && region_part_count(finest, TILE_SHIFT + tier - 1) > 1)) {
        const bool is_on_samples = kind == BLOCK_HEIGHTS || kind == BLOCK_TOPS;
        range.items = lattice_of(&grid->info, is_on_samples ? CHANNEL_HEIGHTS : tiled, tier).grid;
        range.items = kind == BLOCK_MARKS ? region_coarsen(range.items, SQUARE_SHIFT) : range.items;
    }
    return range;
}

size_t karst_item_bytes(const karst_weights *layout, karst_block_kind kind) {
    _Static_assert(sizeof(karst_column_top) == sizeof(karst_sculpted_height), "each is two floats");
    return kind == BLOCK_HEIGHTS || kind == BLOCK_TOPS ? sizeof(karst_sculpted_height)
           : kind == BLOCK_PAINT                       ? overlay_bytes(layout)
                                                       : 1;
}

/** Its data is `first` and then `second`. */
static karst_edit_block *join(const karst_host *host, uint64_t key, const void *first, size_t first_size,
                              const void *second, size_t second_size) {
    karst_edit_block *block = karst_allocate(host, 1, sizeof *block + first_size + second_size);
    if (block) {
        *block = (karst_edit_block){.key = key, .size = first_size + second_size, .references = 1};
    }
    if (block && block->size > 0) {
        memcpy(block->data, first, first_size);
        memcpy((char *)block->data + first_size, second, second_size);
        if (place_is_primary(place_of_key(key))) {
            block->hash = karst_hash_finish(karst_hash_bytes(karst_hash_finish(key), block->data, block->size));
        }
    }
    return block;
}

karst_edit_block *karst_block_make(const karst_host *host, uint64_t key, const void *data, size_t size) {
    return join(host, key, data, bytes_are_zero(data, size) ? 0 : size, data, 0);
}

karst_edit_block *karst_block_make_columns(const karst_column_writer *writer, uint64_t key) {
    _Static_assert(sizeof writer->starts == offsetof(karst_voxel_columns, voxels), "the voxels follow the starts");
    return writer->failed ? NULL
                          : join(writer->host, key, writer->starts, writer->count > 0 ? sizeof writer->starts : 0,
                                 writer->voxels, writer->count * sizeof *writer->voxels);
}

void karst_block_release(karst_edit_block *block, const karst_host *host) {
    karst_release(host, block && --block->references == 0 ? block : NULL);
}

void karst_block_map_release(karst_map *blocks, const karst_host *host) {
    KARST_EACH_ENTRY(entry, blocks) {
        karst_block_release(entry->value, host);
    }
    karst_map_release(blocks, host);
}

bool karst_blocks_are_equal(const karst_edit_block *a, const karst_edit_block *b) {
    if (!block_data(a) || !block_data(b)) {
        return block_data(a) == block_data(b);
    }
    return a->hash == b->hash && a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

void karst_block_list_release(karst_block_list *list, const karst_host *host) {
    for (size_t i = 0; i < list->count; i++) {
        karst_block_release(list->items[i], host);
    }
    karst_release(host, (const void *)list->items);
    *list = (karst_block_list){0};
}

void karst_block_list_read(const karst_block_list *list, size_t item_bytes, karst_region region, void *items) {
    memset(items, 0, region_area(region) * item_bytes);
    for (size_t i = 0; i < list->count; i++) {
        const karst_edit_block *block = list->items[i];
        region_copy(items, region, block->data, place_items(place_of_key(block->key)), region, item_bytes);
    }
}

static int compare_key(const void *key, const void *item) {
    const uint64_t a = *(const uint64_t *)key;
    const uint64_t b = (*(karst_edit_block *const *)item)->key;
    return (a > b) - (a < b);
}

static const karst_voxel_columns *find_columns(const void *user, int32_t x, int32_t z) {
    const karst_block_list *list = user;
    if (list->count == 0 || x < 0 || z < 0) {
        return NULL;
    }
    const uint64_t key = key_of_place((karst_block_place){BLOCK_VOXELS, list->range.tier, x, z});
    karst_edit_block *const *found =
        (karst_edit_block *const *)bsearch(&key, (const void *)list->items, list->count, sizeof(void *), compare_key);
    return found ? block_data(*found) : NULL;
}

karst_voxel_finder karst_block_list_finder(const karst_block_list *list) {
    return (karst_voxel_finder){find_columns, list};
}
