/** Paths with `/` between their parts, lists of them, and what the file system says of one. */
#ifndef KARST_PIPELINE_BASE_PATHS_H
#define KARST_PIPELINE_BASE_PATHS_H

#include "core/base/path.h"

enum {
    PATH_SIZE = 4096,
    MOST_FOLDER_DEPTH = 128 /**< Walks recurse, with paths on the stack. */
};

/** A path too long to hold comes out empty, and so names no file. */
typedef struct karst_path {
    char text[PATH_SIZE];
} karst_path;

/** Each returns `path->text`, which may also be an argument. An absolute `name` replaces `folder`. */
const char *karst_path_join(karst_path *path, const char *folder, const char *name);
const char *karst_path_suffixed(karst_path *path, const char *start, const char *suffix);
/** The folder of "name" is ".", and that of "/" is itself. */
const char *karst_path_folder(karst_path *path, const char *of);
/** Drops empty and "." parts, and each part that ".." follows, without looking at the disk. */
const char *karst_path_tidy(karst_path *path, const char *untidy);

const char *karst_path_name(const char *path);
bool karst_path_is_absolute(const char *path);
/** What follows `folder` in `path`: "" when they are the same, NULL when it lies elsewhere. "" holds every path. */
const char *karst_path_within(const char *path, const char *folder);

/** With every link resolved. Like the others that return an int, gives 0 or a libuv error. */
int karst_path_real(karst_path *path, const char *of);
/** The same for a path whose last parts need not exist. */
int karst_path_real_or_planned(karst_path *path, const char *of);
/** Where one link points. */
int karst_link_target(karst_path *path, const char *link);

typedef enum karst_entry_kind { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_OTHER } karst_entry_kind;

/** Differs whenever a file was written or replaced. */
typedef struct karst_stamp {
    uint64_t bytes, inode, changed;
} karst_stamp;

/** `stamp` may be NULL. The first describes a link itself, the second what it leads to. */
karst_entry_kind karst_entry_at(const char *path, karst_stamp *stamp);
karst_entry_kind karst_entry_behind(const char *path, karst_stamp *stamp);
karst_entry_kind karst_entry_opened(int file, karst_stamp *stamp);
bool karst_stamps_equal(const karst_stamp *a, const karst_stamp *b);

/** A folder is removed only when it is empty. */
int karst_entry_remove(const char *path, karst_entry_kind kind);
int karst_entry_rename(const char *from, const char *to);

/** Calls `visit` for each name in a folder that does not start with a dot, in byte order, until it returns false. */
typedef bool karst_visit_entry(void *user, const char *path, karst_entry_kind kind);
int karst_folder_visit(const char *folder, karst_visit_entry *visit, void *user);

/** Owned strings. Start from `{0}`. */
typedef struct karst_names {
    char **items;
    size_t count, capacity;
} karst_names;

char *karst_name_copy(const karst_host *host, const char *name);
bool karst_names_add(const karst_host *host, karst_names *names, const char *name);
bool karst_names_hold(const karst_names *names, const char *name);
/** Sorts, and drops repeats. */
void karst_names_sort(const karst_host *host, karst_names *names);
/** As karst_names_hold(), but fast, for sorted names. */
bool karst_names_find(const karst_names *names, const char *name);
void karst_names_release(const karst_host *host, karst_names *names);

#endif
