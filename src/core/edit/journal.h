/** The latest changes, for readers that catch up at their own pace. */
#ifndef KARST_CORE_EDIT_JOURNAL_H
#define KARST_CORE_EDIT_JOURNAL_H

#include "karst/edit.h"

enum { JOURNAL_LENGTH = 256 };

typedef struct karst_journal {
    karst_change ring[JOURNAL_LENGTH]; /**< Indexed by revision. */
    karst_change_callback *callback;
    void *user;
} karst_journal;

/** Completes a change from its `heights`, `weights` and `holes`, gives it the next revision, and records it. */
karst_change karst_journal_record(karst_terrain *terrain, karst_change change);

#endif
