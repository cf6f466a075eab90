#include "render/foliage/tiles.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/workers.h"

#include <string.h>

enum {
    MOST_SLOTS = 1 << 18,
    MOST_DRAWN = 11000000, /**< What fits the 128 MiB that WebGPU can always bind. */
    TILES_A_TASK = 32,
    RENEWALS_A_FRAME = 32
};

static const karst_scatter_info *info_of(const karst_tile_pool *pool) {
    return karst_scatter_get_info(pool->scatter, pool->entry);
}

static karst_status refuse(const karst_tile_pool *pool, double count, karst_error *error) {
    const karst_status status =
        KARST_FAIL_LIMIT(error, "would draw about %.0f instances, and the limit is %d; set a shorter \"drawDistance\"",
                         count, MOST_DRAWN);
    karst_error_set_pointer(error, "/scatter/%u", pool->entry);
    return status;
}

karst_status karst_tile_pool_fit(karst_tile_pool *pool, karst_gpu *gpu, karst_error *error) {
    const karst_scatter_info *info = info_of(pool);
    const karst_vec3 scale = karst_terrain_get_info(pool->terrain)->transform.scale;
    const double across = 2 * info->entry->draw_distance / info->tile_size;
    const int32_t columns = (int32_t)clamp_double(across / scale.x + 3, 1, info->tiles.width);
    const int32_t rows = (int32_t)clamp_double(across / scale.z + 3, 1, info->tiles.depth);
    if ((double)columns * rows > MOST_SLOTS) {
        return refuse(pool, info->entry->density * info->tile_size * info->tile_size * columns * rows, error);
    }
    if (columns != pool->columns || rows != pool->rows) {
        tile_slot *slots = karst_allocate_zeroed(&gpu->host, (size_t)columns * (size_t)rows, sizeof *slots);
        if (!slots) {
            return KARST_FAIL_MEMORY(error);
        }
        karst_release(&gpu->host, pool->slots);
        pool->slots = slots;
        pool->columns = columns;
        pool->rows = rows;
        pool->window = (karst_region){0};
    }
    return KARST_OK;
}

/** Slots outside the window too, as it may come back to them. */
static void forget_changed(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    karst_tile_pool *pool = user;
    const karst_region tiles = karst_scatter_changed_tiles(pool->scatter, pool->entry, change);
    for (int32_t z = 0; z < min_int(tiles.depth, pool->rows); z++) {
        for (int32_t x = 0; x < min_int(tiles.width, pool->columns); x++) {
            tile_slot *slot = pool_slot(pool, tiles.x + x, tiles.z + z);
            if (!region_is_empty(region_intersect(tiles, (karst_region){slot->x, slot->z, 1, 1}))) {
                slot->filled &= change->max_step > 0;
                slot->outdated = pool->has_outdated = true;
            }
        }
    }
}

static karst_region window_around(const karst_tile_pool *pool, karst_vec3 eye, double model_reach) {
    const karst_scatter_info *info = info_of(pool);
    const karst_terrain_info *terrain = karst_terrain_get_info(pool->terrain);
    const karst_vec3 local = karst_world_to_local(pool->terrain, eye);
    if ((local.y - terrain->heights.high) * terrain->transform.scale.y > info->entry->draw_distance + model_reach) {
        return (karst_region){0};
    }
    const karst_region all = info->tiles;
    const double west = floor(local.x / info->tile_size - pool->columns / 2.0 + 0.5);
    const double south = floor(local.z / info->tile_size - pool->rows / 2.0 + 0.5);
    return (karst_region){(int32_t)clamp_double(west, all.x, all.x + all.width - pool->columns),
                          (int32_t)clamp_double(south, all.z, all.z + all.depth - pool->rows), pool->columns,
                          pool->rows};
}

/** The tiles that the window lacks, placed side by side before they are uploaded. */
typedef struct delivery {
    const karst_tile_pool *pool;
    const karst_host *host;
    tile_slot **slots;
    karst_packed_instance **parcels; /**< One for each task. */
    uint32_t count;
} delivery;

static bool place_parcel(void *user, uint32_t task) {
    const delivery *job = user;
    size_t capacity = 0;
    size_t count = 0;
    for (uint32_t i = task * TILES_A_TASK; i < job->count && i / TILES_A_TASK == task; i++) {
        if (!karst_reserve(job->host, (void *)&job->parcels[task], &capacity, count + KARST_TILE_INSTANCES,
                           sizeof(karst_packed_instance))) {
            return false;
        }
        tile_slot *slot = job->slots[i];
        karst_packed_instance *placed = job->parcels[task] + count;
        slot->count = karst_scatter_read_tile(job->pool->scatter, job->pool->entry, slot->x, slot->z, placed);
        slot->low = INFINITY;
        slot->high = -INFINITY;
        for (uint32_t j = 0; j < slot->count; j++) {
            slot->low = min_float(slot->low, placed[j].y);
            slot->high = max_float(slot->high, placed[j].y);
        }
        count += slot->count;
    }
    return true;
}

