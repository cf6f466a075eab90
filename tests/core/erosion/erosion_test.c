#include "core/support/memory_cache.h"
#include "support/testing.h"
#include "support/watched_host.h"

/** A field of heights, with what erosion says of it. */
typedef struct land {
    karst_grid grid;
    size_t count;
    float *heights;
    uint8_t *flow, *sediment;
} land;

typedef double shape(double x, double z);

/** 4 km of rolling hills with closed hollows between them, from libm alone. */
static double hills(double x, double z) {
    return 400 + 170 * sin(x / 410 + sin(z / 530)) * cos(z / 370 + 0.6) + 110 * sin((x + 0.6 * z) / 830) +
           30 * sin(x / 130 + 2 * cos(z / 170));
}

static double cone(double x, double z) {
    return 0.5 * (1800 - hypot(x, z));
}

static double tower(double x, double z) {
    return hypot(x, z) < 500 ? 600 : 0;
}

static double ramp(double x, double z) {
    (void)z;
    return 0.25 * (x + 2000);
}

static land make_land(shape *height_at, int32_t samples_x, int32_t samples_z) {
    const size_t count = (size_t)samples_x * (size_t)samples_z;
    const land made = {{samples_x, samples_z, 4000, 4000}, count, malloc(count * 4), malloc(count), malloc(count)};
    for (size_t i = 0; i < count; i++) {
        const int32_t row = (int32_t)i / samples_x;
        made.heights[i] = (float)height_at(4000.0 * ((int32_t)i % samples_x) / (samples_x - 1) - 2000,
                                           4000.0 * row / (samples_z - 1) - 2000);
    }
    return made;
}

static void free_land(land ground) {
    free(ground.heights);
    free(ground.flow);
    free(ground.sediment);
}

static land erode(land ground, const karst_erosion_desc *erosion, const karst_host *host) {
    karst_error error;
    assert_ok(karst_erode(erosion, ground.grid, host, ground.heights, ground.flow, ground.sediment, &error), &error);
    return ground;
}

static bool same_land(land a, land b) {
    return memcmp((void *)a.heights, b.heights, a.count * 4) == 0 && memcmp(a.flow, b.flow, a.count) == 0 &&
           memcmp(a.sediment, b.sediment, a.count) == 0;
}

static bool on_edge(land ground, int32_t i) {
    const int32_t side = ground.grid.samples_x;
    return i < side || i >= (int32_t)ground.count - side || i % side == 0 || i % side == side - 1;
}

/** The neighbour most steeply below an inner sample of square cells, or -1 in a pit. */
static int32_t way_down(land ground, int32_t i) {
    int32_t best = -1;
    double steepest = 0;
    for (int k = 0; k < 9; k++) {
        const int32_t neighbour = i + (k / 3 - 1) * ground.grid.samples_x + k % 3 - 1;
        const double slope = (ground.heights[i] - ground.heights[neighbour]) / (k % 2 ? 1 : sqrt(2));
        if (slope > steepest) {
            steepest = slope;
            best = neighbour;
        }
    }
    return best;
}

/** Lets a drop run from every sample. Returns how many end in a pit, and counts those that pass each sample. */
static int rain(land ground, int32_t *passing) {
    int trapped = 0;
    for (int32_t start = 0; start < (int32_t)ground.count; start++) {
        int32_t i = start;
        for (; i >= 0 && !on_edge(ground, i); i = way_down(ground, i)) {
            passing[i]++;
        }
        trapped += i < 0;
    }
    return trapped;
}

