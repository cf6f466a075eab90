/**
 * The ground as the terrain was created, where edits have since changed the full-detail tiles that are in memory.
 * Scatter reads it, so that nothing springs up where a player has made the ground suit it.
 */
#ifndef KARST_CORE_SURFACE_UNPLAYED_H
#define KARST_CORE_SURFACE_UNPLAYED_H

#include "core/base/map.h"
#include "core/surface/pyramid.h"
#include "karst/terrain.h"

enum { SQUARE_SIDE = 1 << SQUARE_SHIFT, SQUARE_SAMPLES = SQUARE_SIDE + 3 };

/** Of 16 x 16 cells. */
typedef struct karst_unplayed_square {
    float samples[SQUARE_SAMPLES][SQUARE_SAMPLES]; /**< With an apron of one, as in a tile. */
    uint16_t holes[SQUARE_SIDE];
    karst_stack *stack; /**< NULL without caves. */
} karst_unplayed_square;

/** Where it has no square, the ground in memory is as it was created. */
typedef struct karst_unplayed {
    karst_map squares;
    karst_map texels; /**< 16 x 16 in each. */
    size_t bytes;
} karst_unplayed;

static inline uint64_t unplayed_key(int32_t x, int32_t z) {
    return (uint64_t)(z >> SQUARE_SHIFT) << 32 | (uint64_t)(x >> SQUARE_SHIFT);
}

static inline const karst_unplayed_square *unplayed_square(const karst_unplayed *unplayed, int32_t cell_x,
                                                           int32_t cell_z) {
    return unplayed->squares.count > 0 ? karst_map_get(&unplayed->squares, unplayed_key(cell_x, cell_z)) : NULL;
}

/** As field_corner(), for a cell of the square. */
const float *karst_unplayed_corner(const karst_unplayed_square *square, int32_t cell_x, int32_t cell_z,
                                   karst_window *window);

/** As weights_texel(). */
const uint8_t *karst_unplayed_texel(const karst_terrain *terrain, int32_t x, int32_t z);

/**
 * Copies the squares of a page of level 0 over some cells and some texels, but for those that it has already, and those
 * that are the same in `played`, which may be NULL. False when memory runs out.
 */
bool karst_unplayed_keep(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels,
                         const karst_page *played);

/** Frees those over some cells and some texels. */
void karst_unplayed_forget(karst_terrain *terrain, karst_region cells, karst_region texels);

/** Frees those of them that a page of level 0 has again, as after an undo. */
void karst_unplayed_prune(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels);

void karst_unplayed_release(karst_terrain *terrain);

static inline size_t unplayed_memory(const karst_unplayed *unplayed) {
    return unplayed->bytes + map_memory(&unplayed->squares) + map_memory(&unplayed->texels);
}

#endif
