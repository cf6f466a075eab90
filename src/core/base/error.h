/** Filling in a karst_error. Every function accepts a NULL error. docs/errors.md lists the codes. */
#ifndef KARST_CORE_BASE_ERROR_H
#define KARST_CORE_BASE_ERROR_H

#include "karst/error.h"

#include <stdarg.h>

#if defined(__GNUC__)
#define KARST_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define KARST_PRINTF(format_at, arguments_at)
#endif

#define KARST_CODE_ARGUMENT "KST-0001"
#define KARST_CODE_MEMORY "KST-0002"
#define KARST_CODE_LIMIT "KST-0003"
#define KARST_CODE_CANCELLED "KST-0004"

/** Starts a new error, with no file, line or pointer. */
void karst_error_set(karst_error *error, karst_status status, const char *code, const char *format, ...)
    KARST_PRINTF(4, 5);
void karst_error_set_list(karst_error *error, karst_status status, const char *code, const char *format,
                          va_list arguments) KARST_PRINTF(4, 0);
void karst_error_set_pointer(karst_error *error, const char *format, ...) KARST_PRINTF(2, 3);
void karst_error_set_file(karst_error *error, const char *file, uint32_t line);

/** `return KARST_FAIL(error, status, code, format, ...)`. A macro, so that static analysis sees the status. */
#define KARST_FAIL(error, status, code, ...) (karst_error_set(error, status, code, __VA_ARGS__), (karst_status)(status))
#define KARST_FAIL_ARGUMENT(error, ...) KARST_FAIL(error, KARST_INVALID, KARST_CODE_ARGUMENT, __VA_ARGS__)
#define KARST_FAIL_LIMIT(error, ...) KARST_FAIL(error, KARST_OVER_LIMIT, KARST_CODE_LIMIT, __VA_ARGS__)
#define KARST_FAIL_MEMORY(error) KARST_FAIL(error, KARST_OUT_OF_MEMORY, KARST_CODE_MEMORY, "out of memory")

/** A bad value in a description, at the pointer that a document would give it. */
#define KARST_FAIL_VALUE(error, pointer, code, ...)                                                                    \
    (karst_error_set(error, KARST_INVALID, code, __VA_ARGS__), karst_error_set_pointer(error, "%s", pointer),          \
     KARST_INVALID)

/** A number that a caller gave, with its name for an error and the range that it must lie in. */
typedef struct karst_bounded {
    const char *name;
    double value, low, high;
} karst_bounded;

/** The first that is out of its range or NaN, or NULL when there is none. */
const karst_bounded *karst_first_out_of_range(const karst_bounded *numbers, size_t count);
#define FIRST_OUT_OF_RANGE(array) karst_first_out_of_range(array, sizeof(array) / sizeof *(array))

/** Starts a new error or warning about a file. `line` is 0 for the whole file. */
#define KARST_SET_IN_FILE(error, file, line, status, code, ...)                                                        \
    (karst_error_set(error, status, code, __VA_ARGS__), karst_error_set_file(error, file, line))
#define KARST_FAIL_IN_FILE(error, file, line, status, code, ...)                                                       \
    (KARST_SET_IN_FILE(error, file, line, status, code, __VA_ARGS__), (karst_status)(status))

/** Returns from the calling function when `call` fails. */
#define KARST_TRY(call)                                                                                                \
    do {                                                                                                               \
        const karst_status try_status = (call);                                                                        \
        if (try_status != KARST_OK) {                                                                                  \
            return try_status;                                                                                         \
        }                                                                                                              \
    } while (0)

#endif
