/**
 * The ground as the terrain was created, where edits have since changed the tiles that are in memory, of any level.
 * Scatter reads it, so that nothing springs up where a player has made the ground suit it. Cells, texels and regions
 * are those of the page's own level, unless a comment says otherwise. caves.h keeps the same of volumes.
 */
#ifndef KARST_CORE_SURFACE_UNEDITED_H
#define KARST_CORE_SURFACE_UNEDITED_H

#include "core/base/map.h"
#include "core/surface/pyramid.h"
#include "karst/terrain.h"

enum { SQUARE_SIDE = 1 << SQUARE_SHIFT, SQUARE_SAMPLES = SQUARE_SIDE + 3 };

/** Of 16 x 16 cells. */
typedef struct karst_unedited_square {
    float samples[SQUARE_SAMPLES][SQUARE_SAMPLES]; /**< With an apron of one, as in a tile. */
    uint16_t holes[SQUARE_SIDE];
    karst_stack *stack; /**< NULL without caves. */
} karst_unedited_square;

/** Where it has no square, the ground in memory is as it was created. */
typedef struct karst_unedited {
    karst_map squares;
    karst_map texels; /**< 16 x 16 in each. */
    size_t bytes;
} karst_unedited;

static inline uint64_t unedited_key(int32_t level, int32_t x, int32_t z) {
    return (uint64_t)level << 56 | (uint64_t)(z >> SQUARE_SHIFT) << 28 | (uint64_t)(x >> SQUARE_SHIFT);
}

/** What the surface has at one cell of level 0. */
typedef struct karst_ground_cell {
    const float *corner; /**< As field_corner() gives it. */
    const karst_stack *stack;
    bool is_hole;
} karst_ground_cell;

/** For a cell of level 0. False where it is as it was created. */
bool karst_unedited_cell(const karst_terrain *terrain, int32_t x, int32_t z, karst_window *spare,
                         karst_ground_cell *cell);

/** As weights_texel(), for a texel of level 0. */
const uint8_t *karst_unedited_texel(const karst_terrain *terrain, int32_t x, int32_t z);

/**
 * Copies the squares of a page over some cells and some texels, but for those that it has already, and those
 * that are the same in `edited`, which may be NULL. False when memory runs out.
 */
bool karst_unedited_keep(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels,
                         const karst_page *edited);

/** Frees those over some cells and some texels. */
void karst_unedited_forget(karst_terrain *terrain, int32_t level, karst_region cells, karst_region texels);

/** Frees the squares there that equal the page's again, as after an undo. */
void karst_unedited_prune(karst_terrain *terrain, const karst_page *page, karst_region cells, karst_region texels);

void karst_unedited_release(karst_terrain *terrain);

static inline size_t unedited_memory(const karst_unedited *unedited) {
    return unedited->bytes + map_memory(&unedited->squares) + map_memory(&unedited->texels);
}

#endif
