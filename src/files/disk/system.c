#include "files/disk/system.h"

#include <errno.h>

static karst_entry_kind describe(const char *path, bool follow_links, karst_stamp *stamp) {
    karst_stamp found = {0};
    karst_entry_describe(path, follow_links, &found);
    if (stamp) {
        *stamp = found;
    }
    return found.kind;
}

karst_entry_kind karst_entry_at(const char *path, karst_stamp *stamp) {
    return describe(path, false, stamp);
}

karst_entry_kind karst_entry_behind(const char *path, karst_stamp *stamp) {
    return describe(path, true, stamp);
}

bool karst_stamps_equal(const karst_stamp *a, const karst_stamp *b) {
    return a->bytes == b->bytes && a->inode == b->inode && a->changed == b->changed;
}

static bool are_of_one_file(const karst_stamp *a, const karst_stamp *b) {
    return a->device == b->device && a->inode == b->inode;
}

bool karst_paths_are_one_file(const char *path, const char *other_path) {
    karst_stamp one, other;
    return karst_entry_describe(path, true, &one) == 0 && karst_entry_describe(other_path, true, &other) == 0 &&
           are_of_one_file(&one, &other);
}

bool karst_path_is_absent(const char *path) {
    karst_stamp stamp;
    const int failure = karst_entry_describe(path, false, &stamp);
    return failure == ENOENT || failure == ENOTDIR || failure == ENAMETOOLONG || failure == EILSEQ;
}

int karst_stream_open(const char *path, karst_stamp *stamp) {
    const int file = karst_stream_open_as(path, OPEN_TO_READ);
    if (file < 0) {
        return file;
    }
    karst_stamp found = {0};
    const int failure = karst_stream_describe(file, &found);
    if (stamp) {
        *stamp = found;
    }
    if (found.kind == ENTRY_FILE) {
        return file;
    }
    karst_stream_close(file);
    return failure ? -failure : found.kind == ENTRY_FOLDER ? -EISDIR : -ENODEV;
}

int karst_stream_write(int file, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const int count = karst_stream_write_some(file, (const char *)data + done, size - done);
        if (count <= 0) {
            return count < 0 ? -count : EIO;
        }
        done += (size_t)count;
    }
    return 0;
}

static bool still_names(const char *path, int file) {
    karst_stamp named, opened;
    return karst_entry_describe(path, false, &named) == 0 && karst_stream_describe(file, &opened) == 0 &&
           are_of_one_file(&named, &opened);
}

int karst_file_lock(const char *path, karst_open_mode which, karst_lock_mode mode, int *file) {
    *file = -1;
    const int opened = karst_stream_open_as(path, which);
    if (opened < 0) {
        return -opened;
    }
    int failure = karst_stream_lock(opened, mode);
    if (failure != EAGAIN && which != OPEN_TO_LOCK) {
        failure = 0;
    }
    if (!failure && !still_names(path, opened)) {
        failure = EAGAIN;
    }
    if (failure) {
        karst_stream_close(opened);
    } else {
        *file = opened;
    }
    return failure;
}

void karst_file_unlock(int file, const char *path) {
    if (path && karst_stream_lock(file, LOCK_MODE_EXCLUSIVE) != EAGAIN && still_names(path, file)) {
        karst_entry_remove(path, ENTRY_FILE);
    }
    karst_stream_lock(file, LOCK_MODE_NONE); // Closing would not be enough, if the process has forked.
    karst_stream_close(file);
}
