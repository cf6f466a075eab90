#include "core/noise/gradient.h"

#include "core/base/error.h"
#include "core/base/maths.h"
#include "karst/terrain.h"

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

typedef struct fill_job {
    const karst_noise_desc *noise;
    karst_gradient_run_fn *run;
    karst_grid grid;
    karst_region region;
    int32_t rows_a_task;
    float *heights;
} fill_job;

/** The outer samples lie exactly half the extent from the centre, so that neighbouring fields share their bits. */
static double sample_position(double center, double extent, double index, int32_t samples) {
    return center + extent * (index / (samples - 1) - 0.5);
}

static bool fill_rows(void *job, uint32_t index) {
    const fill_job *fill = job;
    const karst_region region = fill->region;
    const int32_t first_row = (int32_t)index * fill->rows_a_task;
    const int32_t end_row = first_row + min_int(fill->rows_a_task, region.depth - first_row);
    for (int32_t column = 0, count = 0; column < region.width; column += count) {
        double x[KARST_GRADIENT_RUN];
        count = min_int(KARST_GRADIENT_RUN, region.width - column);
        for (int32_t i = 0; i < count; i++) {
            x[i] = sample_position(fill->noise->center.x, fill->grid.width, (double)region.x + column + i,
                                   fill->grid.samples_x);
        }
        for (int32_t row = first_row; row < end_row; row++) {
            const double z =
                sample_position(fill->noise->center.z, fill->grid.depth, (double)region.z + row, fill->grid.samples_z);
            fill->run(fill->noise, x, z, count, fill->heights + (size_t)row * (size_t)region.width + column);
        }
    }
    return true;
}

karst_status karst_gradient_fill(const karst_noise_desc *noise, karst_grid grid, karst_region region, float *heights,
                                 karst_workers *workers, karst_error *error) {
    fill_job job = {noise,
                    KARST_PICK_KERNEL(workers->host, karst_gradient_run),
                    grid,
                    region,
                    divide_up(SAMPLES_A_TASK, region.width),
                    heights};
    return karst_workers_run(workers, "noise", fill_rows, &job, (uint32_t)divide_up(region.depth, job.rows_a_task),
                             error);
}
