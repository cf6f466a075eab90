/**
 * The records of a saved game, as its store gives them once their checksums have passed. After a byte for the form of
 * the map, each is 8 bytes of key, 2 of size, and its bytes. Refused, the game must leave the map as it was. Opened, it
 * must answer soundly, and play on from there must save and open again with the same hash.
 */
#include "core/commit/records.h"
#include "core/support/memory_store.h"
#include "support/small_map.h"

enum { SMALLEST_HEADER = 16 };

static void fill_store(memory_store *memory, karst_reader *input) {
    const karst_record_store store = store_of(memory);
    while (input->next < input->end) {
        const uint64_t key = karst_take(input, 8) & INT64_MAX;
        const size_t size = (size_t)karst_take(input, 2);
        const uint8_t *given = karst_take_bytes(input, size);
        if (!given) {
            break;
        }
        uint8_t *bytes = exact_copy(given, size, 0);
        if (key == HEADER_KEY && size >= SMALLEST_HEADER) {
            put_checksum_right(bytes, size);
        }
        store.write(memory, key, bytes, size, NULL);
        free(bytes);
    }
    store.finish(memory, true, NULL);
}

/** Blocks are read only as they are needed, so any call may find a damaged one. */
static bool found_no_damage(karst_status status, const karst_error *error) {
    return (succeeded(status, error) || strcmp(error->code, KARST_CODE_SAVE) != 0) && had_room(status, error);
}

static bool play_on(const small_map *map) {
    karst_error error;
    size_t size;
    char value[8];
    promise_sound_map(map);
    found_no_damage(karst_save_get_value(map->terrain, "player", value, sizeof value, &size, &error), &error);
    found_no_damage(karst_terrain_encode_region(map->terrain, (karst_region){0, 0, 260, 8}, NULL, 0, &size, &error),
                    &error);
    return had_room(dab_small_map(map->terrain, &error), &error) &&
           found_no_damage(karst_terrain_commit(map->terrain, &error), &error) &&
           had_room(karst_save_write(map->terrain, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    karst_reader input = {.next = data, .end = data + size};
    const unsigned form = karst_take(&input, 1) % MAP_FORMS;
    memory_store memory = {0};
    fill_store(&memory, &input);
    const karst_record_store store = store_of(&memory);
    small_map map, reopened = {0};
    promise(open_small_map(form, NULL, &map));
    const karst_region cells = {0, 0, 40, 8};
    const uint64_t hash = karst_terrain_hash(map.terrain), ground = karst_terrain_hash_region(map.terrain, cells);
    karst_error error;
    if (!succeeded(karst_save_attach_store(map.terrain, &store, &error), &error)) {
        promise(karst_terrain_hash(map.terrain) == hash && karst_terrain_hash_region(map.terrain, cells) == ground);
        promise(memory.close_count == 1 && memory.pending_count == 0);
    } else if (play_on(&map) && open_small_map(form, NULL, &reopened) &&
               found_no_damage(karst_save_attach_store(reopened.terrain, &store, &error), &error)) {
        promise(karst_terrain_hash(reopened.terrain) == karst_terrain_hash(map.terrain));
    }
    close_small_map(&reopened);
    close_small_map(&map);
    memory_store_release(&memory);
    promise_no_leak();
    return 0;
}
