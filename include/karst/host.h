/** What the program around Karst may supply: memory, threads, and an ear for progress and warnings. */
#ifndef KARST_HOST_H
#define KARST_HOST_H

#include "karst/error.h"

/** One share of a parallel job. */
typedef void karst_task(void *job, uint32_t index);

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
} karst_host;
KARST_DECLARE_DEFAULT(karst_host)

#endif
