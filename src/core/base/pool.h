/** The built-in task runner. Use it through workers.h. */
#ifndef KARST_CORE_BASE_POOL_H
#define KARST_CORE_BASE_POOL_H

#include "karst/host.h"

typedef struct karst_pool karst_pool;

/** NULL when the caller should work alone: one thread was asked for, or there is no memory for more. */
karst_pool *karst_pool_start(const karst_host *host);

/** The caller works too, and returns when every task has. */
void karst_pool_run(karst_pool *pool, karst_task *task, void *job, uint32_t count);

void karst_pool_stop(karst_pool *pool);

#endif
