/**
 * A sculpt file, or a packet of edits or of records, whose checksum is put right first. Refused, it must queue nothing.
 * Taken, it must commit, and the state that results must bring a second terrain to the same hash.
 */
#include "core/commit/records.h"
#include "core/edit/block_bytes.h"
#include "core/edit/edits.h"
#include "core/surface/terrain.h"
#include "karst/sculpt.h"
#include "support/small_map.h"

enum { VERSION_OFFSET = 8, GRID_OFFSET = 12, EMPTY_PACKET_BYTES = 20 };

static void bring_joiner_level(const karst_terrain *terrain, unsigned form) {
    const size_t size = karst_terrain_encode_state(terrain, NULL, 0);
    void *state = malloc(size + 1);
    small_map joiner = {0};
    karst_error error;
    if (size > 0 && karst_terrain_encode_state(terrain, state, size) == size && open_small_map(form, NULL, &joiner) &&
        had_room(karst_terrain_decode_edits(joiner.terrain, state, size, &error), &error) &&
        had_room(karst_terrain_commit(joiner.terrain, &error), &error)) {
        promise(karst_terrain_hash(joiner.terrain) == karst_terrain_hash(terrain));
    }
    free(state);
    close_small_map(&joiner);
}

static void apply(uint8_t *bytes, size_t size, unsigned form) {
    small_map map;
    promise(open_small_map(form, NULL, &map));
    karst_terrain *terrain = map.terrain;
    if (memcmp(bytes, "KARSTEDI", MAGIC_BYTES) == 0) {
        const uint32_t signature = karst_grid_signature(terrain->edits->grid, bytes[VERSION_OFFSET]);
        memcpy(bytes + GRID_OFFSET, &signature, sizeof signature);
    }
    put_checksum_right(bytes, size);
    const bool is_sculpt = memcmp(bytes, "KARSTSCU", MAGIC_BYTES) == 0;
    karst_error error;
    if (!succeeded((is_sculpt ? karst_sculpt_decode : karst_terrain_decode_edits)(terrain, bytes, size, &error),
                   &error)) {
        promise(karst_terrain_encode_edits(terrain, NULL, 0) == EMPTY_PACKET_BYTES);
        promise(error.status == KARST_OUT_OF_MEMORY || !karst_sculpt_fits(terrain, bytes, size));
    } else if (had_room(karst_terrain_commit(terrain, &error), &error)) {
        promise_sound_map(&map);
        bring_joiner_level(terrain, form);
    }
    close_small_map(&map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= EMPTY_PACKET_BYTES) {
        uint8_t *bytes = exact_copy(data, size, 0);
        apply(bytes, size, data[size - 1] % MAP_FORMS); // The checksum's last byte is free to choose the map.
        free(bytes);
        promise_no_leak();
    }
    return 0;
}
