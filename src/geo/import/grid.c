/** Reading the mosaic into the grid, a band of rows at a time, so that an input may be far larger than memory. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

enum { BAND_SAMPLES = 1 << 18, LARGEST_BAND = 1 << 25, OVERVIEW_SIDE = 4097 };

/** How an output sample is made along one axis: a tent, as wide as the coarser of the two spacings. */
typedef struct grid_tent {
    double centre, radius;
    int32_t first, last;
} grid_tent;

/** It narrows towards the edges, so that it stays centred, and corners and slopes keep their heights. */
static grid_tent tent_of(int32_t index, int32_t count, int32_t input_count) {
    const double end = input_count - 1, centre = end * index / (count - 1);
    const double radius = clamp_double(end / (count - 1), 1, 1 + min_double(centre, end - centre));
    return (grid_tent){centre, radius, max_int((int32_t)floor(centre - radius) + 1, 0),
                       min_int((int32_t)ceil(centre + radius) - 1, input_count - 1)};
}

static double tent_weight(const grid_tent *shape, int32_t input) {
    return 1 - fabs(input - shape->centre) / shape->radius;
}

static double tent_total(const grid_tent *shape) {
    double total = 0;
    for (int32_t input = shape->first; input <= shape->last; input++) {
        total += tent_weight(shape, input);
    }
    return total;
}

typedef struct tent_filter {
    grid_tent *columns;
    double *totals;       /**< Of each column's tent. */
    height_grid coverage; /**< The share of each output sample's tent that was not missing. */
    height_grid line;     /**< One input row at the output's width: its sums, and its coverage. */
    int32_t first_open;   /**< The first output row that still lacks input. */
} tent_filter;

static void add_row(import_job *job, tent_filter *filter, int32_t y, const float *input) {
    const height_grid *grid = &job->grid;
    float *sums = grid_row(&filter->line, 0), *shares = grid_row(&filter->line, 1);
    for (int32_t x = 0; x < grid->width; x++) {
        const grid_tent *shape = &filter->columns[x];
        double sum = 0, share = 0;
        for (int32_t i = shape->first; i <= shape->last; i++) {
            if (!isnan(input[i])) {
                sum += tent_weight(shape, i) * input[i];
                share += tent_weight(shape, i);
            }
        }
        sums[x] = (float)(sum / filter->totals[x]);
        shares[x] = (float)(share / filter->totals[x]);
    }
    for (int32_t row = filter->first_open; row < grid->height; row++) {
        const grid_tent shape = tent_of(row, grid->height, job->window.height);
        if (shape.first > y) {
            break;
        }
        const float weight = y <= shape.last ? (float)(tent_weight(&shape, y) / tent_total(&shape)) : 0;
        for (int32_t x = 0; x < grid->width; x++) {
            grid_row(grid, row)[x] += weight * sums[x];
            grid_row(&filter->coverage, row)[x] += weight * shares[x];
        }
        filter->first_open += row == filter->first_open && y >= shape.last;
    }
}

static void find_step(import_job *job, const height_grid *rows) {
    float least = (float)job->step;
    for (size_t i = 1; i < grid_area(rows); i++) {
        const float difference = fabsf(rows->values[i] - rows->values[i - 1]);
        least = difference > 0 && difference < least ? difference : least;
    }
    job->step = least;
}

/** The rows in a band: whole blocks of the first source, unless those are huge. */
static int32_t band_height(const import_job *job) {
    const int32_t width = job->window.width;
    const int32_t block = clamp_int(job->sources->block_rows, 1, max_int(LARGEST_BAND / width, 1));
    const int32_t least = max_int(divide_up(BAND_SAMPLES, width), 2); // A slope takes two rows.
    return min_int(divide_up(least, block) * block, job->window.height);
}

