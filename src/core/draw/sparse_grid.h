/** Items at some of the places of a grid of any size, found by binary search. An item never moves in memory. */
#ifndef KARST_CORE_DRAW_SPARSE_GRID_H
#define KARST_CORE_DRAW_SPARSE_GRID_H

#include "karst/host.h"

/** Start from all zero. */
typedef struct karst_sparse_grid {
    struct karst_grid_entry {
        int32_t x, z;
        void *item;
    } * entries; /**< By Z, then X. */
    size_t count, capacity;
} karst_sparse_grid;

/** NULL where there is no item. */
void *karst_sparse_grid_find(const karst_sparse_grid *grid, int32_t x, int32_t z);

/** Allocates a zeroed item at a place that has none. NULL when memory runs out. */
void *karst_sparse_grid_add(karst_sparse_grid *grid, const karst_host *host, int32_t x, int32_t z, size_t item_size);

/** Releases the item at a place that has one. */
void karst_sparse_grid_remove(karst_sparse_grid *grid, const karst_host *host, int32_t x, int32_t z);

/** Releases every item, and leaves the grid all zero. */
void karst_sparse_grid_clear(karst_sparse_grid *grid, const karst_host *host);

/** Start from `{.region}`. Items may be added and removed along the way. */
typedef struct karst_grid_iterator {
    karst_region region;
    int32_t column, row; /**< The next place to look at, from the region's corner. */
} karst_grid_iterator;

/** The next item in the region, row by row, or NULL after the last. */
void *karst_sparse_grid_next(const karst_sparse_grid *grid, karst_grid_iterator *iterator);

#endif
