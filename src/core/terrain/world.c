/** Opening and closing a world. */
#include "core/paging/world.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/start.h"
#include "core/tile/baked.h"
#include "core/tile/check.h"

#include <stdio.h>

/** An edit this many cells from a tile can still be among the blocks that the tile is built from. */
enum { FROZEN_MARGIN = 2 * BLOCK_SIDE };

KARST_DEFINE_DEFAULT(karst_world_desc, .thread_count = 2, .budget = (size_t)256 << 20)

static const char *slash_after(const char *folder) {
    return folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
}

static karst_status start(karst_world *world, const karst_terrain_desc *desc, karst_terrain_info info,
                          karst_tiling tiling, const karst_host *host, karst_error *error) {
    info.streamed = true;
    KARST_TRY(karst_terrain_start(desc, &info, tiling, host, &world->terrain, error));
    world->terrain->world = world;
    world->bodies = karst_allocate_zeroed(host, world->terrain->caves.bodies.count, sizeof *world->bodies);
    return world->bodies ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status open_roots(karst_world *world, karst_error *error) {
    karst_terrain *terrain = world->terrain;
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        karst_resident *root = karst_resident_add(world, NULL, root_place(&terrain->info, kind));
        KARST_TRY(root ? karst_world_make_tile(world, &root->tile, error) : KARST_FAIL_MEMORY(error));
        // A bake knows the totals of the whole world, whatever is in memory.
        if (kind == TILE_OF_HEIGHTS) {
            terrain->info.hole_count = root->tile.census.hole_count;
            terrain->info.cave_triangle_count = root->tile.census.cave_triangle_count;
            terrain->caves.heights = root->tile.census.cave_heights;
            world->info.level_count = (uint32_t)root->tile.page.level + 1;
        }
        KARST_TRY(karst_resident_present(world, root, NULL, error));
    }
    const size_t budget = world->info.budget;
    world->info.memory = karst_world_fixed_memory(world) + world->tile_memory;
    world->info.source_memory = karst_recipe_source_memory(terrain->recipe);
    world->info.tile_count = 1 + (world->roots[TILE_OF_WEIGHTS]->tile.page.texels != NULL);
    return world->info.memory - karst_world_excess_memory(world) <= budget
               ? KARST_OK
               : KARST_FAIL(error, KARST_OVER_LIMIT, KARST_CODE_WORLD_BUDGET,
                            "the coarsest level alone takes %zu bytes, and the budget is %zu; raise it",
                            world->info.memory, budget);
}

static karst_status open_description(karst_world *world, const karst_world_desc *desc, const karst_host *host,
                                     karst_desc_warnings warnings, karst_error *error) {
    karst_terrain_desc full;
    KARST_TRY(KARST_READ_DESC(karst_terrain_desc, &full, desc->terrain, error));
    KARST_TRY(karst_terrain_check(&full, KARST_MAX_WORLD_SAMPLES, error));
    world->takes_requests = desc->builds_elsewhere;
    KARST_TRY(start(world, &full, karst_terrain_describe(&full), TILES_STREAMED, host, error));
    KARST_TRY(karst_terrain_take_originals(world->terrain, &full, NULL, warnings, error));
    return open_roots(world, error);
}

static karst_status open_bake(karst_world *world, const karst_world_desc *desc, karst_arena *scratch,
                              karst_error *error) {
    karst_world_index index;
    KARST_TRY(karst_index_decode(&index, desc->index, desc->index_size, scratch, error));
    karst_terrain_info info = karst_terrain_describe(&index.terrain);
    info.texels_x = index.texels_x;
    info.texels_z = index.texels_z;
    world->takes_requests = !desc->read;
    KARST_TRY(start(world, &index.terrain, info, TILES_BAKED, scratch->host, error));

    karst_recipe *recipe = world->terrain->recipe;
    const char *folder = desc->folder ? desc->folder : "";
    char *prefix = karst_arena_allocate(&recipe->arena, strlen(folder) + 2, 1);
    if (prefix) {
        snprintf(prefix, strlen(folder) + 2, "%s%s", folder, slash_after(folder));
        world->folder = prefix;
    }
    world->info.precision = index.precision;
    world->info.document = karst_arena_text(&recipe->arena, index.document, strlen(index.document));
    recipe->baked = karst_baked_open(&index, (karst_baked_files){prefix, desc->user, desc->read}, &recipe->grid.info,
                                     &recipe->grid.layout, recipe->host);
    KARST_TRY(prefix && world->info.document && recipe->baked ? KARST_OK : KARST_FAIL_MEMORY(error));
    KARST_TRY(karst_terrain_take_originals(world->terrain, &index.terrain, &index, DESC_WARNINGS_GIVEN, error));
    recipe->hash = index.hash - world->terrain->edits->original_hash;
    recipe->has_hash = true;
    KARST_TRY(open_roots(world, error));
    karst_baked_forget_index(recipe->baked);
    const karst_region caves =
        cells_of_stacks(world->roots[TILE_OF_HEIGHTS]->tile.census.stacks, field_cells(&world->terrain->field));
    world->frozen_cells =
        index.version < 2 ? region_grow(region_round_out(caves, TILE_SHIFT), FROZEN_MARGIN) : (karst_region){0};
    return KARST_OK;
}

