/** Changing brushes at run time, and keeping two machines in step. */
#include "core/support/shaping.h"
#include "support/watched_host.h"

/** A terrain built in one go from another's brushes and sculpting. */
static karst_terrain *rebuilt(const karst_terrain *live, karst_terrain_desc desc) {
    karst_brush_desc brushes[12];
    desc.brushes = brushes;
    for (karst_brush_id id = karst_terrain_next_brush(live, 0); id; id = karst_terrain_next_brush(live, id)) {
        brushes[desc.brush_count++] = *karst_terrain_get_brush(live, id);
    }
    uint8_t *sculpt = encoded(karst_sculpt_encode, live, &desc.sculpt_size);
    desc.sculpt = sculpt;
    karst_terrain *fresh = terrain_from(&desc);
    free(sculpt);
    return fresh;
}

static void send(size_t (*encode)(const karst_terrain *, void *, size_t), const karst_terrain *from,
                 karst_terrain *to) {
    size_t size;
    uint8_t *bytes = encoded(encode, from, &size);
    must(karst_terrain_decode_edits(to, bytes, size, &error));
    free(bytes);
}

TEST(random_edits_match_full_rebuilds_and_a_second_machine) {
    for (int round = 0; round < 2 * HILL_KINDS; round++) {
        uint64_t seed = 100 + (uint64_t)round;
        const karst_terrain_desc desc = hills_desc(round % HILL_KINDS);
        karst_terrain *live = terrain_from(&desc);
        karst_terrain *remote = terrain_from(&desc);
        for (int step = 1; step <= 30; step++) {
            for (int32_t edits = random_int(&seed, 1, 3); edits > 0; edits--) {
                assert_int_equal(queue_random_edit(&seed, live), KARST_OK);
            }
            send(karst_terrain_encode_edits, live, remote);
            must(karst_terrain_commit(live, &error));
            if (step % 3 == 0) { // The other machine commits less often, to the same end.
                must(karst_terrain_commit(remote, &error));
                assert_true(karst_terrain_hash(remote) == karst_terrain_hash(live));
                karst_terrain *fresh = rebuilt(live, desc);
                assert_same_ground(live, fresh);
                assert_int_equal(karst_terrain_get_info(fresh)->revision, 1);
                karst_terrain_destroy(fresh);
            }
        }
        assert_same_ground(remote, live);
        karst_terrain_destroy(remote);
        karst_terrain_destroy(live);
    }
}

TEST(a_late_joiner_catches_up_whatever_it_had) {
    for (int kind = 0; kind < HILL_KINDS; kind++) {
        uint64_t seed = 7;
        const karst_terrain_desc desc = hills_desc(kind);
        karst_terrain *terrains[] = {terrain_from(&desc), terrain_from(&desc), terrain_from(&desc)};
        for (int i = 0; i < 40; i++) {
            assert_int_equal(queue_random_edit(&seed, terrains[i % 2]), KARST_OK);
            must(karst_terrain_commit(terrains[i % 2], &error));
        }
        assert_true(karst_terrain_hash(terrains[0]) != karst_terrain_hash(terrains[1]));
        // From the first, and then from one that was never touched: nothing of the source has been lost.
        for (int from = 0; from <= 2; from += 2) {
            send(karst_terrain_encode_state, terrains[from], terrains[1]);
            must(karst_terrain_commit(terrains[1], &error));
            assert_same_ground(terrains[1], terrains[from]);
            assert_true(karst_terrain_hash(terrains[1]) == karst_terrain_hash(terrains[from]));
        }
        for (size_t i = 0; i < COUNT(terrains); i++) {
            karst_terrain_destroy(terrains[i]);
        }
    }
}

/** A copy of the ground that is kept up to date only from the changes that are reported. */
typedef struct live_copy {
    float heights[141][270];
    uint8_t holes[140][269], control[140][269][4];
    size_t samples_read;
} live_copy;

