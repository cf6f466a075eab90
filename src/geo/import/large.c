/**
 * A mosaic that is too large to hold, and so is for baking. The job's grid is only an overview of it, which is used to
 * measure it and to choose its layers. Here it is read again, and written a band at a time.
 */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

enum { BAND_SAMPLES = 1 << 24, FEWEST_ROWS = 16, MOST_ROWS = 512 };

/** Tiles from different places would make terabytes of nothing between them. */
#define LEAST_COVER 0.05

karst_status karst_import_check_large(import_job *job) {
    const sample_window *window = &job->window;
    double covered = 0;
    for (uint32_t i = 0; i < job->source_count; i++) {
        covered += (double)job->sources[i].extent.width * job->sources[i].extent.height;
    }
    if (window->width > KARST_MAX_WORLD_SAMPLES || window->height > KARST_MAX_WORLD_SAMPLES) {
        return KARST_FAIL_LIMIT(job->error,
                                "the input has %dx%d samples, and the limit is %d a side; give --crop or --resolution",
                                window->width, window->height, KARST_MAX_WORLD_SAMPLES);
    }
    const char *reason = job->desc.holes          ? "with --nodata hole"
                         : job->desc.smooth_steps ? "with --smooth-steps"
                         : covered < LEAST_COVER * window->width * window->height
                             ? "for files that lie so far apart that they cover under 5% of it"
                             : NULL;
    if (reason) {
        return KARST_FAIL_LIMIT(
            job->error, "the input has %dx%d samples, and the limit is %d a side %s; give --crop or --resolution",
            window->width, window->height, KARST_MAX_SAMPLES, reason);
    }
    karst_import_note(job, "That is more than %d samples a side, so make a world of it with karst bake.",
                      KARST_MAX_SAMPLES);
    return KARST_OK;
}

static float overview_at(const import_job *job, int32_t x, int32_t y) {
    const height_grid *grid = &job->grid;
    const double column = x * (grid->width - 1.0) / (job->window.width - 1);
    const double row = y * (grid->height - 1.0) / (job->window.height - 1);
    const int32_t west = min_int((int32_t)column, grid->width - 2), top = min_int((int32_t)row, grid->height - 2);
    const float *above = grid_row(grid, top) + west, *below = grid_row(grid, top + 1) + west;
    return (float)mix(mix(above[0], above[1], column - west), mix(below[0], below[1], column - west), row - top);
}

/**
 * Reads the rows from `top`, and fills their voids. After the first band, the row before them is there already, so a
 * void goes on from where it was left. One that reaches the last row is tied to the overview there.
 */
static karst_status read_band(import_job *job, int32_t top, const height_grid *band, uint8_t *missing) {
    const int32_t kept = top > 0;
    const height_grid fresh = {band->width, band->height - kept, grid_row(band, kept)};
    KARST_TRY(karst_mosaic_read(job, top, &fresh));
    for (size_t i = 0; i < grid_area(&fresh); i++) {
        fresh.values[i] = (float)(fresh.values[i] * job->height_scale + job->height_offset);
    }
    float *last = grid_row(&fresh, fresh.height - 1);
    for (int32_t x = 0; x < band->width; x++) {
        last[x] = isnan(last[x]) ? overview_at(job, x, top + fresh.height - 1) : last[x];
    }
    uint8_t any = 0;
    for (size_t i = 0; i < grid_area(band); i++) {
        any |= missing[i] = (uint8_t)(isnan(band->values[i]) != 0);
    }
    return any ? karst_import_fill(job, band, missing, NULL) : KARST_OK;
}

static karst_status write_bands(import_job *job, karst_output *output, const height_grid *room, uint8_t *missing) {
    const sample_window *window = &job->window;
    // Only three quarters of a band are written. The rest lets a void be filled from its far side too.
    const int32_t stride = (room->height - 1) * 3 / 4;
    for (int32_t top = 0; top < window->height; top += stride) {
        KARST_TRY(karst_progress(&job->host, "writing", (double)top / window->height, job->error));
        const int32_t kept = top > 0;
        const height_grid band = {window->width, kept + min_int(room->height - 1, window->height - top), room->values};
        KARST_TRY(read_band(job, top, &band, missing));
        const height_grid done = {window->width, min_int(stride, window->height - top), grid_row(&band, kept)};
        KARST_TRY(karst_output_write(output, done.values, grid_area(&done) * sizeof(float), job->error));
        memmove(band.values, grid_row(&done, done.height - 1), (size_t)band.width * sizeof(float));
    }
    return KARST_OK;
}

karst_status karst_import_write_large(import_job *job, karst_output *output) {
    const int32_t width = job->window.width;
    height_grid room;
    KARST_TRY(
        karst_height_grid_allocate(job, &room, width, 1 + clamp_int(BAND_SAMPLES / width, FEWEST_ROWS, MOST_ROWS)));
    uint8_t *missing = karst_allocate(&job->host, grid_area(&room), 1);
    const karst_status status = missing ? write_bands(job, output, &room, missing) : KARST_FAIL_MEMORY(job->error);
    karst_release(&job->host, missing);
    karst_release(&job->host, room.values);
    return status;
}
