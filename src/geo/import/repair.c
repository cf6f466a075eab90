/** Missing data and terraces. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

enum {
    LANES = 16,
    FILL_SWEEPS = 24,
    MOST_FILL_SWEEPS = 384,
    FILL_WORK = 1 << 26,
    WIDEST_TERRACE = 16,
    SMOOTHING_SWEEPS = 6
};

void karst_import_update_range(import_job *job, const height_grid *rows) {
    // In lanes, as a compiler may not reorder a minimum of floats by itself.
    float low[LANES], high[LANES];
    uint32_t missing[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    const size_t count = grid_area(rows);
    for (size_t start = 0; start < count; start += LANES) {
        const float *values = rows->values + start;
        const size_t lanes = count - start < LANES ? count - start : LANES;
        for (size_t lane = 0; lane < lanes; lane++) {
            low[lane] = min_float(values[lane], low[lane]);
            high[lane] = max_float(values[lane], high[lane]);
            missing[lane] += isnan(values[lane]) != 0;
        }
    }
    karst_range *heights = &job->result.heights;
    for (int lane = 0; lane < LANES; lane++) {
        *heights = (karst_range){min_double(low[lane], heights->low), max_double(high[lane], heights->high)};
        job->result.missing_count += missing[lane];
    }
}

/** Half the size: the mean of what is known in each block of four. Returns whether any block has nothing. */
static bool shrink(const height_grid *grid, const uint8_t *missing, const height_grid *coarse,
                   uint8_t *coarse_missing) {
    bool any_missing = false;
    for (int32_t y = 0; y < coarse->height; y++) {
        for (int32_t x = 0; x < coarse->width; x++, coarse_missing++) {
            float sum = 0, count = 0;
            for (int corner = 0; corner < 4; corner++) {
                const size_t at = (size_t)min_int(2 * y + corner / 2, grid->height - 1) * (size_t)grid->width +
                                  (size_t)min_int(2 * x + corner % 2, grid->width - 1);
                sum += missing[at] ? 0 : grid->values[at];
                count += (float)!missing[at];
            }
            grid_row(coarse, y)[x] = count > 0 ? sum / count : 0;
            *coarse_missing = count == 0;
            any_missing |= count == 0;
        }
    }
    return any_missing;
}

/** The column of the next missing sample in a row, from `x` on; the width when there is none. */
static int32_t next_missing(const height_grid *grid, const uint8_t *missing, int32_t x, int32_t y) {
    const uint8_t *row = missing + (size_t)y * (size_t)grid->width;
    const uint8_t *found = x < grid->width && row[x] ? row + x : memchr(row + x, 1, (size_t)(grid->width - x));
    return found ? (int32_t)(found - row) : grid->width;
}

static void enlarge(const height_grid *coarse, const height_grid *grid, const uint8_t *missing) {
    for (int32_t y = 0; y < grid->height; y++) {
        const float *near = grid_row(coarse, y / 2);
        const float *far = grid_row(coarse, clamp_int(y / 2 + (y % 2 ? 1 : -1), 0, coarse->height - 1));
        for (int32_t x = next_missing(grid, missing, 0, y); x < grid->width;
             x = next_missing(grid, missing, x + 1, y)) {
            const int32_t other = clamp_int(x / 2 + (x % 2 ? 1 : -1), 0, coarse->width - 1);
            grid_row(grid, y)[x] =
                (float)mix(mix(near[x / 2], near[other], 0.25), mix(far[x / 2], far[other], 0.25), 0.25);
        }
    }
}

static void relax(const height_grid *grid, const uint8_t *missing) {
    for (int32_t y = 0; y < grid->height; y++) {
        float *row = grid_row(grid, y);
        const float *above = grid_row(grid, max_int(y - 1, 0)),
                    *below = grid_row(grid, min_int(y + 1, grid->height - 1));
        for (int32_t x = next_missing(grid, missing, 0, y); x < grid->width;
             x = next_missing(grid, missing, x + 1, y)) {
            row[x] = (row[max_int(x - 1, 0)] + (above[x] + below[x] + row[min_int(x + 1, grid->width - 1)])) / 4;
        }
    }
}

