/**
 * The calls of libuv that the watcher and karst/dev.h make. Node's fs.watch() is libuv's own watch, and Node runs the
 * loop between calls into C, so nothing here waits. One thread has the project, which therefore needs no lock.
 */
#ifndef KARST_NODE_UV_H
#define KARST_NODE_UV_H

#include "cli/console.h"
#include "node.h"

#include <errno.h>
#include <string.h>

enum { UV_RENAME = 1, UV_CHANGE = 2, UV_ENOENT = -ENOENT, UV_EACCES = -EACCES, UV_ENOSPC = -ENOSPC };

typedef int uv_loop_t, uv_mutex_t, uv_cond_t;
typedef struct uv_handle {
    void *data;
    uv_loop_t *loop;
    void (*on_event)(struct uv_handle *handle, const char *name, int events, int status);
} uv_handle_t, uv_timer_t, uv_fs_event_t;

static inline int uv_fs_event_start(uv_fs_event_t *handle, void (*on_event)(uv_fs_event_t *, const char *, int, int),
                                    const char *folder, unsigned flags) {
    (void)flags;
    handle->on_event = on_event;
    return -node_watch(handle, folder);
}

static inline void uv_close(uv_handle_t *handle, void (*on_closed)(uv_handle_t *)) {
    node_unwatch(handle);
    if (on_closed) {
        on_closed(handle);
    }
}

#define uv_hrtime() ((uint64_t)(cli_seconds() * 1e9))
#define uv_strerror(result) strerror(-(result))
#define uv_loop_init(loop) 0
#define uv_loop_close(loop) (void)(loop)
#define uv_run(loop, mode) (void)(loop)
#define uv_stop(loop) (void)(loop)
#define uv_update_time(loop) (void)(loop)
#define uv_fs_event_init(loop, handle) (void)(handle)
#define uv_timer_init(loop, timer) (void)(timer)
#define uv_timer_start(timer, on_time, milliseconds, repeat) (void)(on_time)
#define uv_mutex_init(mutex) (void)(mutex)
#define uv_mutex_destroy(mutex) (void)(mutex)
#define uv_mutex_lock(mutex) (void)(mutex)
#define uv_mutex_unlock(mutex) (void)(mutex)
#define uv_cond_init(condition) (void)(condition)
#define uv_cond_destroy(condition) (void)(condition)

#endif
