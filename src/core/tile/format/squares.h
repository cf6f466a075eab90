/**
 * What a coarse tile knows of the full-detail ground beneath each of its squares: the range of its heights, which it
 * keeps in its own min/max tree, how far its triangles lie from them, and its marks.
 */
#ifndef KARST_CORE_TILE_FORMAT_SQUARES_H
#define KARST_CORE_TILE_FORMAT_SQUARES_H

#include "core/tile/format/tile.h"

karst_range karst_square_range(const karst_tile *tile, int32_t square);
void karst_squares_read(const karst_tile *tile, karst_range ranges[TILE_SQUARES]);

/** Sets the ranges. A square beyond the terrain stays empty, which is what keeps rays within the tables. */
void karst_squares_write(const karst_terrain_info *info, const karst_page *page,
                         const karst_range ranges[TILE_SQUARES]);

/** Widens them to hold these too. */
void karst_squares_widen(const karst_terrain_info *info, const karst_page *page,
                         const karst_range ranges[TILE_SQUARES]);

/** For a coarse tile that was built without the ground beneath it: takes its ranges and errors from its own samples. */
void karst_squares_estimate(const karst_terrain_info *info, karst_world_tile *tile, const karst_host *host);

/** Works a parent's squares over some cells of level 0 out again from its child's. */
void karst_squares_lift(const karst_terrain_info *info, const karst_world_tile *child, karst_world_tile *parent,
                        karst_region cells, const karst_host *host);

/** How far the triangles of the next coarser level lie from the samples of one square. */
typedef double karst_square_error_fn(const karst_terrain_info *info, const karst_page *page, int32_t square);
KARST_DECLARE_KERNEL(karst_square_error);

/** Of the tile's own samples, which stand in while the ground beneath is not in memory. */
typedef karst_range karst_square_own_range_fn(const karst_tile *tile, int32_t square);
KARST_DECLARE_KERNEL(karst_square_own_range);

/** Adds a karst_mark to a coarse tile's squares over some cells of level 0. */
void karst_squares_mark(const karst_terrain_info *info, karst_world_tile *tile, karst_region cells, karst_mark mark);

/** At full detail the stacks themselves say where caves are. */
static inline uint8_t square_marks(const karst_world_tile *tile, int32_t square) {
    const bool has_stack = tile_stack(tile->page.tile, square % SQUARES_A_SIDE, square / SQUARES_A_SIDE) != NULL;
    return tile->page.level > 0 ? tile->marks[square] : has_stack ? MARK_CAVES : 0;
}

#endif
