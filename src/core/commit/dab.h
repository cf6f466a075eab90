/** The tools of hand sculpting. */
#ifndef KARST_CORE_COMMIT_DAB_H
#define KARST_CORE_COMMIT_DAB_H

#include "core/commit/apply.h"

static inline bool dab_is_a_dig(const karst_dab_desc *dab) {
    return dab->tool == KARST_TOOL_DIG || dab->tool == KARST_TOOL_BUILD;
}

/** Copies a caller's dab, and checks it. */
karst_status karst_dab_read(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                            karst_error *error);

/** The items of one kind and tier that a checked dab may change. */
karst_block_range karst_dab_range(const karst_edit_grid *grid, const karst_dab_desc *dab, karst_block_kind kind,
                                  int32_t tier);

/** As karst_dab_read(), from a caller's dab in world space. Every other function here has its dab in local space. */
karst_status karst_dab_to_local(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                                karst_error *error);

/** As karst_terrain_dab(). */
karst_status karst_queue_local_dab(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error);

/** The same, but it leaves old digs as they are (see below). */
karst_status karst_queue_dab(karst_terrain *terrain, const karst_dab_desc *given, karst_error *error);

karst_status karst_apply_dab(karst_editor *editor, const karst_dab_desc *dab, karst_error *error);

/* dig.c */

/** Refuses a dig that reaches too many voxels. */
karst_status karst_dig_check(const karst_edit_grid *grid, const karst_dab_desc *dig, karst_error *error);

/** The voxels of a tier that a dig reaches, or that an eraser does in a free-standing volume. */
karst_voxel_box karst_dig_box(const karst_edit_grid *grid, const karst_dab_desc *dab, int32_t tier);

/** For the same tools, on one tier. */
karst_status karst_apply_dig(karst_editor *editor, const karst_dab_desc *dab, int32_t tier, karst_error *error);

/*
 * A packet of version 1 has each dig as a brush, which a later packet of that version may undo by its id. So they stay
 * brushes while only such packets arrive. The first use of today's sculpting turns them into voxels, like any other
 * dig.
 */

/** Queues the removal of each such brush, and with `digs_again`, the dab that it stands for. */
karst_status karst_queue_old_digs(karst_terrain *terrain, bool digs_again, karst_error *error);

/** Does the same for the committed ones in a draft, for a caller that only needs to see their voxels. */
karst_status karst_apply_old_digs(const karst_terrain *terrain, karst_editor *editor, karst_error *error);

#endif
