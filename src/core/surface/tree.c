#include "core/surface/tree.h"

void karst_tree_fit_upper(karst_field *field, karst_region cells) {
    karst_region nodes = region_coarsen(cells, TILE_SHIFT);
    for (int32_t level = TREE_TILE_LEVEL; level < field->root_level; level++, nodes = region_coarsen(nodes, 2)) {
        for (int32_t z = nodes.z; z < nodes.z + nodes.depth; z++) {
            for (int32_t x = nodes.x; x < nodes.x + nodes.width; x++) {
                tree_fit_child(tree_stored_node(field, level + 1, x / 4, z / 4), x, z,
                               tree_stored_node(field, level, x, z));
            }
        }
    }
}

void karst_tree_refit_tile(karst_tile *tile, int32_t tile_x, int32_t tile_z, karst_region grid, karst_region samples,
                           const karst_host *host) {
    // The cells that have one of the samples as a corner, and the copies of the edge that fill out the last tiles.
    const int32_t x = samples.x - tile_x * TILE_CELLS;
    const int32_t z = samples.z - tile_z * TILE_CELLS;
    const karst_region cells = region_intersect(
        region_between(x - 1, z - 1, samples.x + samples.width == grid.width ? TILE_CELLS : x + samples.width,
                       samples.z + samples.depth == grid.depth ? TILE_CELLS : z + samples.depth),
        (karst_region){0, 0, TILE_CELLS, TILE_CELLS});
    if (!region_is_empty(samples) && !region_is_empty(cells)) {
        KARST_PICK_KERNEL(host, karst_tree_fit_tile)(tile, cells);
    }
}

typedef struct range_search {
    const karst_field *field;
    karst_region samples;
    karst_region cells; /**< Enough to have every one of the samples as a corner. */
    float low, high;
} range_search;

static void search_leaf(range_search *search, karst_region leaf_samples) {
    const karst_region part = region_intersect(leaf_samples, search->samples);
    karst_window spare;
    const float *row = field_corner(search->field, leaf_samples.x, leaf_samples.z, &spare) +
                       (ptrdiff_t)(part.z - leaf_samples.z) * TILE_PITCH + (part.x - leaf_samples.x);
    for (int32_t z = 0; z < part.depth; z++) {
        for (int32_t x = 0; x < part.width; x++) {
            search->low = min_float(search->low, row[z * TILE_PITCH + x]);
            search->high = max_float(search->high, row[z * TILE_PITCH + x]);
        }
    }
}

static void search_node(range_search *search, int32_t level, int32_t node_x, int32_t node_z) {
    karst_tree_node spare;
    const karst_tree_node *node = tree_node(search->field, level, node_x, node_z, &spare);
    const int32_t span = tree_span(level - 1);
    const karst_region children =
        region_intersect(region_coarsen(search->cells, 2 * (level - 1)), (karst_region){node_x * 4, node_z * 4, 4, 4});
    for (int32_t z = children.z; z < children.z + children.depth; z++) {
        for (int32_t x = children.x; x < children.x + children.width; x++) {
            const int32_t slot = (z & 3) * 4 + (x & 3);
            if (node->low[slot] >= search->low && node->high[slot] <= search->high) {
                continue;
            }
            const karst_region child =
                region_intersect((karst_region){x * span, z * span, span + 1, span + 1}, field_samples(search->field));
            if (region_holds(search->samples, child)) {
                search->low = min_float(search->low, node->low[slot]);
                search->high = max_float(search->high, node->high[slot]);
            } else if (level - 1 == TREE_LEAF_LEVEL) {
                search_leaf(search, child);
            } else {
                search_node(search, level - 1, x, z);
            }
        }
    }
}

karst_range karst_tree_range(const karst_field *field, karst_region samples) {
    range_search search = {.field = field, .samples = samples, .low = INFINITY, .high = -INFINITY};
    search.cells = tree_cells_for(field, samples);
    const int32_t level = tree_level_over(search.cells);
    search_node(&search, level, search.cells.x >> (2 * level), search.cells.z >> (2 * level));
    return (karst_range){search.low, search.high};
}
