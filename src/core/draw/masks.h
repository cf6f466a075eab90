/**
 * The patches in which caves that are being drawn replace some cells. Only those are drawn cut, so the heightfield
 * closes over any cave that is not drawn. Which cells they lose is in the pages of heights.
 */
#ifndef KARST_CORE_DRAW_MASKS_H
#define KARST_CORE_DRAW_MASKS_H

#include "core/draw/patch.h"
#include "core/draw/sparse_grid.h"

/** By the patches of level 0: the karst_region around the cells that each loses. Start from all zero. */
typedef karst_sparse_grid karst_masks;

/** Gives the patch of level 0 at (x, z) the terrain's cave mask. Returns false when there is no room for another. */
bool karst_masks_update(karst_masks *masks, const karst_host *host, const karst_terrain *terrain, int32_t x, int32_t z);

/** Makes that patch whole again. It need not have a mask. */
void karst_masks_remove(karst_masks *masks, const karst_host *host, int32_t x, int32_t z);

/** Whether the bounds of any mask overlap these cells. */
bool karst_masks_overlap(const karst_masks *masks, karst_region cells);

/** NULL for a patch that is drawn whole. That includes one that is still morphing, which caves would not meet. */
const karst_region *karst_masks_find(const karst_masks *masks, const karst_patch *patch);

#endif
