/* Each entry is one file, which holds a checksum of its key and data, and then the data. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "files/disk/temporary.h"
#include "files/disk/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/** Entries are hidden files, so that a cache inside a project's assets is not published with them. */
#define ENTRY_PREFIX ".karst-result-"
#define DEFAULT_MAX_BYTES ((uint64_t)1 << 30)

enum { ENTRY_NAME_SIZE = sizeof ENTRY_PREFIX + 2 * sizeof(karst_cache_key) };

typedef struct disk_cache {
    karst_cache callbacks;
    karst_host host;
    uint64_t max_bytes;
    karst_file_path folder; /**< Empty when there is nowhere to keep anything. */
} disk_cache;

static const char *entry_path(const disk_cache *cache, const karst_cache_key *key, karst_file_path *path) {
    char name[ENTRY_NAME_SIZE] = ENTRY_PREFIX;
    for (size_t i = 0; i < sizeof key->bytes; i++) {
        snprintf(name + strlen(ENTRY_PREFIX) + 2 * i, 3, "%02x", key->bytes[i]);
    }
    return karst_path_join(path, cache->folder.text, name);
}

static uint32_t checksum(const karst_cache_key *key, const void *data, size_t size) {
    return (uint32_t)crc32_z(crc32_z(0, key->bytes, sizeof key->bytes), data, size);
}

static bool read_entry(void *user, const karst_cache_key *key, void *data, size_t size) {
    const disk_cache *cache = user;
    karst_file_path place;
    const char *path = entry_path(cache, key, &place);
    karst_bytes entry = {0};
    uint32_t expected = 0;
    bool whole = cache->folder.text[0] &&
                 karst_file_read(path, size + sizeof expected, &cache->host, &entry, NULL) == KARST_OK &&
                 entry.size == size + sizeof expected;
    if (whole) {
        memcpy(&expected, entry.data, sizeof expected);
        memcpy(data, entry.data + sizeof expected, size);
        whole = checksum(key, data, size) == expected;
        karst_path_touch(path); // Its time says when it was last used.
    }
    karst_bytes_release(&entry, &cache->host);
    return whole;
}

typedef struct stored_entry {
    uint64_t used;
    uint64_t size;
    char name[ENTRY_NAME_SIZE];
} stored_entry;

static int newest_first(const void *a, const void *b) {
    const uint64_t first = ((const stored_entry *)a)->used;
    const uint64_t second = ((const stored_entry *)b)->used;
    return (first < second) - (first > second);
}

typedef struct stored_entries {
    const disk_cache *cache;
    stored_entry *items;
    size_t count, capacity;
} stored_entries;

static bool add_if_entry(void *user, const char *name, bool is_file) {
    (void)is_file;
    stored_entries *entries = user;
    karst_file_path path;
    karst_stamp stamp;
    if (strlen(name) == ENTRY_NAME_SIZE - 1 && karst_starts_with(name, ENTRY_PREFIX) &&
        karst_entry_at(karst_path_join(&path, entries->cache->folder.text, name), &stamp) != ENTRY_MISSING &&
        karst_reserve(&entries->cache->host, &entries->items, &entries->capacity, entries->count + 1,
                      sizeof *entries->items)) {
        entries->items[entries->count] = (stored_entry){.used = stamp.modified, .size = stamp.bytes};
        memcpy(entries->items[entries->count++].name, name, ENTRY_NAME_SIZE);
    }
    return true;
}

/** Removes entries, and nothing else that the folder holds, until `room` bytes of them are left. */
static void trim(const disk_cache *cache, uint64_t room) {
    stored_entries entries = {.cache = cache};
    karst_folder_list(cache->folder.text, add_if_entry, &entries);
    if (entries.count > 0) {
        qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    }
    uint64_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        karst_file_path path;
        total += entries.items[i].size;
        if (total > room) {
            karst_entry_remove(karst_path_join(&path, cache->folder.text, entries.items[i].name), ENTRY_FILE);
        }
    }
    karst_release(&cache->host, entries.items);
}

static void write_entry(void *user, const karst_cache_key *key, const void *data, size_t size) {
    const disk_cache *cache = user;
    const uint64_t stored_size = size + sizeof(uint32_t);
    if (stored_size > cache->max_bytes || karst_folder_create(cache->folder.text, NULL) != KARST_OK) {
        return;
    }
    karst_temporaries_clear(cache->folder.text, SIZE_MAX);
    trim(cache, cache->max_bytes - stored_size);
    karst_file_path place;
    const char *path = entry_path(cache, key, &place);
    karst_output *output = NULL;
    if (karst_output_open_unsynced(path, &cache->host, &output, NULL) == KARST_OK) {
        const uint32_t sum = checksum(key, data, size);
        karst_output_write(output, &sum, sizeof sum, NULL);
        karst_output_write(output, data, size, NULL);
        karst_output_commit(output, NULL);
    }
}

static void choose_folder(disk_cache *cache, const char *given) {
    static const char *const CHOICES[][2] = {{"KARST_CACHE", ""},
                                             {"LOCALAPPDATA", "karst/results"}, // Only Windows sets it.
                                             {"XDG_CACHE_HOME", "karst/results"},
                                             {"HOME", ".cache/karst/results"}};
    if (given && given[0]) {
        karst_path_copy(&cache->folder, given);
        return;
    }
    for (size_t i = 0; i < sizeof CHOICES / sizeof *CHOICES; i++) {
        karst_file_path base;
        if (karst_environment_path(&base, CHOICES[i][0])) {
            karst_path_join(&cache->folder, base.text, base.text[0] ? CHOICES[i][1] : "");
            return;
        }
    }
}

karst_status karst_cache_open(const char *folder, uint64_t max_bytes, const karst_host *host, karst_cache **cache,
                              karst_error *error) {
    if (!cache) {
        return KARST_FAIL_ARGUMENT(error, "karst_cache_open needs a place for the cache");
    }
    *cache = NULL;
    karst_host full_host;
    KARST_TRY(karst_host_read(&full_host, host, error));
    disk_cache *opened = karst_allocate_zeroed(&full_host, 1, sizeof *opened);
    if (!opened) {
        return KARST_FAIL_MEMORY(error);
    }
    opened->callbacks = (karst_cache){opened, read_entry, write_entry};
    opened->host = full_host;
    opened->host.progress = NULL; // That belongs to whichever call is using the cache.
    opened->max_bytes = max_bytes > 0 ? max_bytes : DEFAULT_MAX_BYTES;
    choose_folder(opened, folder);
    *cache = &opened->callbacks;
    return KARST_OK;
}

void karst_cache_close(karst_cache *cache) {
    if (cache) {
        const karst_host host = ((disk_cache *)cache->user)->host;
        karst_release(&host, cache->user);
    }
}