/** Sets `overflowed` when it had to drop the tiles that were there before. */
static karst_status make_room(karst_tile_pool *pool, karst_gpu *gpu, const delivery *job, bool *overflowed,
                              karst_error *error) {
    uint64_t needed = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        needed += job->slots[i]->count;
    }
    if (pool->used + needed <= pool->capacity) {
        return KARST_OK;
    }
    *overflowed = pool->used > 0;
    for (int32_t i = 0; i < pool->columns * pool->rows; i++) {
        pool->slots[i].filled &= pool->slots[i].count == 0;
    }
    pool->used = 0;
    if (needed > MOST_DRAWN) {
        return refuse(pool, (double)needed, error);
    }
    const bool moves = region_area(info_of(pool)->tiles) > (size_t)pool->columns * (size_t)pool->rows;
    const uint32_t capacity = (uint32_t)min_double((moves ? 4 : 1.25) * (double)needed + 4096, MOST_DRAWN);
    if (capacity > pool->capacity) {
        karst_buffer_destroy(gpu, &pool->instances);
        pool->capacity = 0;
        KARST_TRY(karst_buffer_create(gpu, capacity * sizeof(karst_packed_instance), WGPUBufferUsage_Storage,
                                      &pool->instances, error));
        pool->capacity = capacity;
    }
    return KARST_OK;
}

static void upload_parcel(karst_tile_pool *pool, karst_gpu *gpu, const delivery *job, uint32_t task) {
    const uint32_t first = pool->used;
    for (uint32_t i = task * TILES_A_TASK; i < job->count && i / TILES_A_TASK == task; i++) {
        job->slots[i]->first = pool->used;
        job->slots[i]->filled = true;
        pool->used += job->slots[i]->count;
    }
    if (pool->used > first) {
        wgpuQueueWriteBuffer(gpu->queue, pool->instances, first * sizeof(karst_packed_instance), job->parcels[task],
                             (pool->used - first) * sizeof(karst_packed_instance));
    }
}

static karst_status fill_window(karst_tile_pool *pool, karst_gpu *gpu, karst_region window, uint32_t renewals,
                                bool *overflowed, karst_error *error) {
    pool->has_outdated = false;
    delivery job = {.pool = pool, .host = &gpu->host};
    job.slots = karst_allocate(job.host, region_area(window) + 1, sizeof(tile_slot *));
    job.parcels =
        karst_allocate_zeroed(job.host, region_area(window) / TILES_A_TASK + 1, sizeof(karst_packed_instance *));
    karst_status status = job.slots && job.parcels ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (int32_t z = window.z; status == KARST_OK && z < window.z + window.depth; z++) {
        for (int32_t x = window.x; x < window.x + window.width; x++) {
            tile_slot *slot = pool_slot(pool, x, z);
            const bool is_missing = !slot->filled || slot->x != x || slot->z != z;
            if (!is_missing && slot->outdated && renewals == 0) {
                pool->has_outdated = true;
            } else if (is_missing || slot->outdated) {
                renewals -= !is_missing;
                pool->version += slot->outdated;
                *slot = (tile_slot){.x = x, .z = z};
                job.slots[job.count++] = slot;
            }
        }
    }
    const uint32_t tasks = (job.count + TILES_A_TASK - 1) / TILES_A_TASK;
    karst_workers workers = {.host = job.host};
    status = status == KARST_OK ? karst_workers_run(&workers, NULL, place_parcel, &job, tasks, error) : status;
    karst_workers_stop(&workers);
    status = status == KARST_OK ? make_room(pool, gpu, &job, overflowed, error) : status;
    for (uint32_t task = 0; task < tasks; task++) {
        if (status == KARST_OK && !*overflowed) {
            upload_parcel(pool, gpu, &job, task);
        }
        karst_release(job.host, job.parcels[task]);
    }
    karst_release(job.host, (const void *)job.slots);
    karst_release(job.host, (const void *)job.parcels);
    return status;
}

karst_status karst_tile_pool_update(karst_tile_pool *pool, karst_gpu *gpu, karst_vec3 eye, double model_reach,
                                    bool gradual, karst_error *error) {
    KARST_TRY(karst_tile_pool_fit(pool, gpu, error));
    pool->revision = karst_terrain_changes(pool->terrain, pool->revision, forget_changed, pool);
    const karst_region window = window_around(pool, eye, model_reach);
    for (bool again = pool->has_outdated || memcmp(&window, &pool->window, sizeof window) != 0; again;) {
        again = false;
        pool->window = (karst_region){0};
        KARST_TRY(fill_window(pool, gpu, window, gradual ? RENEWALS_A_FRAME : UINT32_MAX, &again, error));
    }
    pool->window = window;
    return KARST_OK;
}

void karst_tile_pool_destroy(karst_tile_pool *pool, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &pool->instances);
    karst_release(&gpu->host, pool->slots);
}
