#include "pipeline/base/paths.h"

#include "core/base/host.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const char *assemble(karst_path *path, const char *start, const char *between, const char *end) {
    const size_t lengths[] = {strlen(start), strlen(between), strlen(end)};
    if (lengths[0] + lengths[1] + lengths[2] >= PATH_SIZE) {
        path->text[0] = '\0';
        return path->text;
    }
    memmove(path->text + lengths[0] + lengths[1], end, lengths[2] + 1);
    memmove(path->text, start, lengths[0]);
    memmove(path->text + lengths[0], between, lengths[1]);
    return path->text;
}

const char *karst_path_join(karst_path *path, const char *folder, const char *name) {
    if (!folder[0] || karst_path_is_absolute(name)) {
        return assemble(path, "", "", name);
    }
    return assemble(path, folder, !name[0] || folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *karst_path_suffixed(karst_path *path, const char *start, const char *suffix) {
    return assemble(path, start, "", suffix);
}

const char *karst_path_folder(karst_path *path, const char *of) {
    char *slash = strrchr(assemble(path, of, "", ""), '/');
    if (!slash) {
        return assemble(path, ".", "", "");
    }
    slash[slash == path->text ? 1 : 0] = '\0';
    return path->text;
}

const char *karst_path_tidy(karst_path *path, const char *untidy) {
    const char *part = assemble(path, untidy, "", "");
    char *const start = path->text + (part[0] == '/');
    char *end = start;
    size_t depth = 0;
    while (*part) {
        const size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        const bool upward = length == 2 && part[0] == '.' && part[1] == '.';
        if (upward && depth > 0) {
            do {
                end--;
            } while (end > start && *end != '/');
            depth--;
        } else if (length > 0 && !(length == 1 && part[0] == '.') && !(upward && start > path->text)) {
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, part, length);
            end += length;
            depth += !upward;
        }
        part = next;
    }
    *end = '\0';
    return path->text;
}

const char *karst_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool karst_path_is_absolute(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':') {
        return true;
    }
#endif
    return path[0] == '/';
}

const char *karst_path_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) {
        return NULL;
    }
    if (length == 0 || folder[length - 1] == '/' || !path[length]) {
        return path + length;
    }
    return path[length] == '/' ? path + length + 1 : NULL;
}

int karst_path_real(karst_path *path, const char *of) {
    uv_fs_t request;
    const int result = uv_fs_realpath(NULL, &request, of, NULL);
    if (result == 0) {
        assemble(path, request.ptr, "", "");
#ifdef _WIN32
        for (char *slash = path->text; (slash = strchr(slash, '\\'));) {
            *slash = '/';
        }
#endif
    }
    uv_fs_req_cleanup(&request);
    return result;
}

int karst_path_real_or_planned(karst_path *path, const char *of) {
    karst_path rest;
    const char *part = assemble(&rest, of, "", "");
    int result = karst_path_real(path, part[0] == '/' ? "/" : ".");
    while (result == 0 && *part) {
        const size_t length = strcspn(part, "/");
        const bool last = !part[length];
        rest.text[part - rest.text + (ptrdiff_t)length] = '\0';
        result = karst_path_real(path, karst_path_join(path, path->text, part));
        if (result == UV_ENOENT && karst_entry_at(path->text, NULL) == ENTRY_MISSING) {
            result = karst_path_tidy(path, path->text)[0] ? 0 : UV_ENAMETOOLONG;
        }
        part += length + !last;
    }
    return result;
}

int karst_link_target(karst_path *path, const char *link) {
    uv_fs_t request;
    const int result = uv_fs_readlink(NULL, &request, link, NULL);
    if (result == 0) {
        karst_path_join(path, karst_path_folder(path, link), request.ptr);
    }
    uv_fs_req_cleanup(&request);
    return result;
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
    karst_path path;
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

char *karst_name_copy(const karst_host *host, const char *name) {
    return karst_duplicate(host, name, strlen(name) + 1, 1);
}

bool karst_names_add(const karst_host *host, karst_names *names, const char *name) {
    if (!karst_reserve(host, &names->items, &names->capacity, names->count + 1, sizeof *names->items)) {
        return false;
    }
    char *copy = karst_name_copy(host, name);
    if (copy) {
        names->items[names->count++] = copy;
    }
    return copy != NULL;
}

bool karst_names_hold(const karst_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void karst_names_sort(const karst_host *host, karst_names *names) {
    if (names->count < 2) {
        return;
    }
    qsort(names->items, names->count, sizeof *names->items, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) == 0) {
            karst_release(host, names->items[i]);
        } else {
            names->items[kept++] = names->items[i];
        }
    }
    names->count = kept;
}

bool karst_names_find(const karst_names *names, const char *name) {
    return names->count > 0 && bsearch(&name, names->items, names->count, sizeof *names->items, compare_names);
}

void karst_names_release(const karst_host *host, karst_names *names) {
    for (size_t i = 0; i < names->count; i++) {
        karst_release(host, names->items[i]);
    }
    karst_release(host, names->items);
    *names = (karst_names){0};
}
