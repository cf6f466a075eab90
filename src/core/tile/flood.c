/** The flood's place in creating and committing: which squares to flood again, and the air under their samples. */
#include "core/base/error.h"
#include "core/tile/patch.h"
#include "core/tile/water.h"
#include "core/voxel/mesher.h"
#include "core/water/flooding.h"

typedef struct flood_reader {
    karst_recipe *recipe;
    karst_draft *draft;
    bool is_creating;
    karst_key_list stale;
} flood_reader;

/** A patch of the heights and caves under some samples, which lie in one tile. Release it even when this fails. */
static karst_status gather(const flood_reader *reader, karst_region samples, int32_t margin, karst_tile_patch **patch,
                           karst_error *error) {
    const karst_region all = draft_water(reader->draft)->samples.finest;
    *patch = karst_patch_allocate(reader->recipe, 0, min_int(samples.x, all.width - 2) >> TILE_SHIFT,
                                  min_int(samples.z, all.depth - 2) >> TILE_SHIFT);
    if (!*patch) {
        return KARST_FAIL_MEMORY(error);
    }
    (*patch)->regions[CHANNEL_HEIGHTS] = region_intersect(region_grow(samples, margin), all);
    (*patch)->stacks = region_coarsen((*patch)->regions[CHANNEL_HEIGHTS], STACK_SHIFT);
    return karst_patch_gather(*patch, reader->draft, error);
}

/** Where rock and air take turns in a column. */
typedef struct column_crossing {
    int32_t column;
    float y;
} column_crossing;

typedef struct column_crossings {
    column_crossing *items;
    size_t count, capacity;
    bool is_air[FLOOD_COLUMNS]; /**< Over each column's last. */
} column_crossings;

static bool cross_block(const karst_mesher *mesher, column_crossings *list) {
    for (int32_t i = 0; i < FLOOD_COLUMNS * STACK_SIDE; i++) {
        const int32_t column = i / STACK_SIDE;
        const mesher_point low = {column % FLOOD_SIDE + 1, i % STACK_SIDE + 1, column / FLOOD_SIDE + 1};
        const mesher_point high = {low.x, low.y + 1, low.z};
        const double under = mesher->sampler.field[mesher_index(low)], over = mesher->sampler.field[mesher_index(high)];
        if ((over > 0) == list->is_air[column]) {
            continue;
        }
        if (!karst_reserve(mesher->inputs->host, &list->items, &list->capacity, list->count + 1,
                           sizeof(column_crossing))) {
            return false;
        }
        const double layer =
            mesher->sampler.first_layer + low.y + (double)surface_fraction(under != over ? under / (under - over) : 0);
        const bool is_ground = mesher_is_untouched(mesher, low) && mesher_is_untouched(mesher, high);
        list->items[list->count++] = (column_crossing){column, is_ground ? mesher->heights[low.z][low.x]
                                                                         : layer_y(&mesher->sampler.grid, layer)};
        list->is_air[column] = over > 0;
    }
    return true;
}

/** Lists each column's crossings from the lowest, in the field that the caves are meshed from. */
static bool cross_caves(const karst_tile_patch *patch, int32_t x, int32_t z, column_crossings *list) {
    karst_cave_inputs inputs = karst_cave_inputs_of(patch->recipe);
    inputs.heights = patch->heights;
    inputs.height_region = patch->plans[CHANNEL_HEIGHTS].window;
    inputs.brushes = &patch->solids;
    inputs.edits = karst_block_list_finder(&patch->blocks[BLOCK_VOXELS]);
    karst_mesher *mesher = karst_mesher_open(&inputs, x, z);
    bool done = mesher != NULL;
    const karst_levels levels =
        done ? levels_union(mesher->ground_levels, karst_sampler_reach(&mesher->sampler)) : no_levels();
    for (int32_t level = levels.low; done && level <= levels.high; level++) {
        karst_sampler_move(&mesher->sampler, x, level, z);
        if (levels_hold(mesher->ground_levels, level) || karst_sampler_is_shaped(&mesher->sampler)) {
            karst_mesher_sample(mesher);
            done = cross_block(mesher, list);
        }
    }
    karst_mesher_close(mesher);
    return done;
}

/** Past the terrain's edge, the edge repeats. */
static size_t index_of_column(karst_region held, karst_region samples, int32_t column) {
    return region_index(held, samples.x + min_int(column % FLOOD_SIDE, samples.width - 1),
                        samples.z + min_int(column / FLOOD_SIDE, samples.depth - 1));
}

