/** The host is what your program lends to Karst: memory, threads, a cache, and callbacks for progress and warnings. */
#ifndef KARST_HOST_H
#define KARST_HOST_H

#include "karst/error.h"

/** Does part `index` of a parallel job. */
typedef void karst_task(void *job, uint32_t index);

/** A hash of all the inputs of a cached result. */
typedef struct karst_cache_key {
    uint8_t bytes[16];
} karst_cache_key;

/**
 * Somewhere to keep results that are slow to compute, such as eroded ground. It may forget any entry at any time. Its
 * callbacks run on the thread that called Karst.
 */
typedef struct karst_cache {
    void *user; /**< The first argument of each callback. */
    /** Returns true only when it filled `data` with the very `size` bytes that were written under `key`. */
    bool (*read)(void *user, const karst_cache_key *key, void *data, size_t size);
    /** Offers a result to keep. The data is valid only during the call. */
    void (*write)(void *user, const karst_cache_key *key, const void *data, size_t size);
} karst_cache;

/** Whatever takes a host copies it, and NULL stands for karst_host_default(). Each callback may be NULL. */
typedef struct karst_host {
    uint32_t struct_size;
    /**
     * The number of threads in the built-in pool, counting the caller's. 0, the default, is one for each core. They
     * live only as long as the call that needs them.
     */
    uint32_t thread_count;
    void *user; /**< The first argument of each callback. */
    /** These two replace malloc() and free(), and are called from any thread. Give both or neither. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    /** Replaces the built-in pool: runs `task(job, i)` for each i below `count`, in any order, and then returns. */
    void (*run_tasks)(void *user, karst_task *task, void *job, uint32_t count);
    /** Reports on the calling thread how far a slow step has come, from 0 to 1. Return false to cancel the call. */
    bool (*progress)(void *user, const char *step, double fraction);
    /**
     * Reports on the calling thread input that was accepted but is probably a mistake. Without it, warnings are
     * dropped.
     */
    void (*warn)(void *user, const karst_error *warning);
    /** Uses the baseline instruction set even where the processor has AVX2. The results are the same. */
    bool baseline_kernels;
    /**
     * Saves computing erosion and drainage again for the same ground. karst_cache_open() in files.h gives a cache on
     * disk. It must outlive everything that has copied this host.
     */
    const karst_cache *cache;
} karst_host;
KARST_DECLARE_DEFAULT(karst_host)

#endif
