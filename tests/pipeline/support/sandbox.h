/** Each test runs in a new empty folder, and names its files relative to it. */
#ifndef KARST_TESTS_PIPELINE_SUPPORT_SANDBOX_H
#define KARST_TESTS_PIPELINE_SUPPORT_SANDBOX_H

#include "support/testing.h"

#include <unistd.h>

#define sandboxed(test) cmocka_unit_test_setup_teardown(test, enter_sandbox, leave_sandbox)

int enter_sandbox(void **state);
int leave_sandbox(void **state);

/** Each makes the folders above `path`. */
void put_bytes(const char *path, const void *bytes, size_t size);
void put(const char *path, const char *text);
void put_link(const char *path, const char *target);

void remove_tree(const char *path);
bool exists(const char *path);

/** Each returns text that is good until the test ends. */
const char *text_of(const char *path);
const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
