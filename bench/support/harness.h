/** Timing, and the rows of `make bench`. */
#ifndef KARST_BENCH_SUPPORT_HARNESS_H
#define KARST_BENCH_SUPPORT_HARNESS_H

#include "karst/error.h"

/** Seconds on a monotonic clock. */
double bench_now(void);

/** Seconds that this thread has spent on a processor, which other programs disturb less. */
double bench_thread_seconds(void);

/** Something to time. `prepare` may be NULL; it runs before each round, off the clock. */
typedef struct bench_entrant {
    void (*run)(void *user);
    void *user;
    void (*prepare)(void *user);
    double seconds; /**< Its best round. */
} bench_entrant;

/** Times the entrants in turn, `rounds` times over, so that a busy spell of the machine falls on all alike. */
void bench_race(bench_entrant *entrants, size_t count, int rounds);

/** Prints a row and adds it to results.json. Above 1, Karst is better. `target` is 0 when there is none. */
void bench_row(const char *name, double ratio, double target, const char *peer, const char *details, ...)
    __attribute__((format(printf, 5, 6)));

/** Each ends the program on failure: a figure from results that disagree would mean nothing. */
void bench_require(bool condition, const char *complaint, ...) __attribute__((format(printf, 2, 3)));
void bench_require_ok(karst_status status, const karst_error *error);
void *bench_allocate(size_t count, size_t size);

/** Requires a call, whose last argument is `&error`, to succeed. */
#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        karst_error error;                                                                                             \
        bench_require_ok(call, &error);                                                                                \
    } while (0)

/** Runs `node bench/DRIVER $KARST_DEPS/MODULE INPUT OPTION`, and reads the `count` numbers of its first line. */
void bench_run_node(const char *driver, const char *module, const char *input, const char *option, double *numbers,
                    size_t count);

/** The same for `python bench/DRIVER INPUT OPTION`, with the Python of the conda folder `$KARST_DEPS/FOLDER`. */
void bench_run_python(const char *driver, const char *folder, const char *input, const char *option, double *numbers,
                      size_t count);

/** Advances `seed`. */
double bench_random(uint64_t *seed, double low, double high);

#endif
