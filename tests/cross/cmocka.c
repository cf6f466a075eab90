#include "cmocka.h"

#include <inttypes.h>
#include <setjmp.h>

typedef enum outcome { PASSED, FAILED, SKIPPED } outcome;

static jmp_buf end_of_test;

void fail_test(const char *file, int line) {
    print_error("%s:%d: failure\n", file, line);
    longjmp(end_of_test, FAILED);
}

void skip(void) {
    longjmp(end_of_test, SKIPPED);
}

void check_between(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line) {
    if (value < low || value > high) {
        print_error("%" PRIuMAX " is not from %" PRIuMAX " to %" PRIuMAX "\n", value, low, high);
        fail_test(file, line);
    }
}

void check_equal(uintmax_t actual, uintmax_t expected, const char *file, int line) {
    if (actual != expected) {
        print_error("%#" PRIxMAX " is not %#" PRIxMAX "\n", actual, expected);
        fail_test(file, line);
    }
}

void check_strings(const char *actual, const char *expected, const char *file, int line) {
    if (strcmp(actual, expected) != 0) {
        print_error("\"%s\" is not \"%s\"\n", actual, expected);
        fail_test(file, line);
    }
}

static outcome run_body(const struct CMUnitTest *test, void **state) {
    switch (setjmp(end_of_test)) {
    case PASSED:
        test->run(state);
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

static outcome run_test(const struct CMUnitTest *test, void *state) {
    if (test->setup && test->setup(&state) != 0) {
        return FAILED;
    }
    const outcome result = run_body(test, &state);
    // A test that ended early may have left files open, which Windows then does not let go.
    return test->teardown && test->teardown(&state) != 0 && result == PASSED ? FAILED : result;
}

int run_tests(const struct CMUnitTest *tests, size_t count, test_fixture *setup, test_fixture *teardown) {
    static const char *const LABELS[] = {"       OK ", "  FAILED  ", "  SKIPPED "};
    void *state = NULL;
    if (setup && setup(&state) != 0) {
        return 1;
    }
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        const outcome result = run_test(&tests[i], state ? state : tests[i].initial_state);
        printf("[%s] %s\n", LABELS[result], tests[i].name);
        fflush(stdout);
        failures += result == FAILED;
    }
    return failures + (teardown && teardown(&state) != 0);
}
