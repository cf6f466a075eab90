/** The min/max tree over a field. It only culls: every answer is worked out from the heights themselves. */
#ifndef KARST_CORE_SURFACE_TREE_H
#define KARST_CORE_SURFACE_TREE_H

#include "core/base/kernel.h"
#include "core/surface/pyramid.h"

/** Cells along a node of this level. */
static inline int32_t tree_span(int32_t level) {
    return 1 << (2 * level);
}

/** How a tile keeps each level: after so many nodes, in rows of so many. Both are 0 for the levels above the tiles. */
static const struct {
    int32_t nodes_above, columns;
} TILE_LEVELS[TREE_MAX_LEVEL + 1] = {[2] = {17, 16}, [3] = {1, 4}, [4] = {0, 1}};

/** Where a tile keeps a node, from the node's indices in its level. Only their low bits count. */
static inline int32_t tile_node_index(int32_t level, int32_t x, int32_t z) {
    const int32_t columns = TILE_LEVELS[level].columns;
    return TILE_LEVELS[level].nodes_above + (z & (columns - 1)) * columns + (x & (columns - 1));
}

/** The node over a cell, at a level above TREE_LEAF_LEVEL. NULL where a world does not store it. */
static inline karst_tree_node *tree_held_node(const karst_field *field, int32_t level, int32_t cell_x, int32_t cell_z) {
    const int32_t x = cell_x >> (2 * level);
    const int32_t z = cell_z >> (2 * level);
    if (level > TREE_TILE_LEVEL) {
        return field->upper[level] ? field->upper[level] + (z * field->upper_columns[level] + x) : NULL;
    }
    karst_tile *tile = field_tile_of(field, cell_x, cell_z);
    return tile ? tile->nodes + tile_node_index(level, x, z) : NULL;
}

/** A node of a whole field, by its indices in its level. */
static inline karst_tree_node *tree_stored_node(const karst_field *field, int32_t level, int32_t x, int32_t z) {
    return tree_held_node(field, level, x << (2 * level), z << (2 * level));
}

/** The same for any field. A world may work the node out in `spare`, which needs no initial value. */
static inline const karst_tree_node *tree_node(const karst_field *field, int32_t level, int32_t x, int32_t z,
                                               karst_tree_node *spare) {
    const karst_tree_node *node = tree_stored_node(field, level, x, z);
    return node ? node : karst_pyramid_node(field, level, x, z, spare);
}

/** A region of cells whose corners include all these samples, which are in the field. */
static inline karst_region tree_cells_for(const karst_field *field, karst_region samples) {
    return (karst_region){min_int(samples.x, field->cells_x - 1), min_int(samples.z, field->cells_z - 1),
                          max_int(samples.width - 1, 1), max_int(samples.depth - 1, 1)};
}

/** The level of the smallest node above the leaves that holds some cells. */
static inline int32_t tree_level_over(karst_region cells) {
    int32_t level = TREE_LEAF_LEVEL + 1;
    while (region_area(region_coarsen(cells, 2 * level)) > 1) {
        level++;
    }
    return level;
}

/** Records the range of `child`, node (x, z) of its level, in its parent. */
static inline void tree_fit_child(karst_tree_node *parent, int32_t x, int32_t z, const karst_tree_node *child) {
    float low[4];
    float high[4];
    for (int i = 0; i < 4; i++) {
        low[i] =
            min_float(min_float(child->low[i], child->low[i + 4]), min_float(child->low[i + 8], child->low[i + 12]));
        high[i] = max_float(max_float(child->high[i], child->high[i + 4]),
                            max_float(child->high[i + 8], child->high[i + 12]));
    }
    const int32_t slot = (z & 3) * 4 + (x & 3);
    parent->low[slot] = min_float(min_float(low[0], low[1]), min_float(low[2], low[3]));
    parent->high[slot] = max_float(max_float(high[0], high[1]), max_float(high[2], high[3]));
}

/** Fits a tile's nodes to its heights, over cells counted from the tile's corner. */
typedef void karst_tree_fit_tile_fn(karst_tile *tile, karst_region cells);
KARST_DECLARE_KERNEL(karst_tree_fit_tile);

/** Fits the levels above the tiles, over a region of cells. */
void karst_tree_fit_upper(karst_field *field, karst_region cells);

/** Fits a tile's nodes to samples that karst_tile_write() has changed. */
void karst_tree_refit_tile(karst_tile *tile, int32_t tile_x, int32_t tile_z, karst_region grid, karst_region samples,
                           const karst_host *host);

/** Of a non-empty region within the field. */
karst_range karst_tree_range(const karst_field *field, karst_region samples);

#endif
