/** Parallel loops, on the host's task runner or the built-in pool. */
#ifndef KARST_CORE_BASE_WORKERS_H
#define KARST_CORE_BASE_WORKERS_H

#include "karst/host.h"

/** Returns false when it ran out of memory. Its result must not depend on which thread runs it, or when. */
typedef bool karst_work(void *job, uint32_t index);

/** Start from `{.host = host}`. Threads start on first need, and stay until karst_workers_stop(). */
typedef struct karst_workers {
    const karst_host *host;
    struct karst_pool *pool;
} karst_workers;

/**
 * Runs `work(job, i)` for each i below `count`. With a `step` name it reports progress, and can be cancelled, after
 * each task that the calling thread runs. A host's own runner is interrupted after four tasks for each core.
 */
karst_status karst_workers_run(karst_workers *workers, const char *step, karst_work *work, void *job, uint32_t count,
                               karst_error *error);

void karst_workers_stop(karst_workers *workers);

#endif
