#include "core/base/workers.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pool.h"

/** Work goes out in batches, so that progress and failure need no shared state between threads. */
enum { LARGEST_BATCH = 4096, SMALLEST_BATCH = 64, REPORTS = 32 };

typedef struct batch {
    karst_work *work;
    void *job;
    uint32_t first;
    bool done[LARGEST_BATCH];
} batch;

static void run_one(void *job, uint32_t index) {
    batch *current = job;
    current->done[index] = current->work(current->job, current->first + index);
}

static void run_batch(karst_workers *workers, batch *current, uint32_t count) {
    const karst_host *host = workers->host;
    if (count > 1 && host->run_tasks) {
        host->run_tasks(host->user, run_one, current, count);
        return;
    }
    if (count > 1 && !workers->pool) {
        workers->pool = karst_pool_start(host);
    }
    if (count > 1 && workers->pool) {
        karst_pool_run(workers->pool, run_one, current, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        run_one(current, i);
    }
}

karst_status karst_workers_run(karst_workers *workers, const char *step, karst_work *work, void *job, uint32_t count,
                               karst_error *error) {
    uint32_t size = LARGEST_BATCH;
    if (step && workers->host->progress && count / REPORTS < size) {
        size = count / REPORTS > SMALLEST_BATCH ? count / REPORTS : SMALLEST_BATCH;
    }
    batch current = {.work = work, .job = job};
    while (current.first < count) {
        const uint32_t taken = count - current.first < size ? count - current.first : size;
        run_batch(workers, &current, taken);
        for (uint32_t i = 0; i < taken; i++) {
            if (!current.done[i]) {
                return KARST_FAIL_MEMORY(error);
            }
        }
        current.first += taken;
        if (step) {
            KARST_TRY(karst_progress(workers->host, step, (double)current.first / count, error));
        }
    }
    return KARST_OK;
}

void karst_workers_stop(karst_workers *workers) {
    karst_pool_stop(workers->pool);
    workers->pool = NULL;
}
