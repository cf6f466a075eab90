#include "core/tile/water.h"

#include "core/base/error.h"
#include "core/base/workers.h"
#include "core/source/cache.h"
#include "core/surface/terrain.h"
#include "core/water/bytes.h"
#include "core/water/survey.h"
#include "karst/karst.h"

enum { ROWS_A_TASK = 32, FEWEST_DRAINED_SAMPLES = 1025 };

/** The source's own grid, or a finer one where that is small enough for a brush to fall between its samples. */
static int32_t drainage_level(const karst_terrain_info *info, uint32_t source_samples) {
    const int32_t most = clamp_int((int32_t)source_samples, FEWEST_DRAINED_SAMPLES, MOST_DRAINED_SAMPLES);
    karst_lattice lattice = lattice_of(info, CHANNEL_HEIGHTS, 0);
    while (max_int(lattice.grid.width, lattice.grid.depth) > most) {
        lattice = lattice_of(info, CHANNEL_HEIGHTS, lattice.level + 1);
    }
    return lattice.level;
}

/** The drainage grid's ground, with all the brushes, and without the roads where there are any. */
typedef struct grounds {
    const karst_recipe *recipe;
    karst_brush_plan plan;
    float *brushed, *roadless;
} grounds;

static karst_status read_rows(const grounds *ground, uint32_t index, karst_error *error) {
    const karst_region grid = ground->plan.region;
    const karst_region rows =
        region_intersect((karst_region){0, (int32_t)index * ROWS_A_TASK, grid.width, ROWS_A_TASK}, grid);
    return karst_source_read(ground->recipe->source, ground->plan.lattice.level, rows,
                             ground->brushed + region_index(grid, 0, rows.z), error);
}

static bool run_rows(void *ground, uint32_t index) {
    return read_rows(ground, index, NULL) == KARST_OK;
}

static karst_status read_source(grounds *ground, karst_error *error) {
    const uint32_t count = (uint32_t)divide_up(ground->plan.region.depth, ROWS_A_TASK);
    karst_workers workers = {.host = ground->recipe->host};
    const karst_status status = karst_workers_run(&workers, "water", run_rows, ground, count, error);
    karst_workers_stop(&workers);
    // A worker keeps no error, so the rows are read again for the message.
    for (uint32_t i = 0; status == KARST_OUT_OF_MEMORY && i < count; i++) {
        KARST_TRY(read_rows(ground, i, error));
    }
    return status;
}

/** Runs all of a plan's brushes but its roads on a copy of `heights`. The copy stays NULL if the plan has no road. */
static bool run_without_roads(const karst_recipe *recipe, const karst_brush_plan *plan, const float *heights,
                              float **copy) {
    const karst_host *host = recipe->host;
    karst_brush_plan roadless = *plan;
    roadless.steps = karst_allocate(host, plan->step_count, sizeof *roadless.steps);
    roadless.step_count = 0;
    for (size_t i = 0; roadless.steps && i < plan->step_count; i++) {
        roadless.steps[roadless.step_count] = plan->steps[i];
        roadless.step_count += !brush_is_road(plan->steps[i].brush);
    }
    bool done = roadless.steps != NULL;
    if (done && roadless.step_count < plan->step_count) {
        *copy = karst_duplicate(host, heights, region_area(plan->window), sizeof *heights);
        done = *copy && karst_brush_plan_run(&roadless, &recipe->grid.layout, host, *copy);
    }
    karst_release(host, roadless.steps);
    return done;
}

static bool apply_brushes(grounds *ground) {
    const karst_recipe *recipe = ground->recipe;
    return run_without_roads(recipe, &ground->plan, ground->brushed, &ground->roadless) &&
           karst_brush_plan_run(&ground->plan, &recipe->grid.layout, recipe->host, ground->brushed);
}

/** A path may be the dam of a lake that is named. Everywhere else, water runs as if there were no roads. */
static void drop_roads(const grounds *ground, const karst_watershed *watershed) {
    const karst_relief *relief = &watershed->drainage.relief;
    for (int32_t z = 0; z < relief->rows; z++) {
        for (int32_t x = 0, sample = z * relief->columns; x < relief->columns; x++, sample++) {
            for (int direction = 0; watershed->lake_levels[sample] > -INFINITY && direction < DIRECTIONS; direction++) {
                const int32_t neighbour = max_int(relief_neighbour(relief, x, z, direction), 0);
                ground->roadless[neighbour] = ground->brushed[neighbour];
                ground->roadless[sample] = ground->brushed[sample];
            }
        }
    }
    memcpy(ground->brushed, ground->roadless, relief_size(relief) * sizeof(float));
}

