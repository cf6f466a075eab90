/** Opening and closing a world. */
#include "core/world/world.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/field/tree.h"
#include "core/world/format/index.h"

#include <stdio.h>
#include <string.h>

KARST_DEFINE_DEFAULT(karst_world_desc, .thread_count = 2, .budget = (size_t)256 << 20)

static const char *slash_after(const char *folder) {
    return folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
}

static bool copy_texts(karst_world *world, const char *folder, const char *document) {
    karst_arena *arena = &world->terrain->arena;
    const size_t length = strlen(folder);
    char *prefix = karst_arena_allocate(arena, length + 2, 1);
    if (prefix) {
        snprintf(prefix, length + 2, "%s%s", folder, slash_after(folder));
    }
    world->folder = prefix;
    world->info.document = karst_arena_text(arena, document, strlen(document));
    return prefix && world->info.document;
}

static karst_status decode_root(karst_world *world, const karst_world_index *index, karst_tile_kind kind,
                                karst_error *error) {
    const karst_terrain *terrain = world->terrain;
    const karst_tile_link link = index->roots[kind];
    karst_resident *root = world->roots[kind] = karst_resident_add(world, NULL, root_place(&terrain->info, kind), link);
    if (!root) {
        return KARST_FAIL_MEMORY(error);
    }
    return karst_tile_decode(&root->tile, &terrain->info, &terrain->weights, index->root_bytes[kind], link.size,
                             &world->host, error);
}

/** The terrain's totals are those of the whole world, whatever is in memory, as answers depend on them. */
static bool present_roots(karst_world *world) {
    karst_terrain *terrain = world->terrain;
    karst_resident *heights = world->roots[TILE_OF_HEIGHTS];
    karst_resident *weights = world->roots[TILE_OF_WEIGHTS];
    const karst_census *census = &heights->tile.census;
    if (!region_is_empty(census->stacks)) {
        if (!karst_caves_start(terrain)) {
            return false;
        }
        terrain->caves->extent = census->stacks;
        terrain->caves->heights = census->cave_heights;
    }
    terrain->field.pyramid = &heights->tile.page;
    terrain->weights.pyramid = weights ? &weights->tile.page : NULL;
    if (!karst_resident_present(world, heights) || (weights && !karst_resident_present(world, weights))) {
        return false;
    }
    terrain->info.hole_count = census->hole_count;
    terrain->info.cave_triangle_count = census->cave_triangle_count;
    terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
    world->info.level_count = (uint32_t)heights->tile.page.level + 1;
    return true;
}

/** The ground has its brushes baked in. These are kept to clear scatter, and to shape volumes, which have no tiles. */
static karst_status keep_brushes(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error) {
    karst_stages_init(terrain);
    KARST_TRY(karst_stages_queue(terrain, desc, error));
    karst_region cells = {0};
    if (!karst_stages_keep_queued(terrain) || !karst_caves_expect(terrain, &terrain->stages.brushes, cells)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (!terrain->caves) {
        return KARST_OK;
    }
    const karst_bodies *bodies = &terrain->caves->bodies;
    karst_workers workers = {.host = &terrain->host};
    karst_status status = KARST_OK;
    for (size_t i = 0; i < bodies->count && status == KARST_OK; i++) {
        status = karst_body_refresh(&bodies->items[i], terrain, &workers, "volumes", &cells, error);
    }
    karst_workers_stop(&workers);
    terrain->caves->any_stale = false;
    return status;
}

static size_t memory_besides_tiles(const karst_world *world) {
    const karst_terrain *terrain = world->terrain;
    const karst_region directory = region_coarsen(field_cells(&terrain->field), STACK_SHIFT + BLOCK_SHIFT);
    const size_t caves = sizeof(karst_caves) + (size_t)(directory.width + directory.depth) * sizeof(void *);
    return sizeof *world + sizeof *terrain + terrain->arena.bytes + karst_stages_memory(&terrain->stages) +
           karst_table_memory(&terrain->field.tiles) + karst_table_memory(&terrain->weights.tiles) + caves +
           (terrain->caves ? karst_bodies_memory(&terrain->caves->bodies) : 0);
}

static karst_status fill(karst_world *world, const karst_world_desc *desc, karst_arena *scratch, karst_error *error) {
    karst_world_index index;
    KARST_TRY(karst_index_decode(&index, desc->index, desc->index_size, scratch, error));
    karst_terrain *terrain = world->terrain = karst_terrain_start(&index.terrain, &world->host);
    if (!terrain) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_terrain_info *info = &terrain->info;
    terrain->world = world;
    info->texels_x = index.texels_x;
    info->texels_z = index.texels_z;
    world->info.precision = index.precision;
    if (!copy_texts(world, desc->folder ? desc->folder : "", index.document) ||
        !karst_field_init_sparse(&terrain->field, &world->host, info->samples_x - 1, info->samples_z - 1) ||
        !karst_weights_init(&terrain->weights, &world->host, info)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT && index.roots[kind].size > 0; kind++) {
        KARST_TRY(decode_root(world, &index, kind, error));
    }
    if (!present_roots(world)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(keep_brushes(terrain, &index.terrain, error));
    info->read_only = true;
    world->fixed_memory = world->info.memory += memory_besides_tiles(world);
    if (world->fixed_memory > desc->budget) {
        return KARST_FAIL(error, KARST_OVER_LIMIT, KARST_CODE_WORLD_BUDGET,
                          "the coarsest level alone takes %zu bytes, and the budget is %zu; raise it",
                          world->fixed_memory, desc->budget);
    }
    return KARST_OK;
}

karst_status karst_world_open(const karst_world_desc *given, karst_world **opened, karst_error *error) {
    if (!given || !opened) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_open needs a description, and a place for the world");
    }
    *opened = NULL;
    karst_world_desc desc;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_world_desc, &desc, given, error));
    KARST_TRY(karst_host_read(&host, desc.host, error));
    karst_world *world = karst_allocate_zeroed(&host, 1, sizeof *world);
    if (!world) {
        return KARST_FAIL_MEMORY(error);
    }
    world->host = host;
    world->user = desc.user;
    world->read = desc.read;
    world->info.budget = desc.budget;
    monitor_init(&world->guard);
    karst_arena scratch = {.host = &host};
    const karst_status status = fill(world, &desc, &scratch, error);
    karst_arena_release(&scratch);
    if (status != KARST_OK) {
        karst_world_close(world);
        const char *folder = desc.folder ? desc.folder : "";
        if (error) {
            snprintf(error->file, sizeof error->file, "%s%s" KARST_WORLD_INDEX, folder, slash_after(folder));
        }
        return status;
    }
    karst_loads_start(world, desc.read ? desc.thread_count : 0);
    *opened = world;
    return KARST_OK;
}

void karst_world_close(karst_world *world) {
    if (!world) {
        return;
    }
    const karst_host host = world->host;
    karst_loads_stop(world);
    if (world->terrain) {
        world->terrain->journal.callback = NULL;
        for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
            karst_resident_remove(world, world->roots[kind]);
        }
        world->terrain->world = NULL;
        karst_terrain_destroy(world->terrain);
    }
    monitor_destroy(&world->guard);
    karst_release(&host, world->focuses);
    karst_release(&host, world->wishes);
    karst_release(&host, world);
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
