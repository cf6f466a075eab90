/**
 * A watcher notices that files have changed. Part of karst::pipeline.
 *
 * It follows names, and not open files. So it sees a save by rename, a deletion, a file or folder that appears later,
 * and a change to the target of a link. A burst of writes is reported once, a few milliseconds after it ends. A watcher
 * is for one thread at a time.
 */
#ifndef KARST_WATCH_H
#define KARST_WATCH_H

#include "karst/host.h"

typedef struct karst_watcher karst_watcher;

/** If a folder that appears later cannot be watched, the host gets a warning. */
KARST_API karst_status karst_watcher_create(const karst_host *host, karst_watcher **watcher, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_watcher_destroy(karst_watcher *watcher);

/** Watches a file, which need not exist. Adding a path a second time does nothing. */
KARST_API karst_status karst_watcher_add_file(karst_watcher *watcher, const char *path, karst_error *error);

/**
 * Watches everything under a folder, which need not exist, except for linked folders and names that start with a dot.
 */
KARST_API karst_status karst_watcher_add_tree(karst_watcher *watcher, const char *path, karst_error *error);

/** Forgets every path, and the changes not yet reported. */
KARST_API void karst_watcher_clear(karst_watcher *watcher);

/** Returns how many paths changed, waiting up to `milliseconds` for the first. With 0 it never blocks. */
KARST_API size_t karst_watcher_poll(karst_watcher *watcher, uint32_t milliseconds);

/** The same, but reports at once all that has happened so far, without waiting for a burst to end. */
KARST_API size_t karst_watcher_flush(karst_watcher *watcher);

/**
 * Returns one of the paths that the last poll counted, which is valid until the next. It is a path as it was added, or
 * one under a tree. A folder stands for anything in it.
 */
KARST_API const char *karst_watcher_changed(const karst_watcher *watcher, size_t index);

#endif
