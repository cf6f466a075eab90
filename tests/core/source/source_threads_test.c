#include "core/base/host.h"
#include "core/erosion/packed.h"
#include "core/source/source.h"
#include "core/support/memory_cache.h"
#include "support/testing.h"
#include "support/watched_host.h"

enum { LEVEL_GROUND, VALUE_NOISE, GRADIENT_NOISE, ARRAY, READER, KINDS };

static const karst_source_options STREAMED = {.flow = true, .sediment = true};
static const karst_source_options WHOLE = {.flow = true, .sediment = true, .borrows = true, .is_held_whole = true};

typedef struct source_scene {
    karst_terrain_desc desc;
    karst_noise_desc noise;
    karst_erosion_desc erosion;
    karst_host host;
    float *array;
    atomic_long samples_read;
    int32_t bad_x, bad_z; /**< The reader's sample here is NaN. */
    bool fails;
} source_scene;

static int32_t fine_index(int32_t index, int32_t level, uint32_t samples) {
    return (int32_t)fmin(ldexp(index, level), samples - 1);
}

static int32_t level_count(uint32_t samples, int32_t level) {
    return (int32_t)ceil(ldexp(samples - 1, -level)) + 1;
}

static float hills(int32_t x, int32_t z) {
    return (float)(40 * sin(x / 31.0 + sin(z / 7.0)) + 9 * cos(z / 5.0) + (x * 7 + z * 13) % 5);
}

static karst_status read_hills(void *user, karst_region samples, int32_t level, float *heights, karst_error *error) {
    source_scene *land = user;
    if (land->fails) {
        *error = (karst_error){.status = KARST_INVALID, .message = "the file is gone"};
        return KARST_INVALID;
    }
    for (int32_t i = 0; i < samples.width * samples.depth; i++) {
        const int32_t x = fine_index(samples.x + i % samples.width, level, land->desc.samples_x);
        const int32_t z = fine_index(samples.z + i / samples.width, level, land->desc.samples_z);
        heights[i] = x == land->bad_x && z == land->bad_z ? NAN : hills(x, z);
    }
    land->samples_read += (long)samples.width * samples.depth;
    return KARST_OK;
}

static void set_scene(source_scene *land, int kind, int32_t columns, int32_t rows, bool erodes) {
    *land = (source_scene){karst_terrain_desc_default(), karst_noise_desc_default(), karst_erosion_desc_default(),
                           .bad_x = -1};
    assert_ok(karst_host_read(&land->host, NULL, NULL), NULL);
    land->host.thread_count = 3;
    land->desc.samples_x = (uint32_t)columns;
    land->desc.samples_z = (uint32_t)rows;
    land->desc.width = 1.5 * (columns - 1);
    land->desc.depth = 1.5 * (rows - 1);
    land->desc.erosion = erodes ? &land->erosion : NULL;
    land->desc.noise = kind == VALUE_NOISE || kind == GRADIENT_NOISE ? &land->noise : NULL;
    land->noise.type = kind == GRADIENT_NOISE ? KARST_NOISE_GRADIENT : KARST_NOISE_VALUE;
    if (kind == ARRAY) {
        land->desc.heights = land->array = malloc(sizeof(float) * (size_t)(columns * rows));
        read_hills(land, (karst_region){0, 0, columns, rows}, 0, land->array, &(karst_error){0});
    } else if (kind == READER) {
        land->desc.read_heights = read_hills;
        land->desc.heights_user = land;
    }
}

static void vary_noise(karst_noise_desc *noise, uint64_t *seed) {
    noise->seed = random_bits(seed);
    noise->octaves = (uint32_t)random_int(seed, 1, 7);
    noise->frequency = pow(10, random_between(seed, -3, -1));
    noise->ridged = random_int(seed, 0, 1);
    noise->terraces = random_int(seed, 0, 2) ? 0 : 3;
    if (noise->type == KARST_NOISE_GRADIENT) {
        noise->base = random_between(seed, -100, 100);
        noise->warp = 30 * random_int(seed, 0, 1);
        noise->island.radius = 900 * random_int(seed, 0, 1);
        noise->canyons.depth = 20 * random_int(seed, 0, 1);
        noise->dunes = (karst_dunes){200 * random_int(seed, 0, 1), 20, 250};
    }
}

static karst_source *open_source(const source_scene *land, karst_source_options options) {
    karst_source *source;
    karst_error error;
    assert_ok(karst_source_open(&land->desc, options, &land->host, &source, &error), &error);
    return source;
}