TEST(valleys_connect_and_branch) {
    const land ground = make_land(hills, 129, 129);
    int32_t *passing = calloc(ground.count, sizeof *passing);
    assert_true(rain(ground, passing) > 5000);
    memset(passing, 0, ground.count * sizeof *passing);
    assert_int_equal(rain(erode(ground, NULL, NULL), passing), 0);

    int *tributaries = calloc(ground.count, sizeof *tributaries);
    int confluences = 0;
    double flow[2] = {0}, sediment[2] = {0}, counts[2] = {0};
    for (int32_t i = 0; i < (int32_t)ground.count; i++) {
        confluences += passing[i] >= 30 && ++tributaries[way_down(ground, i)] == 2;
        assert_true(passing[i] <= 500 || ground.flow[i] > 200); // No river breaks off.
        if (passing[i] == 1 || passing[i] > 500) {
            const int river = passing[i] > 1;
            flow[river] += ground.flow[i];
            sediment[river] += ground.sediment[i];
            counts[river]++;
        }
    }
    assert_true(confluences > 60);
    assert_true(flow[1] / counts[1] > 150 && flow[0] / counts[0] < 80);
    assert_true(sediment[1] / counts[1] > 2 * sediment[0] / counts[0]);
    free(tributaries);
    free(passing);
    free_land(ground);
}

/** Of what erosion changed, at 33 x 33 places that both grids have. */
static double correlate_changes(land a, land b) {
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (int z = 0; z <= 32; z++) {
        for (int x = 0; x <= 32; x++) {
            const double before = hills(125 * x - 2000, 125 * z - 2000);
            const double in_a = a.heights[(z * a.grid.samples_x + x) * (a.grid.samples_x / 32)] - before;
            const double in_b = b.heights[(z * b.grid.samples_x + x) * (b.grid.samples_x / 32)] - before;
            sum_a += in_a, sum_b += in_b, aa += in_a * in_a, bb += in_b * in_b, ab += in_a * in_b;
        }
    }
    return (1089 * ab - sum_a * sum_b) / sqrt((1089 * aa - sum_a * sum_a) * (1089 * bb - sum_b * sum_b));
}

TEST(large_forms_outlast_a_change_of_resolution) {
    const land coarse = erode(make_land(hills, 129, 129), NULL, NULL);
    for (int32_t samples = 193; samples <= 257; samples += 64) {
        const land fine = erode(make_land(hills, samples, samples), NULL, NULL);
        const double correlation = correlate_changes(coarse, fine);
        require(correlation > 0.9, "only %.3f at %d samples", correlation, samples);
        free_land(fine);
    }
    free_land(coarse);
}

TEST(gullies_on_a_cone_favour_no_direction) {
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.base_level = 0;
    double along_grid = 0, between = 0;
    for (erosion.seed = 1; erosion.seed <= 3; erosion.seed++) {
        const land ground = erode(make_land(cone, 193, 193), &erosion, NULL);
        for (int32_t i = 0; i < (int32_t)ground.count; i++) {
            if (!on_edge(ground, i) && ground.heights[i] > 20) {
                const double bearing = atan2f(ground.heights[i + 1] - ground.heights[i - 1],
                                              ground.heights[i + 193] - ground.heights[i - 193]);
                *(cos(8 * bearing) > 0 ? &along_grid : &between) += 1;
            }
        }
        free_land(ground);
    }
    assert_near(along_grid / between, 1, 0.15);
}

TEST(thermal_erosion_heaps_a_tower_at_the_talus_and_loses_no_rock) {
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.hydraulic = erosion.gullies = erosion.crags = 0;
    erosion.thermal = 1;
    erosion.talus = 35;
    const land before = make_land(tower, 129, 129);
    const land after = erode(make_land(tower, 129, 129), &erosion, NULL);
    double volume_before = 0, volume_after = 0, steepest = 0;
    for (size_t i = 1; i < after.count; i++) {
        volume_before += before.heights[i];
        volume_after += after.heights[i];
        steepest = fmax(steepest, fabsf(after.heights[i] - after.heights[i - 1]) / (4000.0 / 128));
    }
    assert_near(atan(steepest) * 180 / M_PI, 35, 4);
    assert_near(volume_after / volume_before, 1, 0.03);
    assert_true(after.sediment[64 * 129 + 64 + 19] > 200); // Just past the foot of the wall.
    free_land(before);
    free_land(after);
}

