/** A temporary folder for each test, and the files in it. A helper that cannot do its job fails the test. */
#ifndef KARST_TESTS_SUPPORT_SCRATCH_H
#define KARST_TESTS_SUPPORT_SCRATCH_H

#include "support/testing.h"

/** In place of cmocka_unit_test(): the test runs with a new, empty working folder, which is removed after it. */
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int enter_scratch(void **state);
int leave_scratch(void **state);

/** Each makes the folders above the file. */
void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

/** Followed by a zero byte, and good until the test ends. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

bool file_exists(const char *path);

/** Files and folders directly in `folder`, hidden ones too. */
int count_entries(const char *folder);

/** As sprintf, into memory that is good until the test ends. */
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
