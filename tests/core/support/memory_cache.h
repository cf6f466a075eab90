/** A cache that keeps everything in memory, and counts what it is given. */
#ifndef KARST_TESTS_CORE_SUPPORT_MEMORY_CACHE_H
#define KARST_TESTS_CORE_SUPPORT_MEMORY_CACHE_H

#include "karst/host.h"

typedef struct memory_cache {
    karst_cache callbacks;
    int writes;
    int forgotten; /**< The write, from 1, whose entry cannot be read; 0 for none. */
    struct {
        karst_cache_key key;
        void *data;
        size_t size;
    } entries[256];
} memory_cache;

void open_memory_cache(memory_cache *cache);
void close_memory_cache(memory_cache *cache);

#endif
