#include "support/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void bench_race(bench_entrant *entrants, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (bench_entrant *entrant = entrants; entrant < entrants + count; entrant++) {
            if (entrant->prepare) {
                entrant->prepare(entrant->user);
            }
            const double start = bench_now();
            entrant->run(entrant->user);
            const double seconds = bench_now() - start;
            entrant->seconds = round == 0 ? seconds : fmin(entrant->seconds, seconds);
        }
    }
}

void bench_row(const char *name, double ratio, double target, const char *peer, const char *details, ...) {
    char goal[32] = "";
    if (target > 0) {
        snprintf(goal, sizeof goal, "%s %g", ratio >= target ? "meets" : "MISSES", target);
    }
    printf("%-24s %8.2fx  %-12s %s: ", name, ratio, goal, peer);
    va_list arguments;
    va_start(arguments, details);
    vprintf(details, arguments);
    va_end(arguments);
    printf("\n");
    fflush(stdout);

    const char *path = getenv("KARST_BENCH_ROWS");
    FILE *rows = path ? fopen(path, "a") : NULL;
    if (rows) {
        fprintf(rows, "  {\"name\": \"%s\", \"ratio\": %.4g, \"peer\": \"%s\"}\n", name, ratio, peer);
        fclose(rows);
    }
}

void bench_require(bool condition, const char *complaint, ...) {
    if (!condition) {
        va_list arguments;
        va_start(arguments, complaint);
        vfprintf(stderr, complaint, arguments);
        va_end(arguments);
        fprintf(stderr, "\n");
        exit(1);
    }
}

void bench_require_ok(karst_status status, const karst_error *error) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        bench_require(false, "%s", karst_error_format(error, text, sizeof text));
    }
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    bench_require(memory != NULL, "out of memory");
    return memory;
}

double bench_random(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * ldexp((double)(*seed >> 11), -53);
}

static void run_peer(const char *command, const char *driver, const char *module, const char *input, const char *option,
                     double *numbers, size_t count) {
    const char *const words[][2] = {{"KARST_SOURCE", KARST_SOURCE_DIR},
                                    {"KARST_DRIVER", driver},
                                    {"KARST_MODULE", module},
                                    {"KARST_INPUT", input},
                                    {"KARST_OPTION", option}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        setenv(words[i][0], words[i][1], 1);
    }
    // NOLINTNEXTLINE(cert-env33-c): the command is a constant, and the shell only fills in quoted paths.
    FILE *peer = popen(command, "r");
    char line[256] = "";
    bench_require(peer && fgets(line, sizeof line, peer) && pclose(peer) == 0, "%s did not run; use make bench",
                  driver);
    char *next = line;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = strtod(next, &next);
    }
}

void bench_run_node(const char *driver, const char *module, const char *input, const char *option, double *numbers,
                    size_t count) {
    run_peer(
        "node \"$KARST_SOURCE/bench/$KARST_DRIVER\" \"$KARST_DEPS/$KARST_MODULE\" \"$KARST_INPUT\" \"$KARST_OPTION\"",
        driver, module, input, option, numbers, count);
}

void bench_run_python(const char *driver, const char *folder, const char *input, const char *option, double *numbers,
                      size_t count) {
    run_peer("\"$KARST_DEPS/$KARST_MODULE/bin/python\" \"$KARST_SOURCE/bench/$KARST_DRIVER\" \"$KARST_INPUT\" "
             "\"$KARST_OPTION\"",
             driver, folder, input, option, numbers, count);
}