TEST(with_no_amounts_the_ground_stays_and_strata_turn_a_ramp_into_steps) {
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.hydraulic = erosion.gullies = erosion.crags = erosion.thermal = 0;
    const land before = make_land(hills, 70, 50);
    const land after = erode(make_land(hills, 70, 50), &erosion, NULL);
    for (size_t i = 0; i < after.count; i++) {
        assert_near(after.heights[i], before.heights[i], 1e-3);
    }
    erosion.strata = 100;
    const land steps = erode(make_land(ramp, 1001, 3), &erosion, NULL);
    int cliffs = 0;
    for (int x = 1, last_steep = -100; x < 1001; x++) {
        const float rise = steps.heights[x] - steps.heights[x - 1];
        assert_true(rise > 0);
        if (rise > 2) { // The ramp rose by 1, and its 1000 m hold ten beds.
            cliffs += x - last_steep > 25;
            last_steep = x;
        }
    }
    assert_in_range(cliffs, 9, 13);
    free_land(before);
    free_land(after);
    free_land(steps);
}

TEST(the_open_sea_floor_is_left_alone) {
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.base_level = 0;
    const land before = make_land(cone, 129, 129);
    const land after = erode(make_land(cone, 129, 129), &erosion, NULL);
    double deep_change = 0, land_change = 0;
    for (size_t i = 0; i < after.count; i++) {
        double *change = before.heights[i] < -250 ? &deep_change : &land_change;
        *change = fmax(*change, fabsf(after.heights[i] - before.heights[i]));
    }
    require(deep_change < 1 && land_change > 100, "%g m in the deep, %g m on land", deep_change, land_change);
    free_land(before);
    free_land(after);
}

TEST(any_grid_and_settings_give_heights_near_the_source) {
    uint64_t seed = 7;
    for (int round = 0; round < 150; round++) {
        const land made = make_land(hills, round == 0 ? 4200 : random_int(&seed, 2, 40), random_int(&seed, 2, 24));
        land ground = made;
        ground.grid.width = pow(10, random_between(&seed, -2, 7));
        ground.grid.depth = ground.grid.width * pow(10, random_between(&seed, -1.5, 1.5));
        const double relief = round % 10 == 1 ? 0 : pow(10, random_between(&seed, -4, 8));
        for (size_t i = 0; i < ground.count; i++) {
            ground.heights[i] = (float)(relief * (round % 2 ? random_between(&seed, 0, 1) : ground.heights[i] / 720));
        }
        karst_erosion_desc erosion = karst_erosion_desc_default();
        double *amounts[] = {&erosion.hydraulic, &erosion.gullies, &erosion.deposition, &erosion.thermal,
                             &erosion.crags};
        for (size_t k = 0; k < COUNT(amounts); k++) {
            *amounts[k] = fmin(fmax(random_between(&seed, -0.3, 1.3), 0), 1);
        }
        erosion.talus = random_between(&seed, 1, 89);
        erosion.scale = round % 3 ? 0 : pow(10, random_between(&seed, -9, 9));
        erosion.strata = round % 4 ? 0 : relief * pow(10, random_between(&seed, -30, -1));
        erosion.base_level = round % 5 ? -INFINITY : relief * random_between(&seed, -0.5, 1.5);
        erode(ground, &erosion, NULL);
        for (size_t i = 0; i < ground.count; i++) {
            require(ground.heights[i] >= -relief && ground.heights[i] <= 1.5 * relief + 1e-5 * ground.grid.width,
                    "round %d: %g from a relief of %g", round, ground.heights[i], relief);
        }
        free_land(ground);
    }
}

typedef struct progress_log {
    double last, stop_at;
    int reports;
} progress_log;

static bool listen_to_progress(void *user, const char *step, double fraction) {
    progress_log *ear = user;
    assert_string_equal(step, "erosion");
    assert_true(fraction >= ear->last && fraction <= 1);
    ear->last = fraction;
    ear->reports++;
    return fraction < ear->stop_at;
}

