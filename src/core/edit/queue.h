/** Edits that wait for a commit. Queries never read this, which is why edits can be prepared while they run. */
#ifndef KARST_CORE_EDIT_QUEUE_H
#define KARST_CORE_EDIT_QUEUE_H

#include "core/base/workers.h"
#include "core/brush/brush.h"
#include "karst/edit.h"
#include "karst/sculpt.h"

/** The numbers are sent between machines. */
typedef enum karst_edit_kind {
    EDIT_HEIGHTS,  /**< Floats. */
    EDIT_WEIGHTS,  /**< Bytes, for `layer`. */
    EDIT_HOLES,    /**< Bytes. */
    EDIT_DAB,      /**< One karst_dab_desc. */
    EDIT_SCULPTED, /**< The sculpt stage's own items, for `channel`. */
    EDIT_CLEAR_SCULPTED,
    EDIT_SET_BRUSH,
    EDIT_REMOVE_BRUSH,
    EDIT_CLEAR_BRUSHES,
    EDIT_KIND_COUNT
} karst_edit_kind;

typedef struct karst_edit {
    karst_edit_kind kind;
    karst_channel channel;
    uint32_t layer;
    karst_region region;
    const void *values; /**< The queue's own copy. */
    karst_brush_id id;
    karst_brush *brush; /**< The queue is one of its holders. */
} karst_edit;

typedef struct karst_edit_queue {
    karst_edit *edits;
    size_t count, capacity;
} karst_edit_queue;

static inline bool edit_is_of_brushes(const karst_edit *edit) {
    return edit->kind == EDIT_SET_BRUSH || edit->kind == EDIT_REMOVE_BRUSH || edit->kind == EDIT_CLEAR_BRUSHES;
}

/** Adds a checked edit, with a copy of `size` bytes of its values. It takes over the brush, also when it fails. */
karst_status karst_queue_add(karst_terrain *terrain, karst_edit edit, size_t size, karst_error *error);

/** Adds packed rows of the sculpt stage's items. */
karst_status karst_queue_add_sculpted(karst_terrain *terrain, karst_channel channel, karst_region region,
                                      const void *items, karst_error *error);

/** For a call that queues all its edits or none: unless `status` is KARST_OK, keeps only the first `count`. */
karst_status karst_queue_settle(karst_terrain *terrain, size_t count, karst_status status);

/** Applies the queue. With a `step` name it reports progress, and can be cancelled. */
karst_status karst_queue_commit(karst_terrain *terrain, karst_workers *workers, const char *step, karst_error *error);

/** As karst_terrain_set_brush(), but it warns only if asked, at "/brushes/INDEX" when `index` is not negative. */
karst_status karst_queue_set_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *desc, bool warn,
                                   int32_t index, karst_error *error);

#endif