/** Solved from coarse to fine. */
karst_status karst_import_fill(import_job *job, const height_grid *grid, const uint8_t *missing, const char *step) {
    height_grid coarse;
    KARST_TRY(karst_height_grid_allocate(job, &coarse, divide_up(grid->width, 2), divide_up(grid->height, 2)));
    uint8_t *coarse_missing = karst_allocate(&job->host, grid_area(&coarse), 1);
    karst_status status = coarse_missing ? KARST_OK : KARST_FAIL_MEMORY(job->error);
    if (status == KARST_OK && shrink(grid, missing, &coarse, coarse_missing)) {
        status = karst_import_fill(job, &coarse, coarse_missing, step);
    }
    if (status == KARST_OK) {
        enlarge(&coarse, grid, missing);
    }
    karst_release(&job->host, coarse.values);
    karst_release(&job->host, coarse_missing);
    // Small grids, and so the coarse levels of large ones, can afford to settle further.
    const int sweeps = clamp_int((int32_t)(FILL_WORK / grid_area(grid)), FILL_SWEEPS, MOST_FILL_SWEEPS);
    for (int sweep = 1; sweep <= sweeps && status == KARST_OK; sweep++) {
        relax(grid, missing);
        status = step ? karst_progress(&job->host, step, (double)sweep / sweeps, job->error) : KARST_OK;
    }
    return status;
}

/** Draws each sample to the mean of four others, within half a step of its own. The reach is even on both sides. */
static void smooth_once(const height_grid *grid, const height_grid *stepped, int32_t reach, float half_step) {
    for (int32_t y = 0; y < grid->height; y++) {
        const int32_t rows = min_int(reach, min_int(y, grid->height - 1 - y));
        const float *above = grid_row(grid, y - rows), *below = grid_row(grid, y + rows), *own = grid_row(stepped, y);
        float *row = grid_row(grid, y);
        for (int32_t x = 0; x < grid->width; x++) {
            const int32_t columns = min_int(reach, min_int(x, grid->width - 1 - x));
            const float mean = (row[x - columns] + (above[x] + below[x] + row[x + columns])) / 4;
            row[x] = min_float(max_float(mean, own[x] - half_step), own[x] + half_step);
        }
    }
}

static karst_status smooth_steps(import_job *job) {
    height_grid stepped;
    KARST_TRY(karst_height_grid_allocate(job, &stepped, job->grid.width, job->grid.height));
    memcpy(stepped.values, job->grid.values, grid_area(&stepped) * sizeof(float));
    karst_status status = KARST_OK;
    for (int32_t reach = WIDEST_TERRACE; reach > 0; reach /= 2) {
        for (int sweep = 0; sweep < SMOOTHING_SWEEPS && status == KARST_OK; sweep++) {
            smooth_once(&job->grid, &stepped, reach, (float)(job->step / 2));
            status = karst_progress(&job->host, "smoothing", 1.0 / reach, job->error);
        }
    }
    karst_release(&job->host, stepped.values);
    return status;
}

karst_status karst_import_repair(import_job *job) {
    const height_grid *grid = &job->grid;
    karst_import_result *result = &job->result;
    const char *path = job->source_count == 1 ? job->sources->path : NULL;
    if (result->missing_count == grid_area(grid)) {
        return IMPORT_FAIL(job, path, CODE_NO_RELIEF,
                           "there is no valid sample: all are missing data; take another "
                           "tile, or another part of this one");
    }
    if (result->heights.low == result->heights.high) {
        return IMPORT_FAIL(job, path, CODE_NO_RELIEF,
                           "the result is flat, with every height %g; take another tile or "
                           "part, or export the heights again with their full range",
                           result->heights.low);
    }
    if (!(result->heights.low >= -KARST_MAX_METRES && result->heights.high <= KARST_MAX_METRES)) {
        return IMPORT_FAIL(job, path, CODE_NOT_HEIGHTS,
                           "the heights run from %g to %g m, and the limit is 1e9; check "
                           "--height-scale and --byte-order",
                           result->heights.low, result->heights.high);
    }
    const uint64_t missing_count = result->missing_count;
    if (missing_count > 0) {
        job->missing = karst_allocate(&job->host, grid_area(grid), 1);
        if (!job->missing) {
            return KARST_FAIL_MEMORY(job->error);
        }
        for (size_t i = 0; i < grid_area(grid); i++) {
            job->missing[i] = (uint8_t)(isnan(grid->values[i]) != 0);
        }
        KARST_TRY(karst_import_fill(job, grid, job->missing, "filling"));
    }
    const bool smooths = job->desc.smooth_steps && isfinite(job->step);
    if (smooths) {
        KARST_TRY(smooth_steps(job));
    }
    if (smooths || missing_count > 0) {
        result->heights = (karst_range){INFINITY, -INFINITY};
        karst_import_update_range(job, grid);
    }
    return KARST_OK;
}
