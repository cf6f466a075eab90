/**
 * The system reports changes by folder, so a path is watched through the folder that holds it. Before a path is
 * reported its watches are set up afresh: whatever the caller reads next is then either current or reported again.
 */
#include "karst/watch.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "files/disk/paths.h"
#include "pipeline/base/entries.h"
#include "pipeline/base/name_list.h"
#include "pipeline/base/problems.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

enum {
    QUIET_MILLISECONDS = 4,
    /** A file that is missing or empty is probably in the middle of being saved. */
    MID_SAVE_MILLISECONDS = 80,
    LONGEST_BURST_MILLISECONDS = 500,
    DELIVERY_MILLISECONDS = 100,
    /** The system drops events without a word when its queue fills, so past this many everything is reported. */
    FLOOD_EVENTS = 4096,
    MOST_LINK_HOPS = 16
};

typedef struct watch {
    uv_fs_event_t handle;
    karst_watcher *watcher;
    struct watch *next;
    const char *subject; /**< The path that this watch serves. */
    const char *folder;
    const char *name; /**< The one entry of `folder` that matters; empty when `folder` is part of a tree. */
} watch;

struct karst_watcher {
    karst_host host;
    uv_loop_t loop;
    uv_timer_t timer;
    watch *watches;
    karst_names files, trees;
    karst_names pending, reported;
    karst_names flipped; /**< Pending names that came or went an odd number of times. */
    size_t event_count;
    bool has_missed_events;
    uint64_t first_event, last_event;
    karst_error failure; /**< The first, while watches are being set up. */
};

static uint64_t milliseconds_now(void) {
    return uv_hrtime() / 1000000;
}

static bool has_changes(const karst_watcher *watcher) {
    return watcher->pending.count > 0 || watcher->has_missed_events;
}

static void flip(karst_watcher *watcher, const char *path) {
    karst_names *flipped = &watcher->flipped;
    for (size_t i = flipped->count; i-- > 0;) {
        if (strcmp(flipped->items[i], path) == 0) {
            karst_release(&watcher->host, flipped->items[i]);
            flipped->items[i] = flipped->items[--flipped->count];
            return;
        }
    }
    karst_names_add(&watcher->host, flipped, path);
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
    const watch *source = handle->data;
    karst_watcher *watcher = source->watcher;
    const bool flooded = ++watcher->event_count > FLOOD_EVENTS;
    const char *changed = source->subject;
    karst_file_path path;
    if (name && status == 0 && !flooded) {
        // An event on the folder itself comes under the folder's own name.
        if (source->name[0] && strcmp(name, source->name) != 0 && strcmp(name, karst_path_name(source->folder)) != 0) {
            return;
        }
        if (!source->name[0] && name[0] == '.') {
            return;
        }
        changed = source->name[0] ? changed : karst_path_join(&path, source->subject, name);
    }
    watcher->last_event = milliseconds_now();
    watcher->first_event = has_changes(watcher) ? watcher->first_event : watcher->last_event;
    if (flooded || !karst_names_add(&watcher->host, &watcher->pending, changed)) {
        watcher->has_missed_events = true;
    } else if (events & UV_RENAME) {
        flip(watcher, changed);
    }
}

static void on_closed(uv_handle_t *handle) {
    const watch *closed = handle->data;
    karst_release(&closed->watcher->host, closed);
}

static void start_watch(karst_watcher *watcher, const char *subject, const char *folder, const char *name) {
    const size_t sizes[] = {strlen(subject) + 1, strlen(folder) + 1, strlen(name) + 1};
    watch *added = karst_allocate(&watcher->host, 1, sizeof *added + sizes[0] + sizes[1] + sizes[2]);
    if (!added) {
        (void)KARST_FAIL_MEMORY(&watcher->failure);
        return;
    }
    char *texts = (char *)(added + 1);
    *added = (watch){.watcher = watcher,
                     .next = watcher->watches,
                     .subject = memcpy(texts, subject, sizes[0]),
                     .folder = memcpy(texts + sizes[0], folder, sizes[1]),
                     .name = memcpy(texts + sizes[0] + sizes[1], name, sizes[2])};
    watcher->watches = added;
    uv_fs_event_init(&watcher->loop, &added->handle);
    added->handle.data = added;
    const int result = uv_fs_event_start(&added->handle, on_event, folder, 0);
    if (result != 0 && result != UV_ENOENT && result != UV_EACCES) {
        KARST_SET_IN_FILE(&watcher->failure, folder, 0, KARST_IO_FAILED, CODE_WATCH, "cannot watch this folder: %s",
                          result == UV_ENOSPC ? "raise the system's limit, fs.inotify.max_user_watches"
                                              : uv_strerror(result));
    }
}

