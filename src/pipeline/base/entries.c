#include "pipeline/base/entries.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

int karst_path_real_or_planned(karst_file_path *path, const char *of) {
    karst_file_path rest;
    const char *part = karst_path_suffixed(&rest, of, "");
    int result = karst_path_real(path, part[0] == '/' ? "/" : ".");
    while (result == 0 && *part) {
        const size_t length = strcspn(part, "/");
        const bool last = !part[length];
        rest.text[part - rest.text + (ptrdiff_t)length] = '\0';
        result = karst_path_real(path, karst_path_join(path, path->text, part));
        if (result == ENOENT && karst_entry_at(path->text, NULL) == ENTRY_MISSING) {
            result = karst_path_tidy(path, path->text)[0] ? 0 : ENAMETOOLONG;
        }
        part += length + !last;
    }
    return -result;
}

static karst_entry_kind describe(uv_fs_t *request, int result, karst_stamp *stamp) {
    const uv_stat_t found = result == 0 ? request->statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(request);
    if (stamp) {
        const uint64_t nanoseconds = (uint64_t)found.st_ctim.tv_sec * 1000000000U + (uint64_t)found.st_ctim.tv_nsec;
        *stamp = (karst_stamp){.bytes = found.st_size, .inode = found.st_ino, .changed = nanoseconds};
    }
    switch (found.st_mode & S_IFMT) {
    case S_IFREG:
        return ENTRY_FILE;
    case S_IFDIR:
        return ENTRY_FOLDER;
    case S_IFLNK:
        return ENTRY_LINK;
    default:
        return result == 0 ? ENTRY_OTHER : ENTRY_MISSING;
    }
}

karst_entry_kind karst_entry_at(const char *path, karst_stamp *stamp) {
    uv_fs_t request;
    return describe(&request, uv_fs_lstat(NULL, &request, path, NULL), stamp);
}

karst_entry_kind karst_entry_behind(const char *path, karst_stamp *stamp) {
    uv_fs_t request;
    return describe(&request, uv_fs_stat(NULL, &request, path, NULL), stamp);
}

karst_entry_kind karst_entry_opened(int file, karst_stamp *stamp) {
    uv_fs_t request;
    return describe(&request, uv_fs_fstat(NULL, &request, file, NULL), stamp);
}

bool karst_stamps_equal(const karst_stamp *a, const karst_stamp *b) {
    return a->bytes == b->bytes && a->inode == b->inode && a->changed == b->changed;
}

int karst_entry_remove(const char *path, karst_entry_kind kind) {
    uv_fs_t request;
    const int result = (kind == ENTRY_FOLDER ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return result;
}

int karst_entry_rename(const char *from, const char *to) {
    uv_fs_t request;
    const int result = uv_fs_rename(NULL, &request, from, to, NULL);
    uv_fs_req_cleanup(&request);
    return result;
}

int karst_folder_visit(const char *folder, karst_visit_entry *visit, void *user) {
    int depth = 0;
    for (const char *slash = folder; (slash = strchr(slash, '/')); slash++) {
        depth++;
    }
    if (depth > MOST_FOLDER_DEPTH) {
        return UV_ENAMETOOLONG;
    }
    uv_fs_t request;
    const int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    uv_dirent_t entry;
    karst_file_path path;
    bool going = true;
    // The list is always read to its end, as libuv leaks the entry that it stops at.
    while (result >= 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        if (going && entry.name[0] != '.') {
            karst_path_join(&path, folder, entry.name);
            going = visit(user, path.text, entry.type == UV_DIRENT_FILE ? ENTRY_FILE : karst_entry_at(path.text, NULL));
        }
    }
    uv_fs_req_cleanup(&request);
    return result < 0 ? result : 0;
}
