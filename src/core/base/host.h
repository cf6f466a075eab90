/** Memory, warnings and progress through the host. `host` is always one filled by karst_host_read(). */
#ifndef KARST_CORE_BASE_HOST_H
#define KARST_CORE_BASE_HOST_H

#include "karst/host.h"

/** Copies the caller's host, which may be NULL, and supplies the default allocator. */
karst_status karst_host_read(karst_host *host, const karst_host *given, karst_error *error);

/** NULL only on failure, which includes a product that overflows. */
void *karst_allocate(const karst_host *host, size_t count, size_t size);
void *karst_allocate_zeroed(const karst_host *host, size_t count, size_t size);
void *karst_duplicate(const karst_host *host, const void *items, size_t count, size_t size);
void karst_release(const karst_host *host, const void *memory);

/** Grows the array that `items` points to, a `T **`, to hold `needed`. On failure the array is untouched. */
bool karst_reserve(const karst_host *host, void *items, size_t *capacity, size_t needed, size_t size);

void karst_warn(const karst_host *host, const karst_error *warning);

/** Fails when the host cancels. */
karst_status karst_progress(const karst_host *host, const char *step, double fraction, karst_error *error);

#define ARRAY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
