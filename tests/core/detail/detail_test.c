#include "core/base/host.h"
#include "core/source/source.h"
#include "support/testing.h"

typedef double height_function(double x, double z);

typedef struct detail_scene {
    karst_terrain_desc desc;
    karst_detail_desc detail;
    float heights[41 * 41];
} detail_scene;

/** A source of up to 41 samples a side, `spacing` metres apart, which detail halves so many times. */
static void set_scene(detail_scene *land, height_function *shape, int columns, int rows, double spacing, int halvings) {
    land->desc = karst_terrain_desc_default();
    land->detail = karst_detail_desc_default();
    land->desc.samples_x = (uint32_t)columns;
    land->desc.samples_z = (uint32_t)rows;
    land->desc.width = spacing * (columns - 1);
    land->desc.depth = spacing * (rows - 1);
    land->desc.heights = land->heights;
    land->desc.detail = &land->detail;
    land->detail.spacing = spacing / (1 << halvings);
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        land->heights[i] =
            (float)shape(spacing * (i % columns) - land->desc.width / 2, spacing * row - land->desc.depth / 2);
    }
}

static karst_terrain *create(const detail_scene *land) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&land->desc, &terrain, &error), &error);
    return terrain;
}

static double mountains(double x, double z) {
    return 90 * fabs(sin(x / 70 + sin(z / 45))) + 25 * cos(z / 21) + 3 * sin(x * z);
}

static float *read_level(const karst_source *source, int32_t level, karst_region samples) {
    float *heights = malloc(sizeof(float) * (size_t)samples.width * (size_t)samples.depth);
    karst_error error;
    assert_ok(karst_source_read(source, level, samples, heights, &error), &error);
    return heights;
}

TEST(any_region_of_any_level_has_the_bits_of_the_whole) {
    uint64_t seed = 1;
    for (int round = 0; round < 24; round++) {
        const int halvings = 1 + round % 6, most = (int)fmin(41, 2 + (400 >> halvings));
        const int columns = random_int(&seed, 2, most), rows = round < 6 ? 2 : random_int(&seed, 2, most / 2);
        detail_scene land;
        set_scene(&land, mountains, columns, rows, pow(2, random_between(&seed, 0, 7)), halvings);
        land.desc.depth *= round % 4 == 0 ? 0.6 : 1;
        land.detail.seed = random_bits(&seed);
        land.detail.strength = random_between(&seed, 0, 4);
        karst_host hosts[2];
        karst_source *sources[2];
        for (int i = 0; i < 2; i++) {
            assert_ok(karst_host_read(&hosts[i], NULL, NULL), NULL);
            hosts[i].baseline_kernels = i;
            assert_ok(karst_source_open(&land.desc, (karst_source_options){0}, &hosts[i], &sources[i], NULL), NULL);
        }
        const int width = ((columns - 1) << halvings) + 1, depth = ((rows - 1) << halvings) + 1;
        float *whole = read_level(sources[0], 0, (karst_region){0, 0, width, depth});
        for (int i = 0; i < width * depth; i++) {
            assert_true(whole[i] <= karst_source_ceiling(sources[0]));
        }
        for (int i = 0; i < columns * rows; i++) {
            assert_true(whole[((i / columns) * width + i % columns) << halvings] == land.heights[i]);
        }
        for (int part = 0; part < 20; part++) {
            const int level = random_int(&seed, 0, halvings + 2);
            const int last_x = (int)ceil(ldexp(width - 1, -level)), last_z = (int)ceil(ldexp(depth - 1, -level));
            const int x = random_int(&seed, 0, last_x), z = random_int(&seed, 0, last_z);
            const karst_region samples = {x, z, random_int(&seed, 1, last_x + 1 - x),
                                          random_int(&seed, 1, last_z + 1 - z)};
            float *alone = read_level(sources[1], level, samples);
            for (int i = 0; i < samples.width * samples.depth; i++) {
                const int fine_x = (int)fmin((x + i % samples.width) << level, width - 1);
                const int fine_z = (int)fmin((z + i / samples.width) << level, depth - 1);
                assert_memory_equal(&alone[i], &whole[fine_z * width + fine_x], sizeof(float));
            }
            free(alone);
        }
        free(whole);
        karst_source_close(sources[0]);
        karst_source_close(sources[1]);
    }
}

static double valley(double x, double z) {
    return 100 + fmax(fabs(x + 0.3 * z) - 60, 0) * (1 + 0.3 * sin(z / 9));
}

TEST(a_level_floor_stays_level_up_to_the_foot_of_its_slopes) {
    detail_scene land;
    set_scene(&land, valley, 41, 41, 10, 3);
    karst_terrain *terrain = create(&land);
    uint64_t seed = 2;
    double roughest = 0;
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&seed, -200, 200), z = random_between(&seed, -200, 200);
        const double off = fabs(karst_height_at(terrain, x, z) - valley(x, z));
        // Any cell that lies wholly on the floor.
        assert_true(fabs(x + 0.3 * z) > 60 - 13 || off == 0);
        roughest = fmax(roughest, off);
    }
    assert_in_range(roughest, 2, 20);
    karst_terrain_destroy(terrain);
}

