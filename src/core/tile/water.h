/** Water's place in the tile builder. On the web these are in a library, so only a terrain with water may call them. */
#ifndef KARST_CORE_TILE_WATER_H
#define KARST_CORE_TILE_WATER_H

#include "core/edit/draft.h"
#include "core/tile/index.h"
#include "core/tile/recipe.h"
#include "core/water/carve.h"

/** Makes the recipe's network, from a bake's index or else from the ground that the terrain's brushes leave. */
karst_status karst_water_open(karst_terrain *terrain, const karst_terrain_desc *desc, const karst_world_index *index,
                              karst_error *error);

/** Gives a draft whose rivers by hand have changed a new network, and notes where. False when memory runs out. */
bool karst_water_follow_brushes(const karst_recipe *recipe, karst_draft *draft);

/**
 * Each gives a draft the flood of its ground, if that is new, and notes where. The first is for what the draft has
 * changed, and the second for the caves and sculpting that the terrain is being created with.
 */
karst_status karst_flood_draft(karst_recipe *recipe, karst_draft *draft, karst_error *error);
karst_status karst_flood_originals(karst_recipe *recipe, karst_draft *draft, karst_error *error);

/** Runs a plan's brushes on heights, with the water stage in its place among them. False when memory runs out. */
bool karst_water_run_plan(const karst_recipe *recipe, const karst_water_network *network, const karst_brush_plan *plan,
                          float *heights);

/** Whether a brush applies after the water that the terrain was created with. */
static inline bool brush_is_late(const karst_recipe *recipe, const karst_brush *brush) {
    return recipe->baked || recipe->last_original.id == 0 || brush->desc.priority > recipe->last_original.priority ||
           (brush->desc.priority == recipe->last_original.priority && brush->id > recipe->last_original.id);
}

#endif
