#include "core/source/input.h"

#include "core/base/error.h"
#include "core/base/heights.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/noise/gradient.h"
#include "core/noise/noise.h"
#include "core/noise/value.h"

#include <string.h>

enum {
    /** The most samples a side of an overview that is not level 0. It is then still finer than erosion's grid. */
    COARSE_OVERVIEW_SIDE = 8193,
    SAMPLES_A_BAND = 1 << 18,   /**< The key of given heights depends on it. */
    CACHED_RANGE_AREA = 1 << 21 /**< Value noise of fewer samples is quick to measure again. */
};

static int32_t choose_overview_level(karst_grid grid) {
    const int32_t cells = max_int(grid.samples_x, grid.samples_z) - 1;
    int32_t level = 0;
    while (cells >= KARST_MAX_SAMPLES && cells > (COARSE_OVERVIEW_SIDE - 1) << level) {
        level++;
    }
    return level;
}

static source_digest grid_key(digest_kind kind, karst_grid grid) {
    const double fields[] = {grid.samples_x, grid.samples_z, grid.width, grid.depth};
    source_digest key = digest_start(kind);
    karst_digest_doubles(&key, fields, sizeof fields / sizeof *fields);
    return key;
}

static source_digest noise_key(const karst_noise_desc *noise, karst_grid grid) {
    const double fields[] = {noise->seed,          noise->octaves,       noise->terraces,        noise->height,
                             noise->frequency,     noise->lacunarity,    noise->persistence,     noise->ridged,
                             noise->type,          noise->center.x,      noise->center.z,        noise->base,
                             noise->warp,          noise->island.radius, noise->island.depth,    noise->canyons.depth,
                             noise->canyons.width, noise->dunes.height,  noise->canyons.spacing, noise->dunes.spacing,
                             noise->dunes.wind};
    source_digest key = grid_key(DIGEST_NOISE, grid);
    karst_digest_doubles(&key, fields, sizeof fields / sizeof *fields);
    return key;
}

/** For a reader that has a stamp, the key under which the cache keeps the hash of its heights. */
static source_digest stamp_key(const source_input *input) {
    source_digest key = grid_key(DIGEST_STAMP, input->grid);
    digest_word(&key, input->stamp);
    return key;
}

karst_status karst_source_input_open(source_input *input, const karst_terrain_desc *desc, const karst_host *host,
                                     karst_error *error) {
    const karst_grid grid = {(int32_t)desc->samples_x, (int32_t)desc->samples_z, desc->width, desc->depth};
    *input = (source_input){.host = host, .grid = grid, .overview_level = choose_overview_level(grid)};
    if (desc->heights) {
        input->kind = INPUT_ARRAY;
        input->heights = desc->heights;
        input->ceiling = INFINITY;
    } else if (desc->read_heights) {
        input->kind = INPUT_READER;
        input->reader = desc->read_heights;
        input->user = desc->heights_user;
        input->stamp = desc->erosion || desc->detail ? desc->heights_stamp : 0;
        input->has_key =
            input->stamp != 0 && karst_source_recall(host, stamp_key(input), 0, &input->key, sizeof input->key);
        input->ceiling = INFINITY;
    } else if (desc->noise) {
        KARST_TRY(karst_noise_read(&input->noise, desc->noise, grid, error));
        input->kind = input->noise.type == KARST_NOISE_GRADIENT ? INPUT_GRADIENT_NOISE : INPUT_VALUE_NOISE;
        input->key = noise_key(&input->noise, grid);
        input->has_key = true;
        input->ceiling = input->kind == INPUT_GRADIENT_NOISE ? karst_gradient_ceiling(&input->noise) : INFINITY;
    } else {
        input->key = grid_key(DIGEST_LEVEL_GROUND, grid);
        input->has_key = true;
    }
    return KARST_OK;
}

/** The error names a bad sample by its place in the terrain, whatever the level. */
static karst_status check_heights(karst_grid grid, int32_t level, karst_region samples, const float *heights,
                                  karst_error *error) {
    if (karst_heights_check(heights, samples, NULL) == KARST_OK) {
        return KARST_OK;
    }
    karst_status status = KARST_OK;
    for (size_t i = 0; status == KARST_OK && i < region_area(samples); i++) {
        const int32_t x = grid_fine_index(samples.x + (int32_t)(i % (size_t)samples.width), level, grid.samples_x);
        const int32_t z = grid_fine_index(samples.z + (int32_t)(i / (size_t)samples.width), level, grid.samples_z);
        status = karst_heights_check(heights + i, (karst_region){x, z, 1, 1}, error);
    }
    karst_error_set_pointer(error, "/heightmap/source");
    return status;
}

