/* One file an entry: a checksum of its key and data, then the data. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "files/disk/temporary.h"
#include "files/disk/write.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/** Hidden, so that a cache that is put among a project's assets is still not published. */
#define ENTRY_PREFIX ".karst-result-"
#define DEFAULT_MAX_BYTES ((uint64_t)1 << 30)

enum { ENTRY_NAME_SIZE = sizeof ENTRY_PREFIX + 2 * sizeof(karst_cache_key), ENTRY_PATH_SIZE = PATH_MAX + 64 };

typedef struct disk_cache {
    karst_cache callbacks;
    karst_host host;
    uint64_t max_bytes;
    char folder[PATH_MAX]; /**< Empty when there is nowhere to keep anything. */
} disk_cache;

static void entry_path(const disk_cache *cache, const karst_cache_key *key, char path[ENTRY_PATH_SIZE]) {
    int length = snprintf(path, ENTRY_PATH_SIZE, "%s/" ENTRY_PREFIX, cache->folder);
    for (size_t i = 0; i < sizeof key->bytes; i++) {
        length += snprintf(path + length, 3, "%02x", key->bytes[i]);
    }
}

static uint32_t checksum(const karst_cache_key *key, const void *data, size_t size) {
    return (uint32_t)crc32_z(crc32_z(0, key->bytes, sizeof key->bytes), data, size);
}

static bool read_entry(void *user, const karst_cache_key *key, void *data, size_t size) {
    const disk_cache *cache = user;
    char path[ENTRY_PATH_SIZE];
    entry_path(cache, key, path);
    karst_bytes entry = {0};
    uint32_t expected = 0;
    bool whole = cache->folder[0] &&
                 karst_file_read(path, size + sizeof expected, &cache->host, &entry, NULL) == KARST_OK &&
                 entry.size == size + sizeof expected;
    if (whole) {
        memcpy(&expected, entry.data, sizeof expected);
        memcpy(data, entry.data + sizeof expected, size);
        whole = checksum(key, data, size) == expected;
        utimensat(AT_FDCWD, path, NULL, 0); // Its time says when it was last used.
    }
    karst_bytes_release(&entry, &cache->host);
    return whole;
}

typedef struct stored_entry {
    time_t used;
    uint64_t size;
    char name[ENTRY_NAME_SIZE];
} stored_entry;

static int newest_first(const void *a, const void *b) {
    const time_t first = ((const stored_entry *)a)->used;
    const time_t second = ((const stored_entry *)b)->used;
    return (first < second) - (first > second);
}

/** Removes entries, and nothing else that the folder holds, until `room` bytes of them are left. */
static void trim(const disk_cache *cache, uint64_t room) {
    DIR *folder = opendir(cache->folder);
    if (!folder) {
        return;
    }
    stored_entry *entries = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        struct stat facts;
        if (strlen(file->d_name) == ENTRY_NAME_SIZE - 1 &&
            strncmp(file->d_name, ENTRY_PREFIX, strlen(ENTRY_PREFIX)) == 0 &&
            fstatat(dirfd(folder), file->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
            karst_reserve(&cache->host, &entries, &capacity, count + 1, sizeof *entries)) {
            entries[count] = (stored_entry){.used = facts.st_mtime, .size = (uint64_t)facts.st_size};
            memcpy(entries[count++].name, file->d_name, ENTRY_NAME_SIZE);
        }
    }
    if (count > 0) {
        qsort(entries, count, sizeof *entries, newest_first);
    }
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].size;
        if (total > room) {
            unlinkat(dirfd(folder), entries[i].name, 0);
        }
    }
    karst_release(&cache->host, entries);
    closedir(folder);
}

static void write_entry(void *user, const karst_cache_key *key, const void *data, size_t size) {
    const disk_cache *cache = user;
    const uint64_t stored_size = size + sizeof(uint32_t);
    if (stored_size > cache->max_bytes || karst_folder_create(cache->folder, NULL) != KARST_OK) {
        return;
    }
    karst_temporaries_clear(cache->folder, SIZE_MAX);
    trim(cache, cache->max_bytes - stored_size);
    char path[ENTRY_PATH_SIZE];
    entry_path(cache, key, path);
    karst_output *output = NULL;
    if (karst_output_open_unsynced(path, &cache->host, &output, NULL) == KARST_OK) {
        const uint32_t sum = checksum(key, data, size);
        karst_output_write(output, &sum, sizeof sum, NULL);
        karst_output_write(output, data, size, NULL);
        karst_output_commit(output, NULL);
    }
}

static void choose_folder(disk_cache *cache, const char *given) {
    const char *const choices[][2] = {{given, ""},
                                      {getenv("KARST_CACHE"), ""},
                                      {getenv("XDG_CACHE_HOME"), "/karst/results"},
                                      {getenv("HOME"), "/.cache/karst/results"}};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (choices[i][0] && choices[i][0][0]) {
            if (snprintf(cache->folder, PATH_MAX, "%s%s", choices[i][0], choices[i][1]) >= PATH_MAX) {
                cache->folder[0] = '\0';
            }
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
