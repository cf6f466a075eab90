/** Creating and updating a scatter, and the tiles that it holds. */
#include "core/scatter/scatter.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/workers.h"
#include "core/tile/recipe.h"

#include <string.h>

enum { TILES_A_TASK = 32 };

/** NULL stays NULL. Memory that runs out clears `whole`. */
static void *keep(karst_arena *arena, const void *given, size_t size, bool *whole) {
    void *copy = given && size > 0 ? karst_arena_allocate(arena, size, 1) : NULL;
    *whole &= copy || !given || size == 0;
    return copy ? memcpy(copy, given, size) : NULL;
}

static bool copy_entry(karst_arena *arena, karst_scatter_entry *entry) {
    bool whole = true;
    entry->name = keep(arena, entry->name, strlen(entry->name) + 1, &whole);
    entry->mesh = keep(arena, entry->mesh, entry->mesh ? strlen(entry->mesh) + 1 : 0, &whole);
    entry->layers = keep(arena, entry->layers, entry->layer_count * sizeof *entry->layers, &whole);
    karst_image *map = keep(arena, entry->density_map, sizeof *map, &whole);
    if (map) {
        map->pixels = keep(arena, map->pixels, karst_image_byte_count(map), &whole);
    }
    entry->density_map = map;
    return whole;
}

static void warn_if_crowded(const karst_scatter *scatter, const karst_scatter_entry *entry, uint32_t index) {
    const double room = 1 / (entry->spacing * entry->spacing);
    if (entry->density > 1.001 * room) {
        karst_error warning;
        karst_error_set(&warning, KARST_INVALID, KARST_CODE_CROWDED,
                        "%g m apart leaves room for %.3g a square metre, not %g; lower the spacing or the density",
                        entry->spacing, room, entry->density);
        karst_error_set_pointer(&warning, "/scatter/%u/spacing", index);
        karst_warn(&scatter->host, &warning);
    }
}

/** Entries that share a name get different keys, by their order. */
static uint32_t key_of(const karst_scatter *scatter, const karst_prepared_entry *prepared) {
    uint64_t namesakes = 0;
    for (const karst_prepared_entry *earlier = scatter->entries; earlier < prepared; earlier++) {
        namesakes += strcmp(earlier->entry.name, prepared->entry.name) == 0;
    }
    return (uint32_t)karst_hash_finish(karst_hash_bytes(namesakes, prepared->entry.name, strlen(prepared->entry.name)));
}

static karst_status prepare_entry(karst_scatter *scatter, const karst_scatter_desc *desc, uint32_t index,
                                  karst_error *error) {
    karst_prepared_entry *prepared = &scatter->entries[index];
    karst_scatter_entry *entry = &prepared->entry;
    KARST_TRY(KARST_READ_DESC_AT(karst_scatter_entry, entry, desc->entries, index, error));
    prepared->is_ground_cover = karst_is_ground_cover(entry);
    entry->on_demand |= karst_terrain_get_info(scatter->terrain)->streamed;
    entry->regrows |= desc->regrows;
    karst_entry_plan(prepared, karst_terrain_get_info(scatter->terrain));
    if (!copy_entry(&scatter->arena, entry)) {
        return KARST_FAIL_MEMORY(error);
    }
    prepared->key = key_of(scatter, prepared);
    KARST_TRY(karst_entry_list(scatter, prepared, error));
    if (entry->spacing > 0) {
        plot_offset *offsets = karst_arena_allocate(&scatter->arena, SPACED_PLOTS, SPACED_PLOTS * sizeof *offsets);
        if (!offsets) {
            return KARST_FAIL_MEMORY(error);
        }
        const int32_t steps = (int32_t)(entry->spacing / prepared->info.tile_size * KARST_TILE_STEPS) + 1;
        karst_space_plots(offsets, min_int(steps, PLOT_STEPS), entry->seed);
        prepared->spaced = offsets;
        warn_if_crowded(scatter, entry, index);
    }
    if (!entry->on_demand && !desc->on_demand && !region_is_empty(prepared->info.tiles)) {
        prepared->held =
            karst_arena_allocate(&scatter->arena, region_area(prepared->info.tiles), sizeof *prepared->held);
        return prepared->held ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    return KARST_OK;
}

static uint64_t count_without_holding(const karst_scatter *scatter, const karst_prepared_entry *prepared) {
    const karst_region tiles = prepared->info.tiles;
    karst_packed_instance placed[KARST_TILE_INSTANCES];
    uint64_t count = 0;
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            count += karst_place_tile(scatter, prepared, x, z, area_everywhere(), placed);
        }
    }
    return count;
}

