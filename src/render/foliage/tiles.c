#include "render/foliage/tiles.h"

#include "core/base/error.h"
#include "core/base/region.h"
#include "core/scatter/draw_limit.h"

#include <stdlib.h>

static int compare_firsts(const void *first, const void *second) {
    const karst_tile_slot *a = *(karst_tile_slot *const *)first, *b = *(karst_tile_slot *const *)second;
    return (a->first > b->first) - (a->first < b->first);
}

/** To the front of another buffer, which is far quicker than placing them again. */
static karst_status move_tiles(karst_tile_pool *pool, karst_gpu *gpu, karst_tile_slot **held, size_t count,
                               WGPUBuffer to, karst_error *error) {
    const uint64_t size = sizeof(karst_packed_instance);
    qsort((void *)held, count, sizeof(karst_tile_slot *), compare_firsts);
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

static karst_status make_room(karst_tile_pool *pool, karst_gpu *gpu, const karst_placed_tiles *job,
                              karst_error *error) {
    const karst_tile_window *window = &pool->window;
    uint64_t needed = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        needed += job->slots[i]->count;
    }
    if (pool->used + needed <= pool->capacity) {
        return KARST_OK;
    }
    // The list has room for the whole window, and these are the rest of it.
    karst_tile_slot **held = job->slots + job->count;
    size_t count = 0;
    for (karst_tile_slot *slot = window->slots; slot < window->slots + (size_t)window->columns * (size_t)window->rows;
         slot++) {
        if (slot->filled && slot->count > 0) {
            held[count++] = slot;
            needed += slot->count;
        }
    }
    if (needed > KARST_MAX_DRAWN_INSTANCES) {
        return scatter_refuse_drawing(window->entry, (double)needed, error);
    }
    const bool moves = region_area(karst_scatter_get_info(window->scatter, window->entry)->tiles) >
                       (size_t)window->columns * (size_t)window->rows;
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

typedef struct uploading {
    karst_tile_pool *pool;
    karst_gpu *gpu;
} uploading;

static karst_status upload_tiles(void *user, const karst_placed_tiles *placed, karst_error *error) {
    karst_tile_pool *pool = ((uploading *)user)->pool;
    karst_gpu *gpu = ((uploading *)user)->gpu;
    KARST_TRY(make_room(pool, gpu, placed, error));
    for (uint32_t batch = 0; batch * BATCH_TILES < placed->count; batch++) {
        const uint32_t first = pool->used;
        for (uint32_t i = batch * BATCH_TILES; i < placed->count && i / BATCH_TILES == batch; i++) {
            placed->slots[i]->first = pool->used;
            pool->used += placed->slots[i]->count;
        }
        if (pool->used > first) {
            wgpuQueueWriteBuffer(gpu->queue, pool->instances, first * sizeof(karst_packed_instance),
                                 placed->batches[batch], (pool->used - first) * sizeof(karst_packed_instance));
        }
    }
    return KARST_OK;
}

karst_status karst_tile_pool_update(karst_tile_pool *pool, karst_gpu *gpu, karst_vec3 eye, double model_reach,
                                    bool gradual, karst_error *error) {
    return karst_tile_window_update(&pool->window, eye, model_reach, gradual, upload_tiles, &(uploading){pool, gpu},
                                    error);
}

void karst_tile_pool_destroy(karst_tile_pool *pool, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &pool->instances);
    karst_tile_window_destroy(&pool->window);
}
