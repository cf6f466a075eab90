/** The half of a commit that can fail: working out, beside the terrain, what its new brushes give. */
#ifndef KARST_CORE_EDIT_REBRUSH_H
#define KARST_CORE_EDIT_REBRUSH_H

#include "core/edit/queue.h"

/** New results of the brush stage, to be taken in just before the edit numbered `before`. */
typedef struct karst_patch {
    size_t before;
    karst_channel channel;
    karst_region region;
    void *values;
} karst_patch;

/** Start from `{.terrain, .workers, .step}`. */
typedef struct karst_rebrush {
    karst_terrain *terrain;
    karst_workers *workers;
    const char *step;
    karst_brush_list brushes;        /**< As the edits so far leave them; no items until there has been one. */
    karst_brush_list added, dropped; /**< Since the commit began. */
    karst_patch *patches;
    size_t patch_count, patch_capacity;
} karst_rebrush;

/** Takes in the queued edits from `first` to before `end`, which are of brushes. Only the first may clear them. */
karst_status karst_rebrush_prepare(karst_rebrush *rebrush, size_t first, size_t end, karst_error *error);

/** Gives the terrain its new brushes. */
void karst_rebrush_adopt(karst_rebrush *rebrush);
void karst_rebrush_release(karst_rebrush *rebrush);

/** Adds the patches for one channel, given the brushes that have come and gone. */
karst_status karst_patches_make(karst_rebrush *rebrush, karst_channel channel, const karst_brush_list changed[2],
                                size_t before, karst_error *error);

#endif
