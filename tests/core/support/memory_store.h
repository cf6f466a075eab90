/** A store of records in memory, which can be made to fail as a full disk does. */
#ifndef KARST_TESTS_CORE_SUPPORT_MEMORY_STORE_H
#define KARST_TESTS_CORE_SUPPORT_MEMORY_STORE_H

#include "karst/save.h"

typedef struct memory_record {
    uint64_t key;
    size_t size;
    void *bytes;
} memory_record;

/** Start from all zeros. */
typedef struct memory_store {
    memory_record *records, *pending;
    size_t count, pending_count;
    size_t written;  /**< Records, by all saves. */
    size_t capacity; /**< A save of more records than this fails; 0 for no limit. */
    int close_count;
} memory_store;

karst_record_store store_of(memory_store *memory);
void memory_store_release(memory_store *memory);

#endif
