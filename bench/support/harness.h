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

/** The same by bench_thread_seconds(), for entrants that do all their work on the calling thread. */
void bench_race_on_thread(bench_entrant *entrants, size_t count, int rounds);

/* Each of the next three prints a row and adds it to results.json. scripts/run-bench fails if one misses its aim. */

#define BENCH_NO_AIM 0.0

/** Against another library or program, and never against Karst itself. Above 1, Karst is better. */
void bench_ratio(const char *name, double ratio, double aim, const char *peer, const char *details, ...)
    __attribute__((format(printf, 5, 6)));

/** A time or a size of Karst's own, in a `unit` such as "ms" or "MiB". It should be at most `limit`. */
void bench_figure(const char *name, double cost, const char *unit, double limit, const char *details, ...)
    __attribute__((format(printf, 5, 6)));

/** Karst's cost for a unit of a harder job, over its cost in the easier job `base`. It should be at most `limit`. */
void bench_growth(const char *name, double growth, double limit, const char *base, const char *details, ...)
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
