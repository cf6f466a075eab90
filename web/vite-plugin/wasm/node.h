/** What passes between C and the TypeScript in src/wasm/, beside files/disk/platform.h, cli/console.h and SHA-256. */
#ifndef KARST_NODE_H
#define KARST_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NODE_EXPORT(name) __attribute__((export_name(#name))) name

/* Lent by Node */

int node_core_count(void);
/** Starts a Worker that takes this stack and thread-local storage, and calls node_help(). */
void node_start_helper(void *stack_top, void *storage);

/**
 * Atomics.wait() and Atomics.notify() on an int. WebAssembly has instructions for these, but in a loop around its wait
 * the baseline compiler of Node 20 loses the address.
 */
void node_wait(void *address, int expected);
void node_wake(void *address, int count);

/** Opens a file that exists. Returns it, or an errno negated. */
int node_open_to_write(const char *path);

/** Returns 0 or an errno. Each change then comes to node_notice(), until node_unwatch(). */
int node_watch(void *watch, const char *folder);
void node_unwatch(void *watch);

/** An event of karst/dev.h, or "karst:report". `data` is JSON. */
void node_hear(void *user, const char *name, const char *data);
void node_written(int status, const char *message);

/* Called by Node */

void node_help(void);
/** `name` is NULL when the system does not say what changed. */
void node_notice(void *watch, const char *name, bool came_or_went);

/** Each returns false after it has printed an error. */
bool node_dev_open(const char *options_file);
/** Takes in the changes that are due, or with `settle` all of them. A report follows any event, and any `settle`. */
bool node_dev_update(bool settle);
/** As karst_dev_write(). Its outcome and any error go to node_written(). */
void node_dev_write(const char *address, const char *expected_tag, const void *data, size_t size, bool keeps_backup);

#endif
