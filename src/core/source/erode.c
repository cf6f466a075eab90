/** karst_erode(): a source over the caller's array, read back into that array. */
#include "core/erosion/erode.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/workers.h"
#include "core/source/source.h"

enum { ROWS_A_TASK = 32 };

static karst_status check_ground(karst_grid grid, const float *heights, karst_error *error) {
    if (!heights || grid.samples_x < 2 || grid.samples_z < 2) {
        return KARST_FAIL_ARGUMENT(error, "erosion needs heights, at least 2 along each side");
    }
    if (grid.samples_x > KARST_MAX_SAMPLES || grid.samples_z > KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(error, "erosion needs the whole field in memory, so at most %d samples a side",
                                KARST_MAX_SAMPLES);
    }
    KARST_TRY(karst_erosion_check_spacing(grid, error));
    const size_t columns = (size_t)grid.samples_x;
    for (size_t i = 0; i < columns * (size_t)grid.samples_z; i++) {
        if (!(fabsf(heights[i]) <= KARST_MAX_METRES)) {
            return KARST_FAIL_ARGUMENT(error, "the height in column %zu of row %zu is not a number within 1e9 m of 0",
                                       i % columns, i / columns);
        }
    }
    return KARST_OK;
}

typedef struct result_job {
    const karst_source *source;
    karst_grid grid;
    float *heights;
    uint8_t *flow, *sediment;
} result_job;

/** An eroded height depends on no other sample of the array than its own, which it can therefore replace. */
static bool write_rows(void *user, uint32_t index) {
    const result_job *job = user;
    const int32_t row = (int32_t)index * ROWS_A_TASK;
    const karst_region rows = {0, row, job->grid.samples_x, min_int(ROWS_A_TASK, job->grid.samples_z - row)};
    const size_t first = (size_t)row * (size_t)rows.width;
    karst_source_read_maps(job->source, 0, rows, job->flow ? job->flow + first : NULL,
                           job->sediment ? job->sediment + first : NULL);
    return karst_source_read(job->source, 0, rows, job->heights + first, NULL) == KARST_OK;
}

karst_status karst_erode(const karst_erosion_desc *erosion, karst_grid grid, const karst_host *host, float *heights,
                         uint8_t *flow, uint8_t *sediment, karst_error *error) {
    karst_erosion_desc full;
    karst_host full_host;
    KARST_TRY(karst_erosion_read(&full, erosion, error));
    KARST_TRY(karst_host_read(&full_host, host, error));
    KARST_TRY(check_ground(grid, heights, error));

    const karst_terrain_desc desc = {.samples_x = (uint32_t)grid.samples_x,
                                     .samples_z = (uint32_t)grid.samples_z,
                                     .width = grid.width,
                                     .depth = grid.depth,
                                     .heights = heights,
                                     .erosion = &full};
    const karst_source_options options = {
        .flow = flow != NULL, .sediment = sediment != NULL, .borrows = true, .is_held_whole = true};
    karst_source *source;
    karst_status status = karst_source_open(&desc, options, &full_host, &source, error);
    if (status == KARST_OK) {
        result_job job = {source, grid, heights, flow, sediment};
        karst_workers workers = {.host = &full_host};
        status = karst_workers_run(&workers, NULL, write_rows, &job, (uint32_t)divide_up(grid.samples_z, ROWS_A_TASK),
                                   error);
        karst_workers_stop(&workers);
    }
    karst_source_close(source);
    return status;
}