/** A column with no crossings is open from the patch's ground up. NULL when memory runs out. */
static karst_flood_square *make_square(const karst_tile_patch *patch, karst_region samples,
                                       const column_crossings *list) {
    uint32_t counts[FLOOD_COLUMNS] = {0};
    for (size_t i = 0; i < list->count; i++) {
        counts[list->items[i].column]++;
    }
    karst_flood_square *square =
        karst_allocate_zeroed(patch->recipe->host, 1, flood_square_bytes(FLOOD_COLUMNS + list->count / 2));
    for (int32_t column = 0; square && column < FLOOD_COLUMNS; column++) {
        square->starts[column + 1] = square->starts[column] + counts[column] / 2 + 1;
        const float ground = patch->heights[index_of_column(patch->plans[CHANNEL_HEIGHTS].window, samples, column)];
        square->spans[square->starts[column + 1] - 1] = (karst_air_span){.floor = ground, .ceiling = INFINITY};
        counts[column] = 0;
    }
    for (const column_crossing *next = list->items; square && next < list->items + list->count; next++) {
        karst_air_span *span = &square->spans[square->starts[next->column] + counts[next->column] / 2];
        *(counts[next->column]++ % 2 ? &span->ceiling : &span->floor) = next->y;
    }
    return square;
}

/**
 * The ground that the network was made for, which has no sculpting. A bake keeps that only in the squares of its flood.
 * So once a terrain exists, the ground in all other squares counts as natural with the sculpt file's strokes in it.
 */
static karst_status read_natural(const flood_reader *reader, karst_region samples, float *natural, karst_error *error) {
    const karst_recipe *recipe = reader->recipe;
    karst_edits *edits = reader->draft->edits;
    const karst_water_network *water = edits->original_water;
    const karst_flood_square *known =
        water ? flood_square(&water->flood, samples.x >> FLOOD_SHIFT, samples.z >> FLOOD_SHIFT) : NULL;
    if (known) {
        memcpy(natural, known->natural, sizeof known->natural);
        return KARST_OK;
    }
    float heights[FLOOD_COLUMNS];
    KARST_TRY(karst_read_brushed(recipe, &edits->context, &edits->original_brushes, edits->original_brushes.count,
                                 water, samples, heights, error));
    const karst_block_place place = {BLOCK_HEIGHTS, 0, samples.x >> BLOCK_SHIFT, samples.z >> BLOCK_SHIFT};
    const karst_sculpted_height *sculpted =
        reader->is_creating ? NULL : block_data(karst_map_get(&edits->original_blocks, key_of_place(place)));
    for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
        const float height = heights[index_of_column(samples, samples, column)];
        natural[column] =
            sculpted ? karst_sculpted_apply(sculpted[index_of_column(place_items(place), samples, column)], height)
                     : recipe_round(recipe, height);
    }
    return KARST_OK;
}

static karst_status read_square(void *user, int32_t x, int32_t z, karst_flood_square **square, karst_error *error) {
    const flood_reader *reader = user;
    const karst_region samples =
        region_intersect(flood_square_samples(x, z), draft_water(reader->draft)->samples.finest);
    karst_tile_patch *patch;
    column_crossings crossings = {0};
    karst_status status = gather(reader, samples, 0, &patch, error);
    const bool has_caves = status == KARST_OK && !region_is_empty(patch->stacks);
    if (status == KARST_OK) {
        patch->stacks = (karst_region){0};
        status = karst_patch_build(patch, error);
    }
    if (status == KARST_OK) {
        *square = !has_caves || cross_caves(patch, x, z, &crossings) ? make_square(patch, samples, &crossings) : NULL;
        status = *square ? read_natural(reader, samples, (*square)->natural, error) : KARST_FAIL_MEMORY(error);
    }
    karst_release(reader->recipe->host, crossings.items);
    karst_patch_release(patch, reader->draft->edits);
    return status;
}

static bool note_change(void *user, karst_region samples) {
    const flood_reader *reader = user;
    return karst_dirty_list_add(&reader->draft->dirty, reader->recipe->host,
                                (karst_dirty_region){.what = DIRTY_HEIGHTS, .region = samples});
}

/**
 * Lists those of some squares that a change may have flooded or dried: the flood's own, and those by the table's water
 * that are not as the terrain was created. A saved game notes its changes roughly, so the squares may be very many.
 */