/** A region's heights, then its flow, then its sediment. */
typedef struct source_samples {
    float *heights;
    uint8_t *flow, *sediment;
    size_t count;
} source_samples;

static source_samples read_source(const source_scene *land, const karst_source *source, int32_t level,
                                  karst_region samples) {
    const size_t count = (size_t)samples.width * (size_t)samples.depth;
    float *block = calloc(count, 6);
    const source_samples got = {block, (uint8_t *)(block + count), (uint8_t *)(block + count) + count, count};
    karst_error error;
    assert_ok(karst_source_read(source, level, samples, got.heights, &error), &error);
    if (land->desc.erosion) {
        karst_source_read_maps(source, level, samples, got.flow, got.sediment);
    }
    return got;
}

static source_samples read_all(const source_scene *land, const karst_source *source) {
    return read_source(land, source, 0,
                       (karst_region){0, 0, (int32_t)land->desc.samples_x, (int32_t)land->desc.samples_z});
}

static uint64_t hash_of(const karst_source *source) {
    uint64_t hash = 0;
    return karst_source_hash(source, &hash) ? hash : 0;
}

static karst_region random_region(const source_scene *land, int32_t level, uint64_t *seed) {
    const int32_t columns = level_count(land->desc.samples_x, level);
    const int32_t rows = level_count(land->desc.samples_z, level);
    const int32_t width = random_int(seed, 1, min_int(columns, random_int(seed, 0, 1) ? 3 : 300));
    const int32_t depth = random_int(seed, 1, min_int(rows, 20));
    return (karst_region){min_int(random_int(seed, 0, columns + columns / 4), columns - width),
                          min_int(random_int(seed, 0, rows + rows / 4), rows - depth), width, depth};
}

/** Each sample of random regions of `source` must be that which `truth` gives alone at level 0. */
static void assert_levels_agree(const source_scene *land, const karst_source *source, const karst_source *truth,
                                uint64_t *seed) {
    for (int round = 0; round < 12; round++) {
        const int32_t level = random_int(seed, 0, round < 9 ? 4 : 20);
        const karst_region samples = random_region(land, level, seed);
        const source_samples got = read_source(land, source, level, samples);
        for (int32_t i = 0; i < (int32_t)got.count; i++) {
            const karst_region one = {fine_index(samples.x + i % samples.width, level, land->desc.samples_x),
                                      fine_index(samples.z + i / samples.width, level, land->desc.samples_z), 1, 1};
            const source_samples expected = read_source(land, truth, 0, one);
            assert_memory_equal(&got.heights[i], expected.heights, 4);
            assert_true(got.flow[i] == *expected.flow && got.sediment[i] == *expected.sediment);
            assert_true(got.heights[i] <= karst_source_ceiling(source));
            free(expected.heights);
        }
        free(got.heights);
    }
}

TEST(any_region_of_any_level_has_the_bits_of_the_whole) {
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        int32_t sides[2] = {round < 10 ? random_int(&seed, 4098, 9000) : random_int(&seed, 2, 140),
                            random_int(&seed, 2, round < 10 ? 6 : 70)};
        const int turned = random_int(&seed, 0, 1);
        source_scene land;
        set_scene(&land, round % KINDS, sides[turned], sides[1 - turned], round % 2);
        vary_noise(&land.noise, &seed);
        karst_source *whole = open_source(&land, WHOLE);
        const source_samples all = read_all(&land, whole);
        land.host.thread_count = 1;
        land.host.baseline_kernels = true;
        karst_source *streamed = open_source(&land, STREAMED);
        assert_levels_agree(&land, streamed, whole, &seed);
        assert_int_equal(hash_of(streamed), hash_of(whole));
        assert_int_equal(hash_of(whole) != 0, round % 2 || round % KINDS < ARRAY);

        if (land.array) {
            memset(land.array, 0, all.count * 4); // It was not borrowed.
        }
        const source_samples again = read_all(&land, streamed);
        assert_memory_equal(again.heights, all.heights, all.count * 6);
        for (size_t i = 0; i < all.count; i++) {
            assert_true(all.heights[i] <= karst_source_ceiling(streamed));
            assert_true(round % 2 || round % KINDS < ARRAY ||
                        all.heights[i] == hills((int32_t)i % sides[turned], (int32_t)i / sides[turned]));
        }
        free(again.heights);
        free(all.heights);
        free(land.array);
        karst_source_close(whole);
        karst_source_close(streamed);
    }
}

