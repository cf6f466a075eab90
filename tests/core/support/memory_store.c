#include "core/support/memory_store.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "support/testing.h"

static karst_status list_records(void *user, uint64_t first, uint64_t last, karst_key_callback *callback,
                                 void *callback_user, karst_error *error) {
    (void)error;
    const memory_store *memory = user;
    for (size_t i = 0; i < memory->count; i++) {
        if (memory->records[i].key >= first && memory->records[i].key <= last &&
            !callback(callback_user, memory->records[i].key)) {
            break;
        }
    }
    return KARST_OK;
}

static memory_record *find_record(const memory_store *memory, uint64_t key) {
    for (size_t i = 0; i < memory->count; i++) {
        if (memory->records[i].key == key) {
            return &memory->records[i];
        }
    }
    return NULL;
}

static karst_status read_record(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                                karst_error *error) {
    const memory_record *record = find_record(user, key);
    *size = record ? record->size : 0;
    *bytes = record ? karst_duplicate(host, record->bytes, record->size, 1) : NULL;
    return record && !*bytes ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

static void append(memory_record **records, size_t *count, memory_record record) {
    memory_record *more = *count < INT32_MAX ? realloc(*records, (*count + 1) * sizeof record) : NULL;
    require(more, "out of memory");
    *records = more;
    more[(*count)++] = record;
}

static karst_status write_record(void *user, uint64_t key, const void *bytes, size_t size, karst_error *error) {
    memory_store *memory = user;
    if (memory->capacity > 0 && memory->pending_count == memory->capacity) {
        *error = (karst_error){.status = KARST_IO_FAILED, .message = "the store is full"};
        return KARST_IO_FAILED;
    }
    void *copy = size > 0 ? malloc(size) : NULL;
    append(&memory->pending, &memory->pending_count,
           (memory_record){key, size, copy ? memcpy(copy, bytes, size) : NULL});
    return KARST_OK;
}

static karst_status finish_save(void *user, bool keep, karst_error *error) {
    (void)error;
    memory_store *memory = user;
    for (size_t i = 0; i < memory->pending_count; i++) {
        memory_record *old = keep ? find_record(memory, memory->pending[i].key) : NULL;
        if (old) {
            free(old->bytes);
            *old = memory->records[--memory->count];
        }
        if (keep && memory->pending[i].size > 0) {
            append(&memory->records, &memory->count, memory->pending[i]);
        } else {
            free(memory->pending[i].bytes);
        }
    }
    memory->written += keep ? memory->pending_count : 0;
    memory->pending_count = 0;
    return KARST_OK;
}

static void close_store(void *user) {
    ((memory_store *)user)->close_count++;
}

karst_record_store store_of(memory_store *memory) {
    return (karst_record_store){sizeof(karst_record_store),
                                memory,
                                list_records,
                                read_record,
                                write_record,
                                finish_save,
                                close_store,
                                "memory"};
}

void memory_store_release(memory_store *memory) {
    for (size_t i = 0; i < memory->count; i++) {
        free(memory->records[i].bytes);
    }
    free(memory->records);
    free(memory->pending);
    *memory = (memory_store){0};
}
