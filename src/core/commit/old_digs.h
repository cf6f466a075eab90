/**
 * A packet of version 1 has each dig as a brush, which a later packet of that version may undo by its id. So they stay
 * brushes while only such packets arrive. The first use of today's sculpting turns them into voxels, like any other
 * dig.
 */
#ifndef KARST_CORE_COMMIT_OLD_DIGS_H
#define KARST_CORE_COMMIT_OLD_DIGS_H

#include "core/commit/apply.h"

/** Queues the removal of each such brush, and with `digs_again`, the dab that it stands for. */
karst_status karst_queue_old_digs(karst_terrain *terrain, bool digs_again, karst_error *error);

/** Does the same for the committed ones in a draft, for a caller that only needs to see their voxels. */
karst_status karst_apply_old_digs(const karst_terrain *terrain, karst_editor *editor, karst_error *error);

#endif
