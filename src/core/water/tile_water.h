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
        float still; /**< The level of the lake over it all, or -INFINITY. Where the water varies it is NaN. */
        int32_t
            link; /**< The same NaN: LINK_BASE plus the bytes from the tile's water to the block, or LINK_OUTLINE. */
    };
} karst_wet_entry;

enum {
    LINK_BASE = -0x400000,       /**< The bits of a quiet NaN. */
    LINK_OUTLINE = LINK_BASE + 1 /**< There is no block to link to, as this one is BLOCK_HAS_OUTLINE. */
};

/** One allocation. */
typedef struct karst_tile_water {
    karst_wet_entry entries[WET_BLOCKS];
    karst_wet_block blocks[]; /**< Those whose water varies. */
} karst_tile_water;

static inline bool entry_has_block(karst_wet_entry entry) {
    return (uint32_t)entry.link > (uint32_t)LINK_OUTLINE;
}

static inline karst_wet_block *entry_block(karst_tile_water *water, karst_wet_entry entry) {
    return (karst_wet_block *)(void *)((char *)water + ((ptrdiff_t)entry.link - LINK_BASE));
}

/** The index of a cell's square in packed rows. Squares are 2^`shift` cells wide, and a row has 2^`bits` of them. */
KARST_ALWAYS_INLINE size_t packed_index(uint32_t x, uint32_t z, int shift, int bits) {
    const uint32_t mask = (1U << bits) - 1;
#if defined(__BMI2__) && defined(__x86_64__)
    return _pext_u64((uint64_t)z << 32 | x, ((uint64_t)mask << 32 | mask) << shift);
#else
    return (z >> shift & mask) << bits | (x >> shift & mask);
#endif
}

/** The rest take a cell's indices on the terrain. `water` is NULL for a tile that has none. */
static inline const karst_wet_entry *tile_water_entry(const karst_tile_water *water, uint32_t x, uint32_t z) {
    static const karst_wet_entry DRY = {NAN, {-INFINITY}};
    const size_t index = packed_index(x, z, WET_SHIFT, TILE_SHIFT - WET_SHIFT);
    return water ? &water->entries[index] : &DRY;
}

/** The lake over a cell whose entry has no block. */
static inline float entry_lake_level(const karst_water_network *network, karst_wet_entry entry, uint32_t x,
                                     uint32_t z) {
    return entry.link == LINK_OUTLINE ? cell_lake_level(network, (int32_t)x, (int32_t)z) : entry.still;
}

/** The south-west one. Rows are WET_PITCH apart. */
static inline const karst_water_corner *wet_block_corner(const karst_wet_block *block, uint32_t x, uint32_t z) {
    const size_t cell = packed_index(x, z, 0, WET_SHIFT);
    return block->corners + (cell + cell / WET_SIDE);
}

/** What the water in a cell is, if there is any. */
static inline karst_water_kind wet_block_kind(const karst_wet_block *block, uint32_t x, uint32_t z) {
    _Static_assert(KARST_WATER_RIVER == KARST_WATER_LAKE + 1, "a bit is added, as a choice could become a branch");
    return (karst_water_kind)(KARST_WATER_LAKE + (block->river_cells >> packed_index(x, z, 0, WET_SHIFT) & 1));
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