TEST(progress_rises_to_one_and_cancelling_changes_nothing) {
    progress_log ear = {.stop_at = 0.5};
    karst_host host = karst_host_default();
    host.user = &ear;
    host.progress = listen_to_progress;
    const land before = make_land(hills, 65, 65);
    const land ground = make_land(hills, 65, 65);
    assert_int_equal(karst_erode(NULL, ground.grid, &host, ground.heights, NULL, NULL, NULL), KARST_CANCELLED);
    assert_memory_equal(ground.heights, before.heights, ground.count * 4);
    ear = (progress_log){.stop_at = 2};
    erode(ground, NULL, &host);
    assert_true(ear.last == 1 && ear.reports > 20);
    free_land(before);
    free_land(ground);
}

TEST(the_cache_answers_only_for_the_same_ground_and_settings) {
    memory_cache cache;
    open_memory_cache(&cache);
    karst_host host = karst_host_default();
    host.cache = &cache.callbacks;
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.base_level = 0;
    const land first = erode(make_land(hills, 33, 33), &erosion, &host);
    const int writes_a_result = cache.writes;
    const land second = erode(make_land(hills, 33, 33), &erosion, &host);
    assert_true(writes_a_result > 0 && cache.writes == writes_a_result && same_land(first, second));

    karst_grid grid = first.grid;
    double bump = 0;
    double *inputs[] = {&erosion.scale,      &erosion.hydraulic, &erosion.gullies, &erosion.deposition,
                        &erosion.thermal,    &erosion.talus,     &erosion.crags,   &erosion.strata,
                        &erosion.base_level, &grid.width,        &grid.depth,      &bump};
    for (size_t k = 0; k <= COUNT(inputs); k++) {
        if (k < COUNT(inputs)) {
            *inputs[k] += 0.25;
        } else {
            erosion.seed++;
        }
        land ground = make_land(hills, 33, 33);
        ground.grid = grid;
        ground.heights[ground.count - 1] += (float)bump;
        free_land(erode(ground, &erosion, &host));
        assert_int_equal(cache.writes, (k + 2) * (size_t)writes_a_result);
    }
    close_memory_cache(&cache);
    free_land(first);
    free_land(second);
}

TEST(bad_input_is_named) {
    float heights[4] = {0, 0, 0, 0};
    const karst_grid grid = {2, 2, 1, 1};
    karst_error error;
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.talus = 90;
    assert_int_equal(karst_erode(&erosion, grid, NULL, heights, NULL, NULL, &error), KARST_INVALID);
    assert_string_equal(error.pointer, "/erosion/talus");
    assert_contains(error.message, "from 1 to 89");
    assert_int_equal(karst_erode(NULL, (karst_grid){2, 20000, 1, 1}, NULL, heights, NULL, NULL, &error),
                     KARST_OVER_LIMIT);
    assert_int_equal(karst_erode(NULL, (karst_grid){2, 2, 0, 1}, NULL, heights, NULL, NULL, &error), KARST_INVALID);
    heights[2] = NAN;
    assert_int_equal(karst_erode(NULL, grid, NULL, heights, NULL, NULL, &error), KARST_INVALID);
}

static karst_status erode_small(const karst_host *host, void *user) {
    (void)user;
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.scale = 2000;
    const land ground = make_land(hills, 17, 17);
    const karst_status status = karst_erode(&erosion, ground.grid, host, ground.heights, NULL, NULL, NULL);
    free_land(ground);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(erode_small, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valleys_connect_and_branch),
        cmocka_unit_test(large_forms_outlast_a_change_of_resolution),
        cmocka_unit_test(gullies_on_a_cone_favour_no_direction),
        cmocka_unit_test(thermal_erosion_heaps_a_tower_at_the_talus_and_loses_no_rock),
        cmocka_unit_test(with_no_amounts_the_ground_stays_and_strata_turn_a_ramp_into_steps),
        cmocka_unit_test(the_open_sea_floor_is_left_alone),
        cmocka_unit_test(any_grid_and_settings_give_heights_near_the_source),
        cmocka_unit_test(progress_rises_to_one_and_cancelling_changes_nothing),
        cmocka_unit_test(the_cache_answers_only_for_the_same_ground_and_settings),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
