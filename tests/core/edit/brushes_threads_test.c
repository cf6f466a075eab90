#include "core/support/shaping.h"
#include "support/digest.h"

#include <pthread.h>
#include <stdlib.h>

TEST(any_thread_count_gives_the_same_bits) {
    enum { BRUSHES = 30 };
    uint64_t seed = 9;
    karst_path_point points[BRUSHES][RANDOM_PATH_POINTS];
    karst_brush_desc brushes[BRUSHES];
    karst_terrain_desc desc = hills_desc(2);
    for (int i = 0; i < BRUSHES; i++) {
        brushes[i] = random_brush(&seed, desc.layer_count, points[i]);
    }
    karst_host host = karst_host_default();
    desc.host = &host;
    desc.brushes = brushes;
    desc.brush_count = BRUSHES;
    desc.samples_z = 300;
    host.thread_count = 1;
    host.baseline_kernels = true;
    karst_terrain *alone = terrain_from(&desc);
    host.thread_count = 5;
    host.baseline_kernels = false;
    karst_terrain *shared = terrain_from(&desc);
    assert_same_ground(shared, alone);
    // Recorded once, from Karst 0.1, so that another compiler, processor or version cannot drift unseen.
    for (int i = 0; i < 20; i++) {
        assert_int_equal(queue_random_edit(&seed, shared), KARST_OK);
    }
    must(karst_terrain_commit(shared, &error));
    assert_int_equal(digest_terrain(shared), 0x8969df96U);
    karst_terrain_destroy(shared);
    karst_terrain_destroy(alone);
}

typedef struct hash_reader {
    const karst_terrain *terrain;
    uint64_t hash;
} hash_reader;

/** The hash reads every height, weight, hole and brush. */
static void *read_everything(void *user) {
    hash_reader *self = user;
    self->hash = karst_terrain_hash(self->terrain);
    return NULL;
}

TEST(queries_see_the_last_commit_while_brushes_and_dabs_are_queued) {
    uint64_t seed = 10;
    karst_host host = karst_host_default();
    host.thread_count = 4;
    karst_terrain_desc desc = hills_desc(0);
    desc.host = &host;
    karst_terrain *terrain = terrain_from(&desc);
    for (int frame = 0; frame < 4; frame++) {
        const uint64_t committed = karst_terrain_hash(terrain);
        hash_reader readers[2] = {{.terrain = terrain}, {.terrain = terrain}};
        pthread_t threads[COUNT(readers)];
        for (size_t i = 0; i < COUNT(readers); i++) {
            assert_int_equal(pthread_create(&threads[i], NULL, read_everything, &readers[i]), 0);
        }
        for (int i = 0; i < 15; i++) {
            assert_int_equal(queue_random_edit(&seed, terrain), KARST_OK);
        }
        size_t size;
        uint8_t *packet = encoded(karst_terrain_encode_edits, terrain, &size);
        karst_terrain_discard(terrain);
        must(karst_terrain_decode_edits(terrain, packet, size, &error));
        free(packet);
        for (size_t i = 0; i < COUNT(readers); i++) {
            pthread_join(threads[i], NULL);
            assert_int_equal(readers[i].hash, committed);
        }
        must(karst_terrain_commit(terrain, &error));
        assert_int_not_equal(karst_terrain_hash(terrain), committed);
    }
    karst_terrain_destroy(terrain);
}

static bool go_on_unless(void *is_stopping, const char *step, double fraction) {
    (void)step, (void)fraction;
    return !*(const bool *)is_stopping;
}

TEST(a_large_commit_can_be_cancelled_and_made_later) {
    bool is_stopping = false;
    karst_host host = karst_host_default();
    host.progress = go_on_unless;
    host.user = &is_stopping;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 641;
    desc.host = &host;
    karst_terrain *terrain = terrain_from(&desc);
    karst_brush_desc plateau = brush_at(KARST_BRUSH_SET, 0, 7, 0);
    plateau.inner_radius = 400;
    must(karst_terrain_add_brush(terrain, &plateau, NULL, &error));
    is_stopping = true;
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_CANCELLED);
    assert_near(karst_height_at(terrain, 200, 200), 0, 0);
    is_stopping = false;
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, 200, 200), 7, 0);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_commit_can_be_cancelled_and_made_later),
        cmocka_unit_test(any_thread_count_gives_the_same_bits),
        cmocka_unit_test(queries_see_the_last_commit_while_brushes_and_dabs_are_queued),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
