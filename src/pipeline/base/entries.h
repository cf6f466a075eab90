/** What the file system says of a path, and changes to what lies there. */
#ifndef KARST_PIPELINE_BASE_ENTRIES_H
#define KARST_PIPELINE_BASE_ENTRIES_H

#include "files/disk/system.h"

enum { MOST_FOLDER_DEPTH = 128 /**< Walks recurse, with paths on the stack. */ };

/** As karst_path_real(), where the last parts need not exist. Each int result here is 0 or a libuv error. */
int karst_path_real_or_planned(karst_file_path *path, const char *of);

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

#endif
