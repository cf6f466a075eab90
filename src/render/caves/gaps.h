/**
 * The air over each cell near caves, as gaps between a floor and a roof, and the daylight that reaches each gap.
 * gaps.wgsl reads them to light whatever stands there: walls, ground, plants or water.
 *
 * The shader finds a square in two steps. A table, which wraps around, has the first word of each resident chunk's
 * directory, and that directory has the first word of each square. A word of 0 means that there is none.
 */
#ifndef KARST_RENDER_CAVES_GAPS_H
#define KARST_RENDER_CAVES_GAPS_H

#include "render/caves/chunk.h"

enum {
    SQUARE_SIDE = 1 << SQUARE_SHIFT,
    SQUARE_CELLS = SQUARE_SIDE * SQUARE_SIDE,
    MOST_GAPS = 8,
    GAP_TABLE_SIDE = CAVE_WINDOW_CHUNKS
};

/** A local height below any terrain, for a floor or a top that is not there. */
#define NO_FLOOR (-2e9F)

/** One that is not in use has its roof at its floor. */
typedef struct karst_gap {
    float floor, roof, daylight;
} karst_gap;

typedef struct karst_gap_square {
    karst_heap_range range;
    int32_t sweeps_left; /**< The most that may still be spent on its daylight; 0 once that has settled. */
    bool needs_upload;
    /* The GPU has a copy of the rest. */
    uint32_t gap_count;                           /**< Of each cell. */
    float tops[SQUARE_SIDE + 2][SQUARE_SIDE + 2]; /**< Where the open air starts, also over one more cell all round. */
    karst_gap gaps[];                             /**< Cell by cell, from the highest. */
} karst_gap_square;

/** A square's index in its chunk. */
static inline uint32_t square_in_chunk(int32_t square_x, int32_t square_z) {
    return (uint32_t)(square_z % CHUNK_SQUARES_A_SIDE * CHUNK_SQUARES_A_SIDE + square_x % CHUNK_SQUARES_A_SIDE);
}

/** The size of the GPU's copy. */
static inline size_t gap_square_words(const karst_gap_square *square) {
    return 1 + (sizeof square->tops + sizeof(karst_gap) * SQUARE_CELLS * square->gap_count) / 4;
}

/**
 * Finds the gaps in the stale cells of a chunk, and gives the squares their place on the GPU, to which
 * karst_gaps_spread_daylight() writes them. Returns false when there is no room; a later call carries on from there.
 */
bool karst_gaps_rebuild(karst_cave_chunk *chunk, karst_heap *storage, uint32_t table_word,
                        const karst_terrain *terrain);
void karst_gaps_evict(karst_cave_chunk *chunk, karst_heap *storage, uint32_t table_word);

/** Marks the daylight in and around some cells as needing to settle again. */
void karst_gaps_unsettle(const karst_cave_chunks *chunks, karst_region cells);
bool karst_gaps_are_settled(const karst_cave_chunks *chunks);

/** Lets the daylight settle, and uploads the squares that changed. With `gradual` it may leave some for later. */
void karst_gaps_spread_daylight(const karst_cave_chunks *chunks, karst_heap *storage, const karst_terrain *terrain,
                                bool gradual);

#endif
