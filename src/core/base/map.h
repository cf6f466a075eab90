/** A hash table from 64-bit keys to pointers. Start from all zeros. It does not own what the pointers point to. */
#ifndef KARST_CORE_BASE_MAP_H
#define KARST_CORE_BASE_MAP_H

#include "karst/host.h"

typedef struct karst_map_entry {
    uint64_t key;
    void *value; /**< NULL in a slot that is free. */
} karst_map_entry;

typedef struct karst_map {
    karst_map_entry *entries;
    size_t count, capacity;
} karst_map;

/** Runs the statement after it for each entry, in no order. The map must not gain or lose entries meanwhile. */
#define KARST_EACH_ENTRY(entry, map)                                                                                   \
    for (karst_map_entry * (entry) = karst_map_next(map, NULL); entry; (entry) = karst_map_next(map, entry))

/** The entry after `entry`, or the first for NULL. NULL after the last. */
karst_map_entry *karst_map_next(const karst_map *map, const karst_map_entry *entry);

/** NULL when the key is absent. */
void *karst_map_get(const karst_map *map, uint64_t key);

/** Makes room for `more` new keys. False when memory runs out. */
bool karst_map_reserve(karst_map *map, const karst_host *host, size_t more);

/** Each returns the value that the key had, or NULL. A new key needs room, and its value is never NULL. */
void *karst_map_put(karst_map *map, uint64_t key, void *value);
void *karst_map_remove(karst_map *map, uint64_t key);

/** Leaves it empty, and ready for use. */
void karst_map_release(karst_map *map, const karst_host *host);

static inline size_t map_memory(const karst_map *map) {
    return map->capacity * sizeof(karst_map_entry);
}

#endif
