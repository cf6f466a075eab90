#include "core/support/memory_cache.h"

#include "support/testing.h"

static bool read_entry(void *user, const karst_cache_key *key, void *data, size_t size) {
    const memory_cache *cache = user;
    for (int i = 0; i < cache->writes; i++) {
        if (i + 1 != cache->forgotten && memcmp(key, &cache->entries[i].key, sizeof *key) == 0) {
            assert_int_equal(size, cache->entries[i].size);
            memcpy(data, cache->entries[i].data, size);
            return true;
        }
    }
    return false;
}

static void write_entry(void *user, const karst_cache_key *key, const void *data, size_t size) {
    memory_cache *cache = user;
    require(cache->writes < (int)COUNT(cache->entries), "the cache is full");
    cache->entries[cache->writes].key = *key;
    cache->entries[cache->writes].data = memcpy(malloc(size), data, size);
    cache->entries[cache->writes++].size = size;
}

void open_memory_cache(memory_cache *cache) {
    *cache = (memory_cache){.callbacks = {cache, read_entry, write_entry}};
}

void close_memory_cache(memory_cache *cache) {
    for (int i = 0; i < cache->writes; i++) {
        free(cache->entries[i].data);
    }
}
