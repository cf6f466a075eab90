/** The patches in which caves replace some cells. Each has indices of its own, which leave those cells out. */
#ifndef KARST_RENDER_GROUND_MASKS_H
#define KARST_RENDER_GROUND_MASKS_H

#include "render/gpu/resources.h"
#include "render/ground/lod.h"

typedef struct karst_masked_patch {
    int32_t x, z; /**< As a patch of level 0 has them. */
    uint32_t index_count;
    bool touches[4]; /**< Whether a replaced cell lies along each side. */
} karst_masked_patch;

/** Start from all zero. */
typedef struct karst_masks {
    karst_region window; /**< In cells: no others are masked. */
    karst_masked_patch *patches;
    size_t count, capacity;
    WGPUBuffer indices; /**< PATCH_INDICES for each of `room` patches. */
    size_t room;
} karst_masks;

karst_status karst_masks_update(karst_masks *masks, karst_gpu *gpu, const karst_terrain *terrain, karst_region cells,
                                karst_error *error);

/** Starts afresh if the window has moved. */
karst_status karst_masks_follow(karst_masks *masks, karst_gpu *gpu, const karst_terrain *terrain, karst_region window,
                                karst_error *error);
void karst_masks_destroy(karst_masks *masks, karst_gpu *gpu);

/** NULL for a patch that is whole, as is one that has yet to take the shape at which caves meet it. */
const karst_masked_patch *karst_masks_find(const karst_masks *masks, const karst_patch *patch);

#endif
