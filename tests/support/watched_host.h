/** A host that counts allocations, can refuse one, and keeps the warnings. */
#ifndef KARST_TESTS_SUPPORT_WATCHED_HOST_H
#define KARST_TESTS_SUPPORT_WATCHED_HOST_H

#include "karst/host.h"

#include <stdatomic.h>

typedef struct watched_host {
    karst_host host;
    atomic_long allocations, live;
    long refuse;    /**< The allocation to fail, from 1; 0 for none. */
    size_t largest; /**< Larger allocations fail; 0 for no limit. */
    int warning_count;
    karst_error warnings[8]; /**< The first ones. */
} watched_host;

void watch_host(watched_host *watched);

/** Runs `attempt` with each of its allocations refused in turn: it must say so or cope, and must leak nothing. */
void refuse_each_allocation(karst_status (*attempt)(const karst_host *host, void *user), void *user);

#endif
