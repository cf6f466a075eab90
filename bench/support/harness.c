#include "support/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double seconds_of(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double bench_now(void) {
    return seconds_of(CLOCK_MONOTONIC);
}

double bench_thread_seconds(void) {
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

static void race(bench_entrant *entrants, size_t count, int rounds, double (*seconds_now)(void)) {
    for (int round = 0; round < rounds; round++) {
        for (bench_entrant *entrant = entrants; entrant < entrants + count; entrant++) {
            if (entrant->prepare) {
                entrant->prepare(entrant->user);
            }
            const double start = seconds_now();
            entrant->run(entrant->user);
            const double seconds = seconds_now() - start;
            entrant->seconds = round == 0 ? seconds : fmin(entrant->seconds, seconds);
        }
    }
}

void bench_race(bench_entrant *entrants, size_t count, int rounds) {
    race(entrants, count, rounds, bench_now);
}

void bench_race_on_thread(bench_entrant *entrants, size_t count, int rounds) {
    race(entrants, count, rounds, bench_thread_seconds);
}

typedef struct row {
    const char *name;
    const char *kind; /**< "ratio", which should reach its aim, or "cost" or "growth", which should stay within it. */
    double value;
    const char *unit;
    double aim;
    const char *against;
} row;

static void report(row result, const char *details, va_list arguments) {
    const bool is_ratio = strcmp(result.kind, "ratio") == 0;
    const bool met = result.aim == BENCH_NO_AIM || (is_ratio ? result.value >= result.aim : result.value <= result.aim);
    char aim[32] = "";
    if (result.aim != BENCH_NO_AIM) {
        snprintf(aim, sizeof aim, "%s %s %.3g", met ? "meets" : "MISSES", is_ratio ? ">=" : "<=", result.aim);
    }
    printf("%-28s %8.2f %-7s %-15s %s%s", result.name, result.value, result.unit, aim, result.against,
           result.against[0] ? ": " : "");
    vprintf(details, arguments);
    printf("\n");
    fflush(stdout);

    const char *path = getenv("KARST_BENCH_ROWS");
    FILE *rows = path ? fopen(path, "a") : NULL;
    if (rows) {
        fprintf(
            rows,
            "  {\"name\": \"%s\", \"%s\": %.4g, \"unit\": \"%s\", \"against\": \"%s\", \"aim\": %.4g, \"met\": %s}\n",
            result.name, result.kind, result.value, result.unit, result.against, result.aim, met ? "true" : "false");
        fclose(rows);
    }
}

void bench_ratio(const char *name, double ratio, double aim, const char *peer, const char *details, ...) {
    va_list arguments;
    va_start(arguments, details);
    report((row){name, "ratio", ratio, "x", aim, peer}, details, arguments);
    va_end(arguments);
}

void bench_figure(const char *name, double cost, const char *unit, double limit, const char *details, ...) {
    va_list arguments;
    va_start(arguments, details);
    report((row){name, "cost", cost, unit, limit, ""}, details, arguments);
    va_end(arguments);
}

void bench_growth(const char *name, double growth, double limit, const char *base, const char *details, ...) {
    va_list arguments;
    va_start(arguments, details);
    report((row){name, "growth", growth, "growth", limit, base}, details, arguments);
    va_end(arguments);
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
