/** What the renderer keeps for each resident chunk of caves, beside its meshes: its daylight and its outline. */
#ifndef KARST_RENDER_CAVES_CHUNK_H
#define KARST_RENDER_CAVES_CHUNK_H

#include "core/draw/cave_pager.h"

/** Daylight is stored by squares of 16 by 16 cells. */
enum { SQUARE_SHIFT = 4, CHUNK_SQUARES_A_SIDE = 4, CHUNK_SQUARES = CHUNK_SQUARES_A_SIDE * CHUNK_SQUARES_A_SIDE };

typedef struct karst_chunk_attachment {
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
} karst_chunk_attachment;

#endif