static void update_mirror(void *user, const karst_terrain *terrain, const karst_change *change) {
    live_copy *copy = user;
    const karst_region heights = change->heights, holes = change->holes, weights = change->weights;
    for (int32_t z = heights.z; z < heights.z + heights.depth; z++) {
        karst_read_heights(terrain, (karst_region){heights.x, z, heights.width, 1}, 1, &copy->heights[z][heights.x]);
        copy->samples_read += (size_t)heights.width;
    }
    for (int32_t z = holes.z; z < holes.z + holes.depth; z++) {
        karst_read_holes(terrain, (karst_region){holes.x, z, holes.width, 1}, 1, &copy->holes[z][holes.x]);
    }
    for (int32_t z = weights.z; z < weights.z + weights.depth; z++) {
        karst_read_control(terrain, (karst_region){weights.x, z, weights.width, 1}, 1, 0, copy->control[z][weights.x]);
    }
}

TEST(changes_cover_all_that_changed_and_little_more) {
    static live_copy followed, whole;
    uint64_t seed = 3;
    const karst_terrain_desc desc = hills_desc(0);
    karst_terrain *terrain = terrain_from(&desc);
    karst_terrain_changes(terrain, 0, update_mirror, &followed);
    karst_terrain_on_change(terrain, update_mirror, &followed);
    const karst_brush_desc small = brush_at(KARST_BRUSH_SET, -80, 0, -60);
    must(karst_terrain_add_brush(terrain, &small, NULL, &error));
    must(karst_terrain_commit(terrain, &error));
    followed.samples_read = 0;
    must(karst_terrain_move_brush(terrain, 1, (karst_vec3){80, 0, 60}, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_in_range(followed.samples_read, 200, 300); // Twice 10 m square, at 0.74 by 1.07 m.
    for (int i = 0; i < 60; i++) {
        assert_int_equal(queue_random_edit(&seed, terrain), KARST_OK);
        must(karst_terrain_commit(terrain, &error));
        karst_terrain_changes(terrain, 0, update_mirror, &whole);
        assert_true(memcmp((char *)&followed, (char *)&whole, offsetof(live_copy, samples_read)) == 0);
    }
    karst_terrain_destroy(terrain);
}

TEST(ids_are_stable) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    const karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 0, 4, 0);
    karst_brush_id ids[2];
    must(karst_terrain_add_brush(terrain, &brush, &ids[0], &error));
    must(karst_terrain_set_brush(terrain, 1ULL << 40, &brush, &error));
    must(karst_terrain_remove_brush(terrain, 1ULL << 40, &error));
    must(karst_terrain_add_brush(terrain, &brush, &ids[1], &error));
    must(karst_terrain_move_brush(terrain, ids[1], (karst_vec3){9, 7, 9}, &error));
    assert_null(karst_terrain_get_brush(terrain, ids[0]));
    must(karst_terrain_commit(terrain, &error));
    assert_int_equal(ids[0], 1);
    assert_int_equal(ids[1], (1ULL << 40) + 1);
    assert_int_equal(karst_terrain_next_brush(terrain, 1), ids[1]);
    assert_int_equal(karst_terrain_next_brush(terrain, ids[1]), 0);
    assert_near(karst_height_at(terrain, 9, 9), 7, 0);
    karst_error refusal;
    assert_int_equal(karst_terrain_remove_brush(terrain, 2, &refusal), KARST_INVALID);
    assert_string_equal(refusal.code, "KST-0702");
    karst_terrain_destroy(terrain);
}

TEST(hashes_see_one_sample_and_a_brush_that_does_nothing) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    const karst_region west = {0, 0, 32, 64}, east = {32, -5, INT32_MAX, 99};
    const karst_brush_desc buried = brush_at(KARST_BRUSH_RAISE, 0, -9, 0);
    for (int edit = 0; edit < 4; edit++) {
        const uint64_t before[] = {karst_terrain_hash(terrain), karst_terrain_hash_region(terrain, west),
                                   karst_terrain_hash_region(terrain, east)};
        const karst_region one = {63, 63, 1, 1};
        must(edit == 0   ? karst_terrain_set_heights(terrain, one, (const float[]){1e-30F}, &error)
             : edit == 1 ? karst_terrain_set_weights(terrain, 2, one, (const uint8_t[]){1}, &error)
             : edit == 2 ? karst_terrain_set_holes(terrain, one, (const uint8_t[]){1}, &error)
                         : karst_terrain_add_brush(terrain, &buried, NULL, &error));
        must(karst_terrain_commit(terrain, &error));
        assert_true(karst_terrain_hash(terrain) != before[0]);
        assert_true(karst_terrain_hash_region(terrain, west) == before[1]);
        assert_int_equal(karst_terrain_hash_region(terrain, east) == before[2], edit == 3);
    }
    karst_terrain_destroy(terrain);
}

