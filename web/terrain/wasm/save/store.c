/** A store of records that TypeScript holds. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/edits.h"
#include "core/surface/terrain.h"
#include "save.h"

/** The lowest key from `first` on, or -1. */
int64_t script_next_key(uint64_t first);
/** Returns a record's size, or 0. It is copied unless `bytes` is NULL. */
size_t script_read_record(uint64_t key, void *bytes);
void script_write_record(uint64_t key, const void *bytes, size_t size);
void script_finish_save(bool keep);

karst_status web_store_list(void *user, uint64_t first, uint64_t last, karst_key_callback *callback,
                            void *callback_user, karst_error *error) {
    (void)user;
    (void)error;
    uint64_t key = (uint64_t)script_next_key(first);
    while (key <= last && callback(callback_user, key)) {
        key = (uint64_t)script_next_key(key + 1);
    }
    return KARST_OK;
}

karst_status web_store_read(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                            karst_error *error) {
    (void)user;
    *size = script_read_record(key, NULL);
    *bytes = *size > 0 ? karst_allocate(host, *size, 1) : NULL;
    if (*bytes) {
        script_read_record(key, *bytes);
    }
    return *bytes || *size == 0 ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status write_record(void *user, uint64_t key, const void *bytes, size_t size, karst_error *error) {
    (void)user;
    (void)error;
    script_write_record(key, bytes, size);
    return KARST_OK;
}

static karst_status finish_save(void *user, bool keep, karst_error *error) {
    (void)user;
    (void)error;
    script_finish_save(keep);
    return KARST_OK;
}

karst_status web_store_attach(karst_terrain *terrain, const char *name, karst_error *error) {
    karst_record_store store = karst_record_store_default();
    web_store_set_readers(&store);
    store.write = write_record;
    store.finish = finish_save;
    store.name = name;
    return karst_save_attach_store(terrain, &store, error);
}

bool web_store_needs_backup(const karst_terrain *terrain) {
    return terrain->edits->store_needs_backup;
}
