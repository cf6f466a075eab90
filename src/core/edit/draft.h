/**
 * Changes to a terrain's edits that have yet to be adopted. Reads see the edits with the changes laid over them, and a
 * draft that is released without being adopted leaves no trace.
 */
#ifndef KARST_CORE_EDIT_DRAFT_H
#define KARST_CORE_EDIT_DRAFT_H

#include "core/edit/edits.h"

/** The first four have the numbers of the kinds of block that hold them. */
typedef enum karst_dirty_kind { DIRTY_HEIGHTS, DIRTY_PAINT, DIRTY_HOLES, DIRTY_VOXELS, DIRTY_SCATTER } karst_dirty_kind;

/** Where something has changed, at full detail. */
typedef struct karst_dirty_region {
    karst_dirty_kind what;
    karst_region region; /**< Samples for heights, texels for paint, columns for voxels, and otherwise cells. */
    int32_t tier;        /**< For voxels: as in karst_block_place. */
    int32_t low, high;   /**< For voxels: the first and the last layer. */
} karst_dirty_region;

typedef struct karst_dirty_list {
    karst_dirty_region *items;
    size_t count, capacity;
} karst_dirty_list;

/** Adds a region, or joins it to a recent one that it lies beside. False when memory runs out. */
bool karst_dirty_list_add(karst_dirty_list *list, const karst_host *host, karst_dirty_region dirty);

/** Start from `{.edits}`. */
typedef struct karst_draft {
    karst_edits *edits;
    karst_map blocks; /**< Those that it has changed. */
    karst_map loaded; /**< Those that it has read from the store. */
    karst_brush_set brushes;
    bool has_own_brushes;
    karst_water_network *water; /**< NULL unless it has changed. */
    karst_key_list brush_ids;   /**< Of the brushes that it has changed. */
    uint64_t hash;              /**< What it adds to the edits' hash. */
    karst_dirty_list dirty;
} karst_draft;

static inline const karst_brush_set *draft_brushes(const karst_draft *draft) {
    return draft->has_own_brushes ? &draft->brushes : &draft->edits->brushes;
}

static inline karst_water_network *draft_water(const karst_draft *draft) {
    return draft->water ? draft->water : draft->edits->water;
}

/** Notes a region over which the commit must build the tiles in memory again. */
karst_status karst_draft_add_dirty(karst_draft *draft, karst_dirty_region dirty, karst_error *error);

void karst_draft_release(karst_draft *draft);

/** The first makes room, and returns false when memory runs out. The second then cannot fail. */
bool karst_draft_reserve(karst_draft *draft);
void karst_draft_adopt(karst_draft *draft);

/** As karst_edits_list(), with the draft's keys too, and sorted. */
karst_status karst_draft_list(const karst_draft *draft, karst_block_range range, bool all, karst_key_list *list,
                              karst_error *error);

/** As karst_edits_find(), with the draft's blocks too. */
karst_status karst_draft_peek(const karst_draft *draft, uint64_t key, karst_found_block *found, karst_error *error);

/** The block is NULL, or good until the draft next changes. */
karst_status karst_draft_find(karst_draft *draft, uint64_t key, karst_edit_block **block, karst_error *error);

/** Release the list even when this fails. */
karst_status karst_draft_collect(karst_draft *draft, karst_block_range range, karst_block_list *list,
                                 karst_error *error);

/** Packed rows over the range's items. Not for voxels. */
karst_status karst_draft_read(karst_draft *draft, karst_block_range range, void *items, karst_error *error);

/** The same the other way, for a channel at level 0. It updates the coarser levels too. */
karst_status karst_draft_write(karst_draft *draft, karst_channel channel, karst_region region, const void *items,
                               karst_error *error);

/** Replaces a whole primary block, of any kind, by a copy of `block`, or by nothing when that is NULL. */
karst_status karst_draft_replace(karst_draft *draft, uint64_t key, const karst_edit_block *block, karst_error *error);

/** Sets the record of one instance, or deletes it. */
karst_status karst_draft_write_record(karst_draft *draft, const karst_instance_record *record, karst_error *error);

/** Writes what a column becomes. Columns come block by block. */
typedef karst_status karst_column_edit(void *user, int32_t x, int32_t z, karst_voxel_span old,
                                       karst_column_writer *writer, karst_error *error);

/** Runs `edit` on a range of columns; without `adds`, only in the blocks that have edited voxels already. */
karst_status karst_draft_edit_columns(karst_draft *draft, karst_block_range range, bool adds, karst_column_edit *edit,
                                      void *user, karst_error *error);

/** Puts a block, whose reference it takes over, in the place of `old`. NULL stands for memory that ran out. */
karst_status karst_draft_put(karst_draft *draft, const karst_edit_block *old, karst_edit_block *block,
                             karst_error *error);

/** Each updates the blocks that coarse tiles read: the first from some items of level 0, the second with a mark on some
 * cells. */
karst_status karst_draft_write_levels(karst_draft *draft, karst_block_kind kind, karst_region region, const void *items,
                                      karst_error *error);
karst_status karst_draft_mark(karst_draft *draft, karst_region cells, karst_mark mark, karst_error *error);

#endif
