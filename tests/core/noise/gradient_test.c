#include "support/testing.h"

enum { SIDE = 129, SAMPLES = SIDE * SIDE };

static karst_noise_desc gradient(void) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    return noise;
}

static void fill(const karst_noise_desc *noise, karst_grid grid, karst_region region, float *heights) {
    karst_error error;
    assert_ok(karst_noise_heights(noise, grid, region, NULL, heights, &error), &error);
}

/** A square field, good until the next call. */
static const float *field_of(const karst_noise_desc *noise, double metres) {
    static float heights[SAMPLES];
    fill(noise, (karst_grid){SIDE, SIDE, metres, metres}, (karst_region){0, 0, SIDE, SIDE}, heights);
    return heights;
}

static karst_noise_desc random_noise(uint64_t *seed) {
    karst_noise_desc noise = gradient();
    noise.seed = random_bits(seed);
    noise.octaves = (uint32_t)random_int(seed, 1, 9);
    noise.ridged = random_int(seed, 0, 1);
    noise.warp = 80 * random_int(seed, 0, 1);
    noise.island.radius = 9000 * random_int(seed, 0, 1);
    noise.canyons.depth = 50 * random_int(seed, 0, 1);
    noise.dunes.height = 9 * random_int(seed, 0, 1);
    return noise;
}

TEST(separate_terrains_join_to_the_bit) {
    uint64_t seed = 1;
    for (int round = 0; round < 12; round++) {
        karst_noise_desc noise = random_noise(&seed);
        karst_terrain_desc desc = karst_terrain_desc_default();
        desc.noise = &noise;
        desc.width = 700;
        desc.samples_z = 31;
        float edges[2][31];
        for (int east = 0; east < 2; east++) {
            karst_terrain *terrain;
            karst_error error;
            noise.center = (karst_vec2){1000 + 700 * east, -333};
            desc.samples_x = east ? 24 : 38;
            assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
            karst_read_heights(terrain, (karst_region){east ? 0 : 37, 0, 1, 31}, 1, edges[east]);
            karst_terrain_destroy(terrain);
        }
        assert_memory_equal(edges[0], edges[1], sizeof edges[0]);
        assert_true(edges[0][0] != edges[0][30]);
    }
}

TEST(any_region_of_a_vast_grid_has_the_same_bits) {
    const karst_grid world = {1048577, 1048577, 1048576, 1048576};
    uint64_t seed = 2;
    for (int round = 0; round < 30; round++) {
        const karst_noise_desc noise = random_noise(&seed);
        const karst_region large = {random_int(&seed, -9, 1048000), random_int(&seed, -9, 1048000), 600, 4};
        const karst_region small = {large.x + random_int(&seed, 0, 300), large.z + 2, random_int(&seed, 1, 300), 1};
        float whole[600 * 4], part[300];
        fill(&noise, world, large, whole);
        fill(&noise, world, small, part);
        assert_memory_equal(part, whole + 2 * 600 + (small.x - large.x), small.width * sizeof *part);
    }
}

TEST(ground_far_from_the_origin_is_smooth_at_a_centimetre) {
    karst_noise_desc noise = gradient();
    noise.center = (karst_vec2){9e8, -9e8};
    noise.warp = 30;
    const float *heights = field_of(&noise, 1.28);
    for (int x = 1; x < SIDE - 1; x++) {
        assert_near(heights[x], (heights[x - 1] + heights[x + 1]) / 2, 1e-3);
    }
    assert_true(fabsf(heights[0] - heights[SIDE - 1]) > 0.01);
}

TEST(heights_fill_their_range_and_no_direction_is_steeper) {
    karst_noise_desc noise = gradient();
    noise.base = -30;
    for (int ridged = 0; ridged < 2; ridged++) {
        noise.ridged = ridged;
        const float *heights = field_of(&noise, 20000);
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < SAMPLES; i++) {
            low = fminf(low, heights[i]);
            high = fmaxf(high, heights[i]);
        }
        require(low >= -30 && low < -18 && high > 38 && high <= 50, "from %g to %g", low, high);
    }
    noise.ridged = false;
    noise.octaves = 1;
    const float *heights = field_of(&noise, 4000);
    double squares[3] = {0};
    for (int i = 0; i < SAMPLES - 5 * SIDE; i++) {
        const int steps[3] = {5, 5 * SIDE, 3 + 4 * SIDE}; // Each is five samples long.
        for (int k = 0; k < 3 && i % SIDE < SIDE - 5; k++) {
            squares[k] += pow(heights[i + steps[k]] - heights[i], 2);
        }
    }
    assert_near(squares[0] / squares[1], 1, 0.2);
    assert_near(squares[0] / squares[2], 1, 0.2);
}

