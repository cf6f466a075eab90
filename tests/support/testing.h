/** What every test includes: cmocka, a few assertions, and seeded random numbers. */
#ifndef KARST_TESTS_SUPPORT_TESTING_H
#define KARST_TESTS_SUPPORT_TESTING_H

#include "karst/karst.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/** Like cmocka's, but static analysis can tell that the test ends here. */
#define require(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fail_msg(__VA_ARGS__);                                                                                     \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
/** Fails with the error's text unless `status` is KARST_OK. */
#define assert_ok(status, error) check_ok(status, error, __FILE__, __LINE__)

#ifdef _WIN32
enum { ON_WINDOWS = 1 };
#else
enum { ON_WINDOWS = 0 };
#endif

/** On Windows, skips the test if `message` says that it needs a part that cannot be built for there. */
void skip_if_left_out(const char *message);

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(karst_status status, const karst_error *error, const char *file, int line);

/** Each advances `seed`. */
uint32_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);
/** From `low` to `high`, both included. */
int32_t random_int(uint64_t *seed, int32_t low, int32_t high);

/** The path of a public data file, good until the next call. Skips the test when KARST_TEST_DATA is unset. */
const char *test_data(const char *relative_path);

#endif