static void copy_heights(const source_input *input, int32_t level, karst_region samples, float *heights) {
    const karst_grid grid = input->grid;
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++, heights += samples.width) {
        const float *row = input->heights + (size_t)grid_fine_index(z, level, grid.samples_z) * (size_t)grid.samples_x;
        if (level == 0) {
            memmove(heights, row + samples.x, (size_t)samples.width * sizeof *heights);
            continue;
        }
        for (int32_t x = 0; x < samples.width; x++) {
            heights[x] = row[grid_fine_index(samples.x + x, level, grid.samples_x)];
        }
    }
}

karst_status karst_source_input_read(const source_input *input, int32_t level, karst_region samples, float *heights,
                                     karst_error *error) {
    if (input->heights) {
        copy_heights(input, level, samples, heights);
    } else if (input->kind == INPUT_READER) {
        karst_error ignored;
        KARST_TRY(input->reader(input->user, samples, level, heights, error ? error : &ignored));
    } else if (input->kind == INPUT_GRADIENT_NOISE) {
        karst_gradient_read(&input->noise, input->grid, level, samples, heights, input->host);
    } else if (input->kind == INPUT_VALUE_NOISE) {
        karst_value_read(&input->noise, input->grid, input->raw, level, samples, heights, input->host);
    } else {
        memset(heights, 0, region_area(samples) * sizeof *heights);
    }
    return input_is_given(input) ? check_heights(input->grid, level, samples, heights, error) : KARST_OK;
}

/** What one band of rows gave. */
typedef struct band_report {
    karst_status status;
    karst_error error;
    source_digest digest;
    float highest;
} band_report;

typedef struct scan_job {
    const source_input *input;
    int32_t level;
    karst_region samples; /**< All that the level has. */
    int32_t rows_a_band;
    float *field; /**< Gets the level. NULL for level 0 of an array, which is looked at where it lies. */
    band_report *reports;
} scan_job;

static float highest_of(const float *heights, size_t count) {
    // Several running maxima, as one would make each comparison wait for the last.
    enum { LANES = 8 };
    float lanes[LANES];
    for (size_t k = 0; k < LANES; k++) {
        lanes[k] = heights[k < count ? count - 1 - k : 0];
    }
    for (size_t i = 0; i + LANES <= count; i += LANES) {
        for (size_t k = 0; k < LANES; k++) {
            lanes[k] = max_float(heights[i + k], lanes[k]);
        }
    }
    for (size_t k = 1; k < LANES; k++) {
        lanes[0] = max_float(lanes[k], lanes[0]);
    }
    return lanes[0];
}

static bool scan_band(void *user, uint32_t index) {
    const scan_job *job = user;
    const source_input *input = job->input;
    const karst_region band = region_intersect(
        (karst_region){0, (int32_t)index * job->rows_a_band, job->samples.width, job->rows_a_band}, job->samples);
    const size_t first = region_index(job->samples, 0, band.z);
    const float *heights = (job->field ? job->field : input->heights) + first;
    band_report *report = &job->reports[index];
    report->status = job->field ? karst_source_input_read(input, job->level, band, job->field + first, &report->error)
                                : check_heights(input->grid, 0, band, heights, &report->error);
    if (report->status == KARST_OK && input_is_given(input)) {
        report->digest = digest_start(DIGEST_HEIGHTS);
        karst_digest_floats(&report->digest, heights, region_area(band));
        report->highest = highest_of(heights, region_area(band));
    }
    return report->status == KARST_OK;
}

/** Reads a whole level in parallel. Of given heights it learns the key at the overview level, and the ceiling at 0. */
static karst_status scan_level(source_input *input, int32_t level, float *field, karst_workers *workers,
                               karst_error *error) {
    const karst_region samples = grid_level_samples(input->grid, level);
    scan_job job = {input, level, samples, divide_up(SAMPLES_A_BAND, samples.width), field, NULL};
    const uint32_t bands = (uint32_t)divide_up(samples.depth, job.rows_a_band);
    job.reports = karst_allocate_zeroed(input->host, bands, sizeof *job.reports);
    if (!job.reports) {
        return KARST_FAIL_MEMORY(error);
    }
    const char *step = input->kind == INPUT_READER ? "heights" : input->kind == INPUT_GRADIENT_NOISE ? "noise" : NULL;
    karst_status status = karst_workers_run(workers, step, scan_band, &job, bands, error);
    source_digest key = grid_key(DIGEST_HEIGHTS, input->grid);
    float highest = -INFINITY;
    for (uint32_t i = 0; i < bands; i++) {
        const band_report *report = &job.reports[i];
        if (report->status != KARST_OK) {
            status = report->status;
            if (error) {
                *error = report->error;
            }
            break;
        }
        digest_join(&key, report->digest);
        highest = max_float(report->highest, highest);
    }
    karst_release(input->host, job.reports);
    KARST_TRY(status);
    if (input_is_given(input) && level == input->overview_level) {
        input->key = key;
        input->has_key = true;
    }
    if (input_is_given(input) && level == 0) {
        input->ceiling = highest;
    }
    if (input->stamp != 0) {
        karst_source_store(input->host, stamp_key(input), 0, &key, sizeof key);
    }
    return KARST_OK;
}

