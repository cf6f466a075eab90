/** Running the karst command, and other programs, from a scratch_test(). */
#ifndef KARST_TESTS_CLI_SUPPORT_RUN_H
#define KARST_TESTS_CLI_SUPPORT_RUN_H

#include "support/scratch.h"

#include <sys/types.h>

#define KARST_PROGRAM (KARST_BINARY_DIR "/bin/karst")

/** The texts are good until the test ends. */
typedef struct run_result {
    int status; /**< The exit status, or 128 plus the signal that ended it. */
    const char *output, *errors;
} run_result;

/** A program that may still be running. What it has printed so far is in the two files. */
typedef struct process {
    pid_t id;
    int input; /**< Writes to its standard input. */
    const char *output_path, *errors_path;
} process;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/** `run_karst("info", "a.terrain.json")` */
#define run_karst(...) run_program(ARGUMENTS(KARST_PROGRAM, __VA_ARGS__), "")
#define run_karst_with_input(input, ...) run_program(ARGUMENTS(KARST_PROGRAM, __VA_ARGS__), input)
#define start_karst(...) start_program(ARGUMENTS(KARST_PROGRAM, __VA_ARGS__))

/** The program is looked for on PATH, and ends with the test program at the latest. */
process start_program(const char *const *arguments);
void send_input(const process *running, const char *text);
/** Returns the file's text once it holds `part`. Fails the test after a minute. */
const char *wait_for_text(const char *path, const char *part);
/** Closes its input, and waits for it. */
run_result finish_program(process *running);
run_result run_program(const char *const *arguments, const char *input);

/** Each shows what the program printed when it does not hold, and returns the result. */
#define assert_succeeds(result) check_run(result, 0, "", __FILE__, __LINE__)
#define assert_fails_with(result, part) check_run(result, 1, part, __FILE__, __LINE__)
run_result check_run(run_result result, int status, const char *part_of_errors, const char *file, int line);

#endif
