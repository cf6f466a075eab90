/** Runs the stages over one place of level 0: source, brushes, sculpting, weights, rounding, holes and caves. */
#include "core/world/bake/leaf.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/stage.h"

#include <string.h>

static void copy_source(const void *user, karst_region samples, float *heights) {
    const karst_leaf *leaf = user;
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        memcpy(heights + region_index(samples, samples.x, z),
               leaf->source + region_index(leaf->source_region, samples.x, z), (size_t)samples.width * sizeof *heights);
    }
}

/** Packed rows over the channel's region, or NULL when memory runs out. */
static void *run_brushes(const karst_leaf *leaf, karst_channel channel) {
    const karst_terrain *recipe = leaf->baker->recipe;
    const karst_host *host = &leaf->baker->host;
    const karst_brush_list *brushes = &leaf->brushes[channel];
    karst_easel easel = recipe->stages.easel;
    easel.ground = (karst_ground){easel.ground.samples, copy_source, leaf};
    karst_region *bounds = karst_allocate(host, brushes->count, sizeof *bounds);
    void *values =
        karst_allocate(host, region_area(leaf->regions[channel]), recipe->stages.brushed[channel].item_bytes);
    for (size_t i = 0; bounds && i < brushes->count; i++) {
        bounds[i] = brushes->items[i]->bounds[channel];
    }
    const karst_brush_stage stage = {&easel, &recipe->weights, channel, brushes->count, brushes->items, bounds};
    if (!bounds || !values || !karst_brush_stage_run(&stage, leaf->regions[channel], values)) {
        karst_release(host, values);
        values = NULL;
    }
    karst_release(host, bounds);
    return values;
}

static bool open_window(karst_leaf *leaf) {
    const karst_terrain *recipe = leaf->baker->recipe;
    karst_terrain *window = leaf->window = karst_allocate_zeroed(&recipe->host, 1, sizeof *window);
    if (!window) {
        return false;
    }
    window->host = leaf->baker->serial_host;
    window->info = recipe->info;
    window->placement = recipe->placement;
    window->ignifx_edges = recipe->ignifx_edges;
    window->rules = recipe->rules;
    window->stages.easel = recipe->stages.easel;
    window->stages.brushes = leaf->solids;
    return karst_field_init_sparse(&window->field, &window->host, recipe->field.cells_x, recipe->field.cells_z) &&
           karst_weights_init(&window->weights, &window->host, &window->info);
}

static void close_leaf(karst_leaf *leaf) {
    const karst_host *host = &leaf->baker->host;
    if (leaf->window) {
        karst_caves_release(leaf->window);
        karst_field_release(&leaf->window->field, host);
        karst_weights_release(&leaf->window->weights, host);
    }
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        karst_release(host, (const void *)leaf->brushes[channel].items);
    }
    karst_release(host, (const void *)leaf->solids.items);
    karst_release(host, leaf->window);
    karst_release(host, leaf->source);
    karst_release(host, leaf->heights);
    karst_release(host, leaf->holes);
}

/** Into the leaf's tile, and for caves into the edges of its neighbours too. */
static bool lay_heights(const karst_leaf *leaf) {
    karst_field *field = &leaf->window->field;
    const karst_region samples = leaf->regions[CHANNEL_HEIGHTS];
    const karst_region own = {leaf->task->x, leaf->task->z, 1, 1};
    const karst_region tiles = region_intersect(region_grow(own, leaf->solids.count > 0),
                                                (karst_region){0, 0, field->tiles.width, field->tiles.depth});
    if (!karst_table_reserve(&field->tiles, &leaf->baker->host, tiles.z, tiles.depth)) {
        return false;
    }
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            void **tile = &field->tiles.rows[z][x];
            *tile = *tile ? *tile : karst_tile_allocate(&leaf->baker->host);
            if (!*tile) {
                return false;
            }
            karst_field_write_tile(field, x, z, samples, leaf->heights, (size_t)samples.width);
        }
    }
    return true;
}

static karst_status shape_ground(karst_leaf *leaf) {
    const karst_region samples = leaf->regions[CHANNEL_HEIGHTS];
    const karst_blocks *sculpted = &leaf->baker->recipe->stages.sculpted[CHANNEL_HEIGHTS];
    if (source_is_generated(leaf->baker)) {
        KARST_TRY(karst_baker_read_source(leaf->baker, leaf->source_region, leaf->source, &leaf->task->error));
    }
    leaf->heights = run_brushes(leaf, CHANNEL_HEIGHTS);
    if (!leaf->heights) {
        return KARST_FAIL_MEMORY(&leaf->task->error);
    }
    for (int32_t z = samples.z; sculpted->count > 0 && z < samples.z + samples.depth; z++) {
        for (int32_t x = samples.x; x < samples.x + samples.width; x++) {
            const karst_sculpted_height *stroke = blocks_at(sculpted, x, z);
            float *height = &leaf->heights[region_index(samples, x, z)];
            *height = stroke ? karst_sculpted_ride(*stroke, *height) : *height;
        }
    }
    return lay_heights(leaf) ? KARST_OK : KARST_FAIL_MEMORY(&leaf->task->error);
}

static bool lay_coats(const karst_leaf *leaf) {
    karst_weights *weights = &leaf->window->weights;
    const karst_region texels = leaf->regions[CHANNEL_PAINT];
    const karst_blocks *sculpted = &leaf->baker->recipe->stages.sculpted[CHANNEL_PAINT];
    if (leaf->brushes[CHANNEL_PAINT].count == 0 && sculpted->count == 0) {
        return true;
    }
    uint8_t *brushed = run_brushes(leaf, CHANNEL_PAINT);
    for (int32_t z = texels.z; brushed && z < texels.z + texels.depth; z++) {
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            const uint8_t *coats[2] = {brushed + region_index(texels, x, z) * coat_bytes(weights),
                                       blocks_at(sculpted, x, z)};
            for (int i = 0; i < 2; i++) {
                if (coats[i] && coats[i][0] > 0) {
                    karst_coat_lay(weights, coats[i], weights_writable(weights, x, z));
                }
            }
        }
    }
    karst_release(&leaf->baker->host, brushed);
    return brushed != NULL;
}

