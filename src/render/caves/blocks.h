/** The blocks of caves and volumes on the GPU, each with a fine and a coarse list of triangles. See voxels.wgsl. */
#ifndef KARST_RENDER_CAVES_BLOCKS_H
#define KARST_RENDER_CAVES_BLOCKS_H

#include "karst/caves.h"
#include "render/caves/pool.h"
#include "render/ground/viewpoint.h"

enum { CAVE_DETAILS = 2 };

typedef struct karst_index_run {
    uint32_t first, count;
} karst_index_run;

typedef struct karst_drawn_block {
    uint64_t id;
    const karst_cave_block *mesh; /**< Good until the terrain's next commit. */
    karst_box box;                /**< In field space. */
    bool placed, written;
    uint32_t first_word;
    karst_index_run runs[CAVE_DETAILS];
    float coarse_error; /**< Local metres. */
} karst_drawn_block;

typedef struct karst_drawn_blocks {
    karst_drawn_block *items; /**< By id. */
    size_t count;
    karst_box box;      /**< Around them all. */
    WGPUBuffer indices; /**< The fine lists, and then the coarse ones, so that neighbours make one run. */
    size_t fine_used, coarse_used, index_capacity;
} karst_drawn_blocks;

/** Lists the volumes' blocks, and the caves' over some cells. False when memory runs out, which changes nothing. */
bool karst_drawn_blocks_list(karst_drawn_blocks *blocks, const karst_terrain *terrain, karst_region cells,
                             const karst_host *host);

/** Takes room for the new ones, or with `anew` for all. False when the indices have too little. */
bool karst_drawn_blocks_place(karst_drawn_blocks *blocks, karst_cave_pool *pool, bool anew);

/** Uploads those that were placed. False when memory runs out. */
bool karst_drawn_blocks_write(karst_drawn_blocks *blocks, const karst_cave_pool *pool, const karst_terrain_info *info);

/** Gives the detail to draw a block in, or -1 for none. */
typedef int karst_block_chooser(const void *user, const karst_drawn_block *block);

void karst_drawn_blocks_draw(const karst_drawn_blocks *blocks, WGPURenderPassEncoder pass, uint32_t instance,
                             karst_block_chooser *choose, const void *user, karst_render_stats *stats);

#endif
