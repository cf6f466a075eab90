/** The latest changes, for readers that catch up at their own pace. */
#ifndef KARST_CORE_SURFACE_JOURNAL_H
#define KARST_CORE_SURFACE_JOURNAL_H

#include "karst/edit.h"

enum { JOURNAL_LENGTH = 256 };

typedef struct karst_journal {
    karst_change ring[JOURNAL_LENGTH]; /**< Indexed by revision. */
    karst_change_callback *callback;
    void *user;
} karst_journal;

/** Works out a change's `normals` and `chunks`, gives it the next revision, and records it. */
karst_change karst_journal_record(karst_terrain *terrain, karst_change change);

/** Tells the terrain's callback, if it has one, of a change that has been recorded. */
void karst_journal_announce(const karst_terrain *terrain, const karst_change *change);

#endif
