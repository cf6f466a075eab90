#include "render/foliage/tiles.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/workers.h"
#include "core/scatter/draw_limit.h"
#include "karst/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SLOTS = 1 << 18,
    TILES_A_TASK = 32,
    RENEWALS_A_FRAME = 32,
    MOST_FOR_ALL_A_WORLD = 4000000,
    MOST_AROUND_THE_EYE = 1000000
};

static const karst_scatter_info *info_of(const karst_tile_pool *pool) {
    return karst_scatter_get_info(pool->scatter, pool->entry);
}

/** An entry without one is drawn everywhere, unless its cost would grow with a world's size. */
static double choose_draw_distance(const karst_tile_pool *pool) {
    const karst_scatter_entry *entry = info_of(pool)->entry;
    const karst_terrain_info *terrain = karst_terrain_get_info(pool->terrain);
    const bool is_vast = karst_terrain_get_world(pool->terrain) &&
                         entry->density * terrain->width * terrain->depth > MOST_FOR_ALL_A_WORLD;
    const double scale = min_double(terrain->transform.scale.x, terrain->transform.scale.z);
    return is_vast && isinf(entry->draw_distance) ? scale * sqrt(MOST_AROUND_THE_EYE / entry->density) / 2
                                                  : entry->draw_distance;
}

