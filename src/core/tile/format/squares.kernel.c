/** Measuring the samples of one square. Results are kept for each column, so that no comparison waits for another. */
#include "core/tile/format/squares.h"

enum { SQUARE_SIDE = 1 << SQUARE_SHIFT, COARSE_CELLS = SQUARE_SIDE / 2 };

/** Where an odd sample of a page lies in its cell of the next level. The terrain's last cell may be narrower. */
static double fraction_in_parent(int32_t page_index, int32_t level, int32_t sample, int32_t cells) {
    const int32_t start = page_index * page_span(level) + ((sample & ~1) << level);
    const int32_t width = clamp_int(cells - start, 1, 2 << level);
    return (double)min_int(1 << level, width) / width;
}

/** A row of samples, sorted by where they lie in the cells of the next level. */
typedef struct coarse_row {
    float west[COARSE_CELLS], middle[COARSE_CELLS], east[COARSE_CELLS];
} coarse_row;

static void sort_row(const float *restrict samples, coarse_row *restrict row) {
    // A compiler vectorises only a loop that takes both of each pair.
    KARST_LANE_LOOP
    for (ptrdiff_t i = 0; i < COARSE_CELLS; i++) {
        row->west[i] = samples[2 * i];
        row->middle[i] = samples[2 * i + 1];
    }
    KARST_LANE_LOOP
    for (ptrdiff_t i = 0; i < COARSE_CELLS; i++) {
        row->middle[i] = samples[2 * i + 1];
        row->east[i] = samples[2 * i + 2];
    }
}

double KARST_KERNEL(karst_square_error)(const karst_terrain_info *info, const karst_page *page, int32_t square) {
    const int32_t west = square % SQUARES_A_SIDE * SQUARE_SIDE;
    const int32_t south = square / SQUARES_A_SIDE * SQUARE_SIDE;
    double across[COARSE_CELLS], up[COARSE_CELLS];
    KARST_LANE_LOOP
    for (int32_t i = 0; i < COARSE_CELLS; i++) {
        across[i] = fraction_in_parent(page->x, page->level, west + 2 * i, info->samples_x - 1);
        up[i] = fraction_in_parent(page->z, page->level, south + 2 * i, info->samples_z - 1);
    }
    coarse_row rows[SQUARE_SIDE + 1];
    for (int32_t z = 0; z <= SQUARE_SIDE; z++) {
        sort_row(tile_sample(page->tile, west, south + z), &rows[z]);
    }
    double errors[COARSE_CELLS] = {0};
    for (ptrdiff_t z = 0; z < COARSE_CELLS; z++) {
        const coarse_row *near = &rows[2 * z], *middle = near + 1, *far = near + 2;
        KARST_LANE_LOOP
        for (int32_t i = 0; i < COARSE_CELLS; i++) {
            const double u = across[i], v = up[z];
            const float south_west = near->west[i], south_east = near->east[i];
            const float north_west = far->west[i], north_east = far->east[i];
            const double centre =
                u + v > 1 ? north_east + (north_west - north_east) * (1 - u) + (south_east - north_east) * (1 - v)
                          : south_west + (south_east - south_west) * u + (north_west - south_west) * v;
            const double along_x = max_double(fabs(near->middle[i] - mix(south_west, south_east, u)),
                                              fabs(far->middle[i] - mix(north_west, north_east, u)));
            const double along_z = max_double(fabs(middle->west[i] - mix(south_west, north_west, v)),
                                              fabs(middle->east[i] - mix(south_east, north_east, v)));
            errors[i] =
                max_double(errors[i], max_double(max_double(along_x, along_z), fabs(middle->middle[i] - centre)));
        }
    }
    for (int32_t i = 1; i < COARSE_CELLS; i++) {
        errors[0] = max_double(errors[0], errors[i]);
    }
    return errors[0];
}

karst_range KARST_KERNEL(karst_square_own_range)(const karst_tile *tile, int32_t square) {
    const float *row = tile_sample(tile, square % SQUARES_A_SIDE * SQUARE_SIDE, square / SQUARES_A_SIDE * SQUARE_SIDE);
    float lows[SQUARE_SIDE], highs[SQUARE_SIDE];
    memcpy(lows, row, sizeof lows);
    memcpy(highs, row, sizeof highs);
    for (int32_t z = 0; z <= SQUARE_SIDE; z++, row += TILE_PITCH) {
        KARST_LANE_LOOP
        for (int32_t x = 0; x < SQUARE_SIDE; x++) {
            lows[x] = min_float(lows[x], min_float(row[x], row[x + 1]));
            highs[x] = max_float(highs[x], max_float(row[x], row[x + 1]));
        }
    }
    for (int32_t x = 1; x < SQUARE_SIDE; x++) {
        lows[0] = min_float(lows[0], lows[x]);
        highs[0] = max_float(highs[0], highs[x]);
    }
    return (karst_range){lows[0], highs[0]};
}
