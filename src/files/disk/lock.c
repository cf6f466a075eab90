#include "files/disk/lock.h"

#include "core/base/host.h"
#include "files/disk/failure.h"
#include "karst/files.h"

#include <errno.h>

enum { RETRY_MILLISECONDS = 20 };

karst_status karst_folder_lock_take(karst_folder_lock *lock, const char *folder, karst_lock_mode mode,
                                    const karst_host *host, karst_error *error) {
    KARST_TRY(karst_folder_create(folder, error));
    karst_path_join(&lock->path, folder, ".karst-lock");
    int failure;
    while ((failure = karst_file_lock(lock->path.text, OPEN_OR_MAKE_TO_LOCK, mode, &lock->file)) == EAGAIN) {
        KARST_TRY(karst_progress(host, "waiting for another writer", 0, error));
        karst_sleep(RETRY_MILLISECONDS);
    }
    lock->held = !failure;
    return failure ? KARST_FAIL_WRITE(error, folder, failure) : KARST_OK;
}

void karst_folder_lock_release(karst_folder_lock *lock) {
    if (lock->held) {
        karst_file_unlock(lock->file, lock->path.text);
        lock->held = false;
    }
}
