/**
 * A sculpt file or a packet of edits, whose checksum is put right first. Refused, it must queue nothing. Taken, it must
 * commit, and the state that results must bring a second terrain to the same hash.
 */
#include "core/commit/records.h"
#include "karst/sculpt.h"
#include "support/fuzzing.h"

enum { SAMPLES_X = 41, SAMPLES_Z = 9, GRID_BYTES = 4, GRID_OFFSET = 12, EMPTY_PACKET_BYTES = 20 };

/** Up to 8 layers are stored one way, and more another. */
static karst_terrain *small_terrain(bool many_layers) {
    static const char *const names[] = {"grass", "rock", "sand", "d", "e", "f", "g", "h", "i", "j", "k"};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = SAMPLES_X;
    desc.samples_z = SAMPLES_Z;
    desc.width = SAMPLES_X - 1;
    desc.depth = SAMPLES_Z - 1;
    desc.layer_names = names;
    desc.layer_count = many_layers ? 11 : 3;
    desc.host = frugal_host();
    karst_terrain *terrain;
    promise(karst_terrain_create(&desc, &terrain, NULL) == KARST_OK);
    return terrain;
}

static void bring_joiner_level(const karst_terrain *terrain, bool many_layers) {
    karst_terrain *joiner = small_terrain(many_layers);
    const size_t size = karst_terrain_encode_state(terrain, NULL, 0);
    void *state = malloc(size);
    promise(state && karst_terrain_encode_state(terrain, state, size) == size);
    karst_error error;
    if (had_room(karst_terrain_decode_edits(joiner, state, size, &error), &error) &&
        had_room(karst_terrain_commit(joiner, &error), &error)) {
        promise(karst_terrain_hash(joiner) == karst_terrain_hash(terrain));
    }
    free(state);
    karst_terrain_destroy(joiner);
}

static void apply(const uint8_t *data, size_t size, bool many_layers) {
    karst_terrain *terrain = small_terrain(many_layers);
    uint8_t *bytes = exact_copy(data, size, 0), empty[EMPTY_PACKET_BYTES];
    const bool is_packet = memcmp(bytes, "KARSTEDI", strlen("KARSTEDI")) == 0;
    promise(karst_terrain_encode_edits(terrain, empty, sizeof empty) == sizeof empty);
    if (is_packet) {
        memcpy(bytes + GRID_OFFSET, empty + GRID_OFFSET, GRID_BYTES);
    }
    put_checksum_right(bytes, size);
    karst_error error;
    if (!succeeded((is_packet ? karst_terrain_decode_edits : karst_sculpt_decode)(terrain, bytes, size, &error),
                   &error)) {
        promise(karst_terrain_encode_edits(terrain, NULL, 0) == sizeof empty);
        promise(error.status == KARST_OUT_OF_MEMORY || !karst_sculpt_fits(terrain, bytes, size));
    } else if (had_room(karst_terrain_commit(terrain, &error), &error)) {
        promise_sound_ground(terrain);
        bring_joiner_level(terrain, many_layers);
    }
    free(bytes);
    karst_terrain_destroy(terrain);
    promise_no_leak();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= EMPTY_PACKET_BYTES) {
        apply(data, size, data[GRID_OFFSET] & 2); // Both values occur: a packet's own byte is replaced.
    }
    return 0;
}
