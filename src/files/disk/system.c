#include "files/disk/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int karst_path_real(karst_file_path *path, const char *of) {
    char real[PATH_MAX];
    if (!realpath(of, real)) {
        return errno;
    }
    karst_path_join(path, "", real);
    return 0;
}

int karst_link_target(karst_file_path *path, const char *link) {
    karst_file_path target;
    const ssize_t length = readlink(link, target.text, sizeof target.text - 1);
    if (length < 0) {
        return errno;
    }
    target.text[length] = '\0';
    karst_path_join(path, karst_path_folder(path, link), target.text);
    return 0;
}

bool karst_path_is_absent(const char *path) {
    struct stat facts;
    return lstat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG);
}

int karst_folder_list(const char *folder, karst_visit_name *visit, void *user) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 && !visit(user, entry->d_name)) {
            break;
        }
    }
    closedir(listing);
    return 0;
}

int karst_path_sync(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    const int failure = fsync(file) == 0 || errno == EINVAL ? 0 : errno; // EINVAL: this file system cannot sync.
    close(file);
    return failure;
}

void karst_file_start_sync(int file) {
#ifdef __linux__
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
#else
    (void)file;
#endif
}

static bool still_names(const char *path, int file) {
    struct stat named, opened;
    return lstat(path, &named) == 0 && fstat(file, &opened) == 0 && named.st_dev == opened.st_dev &&
           named.st_ino == opened.st_ino;
}

int karst_file_lock(const char *path, karst_lock_file which, karst_lock_mode mode, int *file) {
    const int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    const int creation = which == LOCK_FILE_NEW ? O_CREAT | O_EXCL : which == LOCK_FILE_ANY ? O_CREAT : 0;
    *file = open(path, O_RDWR | creation | flags, 0666);
    if (*file < 0 && errno == EACCES && which != LOCK_FILE_NEW) { // Another user's file can still be locked.
        *file = open(path, O_RDONLY | flags);
        errno = EACCES;
    }
    if (*file < 0) {
        return errno;
    }
    int failure = flock(*file, (mode == LOCK_MODE_SHARED ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 ? 0 : errno;
    if (failure != EAGAIN && which != LOCK_FILE_EXISTING) {
        failure = 0;
    }
    if (!failure && !still_names(path, *file)) {
        failure = EAGAIN;
    }
    if (failure) {
        close(*file);
        *file = -1;
    }
    return failure;
}

void karst_file_unlock(int file, const char *path) {
    if (path && (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EAGAIN) && still_names(path, file)) {
        unlink(path);
    }
    flock(file, LOCK_UN); // Closing would not be enough, if the process has forked.
    close(file);
}

void karst_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L}, NULL);
}
