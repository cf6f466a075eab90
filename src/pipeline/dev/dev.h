/** The dev server's insides. */
#ifndef KARST_PIPELINE_DEV_DEV_H
#define KARST_PIPELINE_DEV_DEV_H

#include "karst/dev.h"
#include "karst/watch.h"
#include "pipeline/base/entries.h"
#include "pipeline/project/project.h"

#include <uv.h>

struct karst_dev {
    karst_dev_desc desc;
    karst_project *project;
    karst_watcher *watcher;
    struct MHD_Daemon *daemon;
    uint16_t port;
    karst_file_path manifest_path;
    karst_digest token; /**< A hash of random bytes, which the editor sends with each write. */

    /** Each connection has a thread. They read the project, and what follows, only while they hold this. */
    uv_mutex_t lock;
    uv_cond_t has_events;
    struct karst_listener *listeners;
    karst_text last_error; /**< The last error event, for those who connect later; empty when all is well. */
    bool stopping;
};

/** Adds an event to a stream of server-sent events. */
void karst_write_event(karst_text *text, const char *name, const char *data);

/** Each is the HTTP status to answer with. */
typedef enum karst_write_outcome {
    WRITE_DONE = 204,
    WRITE_FORBIDDEN = 403,
    WRITE_OUTDATED = 412,
    WRITE_FAILED = 500
} karst_write_outcome;

typedef struct karst_dev_upload {
    const char *address;
    /** The SHA-256, in quotes, of the file as the editor last saw it. Empty for a file that must not exist yet. */
    const char *expected_tag;
    const void *data;
    size_t size;
    bool keeps_backup; /**< Of a sculpt file, as NAME.sculpt.1.bak. */
} karst_dev_upload;

/** Replaces a terrain's document or sculpt file, whole or not at all, if it is as expected. Takes the lock. */
karst_write_outcome karst_dev_write(karst_dev *dev, const karst_dev_upload *upload, karst_error *error);

/* All that dev.c asks of the HTTP server, which the Vite plugin's build leaves out. */

karst_status karst_http_start(karst_dev *dev, karst_error *error);
/** Also when it never started. */
void karst_http_stop(karst_dev *dev);
/** Sends an event to every listener. Takes the lock. */
void karst_http_broadcast(karst_dev *dev, const char *name, const char *data);

#endif
