#include "core/base/workers.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/pool.h"
#include "core/base/threads.h"

/** Work goes out in batches, so that failure needs no shared state, and no thread gets far ahead of the reports. */
enum { LARGEST_BATCH = 4096, SMALLEST_BATCH = 64, FEWEST_REPORTS = 32, HOST_TASKS_A_CORE = 4 };

typedef struct task_batch {
    const karst_host *host;
    const char *step; /**< NULL when there is no progress to report. */
    karst_work *work;
    void *job;
    uint32_t first, total;
    karst_status status;
    karst_error *error;
    bool done[LARGEST_BATCH];
} task_batch;

static void run_one(void *job, uint32_t index) {
    task_batch *current = job;
    current->done[index] = current->work(current->job, current->first + index);
}

/** False once the host has cancelled. */
static bool report(void *job, uint32_t finished) {
    task_batch *current = job;
    if (current->step) {
        const double fraction = (double)(current->first + finished) / current->total;
        current->status = karst_progress(current->host, current->step, fraction, current->error);
    }
    return current->status == KARST_OK;
}

static void run_batch(karst_workers *workers, task_batch *current, uint32_t count) {
    const karst_host *host = workers->host;
    if (count > 1 && host->run_tasks) {
        host->run_tasks(host->user, run_one, current, count);
        return;
    }
    if (count > 1 && !workers->pool) {
        workers->pool = karst_pool_start(host);
    }
    if (count > 1 && workers->pool) {
        karst_pool_run(workers->pool, run_one, current->step ? report : NULL, current, count);
        return;
    }
    for (uint32_t i = 0; i < count && (i == 0 || report(current, i)); i++) {
        run_one(current, i);
    }
}

static uint32_t batch_size(const task_batch *current) {
    if (!current->step) {
        return LARGEST_BATCH;
    }
    // A host's runner gives the calling thread back only at the end of a batch, so it gets a few tasks for each core.
    if (current->host->run_tasks) {
        return (uint32_t)clamp_int((int32_t)core_count(), 1, LARGEST_BATCH / HOST_TASKS_A_CORE) * HOST_TASKS_A_CORE;
    }
    return (uint32_t)clamp_int((int32_t)(current->total / FEWEST_REPORTS), SMALLEST_BATCH, LARGEST_BATCH);
}

karst_status karst_workers_run(karst_workers *workers, const char *step, karst_work *work, void *job, uint32_t count,
                               karst_error *error) {
    const karst_host *host = workers->host;
    task_batch current = {
        .host = host, .step = host->progress ? step : NULL, .work = work, .job = job, .total = count, .error = error};
    const uint32_t size = batch_size(&current);
    while (current.first < count && current.status == KARST_OK) {
        const uint32_t taken = count - current.first < size ? count - current.first : size;
        run_batch(workers, &current, taken);
        KARST_TRY(current.status);
        for (uint32_t i = 0; i < taken; i++) {
            if (!current.done[i]) {
                return KARST_FAIL_MEMORY(error);
            }
        }
        report(&current, taken);
        current.first += taken;
    }
    return current.status;
}

void karst_workers_stop(karst_workers *workers) {
    karst_pool_stop(workers->pool);
    workers->pool = NULL;
}
