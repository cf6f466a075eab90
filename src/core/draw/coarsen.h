/** Fewer triangles for a distant block, on the same vertices. */
#ifndef KARST_CORE_DRAW_COARSEN_H
#define KARST_CORE_DRAW_COARSEN_H

#include "karst/caves.h"

/**
 * Merges the vertices in each cube of a grid into one of them (Rossignac and Borrel, 1993). Those on the block's border
 * or on the ground stay, so it still meets its neighbours. Writes at most the block's own number of indices, and gives
 * the most local metres by which the surface moved. False when memory runs out.
 */
bool karst_coarsen_block(const karst_cave_block *block, const karst_terrain_info *info, const karst_host *host,
                         uint32_t *indices, uint32_t *index_count, float *error);

#endif
