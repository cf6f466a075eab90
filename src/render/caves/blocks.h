/** The meshes of caves and volumes on the GPU. voxels.wgsl reads their vertices. */
#ifndef KARST_RENDER_CAVES_BLOCKS_H
#define KARST_RENDER_CAVES_BLOCKS_H

#include "render/caves/chunk.h"

typedef struct karst_gpu_block {
    uint64_t id;
    karst_box box; /**< In field space. */
    karst_heap_range vertices;
    karst_heap_range indices[CAVE_DETAILS]; /**< The coarse list is empty when it would save nothing. */
    float coarse_error;                     /**< Local metres. */
} karst_gpu_block;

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

/** Gives the local metres of error that a pass allows in a box of field space, or -1 when it does not see the box. */
typedef double karst_error_allowance(const void *user, karst_box box);

/** Draws the resident blocks, each from its coarse list where that is allowed. */
void karst_blocks_draw(const karst_cave_chunks *chunks, const karst_cave_heaps *heaps, WGPURenderPassEncoder pass,
                       uint32_t instance, karst_error_allowance *allowance, const void *user,
                       karst_render_stats *stats);

#endif
