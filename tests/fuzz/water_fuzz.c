/**
 * A network of lakes and rivers, as the cache and a bake's index hold it, after a byte for the form of the map. It
 * comes here through a cache. If it is taken, the map must answer soundly, before a dig and after.
 */
#include "core/tile/check.h"
#include "core/water/bytes.h"
#include "support/small_map.h"

typedef struct cached_network {
    const uint8_t *bytes;
    uint32_t size;
    int reads;
} cached_network;

/** The entries are asked for in order: the network's size, the network, and the distances to its shores. */
static bool read_entry(void *user, const karst_cache_key *key, void *data, size_t size) {
    (void)key;
    cached_network *network = user;
    const int entry = network->reads++;
    if (entry == 0) {
        promise(size == sizeof network->size);
        memcpy(data, &network->size, size);
    }
    for (size_t i = 0; entry > 0 && i < size; i++) {
        ((uint8_t *)data)[i] = network->bytes[i % network->size];
    }
    return true;
}

/** Reading it alone is far quicker than opening the map, which most inputs then do not need. */
static bool is_taken(const cached_network *network, unsigned form) {
    const karst_terrain_info info = karst_terrain_describe(small_map_document(form)->terrain);
    karst_reader reader = {.next = network->bytes, .end = network->bytes + network->size};
    karst_water_network *taken = karst_take_water(&reader, &info, -INFINITY, frugal_host());
    const bool is_sound = taken != NULL;
    karst_water_release(taken, frugal_host());
    return is_sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    cached_network network = {data + 1, (uint32_t)size - 1};
    const karst_cache cache = {&network, read_entry};
    small_map map = {0};
    if (is_taken(&network, data[0] % MAP_FORMS) && open_small_map(data[0] % MAP_FORMS, &cache, &map)) {
        promise(network.reads >= 2);
        promise_sound_map(&map);
        karst_error error;
        if (had_room(dab_small_map(map.terrain, &error), &error) &&
            had_room(karst_terrain_commit(map.terrain, &error), &error)) {
            promise_sound_water(map.terrain);
        }
    }
    close_small_map(&map);
    promise_no_leak();
    return 0;
}
