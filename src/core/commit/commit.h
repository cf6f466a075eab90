/** A commit: edits go into a draft, the tiles in memory are built again where they changed, and only then is either
 * kept. */
#ifndef KARST_CORE_COMMIT_COMMIT_H
#define KARST_CORE_COMMIT_COMMIT_H

#include "core/commit/apply.h"

/** As karst_terrain_commit(), with a draft that may have changes already. It releases the draft. */
karst_status karst_commit_draft(karst_terrain *terrain, karst_editor *editor, karst_error *error);

/** Commits a new terrain's queue, before it has any tiles, as what it was created with. */
karst_status karst_commit_originals(karst_terrain *terrain, karst_error *error);

#endif