static double crest_bearing;

static double roof(double x, double z) {
    return 200 - 0.7 * fabs(x * cos(crest_bearing) - z * sin(crest_bearing));
}

/** How far the skyline of a level crest rises and falls. */
static double saw_teeth(const karst_terrain *terrain) {
    double low = INFINITY, high = -INFINITY;
    for (int along = -120; along <= 120; along++) {
        double skyline = -INFINITY;
        for (int across = -40; across <= 40; across++) {
            skyline =
                fmax(skyline, karst_height_at(terrain, along * sin(crest_bearing) + across / 4.0 * cos(crest_bearing),
                                              along * cos(crest_bearing) - across / 4.0 * sin(crest_bearing)));
        }
        low = fmin(low, skyline);
        high = fmax(high, skyline);
    }
    return high - low;
}

TEST(a_crest_across_the_grid_loses_most_of_its_saw_teeth) {
    double before = 0, after = 0;
    for (int i = 1; i <= 6; i++) {
        crest_bearing = 0.13 * i;
        detail_scene land;
        set_scene(&land, roof, 41, 41, 10, 3);
        karst_terrain *fine = create(&land);
        land.desc.detail = NULL;
        karst_terrain *coarse = create(&land);
        before += saw_teeth(coarse);
        after += saw_teeth(fine);
        karst_terrain_destroy(fine);
        karst_terrain_destroy(coarse);
    }
    assert_true(after < before / 2);
}

static double gradient;

static double hillside(double x, double z) {
    return gradient * (0.6 * x + 0.8 * z);
}

typedef struct texture {
    double across, down; /**< The mean bend over 4 m each way. */
    double ledges;       /**< The share that is under half as steep as the hillside. */
    int pits;
} texture;

static texture measure_hillside(double steepness, double strength) {
    gradient = steepness;
    detail_scene land;
    set_scene(&land, hillside, 33, 33, 16, 4);
    land.detail.strength = strength;
    karst_terrain *terrain = create(&land);
    texture found = {0};
    const double share = 1.0 / (400 * 400);
    for (int z = -200; z < 200; z++) {
        for (int x = -200; x < 200; x++) {
            const double here = karst_height_at(terrain, x, z);
            found.down += share * fabs(karst_height_at(terrain, x + 2.4, z + 3.2) - 2 * here +
                                       karst_height_at(terrain, x - 2.4, z - 3.2));
            found.across += share * fabs(karst_height_at(terrain, x + 3.2, z - 2.4) - 2 * here +
                                         karst_height_at(terrain, x - 3.2, z + 2.4));
            found.ledges += share * (tan(karst_slope_at(terrain, x, z) * M_PI / 180) < steepness / 2);
            bool drains = false;
            for (int side = 0; side < 9 && !drains; side++) {
                const int north = side / 3 - 1;
                drains = karst_height_at(terrain, x + side % 3 - 1, z + north) < here;
            }
            found.pits += !drains;
        }
    }
    karst_terrain_destroy(terrain);
    return found;
}

#define ARETE_SLOPE 2.2

static double arete(double x, double z) {
    return -ARETE_SLOPE * fabs(0.8 * x + 0.6 * z) + 12 * cos((0.6 * x - 0.8 * z) / 30);
}

TEST(a_rocky_crest_grows_no_thin_fins) {
    enum { SIDE = 11, HALVINGS = 5, FINE = ((SIDE - 1) << HALVINGS) + 1 };
    detail_scene land;
    set_scene(&land, arete, SIDE, SIDE, 20, HALVINGS);
    karst_host host;
    assert_ok(karst_host_read(&host, NULL, NULL), NULL);
    double sharpest = 0;
    for (land.detail.seed = 0; land.detail.seed < 8; land.detail.seed++) {
        karst_source *source;
        assert_ok(karst_source_open(&land.desc, (karst_source_options){0}, &host, &source, NULL), NULL);
        float *heights = read_level(source, 0, (karst_region){0, 0, FINE, FINE});
        for (int i = 0; i < FINE * FINE; i++) {
            if (i % FINE > 0 && i % FINE < FINE - 1) {
                sharpest = fmax(sharpest, heights[i] - 0.5 * (heights[i - 1] + heights[i + 1]));
            }
        }
        free(heights);
        karst_source_close(source);
    }
    // A sample on the bare knife edge stands one step of the slope above its neighbours. Crags may add another.
    assert_true(sharpest < 2 * ARETE_SLOPE * land.detail.spacing);
}

