/** Whether two paths lead to one file, so that a command never replaces its own input. */
#ifndef KARST_FILES_DISK_IDENTITY_H
#define KARST_FILES_DISK_IDENTITY_H

#include <stdbool.h>
#include <sys/stat.h>

static inline bool are_one_file(const char *path, const char *other_path) {
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

#endif
