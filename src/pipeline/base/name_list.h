/** Lists of names and paths. */
#ifndef KARST_PIPELINE_BASE_NAME_LIST_H
#define KARST_PIPELINE_BASE_NAME_LIST_H

#include "karst/host.h"

/** Owned strings. Start from `{0}`. */
typedef struct karst_names {
    char **items;
    size_t count, capacity;
} karst_names;

bool karst_names_add(const karst_host *host, karst_names *names, const char *name);
bool karst_names_contain(const karst_names *names, const char *name);
/** Sorts, and drops repeats. */
void karst_names_sort(const karst_host *host, karst_names *names);
/** As karst_names_contain(), but fast, for sorted names. */
bool karst_names_find(const karst_names *names, const char *name);
void karst_names_release(const karst_host *host, karst_names *names);

#endif