/** An entry that is on demand of itself may be endless, so it is never counted. */
static karst_status check_most(const karst_scatter *scatter, uint32_t index, karst_error *error) {
    const karst_prepared_entry *prepared = &scatter->entries[index];
    const uint32_t most = prepared->entry.max_instances;
    if (most == 0 || prepared->entry.on_demand) {
        return KARST_OK;
    }
    const uint64_t count = prepared->held ? prepared->info.count : count_without_holding(scatter, prepared);
    if (count > most) {
        karst_error_set(error, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                        "is %u, but the density gives %llu instances; raise it, or lower the density to about %.3g",
                        most, (unsigned long long)count, 0.98 * prepared->entry.density * most / (double)count);
        karst_error_set_pointer(error, "/scatter/%u/maxInstances", index);
        return KARST_OVER_LIMIT;
    }
    return KARST_OK;
}

static karst_status fill(karst_scatter *scatter, const karst_scatter_desc *desc, karst_error *error) {
    scatter->entries = karst_arena_allocate(&scatter->arena, desc->entry_count + 1, sizeof *scatter->entries);
    if (!scatter->entries) {
        return KARST_FAIL_MEMORY(error);
    }
    scatter->entry_count = desc->entry_count;
    for (uint32_t i = 0; i < desc->entry_count; i++) {
        KARST_TRY(prepare_entry(scatter, desc, i, error));
    }
    for (karst_prepared_entry *prepared = scatter->entries; prepared < scatter->entries + desc->entry_count;
         prepared++) {
        prepared->info.reach = karst_entry_reach(scatter, prepared);
    }
    KARST_TRY(karst_scatter_update(scatter, error));
    for (uint32_t i = 0; i < desc->entry_count; i++) {
        KARST_TRY(check_most(scatter, i, error));
    }
    return KARST_OK;
}

karst_status karst_scatter_create(const karst_terrain *terrain, const karst_scatter_desc *given,
                                  karst_scatter **created, karst_error *error) {
    if (!terrain || !created) {
        return KARST_FAIL_ARGUMENT(error, "karst_scatter_create needs a terrain, and a place for the scatter");
    }
    *created = NULL;
    karst_scatter_desc desc;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_scatter_desc, &desc, given, error));
    KARST_TRY(karst_host_read(&host, desc.host, error));
    KARST_TRY(karst_scatter_check(&desc, karst_terrain_get_info(terrain), error));
    karst_scatter *scatter = karst_allocate(&host, 1, sizeof *scatter);
    if (!scatter) {
        return KARST_FAIL_MEMORY(error);
    }
    *scatter = (karst_scatter){.terrain = terrain,
                               .sea_level = max_double(desc.sea_level, terrain->recipe->sea_level),
                               .host = host,
                               .arena.host = &scatter->host};
    const karst_status status = fill(scatter, &desc, error);
    if (status != KARST_OK) {
        karst_scatter_destroy(scatter);
        return status;
    }
    *created = scatter;
    return KARST_OK;
}

void karst_scatter_destroy(karst_scatter *scatter) {
    if (!scatter) {
        return;
    }
    const karst_host host = scatter->host;
    for (uint32_t i = 0; i < scatter->entry_count; i++) {
        const karst_prepared_entry *prepared = &scatter->entries[i];
        for (size_t tile = 0; prepared->held && tile < region_area(prepared->info.tiles); tile++) {
            karst_release(&host, prepared->held[tile].instances);
        }
    }
    karst_arena_release(&scatter->arena);
    karst_release(&host, scatter);
}

