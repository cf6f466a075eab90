/** What patch.h is to a tile, for the mesh of a body of free-standing volumes. */
#ifndef KARST_CORE_TILE_BODY_PATCH_H
#define KARST_CORE_TILE_BODY_PATCH_H

#include "core/edit/draft.h"
#include "core/tile/recipe.h"

/** Start from `{.recipe, .index}`. */
typedef struct karst_body_patch {
    const karst_recipe *recipe;
    size_t index;
    karst_voxel_box *stale;
    size_t stale_count, stale_capacity;
    karst_brush_list brushes;
    karst_block_list voxels;
    karst_body mesh; /**< The result, for karst_caves_swap_body(). */
} karst_body_patch;

/** Asks for the blocks that read some voxels. False when memory runs out. */
bool karst_body_patch_include(karst_body_patch *patch, karst_voxel_box box);

/** Finds the brushes and the edited voxels, and keeps them alive. */
karst_status karst_body_patch_gather(karst_body_patch *patch, karst_draft *draft, karst_error *error);

/** The other blocks are those of `old`, which may be NULL. With a `step` name it reports progress. */
karst_status karst_body_patch_build(karst_body_patch *patch, const karst_body *old, karst_workers *workers,
                                    const char *step, karst_error *error);

void karst_body_patch_release(karst_body_patch *patch, karst_edits *edits);

/** Adds the brushes that act on a body. False when memory runs out. */
bool karst_collect_body_brushes(const karst_brush_set *set, const karst_body_shape *shape, karst_brush_list *brushes,
                                const karst_host *host);

#endif
