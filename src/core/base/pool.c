#include "core/base/pool.h"

#include "core/base/host.h"
#include "core/base/threads.h"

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
static void take_tasks(karst_pool *pool, karst_pool_watcher *watcher) {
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

karst_pool *karst_pool_start(const karst_host *host) {
    const long threads = host->thread_count > 0 ? (long)host->thread_count : core_count();
    karst_pool *pool = threads > 1 ? karst_allocate_zeroed(host, 1, sizeof *pool) : NULL;
    if (pool) {
        pool->host = host;
        pool->helper_limit = (uint32_t)(threads < MOST_THREADS ? threads : MOST_THREADS) - 1;
        monitor_init(&pool->monitor);
    }
    return pool;
}

void karst_pool_run(karst_pool *pool, karst_task *task, karst_pool_watcher *watcher, void *job, uint32_t count) {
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

void karst_pool_stop(karst_pool *pool) {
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
