/** What a patch is to build, and the finding of all that reaches it. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/tile/patch.h"
#include "core/water/carve.h"

karst_tile_patch *karst_patch_allocate(karst_recipe *recipe, int32_t level, int32_t x, int32_t z) {
    karst_tile_patch *patch = karst_allocate(recipe->host, 1, sizeof *patch);
    if (patch) {
        *patch = (karst_tile_patch){.recipe = recipe, .level = level, .x = x, .z = z};
        for (int32_t square = 0; square < TILE_SQUARES; square++) {
            patch->stale[square] = no_levels();
        }
    }
    return patch;
}

static karst_region grid_of(const karst_tile_patch *patch, karst_channel channel) {
    return lattice_of(&patch->recipe->grid.info, channel, patch->level).grid;
}

/** A bake's coarse tiles have the means of the full-detail weights, which are better than what rules make of coarse
 * ground. */
static bool applies_rules(const karst_recipe *recipe, int32_t level) {
    return recipe->rules.count > 0 && !(recipe->baked && level > 0);
}

static void include_stacks(karst_tile_patch *patch, karst_region cells, karst_levels levels) {
    const karst_region stacks = region_coarsen(patch->level == 0 ? cells : (karst_region){0}, STACK_SHIFT);
    patch->stacks = region_union(patch->stacks, stacks);
    for (int32_t z = stacks.z; z < stacks.z + stacks.depth; z++) {
        for (int32_t x = stacks.x; x < stacks.x + stacks.width; x++) {
            patch->stale[square_index(x, z)] = levels_union(patch->stale[square_index(x, z)], levels);
        }
    }
}

static void include(karst_tile_patch *patch, karst_channel channel, karst_region region, karst_region within) {
    region = region_intersect(region_intersect(region, within), grid_of(patch, channel));
    patch->regions[channel] = region_union(patch->regions[channel], region);
}

void karst_patch_include_tile(karst_tile_patch *patch, karst_tile_kind kind) {
    const karst_region cells = tile_cells(patch->x, patch->z);
    if (kind == TILE_OF_WEIGHTS) {
        include(patch, CHANNEL_PAINT, cells, cells);
        return;
    }
    include(patch, CHANNEL_HEIGHTS, tile_stored(patch->x, patch->z), tile_stored(patch->x, patch->z));
    include(patch, CHANNEL_HOLES, cells, cells);
    include_stacks(patch, patch->regions[CHANNEL_HOLES], all_levels());
}

/** The samples of a level whose heights a change alters. Digs alter those of coarse tiles. */
static karst_region changed_samples(const karst_recipe *recipe, int32_t level, const karst_dirty_region *dirty) {
    const karst_lattice samples = lattice_of(&recipe->grid.info, CHANNEL_HEIGHTS, level);
    const bool alters = dirty->what == DIRTY_HEIGHTS || (dirty->what == DIRTY_VOXELS && dirty->tier == 0 && level > 0);
    return lattice_thin(&samples, alters ? region_intersect(dirty->region, samples.finest) : (karst_region){0});
}

karst_region karst_change_reach(const karst_recipe *recipe, karst_tile_kind kind, int32_t level,
                                const karst_dirty_region *dirty) {
    const bool shapes = dirty->what != DIRTY_PAINT && dirty->what != DIRTY_SCATTER && dirty->tier == 0;
    const bool alters =
        kind == TILE_OF_HEIGHTS ? shapes : dirty->what == DIRTY_PAINT || (shapes && recipe->rules.count > 0);
    return region_intersect(region_grow(alters ? dirty->region : (karst_region){0}, 3 << level),
                            grid_of_kind(&recipe->grid.info, kind));
}

void karst_patch_include_change(karst_tile_patch *patch, karst_tile_kind kind, karst_region part,
                                const karst_dirty_region *dirty) {
    const karst_recipe *recipe = patch->recipe;
    const karst_region samples = changed_samples(recipe, patch->level, dirty);
    const karst_channel channel = kind == TILE_OF_WEIGHTS ? CHANNEL_PAINT : CHANNEL_HOLES;
    const karst_lattice lattice = lattice_of(&recipe->grid.info, channel, patch->level);
    if (dirty->what == (karst_dirty_kind)channel) {
        include(patch, channel, lattice_thin(&lattice, dirty->region), part);
    }
    if (kind == TILE_OF_WEIGHTS) {
        include(patch, CHANNEL_PAINT,
                cells_reading(applies_rules(recipe, patch->level) ? samples : (karst_region){0}, lattice.grid), part);
        return;
    }
    const karst_region tile = tile_cells(patch->x, patch->z);
    include(patch, CHANNEL_HEIGHTS, samples,
            region_between(part.x - (part.x == tile.x), part.z - (part.z == tile.z),
                           part.x + part.width + 2 * (part.x + part.width == tile.x + tile.width),
                           part.z + part.depth + 2 * (part.z + part.depth == tile.z + tile.depth)));
    // A block reads heights one further than it samples, for their slope.
    const karst_region cells = region_intersect(part, lattice.grid);
    include_stacks(patch, cells_reading(region_grow(samples, 1), cells), all_levels());
    if (dirty->what == DIRTY_HOLES) {
        include_stacks(patch, region_intersect(dirty->region, cells), all_levels());
    } else if (dirty->what == DIRTY_VOXELS && dirty->tier == 0) {
        include_stacks(patch, cells_reading(dirty->region, cells), levels_reading(dirty->low, dirty->high));
    }
}

