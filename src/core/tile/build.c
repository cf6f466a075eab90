/** The stages of the tile builder, in their order. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/tile/patch.h"
#include "core/tile/water.h"
#include "core/water/distance.h"

static karst_tile_place place_of(const karst_tile_patch *patch) {
    return (karst_tile_place){TILE_OF_HEIGHTS, patch->level, patch->x, patch->z};
}

/** Gives heights or holes over a plan's window, from the source, the brushes and any water. The caller releases them.
 */
static karst_status run_brushes(const karst_recipe *recipe, karst_tile_place near, const karst_brush_plan *plan,
                                const karst_water_network *water, void **values, karst_error *error) {
    *values =
        karst_allocate(recipe->host, region_area(plan->window), plan->channel == CHANNEL_HEIGHTS ? sizeof(float) : 1);
    if (!*values) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_recipe_read(recipe, plan->channel, near, plan->window, *values, error));
    const bool done = water ? karst_water_run_plan(recipe, water, plan, *values)
                            : karst_brush_plan_run(plan, &recipe->grid.layout, recipe->host, *values);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_read_brushed(const karst_recipe *recipe, karst_brush_context *context, const karst_brush_set *set,
                                size_t count, const karst_water_network *water, karst_region samples, float *heights,
                                karst_error *error) {
    const karst_tile_place near = {TILE_OF_HEIGHTS, 0, (samples.x + samples.width / 2) >> TILE_SHIFT,
                                   (samples.z + samples.depth / 2) >> TILE_SHIFT};
    karst_brush_plan plan = {
        .channel = CHANNEL_HEIGHTS, .lattice = context->lattices[CHANNEL_HEIGHTS], .region = samples};
    void *window = NULL;
    const karst_status status = karst_brush_plan_make(&plan, set, count, recipe->host)
                                    ? run_brushes(recipe, near, &plan, water, &window, error)
                                    : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        region_copy(heights, samples, window, plan.window, samples, sizeof *heights);
    }
    karst_release(recipe->host, window);
    karst_brush_plan_release(&plan, context);
    return status;
}

/** Lays `count` items of a block over as many values. */
typedef void lay_items(const karst_weights *layout, const void *items, void *values, size_t count);

static void lay_heights(const karst_weights *layout, const void *items, void *values, size_t count) {
    (void)layout;
    float *heights = values;
    for (size_t i = 0; i < count; i++) {
        heights[i] = karst_sculpted_apply(((const karst_sculpted_height *)items)[i], heights[i]);
    }
}

static void lay_tops(const karst_weights *layout, const void *items, void *values, size_t count) {
    (void)layout;
    float *heights = values;
    for (size_t i = 0; i < count; i++) {
        const karst_column_top top = ((const karst_column_top *)items)[i];
        heights[i] = (heights[i] - top.from) * (heights[i] - top.to) < 0 ? top.to : heights[i];
    }
}

static void lay_paint(const karst_weights *layout, const void *items, void *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *overlay = (const uint8_t *)items + i * overlay_bytes(layout);
        if (overlay[0] > 0) {
            karst_overlay_lay(layout, overlay, (uint8_t *)values + i * layout->texel_bytes);
        }
    }
}

static void lay_holes(const karst_weights *layout, const void *items, void *values, size_t count) {
    (void)layout;
    for (size_t i = 0; i < count; i++) {
        const uint8_t hole = ((const uint8_t *)items)[i];
        ((uint8_t *)values)[i] = hole == HOLE_UNTOUCHED ? ((uint8_t *)values)[i] : hole == HOLE_OPENED;
    }
}

