/** Filling and accumulating, against slow methods that share nothing with them. */
#include "core/base/host.h"
#include "core/drainage/drainage.h"
#include "support/testing.h"

enum { MOST_SIDE = 48, MOST_SIZE = MOST_SIDE * MOST_SIDE };

/** Lowers a flood from infinity until it rests (Planchon and Darboux). */
static void fill_slowly(const karst_relief *relief, const uint8_t *outlets, float *filled) {
    for (int i = 0; i < relief->columns * relief->rows; i++) {
        const int x = i % relief->columns, z = i / relief->columns;
        const bool is_out = outlets[i] || x == 0 || z == 0 || x == relief->columns - 1 || z == relief->rows - 1;
        filled[i] = is_out ? relief->heights[i] : INFINITY;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < relief->columns * relief->rows; i++) {
            for (int k = 0; k < 9 && filled[i] > relief->heights[i]; k++) {
                const float level = fmaxf(relief->heights[i], filled[i + (k / 3 - 1) * relief->columns + k % 3 - 1]);
                has_changed |= level < filled[i];
                filled[i] = fminf(filled[i], level);
            }
        }
    }
}

/** Noise, terraces with many flats, a flat, a tilt, and one hollow. */
static float height_of(int shape, int x, int z, uint64_t *seed) {
    switch (shape) {
    case 0:
        return (float)random_between(seed, -5, 5);
    case 1:
        return floorf(3 * sinf((float)x / 3) * cosf((float)z / 4) + (float)random_between(seed, 0, 0.7));
    case 2:
        return 7;
    case 3:
        return (float)z;
    default:
        return (float)((x - 9) * (x - 9) + (z - 11) * (z - 11));
    }
}

TEST(hollows_fill_to_their_spills_and_all_rain_leaves_without_climbing_past_them) {
    karst_host host;
    assert_ok(karst_host_read(&host, NULL, NULL), NULL);
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        float heights[MOST_SIZE] = {0}, filled[MOST_SIZE] = {0};
        uint8_t outlets[MOST_SIZE];
        uint32_t counts[MOST_SIZE] = {0};
        const karst_relief relief = {random_int(&seed, 2, MOST_SIDE), random_int(&seed, 2, MOST_SIDE), .cell = {1, 2},
                                     .heights = heights};
        const int size = relief.columns * relief.rows;
        for (int i = 0; i < size; i++) {
            heights[i] = height_of(round % 5, i % relief.columns, i / relief.columns, &seed);
            outlets[i] = round % 2 && random_int(&seed, 0, 200) == 0;
        }
        host.baseline_kernels = round % 3 == 0;
        karst_drainage drainage = {.relief = relief};
        assert_true(karst_drainage_route(&drainage, outlets, &host) && karst_drainage_accumulate(&drainage, &host));
        fill_slowly(&relief, outlets, filled);
        for (int i = 0; i < size; i++) {
            assert_near(drainage_filled(&drainage, (size_t)i), filled[i], 0);
            int sample = i;
            for (int steps = 0; counts[sample]++, drainage.receivers[sample] != DRAINS_OUT; steps++) {
                const int next = drainage_next(&drainage, sample);
                require(steps < size && filled[next] <= filled[sample], "round %d: rain goes round or uphill", round);
                sample = next;
            }
        }
        assert_memory_equal(drainage.counts, counts, (size_t)size * sizeof *counts);
        karst_drainage_release(&drainage, &host);
    }
}

TEST(distances_spread_to_within_a_twelfth_of_a_straight_line) {
    float metres[MOST_SIZE];
    for (int i = 0; i < MOST_SIZE; i++) {
        metres[i] = i == 20 * MOST_SIDE + 30 ? 0 : INFINITY;
    }
    karst_spread_distances(&(karst_relief){MOST_SIDE, MOST_SIDE, .cell = {2, 2}}, metres);
    for (int z = 0; z < MOST_SIDE; z++) {
        for (int x = 0; x < MOST_SIDE; x++) {
            const double straight = 2 * hypot(x - 30, z - 20);
            assert_near(metres[z * MOST_SIDE + x], straight, straight / 12);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hollows_fill_to_their_spills_and_all_rain_leaves_without_climbing_past_them),
        cmocka_unit_test(distances_spread_to_within_a_twelfth_of_a_straight_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