static karst_status list_stale(flood_reader *reader, karst_region squares, karst_error *error) {
    const karst_water_network *network = draft_water(reader->draft);
    const karst_edits *edits = reader->draft->edits;
    const karst_region samples = cells_of_stacks(squares, network->samples.finest);
    const bool has_flood = karst_flood_adds_to(&network->flood, NULL, samples) ||
                           (edits->original_water && karst_flood_adds_to(&edits->original_water->flood, NULL, samples));
    const karst_region near = region_intersect(region_grow(samples, FLOOD_MARGIN), network->samples.finest);
    const bool is_one = region_area(squares) == 1;
    if (!has_flood && !(is_one ? karst_water_highest_over(network, near) > -INFINITY
                               : karst_water_reaches(network, region_coarsen(near, network->samples.level)))) {
        return KARST_OK;
    }
    if (!has_flood && !reader->is_creating && region_area(squares) <= TILE_SQUARES &&
        !lacks_original_brush(edits, draft_brushes(reader->draft))) {
        karst_tile_patch *patch;
        const karst_status status = gather(reader, samples, FLOOD_MARGIN, &patch, error);
        const bool is_edited = status == KARST_OK && patch->is_edited;
        karst_patch_release(patch, reader->draft->edits);
        if (!is_edited) {
            return status;
        }
    }
    if (is_one) {
        return karst_key_list_append(&reader->stale, flood_key(squares.x, squares.z)) ? KARST_OK
                                                                                      : KARST_FAIL_MEMORY(error);
    }
    const int32_t middle_x = squares.x + (squares.width + 1) / 2, middle_z = squares.z + (squares.depth + 1) / 2;
    for (int32_t i = 0; i < 4; i++) {
        const karst_region quarter =
            region_between(i % 2 ? middle_x : squares.x, i / 2 ? middle_z : squares.z,
                           i % 2 ? squares.x + squares.width : middle_x, i / 2 ? squares.z + squares.depth : middle_z);
        KARST_TRY(region_is_empty(quarter) ? KARST_OK : list_stale(reader, quarter, error));
    }
    return KARST_OK;
}

static karst_status list_changed(flood_reader *reader, karst_region samples, karst_error *error) {
    const karst_region near =
        region_intersect(region_grow(samples, FLOOD_MARGIN), draft_water(reader->draft)->samples.finest);
    return region_is_empty(near) ? KARST_OK : list_stale(reader, region_coarsen(near, FLOOD_SHIFT), error);
}

/** Gives the draft its new water, if the stale squares make any, and releases their list. */
static karst_status finish(flood_reader *reader, karst_status status, karst_error *error) {
    karst_key_list_sort(&reader->stale);
    const karst_flooding job = {.network = draft_water(reader->draft),
                                .host = reader->recipe->host,
                                .stale = reader->stale.keys,
                                .stale_count = reader->stale.count,
                                .user = reader,
                                .read = read_square,
                                .note_change = note_change};
    karst_water_network *flooded = NULL;
    status = status == KARST_OK ? karst_flood_again(&job, &flooded, error) : status;
    if (flooded) {
        karst_water_release(reader->draft->water, job.host);
        reader->draft->water = flooded;
    }
    karst_release(job.host, reader->stale.keys);
    return status;
}

karst_status karst_flood_draft(karst_recipe *recipe, karst_draft *draft, karst_error *error) {
    flood_reader reader = {recipe, draft, false, {.host = recipe->host}};
    karst_status status = KARST_OK;
    for (size_t i = 0; status == KARST_OK && i < draft->dirty.count; i++) {
        const karst_dirty_region *dirty = &draft->dirty.items[i];
        const bool reshapes = dirty->what == DIRTY_HEIGHTS || (dirty->what == DIRTY_VOXELS && dirty->tier == 0);
        status = reshapes ? list_changed(&reader, dirty->region, error) : KARST_OK;
    }
    return finish(&reader, status, error);
}

karst_status karst_flood_originals(karst_recipe *recipe, karst_draft *draft, karst_error *error) {
    flood_reader reader = {recipe, draft, true, {.host = recipe->host}};
    karst_status status = KARST_OK;
    KARST_EACH_ENTRY(entry, &draft->edits->original_blocks) {
        const karst_block_place place = place_of_key(entry->key);
        const bool reshapes = (place.kind == BLOCK_HEIGHTS || place.kind == BLOCK_VOXELS) && place.tier == 0;
        status = status == KARST_OK && reshapes ? list_changed(&reader, place_items(place), error) : status;
    }
    const karst_brush_set *brushes = draft_brushes(draft);
    for (size_t i = 0; i < brushes->count; i++) {
        const karst_solid *solid = &brushes->by_id[i]->solid;
        for (size_t k = 0; status == KARST_OK && k < solid->prism_count; k++) {
            status = list_changed(&reader, voxel_box_columns(solid->prisms[k].box), error);
        }
    }
    return finish(&reader, status, error);
}
