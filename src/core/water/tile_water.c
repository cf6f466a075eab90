#include "core/water/tile_water.h"

/** A tile's water while it is made. */
typedef struct tile_water_draft {
    karst_wet_entry entries[WET_BLOCKS];
    karst_wet_block *blocks;
    size_t count, capacity;
    bool is_wet;
} tile_water_draft;

/** By the block's indices within the tile. */
static void copy_ground(karst_wet_block *block, const karst_tile *tile, int32_t column, int32_t row) {
    for (int32_t z = 0; z < WET_PITCH; z++) {
        const float *heights = tile_sample(tile, column * WET_SIDE, row * WET_SIDE + z);
        for (int32_t x = 0; x < WET_PITCH; x++) {
            block->corners[z * WET_PITCH + x].ground = heights[x];
        }
    }
}

/** The blocks of the tile at (x, z) that have some of these samples, by their indices within it. */
static karst_region blocks_with(karst_region samples, int32_t x, int32_t z) {
    const karst_region cells = {samples.x - 1 - x * TILE_CELLS, samples.z - 1 - z * TILE_CELLS, samples.width + 1,
                                samples.depth + 1};
    return region_coarsen(region_intersect(cells, tile_cells(0, 0)), WET_SHIFT);
}

static bool fill_draft(tile_water_draft *draft, const karst_tile *tile, int32_t x, int32_t z,
                       const karst_water_network *network, karst_region stale, const karst_host *host) {
    karst_table_block_fn *read_block = KARST_PICK_KERNEL(host, karst_table_block);
    const karst_region finest = network->samples.finest;
    const karst_region on_terrain = blocks_with((karst_region){0, 0, finest.width - 1, finest.depth - 1}, x, z);
    const karst_region renewed = region_intersect(blocks_with(stale, x, z), on_terrain);
    for (int32_t i = 0; i < WET_BLOCKS; i++) {
        if (draft->count == draft->capacity &&
            !karst_reserve(host, &draft->blocks, &draft->capacity, draft->count + WET_COLUMNS, sizeof *draft->blocks)) {
            return false;
        }
        const karst_region at = {i % WET_COLUMNS, i / WET_COLUMNS, 1, 1};
        karst_wet_block *next = &draft->blocks[draft->count];
        karst_wet_entry entry =
            *tile_water_entry(tile->water.table, (uint32_t)at.x * WET_SIDE, (uint32_t)at.z * WET_SIDE);
        bool has_block = entry_has_block(entry);
        if (regions_meet(renewed, at)) {
            const karst_block_water water = read_block(network, x * WET_COLUMNS + at.x, z * WET_COLUMNS + at.z, next);
            entry = water == BLOCK_IS_LEVEL ? (karst_wet_entry){NAN, .still = next->highest}
                                            : (karst_wet_entry){next->highest, .link = LINK_OUTLINE};
            has_block = water == BLOCK_VARIES;
            if (has_block) {
                copy_ground(next, tile, at.x, at.z);
            }
        } else if (has_block) {
            *next = *entry_block(tile->water.table, entry);
        }
        if (has_block) {
            const size_t offset = sizeof(karst_tile_water) + draft->count++ * sizeof *next;
            entry.link = LINK_BASE + (int32_t)offset;
        }
        draft->entries[i] = entry;
        draft->is_wet |= entry.still != -INFINITY;
    }
    return true;
}

bool karst_tile_water_make(const karst_tile *tile, int32_t x, int32_t z, const karst_water_network *network,
                           karst_region stale, const karst_host *host, karst_kept_water *made) {
    const karst_region samples = region_intersect(tile_stored(x, z), network->samples.finest);
    const bool is_reached = karst_water_reaches(network, water_cells_touching(network, samples)) ||
                            karst_flood_adds_to(&network->flood, NULL, samples);
    tile_water_draft draft = {0};
    const bool is_filled = !is_reached || fill_draft(&draft, tile, x, z, network, stale, host);
    const bool is_wet = is_filled && draft.is_wet;
    const size_t bytes = sizeof(karst_tile_water) + draft.count * sizeof *draft.blocks;
    karst_tile_water *water = is_wet ? karst_allocate(host, 1, bytes) : NULL;
    if (water) {
        memcpy(water->entries, draft.entries, sizeof draft.entries);
        memcpy(water->blocks, draft.blocks, draft.count * sizeof *draft.blocks);
    }
    *made = (karst_kept_water){water, water ? bytes : 0};
    karst_release(host, draft.blocks);
    return is_filled && (water || !is_wet);
}

void karst_tile_water_follow_ground(karst_tile *tile, int32_t x, int32_t z, karst_region samples) {
    const karst_region blocks = blocks_with(samples, x, z);
    for (int32_t row = blocks.z; row < blocks.z + blocks.depth; row++) {
        for (int32_t column = blocks.x; column < blocks.x + blocks.width; column++) {
            const karst_wet_entry entry = tile->water.table->entries[row * WET_COLUMNS + column];
            if (entry_has_block(entry)) {
                copy_ground(entry_block(tile->water.table, entry), tile, column, row);
            }
        }
    }
}
