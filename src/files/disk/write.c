#include "files/disk/write.h"

#include "core/base/host.h"
#include "files/disk/failure.h"
#include "files/disk/lock.h"
#include "files/disk/temporary.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/** How much of its folder a single write searches for dead temporary files, so that its cost has a bound. */
enum { MOST_NAMES_SEARCHED = 4096 };
enum { BUFFER_BYTES = 4096 };

struct karst_output {
    karst_host host;
    int file;    /**< -1 once it is finished. */
    int failure; /**< The errno of the first write that failed. */
    int lock;    /**< `file`, which stays open to hold the temporary file; -1 in a set, whose folder does that. */
    bool synced, replaces;
    karst_file_path path, temporary;
    char *buffer; /**< Gathers small writes, until the file is finished. */
    size_t buffered;

    /* In a set: */
    karst_output *previous, *next;
    const struct karst_set_folder *folder;
    size_t number;
    bool is_removal;        /**< No new file takes the name. */
    bool moved_old, placed; /**< How far a commit has come with this file. */
};

/** A folder in which a set has files: usually one, but links may lead to others. */
typedef struct karst_set_folder {
    struct karst_set_folder *next;
    karst_file_path path, owner; /**< The owner is the temporary file whose lock stands for the set's files here. */
    int lock;
} karst_set_folder;

/** Returns 0 or an errno. A file that is replaced keeps its permissions, and the links that lead to it. */
static int find_target(karst_output *output, const char *path) {
    if (!karst_path_copy(&output->path, path)[0]) {
        return ENAMETOOLONG;
    }
    const karst_entry_kind kind = karst_entry_behind(path, NULL);
    if (kind != ENTRY_FILE) {
        return kind == ENTRY_MISSING ? 0 : kind == ENTRY_FOLDER ? EISDIR : ENODEV;
    }
    output->replaces = true;
    const int failure = karst_path_check_writable(path);
    return !failure && karst_entry_at(path, NULL) == ENTRY_LINK ? karst_path_real(&output->path, path) : failure;
}

/** Returns 0 or an errno. */
static int join_set(karst_output *output, karst_file_set *set, const char *folder_path) {
    karst_set_folder *folder = set->folders;
    while (folder && strcmp(folder->path.text, folder_path) != 0) {
        folder = folder->next;
    }
    if (!folder) {
        folder = karst_allocate(set->host, 1, sizeof *folder);
        const int failure = folder ? karst_temporary_create(folder_path, &folder->owner, &folder->lock) : ENOMEM;
        if (failure) {
            karst_release(set->host, folder);
            return failure;
        }
        karst_temporaries_clear(karst_path_copy(&folder->path, folder_path), SIZE_MAX);
        folder->next = set->folders;
        set->folders = folder;
    }
    output->folder = folder;
    output->number = 2 * set->count++; // The next number is for the old file, while a commit has it aside.
    karst_temporary_dependent(&output->temporary, folder->owner.text, output->number);
    return 0;
}

/** Returns 0 or an errno. */
static int open_stream(karst_output *output, karst_file_set *set) {
    karst_file_path folder;
    karst_path_folder(&folder, output->path.text);
    if (!set && output->synced) {
        karst_temporaries_clear(folder.text, MOST_NAMES_SEARCHED);
    }
    const int failure = set ? join_set(output, set, folder.text)
                            : karst_temporary_create(folder.text, &output->temporary, &output->lock);
    if (failure) {
        output->temporary.text[0] = '\0';
        return failure;
    }
    output->file = set ? karst_stream_open_as(output->temporary.text, OPEN_NEW) : output->lock;
    if (output->file < 0) {
        return -output->file;
    }
    if (output->replaces) {
        karst_path_copy_permissions(output->path.text, output->temporary.text);
    }
    output->buffer = karst_allocate(&output->host, BUFFER_BYTES, 1);
    return output->buffer ? 0 : ENOMEM;
}

static karst_status open_output(const char *path, const karst_host *given_host, karst_file_set *set, bool synced,
                                karst_output **output, karst_error *error) {
    if (!path || !path[0] || !output) {
        return KARST_FAIL_ARGUMENT(error, "a file to write needs a name");
    }
    *output = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    karst_output *opened = karst_allocate(&host, 1, sizeof *opened);
    if (!opened) {
        return KARST_FAIL_MEMORY(error);
    }
    *opened = (karst_output){.host = host, .file = -1, .lock = -1, .synced = synced};
    int failure = find_target(opened, path);
    failure = failure ? failure : open_stream(opened, set);
    if (failure) {
        karst_output_discard(opened);
        return failure == ENOMEM ? KARST_FAIL_MEMORY(error) : KARST_FAIL_WRITE(error, path, failure);
    }
    *output = opened;
    return KARST_OK;
}

