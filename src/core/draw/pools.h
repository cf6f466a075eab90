/** The host's pools on the GPU, as the parts of a draw list reach them. */
#ifndef KARST_CORE_DRAW_POOLS_H
#define KARST_CORE_DRAW_POOLS_H

#include "karst/draw.h"

/** WebGPU's default maxStorageBufferBindingSize, in rows. */
enum { MOST_POOL_ROWS = 16384 };

typedef struct karst_pools {
    karst_pool_resize *resize;
    karst_pool_write *write;
    void *user;
    karst_host host;
} karst_pools;

static inline uint32_t whole_rows(size_t words) {
    return (uint32_t)((words + KARST_POOL_WIDTH - 1) / KARST_POOL_WIDTH);
}

/** In up to three uploads, each of which is a rectangle of the pool's rows. */
static inline void pools_write(const karst_pools *pools, karst_draw_pool pool, uint32_t first, const void *words,
                               size_t count) {
    karst_upload upload = {.pool = pool, .first = first, .words = words};
    for (uint32_t left = (uint32_t)count; left > 0; left -= upload.count) {
        upload.first += upload.count;
        upload.words += upload.count;
        upload.x = upload.first % KARST_POOL_WIDTH;
        upload.y = upload.first / KARST_POOL_WIDTH;
        upload.width = left < KARST_POOL_WIDTH - upload.x ? left : KARST_POOL_WIDTH - upload.x;
        upload.height = upload.width == KARST_POOL_WIDTH ? left / KARST_POOL_WIDTH : 1;
        upload.count = upload.width * upload.height;
        pools->write(pools->user, &upload);
    }
}

#endif
