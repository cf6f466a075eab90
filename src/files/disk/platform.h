/**
 * All that `files` and `pipeline` ask of the operating system. Each system has one file that defines these functions:
 * platform.posix.c and platform.windows.c. system.h adds what is built on them.
 *
 * Paths are UTF-8. An int result is 0 or an errno, except that a call which gives a file or a count gives the errno
 * negated. Beyond the usual meanings, EBUSY is a file that another program holds, and EILSEQ a name that the system
 * does not allow.
 */
#ifndef KARST_FILES_DISK_PLATFORM_H
#define KARST_FILES_DISK_PLATFORM_H

#include "files/disk/paths.h"

/* Names */

typedef enum karst_entry_kind { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_OTHER } karst_entry_kind;

/** What the system says of a file or a folder. Times are in nanoseconds, and only for comparing with each other. */
typedef struct karst_stamp {
    karst_entry_kind kind;
    uint64_t bytes;
    uint64_t device, inode; /**< Together these identify a file, under any of its names. */
    uint64_t modified;      /**< Programs can set this one. */
    uint64_t changed;
} karst_stamp;

/** `stamp` is left as it is after a failure. */
int karst_entry_describe(const char *path, bool follow_links, karst_stamp *stamp);

/** Absolute, with every link resolved. `path` is left as it is after a failure. */
int karst_path_real(karst_file_path *path, const char *of);
/** Where one link points. `link` may be `path->text`. */
int karst_link_target(karst_file_path *path, const char *link);

/**
 * Calls `visit` for each name in a folder, hidden ones too and in no order, until it returns false. `is_file` saves a
 * call of karst_entry_describe() for most regular files; when it is false, the entry may be of any kind.
 */
typedef bool karst_visit_name(void *user, const char *name, bool is_file);
int karst_folder_list(const char *folder, karst_visit_name *visit, void *user);

/** Makes one folder, in a folder that exists. */
int karst_folder_make(const char *path);
/** A folder is removed only when it is empty. */
int karst_entry_remove(const char *path, karst_entry_kind kind);
/** Replaces a file at `to`. Whoever has that open goes on reading the old contents. */
int karst_entry_rename(const char *from, const char *to);

int karst_path_check_writable(const char *path);
/** Gives the file at `to` the permissions of the one at `from`. */
int karst_path_copy_permissions(const char *from, const char *to);
/** Sets the time of modification to now. */
int karst_path_touch(const char *path);
/** Returns once a file's contents, or a folder's list of names, would outlast a power cut. */
int karst_path_sync(const char *path);

/* Open files. None of these waits for a pipe, and no child process inherits one. */

typedef enum karst_open_mode {
    OPEN_TO_READ,
    OPEN_NEW,             /**< To write. It must not exist yet. */
    OPEN_TO_LOCK,         /**< Not through a link. */
    OPEN_OR_MAKE_TO_LOCK, /**< The same, and made if it is missing. */
} karst_open_mode;

/** Returns the file. It may be renamed, replaced or removed while it is open. */
int karst_stream_open_as(const char *path, karst_open_mode mode);
int karst_stream_describe(int file, karst_stamp *stamp);
/** Each returns a count, which may be less than `size`. Several threads may read one file at once. */
int karst_stream_read(int file, uint64_t offset, void *buffer, size_t size);
int karst_stream_write_some(int file, const void *data, size_t size);
/** A hint that these bytes will be read soon. */
void karst_stream_read_ahead(int file, uint64_t offset, uint64_t size);
/** Starts writing to the disk, so that a later karst_path_sync() has less to wait for. */
void karst_stream_start_sync(int file);
int karst_stream_close(int file);

/** The most that one call reads or writes. */
enum { MOST_STREAM_BYTES = 1 << 30 };

typedef enum karst_lock_mode { LOCK_MODE_EXCLUSIVE, LOCK_MODE_SHARED, LOCK_MODE_NONE } karst_lock_mode;

/**
 * Gives up the lock that this open file has, and takes another without waiting: EAGAIN means that another open file,
 * in any process, is in the way. Locks hinder only each other, and end with their process.
 */
int karst_stream_lock(int file, karst_lock_mode mode);

/* The process */

unsigned karst_process_id(void);
void karst_sleep(unsigned milliseconds);

/** False when the environment variable is unset or empty. */
bool karst_environment_path(karst_file_path *path, const char *variable);

/** Loads a shared library for good. When it cannot, this returns NULL, and `reason` says why. */
void *karst_library_load(const char *name, karst_file_path *reason);
/** Sets the function pointer at `function`, unless the library has no such name. */
bool karst_library_find(void *library, const char *name, void *function);

#endif
