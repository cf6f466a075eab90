/** What the program around Karst may supply: memory, threads, and an ear for progress and warnings. */
#ifndef KARST_HOST_H
#define KARST_HOST_H

#include "karst/error.h"

/** One share of a parallel job. */
typedef void karst_task(void *job, uint32_t index);

/** Names a result by everything that went into it. */
typedef struct karst_cache_key {
    uint8_t bytes[16];
} karst_cache_key;

/** Somewhere to keep slow results. It may forget anything at any time. Told on the calling thread. */
typedef struct karst_cache {
    void *user; /**< The first argument of each callback. */
    /** Returns true only when it filled `data` with the very `size` bytes that were written under `key`. */
    bool (*read)(void *user, const karst_cache_key *key, void *data, size_t size);
    void (*write)(void *user, const karst_cache_key *key, const void *data, size_t size);
} karst_cache;

/** Copied by whatever takes it; NULL stands for karst_host_default(). Each callback may be NULL. */
typedef struct karst_host {
    uint32_t struct_size;
    /** Threads in the built-in pool, the caller included; 0 is one a core. They live only as long as a call. */
    uint32_t thread_count;
    void *user; /**< The first argument of each callback. */
    /** As malloc and free, from any thread. Give both or neither. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    /** Replaces the built-in pool: runs `task(job, i)` for each i below `count`, in any order, and then returns. */
    void (*run_tasks)(void *user, karst_task *task, void *job, uint32_t count);
    /** Told on the calling thread how far (0 to 1) a slow step has come. Returning false cancels the call. */
    bool (*progress)(void *user, const char *step, double fraction);
    /** Told on the calling thread of input that was accepted but is probably a mistake. */
    void (*warn)(void *user, const karst_error *warning);
    /** Use the baseline instruction set even where AVX2 is present. Results are the same. */
    bool baseline_kernels;
    /** Spares eroding and draining the same ground twice; karst_cache_open() in files.h gives one. It must outlive the
     * host's copies. */
    const karst_cache *cache;
} karst_host;
KARST_DECLARE_DEFAULT(karst_host)

#endif
