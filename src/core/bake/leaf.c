/** Bakes the two tiles at one place of level 0. Whatever can change a tile's bytes must reach its id. */
#include "core/bake/baker.h"
#include "core/base/error.h"
#include "core/base/host.h"

/** A path that follows the ground takes its heights from far beyond any one tile. */
static uint64_t hash_brush(uint64_t hash, const karst_brush *brush) {
    const karst_path *path = &brush->shape.path;
    for (int32_t i = 0; brush->desc.follow.enabled && path->nodes && i <= path->segment_count; i++) {
        hash = HASH_NUMBERS(hash, path->nodes[i].height);
    }
    return hash_with(hash, brush->hash);
}

static uint64_t hash_blocks(uint64_t hash, const karst_block_list *blocks) {
    for (size_t i = 0; i < blocks->count; i++) {
        hash = hash_with(hash, blocks->items[i]->hash);
    }
    return hash_with(hash, blocks->count);
}

/** Hashes a channel's brushes and edits, and its source's values unless the description alone determines those. */
static karst_status hash_channel(karst_bake_task *task, karst_channel channel, uint64_t *hash) {
    const karst_tile_patch *patch = task->patch;
    const karst_recipe *recipe = patch->recipe;
    const karst_brush_plan *plan = &patch->plans[channel];
    for (size_t i = 0; i < plan->step_count; i++) {
        *hash = hash_brush(*hash, plan->steps[i].brush);
    }
    uint64_t source = 0;
    const bool is_read = channel == CHANNEL_HEIGHTS ? !karst_source_hash(recipe->source, &source)
                         : channel == CHANNEL_PAINT ? recipe->control_map_count > 0
                                                    : recipe->holes.pixels != NULL;
    *hash = hash_blocks(hash_with(*hash, is_read ? 0 : source), &patch->blocks[channel]);
    const size_t item_bytes = channel == CHANNEL_HEIGHTS ? sizeof(float)
                              : channel == CHANNEL_PAINT ? recipe->grid.layout.texel_bytes
                                                         : 1;
    const size_t size = is_read ? region_area(plan->window) * item_bytes : 0;
    if (size == 0) {
        return KARST_OK;
    }
    void *values = karst_allocate(recipe->host, size, 1);
    const karst_status status = values ? karst_recipe_read(recipe, channel, task_place(task, TILE_OF_HEIGHTS),
                                                           plan->window, values, &task->error)
                                       : KARST_FAIL_MEMORY(&task->error);
    *hash = status == KARST_OK && !bytes_are_zero(values, size) ? karst_hash_bytes(*hash, values, size) : *hash;
    karst_release(recipe->host, values);
    return status;
}

static karst_status find_ids(karst_bake_task *task) {
    const karst_baker *baker = task->baker;
    const karst_tile_patch *patch = task->patch;
    const uint64_t place = HASH_NUMBERS(baker->grid_hash, task->x, task->z);
    uint64_t ground = place;
    KARST_TRY(hash_channel(task, CHANNEL_HEIGHTS, &ground));
    ground = patch->is_carved ? hash_with(ground, baker->water_hash) : ground;
    uint64_t heights = hash_blocks(HASH_NUMBERS(ground, patch->recipe->rounding), &patch->blocks[BLOCK_VOXELS]);
    for (size_t i = 0; i < patch->solids.count; i++) {
        heights = hash_brush(heights, patch->solids.items[i]);
    }
    task->ids[TILE_OF_HEIGHTS] = hash_with(heights, region_is_empty(patch->stacks) ? 0 : baker->layers_hash);
    task->ids[TILE_OF_WEIGHTS] = hash_with(patch->weighs_by_rules ? ground : place, baker->layers_hash);
    task->ids[TILE_OF_WEIGHTS] += rules_need_water(&patch->recipe->rules) ? baker->water_hash + baker->flood_hash : 0;
    KARST_TRY(hash_channel(task, CHANNEL_HOLES, &task->ids[TILE_OF_HEIGHTS]));
    return hash_channel(task, CHANNEL_PAINT, &task->ids[TILE_OF_WEIGHTS]);
}

static void count_contents(karst_world_tile *tile) {
    const karst_tile *ground = tile->page.tile;
    karst_census *census = &tile->census;
    census->hole_count = ground->hole_count;
    for (int32_t square = 0; ground->stacks && square < TILE_SQUARES; square++) {
        const karst_stack *stack = ground->stacks[square];
        if (stack) {
            census->cave_triangle_count += karst_stack_triangles(stack);
            census->stacks = region_union(census->stacks, (karst_region){stack->x, stack->z, 1, 1});
            census->cave_heights = range_union(census->cave_heights, stack->heights);
        }
    }
}

