/**
 * Eroded ground as the cache holds it. An input is a byte for the form of the terrain, and then a list of changes to
 * the entries that eroding it left. Each change is a byte for the entry, two for the place, one for a length up to 8,
 * and that many bytes. Either Karst starts to erode again, or the ground must answer soundly.
 */
#include "karst/erosion.h"
#include "karst/world.h"
#include "support/fuzzing.h"

#include <math.h>

enum { FORM_COARSE = 1, FORM_STREAMED = 2, MOST_ENTRIES = 5, CHANGE_HEADER_BYTES = 4 };

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"size\": {\"width\": 40, \"depth\": 16, \"height\": 8},"
    " \"resolution\": [%s], \"noise\": {}, \"erosion\": {},"
    " \"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}],"
    " \"splatRules\": [{\"layer\": \"b\", \"flow\": [0.2, 1]}, {\"layer\": \"b\", \"sediment\": [0.2, 1]}]}";

typedef struct kept_entry {
    karst_cache_key key;
    uint8_t *clean, *changed;
    size_t size;
} kept_entry;

typedef struct eroded_map {
    karst_document *document;
    kept_entry entries[MOST_ENTRIES];
    unsigned count;
} eroded_map;

static void keep_entry(void *user, const karst_cache_key *key, const void *data, size_t size) {
    eroded_map *map = user;
    promise(map->count < MOST_ENTRIES);
    map->entries[map->count++] = (kept_entry){*key, exact_copy(data, size, 0), exact_copy(data, size, 0), size};
}

/** An entry of another size is repeated or cut to fit, as a file of that size could be there. */
static bool read_entry(void *user, const karst_cache_key *key, void *data, size_t size) {
    const eroded_map *map = user;
    for (const kept_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        if (memcmp(&entry->key, key, sizeof *key) == 0) {
            for (size_t at = 0; at < size; at += entry->size) {
                memcpy((uint8_t *)data + at, entry->changed, size - at < entry->size ? size - at : entry->size);
            }
            return true;
        }
    }
    return false;
}

/** A coarse map is eroded on a grid of fewer samples than its own, which leaves one more entry. */
static void erode(eroded_map *map, bool is_coarse) {
    char text[sizeof DOCUMENT + 16];
    snprintf(text, sizeof text, DOCUMENT, is_coarse ? "4100, 2" : "21, 9");
    karst_error error;
    promise(had_room(karst_document_load_text("", text, strlen(text), NULL, &map->document, &error), &error));
    karst_host host = karst_host_default();
    host.thread_count = 1;
    host.cache = &(karst_cache){map, NULL, keep_entry};
    karst_terrain_desc desc = *karst_document_get_info(map->document)->terrain;
    desc.host = &host;
    karst_terrain *terrain;
    promise(had_room(karst_terrain_create(&desc, &terrain, &error), &error));
    karst_terrain_destroy(terrain);
    promise(map->count == MOST_ENTRIES - !is_coarse);
}

static void make_changes(const eroded_map *map, const uint8_t *data, size_t size) {
    for (const kept_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        memcpy(entry->changed, entry->clean, entry->size);
    }
    promise(map->count > 0);
    for (size_t at = 0; at + CHANGE_HEADER_BYTES < size;) {
        const kept_entry *entry = &map->entries[data[at] % map->count];
        const size_t place = (data[at + 1] | (size_t)data[at + 2] << 8) % entry->size;
        const size_t length = 1 + data[at + 3] % 8U;
        at += CHANGE_HEADER_BYTES;
        for (size_t i = 0; i < length && at + i < size && place + i < entry->size; i++) {
            entry->changed[place + i] = data[at + i];
        }
        at += length;
    }
}

static bool cancel_erosion(void *user, const char *step, double fraction) {
    (void)user, (void)fraction;
    return strcmp(step, "erosion") != 0;
}

static bool explore_whole(const karst_terrain_desc *desc) {
    karst_terrain *terrain;
    karst_error error;
    if (!succeeded(karst_terrain_create(desc, &terrain, &error), &error)) {
        return false;
    }
    promise_sound_ground(terrain);
    karst_terrain_destroy(terrain);
    return true;
}

static bool explore_streamed(const karst_terrain_desc *terrain) {
    karst_world_desc desc = karst_world_desc_default();
    desc.thread_count = 0;
    desc.host = terrain->host;
    desc.terrain = terrain;
    karst_world *world;
    karst_error error;
    if (!succeeded(karst_world_open(&desc, &world, &error), &error)) {
        return false;
    }
    promise_sound_ground(karst_world_get_terrain(world));
    succeeded(karst_world_wait_for_area(world, (karst_vec2){-20, -8}, (karst_vec2){20, 8}, &error), &error);
    promise_sound_ground(karst_world_get_terrain(world));
    karst_world_close(world);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static eroded_map maps[2];
    if (size == 0) {
        return 0;
    }
    eroded_map *map = &maps[data[0] & FORM_COARSE];
    if (!map->document) {
        erode(map, data[0] & FORM_COARSE);
    }
    make_changes(map, data + 1, size - 1);
    karst_host host = *frugal_host();
    host.progress = cancel_erosion;
    host.cache = &(karst_cache){map, read_entry};
    karst_terrain_desc desc = *karst_document_get_info(map->document)->terrain;
    desc.host = &host;
    const bool opened = data[0] & FORM_STREAMED ? explore_streamed(&desc) : explore_whole(&desc);
    promise(opened || size > 1 + CHANGE_HEADER_BYTES);
    promise_no_leak();
    return 0;
}
