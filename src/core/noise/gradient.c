#include "core/noise/gradient.h"

#include "core/base/error.h"
#include "core/base/maths.h"
#include "core/noise/grid.h"

#include <string.h>

enum { SAMPLES_A_TASK = 32768 };

#define CODE_BAD_NOISE "KST-0752"
#define SHORTEST 1e-3    /**< Metres, of a landform. */
#define MOST_CYCLES 1e14 /**< Beyond this a double no longer says where in its lattice cell a point lies. */

static karst_status check_fields(const karst_noise_desc *noise, karst_error *error) {
    const double most = KARST_MAX_METRES;
    const struct {
        const char *pointer;
        double value, low, high;
        bool is_switch; /**< 0 turns it off, and value noise must leave it so. */
    } fields[] = {
        {"/noise/center/0", noise->center.x, -most, most, true},
        {"/noise/center/1", noise->center.z, -most, most, true},
        {"/noise/base", noise->base, -most / 10, most / 10, true},
        {"/noise/warp", noise->warp, 0, most, true},
        {"/noise/island/radius", noise->island.radius, SHORTEST, most, true},
        {"/noise/island/depth", noise->island.depth, 0, most / 10, false},
        {"/noise/canyons/depth", noise->canyons.depth, 0, most / 10, true},
        {"/noise/canyons/width", noise->canyons.width, SHORTEST, most, false},
        {"/noise/canyons/spacing", noise->canyons.spacing, SHORTEST, most, false},
        {"/noise/dunes/height", noise->dunes.height, 0, most / 10, true},
        {"/noise/dunes/spacing", noise->dunes.spacing, SHORTEST, most, false},
        {"/noise/dunes/wind", noise->dunes.wind, -360, 360, false},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].is_switch && fields[i].value == 0) {
            continue;
        }
        if (fields[i].is_switch && noise->type != KARST_NOISE_GRADIENT) {
            return KARST_FAIL_VALUE(error, fields[i].pointer, CODE_BAD_NOISE,
                                    "only gradient noise has this; add \"type\": \"gradient\" to the noise");
        }
        if (!(fields[i].value >= fields[i].low && fields[i].value <= fields[i].high)) {
            return KARST_FAIL_VALUE(error, fields[i].pointer, CODE_BAD_NOISE,
                                    "this is %g; it must be from %.10g to %.10g", fields[i].value, fields[i].low,
                                    fields[i].high);
        }
    }
    return KARST_OK;
}

karst_status karst_gradient_check(const karst_noise_desc *noise, karst_grid grid, karst_error *error) {
    if (noise->type != KARST_NOISE_VALUE && noise->type != KARST_NOISE_GRADIENT) {
        return KARST_FAIL_VALUE(error, "/noise/type", CODE_BAD_NOISE, "the type must be value or gradient");
    }
    KARST_TRY(check_fields(noise, error));
    double cycles =
        (fabs(noise->center.x) + fabs(noise->center.z) + grid.width + grid.depth + noise->warp) * noise->frequency;
    for (uint32_t octave = 1; octave < noise->octaves; octave++) {
        cycles *= max_double(noise->lacunarity, 1);
    }
    if (noise->type == KARST_NOISE_GRADIENT && !(cycles < MOST_CYCLES)) {
        return KARST_FAIL_VALUE(error, "/noise/frequency", CODE_BAD_NOISE,
                                "the finest octave is too fine to compute; lower the frequency, lacunarity or octaves");
    }
    return KARST_OK;
}

double karst_gradient_ceiling(const karst_noise_desc *noise) {
    // Islands and canyons only lower the ground. The last term allows for rounding in floats.
    const double relief = noise->height + noise->dunes.height;
    return noise->base + relief + 1e-5 * (fabs(noise->base) + relief);
}

/** The outer samples lie exactly half the extent from the centre, so that neighbouring fields share their bits. */
static double sample_position(double center, double extent, int32_t samples, int32_t level, int64_t index) {
    const double fine = level == 0 ? (double)index : grid_fine_index((int32_t)index, level, samples);
    return center + extent * (fine / (samples - 1) - 0.5);
}

/** karst_gradient_read() for `rows` rows of the region, from its row `first_row` on. `heights` holds all of it. */
static void read_rows(const karst_noise_desc *noise, karst_grid grid, int32_t level, karst_region samples,
                      int32_t first_row, int32_t rows, float *heights, const karst_host *host) {
    karst_gradient_run_fn *run = KARST_PICK_KERNEL(host, karst_gradient_run);
    for (int32_t column = 0, width = 0; column < samples.width; column += width) {
        width = min_int(KARST_GRADIENT_RUN, samples.width - column);
        // Several rows of a narrow strip share one run.
        const int32_t rows_a_run = min_int(KARST_GRADIENT_RUN / width, rows);
        gradient_points at;
        for (int32_t i = 0; i < width * rows_a_run; i++) {
            at.x[i] = i < width ? sample_position(noise->center.x, grid.width, grid.samples_x, level,
                                                  (int64_t)samples.x + column + i)
                                : at.x[i - width];
        }
        for (int32_t row = first_row, depth = 0; row < first_row + rows; row += depth) {
            depth = min_int(rows_a_run, first_row + rows - row);
            at.count = width * depth;
            for (int32_t k = 0; k < depth; k++) {
                const double z =
                    sample_position(noise->center.z, grid.depth, grid.samples_z, level, (int64_t)samples.z + row + k);
                for (int32_t i = 0; i < width; i++) {
                    at.z[k * width + i] = z;
                }
            }
            float found[KARST_GRADIENT_RUN];
            run(noise, &at, found);
            for (int32_t k = 0; k < depth; k++) {
                memcpy(heights + (size_t)(row + k) * (size_t)samples.width + column, &found[(size_t)k * (size_t)width],
                       (size_t)width * sizeof *found);
            }
        }
    }
}

void karst_gradient_read(const karst_noise_desc *noise, karst_grid grid, int32_t level, karst_region samples,
                         float *heights, const karst_host *host) {
    read_rows(noise, grid, level, samples, 0, samples.depth, heights, host);
}

typedef struct fill_job {
    const karst_noise_desc *noise;
    const karst_host *host;
    karst_grid grid;
    karst_region region;
    int32_t rows_a_task;
    float *heights;
} fill_job;

static bool fill_rows(void *job, uint32_t index) {
    const fill_job *fill = job;
    const int32_t first_row = (int32_t)index * fill->rows_a_task;
    read_rows(fill->noise, fill->grid, 0, fill->region, first_row,
              min_int(fill->rows_a_task, fill->region.depth - first_row), fill->heights, fill->host);
    return true;
}

karst_status karst_gradient_fill(const karst_noise_desc *noise, karst_grid grid, karst_region region, float *heights,
                                 karst_workers *workers, karst_error *error) {
    fill_job job = {noise, workers->host, grid, region, divide_up(SAMPLES_A_TASK, region.width), heights};
    return karst_workers_run(workers, "noise", fill_rows, &job, (uint32_t)divide_up(region.depth, job.rows_a_task),
                             error);
}