static void stop_watches_under(karst_watcher *watcher, const char *path) {
    for (watch **link = &watcher->watches; *link;) {
        watch *current = *link;
        if (karst_path_within(current->subject, path)) {
            *link = current->next;
            uv_close((uv_handle_t *)&current->handle, on_closed);
        } else {
            link = &current->next;
        }
    }
}

/** Watches the name `subject` in the nearest folder that exists, and likewise each name that it links to. */
static void watch_name(karst_watcher *watcher, const char *subject) {
    karst_file_path target, entry, folder;
    karst_path_copy(&target, subject);
    for (int hop = 0; hop < MOST_LINK_HOPS; hop++) {
        entry = target;
        while (karst_entry_behind(karst_path_folder(&folder, entry.text), NULL) != ENTRY_FOLDER &&
               strcmp(folder.text, entry.text) != 0) {
            entry = folder;
        }
        if (karst_path_name(entry.text)[0]) {
            karst_path_real(&folder, folder.text);
            start_watch(watcher, subject, folder.text, karst_path_name(entry.text));
        }
        if (karst_link_target(&target, target.text) != 0) {
            return;
        }
    }
}

static bool watch_tree_entry(void *user, const char *path, karst_entry_kind kind) {
    if (kind == ENTRY_FOLDER) {
        start_watch(user, path, path, "");
        karst_watcher *watcher = user;
        if (karst_folder_visit(&watcher->host, path, watch_tree_entry, user) == ENOMEM) {
            (void)KARST_FAIL_MEMORY(&watcher->failure);
        }
    } else if (kind == ENTRY_LINK) {
        watch_name(user, path);
    }
    return true;
}

static void renew_watches(karst_watcher *watcher, const char *path) {
    stop_watches_under(watcher, path);
    for (size_t i = 0; i < watcher->files.count; i++) {
        if (karst_path_within(watcher->files.items[i], path)) {
            watch_name(watcher, watcher->files.items[i]);
        }
    }
    for (size_t i = 0; i < watcher->trees.count; i++) {
        const char *tree = watcher->trees.items[i];
        if (karst_path_within(tree, path)) {
            watch_name(watcher, tree);
            watch_tree_entry(watcher, tree, karst_entry_behind(tree, NULL));
        } else if (karst_path_within(path, tree)) {
            watch_tree_entry(watcher, path, karst_entry_at(path, NULL));
        }
    }
}

karst_status karst_watcher_create(const karst_host *host, karst_watcher **watcher, karst_error *error) {
    if (!watcher) {
        return KARST_FAIL_ARGUMENT(error, "watcher is NULL");
    }
    *watcher = NULL;
    karst_host full_host;
    KARST_TRY(karst_host_read(&full_host, host, error));
    karst_watcher *created = karst_allocate_zeroed(&full_host, 1, sizeof *created);
    if (!created) {
        return KARST_FAIL_MEMORY(error);
    }
    created->host = full_host;
    const int result = uv_loop_init(&created->loop);
    if (result != 0) {
        karst_release(&full_host, created);
        return KARST_FAIL(error, KARST_IO_FAILED, CODE_WATCH, "cannot watch files: %s", uv_strerror(result));
    }
    uv_timer_init(&created->loop, &created->timer);
    *watcher = created;
    return KARST_OK;
}

void karst_watcher_clear(karst_watcher *watcher) {
    stop_watches_under(watcher, "");
    uv_run(&watcher->loop, UV_RUN_NOWAIT);
    karst_names_release(&watcher->host, &watcher->files);
    karst_names_release(&watcher->host, &watcher->trees);
    karst_names_release(&watcher->host, &watcher->pending);
    karst_names_release(&watcher->host, &watcher->flipped);
    watcher->has_missed_events = false;
}

void karst_watcher_destroy(karst_watcher *watcher) {
    if (watcher) {
        uv_close((uv_handle_t *)&watcher->timer, NULL);
        karst_watcher_clear(watcher);
        uv_run(&watcher->loop, UV_RUN_DEFAULT);
        uv_loop_close(&watcher->loop);
        const karst_host host = watcher->host;
        karst_names_release(&host, &watcher->reported);
        karst_release(&host, watcher);
    }
}