/** What edits will need to compute this ground's weights again: its texels before paint, and erosion's maps. */
static karst_status add_extras(karst_bake_task *task, karst_world_tile *tile) {
    const karst_tile_patch *patch = task->patch;
    const karst_recipe *recipe = patch->recipe;
    const karst_weights *layout = &recipe->grid.layout;
    const karst_region texels = patch->regions[CHANNEL_PAINT];
    const karst_region all = tile_cells(task->x, task->z);
    tile->page.texels = tile->page.texels ? tile->page.texels : karst_weights_allocate(layout, recipe->host);
    tile->unpainted = patch->unpainted ? karst_weights_allocate(layout, recipe->host) : NULL;
    const bool has_maps = recipe->rules.needs[MEASURE_FLOW] || recipe->rules.needs[MEASURE_SEDIMENT];
    tile->erosion_maps = has_maps ? karst_allocate_zeroed(recipe->host, EROSION_MAP_BYTES, 2) : NULL;
    if (!tile->page.texels || (patch->unpainted && !tile->unpainted) || (has_maps && !tile->erosion_maps)) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    if (tile->unpainted) {
        region_copy(tile->unpainted, all, patch->unpainted, texels, texels, layout->texel_bytes);
    }
    if (has_maps) {
        // The maps are read into the second half of the memory, and spread from there over the whole tile's corners.
        const karst_region corners = {texels.x, texels.z, texels.width + 1, texels.depth + 1};
        const karst_region stored = {all.x, all.z, all.width + 1, all.depth + 1};
        uint8_t *packed = tile->erosion_maps + EROSION_MAP_BYTES;
        KARST_TRY(karst_recipe_read_maps(recipe, task_place(task, TILE_OF_WEIGHTS), corners, packed, &task->error));
        for (size_t map = 0; map < 2; map++) {
            region_copy(tile->erosion_maps + map * region_area(stored), stored, packed + map * region_area(corners),
                        corners, corners, 1);
        }
    }
    return KARST_OK;
}

static karst_status bake(karst_bake_task *task, karst_world_tile tiles[TILE_KIND_COUNT],
                         const bool lacks[TILE_KIND_COUNT]) {
    karst_tile_patch *patch = task->patch;
    karst_page *heights = &tiles[TILE_OF_HEIGHTS].page;
    karst_page *weights = &tiles[TILE_OF_WEIGHTS].page;
    patch->stacks = lacks[TILE_OF_HEIGHTS] ? patch->stacks : (karst_region){0};
    patch->regions[CHANNEL_PAINT] = lacks[TILE_OF_WEIGHTS] ? patch->regions[CHANNEL_PAINT] : (karst_region){0};
    KARST_TRY(karst_patch_build(patch, &task->error));
    KARST_TRY(karst_patch_reserve(patch, &heights->tile, &weights->texels, &task->error));
    karst_patch_install(patch, heights->tile, weights->texels, NULL);
    if (lacks[TILE_OF_WEIGHTS]) {
        KARST_TRY(add_extras(task, &tiles[TILE_OF_WEIGHTS]));
        KARST_TRY(karst_task_store(task, &tiles[TILE_OF_WEIGHTS]));
    }
    if (lacks[TILE_OF_HEIGHTS]) {
        count_contents(&tiles[TILE_OF_HEIGHTS]);
        KARST_TRY(karst_task_store(task, &tiles[TILE_OF_HEIGHTS]));
    }
    return KARST_OK;
}

karst_status karst_bake_leaf(karst_bake_task *task) {
    KARST_TRY(find_ids(task));
    karst_world_tile tiles[TILE_KIND_COUNT];
    bool lacks[TILE_KIND_COUNT];
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        tiles[kind] = tile_at_place(task_place(task, kind), task->ids[kind]);
        lacks[kind] = baker_has_tile(task->baker, task_place(task, kind)) && !karst_task_is_stored(task, kind);
    }
    const karst_status status = lacks[TILE_OF_HEIGHTS] || lacks[TILE_OF_WEIGHTS] ? bake(task, tiles, lacks) : KARST_OK;
    karst_patch_drop_results(task->patch);
    karst_tile_empty(&tiles[TILE_OF_HEIGHTS], &task->baker->host);
    karst_tile_empty(&tiles[TILE_OF_WEIGHTS], &task->baker->host);
    return status;
}