/** Reads straight into the grid, or through `band` into `filter`. */
static karst_status read_bands(import_job *job, tent_filter *filter, float *band) {
    const sample_window *window = &job->window;
    for (int32_t y = 0; y < window->height; y += band_height(job)) {
        KARST_TRY(karst_progress(&job->host, "reading", (double)y / window->height, job->error));
        const height_grid rows = {window->width, min_int(band_height(job), window->height - y),
                                  filter ? band : grid_row(&job->grid, y)};
        KARST_TRY(karst_mosaic_read(job, y, &rows));
        if (job->desc.smooth_steps) {
            find_step(job, &rows);
        }
        for (int32_t row = 0; filter && row < rows.height; row++) {
            add_row(job, filter, y + row, grid_row(&rows, row));
        }
        KARST_TRY(job->is_large ? karst_import_probe(job, &rows, y, window->height) : KARST_OK);
        if (!filter || job->is_large) {
            karst_import_update_range(job, &rows); // While they are in the cache.
        }
    }
    return karst_progress(&job->host, "reading", 1, job->error);
}

static karst_status resample(import_job *job, tent_filter *filter, height_grid *band) {
    const height_grid *grid = &job->grid;
    KARST_TRY(karst_height_grid_allocate(job, band, job->window.width, band_height(job)));
    KARST_TRY(karst_height_grid_allocate(job, &filter->coverage, grid->width, grid->height));
    KARST_TRY(karst_height_grid_allocate(job, &filter->line, grid->width, 2));
    filter->columns = karst_arena_allocate(&job->arena, (size_t)grid->width, sizeof(grid_tent));
    filter->totals = karst_arena_allocate(&job->arena, (size_t)grid->width, sizeof(double));
    if (!filter->columns || !filter->totals) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (int32_t x = 0; x < grid->width; x++) {
        filter->columns[x] = tent_of(x, grid->width, job->window.width);
        filter->totals[x] = tent_total(&filter->columns[x]);
    }
    memset(grid->values, 0, grid_area(grid) * sizeof(float));
    memset(filter->coverage.values, 0, grid_area(grid) * sizeof(float));
    KARST_TRY(read_bands(job, filter, band->values));
    job->in_full = job->result;
    job->in_full.samples_x = job->window.width;
    job->in_full.samples_z = job->window.height;
    job->result.heights = (karst_range){INFINITY, -INFINITY};
    job->result.missing_count = 0;
    for (size_t i = 0; i < grid_area(grid); i++) {
        const float share = filter->coverage.values[i];
        grid->values[i] = share >= 0.499F ? grid->values[i] / share : NAN;
    }
    karst_import_update_range(job, grid);
    return KARST_OK;
}

static karst_status fill_grid(import_job *job) {
    const int32_t width = job->grid.width, height = job->grid.height;
    job->step = INFINITY;
    job->probe_count = 0;
    job->result = (karst_import_result){.samples_x = width, .samples_z = height, .heights = {INFINITY, -INFINITY}};
    if (width == job->window.width && height == job->window.height) {
        return read_bands(job, NULL, NULL);
    }
    tent_filter filter = {0};
    height_grid band = {0};
    const karst_status status = resample(job, &filter, &band);
    karst_release(&job->host, band.values);
    karst_release(&job->host, filter.coverage.values);
    karst_release(&job->host, filter.line.values);
    return status;
}

karst_status karst_import_read_grid(import_job *job) {
    const sample_window *window = &job->window;
    const uint32_t *resolution = job->desc.resolution;
    job->is_large = !resolution[0] && max_int(window->width, window->height) > KARST_MAX_SAMPLES;
    KARST_TRY(job->is_large ? karst_import_check_large(job) : KARST_OK);
    const int32_t most = job->is_large ? OVERVIEW_SIDE : KARST_MAX_SAMPLES;
    const int32_t width = resolution[0] ? (int32_t)resolution[0] : min_int(window->width, most);
    const int32_t height = resolution[1] ? (int32_t)resolution[1] : min_int(window->height, most);
    if (window->width > LARGEST_BAND) {
        return KARST_FAIL_LIMIT(job->error, "the input has %dx%d samples, and the limit is %d across; give --crop",
                                window->width, window->height, LARGEST_BAND);
    }
    KARST_TRY(karst_height_grid_allocate(job, &job->grid, width, height));
    KARST_TRY(fill_grid(job));
    // Undeclared missing data shows only once all the heights are seen, so a file that has some is read twice.
    bool has_sentinels = false;
    for (import_source *source = job->sources; source < job->sources + job->source_count; source++) {
        has_sentinels |= karst_sentinels_choose(job, source);
        karst_source_suspend(job, source);
    }
    return has_sentinels ? fill_grid(job) : KARST_OK;
}
