/**
 * The tile builder. Creating, committing, paging and baking all make their ground here:
 *
 *     source -> detail -> brushes -> water -> edits -> layer weights -> holes -> caves
 *
 * A patch is a whole tile at any level, or a part of one. It is a pure function of the recipe and the edits, so a part
 * that is built again alone has the bits of the whole. It goes through three steps:
 *
 * 1. Gathering finds the brushes and blocks that reach it, and keeps them alive. This is for the thread that commits.
 * 2. Building works the ground out, on any thread, whatever is committed meanwhile.
 * 3. Installing writes it into its tiles. Room is made first, so that this cannot fail.
 */
#ifndef KARST_CORE_TILE_PATCH_H
#define KARST_CORE_TILE_PATCH_H

#include "core/brush/stage.h"
#include "core/edit/draft.h"
#include "core/tile/recipe.h"

typedef struct karst_tile_patch {
    karst_recipe *recipe;
    int32_t level, x, z; /**< Of its tile, in both pyramids. */

    /* What to build, by the indices of its level. */
    karst_region regions[CHANNEL_COUNT];
    karst_region stacks;
    karst_levels stale[TILE_SQUARES]; /**< For each square within `stacks`: the blocks to mesh. */
    const karst_tile *old;            /**< Its stacks keep their other blocks. NULL for a new tile. */

    /* What reaches it. */
    karst_brush_plan plans[CHANNEL_COUNT];
    karst_brush_list solids;
    karst_block_list blocks[BLOCK_MARKS];
    bool weighs_by_rules;
    karst_water_network *water; /**< NULL for a terrain that has none. */
    bool is_carved;             /**< The water stage may change its heights. */
    bool is_edited;             /**< Some of that came after the terrain was created. */

    /* The results, in packed rows over the windows of `plans`. */
    float *heights;
    uint8_t *texels;    /**< NULL when they are all the fallback layer. */
    uint8_t *unpainted; /**< While baking, the texels before paint, if there is any. */
    uint8_t *holes;
    karst_stack **made; /**< By square; NULL unless `stacks` has any. Installing leaves the old stacks here. */
} karst_tile_patch;

/** With nothing to build yet. NULL when memory runs out. */
karst_tile_patch *karst_patch_allocate(karst_recipe *recipe, int32_t level, int32_t x, int32_t z);

/** For the thread that gathered it. NULL is allowed. */
void karst_patch_release(karst_tile_patch *patch, karst_edits *edits);

/** Asks for all of its tile of one kind. */
void karst_patch_include_tile(karst_tile_patch *patch, karst_tile_kind kind);

/**
 * Asks for what a change alters of its tile of one kind, within `part` of the tile's cells or texels. A part at the
 * tile's edge has the apron too.
 */
void karst_patch_include_change(karst_tile_patch *patch, karst_tile_kind kind, karst_region part,
                                const karst_dirty_region *dirty);

/** The cells or texels of level 0 whose tiles a change can alter at some level; empty for a kind that it leaves alone.
 */
karst_region karst_change_reach(const karst_recipe *recipe, karst_tile_kind kind, int32_t level,
                                const karst_dirty_region *dirty);

static inline bool patch_is_empty(const karst_tile_patch *patch) {
    return region_is_empty(patch->regions[CHANNEL_HEIGHTS]) && region_is_empty(patch->regions[CHANNEL_PAINT]) &&
           region_is_empty(patch->regions[CHANNEL_HOLES]) && region_is_empty(patch->stacks);
}

karst_status karst_patch_gather(karst_tile_patch *patch, karst_draft *draft, karst_error *error);

/** Allocates and gathers a patch of the full-detail tiles at one place. Release it even when this fails. */
karst_status karst_patch_of_leaves(karst_recipe *recipe, karst_draft *draft, int32_t x, int32_t z,
                                   karst_tile_patch **patch, karst_error *error);

/** Whether any brush, water or edit that was gathered changes a channel. */
static inline bool patch_is_shaped(const karst_tile_patch *patch, karst_channel channel) {
    return patch->plans[channel].step_count > 0 || patch->blocks[channel].count > 0 ||
           (channel == CHANNEL_HEIGHTS && patch->is_carved);
}

/** After KARST_PENDING it can be called again. */
karst_status karst_patch_build(karst_tile_patch *patch, karst_error *error);

/**
 * Makes room in its two tiles, or makes them where they are NULL. On a terrain that is held whole, it also keeps the
 * source that the patch will cover. It changes no answer.
 */
karst_status karst_patch_reserve(const karst_tile_patch *patch, karst_tile **tile, uint8_t **texels,
                                 karst_error *error);

/** Before it is installed over tiles that have been made: keeps for scatter what it will cover (see unedited.h). */
karst_status karst_patch_keep_unedited(const karst_tile_patch *patch, karst_tile *tile, uint8_t *texels,
                                       karst_terrain *terrain, karst_error *error);

/** Once all of a commit's patches are installed: frees those copies wherever the ground is as it was created again. */
void karst_patch_prune_unedited(const karst_tile_patch *patch, karst_tile *tile, uint8_t *texels,
                                karst_terrain *terrain);

/** `terrain` is NULL for tiles that queries cannot see yet, and otherwise has its totals kept up. */
void karst_patch_install(karst_tile_patch *patch, karst_tile *tile, uint8_t *texels, karst_terrain *terrain);

/** Frees the results, which any thread may do. */
void karst_patch_drop_results(karst_tile_patch *patch);

/** Builds, reserves and installs, for tiles that queries cannot see yet. It then frees the results. */
karst_status karst_patch_fill(karst_tile_patch *patch, karst_tile **tile, uint8_t **texels, karst_error *error);

/* Parts of the builder, for edits that start from the ground as it is. All are at level 0, in packed rows. */

/** The heights that the first `count` brushes of a set leave, and with them some water, which may be NULL. */
karst_status karst_read_brushed(const karst_recipe *recipe, karst_brush_context *context, const karst_brush_set *set,
                                size_t count, const karst_water_network *water, karst_region samples, float *heights,
                                karst_error *error);

/** Adds the 3D brushes that reach some columns of the ground's lattice. False when memory runs out. */
bool karst_collect_solids(const karst_brush_set *set, karst_region columns, karst_brush_list *solids,
                          const karst_host *host);

/** With no heights, holes, brushes or edits yet. */
karst_cave_inputs karst_cave_inputs_of(const karst_recipe *recipe);

#endif