static void release_world(karst_world *world, const karst_host *host) {
    karst_terrain *terrain = world->terrain;
    if (terrain && world->bodies) {
        karst_jobs_stop(world);
        terrain->journal.callback = NULL;
        for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
            karst_resident_remove(world, world->bodies[i].resident);
        }
        karst_resident_remove(world, world->roots[TILE_OF_HEIGHTS]);
        karst_resident_remove(world, world->roots[TILE_OF_WEIGHTS]);
    }
    if (terrain) {
        terrain->world = NULL;
        karst_terrain_destroy(terrain);
    }
    monitor_destroy(&world->job_lock);
    karst_release(host, world->bodies);
    karst_release(host, world->focuses);
    karst_release(host, world->candidates);
    karst_release(host, world);
}

static karst_status open_world(const karst_world_desc *desc, karst_desc_warnings warnings, karst_world **opened,
                               karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, desc->host || !desc->terrain ? desc->host : desc->terrain->host, error));
    karst_world *world = karst_allocate_zeroed(&host, 1, sizeof *world);
    if (!world) {
        return KARST_FAIL_MEMORY(error);
    }
    world->folder = "";
    world->info.budget = desc->budget;
    monitor_init(&world->job_lock);
    karst_arena scratch = {.host = &host};
    const karst_status status =
        desc->terrain ? open_description(world, desc, &host, warnings, error) : open_bake(world, desc, &scratch, error);
    karst_arena_release(&scratch);
    if (status != KARST_OK) {
        release_world(world, &host);
        const char *folder = desc->folder ? desc->folder : "";
        if (error && !desc->terrain) {
            snprintf(error->file, sizeof error->file, "%s%s" KARST_WORLD_INDEX, folder, slash_after(folder));
        }
        return status;
    }
    world->user = desc->user;
    world->close = desc->close;
    const long cores = pool_thread_count(host.thread_count);
    const uint32_t spare_cores = cores > 3 ? (uint32_t)(cores - 1) : 2;
    const uint32_t threads = desc->thread_count == KARST_WORLD_ALL_CORES ? spare_cores : desc->thread_count;
    karst_jobs_start(world, world->takes_requests ? 0 : threads);
    *opened = world;
    return KARST_OK;
}

karst_status karst_terrain_open_streamed(const karst_world_desc *given, karst_desc_warnings warnings,
                                         karst_world **opened, karst_error *error) {
    *opened = NULL;
    karst_world_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_world_desc, &desc, given, error));
    const karst_status status = open_world(&desc, warnings, opened, error);
    if (status != KARST_OK && desc.close) {
        desc.close(desc.user);
    }
    return status;
}

karst_status karst_world_open(const karst_world_desc *given, karst_world **opened, karst_error *error) {
    if (!given || !opened) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_open needs a description, and a place for the world");
    }
    return karst_terrain_open_streamed(given, DESC_WARNINGS_WANTED, opened, error);
}

void karst_world_close(karst_world *world) {
    if (world) {
        const karst_host host = world->terrain->host;
        void (*const close)(void *user) = world->close;
        void *user = world->user;
        release_world(world, &host);
        if (close) {
            close(user);
        }
    }
}

karst_terrain *karst_world_get_terrain(const karst_world *world) {
    return world->terrain;
}

karst_world *karst_terrain_get_world(const karst_terrain *terrain) {
    return terrain->world;
}

const karst_world_info *karst_world_get_info(const karst_world *world) {
    return &world->info;
}
