/** Edits that wait for a commit. Queries never read this, which is why edits can be prepared while they run. */
#ifndef KARST_CORE_COMMIT_QUEUE_H
#define KARST_CORE_COMMIT_QUEUE_H

#include "core/edit/draft.h"
#include "core/surface/terrain.h"
#include "core/tile/recipe.h"
#include "karst/sculpt.h"

/** The numbers are sent between machines. */
typedef enum karst_edit_kind {
    EDIT_HEIGHTS, /**< Floats. */
    EDIT_WEIGHTS, /**< Bytes, for `layer`. */
    EDIT_HOLES,   /**< Bytes. */
    EDIT_DAB,     /**< One karst_dab_desc. */
    EDIT_BLOCK,   /**< A whole primary block. */
    EDIT_CLEAR_SCULPTED,
    EDIT_RESTORE_BRUSH, /**< Sets a brush, and does nothing to the digs beneath it. */
    EDIT_REMOVE_BRUSH,
    EDIT_CLEAR_BRUSHES, /**< Only in packets of version 1. It is queued as the removals that it stands for. */
    EDIT_SET_BRUSH,
    EDIT_REVERT,   /**< Takes the blocks over some cells back to the sculpt file's. */
    EDIT_INSTANCE, /**< One karst_instance_record. */
    EDIT_KIND_COUNT
} karst_edit_kind;

typedef struct karst_edit {
    karst_edit_kind kind;
    uint32_t layer;
    karst_region region;
    const void *values; /**< The queue's own copy. */
    karst_brush_id id;
    karst_brush *brush; /**< The queue has a reference to each of these two. */
    karst_edit_block *block;
} karst_edit;

typedef struct karst_edit_queue {
    karst_edit *edits;
    size_t count, capacity;
    karst_map brushes;    /**< By id: the brush that the queue leaves there, or the queue itself for none. */
    ptrdiff_t brush_gain; /**< How many more brushes it leaves than it finds. */
    karst_map instances;  /**< The last record that it has for each instance, by a hash of the entry and the id. */
    bool may_have_old_digs;
    bool lacked_memory; /**< The last commit of these edits ran out of memory. */
} karst_edit_queue;

static inline bool edit_is_of_brushes(const karst_edit *edit) {
    return edit->kind == EDIT_SET_BRUSH || edit->kind == EDIT_RESTORE_BRUSH || edit->kind == EDIT_REMOVE_BRUSH;
}

/**
 * Adds an edit whose values are checked, with a copy of `size` bytes of them. It refuses one that this terrain cannot
 * take. It takes over the brush and the block, also when it fails.
 */
karst_status karst_queue_add(karst_terrain *terrain, karst_edit edit, size_t size, karst_error *error);

/** Adds a block that has just been made, where NULL stands for memory that ran out. */
karst_status karst_queue_block(karst_terrain *terrain, karst_edit_block *block, karst_error *error);

/** With a `history`, as part of a stroke that can be undone. In history.c. */
karst_status karst_queue_instance(karst_terrain *terrain, karst_history *history, const karst_instance_record *record,
                                  karst_error *error);

/** The last record that is queued for the entry and id of `like`, or NULL. */
const karst_instance_record *karst_queue_find_instance(const karst_terrain *terrain, const karst_instance_record *like);

/** Takes some edits out again. */
void karst_queue_drop(karst_terrain *terrain, size_t first, size_t end);

/** For a call that queues all its edits or none: unless `status` is KARST_OK, keeps only the first `count`. */
karst_status karst_queue_undo_if_failed(karst_terrain *terrain, size_t count, karst_status status);

/** A brush as the queued edits will leave it, or NULL. */
karst_brush *karst_queue_find_brush(const karst_terrain *terrain, karst_brush_id id);

/** Adds the ids of all the brushes that there are, were at first, or are queued, and sorts them. */
bool karst_list_brush_ids(const karst_terrain *terrain, karst_key_list *ids);

/** `kind` is one of the two that set a brush. `warning` may be NULL; its code is empty unless the brush does nothing.
 */
karst_status karst_queue_brush(karst_terrain *terrain, karst_edit_kind kind, karst_brush_id id,
                               const karst_brush_desc *desc, karst_error *warning, karst_error *error);

#endif