TEST(the_largest_terrains_are_fed_from_a_coarser_level) {
    uint64_t seed = 2;
    for (int round = 0; round < 7; round++) {
        const int kind = (int[]){VALUE_NOISE, GRADIENT_NOISE, READER}[round % 3];
        source_scene land;
        set_scene(&land, kind, round < 3 ? 1048577 : 300001, round == 6 ? 2 : 200, round < 6);
        karst_source *source = open_source(&land, STREAMED);
        assert_true(land.samples_read <= 8193L * 5);
        assert_true(karst_source_memory(source) < 1 << 20);
        assert_levels_agree(&land, source, source, &seed);
        karst_source_close(source);
    }
    source_scene land;
    set_scene(&land, VALUE_NOISE, 100000, 2, false);
    land.noise.frequency = 0.1;
    karst_source *source = open_source(&land, STREAMED);
    const source_samples all = read_all(&land, source);
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        low = fminf(low, all.heights[i]);
        high = fmaxf(high, all.heights[i]);
    }
    assert_near(low, 0, 1e-4);
    assert_near(high, 80, 1e-4);
    assert_true(karst_source_ceiling(source) == high);
    free(all.heights);
    karst_source_close(source);
}

TEST(a_stamp_finds_erosion_without_a_read_and_stays_out_of_the_hash) {
    memory_cache cache;
    open_memory_cache(&cache);
    source_scene land, array;
    set_scene(&array, ARRAY, 5000, 4, true);
    karst_source *uncached = open_source(&array, WHOLE);
    const source_samples expected = read_all(&array, uncached);
    set_scene(&land, READER, 5000, 4, true);
    land.host.cache = &cache.callbacks;
    const struct {
        uint64_t stamp;
        int forgotten;
        bool reads;
    } opens[] = {{7, 0, true}, {7, 0, false}, {8, 0, true},  {8, 0, false}, {0, 0, true},
                 {0, 0, true}, {7, 2, true},  {7, 3, false}, {7, 0, false}};
    for (size_t i = 0; i < COUNT(opens); i++) {
        land.samples_read = 0;
        land.desc.heights_stamp = opens[i].stamp;
        cache.forgotten = opens[i].forgotten;
        karst_source *source = open_source(&land, STREAMED);
        assert_int_equal(land.samples_read, opens[i].reads ? 20000 : 0);
        assert_int_equal(hash_of(source), hash_of(uncached));
        assert_true(karst_source_ceiling(source) < 200);
        const source_samples got = read_all(&land, source);
        assert_memory_equal(got.heights, expected.heights, got.count * 6);

        karst_source_drop_heights(source);
        assert_in_range(karst_source_memory(source), 2 * 4097 * 4, 2 * 4097 * 4 + 1000);
        karst_source_read_maps(source, 0, (karst_region){0, 0, 5000, 4}, memset(got.flow, 0, got.count), NULL);
        assert_memory_equal(got.flow, expected.flow, got.count);
        assert_int_equal(hash_of(source), hash_of(uncached));
        free(got.heights);
        karst_source_close(source);
    }
    free(expected.heights);
    free(array.array);
    karst_source_close(uncached);
    close_memory_cache(&cache);
}

static bool cancel(void *user, const char *step, double fraction) {
    (void)user, (void)step, (void)fraction;
    return false;
}

TEST(cached_noise_opens_with_no_slow_step_that_could_be_cancelled) {
    for (int erodes = 0; erodes <= 1; erodes++) {
        memory_cache cache;
        open_memory_cache(&cache);
        source_scene land;
        set_scene(&land, VALUE_NOISE, erodes ? 65 : 2049, erodes ? 65 : 1025, erodes);
        land.noise.octaves = 1;
        land.host.cache = &cache.callbacks;
        land.host.progress = cancel;
        karst_source *cancelled;
        assert_int_equal(karst_source_open(&land.desc, STREAMED, &land.host, &cancelled, NULL), KARST_CANCELLED);
        karst_source_close(cancelled);
        land.host.progress = NULL;
        karst_source *first = open_source(&land, STREAMED);
        land.host.progress = cancel;
        karst_source *second = open_source(&land, STREAMED);
        assert_levels_agree(&land, second, first, &(uint64_t){3});
        karst_source_close(first);
        karst_source_close(second);
        close_memory_cache(&cache);
    }
}

