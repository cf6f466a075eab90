/**
 * Scatter instances that were removed or placed at run time. They are records in blocks of edits, by where they stand.
 * The terrain does not know what the entries are: a record names its entry by a hash, and scatter looks it up.
 */
#ifndef KARST_CORE_EDIT_INSTANCES_H
#define KARST_CORE_EDIT_INSTANCES_H

#include "core/base/bytes.h"
#include "core/edit/block.h"

/** The numbers are stored in files. */
typedef enum karst_instance_state {
    INSTANCE_UNTOUCHED, /**< Only as an edit or a difference, where it deletes the record. */
    INSTANCE_REMOVED,
    INSTANCE_ON_GROUND,
    INSTANCE_AT_HEIGHT,
    INSTANCE_STATE_COUNT
} karst_instance_state;

/** It has no padding, as blocks are compared and hashed by their bytes. */
typedef struct karst_instance_record {
    uint64_t id;
    uint32_t entry_key;
    uint32_t state;
    karst_vec3 position; /**< Local. Y is 0 unless the state is INSTANCE_AT_HEIGHT. */
    float yaw, scale;    /**< 0 unless it is placed. */
} karst_instance_record;

static inline bool record_is_placed(const karst_instance_record *record) {
    return record->state >= INSTANCE_ON_GROUND;
}

/** A block's records are sorted by entry and then by id. The block may be NULL. */
static inline size_t block_record_count(const karst_edit_block *block) {
    return block ? block->size / sizeof(karst_instance_record) : 0;
}

static inline const karst_instance_record *block_records(const karst_edit_block *block) {
    return (const void *)block->data;
}

/** The cell under a local place, or the nearest one. */
karst_region karst_cell_under(const karst_terrain_info *info, double x, double z);

/** Of the block that holds the records of a cell. */
static inline uint64_t instance_block_key(karst_region cell) {
    return key_of_place((karst_block_place){BLOCK_INSTANCES, 0, cell.x >> BLOCK_SHIFT, cell.z >> BLOCK_SHIFT});
}

/** The record with the entry and id of `like`, or NULL. */
const karst_instance_record *karst_block_find_record(const karst_edit_block *block, const karst_instance_record *like);

/** A copy of `old`, which may be NULL, with sorted records laid over it. NULL when memory runs out. */
karst_edit_block *karst_block_with_records(const karst_host *host, uint64_t key, const karst_edit_block *old,
                                           const karst_instance_record *records, size_t count);

void karst_put_record(karst_writer *writer, const karst_instance_record *record);

/** The reader fails unless the record is sound, and stands on such a terrain. */
karst_instance_record karst_take_record(karst_reader *reader, const karst_terrain_info *info);

/** Puts the records in which a block differs from `base`, which may be NULL. */
void karst_put_records(karst_writer *writer, const karst_edit_block *block, const karst_edit_block *base);

/** Gives those records, for karst_block_with_records() to lay over the base. NULL when memory runs out. */
karst_edit_block *karst_take_records(karst_reader *reader, const karst_terrain_info *info, uint64_t key,
                                     const karst_host *host);

typedef struct karst_keyed_block {
    uint64_t key;
    karst_edit_block *block;
} karst_keyed_block;

/**
 * Every block of records that is not empty, by ascending key. Unlike other blocks these stay in memory after a save,
 * as queries read them, and read them also where the ground is far away and coarse.
 */
typedef struct karst_instance_index {
    karst_keyed_block *items;
    size_t count, capacity;
    size_t block_bytes;
    float largest_scale; /**< Of all that were ever placed. */
} karst_instance_index;

/** NULL for a block that is empty. */
karst_edit_block *karst_instance_index_find(const karst_instance_index *index, uint64_t key);

/** From the place `from` on, the first block among some `blocks`; `count` when there is none. */
size_t karst_instance_index_next(const karst_instance_index *index, karst_region blocks, size_t from);

/** The first makes room for the blocks of records in a map, or returns false. The second then takes them in. */
bool karst_instance_index_reserve(karst_instance_index *index, const karst_map *blocks, const karst_host *host);
void karst_instance_index_adopt(karst_instance_index *index, const karst_map *blocks, const karst_host *host);

static inline size_t instance_index_memory(const karst_instance_index *index) {
    return index->block_bytes + index->capacity * sizeof *index->items;
}

void karst_instance_index_release(karst_instance_index *index, const karst_host *host);

#endif
