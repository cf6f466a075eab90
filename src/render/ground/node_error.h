/** Measures how far a patch's triangles lie from the finer heights beneath them. */
#ifndef KARST_RENDER_GROUND_NODE_ERROR_H
#define KARST_RENDER_GROUND_NODE_ERROR_H

#include "karst/terrain.h"

/** A patch is compared with samples at most this many levels finer, which bounds the samples that an edit reads. */
enum { MEASURED_LEVELS = 3 };

/** In local metres. */
typedef struct karst_node_error {
    float error;     /**< The largest vertical distance from a sample to the triangles. */
    float low, high; /**< Of the samples that were read. */
} karst_node_error;

/** For the patch of `level` over `cells`, which stop at the terrain's edge. It reads only what is in memory. */
karst_node_error karst_measure_node(const karst_terrain *terrain, karst_region cells, int32_t level);

#endif
