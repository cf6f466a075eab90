/** A terrain that is held whole: every tile and every body is built at once. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/surface/tree.h"
#include "core/terrain/start.h"
#include "core/tile/body_patch.h"
#include "core/tile/check.h"
#include "core/tile/patch.h"
#include "core/water/tile_water.h"

KARST_DEFINE_DEFAULT(karst_terrain_desc, .samples_x = 513, .samples_z = 513, .width = 512, .depth = 512,
                     .layer_count = 1, .sea_level = -INFINITY,
                     .chunking = {.size = 64, .lod_levels = 4, .lod_distance = 96, .skirt_depth = 2})

/** The two tiles at one place, either of which may lie beyond its grid. */
typedef struct tile_task {
    const karst_field *field;
    karst_tile_patch *patch;
    karst_tile *tile;
    uint8_t *texels;
    karst_status status;
} tile_task;

static karst_status fill(tile_task *task, karst_error *error) {
    const karst_tile_patch *patch = task->patch;
    KARST_TRY(karst_patch_fill(task->patch, &task->tile, &task->texels, error));
    return !task->tile || tile_add_water(task->tile, patch->x, patch->z, patch->water, patch->recipe->host)
               ? KARST_OK
               : KARST_FAIL_MEMORY(error);
}

static bool run_task(void *tasks, uint32_t index) {
    tile_task *task = (tile_task *)tasks + index;
    task->tile = karst_field_block_tile(task->field, task->patch->x, task->patch->z);
    task->status = fill(task, NULL);
    return task->status != KARST_OUT_OF_MEMORY;
}

/** Hands the task's tiles to the terrain. */
static karst_status take_in(karst_terrain *terrain, tile_task *task, karst_error *error) {
    const karst_tile_patch *patch = task->patch;
    // A worker keeps no error, so a tile that failed there is built again for its message.
    KARST_TRY(task->status == KARST_OK ? KARST_OK : fill(task, error));
    if (task->texels) {
        KARST_TRY(karst_table_reserve(&terrain->weights.tiles, &terrain->host, patch->z, 1) ? KARST_OK
                                                                                            : KARST_FAIL_MEMORY(error));
        terrain->weights.tiles.rows[patch->z][patch->x] = task->texels;
    }
    if (task->tile) {
        terrain->field.tiles.rows[patch->z][patch->x] = task->tile;
        field_note_water(&terrain->field, patch->x, patch->z);
        terrain->info.hole_count += task->tile->hole_count;
        for (int32_t square = 0; task->tile->stacks && square < TILE_SQUARES; square++) {
            karst_caves_add_stack(terrain, task->tile->stacks[square]);
        }
        karst_caves_mark_bodies(terrain, patch->x, patch->z);
    }
    task->tile = NULL;
    task->texels = NULL;
    return KARST_OK;
}

static karst_status build_tiles(karst_terrain *terrain, karst_draft *draft, karst_workers *workers,
                                karst_error *error) {
    const karst_region places = region_union(tiles_of_level(&terrain->info, TILE_OF_HEIGHTS, 0),
                                             tiles_of_level(&terrain->info, TILE_OF_WEIGHTS, 0));
    const size_t count = region_area(places);
    tile_task *tasks = karst_allocate_zeroed(&terrain->host, count, sizeof *tasks);
    karst_status status = tasks ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < count; i++) {
        const karst_region at = region_part(places, 0, i);
        tasks[i].field = &terrain->field;
        status = karst_patch_of_leaves(terrain->recipe, draft, at.x, at.z, &tasks[i].patch, error);
    }
    status = status == KARST_OK ? karst_workers_run(workers, "tiles", run_task, tasks, (uint32_t)count, error) : status;
    for (size_t i = 0; tasks && i < count; i++) {
        status = status == KARST_OK ? take_in(terrain, &tasks[i], error) : status;
        karst_tile_release(tasks[i].tile, &terrain->host);
        karst_release(&terrain->host, tasks[i].texels);
        karst_patch_release(tasks[i].patch, terrain->edits);
    }
    karst_release(&terrain->host, tasks);
    return status;
}

static karst_status build_body(karst_terrain *terrain, size_t index, karst_draft *draft, karst_workers *workers,
                               karst_error *error) {
    karst_body_patch patch = {.recipe = terrain->recipe, .index = index};
    karst_status status = karst_body_patch_include(&patch, body_voxels(&terrain->recipe->grid.bodies[index]))
                              ? karst_body_patch_gather(&patch, draft, error)
                              : KARST_FAIL_MEMORY(error);
    status = status == KARST_OK ? karst_body_patch_build(&patch, NULL, workers, "volumes", error) : status;
    if (status == KARST_OK) {
        karst_caves_swap_body(terrain, index, &patch.mesh);
    }
    karst_body_patch_release(&patch, terrain->edits);
    return status;
}

static karst_status build(karst_terrain *terrain, karst_error *error) {
    karst_draft draft = {.edits = terrain->edits};
    karst_workers workers = {.host = &terrain->host};
    karst_status status = build_tiles(terrain, &draft, &workers, error);
    for (size_t i = 0; status == KARST_OK && i < terrain->caves.bodies.count; i++) {
        status = build_body(terrain, i, &draft, &workers, error);
    }
    karst_workers_stop(&workers);
    karst_draft_release(&draft);
    if (status == KARST_OK) {
        karst_tree_fit_upper(&terrain->field, field_cells(&terrain->field));
        terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
        karst_recipe_use_surface(terrain->recipe, terrain);
    }
    return status;
}

karst_status karst_terrain_open_whole(const karst_terrain_desc *desc, karst_desc_warnings warnings,
                                      karst_terrain **terrain, karst_error *error) {
    *terrain = NULL;
    karst_terrain_desc full;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_terrain_desc, &full, desc, error));
    KARST_TRY(karst_host_read(&host, full.host, error));
    KARST_TRY(karst_terrain_check(&full, KARST_MAX_SAMPLES, error));

    const karst_terrain_info info = karst_terrain_describe(&full);
    karst_terrain *made;
    karst_status status = karst_terrain_start(&full, &info, TILES_HELD_WHOLE, &host, &made, error);
    status = status == KARST_OK ? karst_terrain_take_originals(made, &full, NULL, warnings, error) : status;
    status = status == KARST_OK ? build(made, error) : status;
    if (status != KARST_OK) {
        karst_terrain_destroy(made);
        return status;
    }
    *terrain = made;
    return KARST_OK;
}

karst_status karst_terrain_create(const karst_terrain_desc *desc, karst_terrain **terrain, karst_error *error) {
    if (!desc || !terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_create needs a description, and a place for the terrain");
    }
    return karst_terrain_open_whole(desc, DESC_WARNINGS_WANTED, terrain, error);
}
