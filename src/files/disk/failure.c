#include "files/disk/failure.h"

#include <errno.h>
#include <string.h>

static const char *explain_absence(const char *path) {
    if (strchr(path, '\\')) {
        return "there is no such file; write / in place of \\";
    }
    for (const char *byte = path; *byte; byte++) {
        if ((unsigned char)*byte >= 0x80) {
            return "there is no such file; check the name, its letter case and its accents, which macOS may store as "
                   "separate characters";
        }
    }
    return "there is no such file; check the name and its letter case";
}

void karst_error_set_system(karst_error *error, const char *code, const char *path, const char *action, int cause) {
    char buffer[128] = "unknown error";
    const char *reason = buffer;
    if (cause == ENOENT) {
        reason =
            strcmp(code, KARST_CODE_READ) == 0 ? explain_absence(path) : "its folder does not exist; make that first";
    } else if (cause == EISDIR) {
        reason = "it is a folder; name a file";
    } else if (cause == ENODEV) {
        reason = "it is a device or a pipe; name a regular file";
    } else {
        strerror_r(cause, buffer, sizeof buffer);
    }
    karst_error_set(error, KARST_IO_FAILED, code, "cannot %s: %s", action, reason);
    karst_error_set_file(error, path, 0);
}