static karst_status bake_weights(const karst_leaf *leaf) {
    karst_bake_task *task = leaf->task;
    karst_terrain *window = leaf->window;
    const karst_region texels = leaf->regions[CHANNEL_PAINT];
    if (!karst_weights_reserve(&window->weights, &window->host, texels)) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    if (leaf->baker->desc->control_map_count > 0) {
        karst_weights_import(&window->weights, texels, leaf->baker->desc->control_maps);
    } else if (window->rules.count > 0) {
        karst_rules_apply(window, texels);
    }
    karst_world_tile tile = tile_at_place(task_place(task, TILE_OF_WEIGHTS), task->ids[TILE_OF_WEIGHTS]);
    tile.page.texels = weights_writable(&window->weights, texels.x, texels.z);
    return lay_coats(leaf) ? karst_task_store(task, &tile) : KARST_FAIL_MEMORY(&task->error);
}

/** After the weights, whose slopes it would roughen, and before the caves, which must join the stored ground. */
static bool round_heights(const karst_leaf *leaf) {
    const double step = leaf->baker->step;
    const double per_step = 1 / step;
    for (size_t i = 0; i < region_area(leaf->regions[CHANNEL_HEIGHTS]); i++) {
        leaf->heights[i] = (float)(floor(leaf->heights[i] * per_step + 0.5) * step);
    }
    return lay_heights(leaf);
}

static bool cut_holes(const karst_leaf *leaf) {
    karst_terrain *window = leaf->window;
    const karst_region cells = leaf->regions[CHANNEL_HOLES];
    const karst_blocks *sculpted = &leaf->baker->recipe->stages.sculpted[CHANNEL_HOLES];
    if (leaf->brushes[CHANNEL_HOLES].count == 0 && sculpted->count == 0 && !leaf->baker->desc->holes) {
        return true;
    }
    uint8_t *brushed = run_brushes(leaf, CHANNEL_HOLES);
    bool done = brushed != NULL;
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; done && x < cells.x + cells.width; x++) {
            const uint8_t *stroke = blocks_at(sculpted, x, z);
            const size_t at = region_index(cells, x, z);
            if (stroke && *stroke != HOLE_UNTOUCHED ? *stroke == HOLE_OPENED : leaf->holes[at] || brushed[at]) {
                done = karst_field_reserve_holes(&window->field, &window->host, cells);
                window->info.hole_count += done ? (uint64_t)karst_field_set_hole(&window->field, x, z, true) : 0;
            }
        }
    }
    karst_release(&window->host, brushed);
    return done;
}

static karst_status bake_heights(const karst_leaf *leaf) {
    karst_bake_task *task = leaf->task;
    karst_terrain *window = leaf->window;
    const karst_region cells = leaf->regions[CHANNEL_HOLES];
    if ((leaf->baker->step > 0 && !round_heights(leaf)) || !cut_holes(leaf) ||
        !karst_caves_expect(window, &leaf->solids, cells)) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    karst_workers alone = {.host = &window->host};
    karst_region remeshed;
    KARST_TRY(karst_caves_refresh(window, &alone, NULL, &remeshed, &task->error));

    karst_world_tile tile = tile_at_place(task_place(task, TILE_OF_HEIGHTS), task->ids[TILE_OF_HEIGHTS]);
    tile.page.tile = field_tile_of(&window->field, cells.x, cells.z);
    tile.census.hole_count = window->info.hole_count;
    const karst_caves *caves = window->caves;
    if (caves) {
        tile.census =
            (karst_census){window->info.hole_count, window->info.cave_triangle_count, caves->extent, caves->heights};
        tile.stacks = karst_allocate(&window->host, caves->stack_count, sizeof *tile.stacks);
        if (!tile.stacks) {
            return KARST_FAIL_MEMORY(&task->error);
        }
        for (; tile.stack_count < caves->stack_count; tile.stack_count++) {
            tile.stacks[tile.stack_count] = *caves->stacks[tile.stack_count];
        }
    }
    const karst_status status = karst_task_store(task, &tile);
    karst_release(&window->host, tile.stacks);
    return status;
}

static karst_status bake(karst_leaf *leaf) {
    karst_bake_task *task = leaf->task;
    KARST_TRY(karst_leaf_gather(leaf));
    bool lacks[TILE_KIND_COUNT];
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        lacks[kind] = baker_has_tile(leaf->baker, task_place(task, kind)) && !karst_task_finds_done(task, kind);
    }
    if (!lacks[TILE_OF_HEIGHTS] && !lacks[TILE_OF_WEIGHTS]) {
        return KARST_OK;
    }
    if (!open_window(leaf)) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    if (lacks[TILE_OF_HEIGHTS] || leaf->window->rules.count > 0) {
        KARST_TRY(shape_ground(leaf));
    }
    KARST_TRY(lacks[TILE_OF_WEIGHTS] ? bake_weights(leaf) : KARST_OK);
    return lacks[TILE_OF_HEIGHTS] ? bake_heights(leaf) : KARST_OK;
}

karst_status karst_bake_leaf(karst_bake_task *task) {
    karst_leaf leaf = {.task = task, .baker = task->baker};
    const karst_status status = bake(&leaf);
    close_leaf(&leaf);
    return status;
}
