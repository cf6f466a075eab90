#include "files/disk/failure.h"

#include "core/base/path.h"

#include <errno.h>
#include <string.h>

static const char *explain_absence(const char *path) {
    if (strchr(path, '\\') && !karst_is_separator('\\')) {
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

const char *karst_system_reason(int cause) {
    switch (cause) {
    case EISDIR:
        return "it is a folder; name a file";
    case ENODEV:
        return "it is a device or a pipe; name a regular file";
    case EBUSY:
        return "another program has it open; close it there";
    case EILSEQ:
        return "this system does not allow the name; avoid < > : \" | ? and *";
    default:
        return strerror(cause);
    }
}

void karst_error_set_system(karst_error *error, const char *code, const char *path, const char *action, int cause) {
    const char *reason = cause != ENOENT                      ? karst_system_reason(cause)
                         : strcmp(code, KARST_CODE_READ) == 0 ? explain_absence(path)
                                                              : "its folder does not exist; make that first";
    KARST_SET_IN_FILE(error, path, 0, KARST_IO_FAILED, code, "cannot %s: %s", action, reason);
}
