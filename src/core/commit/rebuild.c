#include "core/commit/rebuild.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/surface/tree.h"
#include "core/water/tile_water.h"

enum { QUARTER_SHIFT = 7, QUARTER_SIDE = 1 << QUARTER_SHIFT };

/** Less work than this is done before threads would have started. A stack counts as so many points. */
enum { POINTS_FOR_THREADS = 2 * QUARTER_SIDE * QUARTER_SIDE, STACK_POINTS = 2048 };

/** A commit of more quarters than this may take long, so it reports progress and can be cancelled. */
enum { QUIET_QUARTERS = 16 };

/** A quarter of a tile, which is one worker's task. */
typedef struct karst_tile_quarter {
    karst_tile_patch *patch;
    bool has[TILE_KIND_COUNT];
    karst_resident *residents[TILE_KIND_COUNT]; /**< In a world. */
    karst_status status;

    /* When the commit changes the water, one quarter of each tile makes the tile's anew. */
    karst_region stale_water;
    karst_kept_water water;
} karst_tile_quarter;

static karst_tile_quarter *find_quarter(karst_rebuild *rebuild, int32_t level, int32_t x, int32_t z) {
    const karst_host *host = &rebuild->terrain->host;
    const uint64_t key = tile_key((karst_tile_place){.level = level, .x = x, .z = z});
    karst_tile_quarter *quarter = karst_map_get(&rebuild->quarters_by_place, key);
    if (quarter || !karst_map_reserve(&rebuild->quarters_by_place, host, 1) ||
        !karst_reserve(host, (void *)&rebuild->quarters, &rebuild->quarter_capacity, rebuild->quarter_count + 1,
                       sizeof(void *))) {
        return quarter;
    }
    quarter = karst_allocate_zeroed(host, 1, sizeof *quarter);
    if (quarter) {
        karst_map_put(&rebuild->quarters_by_place, key, rebuild->quarters[rebuild->quarter_count++] = quarter);
        quarter->patch = karst_patch_allocate(rebuild->terrain->recipe, level, x / 2, z / 2);
    }
    return quarter && quarter->patch ? quarter : NULL;
}

/** Asks for what a change alters within some cells or texels of level 0. False when memory runs out. */
static bool include(karst_rebuild *rebuild, const karst_dirty_region *dirty, karst_tile_kind kind, int32_t level,
                    karst_region within, karst_resident *resident) {
    const karst_recipe *recipe = rebuild->terrain->recipe;
    const karst_region all = region_coarsen(grid_of_kind(&recipe->grid.info, kind), QUARTER_SHIFT + level);
    const karst_region quarters =
        region_coarsen(region_intersect(karst_change_reach(recipe, kind, level, dirty), within), QUARTER_SHIFT + level);
    for (int32_t z = quarters.z; z < quarters.z + quarters.depth; z++) {
        for (int32_t x = quarters.x; x < quarters.x + quarters.width; x++) {
            karst_tile_quarter *quarter = find_quarter(rebuild, level, x, z);
            if (!quarter) {
                return false;
            }
            quarter->has[kind] = true;
            quarter->residents[kind] = resident;
            // The last quarter runs on to its tile's edge, and so has the terrain's last samples.
            const karst_region part = {x * QUARTER_SIDE, z * QUARTER_SIDE, QUARTER_SIDE << (x + 1 == all.width),
                                       QUARTER_SIDE << (z + 1 == all.depth)};
            karst_patch_include_change(quarter->patch, kind, region_intersect(part, tile_cells(x / 2, z / 2)), dirty);
        }
    }
    return true;
}

typedef struct inclusion {
    karst_rebuild *rebuild;
    const karst_dirty_region *dirty;
} inclusion;

static bool include_resident(void *user, karst_resident *resident) {
    const inclusion *job = user;
    const karst_tile_place place = place_of_tile(&resident->tile);
    return include(job->rebuild, job->dirty, place.kind, place.level, place_region(&job->rebuild->terrain->info, place),
                   resident);
}

static bool include_body(karst_rebuild *rebuild, const karst_dirty_region *dirty) {
    const karst_terrain *terrain = rebuild->terrain;
    const size_t index = (size_t)dirty->tier - 1;
    if (terrain->world && !is_present(terrain->world->bodies[index].resident)) {
        return true;
    }
    rebuild->bodies = rebuild->bodies
                          ? rebuild->bodies
                          : karst_allocate_zeroed(&terrain->host, terrain->caves.bodies.count, sizeof *rebuild->bodies);
    if (!rebuild->bodies) {
        return false;
    }
    karst_voxel_box box = voxel_box_over(dirty->region);
    box.low[1] = dirty->low;
    box.high[1] = dirty->high;
    rebuild->bodies[index].recipe = terrain->recipe;
    rebuild->bodies[index].index = index;
    return karst_body_patch_include(&rebuild->bodies[index], box);
}

