/** The sculpt stage: direct edits and dabs, which outlast a change of the stages before them. */
#ifndef KARST_CORE_EDIT_SCULPT_H
#define KARST_CORE_EDIT_SCULPT_H

#include "core/edit/queue.h"

/** Makes room for an edit that is not of brushes. */
bool karst_sculpt_reserve(karst_terrain *terrain, const karst_edit *edit);

/** The floats that applying it needs. */
size_t karst_sculpt_scratch(const karst_terrain *terrain, const karst_edit *edit);

karst_change karst_sculpt_apply(karst_terrain *terrain, const karst_edit *edit, float *scratch);

/** Copies and checks a caller's dab. */
karst_status karst_dab_read(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                            karst_error *error);

/** What a dab can change of a channel. */
karst_region karst_dab_region(const karst_terrain *terrain, const karst_dab_desc *dab, karst_channel channel);

/** The samples that it blurs; empty unless it smooths. */
karst_region karst_dab_blurred_region(const karst_terrain *terrain, const karst_dab_desc *dab);

void karst_dab_apply(karst_terrain *terrain, const karst_dab_desc *dab, float *scratch, karst_change *change);

#endif