TEST(terraces_leave_only_their_levels) {
    karst_noise_desc noise = gradient();
    noise.terraces = 5;
    const float *heights = field_of(&noise, 2000);
    for (int i = 0; i < SAMPLES; i++) {
        assert_near(remainder(heights[i], 20), 0, 1e-4);
    }
}

TEST(an_island_has_about_its_radius_and_open_sea_all_round) {
    karst_noise_desc noise = gradient();
    noise.island = (karst_island){500, 25};
    for (noise.seed = 0; noise.seed < 10; noise.seed++) {
        const float *heights = field_of(&noise, 2048);
        double area = 0;
        for (int i = 0; i < SAMPLES; i++) {
            area += heights[i] > 0 ? 16 * 16 : 0;
        }
        assert_near(sqrt(area / M_PI), 500, 60);
        for (int x = 0; x < SIDE; x++) {
            assert_near(heights[x], -25, 0.01);
        }
    }
}

TEST(a_canyon_runs_through_the_origin_and_spares_the_plateau) {
    karst_noise_desc noise = gradient();
    noise.canyons = (karst_canyons){200, 300, 3000};
    const float *heights = field_of(&noise, 12000);
    int cut = 0;
    for (int i = 0; i < SAMPLES; i++) {
        cut += heights[i] < 0;
    }
    assert_near(heights[SAMPLES / 2], -200, 0.01);
    assert_near((double)cut / SAMPLES, 300.0 / 3000, 0.03);
}

TEST(dunes_are_steep_in_the_lee) {
    karst_noise_desc noise = gradient();
    noise.height = 0.001;
    noise.dunes.height = 20;
    for (int wind = 90; wind <= 270; wind += 180) {
        noise.dunes.wind = wind;
        const float *heights = field_of(&noise, 700);
        int steep_windward = 0, steep_lee = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const double eastward = i % SIDE ? (heights[i] - heights[i - 1]) / (700.0 / (SIDE - 1)) : 0;
            const double downwind = noise.dunes.wind == 270 ? eastward : -eastward;
            steep_windward += downwind > 0.35;
            steep_lee += downwind < -0.35;
        }
        require(steep_lee > 300 && steep_lee > 4 * steep_windward, "%d against %d", steep_lee, steep_windward);
    }
}

static void assert_refused(const karst_noise_desc *noise, const char *pointer, const char *advice) {
    float height;
    karst_error error;
    assert_int_equal(
        karst_noise_heights(noise, (karst_grid){2, 2, 9, 9}, (karst_region){0, 0, 1, 1}, NULL, &height, &error),
        KARST_INVALID);
    assert_string_equal(error.pointer, pointer);
    assert_contains(error.message, advice);
}

TEST(bad_settings_are_named) {
    karst_noise_desc noise = karst_noise_desc_default();
    assert_refused(&noise, "", "KARST_NOISE_GRADIENT");
    noise.warp = 10;
    assert_refused(&noise, "/noise/warp", "\"type\": \"gradient\"");
    noise = gradient();
    noise.dunes.spacing = NAN;
    assert_refused(&noise, "/noise/dunes/spacing", "must be from");
    noise = gradient();
    noise.lacunarity = 1e6;
    assert_refused(&noise, "/noise/frequency", "too fine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_terrains_join_to_the_bit),
        cmocka_unit_test(any_region_of_a_vast_grid_has_the_same_bits),
        cmocka_unit_test(ground_far_from_the_origin_is_smooth_at_a_centimetre),
        cmocka_unit_test(heights_fill_their_range_and_no_direction_is_steeper),
        cmocka_unit_test(terraces_leave_only_their_levels),
        cmocka_unit_test(an_island_has_about_its_radius_and_open_sea_all_round),
        cmocka_unit_test(a_canyon_runs_through_the_origin_and_spares_the_plateau),
        cmocka_unit_test(dunes_are_steep_in_the_lee),
        cmocka_unit_test(bad_settings_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
