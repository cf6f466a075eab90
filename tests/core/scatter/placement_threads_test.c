#include "support/testing.h"
#include "support/watched_host.h"

typedef struct stand {
    karst_instance *instances;
    size_t count;
} stand;

static const karst_vec2 LOWEST = {-INFINITY, -INFINITY};
static const karst_vec2 HIGHEST = {INFINITY, INFINITY};
static karst_error error;

/** With hills, the second layer covers the ground above 20 m. */
static karst_terrain *make_ground(double width, double depth, bool hills) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 40;
    noise.frequency = 0.015;
    karst_rule_desc rules[2] = {karst_rule_desc_default(), karst_rule_desc_default()};
    rules[0].height.high = rules[1].height.low = 20;
    rules[1].layer = 1;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 129;
    desc.width = width;
    desc.depth = depth;
    desc.noise = hills ? &noise : NULL;
    desc.layer_count = desc.rule_count = 2;
    desc.rules = rules;
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    return terrain;
}

static karst_scatter_desc describe(const karst_scatter_entry *entry) {
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entry;
    desc.entry_count = 1;
    return desc;
}

static stand read_stand(const karst_scatter *scatter, karst_vec2 low, karst_vec2 high) {
    stand found = {.count = karst_scatter_query(scatter, 0, low, high, NULL, 0)};
    found.instances = calloc(found.count + 1, sizeof *found.instances);
    require(found.instances, "out of memory");
    assert_int_equal(karst_scatter_query(scatter, 0, low, high, found.instances, found.count), found.count);
    return found;
}

static stand grow(const karst_terrain *terrain, karst_scatter_desc desc) {
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    const stand found = read_stand(scatter, LOWEST, HIGHEST);
    karst_scatter_destroy(scatter);
    return found;
}

/** Frees both. */
static void assert_same_stands(stand actual, stand expected) {
    assert_true(expected.count > 0);
    assert_int_equal(actual.count, expected.count);
    for (size_t i = 0; i < expected.count; i++) {
        assert_memory_equal(&actual.instances[i], &expected.instances[i], offsetof(karst_instance, entry));
    }
    free(actual.instances);
    free(expected.instances);
}

/** Keeps those inside a rectangle, or those outside. */
static stand cut(stand all, karst_vec2 low, karst_vec2 high, bool inside) {
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const karst_vec3 at = all.instances[i].position;
        if ((at.x >= low.x && at.x < high.x && at.z >= low.z && at.z < high.z) == inside) {
            all.instances[kept++] = all.instances[i];
        }
    }
    return (stand){all.instances, kept};
}

TEST(density_is_within_three_percent_on_square_and_oblong_ground) {
    static const double SIZES[][2] = {{400, 400}, {1600, 100}, {131, 977}};
    uint64_t seed = 1;
    for (size_t size = 0; size < COUNT(SIZES); size++) {
        karst_terrain *terrain = make_ground(SIZES[size][0], SIZES[size][1], false);
        for (int kind = 0; kind < 4; kind++) {
            karst_scatter_entry entry = karst_scatter_entry_default();
            entry.seed = random_bits(&seed);
            entry.density = random_between(&seed, 0.03, 0.12);
            entry.spacing = kind % 2 ? 0.8 / sqrt(entry.density) : 0;
            entry.clumping = kind >= 2;
            entry.clump_size = 12;
            const double expected = entry.density * SIZES[size][0] * SIZES[size][1];
            stand found = grow(terrain, describe(&entry));
            assert_near((double)found.count / expected, 1, 0.03);
            found = cut(found, (karst_vec2){-INFINITY, 0}, HIGHEST, true);
            assert_near((double)found.count / expected, 0.5, 0.02);
            free(found.instances);
        }
        karst_terrain_destroy(terrain);
    }
}

static double least_gap(stand found) {
    double least = INFINITY;
    for (size_t i = 0; i < found.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const double x = found.instances[i].position.x - found.instances[j].position.x;
            const double z = found.instances[i].position.z - found.instances[j].position.z;
            least = x * x + z * z < least ? x * x + z * z : least;
        }
    }
    return sqrt(least);
}