/** The edit stage: lays a list's blocks over packed rows of values. */
static void lay_blocks(const karst_block_list *list, const karst_weights *layout, karst_region region, void *values) {
    static lay_items *const LAYERS[BLOCK_KIND_COUNT] = {
        [BLOCK_HEIGHTS] = lay_heights, [BLOCK_PAINT] = lay_paint, [BLOCK_HOLES] = lay_holes, [BLOCK_TOPS] = lay_tops};
    const karst_block_kind kind = list->range.kind;
    const size_t value_bytes = kind == BLOCK_PAINT ? layout->texel_bytes : kind == BLOCK_HOLES ? 1 : sizeof(float);
    for (size_t i = 0; i < list->count; i++) {
        const karst_region items = place_items(place_of_key(list->items[i]->key));
        const karst_region part = region_intersect(items, region);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            LAYERS[kind](layout,
                         (const char *)list->items[i]->data +
                             region_index(items, part.x, z) * karst_item_bytes(layout, kind),
                         (char *)values + region_index(region, part.x, z) * value_bytes, (size_t)part.width);
        }
    }
}

static karst_status build_channel(karst_tile_patch *patch, karst_channel channel, void **values, karst_error *error) {
    const karst_brush_plan *plan = &patch->plans[channel];
    if (!region_is_empty(plan->region)) {
        const karst_water_network *water = channel == CHANNEL_HEIGHTS && patch->is_carved ? patch->water : NULL;
        KARST_TRY(run_brushes(patch->recipe, place_of(patch), plan, water, values, error));
        lay_blocks(&patch->blocks[channel], &patch->recipe->grid.layout, plan->window, *values);
    }
    return KARST_OK;
}

/** Copies heights into packed rows over `samples`. Past the terrain's edge, the edge repeats. */
static void copy_padded(const float *heights, karst_region held, karst_region samples, float *padded) {
    const karst_region both = region_intersect(held, samples);
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        const float *from = heights + region_index(held, both.x, clamp_int(z, both.z, both.z + both.depth - 1));
        float *row = padded + region_index(samples, samples.x, z);
        memcpy(row + (both.x - samples.x), from, (size_t)both.width * sizeof *row);
        row[0] = from[0];
        row[samples.width - 1] = from[both.width - 1];
    }
}

/** A bake weighed its ground before rounding it. So its weights stay wherever the heights that they came from do. */
static karst_status keep_baked_weights(const karst_tile_patch *patch, karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const karst_region cells = patch->regions[CHANNEL_PAINT];
    const karst_brush_plan *plan = &patch->plans[CHANNEL_HEIGHTS];
    const karst_region samples = region_intersect(samples_read_by(cells), plan->lattice.grid);
    const size_t texel_bytes = recipe->grid.layout.texel_bytes;
    float *source = karst_allocate(recipe->host, region_area(samples), sizeof(float) + texel_bytes);
    if (!source) {
        return KARST_FAIL_MEMORY(error);
    }
    uint8_t *baked = (uint8_t *)(source + region_area(samples));
    karst_status status = karst_recipe_read(recipe, CHANNEL_HEIGHTS, place_of(patch), samples, source, error);
    status =
        status == KARST_OK ? karst_recipe_read(recipe, CHANNEL_PAINT, place_of(patch), cells, baked, error) : status;
    for (size_t i = 0; status == KARST_OK && i < region_area(cells); i++) {
        const karst_region cell = {cells.x + (int32_t)i % cells.width, cells.z + (int32_t)i / cells.width, 1, 1};
        const karst_region read = region_intersect(samples_read_by(cell), samples);
        if (region_parts_are_equal(source, samples, patch->heights, plan->window, read, sizeof(float))) {
            memcpy(patch->texels + i * texel_bytes, baked + i * texel_bytes, texel_bytes);
        }
    }
    karst_release(recipe->host, source);
    return status;
}

