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

/**
 * What a tile has for each block. It is laid out so that one comparison with the sea's level tells a query whether it
 * needs any more than `still`.
 */
typedef struct karst_wet_entry {
    float highest; /**< Where the block's water varies, its highest level. Otherwise NaN, which is above no sea. */
    union {
        float still;   /**< The level of the lake over it all, or -INFINITY. Where the water varies it is NaN. */
        uint32_t link; /**< The same NaN: LINK_BASE, plus the bytes from the tile's water to the block, plus a flag. */
    };
} karst_wet_entry;

#define LINK_BASE 0xFFC00000U /**< The bits of a quiet NaN. */
enum {
    LINK_HAS_LAKE = 1,   /**< Not all of the block's water is a river's. */
    LINK_IS_OUTLINE = 2, /**< There is no block to link to, as this one is BLOCK_HAS_OUTLINE. */
    LINK_FLAGS = 3
};

/** One allocation. */
typedef struct karst_tile_water {
    karst_wet_entry entries[WET_BLOCKS];
    karst_wet_block blocks[]; /**< Those whose water varies. */
} karst_tile_water;

static inline bool entry_has_block(karst_wet_entry entry) {
    return entry.link > LINK_BASE + LINK_FLAGS;
}

static inline karst_wet_block *entry_block(karst_tile_water *water, karst_wet_entry entry) {
    return (karst_wet_block *)(void *)((char *)water + ((entry.link - LINK_BASE) & ~(uint32_t)LINK_FLAGS));
}

/** The rest take a cell's indices on the terrain. */
static inline const karst_wet_entry *tile_water_entry(const karst_tile *tile, uint32_t x, uint32_t z) {
    static const karst_wet_entry DRY = {NAN, {-INFINITY}};
    const uint32_t index = (z & (TILE_CELLS - WET_SIDE)) * (WET_COLUMNS / WET_SIDE) + (x & TILE_MASK) / WET_SIDE;
    return tile->water.table ? &tile->water.table->entries[index] : &DRY;
}

/** The lake over a cell whose entry has no block. */
static inline float entry_lake_level(const karst_water_network *network, karst_wet_entry entry, uint32_t x,
                                     uint32_t z) {
    return entry.link == LINK_BASE + LINK_IS_OUTLINE ? cell_lake_level(network, (int32_t)x, (int32_t)z) : entry.still;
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