static karst_status add_path(karst_watcher *watcher, karst_names *list, const char *path, karst_error *error) {
    if (!path || !path[0]) {
        return KARST_FAIL_ARGUMENT(error, "the path to watch is empty");
    }
    if (karst_names_contain(list, path)) {
        return KARST_OK;
    }
    if (!karst_names_add(&watcher->host, list, path)) {
        return KARST_FAIL_MEMORY(error);
    }
    watcher->failure.status = KARST_OK;
    renew_watches(watcher, path);
    if (watcher->failure.status != KARST_OK) {
        karst_release(&watcher->host, list->items[--list->count]);
        if (error) {
            *error = watcher->failure;
        }
    }
    return watcher->failure.status;
}

karst_status karst_watcher_add_file(karst_watcher *watcher, const char *path, karst_error *error) {
    return add_path(watcher, &watcher->files, path, error);
}

karst_status karst_watcher_add_tree(karst_watcher *watcher, const char *path, karst_error *error) {
    return add_path(watcher, &watcher->trees, path, error);
}

static bool add_all(karst_watcher *watcher, const karst_names *paths) {
    bool added = true;
    for (size_t i = 0; added && i < paths->count; i++) {
        added = karst_names_add(&watcher->host, &watcher->pending, paths->items[i]);
    }
    return added;
}

static size_t report(karst_watcher *watcher) {
    if (watcher->has_missed_events) {
        karst_names_release(&watcher->host, &watcher->pending);
        watcher->has_missed_events = !add_all(watcher, &watcher->files) || !add_all(watcher, &watcher->trees);
    }
    karst_names_release(&watcher->host, &watcher->flipped);
    watcher->reported = watcher->pending;
    watcher->pending = (karst_names){0};
    karst_names_sort(&watcher->host, &watcher->reported);
    watcher->failure.status = KARST_OK;
    for (size_t i = 0; i < watcher->reported.count; i++) {
        renew_watches(watcher, watcher->reported.items[i]);
    }
    if (watcher->failure.status != KARST_OK) {
        karst_warn(&watcher->host, &watcher->failure);
    }
    return watcher->reported.count;
}

/** A temporary file that came and went is not waited for. */
static bool seems_mid_save(const karst_watcher *watcher, const char *path) {
    karst_stamp stamp;
    const karst_entry_kind kind = karst_entry_behind(path, &stamp);
    return kind == ENTRY_MISSING ? karst_names_contain(&watcher->flipped, path)
                                 : kind == ENTRY_FILE && stamp.bytes == 0;
}

/** When the pending changes may be reported. */
static uint64_t due_time(karst_watcher *watcher) {
    karst_names_sort(&watcher->host, &watcher->pending);
    uint64_t due = watcher->last_event + QUIET_MILLISECONDS;
    for (size_t i = 0; i < watcher->pending.count; i++) {
        if (seems_mid_save(watcher, watcher->pending.items[i])) {
            due = watcher->last_event + MID_SAVE_MILLISECONDS;
            break;
        }
    }
    const uint64_t latest = watcher->first_event + LONGEST_BURST_MILLISECONDS;
    return due < latest ? due : latest;
}

static void on_timer(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

static void gather_events(karst_watcher *watcher, uint64_t milliseconds) {
    watcher->event_count = 0;
    uv_update_time(&watcher->loop);
    uv_timer_start(&watcher->timer, on_timer, milliseconds, 0);
    uv_run(&watcher->loop, UV_RUN_ONCE);
}

size_t karst_watcher_poll(karst_watcher *watcher, uint32_t milliseconds) {
    karst_names_release(&watcher->host, &watcher->reported);
    const uint64_t deadline = milliseconds_now() + milliseconds;
    for (uint64_t wait = 0;;) {
        gather_events(watcher, wait);
        const uint64_t due = has_changes(watcher) ? due_time(watcher) : UINT64_MAX;
        const uint64_t now = milliseconds_now();
        if (due <= now) {
            return report(watcher);
        }
        if (deadline <= now) {
            return 0;
        }
        wait = (due < deadline ? due : deadline) - now;
    }
}

size_t karst_watcher_flush(karst_watcher *watcher) {
    karst_names_release(&watcher->host, &watcher->reported);
#ifdef __linux__
    gather_events(watcher, 0);
#else // Other systems tell of a change some time after it, and a few at a time.
    const uint64_t deadline = milliseconds_now() + LONGEST_BURST_MILLISECONDS;
    do {
        gather_events(watcher, DELIVERY_MILLISECONDS);
    } while (watcher->event_count > 0 && milliseconds_now() < deadline);
#endif
    return report(watcher);
}

const char *karst_watcher_changed(const karst_watcher *watcher, size_t index) {
    return index < watcher->reported.count ? watcher->reported.items[index] : NULL;
}
