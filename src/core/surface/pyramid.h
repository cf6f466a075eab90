/**
 * The tiles of a world that are in memory, and what stands in for those that are not.
 *
 * A page of level n has every 2^n-th sample, and is in memory only while its parent is. Where level 0 is absent, the
 * field's samples are interpolated from the finest page there, so that every query works on one grid.
 */
#ifndef KARST_CORE_SURFACE_PYRAMID_H
#define KARST_CORE_SURFACE_PYRAMID_H

#include "core/surface/field.h"

/** In a page of heights, the tree's levels 3 and 4 hold the ranges of the full-detail ground beneath. */
struct karst_page {
    karst_page *finer[4]; /**< South-west, south-east, north-west, north-east; NULL when absent. */
    int32_t level, x, z;
    karst_tile *tile; /**< In the pyramid of heights. */
    uint8_t *texels;  /**< In that of weights; NULL where they are all the fallback layer. */
};

/** Cells or texels of level 0 along a page. */
static inline int32_t page_span(int32_t level) {
    return TILE_CELLS << level;
}

/** Which of a page's four children lies over a cell or texel. */
static inline int32_t page_quarter(const karst_page *page, int32_t x, int32_t z) {
    const int32_t shift = TILE_SHIFT + page->level - 1;
    return (z >> shift & 1) * 2 + (x >> shift & 1);
}

/** The finest page over a cell or texel, but none finer than `level`. */
static inline const karst_page *pyramid_find(const karst_page *page, int32_t x, int32_t z, int32_t level) {
    while (page->level > level && page->finer[page_quarter(page, x, z)]) {
        page = page->finer[page_quarter(page, x, z)];
    }
    return page;
}

/**
 * As karst_pyramid_corner(), for `side` samples each way. Unless it is NULL, `coarse` stands in for the corner of the
 * page's own cell there, and has as many around it.
 */
const float *karst_pyramid_interpolate(const karst_field *field, const float *coarse, int32_t cell_x, int32_t cell_z,
                                       int32_t side, karst_window *spare);

/** As tree_node(), for any node but those of a tile that is in memory. */
const karst_tree_node *karst_pyramid_node(const karst_field *field, int32_t level, int32_t x, int32_t z,
                                          karst_tree_node *spare);

/** Reads from 1 to `count` samples of a row, `step` apart from the sample (x, z), and returns how many. */
int32_t karst_pyramid_read(const karst_field *field, int32_t x, int32_t z, int32_t step, int32_t count, float *heights);

#endif
