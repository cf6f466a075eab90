/** Open addressing with linear probing, at most half full. */
#include "core/base/map.h"

#include "core/base/digest.h"
#include "core/base/host.h"

static size_t home_slot(const karst_map *map, uint64_t key) {
    return (size_t)karst_hash_finish(key) & (map->capacity - 1);
}

/** The key's entry, or the free slot where it would go. */
static karst_map_entry *find_slot(const karst_map *map, uint64_t key) {
    size_t slot = home_slot(map, key);
    while (map->entries[slot].value && map->entries[slot].key != key) {
        slot = (slot + 1) & (map->capacity - 1);
    }
    return &map->entries[slot];
}

karst_map_entry *karst_map_next(const karst_map *map, const karst_map_entry *entry) {
    for (size_t slot = entry ? (size_t)(entry - map->entries) + 1 : 0; slot < map->capacity; slot++) {
        if (map->entries[slot].value) {
            return &map->entries[slot];
        }
    }
    return NULL;
}

void *karst_map_get(const karst_map *map, uint64_t key) {
    return map->count > 0 ? find_slot(map, key)->value : NULL;
}

bool karst_map_reserve(karst_map *map, const karst_host *host, size_t more) {
    if (2 * (map->count + more) <= map->capacity) {
        return true;
    }
    karst_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity < 2 * (map->count + more)) {
        grown.capacity *= 2;
    }
    grown.entries = karst_allocate_zeroed(host, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    KARST_EACH_ENTRY(entry, map) {
        *find_slot(&grown, entry->key) = *entry;
    }
    karst_release(host, map->entries);
    *map = grown;
    return true;
}

void *karst_map_put(karst_map *map, uint64_t key, void *value) {
    karst_map_entry *entry = find_slot(map, key);
    void *old = entry->value;
    *entry = (karst_map_entry){key, value};
    map->count += !old;
    return old;
}

void *karst_map_remove(karst_map *map, uint64_t key) {
    void *old = karst_map_get(map, key);
    if (!old) {
        return NULL;
    }
    // Later entries move back into the gap, unless that would put them before their home slot.
    const size_t mask = map->capacity - 1;
    size_t gap = (size_t)(find_slot(map, key) - map->entries);
    for (size_t slot = (gap + 1) & mask; map->entries[slot].value; slot = (slot + 1) & mask) {
        if (((slot - home_slot(map, map->entries[slot].key)) & mask) >= ((slot - gap) & mask)) {
            map->entries[gap] = map->entries[slot];
            gap = slot;
        }
    }
    map->entries[gap].value = NULL;
    map->count--;
    return old;
}

void karst_map_release(karst_map *map, const karst_host *host) {
    karst_release(host, map->entries);
    *map = (karst_map){0};
}
