/** The part of cmocka that the tests use, for platforms that have no package of it. */
#ifndef KARST_TESTS_CROSS_CMOCKA_H
#define KARST_TESTS_CROSS_CMOCKA_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int test_fixture(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    test_fixture *setup, *teardown;
    void *initial_state; /**< Unless the group has a state. */
};

#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_setup_teardown(test, setup, teardown) ((struct CMUnitTest){#test, test, setup, teardown, NULL})
#define cmocka_run_group_tests(tests, setup, teardown)                                                                 \
    run_tests(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

/** Returns how many failed. */
int run_tests(const struct CMUnitTest *tests, size_t count, test_fixture *setup, test_fixture *teardown);

/** Each ends the test that is running. */
_Noreturn void fail_test(const char *file, int line);
_Noreturn void skip(void);

void check_between(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line);
void check_equal(uintmax_t actual, uintmax_t expected, const char *file, int line);
void check_strings(const char *actual, const char *expected, const char *file, int line);

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the name is cmocka's.
#define _fail fail_test
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define print_message(...) printf(__VA_ARGS__)
#define fail() fail_test(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail_test(__FILE__, __LINE__))

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s is false", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) check_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, low, high)                                                                              \
    check_between((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), __FILE__, __LINE__)
#define assert_string_equal(a, b) check_strings(a, b, __FILE__, __LINE__)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
