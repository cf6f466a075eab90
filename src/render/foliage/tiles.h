/** The instances of one entry on the GPU: those of every tile within its draw distance, as the core packs them. */
#ifndef KARST_RENDER_FOLIAGE_TILES_H
#define KARST_RENDER_FOLIAGE_TILES_H

#include "karst/scatter.h"
#include "render/gpu/resources.h"

typedef struct tile_slot {
    int32_t x, z;
    uint32_t first, count;
    float low, high; /**< Local heights of the ground under them. */
    bool filled;
    bool outdated; /**< Finer ground has come since, or gone. It is drawn until its turn to be placed again. */
} tile_slot;

/** Start from `{.terrain, .scatter, .entry}`. */
typedef struct karst_tile_pool {
    const karst_terrain *terrain;
    const karst_scatter *scatter;
    uint32_t entry;
    double draw_distance; /**< The entry's, or one that a vast world imposes. */
    uint64_t revision;
    uint64_t version; /**< Grows whenever the ground has moved the instances. */
    bool has_outdated;
    karst_region window; /**< The tiles that are held. It moves with the eye, and the slots wrap around. */
    int32_t columns, rows;
    tile_slot *slots;
    WGPUBuffer instances; /**< Filled from the front, and packed into a new one when it is full. */
    uint32_t used, capacity;
} karst_tile_pool;

/** Sizes the table of slots, or refuses an entry that would hold too much. */
karst_status karst_tile_pool_fit(karst_tile_pool *pool, karst_gpu *gpu, karst_error *error);

/** Catches up with the eye and with edits. With `gradual`, a world's new tiles may take several frames. */
karst_status karst_tile_pool_update(karst_tile_pool *pool, karst_gpu *gpu, karst_vec3 eye, double model_reach,
                                    bool gradual, karst_error *error);
void karst_tile_pool_destroy(karst_tile_pool *pool, karst_gpu *gpu);

/** For a tile of the window. */
static inline tile_slot *pool_slot(const karst_tile_pool *pool, int32_t x, int32_t z) {
    const int32_t column = x % pool->columns;
    const int32_t row = z % pool->rows;
    return &pool->slots[(row < 0 ? row + pool->rows : row) * pool->columns +
                        (column < 0 ? column + pool->columns : column)];
}

#endif
