#include "core/base/host.h"

#include "core/base/desc.h"
#include "core/base/error.h"

#include <stdlib.h>
#include <string.h>

KARST_DEFINE_DEFAULT(karst_host, .thread_count = 0)

const char *karst_version(void) {
    return KARST_VERSION;
}

static void *default_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void default_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

karst_status karst_host_read(karst_host *host, const karst_host *given, karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_host, host, given, error));
    if (!host->allocate != !host->release) {
        return KARST_FAIL_ARGUMENT(error, "karst_host needs both allocate and release, or neither");
    }
    if (!host->allocate) {
        host->allocate = default_allocate;
        host->release = default_release;
    }
    return KARST_OK;
}

void *karst_allocate(const karst_host *host, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size) {
        return NULL;
    }
    return host->allocate(host->user, count * size > 0 ? count * size : 1);
}

void *karst_allocate_zeroed(const karst_host *host, size_t count, size_t size) {
    void *memory = karst_allocate(host, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *karst_duplicate(const karst_host *host, const void *items, size_t count, size_t size) {
    void *memory = karst_allocate(host, count, size);
    return memory && count > 0 ? memcpy(memory, items, count * size) : memory;
}

void karst_release(const karst_host *host, const void *memory) {
    if (memory) {
        host->release(host->user, (void *)memory);
    }
}

bool karst_reserve(const karst_host *host, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) {
        return true;
    }
    const size_t doubled = *capacity < SIZE_MAX / 2 ? *capacity * 2 : SIZE_MAX;
    const size_t grown = needed > doubled ? needed : doubled;
    void *fresh = karst_allocate(host, grown, size);
    if (!fresh) {
        return false;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(fresh, old, *capacity * size);
    }
    karst_release(host, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

void karst_warn(const karst_host *host, const karst_error *warning) {
    if (host->warn) {
        host->warn(host->user, warning);
    }
}

karst_status karst_progress(const karst_host *host, const char *step, double fraction, karst_error *error) {
    if (host->progress && !host->progress(host->user, step, fraction)) {
        return KARST_FAIL(error, KARST_CANCELLED, KARST_CODE_CANCELLED, "cancelled during %s", step);
    }
    return KARST_OK;
}
