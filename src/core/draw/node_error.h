/** Measures how far a patch's triangles lie from the finer heights beneath them. */
#ifndef KARST_CORE_DRAW_NODE_ERROR_H
#define KARST_CORE_DRAW_NODE_ERROR_H

#include "karst/terrain.h"

/** A patch is compared with samples at most this many levels finer, which bounds the samples that an edit reads. */
enum { MEASURED_LEVELS = 3 };

/** The lowest ground is also kept for each of this many blocks a side, to build the horizon from. */
enum { NODE_BLOCKS = 8 };

/** In local metres. */
typedef struct karst_node_error {
    float error;                                /**< The largest vertical distance from a sample to the triangles. */
    float low, high;                            /**< Of the samples that were read. */
    float block_lows[NODE_BLOCKS][NODE_BLOCKS]; /**< -INFINITY for a block that is not wholly on the terrain. */
    bool has_holes;
} karst_node_error;

/** For the patch of `level` over `cells`, which stop at the terrain's edge. It reads only what is in memory. */
karst_node_error karst_measure_node(const karst_terrain *terrain, karst_region cells, int32_t level);

#endif
