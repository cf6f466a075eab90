/** Writes a patch into its tiles. */
#include "core/base/error.h"
#include "core/surface/terrain.h"
#include "core/surface/tree.h"
#include "core/tile/format/squares.h"
#include "core/tile/patch.h"
#include "core/water/tile_water.h"

static bool opens_holes(const karst_tile_patch *patch) {
    return patch->holes && !bytes_are_zero(patch->holes, region_area(patch->plans[CHANNEL_HOLES].window));
}

static bool makes_stacks(const karst_tile_patch *patch) {
    return patch->made && !bytes_are_zero((const void *)patch->made, TILE_SQUARES * sizeof(void *));
}

static karst_status keep_covered(const karst_tile_patch *patch, karst_error *error) {
    karst_recipe *recipe = patch->recipe;
    if (patch_is_shaped(patch, CHANNEL_HEIGHTS)) {
        KARST_TRY(karst_recipe_keep_covered(recipe, CHANNEL_HEIGHTS, patch->regions[CHANNEL_HEIGHTS], patch->heights,
                                            patch->plans[CHANNEL_HEIGHTS].window, error));
    }
    const karst_region texels = patch->regions[CHANNEL_PAINT];
    return recipe->control_map_count > 0 && patch_is_shaped(patch, CHANNEL_PAINT)
               ? karst_recipe_keep_covered(recipe, CHANNEL_PAINT, texels, patch->texels, texels, error)
               : KARST_OK;
}

karst_status karst_patch_reserve(const karst_tile_patch *patch, karst_tile **tile, uint8_t **texels,
                                 karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const bool needs_tile = !region_is_empty(patch->regions[CHANNEL_HEIGHTS]);
    *tile = *tile || !needs_tile ? *tile : karst_tile_allocate(recipe->host);
    *texels = *texels || !patch->texels ? *texels : karst_weights_allocate(&recipe->grid.layout, recipe->host);
    if ((needs_tile && !*tile) || (patch->texels && !*texels) ||
        (opens_holes(patch) && !karst_tile_reserve_holes(*tile, recipe->host)) ||
        (makes_stacks(patch) && !karst_tile_reserve_stacks(*tile, recipe->host))) {
        return KARST_FAIL_MEMORY(error);
    }
    return recipe->tiling == TILES_HELD_WHOLE ? keep_covered(patch, error) : KARST_OK;
}

static karst_region changed_cells(const karst_tile_patch *patch, const karst_terrain *terrain) {
    const karst_region all = region_coarsen(field_cells(&terrain->field), patch->level);
    const karst_region stacks = {patch->stacks.x * STACK_SIDE, patch->stacks.z * STACK_SIDE,
                                 patch->stacks.width * STACK_SIDE, patch->stacks.depth * STACK_SIDE};
    return region_union(cells_reading(patch->regions[CHANNEL_HEIGHTS], all),
                        region_union(patch->regions[CHANNEL_HOLES], region_intersect(stacks, all)));
}

void karst_patch_prune_unedited(const karst_tile_patch *patch, karst_tile *tile, uint8_t *texels,
                                karst_terrain *terrain) {
    const karst_page page = {.level = patch->level, .x = patch->x, .z = patch->z, .tile = tile, .texels = texels};
    karst_unedited_prune(terrain, &page, tile ? changed_cells(patch, terrain) : (karst_region){0},
                         patch->regions[CHANNEL_PAINT]);
}

karst_status karst_patch_keep_unedited(const karst_tile_patch *patch, karst_tile *tile, uint8_t *texels,
                                       karst_terrain *terrain, karst_error *error) {
    const karst_region cells = changed_cells(patch, terrain);
    const karst_page page = {.level = patch->level, .x = patch->x, .z = patch->z, .tile = tile, .texels = texels};
    return karst_unedited_keep(terrain, &page, tile ? cells : (karst_region){0}, patch->regions[CHANNEL_PAINT], NULL)
               ? KARST_OK
               : KARST_FAIL_MEMORY(error);
}

static void install_heights(const karst_tile_patch *patch, karst_tile *tile) {
    const karst_brush_plan *plan = &patch->plans[CHANNEL_HEIGHTS];
    const karst_region samples = patch->regions[CHANNEL_HEIGHTS];
    // Fitting the tree to a coarse tile's own samples would lose what it knows of the ground beneath.
    const bool knows_more = patch->level > 0 && patch->old;
    karst_range ranges[TILE_SQUARES];
    if (knows_more) {
        karst_squares_read(tile, ranges);
    }
    karst_tile_write(tile, patch->x, patch->z, plan->lattice.grid, samples, patch->heights, plan->window);
    karst_tree_refit_tile(tile, patch->x, patch->z, plan->lattice.grid, samples, patch->recipe->host);
    if (tile->water.table) {
        karst_tile_water_follow_ground(tile, patch->x, patch->z, samples);
    }
    if (knows_more) {
        const karst_page page = {.level = patch->level, .x = patch->x, .z = patch->z, .tile = tile};
        karst_squares_widen(&patch->recipe->grid.info, &page, ranges);
    }
}

static void install_texels(const karst_tile_patch *patch, uint8_t *texels) {
    const karst_weights *layout = &patch->recipe->grid.layout;
    const karst_region region = patch->regions[CHANNEL_PAINT];
    if (patch->texels) {
        region_copy(texels, tile_cells(patch->x, patch->z), patch->texels, region, region, layout->texel_bytes);
    }
    for (int32_t z = region.z; !patch->texels && z < region.z + region.depth; z++) {
        karst_weights_fill_blank(layout, texels + tile_cell_index(region.x, z) * layout->texel_bytes,
                                 (size_t)region.width);
    }
}

static void install_holes(const karst_tile_patch *patch, karst_tile *tile, karst_terrain *terrain) {
    const karst_region cells = patch->regions[CHANNEL_HOLES];
    const uint32_t before = tile->hole_count;
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        const uint8_t *row = patch->holes + region_index(patch->plans[CHANNEL_HOLES].window, cells.x, z);
        for (int32_t i = 0; i < cells.width; i++) {
            karst_tile_set_hole(tile, cells.x + i, z, row[i]);
        }
    }
    if (terrain && patch->level == 0) {
        terrain->info.hole_count += (uint64_t)tile->hole_count - before;
    }
}

void karst_patch_install(karst_tile_patch *patch, karst_tile *tile, uint8_t *texels, karst_terrain *terrain) {
    if (!region_is_empty(patch->regions[CHANNEL_HEIGHTS])) {
        install_heights(patch, tile);
    }
    if (texels) {
        install_texels(patch, texels);
    }
    if (tile && tile->holes) {
        install_holes(patch, tile, terrain);
    }
    for (size_t i = 0; i < region_area(patch->stacks); i++) {
        const karst_region at = region_part(patch->stacks, 0, i);
        const int32_t square = square_index(at.x, at.z);
        if (patch->stale[square].low <= patch->stale[square].high) {
            karst_stack *stack = patch->made[square];
            patch->made[square] = karst_tile_swap_stack(tile, at.x, at.z, stack);
            if (terrain) {
                karst_caves_add_stack(terrain, stack);
                karst_caves_drop_stack(terrain, patch->made[square]);
            }
        }
    }
}