TEST(spacing_is_kept_and_too_much_is_a_warning) {
    karst_terrain *terrain = make_ground(400, 130, false);
    static const double SPACINGS[] = {2, 4.4, 4.99, 7};
    for (size_t i = 0; i < COUNT(SPACINGS); i++) {
        watched_host watched;
        watch_host(&watched);
        karst_scatter_entry entry = karst_scatter_entry_default();
        entry.density = 0.04;
        entry.spacing = SPACINGS[i];
        karst_scatter_desc desc = describe(&entry);
        desc.host = &watched.host;
        const stand found = grow(terrain, desc);
        assert_true(least_gap(found) >= entry.spacing);
        assert_near((double)found.count / (400 * 130) / fmin(0.04, pow(entry.spacing, -2)), 1, 0.04);
        assert_int_equal(watched.warning_count, entry.spacing > 5);
        free(found.instances);
    }
    karst_terrain_destroy(terrain);
}

TEST(nothing_grows_in_the_sea_that_the_terrain_was_created_with) {
    karst_terrain_desc shore = karst_terrain_desc_default();
    shore.samples_x = shore.samples_z = 2;
    shore.width = shore.depth = 100;
    shore.heights = (const float[]){-5, 5, -5, 5};
    shore.sea_level = 0;
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(&shore, &terrain, &error), &error);
    const karst_scatter_entry entry = karst_scatter_entry_default();
    const stand found = grow(terrain, describe(&entry));
    assert_in_range(found.count, 2300, 2700); // Half of 100 by 100 metres, at the default density of 0.5.
    for (size_t i = 0; i < found.count; i++) {
        assert_true(found.instances[i].position.x >= 0);
    }
    free(found.instances);
    karst_terrain_destroy(terrain);
}

