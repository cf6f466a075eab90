#include "support/process.h"

#include "support/harness.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bench_cost wait_for(pid_t child, double start, const char *what) {
    int status = 1;
    struct rusage usage = {0};
    bench_require(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0, "%s failed", what);
    const double processor = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return (bench_cost){bench_now() - start, processor, (double)usage.ru_maxrss / 1024};
}

bench_cost bench_run_program(const char *const *arguments) {
    fflush(stdout);
    const double start = bench_now();
    const pid_t child = fork();
    if (child == 0) {
        execvp(arguments[0], (char *const *)arguments);
        _exit(1);
    }
    return wait_for(child, start, arguments[0]);
}

bench_cost bench_run_apart(void (*work)(void), const char *what) {
    fflush(stdout);
    const double start = bench_now();
    const pid_t child = fork();
    if (child == 0) {
        work();
        fflush(stdout);
        _exit(0);
    }
    return wait_for(child, start, what);
}