size_t karst_scatter_memory(const karst_scatter *scatter) {
    size_t bytes = sizeof *scatter + scatter->arena.bytes;
    for (uint32_t i = 0; i < scatter->entry_count; i++) {
        bytes += (size_t)scatter->entries[i].info.count * sizeof(karst_packed_instance);
    }
    return bytes;
}

const karst_scatter_info *karst_scatter_get_info(const karst_scatter *scatter, uint32_t entry) {
    return entry < scatter->entry_count ? &scatter->entries[entry].info : NULL;
}

int32_t karst_scatter_find_entry(const karst_scatter *scatter, const char *name) {
    for (uint32_t i = 0; name && i < scatter->entry_count; i++) {
        if (strcmp(scatter->entries[i].entry.name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

/** The placing again of one entry. */
typedef struct entry_update {
    const karst_scatter *scatter;
    uint32_t entry;
    karst_prepared_entry *prepared;
    karst_region tiles; /**< Around all the stale ones. */
} entry_update;

static held_tile *renewed_tile(const entry_update *job, size_t index, int32_t *x, int32_t *z) {
    *x = job->tiles.x + (int32_t)(index % (size_t)job->tiles.width);
    *z = job->tiles.z + (int32_t)(index / (size_t)job->tiles.width);
    return &job->prepared->held[region_index(job->prepared->info.tiles, *x, *z)];
}

static void mark_stale(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    entry_update *job = user;
    const karst_region tiles = karst_scatter_changed_tiles(job->scatter, job->entry, change);
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            job->prepared->held[region_index(job->prepared->info.tiles, x, z)].stale = true;
        }
    }
    job->tiles = region_union(job->tiles, tiles);
}

static bool renew_tiles(void *user, uint32_t task) {
    const entry_update *job = user;
    const karst_host *host = &job->scatter->host;
    for (size_t i = (size_t)task * TILES_A_TASK; i / TILES_A_TASK == task && i < region_area(job->tiles); i++) {
        int32_t x, z;
        held_tile *tile = renewed_tile(job, i, &x, &z);
        if (tile->stale) {
            karst_packed_instance placed[KARST_TILE_INSTANCES];
            const uint32_t count = karst_place_tile(job->scatter, job->prepared, x, z, area_everywhere(), placed);
            karst_packed_instance *instances = count > 0 ? karst_duplicate(host, placed, count, sizeof *placed) : NULL;
            if (count > 0 && !instances) {
                return false;
            }
            karst_release(host, tile->instances);
            *tile = (held_tile){instances, count, false};
        }
    }
    return true;
}

static uint64_t count_renewed(const entry_update *job) {
    uint64_t count = 0;
    for (size_t i = 0; i < region_area(job->tiles); i++) {
        int32_t x, z;
        count += renewed_tile(job, i, &x, &z)->count;
    }
    return count;
}

karst_status karst_scatter_update(karst_scatter *scatter, karst_error *error) {
    if (!scatter) {
        return KARST_FAIL_ARGUMENT(error, "karst_scatter_update needs a scatter");
    }
    karst_workers workers = {.host = &scatter->host};
    karst_status status = KARST_OK;
    for (uint32_t i = 0; i < scatter->entry_count && status == KARST_OK; i++) {
        entry_update job = {.scatter = scatter, .entry = i, .prepared = &scatter->entries[i]};
        if (job.prepared->held) {
            karst_terrain_changes(scatter->terrain, scatter->revision, mark_stale, &job);
            const uint32_t tasks = (uint32_t)divide_up((int32_t)region_area(job.tiles), TILES_A_TASK);
            job.prepared->info.count -= count_renewed(&job);
            status = karst_workers_run(&workers, "scattering", renew_tiles, &job, tasks, error);
            job.prepared->info.count += count_renewed(&job);
        }
    }
    karst_workers_stop(&workers);
    if (status == KARST_OK) {
        scatter->revision = karst_terrain_get_info(scatter->terrain)->revision;
    }
    return status;
}
