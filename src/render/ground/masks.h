/**
 * The patches in which caves that are being drawn replace some cells. Each has indices of its own, which leave those
 * cells out. A patch without a mask is drawn whole, so the heightfield closes over any cave that is not drawn.
 */
#ifndef KARST_RENDER_GROUND_MASKS_H
#define KARST_RENDER_GROUND_MASKS_H

#include "render/gpu/heap.h"
#include "render/ground/patch.h"
#include "render/ground/sparse_grid.h"

typedef struct karst_patch_mask {
    uint32_t rows[PATCH_CELLS]; /**< A bit for each cell that is left out. */
    karst_region bounds;        /**< Around those cells. */
    karst_heap_range indices;   /**< Room for a whole patch, at 16 bits an index. */
    uint32_t index_count;
} karst_patch_mask;

typedef struct karst_masks {
    karst_sparse_grid patches; /**< Of karst_patch_mask, by the patches of level 0. */
    karst_heap indices;
} karst_masks;

karst_masks karst_masks_make(karst_gpu *gpu);
void karst_masks_destroy(karst_masks *masks, const karst_host *host);

/**
 * Gives the patch of level 0 at (x, z) the terrain's cave mask, and uploads it if it differs. Returns false when there
 * is no room for another mask.
 */
bool karst_masks_update(karst_masks *masks, const karst_terrain *terrain, int32_t x, int32_t z);

/** Makes that patch whole again. It need not have a mask. */
void karst_masks_remove(karst_masks *masks, int32_t x, int32_t z);

/** Whether the bounds of any mask overlap these cells. */
bool karst_masks_overlap(const karst_masks *masks, karst_region cells);

/** NULL for a patch that is drawn whole. That includes one that is still morphing, which caves would not meet. */
const karst_patch_mask *karst_masks_find(const karst_masks *masks, const karst_patch *patch);

#endif