static karst_status apply_rules(const karst_tile_patch *patch, karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const karst_terrain_info *info = &recipe->grid.info;
    const karst_region cells = patch->regions[CHANNEL_PAINT];
    const karst_region samples = samples_read_by(cells);
    const karst_region corners = {cells.x, cells.z, cells.width + 1, cells.depth + 1};
    const bool needs_maps = recipe->rules.needs[MEASURE_FLOW] || recipe->rules.needs[MEASURE_SEDIMENT];
    // Away from the terrain's edge, the patch usually has the very heights that the rules read.
    const karst_region held = patch->plans[CHANNEL_HEIGHTS].window;
    const size_t padded_count = region_holds(held, samples) && region_holds(samples, held) ? 0 : region_area(samples);
    const size_t shore_count = patch->water && rules_need_water(&recipe->rules) ? region_area(cells) : 0;
    float *padded = karst_allocate(
        recipe->host, (padded_count + shore_count) * sizeof(float) + (needs_maps ? 2 * region_area(corners) : 0), 1);
    if (!padded) {
        return KARST_FAIL_MEMORY(error);
    }
    uint8_t *maps = (uint8_t *)(padded + padded_count + shore_count);
    const karst_status status =
        needs_maps ? karst_recipe_read_maps(recipe, place_of(patch), corners, maps, error) : KARST_OK;
    if (status == KARST_OK) {
        const double stride = 1 << patch->level;
        const karst_region grid = patch->plans[CHANNEL_PAINT].lattice.grid;
        if (padded_count > 0) {
            copy_padded(patch->heights, held, samples, padded);
        }
        const karst_rule_ground ground = {.rules = &recipe->rules,
                                          .layout = &recipe->grid.layout,
                                          .cells_x = grid.width,
                                          .cells_z = grid.depth,
                                          .spacing = {info->spacing_x * stride, info->spacing_z * stride},
                                          .extent = {(info->samples_x - 1) / stride, (info->samples_z - 1) / stride},
                                          .ignifx_edges = recipe->ignifx_edges,
                                          .cells = cells,
                                          .heights = padded_count > 0 ? padded : patch->heights,
                                          .flow = needs_maps ? maps : NULL,
                                          .sediment = needs_maps ? maps + region_area(corners) : NULL,
                                          .shore = shore_count > 0 ? padded + padded_count : NULL,
                                          .texels = patch->texels};
        if (ground.shore) {
            KARST_PICK_KERNEL(recipe->host, karst_measure_water)
            (patch->water, patch->level, cells, ground.heights, padded + padded_count);
        }
        karst_rules_apply(&ground, recipe->host);
    }
    karst_release(recipe->host, padded);
    return status == KARST_OK && recipe->baked ? keep_baked_weights(patch, error) : status;
}

static bool paint(karst_tile_patch *patch) {
    const karst_recipe *recipe = patch->recipe;
    const karst_weights *layout = &recipe->grid.layout;
    const karst_brush_plan *plan = &patch->plans[CHANNEL_PAINT];
    const size_t count = region_area(plan->region);
    if (recipe->tiling == TILES_BAKING) {
        patch->unpainted = karst_duplicate(recipe->host, patch->texels, count, layout->texel_bytes);
        if (!patch->unpainted) {
            return false;
        }
    }
    if (plan->step_count > 0) {
        uint8_t *overlays = karst_allocate_zeroed(recipe->host, count, overlay_bytes(layout));
        const bool done = overlays && karst_brush_plan_run(plan, layout, recipe->host, overlays);
        lay_paint(layout, overlays, patch->texels, done ? count : 0);
        karst_release(recipe->host, overlays);
        if (!done) {
            return false;
        }
    }
    lay_blocks(&patch->blocks[BLOCK_PAINT], layout, plan->region, patch->texels);
    return true;
}