TEST(damaged_packets_queue_nothing) {
    uint64_t seed = 11;
    const karst_terrain_desc desc = hills_desc(3), other_desc = hills_desc(0);
    karst_terrain *sender = terrain_from(&desc), *receiver = terrain_from(&desc), *other = terrain_from(&other_desc);
    const size_t empty = karst_terrain_encode_edits(receiver, NULL, 0);
    for (int i = 0; i < 12; i++) {
        assert_int_equal(queue_random_edit(&seed, sender), KARST_OK);
    }
    size_t size;
    uint8_t *bytes = encoded(karst_terrain_encode_edits, sender, &size);
    karst_error error;
    assert_int_equal(karst_terrain_decode_edits(other, bytes, size, &error), KARST_INVALID);
    assert_contains(error.message, "another size, resolution or layers");
    bytes[size / 2] ^= 1;
    assert_int_equal(karst_terrain_decode_edits(receiver, bytes, size, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0703");
    bytes[size / 2] ^= 1;

    // With the checksum mended, the values themselves are checked.
    int refusals = 0;
    for (int i = 0; i < 600; i++) {
        uint8_t *damaged = damaged_copy(&seed, bytes, size);
        if (karst_terrain_decode_edits(receiver, damaged, size, &error) != KARST_OK) {
            assert_int_equal(karst_terrain_encode_edits(receiver, NULL, 0), empty);
            refusals++;
        }
        karst_terrain_discard(receiver);
        free(damaged);
    }
    assert_in_range(refusals, 20, 580);
    free(bytes);
    karst_terrain_destroy(other);
    karst_terrain_destroy(receiver);
    karst_terrain_destroy(sender);
}

/** Whichever allocation fails, the ground is as it was, and a second try gives the right result. */
TEST(a_commit_is_whole_or_nothing) {
    watched_host watched;
    watch_host(&watched);
    watched.host.thread_count = 1;
    karst_terrain_desc desc = hills_desc(1);
    karst_terrain *expected = terrain_from(&desc);
    desc.host = &watched.host;
    karst_terrain *terrain = terrain_from(&desc);
    uint64_t seed = 21;
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 5; i++) {
            assert_int_equal(queue_random_edit(&seed, expected), KARST_OK);
        }
        send(karst_terrain_encode_edits, expected, terrain);
        must(karst_terrain_commit(expected, &error));
        const uint64_t before = karst_terrain_hash(terrain);
        long failures = 0;
        for (watched.refuse = watched.allocations + 1; karst_terrain_commit(terrain, NULL) != KARST_OK; failures++) {
            assert_true(karst_terrain_hash(terrain) == before);
            watched.refuse = watched.allocations + 1 + failures;
        }
        watched.refuse = 0;
        assert_true(failures > 2);
        assert_same_ground(terrain, expected);
    }
    karst_terrain_destroy(expected);
    karst_terrain_destroy(terrain);
    assert_int_equal(watched.live, 0);
}

TEST(too_many_brushes_are_refused) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    const karst_brush_desc far = brush_at(KARST_BRUSH_SET, 999, 0, 0);
    for (int i = 0; i < KARST_MAX_BRUSHES; i++) {
        assert_int_equal(karst_terrain_add_brush(terrain, &far, NULL, NULL), KARST_OK);
    }
    assert_int_equal(karst_terrain_add_brush(terrain, &far, NULL, NULL), KARST_OVER_LIMIT);
    must(karst_terrain_commit(terrain, &error));
    must(karst_terrain_move_brush(terrain, 4, (karst_vec3){998, 0, 0}, &error));
    must(karst_terrain_remove_brush(terrain, 5, &error));
    must(karst_terrain_add_brush(terrain, &far, NULL, &error));
    must(karst_terrain_commit(terrain, &error));
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_match_full_rebuilds_and_a_second_machine),
        cmocka_unit_test(a_late_joiner_catches_up_whatever_it_had),
        cmocka_unit_test(changes_cover_all_that_changed_and_little_more),
        cmocka_unit_test(ids_are_stable),
        cmocka_unit_test(hashes_see_one_sample_and_a_brush_that_does_nothing),
        cmocka_unit_test(damaged_packets_queue_nothing),
        cmocka_unit_test(a_commit_is_whole_or_nothing),
        cmocka_unit_test(too_many_brushes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