karst_status karst_output_open(const char *path, const karst_host *host, karst_output **output, karst_error *error) {
    return open_output(path, host, NULL, true, output, error);
}

karst_status karst_output_open_unsynced(const char *path, const karst_host *host, karst_output **output,
                                        karst_error *error) {
    return open_output(path, host, NULL, false, output, error);
}

static karst_status report_failure(const karst_output *output, karst_error *error) {
    return output->failure ? KARST_FAIL_WRITE(error, output->path.text, output->failure) : KARST_OK;
}

static void write_through(karst_output *output, const void *data, size_t size) {
    output->failure = output->failure ? output->failure : karst_stream_write(output->file, data, size);
}

karst_status karst_output_write(karst_output *output, const void *data, size_t size, karst_error *error) {
    if (output->file < 0) {
        return KARST_FAIL_ARGUMENT(error, "the file has been closed");
    }
    if (size > BUFFER_BYTES - output->buffered) {
        write_through(output, output->buffer, output->buffered);
        output->buffered = 0;
    }
    if (size >= BUFFER_BYTES) {
        write_through(output, data, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->buffered, data, size);
        output->buffered += size;
    }
    return report_failure(output, error);
}

const char *karst_output_temporary_path(const karst_output *output) {
    return output->temporary.text;
}

static void close_stream(karst_output *output) {
    const int failure = output->file >= 0 && output->file != output->lock ? karst_stream_close(output->file) : 0;
    output->failure = output->failure ? output->failure : failure;
    output->file = -1;
    karst_release(&output->host, output->buffer);
    output->buffer = NULL;
}

karst_status karst_output_finish(karst_output *output, karst_error *error) {
    if (output->file >= 0) {
        write_through(output, output->buffer, output->buffered);
        if (output->folder) {
            karst_stream_start_sync(output->file);
        }
        close_stream(output);
    }
    return report_failure(output, error);
}

/** The contents reach the disk before the name does, or a power cut could leave an empty file in the old one's place.
 */
static karst_status make_durable(karst_output *output, karst_error *error) {
    KARST_TRY(karst_output_finish(output, error));
    output->failure = output->synced ? karst_path_sync(output->temporary.text) : 0;
    return report_failure(output, error);
}

static karst_status place(karst_output *output, karst_error *error) {
    const int failure = karst_entry_rename(output->temporary.text, output->path.text);
    output->placed = !failure;
    return failure ? KARST_FAIL_WRITE(error, output->path.text, failure) : KARST_OK;
}

karst_status karst_output_commit(karst_output *output, karst_error *error) {
    karst_status status = make_durable(output, error);
    status = status == KARST_OK ? karst_progress(&output->host, "writing", 1, error) : status;
    status = status == KARST_OK ? place(output, error) : status;
    if (status == KARST_OK && output->synced) {
        karst_file_path folder;
        karst_path_sync(karst_path_folder(&folder, output->path.text)); // Some folders can be written but not opened.
    }
    karst_output_discard(output);
    return status;
}

void karst_output_discard(karst_output *output) {
    if (output) {
        close_stream(output);
        if (!output->placed) {
            karst_entry_remove(output->temporary.text, ENTRY_FILE);
        }
        if (output->lock >= 0) {
            karst_file_unlock(output->lock, NULL);
        }
        const karst_host host = output->host;
        karst_release(&host, output);
    }
}

karst_status karst_file_set_add(karst_file_set *set, const char *path, karst_output **output, karst_error *error) {
    // Thousands of tiles may wait for their names, which is more files than a process may hold open.
    KARST_TRY(set->last ? karst_output_finish(set->last, error) : KARST_OK);
    KARST_TRY(open_output(path, set->host, set, true, output, error));
    (*output)->previous = set->last;
    *(set->last ? &set->last->next : &set->first) = *output;
    set->last = *output;
    return KARST_OK;
}

karst_status karst_file_set_remove(karst_file_set *set, const char *path, karst_error *error) {
    karst_output *removal = karst_allocate(set->host, 1, sizeof *removal);
    if (!removal) {
        return KARST_FAIL_MEMORY(error);
    }
    *removal = (karst_output){.host = *set->host, .file = -1, .lock = -1, .is_removal = true, .next = set->first};
    karst_file_path folder;
    const int failure = join_set(removal, set, karst_path_folder(&folder, karst_path_copy(&removal->path, path)));
    if (failure) {
        karst_release(set->host, removal);
        return KARST_FAIL_WRITE(error, path, failure);
    }
    set->first->previous = removal;
    set->first = removal;
    return KARST_OK;
}

