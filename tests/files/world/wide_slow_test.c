/** A strip wider than any terrain in memory, 1,000 km from end to end. */
#include "files/support/worlds.h"

enum { SAMPLES = 70001 };

TEST(far_ends_of_a_wide_world_are_exact) {
    write_text("test.terrain.json", KARST_TERRAIN("size"
                                                  : {"width" : 1120000, "depth" : 32}, "resolution"
                                                  : [ 70001, 3 ], "noise"
                                                  : {"type" : "gradient"}));
    assert_int_equal(BAKE("world").baked_count, 274 + 137 + 69 + 35 + 18 + 9 + 5 + 3 + 2 + 1);
    karst_world *world = open_world("world", 12 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    static float row[SAMPLES];
    karst_error error;
    assert_ok(karst_noise_heights(&noise, (karst_grid){SAMPLES, 3, 1120000, 32}, (karst_region){0, 1, SAMPLES, 1}, NULL,
                                  row, &error),
              &error);
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        // Along the middle row, where the ground is the line through that row's samples.
        const int32_t first = i < 2 ? i * (SAMPLES - 200) : random_int(&seed, 0, SAMPLES - 2000);
        const double fall = i % 4 ? 0.1 : 0.001;
        int32_t end = first;
        while (end < SAMPLES - 1 && 90 - fall * 16 * (end - first) > row[end]) {
            end++;
        }
        const double above = 90 - fall * 16 * (end - 1 - first) - row[end - 1];
        const double below = 90 - fall * 16 * (end - first) - row[end];
        karst_hit hit;
        bool complete = false;
        const karst_ray ray = {{first * 16.0 - 560000, 90, 0}, {1, -fall, 0}, INFINITY};
        assert_ok(karst_world_raycast(world, &ray, &hit, &complete, &error), &error);
        assert_true(complete && hit.hit == (below <= 0));
        if (hit.hit) {
            assert_near(hit.point.x, (end - 1 + above / (above - below)) * 16 - 560000, 1e-5);
            assert_near(karst_height_at(terrain, hit.point.x, 0), hit.point.y, 1e-6);
        }
    }
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(far_ends_of_a_wide_world_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