bool karst_collect_solids(const karst_brush_set *set, karst_region columns, karst_brush_list *solids,
                          const karst_host *host) {
    for (size_t i = 0; set->solid_count > 0 && i < set->count; i++) {
        if (karst_solid_meets(&set->ordered[i]->solid, voxel_box_over(columns)) &&
            !karst_brush_list_append(solids, host, set->ordered[i])) {
            return false;
        }
    }
    return true;
}

/** Forgets the stacks when none is there and nothing could make one. */
static karst_status gather_caves(karst_tile_patch *patch, karst_draft *draft, karst_error *error) {
    const karst_region columns = columns_of_stacks(patch->stacks);
    if (region_is_empty(columns)) {
        return KARST_OK;
    }
    if (!karst_collect_solids(draft_brushes(draft), columns, &patch->solids, patch->recipe->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_block_list *voxels = &patch->blocks[BLOCK_VOXELS];
    KARST_TRY(karst_draft_collect(draft, (karst_block_range){BLOCK_VOXELS, 0, columns}, voxels, error));
    bool has_any = patch->solids.count > 0 || voxels->count > 0;
    for (size_t i = 0; !has_any && patch->old && i < region_area(patch->stacks); i++) {
        const karst_region stack = region_part(patch->stacks, 0, i);
        has_any = tile_stack(patch->old, stack.x, stack.z) != NULL;
    }
    patch->stacks = has_any ? patch->stacks : (karst_region){0};
    return KARST_OK;
}

/** What each channel must be worked out over: what is asked for, and what the later stages read of it. */
static karst_region needed_region(const karst_tile_patch *patch, karst_channel channel) {
    karst_region region = patch->regions[channel];
    if (channel == CHANNEL_HEIGHTS) {
        region = region_union(region, region_grow(columns_of_stacks(patch->stacks), 1));
        if (applies_rules(patch->recipe, patch->level)) {
            region = region_union(region, samples_read_by(patch->regions[CHANNEL_PAINT]));
        }
    } else if (channel == CHANNEL_HOLES) {
        region = region_union(region, cells_of_stacks(patch->stacks, grid_of(patch, channel)));
    }
    return region_intersect(region, grid_of(patch, channel));
}

/** Whether the rules read water over some of its cells that edits have flooded or dried, perhaps from far away. */
static bool reads_new_flood(const karst_tile_patch *patch) {
    const karst_water_network *original = patch->recipe->water;
    const karst_region cells = patch->regions[CHANNEL_PAINT];
    const int32_t stride = 1 << patch->level;
    const karst_region samples = {cells.x * stride, cells.z * stride, cells.width * stride, cells.depth * stride};
    return original && rules_need_water(&patch->recipe->rules) &&
           (karst_flood_adds_to(&patch->water->flood, &original->flood, samples) ||
            karst_flood_adds_to(&original->flood, &patch->water->flood, samples));
}

karst_status karst_patch_gather(karst_tile_patch *patch, karst_draft *draft, karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const karst_brush_set *brushes = draft_brushes(draft);
    KARST_TRY(gather_caves(patch, draft, error));
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        karst_brush_plan *plan = &patch->plans[channel];
        *plan = (karst_brush_plan){.channel = channel,
                                   .lattice = lattice_of(&recipe->grid.info, channel, patch->level),
                                   .region = needed_region(patch, channel)};
        if (!karst_brush_plan_make(plan, brushes, brushes->count, recipe->host)) {
            return KARST_FAIL_MEMORY(error);
        }
        const karst_block_range range = {(karst_block_kind)channel, patch->level, plan->region};
        KARST_TRY(karst_draft_collect(draft, range, &patch->blocks[channel], error));
        for (size_t i = 0; i < plan->step_count; i++) {
            patch->is_edited |= !plan->steps[i].brush->is_original;
        }
    }
    if (patch->level > 0) {
        const karst_block_range range = {BLOCK_TOPS, patch->level, patch->plans[CHANNEL_HEIGHTS].region};
        KARST_TRY(karst_draft_collect(draft, range, &patch->blocks[BLOCK_TOPS], error));
    }
    for (karst_block_kind kind = 0; kind < BLOCK_MARKS; kind++) {
        patch->is_edited |= patch->blocks[kind].is_edited;
    }
    for (size_t i = 0; i < patch->solids.count; i++) {
        patch->is_edited |= !patch->solids.items[i]->is_original;
    }
    patch->water = water_retain(draft_water(draft));
    if (patch->water) {
        const karst_brush_plan *plan = &patch->plans[CHANNEL_HEIGHTS];
        const karst_carving carving = karst_water_carving(patch->water, &plan->lattice, plan->window);
        patch->is_carved = carving != CARVES_NOTHING;
        patch->is_edited |= carving == CARVES_LATE || reads_new_flood(patch);
    }
    patch->weighs_by_rules = applies_rules(recipe, patch->level);
    return KARST_OK;
}

karst_status karst_patch_of_leaves(karst_recipe *recipe, karst_draft *draft, int32_t x, int32_t z,
                                   karst_tile_patch **patch, karst_error *error) {
    *patch = karst_patch_allocate(recipe, 0, x, z);
    for (karst_tile_kind kind = 0; *patch && kind < TILE_KIND_COUNT; kind++) {
        if (regions_meet(tile_cells(x, z), grid_of_kind(&recipe->grid.info, kind))) {
            karst_patch_include_tile(*patch, kind);
        }
    }
    return *patch ? karst_patch_gather(*patch, draft, error) : KARST_FAIL_MEMORY(error);
}