karst_status karst_tile_pool_fit(karst_tile_pool *pool, karst_gpu *gpu, karst_error *error) {
    const karst_scatter_info *info = info_of(pool);
    const karst_vec3 scale = karst_terrain_get_info(pool->terrain)->transform.scale;
    pool->draw_distance = choose_draw_distance(pool);
    const double across = 2 * pool->draw_distance / info->tile_size;
    const int32_t columns = (int32_t)clamp_double(across / scale.x + 3, 1, info->tiles.width);
    const int32_t rows = (int32_t)clamp_double(across / scale.z + 3, 1, info->tiles.depth);
    if ((double)columns * rows > MOST_SLOTS) {
        return scatter_refuse_drawing(pool->entry,
                                      info->entry->density * info->tile_size * info->tile_size * columns * rows, error);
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

static karst_region window_around(const karst_tile_pool *pool, karst_vec3 local, double model_reach) {
    const karst_scatter_info *info = info_of(pool);
    const karst_terrain_info *terrain = karst_terrain_get_info(pool->terrain);
    if ((local.y - terrain->heights.high) * terrain->transform.scale.y > pool->draw_distance + model_reach) {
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

static int compare_firsts(const void *first, const void *second) {
    const tile_slot *a = *(tile_slot *const *)first, *b = *(tile_slot *const *)second;
    return (a->first > b->first) - (a->first < b->first);
}

/** To the front of another buffer, which is far quicker than placing them again. */
static karst_status move_tiles(karst_tile_pool *pool, karst_gpu *gpu, tile_slot **held, size_t count, WGPUBuffer to,
                               karst_error *error) {
    const uint64_t size = sizeof(karst_packed_instance);
    qsort((void *)held, count, sizeof(tile_slot *), compare_firsts);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->info.device, NULL);
    pool->used = 0;
    for (size_t i = 0; i < count;) {
        const uint32_t from = held[i]->first;
        uint32_t run = 0;
        for (; i < count && held[i]->first == from + run; i++) {
            held[i]->first = pool->used + run;
            run += held[i]->count;
        }
        wgpuCommandEncoderCopyBufferToBuffer(encoder, pool->instances, from * size, to, pool->used * size, run * size);
        pool->used += run;
    }
    karst_buffer_destroy(gpu, &pool->instances);
    pool->instances = to;
    return karst_gpu_submit(gpu, encoder, error);
}

static karst_status make_room(karst_tile_pool *pool, karst_gpu *gpu, const delivery *job, karst_error *error) {
    uint64_t needed = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        needed += job->slots[i]->count;
    }
    if (pool->used + needed <= pool->capacity) {
        return KARST_OK;
    }
    // The list has room for the whole window, and these are the rest of it.
    tile_slot **held = job->slots + job->count;
    size_t count = 0;
    for (tile_slot *slot = pool->slots; slot < pool->slots + (size_t)pool->columns * (size_t)pool->rows; slot++) {
        if (slot->filled && slot->count > 0) {
            held[count++] = slot;
            needed += slot->count;
        }
    }
    if (needed > KARST_MAX_DRAWN_INSTANCES) {
        return scatter_refuse_drawing(pool->entry, (double)needed, error);
    }
    const bool moves = region_area(info_of(pool)->tiles) > (size_t)pool->columns * (size_t)pool->rows;
    const uint32_t capacity =
        (uint32_t)min_double((moves ? 2 : 1.25) * (double)needed + 4096, KARST_MAX_DRAWN_INSTANCES);
    WGPUBuffer buffer = NULL;
    const karst_status status = karst_buffer_create(gpu, capacity * sizeof(karst_packed_instance),
                                                    WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, &buffer, error);
    if (status != KARST_OK) {
        karst_buffer_destroy(gpu, &buffer);
        return status;
    }
    pool->capacity = capacity;
    return move_tiles(pool, gpu, held, count, buffer, error);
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

static void order_some(karst_tile_pool *pool, delivery *job, karst_region tiles, uint32_t *renewals) {
    for (int32_t i = 0; (size_t)i < region_area(tiles); i++) {
        const int32_t x = tiles.x + i % tiles.width, z = tiles.z + i / tiles.width;
        tile_slot *slot = pool_slot(pool, x, z);
        const bool is_missing = !slot->filled || slot->x != x || slot->z != z;
        if (!is_missing && slot->outdated && *renewals == 0) {
            pool->has_outdated = true;
        } else if (is_missing || slot->outdated) {
            *renewals -= !is_missing;
            pool->version += slot->outdated;
            *slot = (tile_slot){.x = x, .z = z};
            job->slots[job->count++] = slot;
        }
    }
}

/** In rings around the eye, as a tree that stands on outdated ground shows most when it is near. */
static void order_tiles(karst_tile_pool *pool, delivery *job, karst_region window, karst_vec3 local_eye,
                        uint32_t renewals) {
    const double size = info_of(pool)->tile_size;
    const int32_t x = (int32_t)clamp_double(floor(local_eye.x / size), window.x, window.x + window.width - 1);
    const int32_t z = (int32_t)clamp_double(floor(local_eye.z / size), window.z, window.z + window.depth - 1);
    pool->has_outdated = false;
    order_some(pool, job, region_intersect((karst_region){x, z, 1, 1}, window), &renewals);
    for (int32_t ring = 1; ring < max_int(window.width, window.depth); ring++) {
        const karst_region sides[] = {{x - ring, z - ring, 2 * ring, 1},
                                      {x + ring, z - ring, 1, 2 * ring},
                                      {x - ring + 1, z + ring, 2 * ring, 1},
                                      {x - ring, z - ring + 1, 1, 2 * ring}};
        for (size_t side = 0; side < ARRAY_COUNT(sides); side++) {
            order_some(pool, job, region_intersect(sides[side], window), &renewals);
        }
    }
}

static karst_status fill_window(karst_tile_pool *pool, karst_gpu *gpu, karst_region window, karst_vec3 local_eye,
                                uint32_t renewals, karst_error *error) {
    delivery job = {.pool = pool, .host = &gpu->host};
    job.slots = karst_allocate(job.host, region_area(window) + 1, sizeof(tile_slot *));
    job.parcels =
        karst_allocate_zeroed(job.host, region_area(window) / TILES_A_TASK + 1, sizeof(karst_packed_instance *));
    karst_status status = job.slots && job.parcels ? KARST_OK : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        order_tiles(pool, &job, window, local_eye, renewals);
    }
    const uint32_t tasks = (job.count + TILES_A_TASK - 1) / TILES_A_TASK;
    karst_workers workers = {.host = job.host};
    status = status == KARST_OK ? karst_workers_run(&workers, NULL, place_parcel, &job, tasks, error) : status;
    karst_workers_stop(&workers);
    status = status == KARST_OK ? make_room(pool, gpu, &job, error) : status;
    for (uint32_t task = 0; task < tasks; task++) {
        if (status == KARST_OK) {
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
    const karst_vec3 local = karst_world_to_local(pool->terrain, eye);
    const karst_region window = window_around(pool, local, model_reach);
    if (pool->has_outdated || memcmp(&window, &pool->window, sizeof window) != 0) {
        pool->window = (karst_region){0};
        KARST_TRY(fill_window(pool, gpu, window, local, gradual ? RENEWALS_A_FRAME : UINT32_MAX, error));
    }
    pool->window = window;
    return KARST_OK;
}

void karst_tile_pool_destroy(karst_tile_pool *pool, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &pool->instances);
    karst_release(&gpu->host, pool->slots);
}
