#include "core/support/shaping.h"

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
    // Recorded once, so that another compiler, processor or version cannot drift unseen.
    for (int i = 0; i < 20; i++) {
        assert_int_equal(queue_random_edit(&seed, shared), KARST_OK);
    }
    must(karst_terrain_commit(shared, &error));
    assert_int_equal(karst_terrain_hash(shared), 0xaf6a9437a5c5e05aU);
    karst_terrain_destroy(shared);
    karst_terrain_destroy(alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_thread_count_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