TEST(exactly_those_that_suit_the_queried_ground_stand_on_it) {
    karst_terrain *terrain = make_ground(256, 200, true);
    uint8_t holes[30 * 30];
    memset(holes, 1, sizeof holes);
    assert_ok(karst_terrain_set_holes(terrain, (karst_region){50, 50, 30, 30}, holes, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.slope = (karst_range){0, 90};
    entry.align_to_normal = true;
    karst_terrain *level = make_ground(256, 200, false);
    const stand candidates = grow(level, describe(&entry));

    entry.slope = (karst_range){8, 30};
    entry.height.high = 27;
    entry.layers = &(uint32_t){1};
    entry.layer_count = 1;
    entry.layer_threshold = 0.3;
    karst_scatter_desc desc = describe(&entry);
    desc.sea_level = 19.95;
    const stand found = grow(terrain, desc);
    size_t next = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        const double x = candidates.instances[i].position.x;
        const double z = candidates.instances[i].position.z;
        const double height = karst_height_at(terrain, x, z);
        const double slope = karst_slope_at(terrain, x, z);
        float weights[2];
        karst_weights_at(terrain, x, z, weights);
        if (height >= 19.95 && height <= 27 && slope >= 8 && slope <= 30 && weights[1] >= 0.3 &&
            !karst_hole_at(terrain, x, z)) {
            require(next < found.count, "an instance is missing");
            const karst_instance *instance = &found.instances[next++];
            assert_true(instance->position.x == x && instance->position.z == z && instance->position.y == height);
            assert_true(instance->up.x == karst_normal_at(terrain, x, z).x);
            assert_true(instance->scale >= 0.8 && instance->scale <= 1.2 && instance->yaw >= 0 && instance->yaw < 360);
        }
    }
    assert_int_equal(next, found.count);
    assert_in_range(found.count, 1000, candidates.count / 2);
    free(found.instances);
    free(candidates.instances);
    karst_terrain_destroy(level);
    karst_terrain_destroy(terrain);
}

/** How much the counts of 10 m squares vary, over their mean. */
static double dispersion(stand found) {
    double counts[400] = {0};
    for (size_t i = 0; i < found.count; i++) {
        counts[(int)(found.instances[i].position.x / 10 + 10) * 20 + (int)(found.instances[i].position.z / 10 + 10)]++;
    }
    const double mean = (double)found.count / 400;
    double variance = 0;
    for (int i = 0; i < 400; i++) {
        variance += (counts[i] - mean) * (counts[i] - mean) / 400;
    }
    free(found.instances);
    return sqrt(variance) / mean;
}

TEST(clumping_and_a_density_map_shape_the_density) {
    karst_terrain *terrain = make_ground(200, 200, false);
    karst_scatter_entry entry = karst_scatter_entry_default();
    assert_true(dispersion(grow(terrain, describe(&entry))) < 0.08);
    entry.clumping = 1;
    entry.clump_size = 30;
    assert_true(dispersion(grow(terrain, describe(&entry))) > 0.6);

    uint8_t rows[100] = {0};
    memset(rows, 102, 50);
    entry.clumping = 0;
    entry.density_map = &(karst_image){1, 100, 1, KARST_PIXEL_U8, rows};
    const stand found = grow(terrain, describe(&entry));
    assert_near((double)found.count / (0.5 * 0.4 * 200 * 100), 1, 0.03);
    assert_int_equal(cut(found, (karst_vec2){-INFINITY, 1}, HIGHEST, true).count, 0);
    free(found.instances);
    karst_terrain_destroy(terrain);
}

TEST(threads_holding_and_the_extent_change_no_bit) {
    karst_terrain *terrain = make_ground(256, 256, true);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.clumping = 0.6;
    entry.spacing = 0.7;
    karst_host host = karst_host_default();
    karst_scatter_desc alone = describe(&entry);
    alone.on_demand = true;
    for (host.thread_count = 1; host.thread_count < 8; host.thread_count += 3) {
        karst_scatter_desc desc = describe(&entry);
        desc.host = &host;
        assert_same_stands(grow(terrain, desc), grow(terrain, alone));
    }
    karst_terrain *small = make_ground(50, 90, false);
    karst_terrain *large = make_ground(150, 120, false);
    assert_same_stands(grow(small, alone), cut(grow(large, alone), (karst_vec2){-25, -45}, (karst_vec2){25, 45}, true));
    karst_terrain_destroy(small);
    karst_terrain_destroy(large);
    karst_terrain_destroy(terrain);
}

TEST(a_region_of_a_moved_terrain_holds_what_a_search_of_all_finds) {
    karst_terrain *terrain = make_ground(200, 120, true);
    assert_ok(karst_terrain_set_transform(terrain, &(karst_transform){{5000, 7, -90}, {2, 0.5, 1}, 33}, &error),
              &error);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.density = 0.2;
    entry.spacing = 1;
    entry.slope.high = 90;
    entry.random_yaw = false;
    const karst_scatter_desc desc = describe(&entry);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    uint64_t seed = 2;
    for (int round = 0; round < 10; round++) {
        const karst_vec2 low = {random_between(&seed, 4800, 4990), random_between(&seed, -200, -100)};
        const karst_vec2 high = {random_between(&seed, 5000, 5200), random_between(&seed, -90, 0)};
        const stand found = read_stand(scatter, high, low);
        const karst_instance first = found.instances[0];
        assert_true(first.position.y == karst_height_at(terrain, first.position.x, first.position.z));
        karst_vec3 axes[3];
        karst_instance_axes(&first, axes);
        assert_near(axes[2].x, sin(33 * M_PI / 180), 1e-12);
        assert_near(axes[0].z, -sin(33 * M_PI / 180), 1e-12);
        assert_same_stands(found, cut(read_stand(scatter, LOWEST, HIGHEST), low, high, true));
    }
    assert_int_equal(karst_scatter_query(scatter, 0, (karst_vec2){NAN, 0}, HIGHEST, NULL, 0), 0);
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
}

static void edit_at_random(karst_terrain *terrain, karst_region region, int kind, uint64_t *seed) {
    float heights[12 * 12];
    uint8_t bytes[12 * 12];
    for (size_t i = 0; i < COUNT(bytes); i++) {
        heights[i] = (float)random_between(seed, 18, 19);
        bytes[i] = (uint8_t)(255 * random_int(seed, 0, 1));
    }
    assert_ok(kind == 0   ? karst_terrain_set_heights(terrain, region, heights, &error)
              : kind == 1 ? karst_terrain_set_weights(terrain, 0, region, bytes, &error)
                          : karst_terrain_set_holes(terrain, region, bytes, &error),
              &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
}

TEST(an_edit_moves_nothing_outside_it_and_gives_what_a_fresh_scatter_does) {
    karst_terrain *terrain = make_ground(128, 128, true);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.density = 1;
    entry.spacing = 0.5;
    entry.layers = &(uint32_t){0};
    entry.layer_count = 1;
    const karst_scatter_desc desc = describe(&entry);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    uint64_t seed = 3;
    for (int round = 0; round < 18; round++) {
        const stand before = read_stand(scatter, LOWEST, HIGHEST);
        const karst_region region = {random_int(&seed, 0, 116), random_int(&seed, 0, 116), 12, 12};
        edit_at_random(terrain, region, round % 3, &seed);
        if (round % 4 != 0) {
            assert_ok(karst_scatter_update(scatter, &error), &error);
            assert_int_equal(karst_scatter_get_info(scatter, 0)->count,
                             karst_scatter_visit(scatter, 0, LOWEST, HIGHEST, NULL, NULL));
        }
        assert_same_stands(read_stand(scatter, LOWEST, HIGHEST), grow(terrain, desc));
        const karst_vec2 low = {region.x - 64 - 3, region.z - 64 - 3};
        const karst_vec2 high = {low.x + 17, low.z + 17};
        assert_same_stands(cut(read_stand(scatter, LOWEST, HIGHEST), low, high, false), cut(before, low, high, false));
    }
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
}

TEST(a_path_clears_its_width_until_it_is_removed) {
    karst_terrain *terrain = make_ground(100, 100, false);
    const karst_scatter_entry entry = karst_scatter_entry_default();
    const karst_scatter_desc desc = describe(&entry);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    karst_brush_desc road = karst_brush_desc_default();
    road.mode = KARST_BRUSH_PAINT;
    road.points = (karst_path_point[]){{.position = {-60, 0, 10}}, {.position = {60, 0, 10}}};
    road.point_count = 2;
    road.inner_radius = 3;
    road.outer_radius = 8;
    road.clear_scatter = true;
    karst_brush_id id;
    assert_ok(karst_terrain_add_brush(terrain, &road, &id, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_ok(karst_scatter_update(scatter, &error), &error);
    assert_int_equal(karst_scatter_query(scatter, 0, (karst_vec2){-50, 7}, (karst_vec2){50, 13}, NULL, 0), 0);
    assert_in_range(karst_scatter_query(scatter, 0, (karst_vec2){-50, 13}, (karst_vec2){50, 21}, NULL, 0), 170, 230);
    const stand beside = cut(read_stand(scatter, LOWEST, HIGHEST), (karst_vec2){-50, -1}, (karst_vec2){50, 21}, false);

    assert_ok(karst_terrain_remove_brush(terrain, id, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_ok(karst_scatter_update(scatter, &error), &error);
    assert_same_stands(read_stand(scatter, LOWEST, HIGHEST), grow(terrain, desc));
    assert_same_stands(beside, cut(grow(terrain, desc), (karst_vec2){-50, -1}, (karst_vec2){50, 21}, false));
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
}

TEST(nothing_floats_over_a_cave_mouth_or_is_buried_in_added_rock) {
    karst_terrain *terrain = make_ground(100, 100, false);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.density = 2;
    const karst_scatter_desc desc = describe(&entry);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    // Balls of 6 m: a pit, a mound, and a chamber under a roof of 3 m.
    static const karst_vec3 CENTRES[] = {{-25, 0, 0}, {0, 0, 0}, {25, -9, 0}};
    for (size_t i = 0; i < COUNT(CENTRES); i++) {
        karst_brush_desc ball = karst_brush_desc_default();
        ball.mode = i == 1 ? KARST_BRUSH_FILL : KARST_BRUSH_CARVE;
        ball.position = CENTRES[i];
        ball.inner_radius = 6;
        assert_ok(karst_terrain_add_brush(terrain, &ball, &(karst_brush_id){0}, &error), &error);
    }
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_ok(karst_scatter_update(scatter, &error), &error);
    const stand found = read_stand(scatter, LOWEST, HIGHEST);
    double around[COUNT(CENTRES)][2] = {{0}}; // Within 5 m, and from 8 to 11 m.
    for (size_t i = 0; i < found.count; i++) {
        const karst_vec3 at = found.instances[i].position;
        assert_near(at.y, 0, 0.25);
        for (size_t ball = 0; ball < COUNT(CENTRES); ball++) {
            const double distance = hypot(at.x - CENTRES[ball].x, at.z);
            around[ball][0] += distance < 5;
            around[ball][1] += distance > 8 && distance < 11;
        }
    }
    for (size_t ball = 0; ball < COUNT(CENTRES); ball++) {
        assert_near(around[ball][0], ball == 2 ? 2 * M_PI * 25 : 0, ball == 2 ? 12 : 0);
        assert_near(around[ball][1], 2 * M_PI * (121 - 64), 20);
    }
    assert_same_stands(found, grow(terrain, desc));
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
}

static void assert_refused(const karst_terrain *terrain, karst_scatter_entry entry, const char *pointer,
                           const char *words) {
    const karst_scatter_desc desc = describe(&entry);
    karst_scatter *scatter;
    assert_int_not_equal(karst_scatter_create(terrain, &desc, &scatter, &error), KARST_OK);
    assert_null(scatter);
    assert_string_equal(error.pointer, pointer);
    char text[KARST_ERROR_TEXT_SIZE];
    assert_contains(karst_error_format(&error, text, sizeof text), words);
}

TEST(bad_entries_are_refused_and_good_ones_are_small) {
    karst_terrain *terrain = make_ground(1000, 500, false);
    const karst_scatter_entry plain = karst_scatter_entry_default();
    karst_scatter_entry entry = plain;
    entry.density = 101;
    assert_refused(terrain, entry, "/scatter/0/density", "50500000 instances");
    entry.on_demand = true;
    assert_refused(terrain, entry, "/scatter/0/density", "50500000 instances");
    entry.density = NAN;
    assert_refused(terrain, entry, "/scatter/0/density", "KST-0801");
    entry = plain;
    entry.layers = &(uint32_t){2};
    entry.layer_count = 1;
    assert_refused(terrain, entry, "/scatter/0/layers", "IGX-1611");
    entry = plain;
    entry.density = 0.01;
    entry.max_instances = 100;
    assert_refused(terrain, entry, "/scatter/0/maxInstances", "gives 5000 instances");

    const karst_scatter_desc desc = describe(&plain);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(terrain, &desc, &scatter, &error), &error);
    assert_true(karst_scatter_memory(scatter) <= 16 * karst_scatter_get_info(scatter, 0)->count);
    karst_scatter_destroy(scatter);
    entry.density = 0;
    const stand none = grow(terrain, describe(&entry));
    assert_int_equal(none.count, 0);
    free(none.instances);
    karst_terrain_destroy(terrain);
}

static karst_status scatter_with(const karst_host *host, void *terrain) {
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.spacing = 1;
    karst_scatter_desc desc = describe(&entry);
    desc.host = host;
    karst_scatter *scatter;
    const karst_status status = karst_scatter_create(terrain, &desc, &scatter, NULL);
    karst_scatter_destroy(scatter);
    return status;
}

TEST(exhausted_memory_leaks_nothing) {
    karst_terrain *terrain = make_ground(30, 30, false);
    refuse_each_allocation(scatter_with, terrain);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_within_three_percent_on_square_and_oblong_ground),
        cmocka_unit_test(spacing_is_kept_and_too_much_is_a_warning),
        cmocka_unit_test(nothing_grows_in_the_sea_that_the_terrain_was_created_with),
        cmocka_unit_test(exactly_those_that_suit_the_queried_ground_stand_on_it),
        cmocka_unit_test(clumping_and_a_density_map_shape_the_density),
        cmocka_unit_test(threads_holding_and_the_extent_change_no_bit),
        cmocka_unit_test(a_region_of_a_moved_terrain_holds_what_a_search_of_all_finds),
        cmocka_unit_test(an_edit_moves_nothing_outside_it_and_gives_what_a_fresh_scatter_does),
        cmocka_unit_test(a_path_clears_its_width_until_it_is_removed),
        cmocka_unit_test(nothing_floats_over_a_cave_mouth_or_is_buried_in_added_rock),
        cmocka_unit_test(bad_entries_are_refused_and_good_ones_are_small),
        cmocka_unit_test(exhausted_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
