/** The built-in task runner. Use it through workers.h. */
#ifndef KARST_CORE_BASE_POOL_H
#define KARST_CORE_BASE_POOL_H

#include "karst/host.h"

typedef struct karst_pool karst_pool;

/** NULL when the caller should work alone: one thread was asked for, or there is no memory for more. */
karst_pool *karst_pool_start(const karst_host *host);

/** Told on the calling thread how many tasks have finished. After it returns false no other task starts. */
typedef bool karst_pool_watcher(void *job, uint32_t finished);

/**
 * The caller works too, and returns when every task that started has. After each task of its own, while others have yet
 * to start, it tells `watcher`, which may be NULL.
 */
void karst_pool_run(karst_pool *pool, karst_task *task, karst_pool_watcher *watcher, void *job, uint32_t count);

void karst_pool_stop(karst_pool *pool);

#endif
