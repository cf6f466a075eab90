/** Questions about files, and locks on them, that are the same on every system. Results are as in platform.h. */
#ifndef KARST_FILES_DISK_SYSTEM_H
#define KARST_FILES_DISK_SYSTEM_H

#include "files/disk/platform.h"

/** The first describes a link itself, the second what it leads to. `stamp` may be NULL, and is zero when missing. */
karst_entry_kind karst_entry_at(const char *path, karst_stamp *stamp);
karst_entry_kind karst_entry_behind(const char *path, karst_stamp *stamp);

/** False whenever the file was written or replaced between the two. */
bool karst_stamps_equal(const karst_stamp *a, const karst_stamp *b);

/** Whether two paths lead to one file, so that a command never replaces its own input. */
bool karst_paths_are_one_file(const char *path, const char *other_path);

/** Whether nothing has this name. A link to nothing is not absent, and neither is a file that cannot be reached. */
bool karst_path_is_absent(const char *path);

/** Opens a regular file for reading. A folder gives -EISDIR, and a pipe or a device -ENODEV. `stamp` may be NULL. */
int karst_stream_open(const char *path, karst_stamp *stamp);
int karst_stream_write(int file, const void *data, size_t size);

/**
 * Opens a file and locks it, until karst_file_unlock() or the end of the process. Two threads exclude each other as two
 * processes do. EAGAIN means that another holds the lock, or has just removed the file. On a file system that has no
 * locks, only OPEN_TO_LOCK fails: writers go on, and nobody concludes that they have died.
 */
int karst_file_lock(const char *path, karst_open_mode which, karst_lock_mode mode, int *file);
/** Closes the file. If no one else holds a lock on it, and `path` (which may be NULL) still names it, removes it. */
void karst_file_unlock(int file, const char *path);

#endif