static bool include_change(karst_rebuild *rebuild, const karst_dirty_region *dirty) {
    const karst_terrain *terrain = rebuild->terrain;
    if (dirty->tier > 0) {
        return include_body(rebuild, dirty);
    }
    if (terrain->world) {
        return karst_visit_changed_tiles(terrain->world, dirty, include_resident, &(inclusion){rebuild, dirty});
    }
    return include(rebuild, dirty, TILE_OF_HEIGHTS, 0, grid_of_kind(&terrain->info, TILE_OF_HEIGHTS), NULL) &&
           include(rebuild, dirty, TILE_OF_WEIGHTS, 0, grid_of_kind(&terrain->info, TILE_OF_WEIGHTS), NULL);
}

/** Each is NULL where the quarter leaves that pyramid alone. */
static karst_tile *tile_of(const karst_terrain *terrain, const karst_tile_quarter *quarter) {
    return !quarter->has[TILE_OF_HEIGHTS] ? NULL
           : terrain->world               ? quarter->residents[TILE_OF_HEIGHTS]->tile.page.tile
                                          : terrain->field.tiles.rows[quarter->patch->z][quarter->patch->x];
}

static uint8_t *texels_of(const karst_terrain *terrain, const karst_tile_quarter *quarter) {
    return !quarter->has[TILE_OF_WEIGHTS] ? NULL
           : terrain->world               ? quarter->residents[TILE_OF_WEIGHTS]->tile.page.texels
                                          : terrain->weights.tiles.rows[quarter->patch->z][quarter->patch->x];
}

/** Adds the samples of a quarter to the stale water of the first quarter in its tile that builds heights. */
static void note_stale_water(const karst_rebuild *rebuild, const karst_tile_patch *patch) {
    const karst_region samples = patch->regions[CHANNEL_HEIGHTS];
    for (int32_t i = 0; patch->level == 0 && !region_is_empty(samples) && i < 4; i++) {
        const karst_tile_place place = {.x = 2 * patch->x + i % 2, .z = 2 * patch->z + i / 2};
        karst_tile_quarter *first = karst_map_get(&rebuild->quarters_by_place, tile_key(place));
        if (first && !region_is_empty(first->patch->regions[CHANNEL_HEIGHTS])) {
            first->stale_water = region_union(first->stale_water, region_grow(samples, 1));
            return;
        }
    }
}

static karst_status build_ground_and_water(karst_tile_quarter *quarter, karst_error *error) {
    const karst_tile_patch *patch = quarter->patch;
    KARST_TRY(karst_patch_build(quarter->patch, error));
    return region_is_empty(quarter->stale_water) ||
                   karst_tile_water_make(patch->old, patch->x, patch->z, patch->water, quarter->stale_water,
                                         patch->recipe->host, &quarter->water)
               ? KARST_OK
               : KARST_FAIL_MEMORY(error);
}

static bool build_quarter(void *job, uint32_t index) {
    karst_tile_quarter *quarter = ((karst_rebuild *)job)->quarters[index];
    quarter->status = build_ground_and_water(quarter, NULL);
    return true;
}

/** A tile of weights that this makes is all the fallback layer, as was its absence. */
static karst_status reserve(karst_terrain *terrain, const karst_tile_quarter *quarter, karst_error *error) {
    const karst_tile_patch *patch = quarter->patch;
    karst_table *table = &terrain->weights.tiles;
    karst_tile *tile = tile_of(terrain, quarter);
    uint8_t *texels = texels_of(terrain, quarter);
    if (patch->texels && patch->level == 0 && !karst_table_reserve(table, &terrain->host, patch->z, 1)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_patch_keep_unedited(patch, tile, texels, terrain, error));
    const karst_status status = karst_patch_reserve(patch, &tile, &texels, error);
    if (patch->texels && patch->level == 0) {
        table->rows[patch->z][patch->x] = texels;
    }
    if (patch->texels && terrain->world) {
        quarter->residents[TILE_OF_WEIGHTS]->tile.page.texels = texels;
    }
    return status;
}