static karst_status build_weights(karst_tile_patch *patch, karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const karst_region texels = patch->regions[CHANNEL_PAINT];
    const bool is_painted = patch_is_shaped(patch, CHANNEL_PAINT);
    if (region_is_empty(texels) || (!is_painted && !karst_recipe_has_weights(recipe))) {
        return KARST_OK;
    }
    patch->texels = karst_allocate(recipe->host, region_area(texels), recipe->grid.layout.texel_bytes);
    if (!patch->texels) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(patch->weighs_by_rules
                  ? apply_rules(patch, error)
                  : karst_recipe_read(recipe, CHANNEL_PAINT, place_of(patch), texels, patch->texels, error));
    return !is_painted || paint(patch) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_cave_inputs karst_cave_inputs_of(const karst_recipe *recipe) {
    return (karst_cave_inputs){.host = recipe->host,
                               .cases = &recipe->cases,
                               .samples = lattice_of(&recipe->grid.info, CHANNEL_HEIGHTS, 0),
                               .ignifx_edges = recipe->ignifx_edges,
                               .rock_layer = recipe->rules.rock_layer};
}

static bool build_stacks(karst_tile_patch *patch) {
    if (region_is_empty(patch->stacks)) {
        return true;
    }
    karst_cave_inputs inputs = karst_cave_inputs_of(patch->recipe);
    inputs.heights = patch->heights;
    inputs.height_region = patch->plans[CHANNEL_HEIGHTS].window;
    inputs.holes = patch->holes;
    inputs.hole_region = patch->plans[CHANNEL_HOLES].window;
    inputs.brushes = &patch->solids;
    inputs.edits = karst_block_list_finder(&patch->blocks[BLOCK_VOXELS]);
    patch->made = (karst_stack **)karst_allocate_zeroed(inputs.host, TILE_SQUARES, sizeof(void *));
    bool done = patch->made != NULL;
    for (size_t i = 0; done && i < region_area(patch->stacks); i++) {
        const karst_region at = region_part(patch->stacks, 0, i);
        const int32_t square = square_index(at.x, at.z);
        if (patch->stale[square].low <= patch->stale[square].high) {
            done = karst_stack_build(&inputs, at.x, at.z, tile_stack(patch->old, at.x, at.z), patch->stale[square],
                                     &patch->made[square]);
        }
    }
    return done;
}

void karst_patch_drop_results(karst_tile_patch *patch) {
    const karst_host *host = patch->recipe->host;
    for (int32_t square = 0; patch->made && square < TILE_SQUARES; square++) {
        karst_stack_release(patch->made[square], host);
    }
    karst_release(host, (const void *)patch->made);
    karst_release(host, patch->heights);
    karst_release(host, patch->texels);
    karst_release(host, patch->unpainted);
    karst_release(host, patch->holes);
    patch->made = NULL;
    patch->heights = NULL;
    patch->texels = patch->unpainted = patch->holes = NULL;
}

karst_status karst_patch_build(karst_tile_patch *patch, karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    const karst_region samples = patch->plans[CHANNEL_HEIGHTS].window;
    karst_patch_drop_results(patch);
    KARST_TRY(build_channel(patch, CHANNEL_HEIGHTS, (void **)&patch->heights, error));
    lay_blocks(&patch->blocks[BLOCK_TOPS], &recipe->grid.layout, samples, patch->heights);
    KARST_TRY(build_weights(patch, error));
    // Rounding comes after the weights, whose slopes it would roughen, and before the caves, which must join the
    // ground.
    for (size_t i = 0; recipe->rounding > 0 && i < region_area(samples); i++) {
        patch->heights[i] = recipe_round(recipe, patch->heights[i]);
    }
    KARST_TRY(build_channel(patch, CHANNEL_HOLES, (void **)&patch->holes, error));
    return build_stacks(patch) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_patch_fill(karst_tile_patch *patch, karst_tile **tile, uint8_t **texels, karst_error *error) {
    karst_status status = karst_patch_build(patch, error);
    // The texels of a whole new tile become that tile, with no copy.
    const bool gives_texels =
        status == KARST_OK && !*texels && region_holds(patch->regions[CHANNEL_PAINT], tile_cells(patch->x, patch->z));
    *texels = gives_texels ? patch->texels : *texels;
    status = status == KARST_OK ? karst_patch_reserve(patch, tile, texels, error) : status;
    patch->texels = gives_texels ? NULL : patch->texels;
    if (status == KARST_OK) {
        karst_patch_install(patch, *tile, gives_texels ? NULL : *texels, NULL);
    }
    karst_patch_drop_results(patch);
    return status;
}

void karst_patch_release(karst_tile_patch *patch, karst_edits *edits) {
    if (!patch) {
        return;
    }
    karst_patch_drop_results(patch);
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        karst_brush_plan_release(&patch->plans[channel], &edits->context);
    }
    karst_water_release(patch->water, edits->host);
    karst_brush_list_release(&patch->solids, &edits->context);
    for (karst_block_kind kind = 0; kind < BLOCK_MARKS; kind++) {
        karst_block_list_release(&patch->blocks[kind], edits->host);
    }
    karst_release(edits->host, patch);
}
