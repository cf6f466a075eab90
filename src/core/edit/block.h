/**
 * Edits are kept as results, in sparse blocks over the terrain's grids. So their cost follows the ground that was
 * changed, and not the number of changes. A block never changes once it is made; an edit makes a new one.
 */
#ifndef KARST_CORE_EDIT_BLOCK_H
#define KARST_CORE_EDIT_BLOCK_H

#include "core/base/blocks.h"
#include "core/base/map.h"
#include "core/layers/overlay.h"
#include "core/voxel/body/body.h"

/** The numbers are stored in files. The first three are the channels. */
typedef enum karst_block_kind {
    BLOCK_HEIGHTS,   /**< 32 x 32 of karst_sculpted_height. */
    BLOCK_PAINT,     /**< Overlays. */
    BLOCK_HOLES,     /**< Bytes of karst_sculpted_hole. */
    BLOCK_VOXELS,    /**< A karst_voxel_columns. */
    BLOCK_TOPS,      /**< A karst_column_top for each sample, from level 1 on, by which digs show in coarse tiles. */
    BLOCK_MARKS,     /**< A byte of karst_mark for each square of 16 x 16 cells of its level. */
    BLOCK_INSTANCES, /**< The records of instances.h, over 32 x 32 cells. */
    BLOCK_KIND_COUNT
} karst_block_kind;

/** The height that was set, and what the brushes gave there at the time. All zero when the two are equal. */
typedef struct karst_sculpted_height {
    float set, under;
} karst_sculpted_height;

typedef enum karst_sculpted_hole { HOLE_UNTOUCHED, HOLE_OPENED, HOLE_CLOSED } karst_sculpted_hole;

/** What may lie in the full-detail ground under a square, unseen by a coarse tile's samples. */
typedef enum karst_mark { MARK_CAVES = 1, MARK_RESHAPED = 2 } karst_mark;

static inline karst_sculpted_height sculpted_height(float set, float under) {
    return set == under ? (karst_sculpted_height){0, 0} : (karst_sculpted_height){set, under};
}

/** How far sculpting moves the ground. */
static inline double sculpted_lift(karst_sculpted_height sculpted) {
    return (double)sculpted.set - sculpted.under;
}

/** The height that sculpting gives over what the brushes give now. */
float karst_sculpted_apply(karst_sculpted_height sculpted, float brushed);

/** The grids and layers that a terrain's blocks lie on. */
typedef struct karst_edit_grid {
    karst_terrain_info info; /**< As it is before any tile is built. */
    karst_weights layout;
    const char *const *layer_names;
    const karst_body_shape *bodies;
    size_t body_count;
} karst_edit_grid;

/** Where a block is. */
typedef struct karst_block_place {
    karst_block_kind kind;
    /** The level; or for voxels, 0 on the ground's lattice and n on that of body n - 1. */
    int32_t tier;
    int32_t x, z;
} karst_block_place;

enum { KEY_AXIS_BITS = 25, KEY_TIER_BITS = 9, KEY_KIND_SHIFT = 2 * KEY_AXIS_BITS + KEY_TIER_BITS };

/** Keys sort by kind, tier, row and column. */
static inline uint64_t key_of_place(karst_block_place place) {
    return (uint64_t)place.kind << KEY_KIND_SHIFT | (uint64_t)place.tier << 2 * KEY_AXIS_BITS |
           (uint64_t)place.z << KEY_AXIS_BITS | (uint64_t)place.x;
}

static inline karst_block_place place_of_key(uint64_t key) {
    const uint64_t axis = (1U << KEY_AXIS_BITS) - 1;
    return (karst_block_place){(karst_block_kind)(key >> KEY_KIND_SHIFT),
                               (int32_t)(key >> 2 * KEY_AXIS_BITS & ((1U << KEY_TIER_BITS) - 1)), (int32_t)(key & axis),
                               (int32_t)(key >> KEY_AXIS_BITS & axis)};
}

/** Whether it holds edits themselves. The other blocks are worked out from these, for coarse tiles. */
static inline bool place_is_primary(karst_block_place place) {
    return place.kind == BLOCK_VOXELS ||
           ((place.kind < BLOCK_VOXELS || place.kind == BLOCK_INSTANCES) && place.tier == 0);
}

/** The blocks of one kind and tier that hold any of some items, which are columns in the case of voxels. */
typedef struct karst_block_range {
    karst_block_kind kind;
    int32_t tier;
    karst_region items;
} karst_block_range;

/** All the items that there are of a kind and tier; empty for a tier that the terrain does not have. */
karst_block_range karst_whole_range(const karst_edit_grid *grid, karst_block_kind kind, int32_t tier);

static inline karst_region range_blocks(karst_block_range range) {
    return range.kind == BLOCK_VOXELS ? blocks_of_columns(range.items) : region_coarsen(range.items, BLOCK_SHIFT);
}

/** The items that a block covers, some of which may lie past the terrain's edge. */
static inline karst_region place_items(karst_block_place place) {
    return place.kind == BLOCK_VOXELS
               ? columns_of_block(place.x, place.z)
               : (karst_region){place.x * BLOCK_SIDE, place.z * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE};
}

/** For any kind but voxels and instances. */
size_t karst_item_bytes(const karst_weights *layout, karst_block_kind kind);

typedef struct karst_edit_block {
    uint64_t key;
    uint64_t hash; /**< 0 for a block that is empty or not primary. */
    size_t size;   /**< Of `data`; 0 for an empty block, which hides the sculpt file's or the store's. */
    uint32_t references;
    bool is_original; /**< The terrain was created with it. */
    uint64_t data[];
} karst_edit_block;

/** The bytes of a block, which may be NULL; NULL when it is empty. */
static inline const void *block_data(const karst_edit_block *block) {
    return block && block->size > 0 ? block->data : NULL;
}

/** Each has one reference, and is empty if it is given nothing but zeros. NULL when memory runs out. */
karst_edit_block *karst_block_make(const karst_host *host, uint64_t key, const void *data, size_t size);
karst_edit_block *karst_block_make_columns(const karst_column_writer *writer, uint64_t key);

/** Drops a reference. References are counted on one thread. NULL is allowed. */
void karst_block_release(karst_edit_block *block, const karst_host *host);

/** Releases every block of a map, and the map. */
void karst_block_map_release(karst_map *blocks, const karst_host *host);

/** Either may be NULL, which is an empty block. */
bool karst_blocks_are_equal(const karst_edit_block *a, const karst_edit_block *b);

/** The blocks of one range that are not empty, by ascending key. It holds one reference to each. */
typedef struct karst_block_list {
    karst_block_range range;
    karst_edit_block **items;
    size_t count, capacity;
    bool is_edited; /**< Something in the range is not as the terrain was created. */
} karst_block_list;

void karst_block_list_release(karst_block_list *list, const karst_host *host);

/** Writes packed rows over a region, with zeros where there is no block. Not for voxels. */
void karst_block_list_read(const karst_block_list *list, size_t item_bytes, karst_region region, void *items);

/** For a list of voxels, which must outlive it. */
karst_voxel_finder karst_block_list_finder(const karst_block_list *list);

#endif
