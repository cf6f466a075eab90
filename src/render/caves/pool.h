/** The one storage buffer of caves, as shaders have few bindings to spare. Its room is only ever given out in turn. */
#ifndef KARST_RENDER_CAVES_POOL_H
#define KARST_RENDER_CAVES_POOL_H

#include "render/gpu/resources.h"

enum { CAVE_VERTEX_WORDS = 8 };

typedef struct karst_cave_pool {
    karst_gpu *gpu;
    WGPUBuffer buffer;
    size_t used, capacity; /**< In words. */
} karst_cave_pool;

/** Returns the first word, at which a vertex may start. Once `used` is past `capacity`, all must be written anew. */
static inline uint32_t cave_pool_take(karst_cave_pool *pool, size_t words) {
    const size_t first = pool->used;
    pool->used += (words + CAVE_VERTEX_WORDS - 1) / CAVE_VERTEX_WORDS * CAVE_VERTEX_WORDS;
    return (uint32_t)first;
}

static inline void cave_pool_write(const karst_cave_pool *pool, size_t first, const void *words, size_t count) {
    if (count > 0) {
        wgpuQueueWriteBuffer(pool->gpu->queue, pool->buffer, 4 * first, words, 4 * count);
    }
}

#endif
