#include "core/draw/node_error.h"

#include "core/draw/patch.h"
#include "karst/maps.h"

enum { MOST_PARTS = 1 << MEASURED_LEVELS, MOST_COLUMNS = MOST_PARTS * PATCH_CELLS + 1 };

/** One row of a patch's cells, each divided into `parts` by `parts`. It is laid out by column, so loops vectorise. */
typedef struct cell_row {
    int32_t parts, columns;
    float heights[(MOST_PARTS + 1) * MOST_COLUMNS];
    float u[MOST_COLUMNS], v[MOST_PARTS + 1]; /**< How far through its cell each column and row lies. */
    float errors[MOST_COLUMNS], lows[MOST_COLUMNS], highs[MOST_COLUMNS]; /**< Over the rows so far; `lows` by block. */
} cell_row;

/** For a cell of `parts` steps, of which the terrain's edge may leave only `room` samples. */
static void find_fractions(int32_t parts, int32_t step, int32_t room, float *fractions) {
    room = min_int(room, parts * step);
    for (int32_t i = 0; i <= parts; i++) {
        fractions[i] = (float)min_int(i * step, room) / (float)room;
    }
}

static void measure_row(cell_row *row) {
    const int32_t parts = row->parts, columns = row->columns;
    float base[MOST_COLUMNS], east_rise[MOST_COLUMNS], north_rise[MOST_COLUMNS], twist[MOST_COLUMNS];
    for (int32_t x = 0; x < columns; x++) {
        const float *south = row->heights + (min_int(x, columns - 2) & -parts);
        const float *north = south + parts * columns;
        base[x] = south[0];
        east_rise[x] = south[parts] - south[0];
        north_rise[x] = north[0] - south[0];
        twist[x] = north[parts] - north[0] - east_rise[x];
    }
    for (int32_t z = 0; z <= parts; z++) {
        const float *heights = row->heights + z * columns;
        const float v = row->v[z];
        for (int32_t x = 0; x < columns; x++) {
            const float u = row->u[x], past_diagonal = u + v - 1;
            const float drawn =
                u * east_rise[x] + v * north_rise[x] + 0.5F * (past_diagonal + fabsf(past_diagonal)) * twist[x];
            row->errors[x] = max_float(row->errors[x], fabsf(heights[x] - base[x] - drawn));
            row->lows[x] = min_float(row->lows[x], heights[x]);
            row->highs[x] = max_float(row->highs[x], heights[x]);
        }
    }
}

enum { BLOCK_CELLS = PATCH_CELLS / NODE_BLOCKS };

/** Ends a row of blocks, of which the first `whole` lie on the terrain. */
static void finish_blocks(cell_row *row, int32_t whole, float *block_lows, float *low) {
    for (int32_t block = 0; block < whole; block++) {
        const float *lows = row->lows + block * BLOCK_CELLS * row->parts;
        block_lows[block] = lows[0];
        for (int32_t x = 1; x <= BLOCK_CELLS * row->parts; x++) {
            block_lows[block] = min_float(block_lows[block], lows[x]);
        }
    }
    for (int32_t x = 0; x < row->columns; x++) {
        *low = min_float(*low, row->lows[x]);
        row->lows[x] = INFINITY;
    }
}

static bool has_holes(const karst_terrain *terrain, karst_region cells, int32_t step) {
    uint8_t holes[MOST_COLUMNS];
    for (int32_t z = 0; z < cells.depth && karst_terrain_get_info(terrain)->hole_count > 0; z += step) {
        karst_read_holes(terrain, (karst_region){cells.x, cells.z + z, cells.width, 1}, step, holes);
        if (memchr(holes, 255, (size_t)divide_up(cells.width, step))) {
            return true;
        }
    }
    return false;
}

karst_node_error karst_measure_node(const karst_terrain *terrain, karst_region cells, int32_t level) {
    const int32_t cell = 1 << level;
    const int32_t step = 1 << clamp_int(resident_levels(terrain, cells).heights, level - MEASURED_LEVELS, level);
    cell_row row;
    row.parts = cell / step;
    row.columns = divide_up(cells.width, cell) * row.parts + 1;
    for (int32_t x = 0; x < cells.width; x += cell) {
        find_fractions(row.parts, step, cells.width - x, row.u + x / step);
    }
    for (int32_t x = 0; x < MOST_COLUMNS; x++) {
        row.errors[x] = 0;
        row.lows[x] = INFINITY;
        row.highs[x] = -INFINITY;
    }
    karst_node_error result = {.low = INFINITY, .high = -INFINITY, .has_holes = has_holes(terrain, cells, step)};
    for (int i = 0; i < NODE_BLOCKS * NODE_BLOCKS; i++) {
        result.block_lows[i / NODE_BLOCKS][i % NODE_BLOCKS] = -INFINITY;
    }
    const int32_t block = BLOCK_CELLS * cell;
    for (int32_t z = 0; z < cells.depth; z += cell) {
        karst_read_heights(terrain, (karst_region){cells.x, cells.z + z, row.columns * step, cell + 1}, step,
                           row.heights);
        find_fractions(row.parts, step, cells.depth - z, row.v);
        measure_row(&row);
        if ((z + cell) % block == 0 || z + cell >= cells.depth) {
            const bool is_whole = z / block < cells.depth / block;
            finish_blocks(&row, is_whole ? cells.width / block : 0, result.block_lows[z / block], &result.low);
        }
    }
    for (int32_t x = 0; x < row.columns; x++) {
        result.error = max_float(result.error, row.errors[x]);
        result.high = max_float(result.high, row.highs[x]);
    }
    return result;
}
