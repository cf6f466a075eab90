/** Edits that wait for a commit. Queries never read this, which is why edits can be prepared while they run. */
#ifndef KARST_CORE_EDIT_QUEUE_H
#define KARST_CORE_EDIT_QUEUE_H

#include "karst/edit.h"

typedef enum karst_edit_kind { EDIT_HEIGHTS, EDIT_WEIGHTS, EDIT_HOLES } karst_edit_kind;

typedef struct karst_edit {
    karst_edit_kind kind;
    uint32_t layer;
    karst_region region;
    const void *values; /**< The queue's own copy: floats for heights, and otherwise bytes. */
} karst_edit;

typedef struct karst_edit_queue {
    karst_edit *edits;
    size_t count, capacity;
} karst_edit_queue;

/** Leaves it empty, and ready for use. */
void karst_edit_queue_release(karst_edit_queue *queue, const karst_host *host);

#endif
