/** The sculpt stage: direct edits, kept apart from the stages before it so that they outlast a rebuild of those. */
#ifndef KARST_CORE_EDIT_SCULPT_H
#define KARST_CORE_EDIT_SCULPT_H

#include "core/edit/blocks.h"
#include "karst/terrain.h"

typedef struct karst_sculpt {
    karst_blocks weights; /**< Edited texels, which no longer follow the rules. */
} karst_sculpt;

void karst_sculpt_init(karst_sculpt *sculpt, const karst_terrain_info *info);
void karst_sculpt_release(karst_sculpt *sculpt, const karst_host *host);
size_t karst_sculpt_memory(const karst_sculpt *sculpt);

/** Sets one layer's weights over reserved texels, and remembers the result. */
void karst_sculpt_set_weights(karst_terrain *terrain, uint32_t layer, karst_region texels, const uint8_t *weights);

/** Puts the edited texels of a region back over what the stages before wrote. */
void karst_sculpt_restore_weights(karst_terrain *terrain, karst_region texels);

#endif