/** Finds the range of value noise, from the cache if it can. Unless `field` is NULL it gets the overview level. */
static karst_status measure_value_noise(source_input *input, float *field, karst_workers *workers, karst_error *error) {
    const bool is_large = region_area(grid_level_samples(input->grid, input->overview_level)) >= CACHED_RANGE_AREA;
    if (field || !is_large || !karst_source_recall(input->host, input->key, 0, &input->raw, sizeof input->raw)) {
        KARST_TRY(
            karst_value_measure(&input->noise, input->grid, input->overview_level, field, &input->raw, workers, error));
        if (is_large) {
            karst_source_store(input->host, input->key, 0, &input->raw, sizeof input->raw);
        }
    }
    float highest = (float)input->raw.high;
    karst_value_stretch_fn *stretch = KARST_PICK_KERNEL(input->host, karst_value_stretch);
    stretch(&input->noise, input->raw, &highest, 1);
    input->ceiling = highest;
    input->is_measured = true;
    return KARST_OK;
}

static bool allocate_level(source_input *input, int32_t level) {
    const karst_region samples = grid_level_samples(input->grid, level);
    input->owned = karst_allocate(input->host, (size_t)samples.depth, (size_t)samples.width * sizeof *input->owned);
    input->owned_size = input->owned ? region_area(samples) * sizeof *input->owned : 0;
    return input->owned != NULL;
}

static void release_owned(source_input *input) {
    input->heights = input->heights == input->owned ? NULL : input->heights;
    karst_release(input->host, input->owned);
    input->owned = NULL;
    input->owned_size = 0;
}

karst_status karst_source_input_hold_overview(source_input *input, const float **overview, karst_workers *workers,
                                              karst_error *error) {
    const int32_t level = input->overview_level;
    if (input->kind == INPUT_ARRAY && level == 0) {
        *overview = input->heights;
        return input->has_key ? KARST_OK : scan_level(input, 0, NULL, workers, error);
    }
    if (!input->owned) {
        if (!allocate_level(input, level)) {
            return KARST_FAIL_MEMORY(error);
        }
        KARST_TRY(input->kind == INPUT_VALUE_NOISE ? measure_value_noise(input, input->owned, workers, error)
                                                   : scan_level(input, level, input->owned, workers, error));
        input->heights = level == 0 ? input->owned : input->heights;
    }
    *overview = input->owned;
    return KARST_OK;
}

static karst_status prepare_array(source_input *input, karst_source_options options, karst_workers *workers,
                                  karst_error *error) {
    if (!options.is_held_whole && input->ceiling == INFINITY) {
        KARST_TRY(scan_level(input, 0, NULL, workers, error));
    }
    if (!options.borrows) {
        if (!allocate_level(input, 0)) {
            return KARST_FAIL_MEMORY(error);
        }
        input->heights = memcpy(input->owned, input->heights, input->owned_size);
    }
    return KARST_OK;
}

karst_status karst_source_input_prepare(source_input *input, karst_source_options options, karst_workers *workers,
                                        karst_error *error) {
    const bool keeps_field = options.is_held_whole && input->overview_level == 0;
    if (!keeps_field) {
        release_owned(input);
    }
    if (input->kind == INPUT_VALUE_NOISE && !input->is_measured) {
        const float *field;
        return keeps_field ? karst_source_input_hold_overview(input, &field, workers, error)
                           : measure_value_noise(input, NULL, workers, error);
    }
    return input->kind == INPUT_ARRAY ? prepare_array(input, options, workers, error) : KARST_OK;
}

void karst_source_input_drop(source_input *input) {
    release_owned(input);
    input->heights = NULL;
    input->reader = NULL;
    input->user = NULL;
}