static const char *aside_path(const karst_output *output, karst_file_path *path) {
    return karst_temporary_dependent(path, output->folder->owner.text, output->number + 1);
}

static void sync_folders(const karst_file_set *set) {
    for (const karst_set_folder *folder = set->folders; folder; folder = folder->next) {
        karst_path_sync(folder->path.text);
    }
}

/** All the old files leave before the first new one comes. A file on its own is replaced in one step. */
static karst_status swap_files(const karst_file_set *set, karst_error *error) {
    karst_file_path aside;
    bool moved_any = false;
    for (karst_output *output = set->last; output && set->first != set->last; output = output->previous) {
        const int failure = karst_entry_rename(output->path.text, aside_path(output, &aside));
        if (failure && failure != ENOENT) {
            return KARST_FAIL_WRITE(error, output->path.text, failure);
        }
        output->moved_old = !failure;
        moved_any |= output->moved_old;
    }
    if (moved_any) {
        sync_folders(set);
    }
    for (karst_output *output = set->first; output; output = output->next) {
        KARST_TRY(output->is_removal ? KARST_OK : place(output, error));
    }
    sync_folders(set);
    return KARST_OK;
}

/** Removes the old files after a swap, or puts them back after one that failed. */
static void end_swap(const karst_file_set *set, bool succeeded) {
    for (const karst_output *output = set->last; output && !succeeded; output = output->previous) {
        if (output->placed) {
            karst_entry_remove(output->path.text, ENTRY_FILE);
        }
    }
    for (const karst_output *output = set->first; output; output = output->next) {
        karst_file_path aside;
        if (output->moved_old && succeeded) {
            karst_entry_remove(aside_path(output, &aside), ENTRY_FILE);
        } else if (output->moved_old) {
            karst_entry_rename(aside_path(output, &aside), output->path.text);
        }
    }
}

karst_status karst_file_set_commit(karst_file_set *set, karst_error *error) {
    for (karst_output *output = set->first; output; output = output->next) {
        KARST_TRY(make_durable(output, error));
    }
    KARST_TRY(karst_progress(set->host, "writing", 1, error));
    karst_folder_lock lock = {0};
    if (set->first != set->last) {
        KARST_TRY(karst_folder_lock_take(&lock, set->last->folder->path.text, LOCK_MODE_EXCLUSIVE, set->host, error));
    }
    const karst_status status = swap_files(set, error);
    end_swap(set, status == KARST_OK);
    karst_folder_lock_release(&lock);
    return status;
}

void karst_file_set_release(karst_file_set *set) {
    for (karst_output *output = set->first, *next; output; output = next) {
        next = output->next;
        karst_output_discard(output);
    }
    for (karst_set_folder *folder = set->folders, *next; folder; folder = next) {
        next = folder->next;
        karst_file_unlock(folder->lock, folder->owner.text);
        karst_release(set->host, folder);
    }
    *set = (karst_file_set){.host = set->host};
}

karst_status karst_file_write(const char *path, const void *data, size_t size, const karst_host *host,
                              karst_error *error) {
    karst_output *output = NULL;
    KARST_TRY(karst_output_open(path, host, &output, error));
    karst_output_write(output, data, size, NULL); // The commit reports a failure.
    return karst_output_commit(output, error);
}

const char *karst_path_for_backup(karst_file_path *path, const char *original) {
    int number = 0;
    do {
        char suffix[24];
        snprintf(suffix, sizeof suffix, ".%d.bak", ++number);
        karst_path_suffixed(path, original, suffix);
    } while (!karst_path_is_absent(path->text));
    return path->text;
}

/** Returns 0 or an errno. */
static int make_one_folder(const char *path) {
    const int failure = karst_folder_make(path);
    const karst_entry_kind kind = failure ? karst_entry_behind(path, NULL) : ENTRY_FOLDER;
    return kind == ENTRY_MISSING ? failure : kind == ENTRY_FOLDER ? 0 : ENOTDIR;
}

karst_status karst_folder_create(const char *path, karst_error *error) {
    if (!path || !path[0]) {
        return KARST_FAIL_ARGUMENT(error, "a folder to make needs a name");
    }
    char partial[PATH_SIZE];
    const size_t length = strlen(path);
    int failure = length < sizeof partial ? 0 : ENAMETOOLONG;
    for (size_t end = karst_path_root_length(path) + 1; end <= length && !failure; end++) {
        if (karst_is_separator(path[end]) || end == length) {
            memcpy(partial, path, end);
            partial[end] = '\0';
            failure = make_one_folder(partial);
        }
    }
    if (failure) {
        karst_error_set_system(error, KARST_CODE_WRITE, path, "make the folder", failure);
        return KARST_IO_FAILED;
    }
    return KARST_OK;
}
