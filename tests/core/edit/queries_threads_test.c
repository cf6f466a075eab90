#include "core/support/ground.h"

#include <pthread.h>

enum { SIDE = 300, READERS = 3, EDITS = 50 };

typedef struct query_thread {
    const karst_terrain *terrain;
    double level;
    int wrong;
} query_thread;

static void *query_level_ground(void *user) {
    query_thread *self = user;
    uint64_t seed = 61;
    for (int i = 0; i < 2000; i++) {
        const karst_vec3 above = {random_between(&seed, -100, 100), self->level + 4, random_between(&seed, -100, 100)};
        const karst_ray ray = {above, {3, -4, 0}, 100};
        karst_hit cast;
        karst_hit swept;
        float weights[2];
        karst_raycast(self->terrain, &ray, &cast);
        karst_sweep_sphere(self->terrain, &ray, 2, &swept);
        karst_weights_at(self->terrain, above.x, above.z, weights);
        self->wrong += karst_height_at(self->terrain, above.x, above.z) != self->level ||
                       fabs(cast.distance - 5) > 1e-9 || fabs(swept.distance - 2.5) > 1e-9 ||
                       fabsf(weights[0] - 1) > 1e-6F;
    }
    return NULL;
}

TEST(queries_run_while_edits_are_prepared) {
    uint64_t seed = 60;
    ground land = ground_make(&seed, GROUND_FLAT, SIDE, SIDE);
    karst_terrain_desc desc = ground_desc(&land);
    desc.layer_count = 2;
    ground_build(&land, &desc);
    for (int frame = 0; frame < 3; frame++) {
        pthread_t threads[READERS];
        query_thread readers[READERS];
        for (int i = 0; i < READERS; i++) {
            readers[i] = (query_thread){land.terrain, land.heights[0], 0};
            assert_int_equal(pthread_create(&threads[i], NULL, query_level_ground, &readers[i]), 0);
        }
        for (int i = 0; i < SIDE * SIDE; i++) {
            land.heights[i] += 7;
        }
        for (int i = 0; i < EDITS; i++) {
            const karst_region strip = {0, i * SIDE / EDITS, SIDE, SIDE / EDITS};
            const karst_region cells = {i, i, 200, 6};
            assert_ok(karst_terrain_set_heights(land.terrain, strip, land.heights, NULL), NULL);
            assert_ok(karst_terrain_set_weights(land.terrain, 1, cells, land.holes, NULL), NULL);
            assert_ok(karst_terrain_set_holes(land.terrain, cells, land.holes, NULL), NULL);
        }
        for (int i = 0; i < READERS; i++) {
            pthread_join(threads[i], NULL);
            assert_int_equal(readers[i].wrong, 0);
        }
        assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    }
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(queries_run_while_edits_are_prepared)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