TEST(soil_gets_gullies_that_drain_and_rock_gets_ledges) {
    const texture gentle = measure_hillside(0.1, 1), soil = measure_hillside(0.6, 1), rock = measure_hillside(1.4, 1);
    const texture smooth = measure_hillside(1.4, 0);
    assert_near(gentle.across + gentle.down, 0, 1e-3);
    assert_near(smooth.across + smooth.down, 0, 1e-3);
    assert_true(soil.across > 0.1 && soil.across > 2 * soil.down);
    assert_int_equal(soil.pits, 0);
    assert_true(soil.ledges < 0.001 && rock.ledges > 0.01 && rock.down > 4 * soil.down);
}

TEST(another_seed_is_other_ground_with_another_hash) {
    detail_scene land;
    set_scene(&land, mountains, 9, 9, 20, 2);
    karst_terrain *first = create(&land);
    land.detail.seed = 2;
    karst_terrain *second = create(&land);
    assert_true(karst_height_at(first, 10, 10) != karst_height_at(second, 10, 10));
    assert_true(karst_terrain_hash(first) != karst_terrain_hash(second));
    karst_terrain_destroy(first);
    karst_terrain_destroy(second);
}

static karst_status open_world(const karst_terrain_desc *terrain, karst_error *error) {
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = terrain;
    desc.thread_count = 0;
    karst_world *world;
    const karst_status status = karst_world_open(&desc, &world, error);
    karst_world_close(world);
    return status;
}

TEST(a_spacing_that_is_too_fine_is_refused_with_one_that_fits) {
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        karst_terrain_desc desc = karst_terrain_desc_default();
        karst_detail_desc detail = karst_detail_desc_default();
        desc.detail = &detail;
        desc.samples_x = (uint32_t)(round % 2 ? random_int(&seed, 20000, 300000) : random_int(&seed, 2, 2000));
        desc.samples_z = 2;
        desc.depth = pow(10, random_between(&seed, 0, 3));
        desc.width = desc.depth * (desc.samples_x - 1);
        detail.spacing = desc.depth / 100;
        karst_error error;
        assert_int_equal(open_world(&desc, &error), KARST_OVER_LIMIT);
        assert_string_equal(error.pointer, "/detail/spacing");
        const char *advice = strstr(error.message, "; a spacing of ");
        require(advice, "%s", error.message);
        detail.spacing = strtod(advice + strlen("; a spacing of "), NULL);
        assert_ok(open_world(&desc, &error), &error);
        detail.spacing *= 0.98;
        assert_int_equal(open_world(&desc, &error), KARST_OVER_LIMIT);
    }
}

static void keep_warning(void *kept, const karst_error *warning) {
    *(karst_error *)kept = *warning;
}

TEST(bad_settings_are_named_and_an_idle_one_is_warned_of) {
    detail_scene land;
    set_scene(&land, mountains, 9, 9, 20, 2);
    karst_terrain *terrain;
    karst_error error, warning = {0};
    land.detail.strength = NAN;
    assert_int_equal(karst_terrain_create(&land.desc, &terrain, &error), KARST_INVALID);
    assert_string_equal(error.pointer, "/detail/strength");
    land.detail.strength = 1;
    land.detail.spacing = 0;
    assert_int_equal(karst_terrain_create(&land.desc, &terrain, &error), KARST_INVALID);
    assert_string_equal(error.pointer, "/detail/spacing");

    karst_host host = karst_host_default();
    host.warn = keep_warning;
    host.user = &warning;
    land.desc.host = &host;
    land.detail.spacing = 20;
    terrain = create(&land);
    assert_int_equal(karst_terrain_get_info(terrain)->samples_x, 9);
    assert_string_equal(warning.code, "KST-0754");
    karst_terrain_destroy(terrain);

    land.desc.heights = NULL;
    land.desc.samples_x = 1025;
    land.desc.width = 20 * 1024;
    land.detail.spacing = 1;
    assert_int_equal(karst_terrain_create(&land.desc, &terrain, &error), KARST_OVER_LIMIT);
    assert_contains(error.message, "stream the terrain as a world, or use a spacing of 1.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_region_of_any_level_has_the_bits_of_the_whole),
                                       cmocka_unit_test(a_level_floor_stays_level_up_to_the_foot_of_its_slopes),
                                       cmocka_unit_test(a_crest_across_the_grid_loses_most_of_its_saw_teeth),
                                       cmocka_unit_test(a_rocky_crest_grows_no_thin_fins),
                                       cmocka_unit_test(soil_gets_gullies_that_drain_and_rock_gets_ledges),
                                       cmocka_unit_test(another_seed_is_other_ground_with_another_hash),
                                       cmocka_unit_test(a_spacing_that_is_too_fine_is_refused_with_one_that_fits),
                                       cmocka_unit_test(bad_settings_are_named_and_an_idle_one_is_warned_of)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
