/**
 * The unit in which caves and volumes are paged: all of them over 64 by 64 cells. A resident chunk has its meshes, its
 * daylight and its outline on the GPU, and the heightfield is open for it. Any other chunk is only a place in an index.
 */
#ifndef KARST_RENDER_CAVES_CHUNK_H
#define KARST_RENDER_CAVES_CHUNK_H

#include "core/base/vec3.h"
#include "karst/volume.h"
#include "render/gpu/heap.h"
#include "render/ground/patch.h"
#include "render/ground/sparse_grid.h"

enum { CAVE_CHUNK_SHIFT = 6, CAVE_CHUNK_CELLS = 1 << CAVE_CHUNK_SHIFT };

/** Daylight is stored by squares of 16 by 16 cells. */
enum { SQUARE_SHIFT = 4, CHUNK_SQUARES_A_SIDE = 4, CHUNK_SQUARES = CHUNK_SQUARES_A_SIDE * CHUNK_SQUARES_A_SIDE };

/** Every range of the storage heap is a multiple of a vertex's words, so that vertices can be indexed. */
enum { CAVE_VERTEX_WORDS = 8 };

/** A block has a fine and a coarse list of triangles. */
enum { CAVE_DETAILS = 2 };

typedef struct karst_cave_chunk {
    int32_t x, z; /**< In chunks. */
    bool resident;
    double distance;    /**< In cells, from the place that caves are paged around. */
    karst_region stale; /**< The cells in which the GPU is behind the terrain. */

    /* See blocks.h. */
    struct karst_gpu_block *blocks;
    size_t block_count, block_capacity;
    karst_box box; /**< Around the blocks, in field space. */

    /* See gaps.h. */
    struct karst_gap_square *squares[CHUNK_SQUARES]; /**< Row by row; NULL where the heightfield is all there is. */
    karst_heap_range directory;                      /**< Holds the first word of each square. */
    bool unsettled;                                  /**< The daylight in one of its squares may still be spreading. */
    bool squares_changed;                            /**< One of them may need uploading. */

    /* See rim.h. */
    struct karst_rim_edge *edges;
    size_t edge_count, edge_capacity;
    uint32_t traced_sides; /**< A bit for each side that `edges` are from. */
    bool edges_stale;
} karst_cave_chunk;

typedef struct karst_cave_chunks {
    karst_sparse_grid index;     /**< Every chunk that has blocks. */
    karst_cave_chunk **resident; /**< Nearest first. */
    size_t resident_count, resident_capacity;
} karst_cave_chunks;

typedef struct karst_cave_heaps {
    karst_heap storage; /**< Everything that shaders read, in one buffer because they have few bindings to spare. */
    karst_heap indices[CAVE_DETAILS];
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

#endif
