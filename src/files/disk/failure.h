/** Errors from the file system. */
#ifndef KARST_FILES_DISK_FAILURE_H
#define KARST_FILES_DISK_FAILURE_H

#include "core/base/error.h"

#define KARST_CODE_READ "KST-0201"
#define KARST_CODE_WRITE "KST-0202"

/** What errno `cause` means, for a message. */
const char *karst_system_reason(int cause);

/** Starts an error about `path`, which reads "cannot ACTION: " and what errno `cause` means. */
void karst_error_set_system(karst_error *error, const char *code, const char *path, const char *action, int cause);

#define KARST_FAIL_READ(error, path, cause)                                                                            \
    (karst_error_set_system(error, KARST_CODE_READ, path, "read it", cause), (karst_status)KARST_IO_FAILED)
#define KARST_FAIL_WRITE(error, path, cause)                                                                           \
    (karst_error_set_system(error, KARST_CODE_WRITE, path, "write it", cause), (karst_status)KARST_IO_FAILED)

#endif
