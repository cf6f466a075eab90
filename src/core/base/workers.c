#include "core/base/workers.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/threads.h"
#include "karst/host.h"

/* The built-in pool of threads */

typedef struct karst_pool karst_pool;

/** Is told, on the calling thread, how many tasks have finished. After it returns false no other task starts. */
typedef bool pool_watcher(void *job, uint32_t finished);

enum { MOST_THREADS = 64 };

struct karst_pool {
    const karst_host *host;
    thread helpers[MOST_THREADS];
    uint32_t helper_count, helper_limit;
    monitor monitor; /**< Guards the fields below. */
    karst_task *task;
    void *job;
    uint32_t count, started, finished;
    bool stopping;
};

/** Called, and returns, inside the monitor. */
static void take_tasks(karst_pool *pool, pool_watcher *watcher) {
    while (pool->started < pool->count) {
        const uint32_t index = pool->started++;
        monitor_leave(&pool->monitor);
        pool->task(pool->job, index);
        monitor_enter(&pool->monitor);
        if (++pool->finished == pool->count) {
            monitor_wake_all(&pool->monitor);
        }
        if (watcher && pool->started < pool->count) {
            const uint32_t finished = pool->finished;
            monitor_leave(&pool->monitor);
            const bool goes_on = watcher(pool->job, finished);
            monitor_enter(&pool->monitor);
            pool->count = goes_on ? pool->count : pool->started;
        }
    }
}

static THREAD_RESULT help(void *argument) {
    karst_pool *pool = argument;
    monitor_enter(&pool->monitor);
    for (take_tasks(pool, NULL); !pool->stopping; take_tasks(pool, NULL)) {
        monitor_wait(&pool->monitor);
    }
    monitor_leave(&pool->monitor);
    return 0;
}

/** NULL when the caller should work alone: one thread was asked for, or there is no memory for more. */
static karst_pool *start_pool(const karst_host *host) {
    const long threads = pool_thread_count(host->thread_count);
    karst_pool *pool = threads > 1 ? karst_allocate_zeroed(host, 1, sizeof *pool) : NULL;
    if (pool) {
        pool->host = host;
        pool->helper_limit = (uint32_t)(threads < MOST_THREADS ? threads : MOST_THREADS) - 1;
        monitor_init(&pool->monitor);
    }
    return pool;
}

/** The caller works too, and returns when every task that started has ended. After each of its own tasks, while others
 * have yet to start, it tells `watcher`, which may be NULL. */
static void run_pool(karst_pool *pool, karst_task *task, pool_watcher *watcher, void *job, uint32_t count) {
    monitor_enter(&pool->monitor);
    pool->task = task;
    pool->job = job;
    pool->count = count;
    pool->started = pool->finished = 0;
    while (pool->helper_count < pool->helper_limit && pool->helper_count + 1 < count &&
           thread_start(&pool->helpers[pool->helper_count], help, pool)) {
        pool->helper_count++;
    }
    monitor_wake_all(&pool->monitor);
    take_tasks(pool, watcher);
    while (pool->finished < pool->count) {
        monitor_wait(&pool->monitor);
    }
    monitor_leave(&pool->monitor);
}

static void stop_pool(karst_pool *pool) {
    if (!pool) {
        return;
    }
    monitor_enter(&pool->monitor);
    pool->stopping = true;
    monitor_wake_all(&pool->monitor);
    monitor_leave(&pool->monitor);
    for (uint32_t i = 0; i < pool->helper_count; i++) {
        thread_join(pool->helpers[i]);
    }
    monitor_destroy(&pool->monitor);
    karst_release(pool->host, pool);
}

/* Loops */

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
        workers->pool = start_pool(host);
    }
    if (count > 1 && workers->pool) {
        run_pool(workers->pool, run_one, current->step ? report : NULL, current, count);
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
    stop_pool(workers->pool);
    workers->pool = NULL;
}
