/** One writer at a time owns an output folder. The system releases the lock of a process that is killed. */
#ifndef KARST_FILES_DISK_LOCK_H
#define KARST_FILES_DISK_LOCK_H

#include "files/disk/system.h"
#include "karst/host.h"

/** Start from `{0}`. */
typedef struct karst_folder_lock {
    bool held;
    int file;
    karst_file_path path; /**< The hidden file that carries the lock. The last holder removes it. */
} karst_folder_lock;

/**
 * Makes the folder if it is missing, and waits for its lock, or until the host's progress callback cancels. Writers
 * that only add files under names of their own, such as the shards of a bake, may share it.
 */
karst_status karst_folder_lock_take(karst_folder_lock *lock, const char *folder, karst_lock_mode mode,
                                    const karst_host *host, karst_error *error);

/** Does nothing unless it is held. */
void karst_folder_lock_release(karst_folder_lock *lock);

#endif
