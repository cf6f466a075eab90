/** Work in a process of its own, which is how its peak memory is known. Each call ends the program if the work fails.
 */
#ifndef KARST_BENCH_SUPPORT_PROCESS_H
#define KARST_BENCH_SUPPORT_PROCESS_H

typedef struct bench_cost {
    double seconds, processor_seconds, mebibytes;
} bench_cost;

/** Runs a program, given with its arguments. */
#define BENCH_RUN(...) bench_run_program((const char *const[]){__VA_ARGS__, NULL})
bench_cost bench_run_program(const char *const *arguments);

/** Runs `work` in a copy of this process, whose memory so far counts towards the peak. */
bench_cost bench_run_apart(void (*work)(void), const char *what);

#endif
