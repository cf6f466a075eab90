#include "core/surface/tree.h"

enum { NODE_CELLS = 16, NODES_A_ROW = TILE_CELLS / NODE_CELLS };

/** Fits one row of leaves, four cells deep, in the nodes from `first` to before `end`. */
static void fit_leaf_row(karst_tile *tile, int32_t leaf_z, int32_t first, int32_t end) {
    float column_low[TILE_CELLS + 1] = {0};
    float column_high[TILE_CELLS + 1] = {0};
    const float *restrict row = tile_sample(tile, first * NODE_CELLS, leaf_z * 4);
    const int32_t leaves = (end - first) * 4;
    for (int32_t x = 0; x <= leaves * 4; x++) {
        const float a = row[x];
        const float b = row[x + TILE_PITCH];
        const float c = row[x + 2 * TILE_PITCH];
        const float d = row[x + 3 * TILE_PITCH];
        const float e = row[x + 4 * TILE_PITCH];
        column_low[x] = min_float(min_float(min_float(a, b), min_float(c, d)), e);
        column_high[x] = max_float(max_float(max_float(a, b), max_float(c, d)), e);
    }
    karst_tree_node *nodes = &tile->nodes[tile_node_index(2, first, leaf_z / 4)];
    for (int32_t leaf = 0; leaf < leaves; leaf++) {
        const float *low = column_low + leaf * 4;
        const float *high = column_high + leaf * 4;
        const int32_t slot = (leaf_z & 3) * 4 + (leaf & 3);
        nodes[leaf / 4].low[slot] = min_float(min_float(min_float(low[0], low[1]), min_float(low[2], low[3])), low[4]);
        nodes[leaf / 4].high[slot] =
            max_float(max_float(max_float(high[0], high[1]), max_float(high[2], high[3])), high[4]);
    }
}

void KARST_KERNEL(karst_tree_fit_tile)(karst_tile *tile, karst_region cells) {
    karst_region nodes = region_coarsen(cells, 4);
    for (int32_t leaf_z = nodes.z * 4; leaf_z < (nodes.z + nodes.depth) * 4; leaf_z++) {
        fit_leaf_row(tile, leaf_z, nodes.x, nodes.x + nodes.width);
    }
    for (int32_t level = 2; level < TREE_TILE_LEVEL; level++, nodes = region_coarsen(nodes, 2)) {
        for (int32_t z = nodes.z; z < nodes.z + nodes.depth; z++) {
            for (int32_t x = nodes.x; x < nodes.x + nodes.width; x++) {
                tree_fit_child(&tile->nodes[tile_node_index(level + 1, x / 4, z / 4)], x, z,
                               &tile->nodes[tile_node_index(level, x, z)]);
            }
        }
    }
}
