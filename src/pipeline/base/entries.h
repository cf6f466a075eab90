/** Walking folders, and paths that are yet to be made. Each int result is 0 or an errno. */
#ifndef KARST_PIPELINE_BASE_ENTRIES_H
#define KARST_PIPELINE_BASE_ENTRIES_H

#include "files/disk/system.h"
#include "karst/host.h"

enum { MOST_FOLDER_DEPTH = 128 /**< Walks recurse, with paths on the stack. */ };

/** As karst_path_real(), where the last parts need not exist. */
int karst_path_real_or_planned(karst_file_path *path, const char *of);

/** Calls `visit` for each name in a folder that does not start with a dot, in byte order, until it returns false. */
typedef bool karst_visit_entry(void *user, const char *path, karst_entry_kind kind);
int karst_folder_visit(const karst_host *host, const char *folder, karst_visit_entry *visit, void *user);

#endif
