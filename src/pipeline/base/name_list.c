#include "pipeline/base/name_list.h"

#include "core/base/host.h"

#include <stdlib.h>
#include <string.h>

bool karst_names_add(const karst_host *host, karst_names *names, const char *name) {
    if (!karst_reserve(host, &names->items, &names->capacity, names->count + 1, sizeof *names->items)) {
        return false;
    }
    char *copy = karst_duplicate(host, name, strlen(name) + 1, 1);
    if (copy) {
        names->items[names->count++] = copy;
    }
    return copy != NULL;
}

bool karst_names_contain(const karst_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void karst_names_sort(const karst_host *host, karst_names *names) {
    if (names->count < 2) {
        return;
    }
    qsort(names->items, names->count, sizeof *names->items, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) == 0) {
            karst_release(host, names->items[i]);
        } else {
            names->items[kept++] = names->items[i];
        }
    }
    names->count = kept;
}

bool karst_names_find(const karst_names *names, const char *name) {
    return names->count > 0 && bsearch(&name, names->items, names->count, sizeof *names->items, compare_names);
}

void karst_names_release(const karst_host *host, karst_names *names) {
    for (size_t i = 0; i < names->count; i++) {
        karst_release(host, names->items[i]);
    }
    karst_release(host, names->items);
    *names = (karst_names){0};
}
