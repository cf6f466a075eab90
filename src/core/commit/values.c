/** The game's own values in a saved game. The record of one is its name, a zero byte, and its bytes. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/records.h"

static uint64_t key_of_name(const char *name) {
    return FIRST_VALUE_KEY | karst_hash_finish(karst_hash_bytes(0, name, strlen(name))) >> (64 - KEY_KIND_SHIFT);
}

karst_status karst_save_set_value(karst_terrain *terrain, const char *name, const void *bytes, size_t size,
                                  karst_error *error) {
    if (!terrain || !terrain->edits->store.write || !name || (!bytes && size > 0)) {
        return KARST_FAIL_ARGUMENT(
            error, "karst_save_set_value needs a terrain whose saved game is open for writing, a name and bytes");
    }
    if (size > KARST_MAX_VALUE_BYTES) {
        return KARST_FAIL_LIMIT(error, "the value \"%s\" has %zu bytes, and the limit is %zu; divide it", name, size,
                                KARST_MAX_VALUE_BYTES);
    }
    karst_edits *edits = terrain->edits;
    const size_t name_size = strlen(name) + 1, record_size = size > 0 ? name_size + size : 0;
    karst_edit_block *value = karst_map_reserve(&edits->unsaved_values, edits->host, 1)
                                  ? karst_allocate(edits->host, 1, sizeof *value + record_size)
                                  : NULL;
    if (!value) {
        return KARST_FAIL_MEMORY(error);
    }
    *value = (karst_edit_block){.key = key_of_name(name), .size = record_size, .references = 1};
    if (size > 0) {
        memcpy(value->data, name, name_size);
        memcpy((char *)value->data + name_size, bytes, size);
    }
    karst_edit_block *replaced = karst_map_put(&edits->unsaved_values, value->key, value);
    edits->unsaved_block_bytes += record_size - (replaced ? replaced->size : 0);
    karst_block_release(replaced, edits->host);
    return KARST_OK;
}

static karst_status copy_out(const char *record, size_t record_size, const char *name, void *bytes, size_t capacity,
                             size_t *size, karst_error *error) {
    const size_t name_size = strlen(name) + 1;
    if (record_size <= name_size || memcmp(record, name, name_size) != 0) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SAVE,
                          "the record of the value \"%s\" is damaged; restore a backup", name);
    }
    const size_t found = record_size - name_size;
    if (size) {
        *size = found;
    } else if (found != capacity) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SAVE,
                          "the saved value \"%s\" has %zu bytes, and not %zu; another version of the game wrote it",
                          name, found, capacity);
    }
    if (bytes && found <= capacity) {
        memcpy(bytes, record + name_size, found);
    }
    return KARST_OK;
}

karst_status karst_save_get_value(const karst_terrain *terrain, const char *name, void *bytes, size_t capacity,
                                  size_t *size, karst_error *error) {
    if (!terrain || !terrain->edits->store.read || !name || (!bytes && capacity > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_save_get_value needs a terrain with a saved game, a name and room");
    }
    const karst_edits *edits = terrain->edits;
    const uint64_t key = key_of_name(name);
    const karst_edit_block *unsaved = karst_map_get(&edits->unsaved_values, key);
    void *stored = NULL;
    size_t record_size = unsaved ? unsaved->size : 0;
    if (size) {
        *size = 0;
    }
    KARST_TRY(unsaved ? KARST_OK
                      : edits->store.read(edits->store.user, key, edits->host, &stored, &record_size, error));
    const void *record = unsaved ? block_data(unsaved) : stored;
    const karst_status status = record ? copy_out(record, record_size, name, bytes, capacity, size, error) : KARST_OK;
    karst_release(edits->host, stored);
    return status;
}