static karst_status build(karst_rebuild *rebuild, karst_draft *draft, karst_workers *workers, karst_error *error) {
    karst_terrain *terrain = rebuild->terrain;
    size_t points = 0;
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        karst_tile_patch *patch = rebuild->quarters[i]->patch;
        patch->old = tile_of(terrain, rebuild->quarters[i]);
        KARST_TRY(patch_is_empty(patch) ? KARST_OK : karst_patch_gather(patch, draft, error));
        if (draft->water) {
            note_stale_water(rebuild, patch);
        }
        points += region_area(patch->regions[CHANNEL_HEIGHTS]) + region_area(patch->regions[CHANNEL_PAINT]) +
                  region_area(patch->stacks) * STACK_POINTS;
    }
    const bool is_parallel = points > POINTS_FOR_THREADS && rebuild->quarter_count > 1;
    const char *step = rebuild->quarter_count > QUIET_QUARTERS ? "edits" : NULL;
    KARST_TRY(is_parallel
                  ? karst_workers_run(workers, step, build_quarter, rebuild, (uint32_t)rebuild->quarter_count, error)
                  : KARST_OK);
    karst_status pending = KARST_OK;
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        // A worker keeps no error, so a quarter that failed there is built again for its message.
        karst_tile_quarter *quarter = rebuild->quarters[i];
        const karst_status status =
            is_parallel && quarter->status == KARST_OK ? KARST_OK : build_ground_and_water(quarter, error);
        pending = status == KARST_PENDING ? status : pending;
        KARST_TRY(status == KARST_PENDING ? KARST_OK : status == KARST_OK ? reserve(terrain, quarter, error) : status);
    }
    for (size_t i = 0; pending == KARST_OK && rebuild->bodies && i < terrain->caves.bodies.count; i++) {
        if (rebuild->bodies[i].stale_count > 0) {
            KARST_TRY(karst_body_patch_gather(&rebuild->bodies[i], draft, error));
            KARST_TRY(
                karst_body_patch_build(&rebuild->bodies[i], &terrain->caves.bodies.items[i], workers, NULL, error));
        }
    }
    return pending;
}

karst_status karst_rebuild_prepare(karst_rebuild *rebuild, karst_draft *draft, karst_error *error) {
    for (size_t i = 0; i < draft->dirty.count; i++) {
        KARST_TRY(include_change(rebuild, &draft->dirty.items[i]) ? KARST_OK : KARST_FAIL_MEMORY(error));
    }
    karst_workers workers = {.host = &rebuild->terrain->host};
    const karst_status status = build(rebuild, draft, &workers, error);
    karst_workers_stop(&workers);
    return status;
}

void karst_rebuild_install(karst_rebuild *rebuild) {
    karst_terrain *terrain = rebuild->terrain;
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        karst_tile_quarter *quarter = rebuild->quarters[i];
        if (!region_is_empty(quarter->stale_water)) {
            karst_tile_set_water(tile_of(terrain, quarter), quarter->water, &terrain->host);
            field_note_water(&terrain->field, quarter->patch->x, quarter->patch->z);
            quarter->water = (karst_kept_water){0};
        }
    }
    // The new water has the old ground in its corners, until the patches bring that up to date.
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        const karst_tile_quarter *quarter = rebuild->quarters[i];
        karst_patch_install(quarter->patch, tile_of(terrain, quarter), texels_of(terrain, quarter), terrain);
    }
    // Coarse tiles come before those beneath them in the list, so the finest ground in memory is written last.
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        const karst_tile_patch *patch = rebuild->quarters[i]->patch;
        karst_tile *tile = tile_of(terrain, rebuild->quarters[i]);
        karst_patch_prune_unedited(patch, tile, texels_of(terrain, rebuild->quarters[i]), terrain);
        if (tile && tile->cave_bytes == 0) {
            karst_release(&terrain->host, (const void *)tile->stacks);
            tile->stacks = NULL;
        }
        const karst_region samples = patch->regions[CHANNEL_HEIGHTS];
        const karst_region read = region_grow(samples, 1);
        const int32_t stride = 1 << patch->level;
        const karst_region cells =
            region_intersect((karst_region){read.x * stride, read.z * stride, read.width * stride, read.depth * stride},
                             field_cells(&terrain->field));
        if (!region_is_empty(samples) && terrain->world) {
            karst_resident_lift(terrain->world, rebuild->quarters[i]->residents[TILE_OF_HEIGHTS], cells);
        } else if (!region_is_empty(samples)) {
            karst_tree_fit_upper(&terrain->field, cells);
            terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
        }
    }
}

void karst_rebuild_release(karst_rebuild *rebuild) {
    karst_terrain *terrain = rebuild->terrain;
    for (size_t i = 0; i < rebuild->quarter_count; i++) {
        karst_patch_release(rebuild->quarters[i]->patch, terrain->edits);
        karst_release(&terrain->host, rebuild->quarters[i]->water.table);
        karst_release(&terrain->host, rebuild->quarters[i]);
    }
    for (size_t i = 0; rebuild->bodies && i < terrain->caves.bodies.count; i++) {
        karst_body_patch_release(&rebuild->bodies[i], terrain->edits);
    }
    karst_release(&terrain->host, rebuild->bodies);
    karst_release(&terrain->host, (const void *)rebuild->quarters);
    karst_map_release(&rebuild->quarters_by_place, &terrain->host);
}
