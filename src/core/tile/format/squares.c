#include "core/tile/format/squares.h"

#include "core/surface/tree.h"

static int32_t node_of_square(int32_t square) {
    return tile_node_index(3, square % SQUARES_A_SIDE / 4, square / SQUARES_A_SIDE / 4);
}

static int32_t slot_of_square(int32_t square) {
    return square / SQUARES_A_SIDE % 4 * 4 + square % 4;
}

karst_range karst_square_range(const karst_tile *tile, int32_t square) {
    const karst_tree_node *node = &tile->nodes[node_of_square(square)];
    return (karst_range){node->low[slot_of_square(square)], node->high[slot_of_square(square)]};
}

void karst_squares_read(const karst_tile *tile, karst_range ranges[TILE_SQUARES]) {
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        ranges[square] = karst_square_range(tile, square);
    }
}

void karst_squares_write(const karst_terrain_info *info, const karst_page *page,
                         const karst_range ranges[TILE_SQUARES]) {
    karst_tree_node *nodes = page->tile->nodes;
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        const bool is_beyond = region_is_empty(square_region(info, page, square));
        nodes[node_of_square(square)].low[slot_of_square(square)] = is_beyond ? INFINITY : (float)ranges[square].low;
        nodes[node_of_square(square)].high[slot_of_square(square)] = is_beyond ? -INFINITY : (float)ranges[square].high;
    }
    for (int32_t i = 0; i < 16; i++) {
        tree_fit_child(&nodes[0], i % 4, i / 4, &nodes[tile_node_index(3, i % 4, i / 4)]);
    }
}

void karst_squares_widen(const karst_terrain_info *info, const karst_page *page,
                         const karst_range ranges[TILE_SQUARES]) {
    karst_range wider[TILE_SQUARES];
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        wider[square] = range_union(ranges[square], karst_square_range(page->tile, square));
    }
    karst_squares_write(info, page, wider);
}

void karst_squares_estimate(const karst_terrain_info *info, karst_world_tile *tile, const karst_host *host) {
    karst_square_error_fn *measure_square = KARST_PICK_KERNEL(host, karst_square_error);
    // Where each finer level adds half as much as the one before, all of them add up to what this one added.
    karst_range ranges[TILE_SQUARES];
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        tile->errors[square] = (float)measure_square(info, &tile->page, square);
    }
    karst_squares_read(tile->page.tile, ranges);
    karst_squares_write(info, &tile->page, ranges);
}

static karst_region squares_over(const karst_terrain_info *info, const karst_world_tile *within, int32_t level,
                                 karst_region cells) {
    return region_coarsen(region_intersect(cells, place_region(info, place_of_tile(within))), SQUARE_SHIFT + level);
}

void karst_squares_lift(const karst_terrain_info *info, const karst_world_tile *child, karst_world_tile *parent,
                        karst_region cells, const karst_host *host) {
    karst_square_error_fn *measure_square = KARST_PICK_KERNEL(host, karst_square_error);
    karst_square_own_range_fn *own_range = KARST_PICK_KERNEL(host, karst_square_own_range);
    const karst_region squares = squares_over(info, child, parent->page.level, cells);
    karst_range ranges[TILE_SQUARES];
    karst_squares_read(parent->page.tile, ranges);
    for (int32_t i = 0; i < squares.width * squares.depth; i++) {
        const int32_t x = squares.x + i % squares.width;
        const int32_t z = squares.z + i / squares.width;
        const int32_t above = square_index(x, z);
        ranges[above] = own_range(parent->page.tile, above);
        parent->errors[above] = 0;
        for (int32_t quarter = 0; quarter < 4; quarter++) {
            const int32_t square = square_index(2 * x + quarter % 2, 2 * z + quarter / 2);
            if (!region_is_empty(square_region(info, &child->page, square))) {
                const double error = child->errors[square] + measure_square(info, &child->page, square);
                ranges[above] = range_union(ranges[above], karst_square_range(child->page.tile, square));
                parent->errors[above] = max_float(parent->errors[above], (float)error);
                parent->marks[above] |= square_marks(child, square);
            }
        }
    }
    karst_squares_write(info, &parent->page, ranges);
}

void karst_squares_mark(const karst_terrain_info *info, karst_world_tile *tile, karst_region cells, karst_mark mark) {
    const karst_region squares = squares_over(info, tile, tile->page.level, cells);
    for (int32_t z = squares.z; z < squares.z + squares.depth; z++) {
        for (int32_t x = squares.x; x < squares.x + squares.width; x++) {
            tile->marks[square_index(x, z)] |= (uint8_t)mark;
        }
    }
}
