#include "core/source/cache.h"

#include <string.h>

/** A large result is split into entries of this size, as a cache may hold a second copy of the one that it reads. */
enum { ENTRY_SIZE = 8 << 20 };

void karst_digest_doubles(source_digest *digest, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        digest_word(digest, bits);
    }
}

void karst_digest_floats(source_digest *digest, const float *values, size_t count) {
    source_digest running = *digest;
    for (size_t i = 0; i < count; i += 2) {
        uint32_t first;
        uint32_t second;
        memcpy(&first, &values[i], sizeof first);
        memcpy(&second, &values[i + 1 < count ? i + 1 : i], sizeof second);
        digest_word(&running, (uint64_t)second << 32 | first);
    }
    *digest = running;
}

static karst_cache_key entry_key(source_digest key, uint32_t number, size_t offset) {
    digest_word(&key, (uint64_t)number << 32 | offset / ENTRY_SIZE);
    karst_cache_key entry;
    memcpy(entry.bytes, key.lanes, sizeof entry.bytes);
    return entry;
}

static size_t entry_size(size_t size, size_t offset) {
    return size - offset < ENTRY_SIZE ? size - offset : ENTRY_SIZE;
}

bool karst_source_recall(const karst_host *host, source_digest key, uint32_t number, void *data, size_t size) {
    const karst_cache *cache = host->cache;
    bool found = cache && cache->read;
    for (size_t offset = 0; found && offset < size; offset += ENTRY_SIZE) {
        const karst_cache_key entry = entry_key(key, number, offset);
        found = cache->read(cache->user, &entry, (uint8_t *)data + offset, entry_size(size, offset));
    }
    return found;
}

void karst_source_store(const karst_host *host, source_digest key, uint32_t number, const void *data, size_t size) {
    const karst_cache *cache = host->cache;
    for (size_t offset = 0; cache && cache->write && offset < size; offset += ENTRY_SIZE) {
        const karst_cache_key entry = entry_key(key, number, offset);
        cache->write(cache->user, &entry, (const uint8_t *)data + offset, entry_size(size, offset));
    }
}
