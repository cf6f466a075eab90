/** Dabs that dig and build. Each is a 3D brush, which its priority marks as sculpting. */
#ifndef KARST_CORE_EDIT_DIGS_H
#define KARST_CORE_EDIT_DIGS_H

#include "core/edit/queue.h"

static inline bool dab_is_a_dig(const karst_dab_desc *dab) {
    return dab->tool == KARST_TOOL_DIG || dab->tool == KARST_TOOL_BUILD;
}

/** Gives the dab that made a brush, or false when none did. */
bool karst_dig_of(const karst_brush *brush, karst_dab_desc *dab);

/** The dab is checked. */
karst_status karst_dig_queue(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error);

/** Queues the removal of the newest committed digs that equal these, which are oldest first. */
karst_status karst_digs_take_back(karst_terrain *terrain, const karst_dab_desc *dabs, size_t count, karst_error *error);

/** Queues the removal of all digs, the queued ones too. */
karst_status karst_digs_clear(karst_terrain *terrain, karst_error *error);

#endif
