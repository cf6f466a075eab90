/**
 * The air over each cell near caves, as gaps between a floor and a roof, and the daylight that reaches each gap.
 * gaps.wgsl reads them, for whatever stands there: walls, ground, plants or water.
 */
#ifndef KARST_RENDER_CAVES_GAPS_H
#define KARST_RENDER_CAVES_GAPS_H

#include "render/caves/blocks.h"

enum { SQUARE_SHIFT = 4, SQUARE_SIDE = 1 << SQUARE_SHIFT, SQUARE_CELLS = SQUARE_SIDE * SQUARE_SIDE, MOST_GAPS = 8 };

/** Local metres past any terrain, for a floor or a top that is not there. */
#define NO_FLOOR (-2e9F)

/** One that is not in use has its roof at its floor. */
typedef struct karst_gap {
    float floor, roof, daylight;
} karst_gap;

typedef struct karst_gap_square {
    uint32_t first_word;
    bool restless; /**< Its daylight has still to settle. */
    bool unwritten;
    /* The GPU has the rest. */
    uint32_t gap_count;                           /**< Of each cell. */
    float tops[SQUARE_SIDE + 2][SQUARE_SIDE + 2]; /**< Where the open air starts, also over one more cell all round. */
    karst_gap gaps[];                             /**< Cell by cell, from the highest. */
} karst_gap_square;

typedef struct karst_gaps {
    karst_region extent;        /**< In squares. */
    karst_gap_square **squares; /**< NULL where the heightfield is all there is. */
    uint32_t table_word;
} karst_gaps;

static inline karst_gap_square *gap_square_at(const karst_gaps *gaps, int32_t x, int32_t z) {
    const karst_region extent = gaps->extent;
    const bool within = x >= extent.x && z >= extent.z && x < extent.x + extent.width && z < extent.z + extent.depth;
    return within ? gaps->squares[(size_t)(z - extent.z) * (size_t)extent.width + (size_t)(x - extent.x)] : NULL;
}

/** Finds the gaps over some cells of the window again, and lets the daylight settle. False when memory runs out. */
bool karst_gaps_update(karst_gaps *gaps, const karst_terrain *terrain, const karst_drawn_blocks *blocks,
                       karst_region window, karst_region cells, const karst_host *host);
void karst_gaps_release(karst_gaps *gaps, const karst_host *host);

/** From some squares that have changed, until it settles. `cell_metres` is local. */
void karst_gaps_spread_daylight(const karst_gaps *gaps, karst_region changed, double cell_metres);

/** Takes room for the new squares, or with `anew` for all. */
void karst_gaps_place(karst_gaps *gaps, karst_cave_pool *pool, bool anew);
bool karst_gaps_write(karst_gaps *gaps, const karst_cave_pool *pool);

#endif
