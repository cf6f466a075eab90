/** The instances of one entry on the GPU: those of every tile within its draw distance, as the core packs them. */
#ifndef KARST_RENDER_FOLIAGE_TILES_H
#define KARST_RENDER_FOLIAGE_TILES_H

#include "core/draw/tile_window.h"
#include "render/gpu/resources.h"

/** Start from `{.window}`. A slot's `first` is where the buffer has its tile. */
typedef struct karst_tile_pool {
    karst_tile_window window;
    WGPUBuffer instances; /**< Filled from the front, and packed into a new one when it is full. */
    uint32_t used, capacity;
} karst_tile_pool;

/** Catches up with the eye and with edits. With `gradual`, a world's new tiles may take several frames. */
karst_status karst_tile_pool_update(karst_tile_pool *pool, karst_gpu *gpu, karst_vec3 eye, double model_reach,
                                    bool gradual, karst_error *error);
void karst_tile_pool_destroy(karst_tile_pool *pool, karst_gpu *gpu);

#endif
