#include "support/watched_host.h"

#include "support/testing.h"

static void *allocate(void *user, size_t size) {
    watched_host *watched = user;
    if (++watched->allocations == watched->refuse || (watched->largest > 0 && size > watched->largest)) {
        return NULL;
    }
    watched->live++;
    return malloc(size);
}

static void release(void *user, void *memory) {
    ((watched_host *)user)->live--;
    free(memory);
}

static void warn(void *user, const karst_error *warning) {
    watched_host *watched = user;
    if (watched->warning_count < (int)COUNT(watched->warnings)) {
        watched->warnings[watched->warning_count] = *warning;
    }
    watched->warning_count++;
}

void watch_host(watched_host *watched) {
    memset(watched, 0, sizeof *watched);
    watched->host = karst_host_default();
    watched->host.user = watched;
    watched->host.allocate = allocate;
    watched->host.release = release;
    watched->host.warn = warn;
}

void refuse_each_allocation(karst_status (*attempt)(const karst_host *host, void *user), void *user) {
    for (long refuse = 1;; refuse++) {
        watched_host watched;
        watch_host(&watched);
        watched.host.thread_count = 1;
        watched.refuse = refuse;
        const karst_status status = attempt(&watched.host, user);
        require(watched.live == 0, "%ld blocks leak when allocation %ld fails", (long)watched.live, refuse);
        if (watched.allocations < refuse) {
            assert_int_equal(status, KARST_OK);
            assert_true(refuse > 1);
            return;
        }
        require(status == KARST_OUT_OF_MEMORY || status == KARST_OK, "status %d when allocation %ld fails", status,
                refuse);
    }
}