TEST(each_setting_of_the_noise_changes_the_hash) {
    source_scene land;
    set_scene(&land, GRADIENT_NOISE, 9, 9, false);
    karst_noise_desc *n = &land.noise;
    double *reals[] = {&n->height,        &n->frequency,     &n->lacunarity,    &n->persistence,
                       &n->center.x,      &n->center.z,      &n->base,          &n->warp,
                       &n->island.radius, &n->island.depth,  &n->canyons.depth, &n->canyons.spacing,
                       &n->dunes.height,  &n->canyons.width, &n->dunes.spacing, &n->dunes.wind,
                       &land.desc.width,  &land.desc.depth};
    uint32_t *wholes[] = {&n->seed, &n->octaves, &n->terraces, &land.desc.samples_x, &land.desc.samples_z};
    uint64_t last = 0;
    for (size_t k = 0; k < COUNT(reals) + COUNT(wholes) + 2; k++) {
        karst_source *source = open_source(&land, STREAMED);
        assert_int_not_equal(hash_of(source), last);
        last = hash_of(source);
        karst_source_close(source);
        if (k < COUNT(reals)) {
            *reals[k] += 1;
        } else if (k < COUNT(reals) + COUNT(wholes)) {
            *wholes[k - COUNT(reals)] += 2;
        } else {
            n->ridged = true;
        }
    }
}

TEST(bad_heights_and_failed_reads_are_named) {
    source_scene land;
    set_scene(&land, READER, 30, 30, false);
    land.bad_x = 29, land.bad_z = 8;
    karst_source *source = open_source(&land, STREAMED);
    float heights[9];
    karst_error error;
    assert_int_equal(karst_source_read(source, 2, (karst_region){6, 1, 3, 3}, heights, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0010");
    assert_string_equal(error.pointer, "/heightmap/source");
    assert_contains(error.message, "(29, 8)");
    land.fails = true;
    assert_int_equal(karst_source_read(source, 0, (karst_region){0, 0, 3, 3}, heights, NULL), KARST_INVALID);
    karst_source_close(source);

    land.desc.erosion = &land.erosion;
    for (int fails = 0; fails <= 1; fails++) {
        land.fails = fails;
        assert_int_equal(karst_source_open(&land.desc, STREAMED, &land.host, &source, &error), KARST_INVALID);
        assert_contains(error.message, fails ? "the file is gone" : "(29, 8)");
        karst_source_close(source);
    }
}

TEST(packing_loses_no_bit_and_halves_smooth_ground) {
    uint64_t seed = 4;
    source_scene land;
    set_scene(&land, LEVEL_GROUND, 2, 2, false);
    karst_workers workers = {.host = &land.host};
    for (int round = 0; round < 66; round++) {
        const int32_t columns = round ? random_int(&seed, 1, 40) : 64, rows = round ? random_int(&seed, 1, 40) : 64;
        float values[64 * 64];
        for (int32_t i = 0; i < columns * rows; i++) {
            const int32_t row = i / columns;
            const uint32_t bits = (uint32_t)((uint64_t)random_bits(&seed) >> round / 2) + (round % 2 ? 0x7FFFFF00U : 0);
            values[i] = (float)(500 + 30 * sin(i % columns / 50.0) * cos(row / 60.0));
            if (round > 0) {
                memcpy(&values[i], &bits, 4);
            }
        }
        uint64_t size;
        void *packed = karst_pack_floats(values, columns, rows, &size, &workers);
        assert_true(round > 0 || size < sizeof values / 2);
        for (int32_t i = 0; i < columns * rows; i++) {
            const float value =
                packed_at(packed_view(packed, columns, rows), (uint32_t)(i % columns), (uint32_t)(i / columns));
            assert_memory_equal(&value, &values[i], 4);
        }
        karst_release(&land.host, packed);
    }
    karst_workers_stop(&workers);
}

static karst_status open_and_close(const karst_host *host, void *user) {
    karst_source *source;
    const karst_status status = karst_source_open(&((source_scene *)user)->desc, STREAMED, host, &source, NULL);
    karst_source_close(source);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    for (int round = 0; round < 2 * KINDS; round++) {
        source_scene land;
        set_scene(&land, round % KINDS, 9, 9, round % 2);
        refuse_each_allocation(open_and_close, &land);
        free(land.array);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_region_of_any_level_has_the_bits_of_the_whole),
        cmocka_unit_test(the_largest_terrains_are_fed_from_a_coarser_level),
        cmocka_unit_test(a_stamp_finds_erosion_without_a_read_and_stays_out_of_the_hash),
        cmocka_unit_test(cached_noise_opens_with_no_slow_step_that_could_be_cancelled),
        cmocka_unit_test(each_setting_of_the_noise_changes_the_hash),
        cmocka_unit_test(bad_heights_and_failed_reads_are_named),
        cmocka_unit_test(packing_loses_no_bit_and_halves_smooth_ground),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
