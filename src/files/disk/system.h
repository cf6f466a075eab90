/** What locking, syncing and following links ask of the operating system. An int result is 0 or an errno. */
#ifndef KARST_FILES_DISK_SYSTEM_H
#define KARST_FILES_DISK_SYSTEM_H

#include "files/disk/paths.h"

/** Absolute, with every link resolved. `path` is left as it is after a failure. */
int karst_path_real(karst_file_path *path, const char *of);
/** Where one link points. `link` may be `path->text`. */
int karst_link_target(karst_file_path *path, const char *link);
/** Whether nothing has this name. A link to nothing is not absent, and neither is a file that cannot be reached. */
bool karst_path_is_absent(const char *path);

/** Calls `visit` for each name in a folder, hidden ones too and in no order, until it returns false. */
typedef bool karst_visit_name(void *user, const char *name);
int karst_folder_list(const char *folder, karst_visit_name *visit, void *user);

/** Returns once a file's contents, or a folder's list of names, would outlast a power cut. */
int karst_path_sync(const char *path);
/** Starts writing an open file to the disk, so that a later karst_path_sync() has less to wait for. */
void karst_file_start_sync(int file);

typedef enum karst_lock_mode { LOCK_MODE_EXCLUSIVE, LOCK_MODE_SHARED } karst_lock_mode;
typedef enum karst_lock_file { LOCK_FILE_ANY, LOCK_FILE_NEW, LOCK_FILE_EXISTING } karst_lock_file;

/**
 * Opens a file and locks it, until karst_file_unlock() or the end of the process. Two threads exclude each other as two
 * processes do. EAGAIN means that another holds the lock, or has just removed the file. On a file system that has no
 * locks, only LOCK_FILE_EXISTING fails: writers go on, and nobody concludes that they have died.
 */
int karst_file_lock(const char *path, karst_lock_file which, karst_lock_mode mode, int *file);
/** Closes the file. If no one else holds a lock on it, and `path` (which may be NULL) still names it, removes it. */
void karst_file_unlock(int file, const char *path);

void karst_sleep(unsigned milliseconds);

#endif
