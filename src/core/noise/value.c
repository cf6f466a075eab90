#include "core/noise/value.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"

enum { BLOCK_DEPTH = 512, STRETCH_ROWS = 32 };

typedef struct value_job {
    const karst_host *host;
    const karst_noise_desc *noise;
    karst_grid grid;
    int32_t level;
    karst_region samples; /**< All that the level has. */
    float *heights;
    int32_t blocks_x;
    karst_range *block_ranges;
    karst_range raw;
} value_job;

static bool sum_block(void *user, uint32_t index) {
    const value_job *job = user;
    const karst_region whole = {(int32_t)index % job->blocks_x * VALUE_BLOCK_WIDTH,
                                (int32_t)index / job->blocks_x * BLOCK_DEPTH, VALUE_BLOCK_WIDTH, BLOCK_DEPTH};
    const karst_region block = region_intersect(whole, job->samples);
    float *sums = job->heights ? job->heights + region_index(job->samples, block.x, block.z) : NULL;
    karst_value_sum_fn *sum = KARST_PICK_KERNEL(job->host, karst_value_sum);
    job->block_ranges[index] = sum(job->noise, job->grid, job->level, block, sums, (size_t)job->samples.width);
    return true;
}

static bool stretch_rows(void *user, uint32_t index) {
    const value_job *job = user;
    const int32_t first = (int32_t)index * STRETCH_ROWS;
    const size_t pitch = (size_t)job->samples.width;
    const size_t count = pitch * (size_t)min_int(STRETCH_ROWS, job->samples.depth - first);
    karst_value_stretch_fn *stretch = KARST_PICK_KERNEL(job->host, karst_value_stretch);
    stretch(job->noise, job->raw, job->heights + pitch * (size_t)first, count);
    return true;
}

karst_status karst_value_measure(const karst_noise_desc *noise, karst_grid grid, int32_t level, float *heights,
                                 karst_range *raw, karst_workers *workers, karst_error *error) {
    const karst_region samples = grid_level_samples(grid, level);
    value_job job = {.host = workers->host,
                     .noise = noise,
                     .grid = grid,
                     .level = level,
                     .samples = samples,
                     .heights = heights,
                     .blocks_x = divide_up(samples.width, VALUE_BLOCK_WIDTH),
                     .raw = {INFINITY, -INFINITY}};
    const uint32_t blocks = (uint32_t)(job.blocks_x * divide_up(samples.depth, BLOCK_DEPTH));
    job.block_ranges = karst_allocate_zeroed(job.host, blocks, sizeof(karst_range));
    if (!job.block_ranges) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_status status = karst_workers_run(workers, "noise", sum_block, &job, blocks, error);
    for (uint32_t i = 0; i < blocks; i++) {
        job.raw = range_union(job.raw, job.block_ranges[i]);
    }
    karst_release(job.host, job.block_ranges);
    KARST_TRY(status);
    *raw = job.raw;
    const uint32_t bands = heights ? (uint32_t)divide_up(samples.depth, STRETCH_ROWS) : 0;
    return karst_workers_run(workers, NULL, stretch_rows, &job, bands, error);
}

void karst_value_read(const karst_noise_desc *noise, karst_grid grid, karst_range raw, int32_t level,
                      karst_region samples, float *heights, const karst_host *host) {
    karst_value_sum_fn *sum = KARST_PICK_KERNEL(host, karst_value_sum);
    karst_value_stretch_fn *stretch = KARST_PICK_KERNEL(host, karst_value_stretch);
    for (int32_t x = 0; x < samples.width; x += VALUE_BLOCK_WIDTH) {
        const karst_region block = {samples.x + x, samples.z, min_int(VALUE_BLOCK_WIDTH, samples.width - x),
                                    samples.depth};
        sum(noise, grid, level, block, heights + x, (size_t)samples.width);
    }
    stretch(noise, raw, heights, region_area(samples));
}