static karst_status survey(karst_terrain *terrain, grounds *ground, karst_watershed *watershed,
                           karst_water_parts *parts, karst_error *error) {
    const karst_lattice lattice = lattice_of(&terrain->info, CHANNEL_HEIGHTS, parts->level);
    const karst_brush_set *brushes = &terrain->edits->brushes;
    ground->plan = (karst_brush_plan){.channel = CHANNEL_HEIGHTS, .lattice = lattice, .region = lattice.grid};
    ground->brushed = karst_allocate(&terrain->host, region_area(lattice.grid), sizeof(float));
    if (!ground->brushed || !karst_brush_plan_make(&ground->plan, brushes, brushes->count, &terrain->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(read_source(ground, error));
    KARST_TRY(apply_brushes(ground) ? KARST_OK : KARST_FAIL_MEMORY(error));
    const double stride = 1 << parts->level;
    watershed->drainage.relief = (karst_relief){lattice.grid.width,
                                                lattice.grid.depth,
                                                lattice.first,
                                                {lattice.step.x * stride, lattice.step.z * stride},
                                                ground->brushed};
    KARST_TRY(karst_watershed_name_lakes(watershed, false, error));
    if (ground->roadless) {
        drop_roads(ground, watershed);
    }
    const bool done =
        karst_watershed_drain(watershed) &&
        (watershed->desc->river_catchment == 0 ||
         (karst_trace_rivers(watershed, lattice.step, parts) && karst_pool_rivers(watershed, &terrain->info, parts))) &&
        karst_outline_lakes(watershed, lattice.step, parts);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** Adds the rivers by hand to a network, whose reference it takes over. NULL when memory runs out. */
static karst_water_network *add_brushes(karst_water_network *natural, const karst_recipe *recipe,
                                        const karst_brush_set *brushes) {
    bool has_any = false;
    for (size_t i = 0; natural && i < brushes->count; i++) {
        has_any |= brush_has_water(brushes->by_id[i]);
    }
    karst_water_network *network =
        has_any ? karst_water_with_brushes(natural, brushes, &recipe->grid.info, recipe->host) : water_retain(natural);
    karst_water_release(natural, recipe->host);
    return network;
}

/** The entries of the cache that keep a network. */
enum { CACHED_SIZE, CACHED_TABLE, CACHED_SHORES };

/** Names all that the network is traced from. False for heights that were given as they are, which have no name. */
static bool name_network(const karst_terrain *terrain, int32_t level, bool measures, source_digest *name) {
    const karst_terrain_info *info = &terrain->info;
    const karst_brush_set *brushes = &terrain->edits->brushes;
    uint64_t source = 0;
    const bool is_named = karst_source_hash(terrain->recipe->source, &source);
    *name = digest_start(DIGEST_WATER);
    digest_word(name, source);
    digest_word(name, terrain->recipe->water_hash);
    digest_word(name, HASH_NUMBERS(karst_hash_bytes(0, KARST_VERSION, strlen(KARST_VERSION)), info->samples_x,
                                   info->samples_z, info->width, info->depth, level, measures));
    for (size_t i = 0; i < brushes->count; i++) {
        digest_word(name, brushes->ordered[i]->changes[CHANNEL_HEIGHTS] ? brushes->ordered[i]->hash : 0);
    }
    return is_named;
}

/** Gives the recipe its network, unless the cache lacks a part of it or memory runs out. */
static void recall_network(karst_terrain *terrain, source_digest name, bool measures) {
    karst_recipe *recipe = terrain->recipe;
    const karst_host *host = recipe->host;
    uint32_t size;
    uint8_t *bytes =
        karst_source_recall(host, name, CACHED_SIZE, &size, sizeof size) ? karst_allocate(host, size, 1) : NULL;
    if (bytes && karst_source_recall(host, name, CACHED_TABLE, bytes, size)) {
        karst_reader reader = {.next = bytes, .end = bytes + size};
        recipe->water = add_brushes(karst_take_water(&reader, &terrain->info, terrain->sea_level, host), recipe,
                                    &terrain->edits->brushes);
    }
    karst_release(host, bytes);
    if (recipe->water && measures) {
        const size_t count = region_area(recipe->water->samples.grid);
        karst_release(host, recipe->water->parts.shores); // Only a damaged entry brings any of its own.
        int8_t *shores = recipe->water->parts.shores = karst_allocate(host, count, 1);
        if (!shores || !karst_source_recall(host, name, CACHED_SHORES, shores, count)) {
            karst_water_release(recipe->water, host);
            recipe->water = NULL;
        }
    }
}

/** `natural` is the recipe's network without the rivers by hand, which keep their brushes only if they are laid anew.
 */
static void store_network(const karst_recipe *recipe, source_digest name, const karst_water_network *natural) {
    const karst_host *host = recipe->host;
    karst_water_network table = *natural;
    table.parts.shores = NULL;
    karst_writer writer = {0};
    karst_put_water(&writer, &table);
    const uint32_t size = (uint32_t)writer.size;
    writer = (karst_writer){karst_allocate(host, size, 1), .capacity = size};
    if (writer.bytes) {
        const int8_t *shores = recipe->water->parts.shores;
        karst_put_water(&writer, &table);
        karst_source_store(host, name, CACHED_SHORES, shores, shores ? region_area(table.samples.grid) : 0);
        karst_source_store(host, name, CACHED_TABLE, writer.bytes, size);
        karst_source_store(host, name, CACHED_SIZE, &size, sizeof size);
    }
    karst_release(host, writer.bytes);
}

/** `name` is NULL for a network that is not to be cached. */
static karst_status trace_network(karst_terrain *terrain, const karst_water_desc *water, int32_t level,
                                  const source_digest *name, karst_error *error) {
    karst_recipe *recipe = terrain->recipe;
    const karst_host *host = recipe->host;
    karst_water_parts parts = {.level = level, .sea_level = terrain->sea_level};
    grounds ground = {.recipe = recipe};
    karst_watershed watershed = {.host = host, .desc = water, .sea_level = terrain->sea_level};
    karst_status status = recipe->water_hash != 0 || water->measures_distance
                              ? survey(terrain, &ground, &watershed, &parts, error)
                              : KARST_OK;
    karst_water_network *natural = status == KARST_OK ? karst_water_network_make(&parts, &terrain->info, host) : NULL;
    recipe->water = add_brushes(water_retain(natural), recipe, &terrain->edits->brushes);
    if (status == KARST_OK &&
        (!recipe->water || (water->measures_distance && !karst_map_shores(&watershed, &recipe->water->parts)))) {
        status = KARST_FAIL_MEMORY(error);
    }
    if (status == KARST_OK && name) {
        store_network(recipe, *name, natural);
    }
    karst_water_release(natural, host);
    water_parts_release(&parts, host);
    karst_watershed_release(&watershed);
    karst_brush_plan_release(&ground.plan, &terrain->edits->context);
    karst_release(host, ground.brushed);
    karst_release(host, ground.roadless);
    return status;
}

static karst_status make_network(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error) {
    karst_recipe *recipe = terrain->recipe;
    karst_water_desc water;
    KARST_TRY(karst_water_read(&water, desc->water, desc->width, desc->depth, error));
    water.measures_distance |= rules_need_water(&recipe->rules);
    const uint64_t lakes = karst_water_hash_lakes(&water, false);
    if (lakes != 0 || water.river_catchment > 0 || rules_need_water(&recipe->rules)) {
        recipe->water_hash =
            HASH_NUMBERS(lakes, WATER_VERSION, water.river_catchment, water.river_width, terrain->sea_level);
    }
    const int32_t level =
        drainage_level(&terrain->info, desc->samples_x > desc->samples_z ? desc->samples_x : desc->samples_z);
    source_digest name;
    const bool is_cached =
        recipe->host->cache && recipe->water_hash != 0 && name_network(terrain, level, water.measures_distance, &name);
    if (is_cached) {
        recall_network(terrain, name, water.measures_distance);
    }
    return recipe->water ? KARST_OK : trace_network(terrain, &water, level, is_cached ? &name : NULL, error);
}

/** Makes a network the one that the terrain has, and was created with. */
static void adopt(karst_terrain *terrain, karst_water_network *network) {
    karst_edits *edits = terrain->edits;
    karst_water_release(edits->water, edits->host);
    karst_water_release(edits->original_water, edits->host);
    terrain->water = edits->water = water_retain(network);
    edits->original_water = water_retain(network);
}

karst_status karst_water_open(karst_terrain *terrain, const karst_terrain_desc *desc, const karst_world_index *index,
                              karst_error *error) {
    karst_recipe *recipe = terrain->recipe;
    if (index) {
        karst_reader reader = {.next = index->water_bytes,
                               .end = index->water_bytes ? index->water_bytes + index->water_size : NULL,
                               .failed = !index->water_bytes};
        recipe->water = karst_take_water(&reader, &terrain->info, terrain->sea_level, recipe->host);
        reader.failed |= recipe->water && rules_need_water(&recipe->rules) && !recipe->water->parts.shores;
        KARST_TRY(reader.failed   ? KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_INDEX,
                                               "the world's water is damaged; bake it again")
                  : recipe->water ? KARST_OK
                                  : KARST_FAIL_MEMORY(error));
    } else {
        KARST_TRY(make_network(terrain, desc, error));
    }
    adopt(terrain, recipe->water);
    karst_draft draft = {.edits = terrain->edits};
    const karst_status status = index ? KARST_OK : karst_flood_originals(recipe, &draft, error);
    if (draft.water) {
        karst_water_release(recipe->water, recipe->host);
        adopt(terrain, recipe->water = water_retain(draft.water));
    }
    karst_draft_release(&draft);
    return status;
}

/** Whether another network has the very same river. */
static bool has_river(const karst_water_network *network, const karst_river *river, const karst_river_node *nodes) {
    const karst_water_parts *parts = &network->parts;
    for (size_t i = parts->river_count; i-- > 0 && parts->rivers[i].brush >= river->brush;) {
        const karst_river *own = &parts->rivers[i];
        if (own->brush == river->brush) {
            return own->is_late == river->is_late && own->count == river->count &&
                   memcmp((const char *)(parts->nodes + own->first), (const char *)nodes,
                          river->count * sizeof *nodes) == 0;
        }
    }
    return false;
}

/** Notes all that the rivers by hand shape that one network has and the other lacks. */
static bool mark_rivers(const karst_water_network *network, const karst_water_network *other, karst_draft *draft) {
    const karst_water_parts *parts = &network->parts;
    bool done = true;
    for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
        const bool has_changed = river->brush != 0 && !has_river(other, river, parts->nodes + river->first);
        for (uint32_t i = river->first; done && has_changed && i + 1 < river->first + river->count; i++) {
            const karst_river_node *node = &parts->nodes[i];
            const karst_region samples =
                lattice_within(&draft->edits->context.lattices[CHANNEL_HEIGHTS],
                               segment_bounds(node, carving_reach(node, network->samples.step, 3 * FORD_RAMP)));
            done = karst_dirty_list_add(&draft->dirty, draft->edits->host,
                                        (karst_dirty_region){.what = DIRTY_HEIGHTS, .region = samples});
        }
    }
    return done;
}

bool karst_water_follow_brushes(const karst_recipe *recipe, karst_draft *draft) {
    const karst_terrain_info *info = &recipe->grid.info;
    karst_water_parts none = {.level = drainage_level(info, 0), .sea_level = recipe->sea_level};
    karst_water_network *old =
        draft_water(draft) ? water_retain(draft_water(draft)) : karst_water_network_make(&none, info, recipe->host);
    karst_water_network *network = old ? karst_water_with_brushes(old, draft_brushes(draft), info, recipe->host) : NULL;
    const bool done = network && mark_rivers(old, network, draft) && mark_rivers(network, old, draft);
    karst_water_release(old, recipe->host);
    karst_water_release(draft->water, recipe->host);
    draft->water = network;
    return done;
}

bool karst_water_run_plan(const karst_recipe *recipe, const karst_water_network *network, const karst_brush_plan *plan,
                          float *heights) {
    karst_brush_plan early = *plan;
    karst_brush_plan late = *plan;
    for (late.step_count = 0; early.step_count > 0 && brush_is_late(recipe, early.steps->brush); late.step_count++) {
        early.steps++;
        early.step_count--;
    }
    float *filled = NULL;
    bool done = karst_brush_plan_run(&early, &recipe->grid.layout, recipe->host, heights) &&
                (recipe->baked || (karst_water_carve(network, ORIGINAL_RIVERS, plan, recipe->host, heights) &&
                                   karst_water_ford(network, ORIGINAL_RIVERS, &early, NULL, recipe->host, heights))) &&
                (late.step_count < 2 || run_without_roads(recipe, &late, heights, &filled));
    for (size_t i = 0; filled && i < region_area(plan->window); i++) {
        filled[i] -= heights[i];
    }
    done = done && karst_brush_plan_run(&late, &recipe->grid.layout, recipe->host, heights) &&
           karst_water_carve(network, LATE_RIVERS, plan, recipe->host, heights) &&
           karst_water_ford(network, LATE_RIVERS, &early, filled, recipe->host, heights) &&
           karst_water_ford(network, ALL_RIVERS, &late, filled, recipe->host, heights);
    karst_release(recipe->host, filled);
    return done;
}
