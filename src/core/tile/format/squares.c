#include "core/tile/format/squares.h"

#include "core/surface/tree.h"

enum { SQUARE_SIDE = 1 << SQUARE_SHIFT };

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

/** Where an odd sample of a page lies in its cell of the next level. The terrain's last cell may be narrower. */
static double fraction_in_parent(int32_t page_index, int32_t level, int32_t sample, int32_t cells) {
    const int32_t start = page_index * page_span(level) + ((sample & ~1) << level);
    const int32_t width = clamp_int(cells - start, 1, 2 << level);
    return (double)min_int(1 << level, width) / width;
}

/** How far the triangles of the next coarser level lie from the samples of one square. */
static double measure_square(const karst_terrain_info *info, const karst_page *page, int32_t square) {
    const int32_t west = square % SQUARES_A_SIDE * SQUARE_SIDE;
    const int32_t south = square / SQUARES_A_SIDE * SQUARE_SIDE;
    double across[SQUARE_SIDE / 2];
    for (int32_t i = 0; i < SQUARE_SIDE / 2; i++) {
        across[i] = fraction_in_parent(page->x, page->level, west + 2 * i, info->samples_x - 1);
    }
    double errors[SQUARE_SIDE / 2] = {0}; // One for each column, so that no comparison waits for the one before.
    for (int32_t z = south; z < south + SQUARE_SIDE; z += 2) {
        const double v = fraction_in_parent(page->z, page->level, z, info->samples_z - 1);
        for (int32_t i = 0; i < SQUARE_SIDE / 2; i++) {
            const float *near = tile_sample(page->tile, west + 2 * i, z);
            const float *middle = near + TILE_PITCH;
            const float *far = middle + TILE_PITCH;
            const double u = across[i];
            const double centre = u + v > 1 ? far[2] + (far[0] - far[2]) * (1 - u) + (near[2] - far[2]) * (1 - v)
                                            : near[0] + (near[2] - near[0]) * u + (far[0] - near[0]) * v;
            const double misses[] = {near[1] - mix(near[0], near[2], u), far[1] - mix(far[0], far[2], u),
                                     middle[0] - mix(near[0], far[0], v), middle[2] - mix(near[2], far[2], v),
                                     middle[1] - centre};
            for (int k = 0; k < 5; k++) {
                errors[i] = max_double(errors[i], fabs(misses[k]));
            }
        }
    }
    for (int32_t i = 1; i < SQUARE_SIDE / 2; i++) {
        errors[0] = max_double(errors[0], errors[i]);
    }
    return errors[0];
}

void karst_squares_estimate(const karst_terrain_info *info, karst_world_tile *tile) {
    // Where each finer level adds half as much as the one before, all of them add up to what this one added.
    karst_range ranges[TILE_SQUARES];
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        tile->errors[square] = (float)measure_square(info, &tile->page, square);
    }
    karst_squares_read(tile->page.tile, ranges);
    karst_squares_write(info, &tile->page, ranges);
}

/** Of the tile's own samples, which stand in while the ground beneath is not in memory. */
static karst_range own_range(const karst_tile *tile, int32_t square) {
    float low = INFINITY;
    float high = -INFINITY;
    for (int32_t z = 0; z <= SQUARE_SIDE; z++) {
        const float *row =
            tile_sample(tile, square % SQUARES_A_SIDE * SQUARE_SIDE, square / SQUARES_A_SIDE * SQUARE_SIDE + z);
        for (int32_t x = 0; x <= SQUARE_SIDE; x++) {
            low = min_float(low, row[x]);
            high = max_float(high, row[x]);
        }
    }
    return (karst_range){low, high};
}

static karst_region squares_over(const karst_terrain_info *info, const karst_world_tile *within, int32_t level,
                                 karst_region cells) {
    return region_coarsen(region_intersect(cells, place_region(info, place_of_tile(within))), SQUARE_SHIFT + level);
}

void karst_squares_lift(const karst_terrain_info *info, const karst_world_tile *child, karst_world_tile *parent,
                        karst_region cells) {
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
