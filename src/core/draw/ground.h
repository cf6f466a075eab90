/** The heightfield's part of a draw list: its patches and its pages. */
#ifndef KARST_CORE_DRAW_GROUND_H
#define KARST_CORE_DRAW_GROUND_H

#include "core/draw/budget.h"
#include "core/draw/pages.h"

typedef struct karst_ground_list {
    const karst_terrain *terrain;
    const karst_pools *pools;
    karst_ground_listener listener;
    uint64_t revision;
    karst_lod lod;
    karst_masks masks;
    karst_pages heights, blends;
    karst_chosen_patch *chosen; /**< From near to far. */
    size_t capacity;            /**< Of `chosen`. */
    karst_patch *patches;       /**< The same by batch, and then the walls. */
    size_t patch_capacity;
    karst_patch_batch batches[KARST_PATCH_KINDS];
    karst_triangle_budget budget;
    bool settled; /**< Choosing again for the same view and terrain would change nothing. */
} karst_ground_list;

/** Destroy it even after a failure. */
karst_status karst_ground_list_create(karst_ground_list *ground, const karst_pools *pools, const karst_terrain *terrain,
                                      const karst_draw_list_desc *desc, karst_error *error);
void karst_ground_list_destroy(karst_ground_list *ground);

/** Applies the edits and tiles since the last call to the pages that are cached. Returns how many it wrote. */
uint32_t karst_ground_list_catch_up(karst_ground_list *ground);

/**
 * Opens the heightfield for the caves over some cells, or closes it again, by whole patches. Open them again whenever
 * their caves change. Returns false when there is no room for another mask, which leaves some of them closed.
 */
bool karst_ground_list_set_open(karst_ground_list *ground, karst_region cells, bool open);

/** Chooses the patches, which builds the horizon, and uploads their pages. It fills in the ground's part of `frame`. */
void karst_ground_list_choose(karst_ground_list *ground, const karst_viewpoint *viewpoint, const karst_draw_view *view,
                              bool gradual, karst_horizon *horizon, karst_draw_frame *frame);

#endif
