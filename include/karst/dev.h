/**
 * The dev server of karst::pipeline. It keeps a project current as its files change, reports each change, and serves
 * the manifest and the assets on 127.0.0.1. docs/pipeline.md lists the URLs and the events.
 *
 * Requests are answered on the server's own threads. These functions are for one thread at a time.
 */
#ifndef KARST_DEV_H
#define KARST_DEV_H

#include "karst/project.h"

typedef struct karst_dev karst_dev;

typedef struct karst_dev_desc {
    uint32_t struct_size;
    uint16_t port; /**< 0 takes any that is free; default 5170. */
    bool serve;    /**< False only watches, for a host with a server of its own. Default true. */
    const karst_project_desc *project;
    void *user; /**< The first argument of `on_event`. */
    /** Gets each event during an update, with its data as one line of JSON. May be NULL. */
    void (*on_event)(void *user, const char *name, const char *data);
} karst_dev_desc;
KARST_DECLARE_DEFAULT(karst_dev_desc)

/** Opens the project and starts to serve it. A project with problems is served too, unless they are in its options. */
KARST_API karst_status karst_dev_open(const karst_dev_desc *desc, karst_dev **dev, karst_error *error);

/** Closes every connection. NULL is allowed. */
KARST_API void karst_dev_close(karst_dev *dev);

/**
 * Waits up to `milliseconds` for files to change, and deals with them; call it in a loop. It fails only for want of
 * memory or by cancelling, after which the server can only be closed.
 */
KARST_API karst_status karst_dev_update(karst_dev *dev, uint32_t milliseconds, karst_error *error);

/** Deals with every change made before the call, without waiting. */
KARST_API karst_status karst_dev_settle(karst_dev *dev, karst_error *error);

/** Returns the port that it listens on, or 0 when it does not serve. */
KARST_API uint16_t karst_dev_port(const karst_dev *dev);

/** Returns the server's project. Read it between updates, but do not build or close it. */
KARST_API karst_project *karst_dev_get_project(karst_dev *dev);

#endif
