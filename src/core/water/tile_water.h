/**
 * The part of the water table that a full-detail tile keeps, so that a query reads one cell's corners and searches
 * nothing. It is worked out whenever a tile comes into memory, so no file stores it. A tile that no lake or river
 * reaches has none.
 */
#ifndef KARST_CORE_WATER_TILE_WATER_H
#define KARST_CORE_WATER_TILE_WATER_H

#include "core/surface/field.h"
#include "core/water/table.h"

enum { WET_COLUMNS = TILE_CELLS / WET_SIDE, WET_BLOCKS = WET_COLUMNS * WET_COLUMNS };

enum { ON_LAKE_OUTLINE = 1 };

/** What a tile has for each block. */
typedef struct karst_wet_entry {
    float level; /**< The highest in the block; -INFINITY where it is dry. */
    /** 0 where that is the level of it all, ON_LAKE_OUTLINE, or else the bytes from the tile's water to the block. */
    uint32_t offset;
} karst_wet_entry;

/** One allocation. */
typedef struct karst_tile_water {
    karst_wet_entry entries[WET_BLOCKS];
    karst_wet_block blocks[]; /**< Those whose water varies. */
} karst_tile_water;

static inline bool entry_has_block(karst_wet_entry entry) {
    return entry.offset > ON_LAKE_OUTLINE;
}

static inline karst_wet_block *entry_block(karst_tile_water *water, karst_wet_entry entry) {
    return (karst_wet_block *)(void *)((char *)water + entry.offset);
}

/** The rest take a cell's indices on the terrain. */
static inline karst_wet_entry tile_water_entry(const karst_tile *tile, uint32_t x, uint32_t z) {
    const uint32_t index = (z & (TILE_CELLS - WET_SIDE)) * (WET_COLUMNS / WET_SIDE) + (x & TILE_MASK) / WET_SIDE;
    return tile->water.table ? tile->water.table->entries[index] : (karst_wet_entry){-INFINITY, 0};
}

/** The lake over a cell whose entry has no block. */
static inline float entry_lake_level(const karst_water_network *network, karst_wet_entry entry, uint32_t x,
                                     uint32_t z) {
    return entry.offset == ON_LAKE_OUTLINE ? cell_lake_level(network, (int32_t)x, (int32_t)z) : entry.level;
}

/** The south-west one. Rows are WET_PITCH apart. */
static inline const karst_water_corner *wet_block_corner(const karst_wet_block *block, uint32_t x, uint32_t z) {
    return block->corners + (z % WET_SIDE * WET_PITCH + x % WET_SIDE);
}

static inline bool wet_block_has_river(const karst_wet_block *block, uint32_t x, uint32_t z) {
    return block->river_cells >> (z * WET_SIDE + x % WET_SIDE) % 64 & 1;
}

/**
 * Works out new water for the tile at (x, z), over the ground that it has now. Blocks with none of the `stale` samples
 * are copied from the tile's own. False when memory runs out.
 */
bool karst_tile_water_make(const karst_tile *tile, int32_t x, int32_t z, const karst_water_network *network,
                           karst_region stale, const karst_host *host, karst_kept_water *made);

/** Brings the corners of a tile that has water up to date with some of its samples, whose heights have changed. */
void karst_tile_water_follow_ground(karst_tile *tile, int32_t x, int32_t z, karst_region samples);

/** Gives a full-detail tile that has no water yet that of a network, which may be NULL. False without memory. */
static inline bool tile_add_water(karst_tile *tile, int32_t x, int32_t z, const karst_water_network *network,
                                  const karst_host *host) {
    return !network || tile->water.table ||
           karst_tile_water_make(tile, x, z, network, tile_stored(x, z), host, &tile->water);
}

#endif
