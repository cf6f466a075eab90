/**
 * The meshes of caves and volumes on the GPU, by chunk: all of them over 64 by 64 cells. Each block has its own
 * vertices, so an edit uploads only those that it remeshed. A chunk's indices lie together, so it is one draw call.
 */
#ifndef KARST_CORE_DRAW_CAVE_BLOCKS_H
#define KARST_CORE_DRAW_CAVE_BLOCKS_H

#include "core/base/vec3.h"
#include "core/draw/heap.h"
#include "core/draw/patch.h"
#include "core/draw/sparse_grid.h"
#include "karst/volume.h"

enum { CAVE_CHUNK_SHIFT = 6, CAVE_CHUNK_CELLS = 1 << CAVE_CHUNK_SHIFT };

/** Every range of the storage heap is a multiple of a vertex's words, so that vertices can be indexed. */
enum { CAVE_VERTEX_WORDS = 8 };

/** A chunk that is not resident is only a place in an index. */
typedef struct karst_cave_chunk {
    int32_t x, z; /**< In chunks. */
    bool resident;
    double distance;    /**< In cells, from the place that caves are paged around. */
    karst_region stale; /**< The cells in which the GPU is behind the terrain. */
    struct karst_gpu_block *blocks;
    size_t block_count, block_capacity;
    karst_box box;            /**< Around the blocks, in field space. */
    karst_heap_range indices; /**< The fine triangles, and then the coarse ones. */
    uint32_t fine_count;
    float coarse_error;                        /**< Local metres. */
    struct karst_chunk_attachment *attachment; /**< The listener's own. */
} karst_cave_chunk;

typedef struct karst_cave_chunks {
    karst_sparse_grid index;     /**< Every chunk that has blocks. */
    karst_cave_chunk **resident; /**< Nearest first. */
    size_t resident_count, resident_capacity;
} karst_cave_chunks;

typedef struct karst_cave_heaps {
    karst_heap storage; /**< The vertices, and whatever else the listener's shaders read. */
    karst_heap indices;
} karst_cave_heaps;

static inline bool cave_storage_allocate(karst_heap *storage, size_t words, karst_heap_range *range) {
    return karst_heap_allocate(storage, (words + CAVE_VERTEX_WORDS - 1) / CAVE_VERTEX_WORDS * CAVE_VERTEX_WORDS, range);
}

/** They stop at the terrain's edge. */
static inline karst_region cave_chunk_cells(const karst_terrain *terrain, const karst_cave_chunk *chunk) {
    return region_intersect(cells_under((karst_region){chunk->x, chunk->z, 1, 1}, CAVE_CHUNK_SHIFT),
                            all_cells(terrain));
}

/** Calls back for the blocks of both caves and volumes. */
static inline void for_each_block_over(const karst_terrain *terrain, karst_region cells,
                                       karst_cave_block_callback *callback, void *user) {
    karst_cave_blocks(terrain, cells, callback, user);
    karst_volume_blocks_over(terrain, cells, callback, user);
}

static inline karst_box empty_box(void) {
    return (karst_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline karst_box box_around(karst_box a, karst_box b) {
    return (karst_box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

/** Around a block's vertices, in field space. */
karst_box karst_cave_block_box(const karst_cave_block *mesh);

/** The terrain's cells that are under a box of field space, or nearest to it. */
karst_region karst_cells_nearest(const karst_terrain *terrain, karst_box box);

/**
 * Frees the blocks of a chunk that the terrain no longer has, and uploads its new ones. A volume's block that spans
 * several chunks belongs to one of them. Returns false when there is no room; a later call carries on from there.
 */
bool karst_blocks_upload(karst_cave_chunk *chunk, karst_cave_heaps *heaps, const karst_terrain *terrain);
void karst_blocks_evict(karst_cave_chunk *chunk, karst_cave_heaps *heaps);

/** The fewest of a chunk's triangles that stray by no more than these local metres. */
static inline karst_cave_draw cave_chunk_draw(const karst_cave_chunk *chunk, double allowed_error) {
    const karst_heap_range all = chunk->indices;
    return allowed_error > chunk->coarse_error
               ? (karst_cave_draw){all.first + chunk->fine_count, all.count - chunk->fine_count}
               : (karst_cave_draw){all.first, chunk->fine_count};
}

#endif
