#include "core/noise/value.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"

enum { BLOCK_DEPTH = 256, STRETCH_ROWS = 32 };

typedef struct value_job {
    const karst_host *host;
    const karst_noise_desc *noise;
    const karst_terrain_info *grid;
    float *heights;
    int32_t blocks_x;
    karst_range *block_ranges;
    karst_range raw;
} value_job;

static bool sum_block(void *user, uint32_t index) {
    const value_job *job = user;
    karst_value_octave *octaves = karst_allocate(job->host, job->noise->octaves, sizeof *octaves);
    if (!octaves) {
        return false;
    }
    const karst_region whole = {(int32_t)index % job->blocks_x * VALUE_BLOCK_WIDTH,
                                (int32_t)index / job->blocks_x * BLOCK_DEPTH, VALUE_BLOCK_WIDTH, BLOCK_DEPTH};
    const karst_region block =
        region_intersect(whole, (karst_region){0, 0, job->grid->samples_x, job->grid->samples_z});
    job->block_ranges[index] =
        KARST_PICK_KERNEL(job->host, karst_value_sum)(job->noise, job->grid, block, octaves, job->heights);
    karst_release(job->host, octaves);
    return true;
}

static bool stretch_rows(void *user, uint32_t index) {
    const value_job *job = user;
    const int32_t first = (int32_t)index * STRETCH_ROWS;
    const size_t pitch = (size_t)job->grid->samples_x;
    const size_t count = pitch * (size_t)min_int(STRETCH_ROWS, job->grid->samples_z - first);
    KARST_PICK_KERNEL(job->host, karst_value_stretch)
    (job->noise, job->raw, job->heights + pitch * (size_t)first, count);
    return true;
}

karst_status karst_value_noise_fill(const karst_noise_desc *noise, const karst_terrain_info *grid, float *heights,
                                    karst_workers *workers, karst_error *error) {
    value_job job = {.host = workers->host,
                     .noise = noise,
                     .grid = grid,
                     .heights = heights,
                     .blocks_x = divide_up(grid->samples_x, VALUE_BLOCK_WIDTH),
                     .raw = {INFINITY, -INFINITY}};
    const uint32_t blocks = (uint32_t)(job.blocks_x * divide_up(grid->samples_z, BLOCK_DEPTH));
    job.block_ranges = karst_allocate_zeroed(job.host, blocks, sizeof(karst_range));
    if (!job.block_ranges) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_status status = karst_workers_run(workers, "noise", sum_block, &job, blocks, error);
    for (uint32_t i = 0; i < blocks; i++) {
        job.raw.low = min_double(job.raw.low, job.block_ranges[i].low);
        job.raw.high = max_double(job.raw.high, job.block_ranges[i].high);
    }
    karst_release(job.host, job.block_ranges);
    KARST_TRY(status);
    return karst_workers_run(workers, NULL, stretch_rows, &job, (uint32_t)divide_up(grid->samples_z, STRETCH_ROWS),
                             error);
}
