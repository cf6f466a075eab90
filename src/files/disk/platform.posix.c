#include "files/disk/platform.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int failure_of(int result) {
    return result == 0 ? 0 : errno;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static int take_facts(int result, const struct stat *facts, karst_stamp *stamp) {
    if (result != 0) {
        return errno;
    }
    *stamp = (karst_stamp){.kind = S_ISREG(facts->st_mode)   ? ENTRY_FILE
                                   : S_ISDIR(facts->st_mode) ? ENTRY_FOLDER
                                   : S_ISLNK(facts->st_mode) ? ENTRY_LINK
                                                             : ENTRY_OTHER,
                           .bytes = (uint64_t)facts->st_size,
                           .device = (uint64_t)facts->st_dev,
                           .inode = facts->st_ino,
                           .modified = nanoseconds(facts->st_mtim),
                           .changed = nanoseconds(facts->st_ctim)};
    return 0;
}

int karst_entry_describe(const char *path, bool follow_links, karst_stamp *stamp) {
    struct stat facts;
    return take_facts(follow_links ? stat(path, &facts) : lstat(path, &facts), &facts, stamp);
}

int karst_path_real(karst_file_path *path, const char *of) {
    char real[PATH_MAX];
    if (!realpath(of, real)) {
        return errno;
    }
    karst_path_copy(path, real);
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

int karst_folder_list(const char *folder, karst_visit_name *visit, void *user) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            !visit(user, entry->d_name, entry->d_type == DT_REG)) {
            break;
        }
    }
    closedir(listing);
    return 0;
}

int karst_folder_make(const char *path) {
    return failure_of(mkdir(path, 0777));
}

int karst_entry_remove(const char *path, karst_entry_kind kind) {
    return failure_of(kind == ENTRY_FOLDER ? rmdir(path) : unlink(path));
}

int karst_entry_rename(const char *from, const char *to) {
    return failure_of(rename(from, to));
}

int karst_path_check_writable(const char *path) {
    return failure_of(access(path, W_OK));
}

int karst_path_copy_permissions(const char *from, const char *to) {
    struct stat facts;
    return stat(from, &facts) == 0 ? failure_of(chmod(to, facts.st_mode & 0777)) : errno;
}

int karst_path_touch(const char *path) {
    return failure_of(utimensat(AT_FDCWD, path, NULL, 0));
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

int karst_stream_open_as(const char *path, karst_open_mode mode) {
    static const int FLAGS[] = {[OPEN_TO_READ] = O_RDONLY,
                                [OPEN_NEW] = O_RDWR | O_CREAT | O_EXCL,
                                [OPEN_TO_LOCK] = O_RDWR | O_NOFOLLOW,
                                [OPEN_OR_MAKE_TO_LOCK] = O_RDWR | O_NOFOLLOW | O_CREAT};
    int file = open(path, FLAGS[mode] | O_CLOEXEC | O_NONBLOCK, 0666);
    if (file < 0 && errno == EACCES && (mode == OPEN_TO_LOCK || mode == OPEN_OR_MAKE_TO_LOCK)) {
        file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK); // Another user's file can still be locked.
        errno = EACCES;
    }
    return file >= 0 ? file : -errno;
}

int karst_stream_describe(int file, karst_stamp *stamp) {
    struct stat facts;
    return take_facts(fstat(file, &facts), &facts, stamp);
}

int karst_stream_read(int file, uint64_t offset, void *buffer, size_t size) {
    ssize_t count;
    do {
        count = pread(file, buffer, size < MOST_STREAM_BYTES ? size : MOST_STREAM_BYTES, (off_t)offset);
    } while (count < 0 && errno == EINTR);
    return count >= 0 ? (int)count : -errno;
}

int karst_stream_write_some(int file, const void *data, size_t size) {
    ssize_t count;
    do {
        count = write(file, data, size < MOST_STREAM_BYTES ? size : MOST_STREAM_BYTES);
    } while (count < 0 && errno == EINTR);
    return count >= 0 ? (int)count : -errno;
}

void karst_stream_read_ahead(int file, uint64_t offset, uint64_t size) {
#ifdef __linux__
    posix_fadvise(file, (off_t)offset, (off_t)size, POSIX_FADV_WILLNEED);
#else
    (void)file, (void)offset, (void)size;
#endif
}

void karst_stream_start_sync(int file) {
#ifdef __linux__
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
#else
    (void)file;
#endif
}

int karst_stream_close(int file) {
    return failure_of(close(file));
}

int karst_stream_lock(int file, karst_lock_mode mode) {
    static const int KINDS[] = {
        [LOCK_MODE_EXCLUSIVE] = LOCK_EX, [LOCK_MODE_SHARED] = LOCK_SH, [LOCK_MODE_NONE] = LOCK_UN};
    return failure_of(flock(file, KINDS[mode] | LOCK_NB));
}

unsigned karst_process_id(void) {
    return (unsigned)getpid();
}

void karst_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){.tv_sec = milliseconds / 1000, .tv_nsec = (long)(milliseconds % 1000) * 1000000},
              NULL);
}

bool karst_environment_path(karst_file_path *path, const char *variable) {
    const char *value = getenv(variable);
    karst_path_copy(path, value ? value : "");
    return value && value[0];
}

void *karst_library_load(const char *name, karst_file_path *reason) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    snprintf(reason->text, sizeof reason->text, "%s", library ? "" : dlerror());
    return library;
}

bool karst_library_find(void *library, const char *name, void *function) {
    const void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}
