#include "core/base/region.h"
#include "core/support/ground.h"
#include "support/digest.h"
#include "support/watched_host.h"

enum { LAYERS = 3 };

static void build_with_rules(ground *land, const karst_host *host) {
    karst_rule_desc rules[LAYERS];
    for (uint32_t i = 0; i < LAYERS; i++) {
        rules[i] = karst_rule_desc_default();
        rules[i].layer = i;
        rules[i].slope = (karst_band){i * 25, i * 25 + 30, -1};
    }
    karst_terrain_desc desc = ground_desc(land);
    desc.layer_count = desc.rule_count = LAYERS;
    desc.rules = rules;
    desc.chunking.size = 32;
    desc.host = host;
    ground_build(land, &desc);
}

/** Often on the terrain's edge, or on a tile's. */
static int random_start(uint64_t *seed, int size) {
    const int starts[] = {0, size - 1, random_int(seed, 252, 260), random_int(seed, 0, size - 1)};
    return min_int(starts[random_int(seed, 0, 3)], size - 1);
}

static karst_region random_region(uint64_t *seed, int columns, int rows) {
    const int x = random_start(seed, columns);
    const int z = random_start(seed, rows);
    return (karst_region){x, z, random_int(seed, 1, min_int(40, columns - x)),
                          random_int(seed, 1, min_int(40, rows - z))};
}

/** Queues an edit, and makes the same one in the arrays. */
static void edit_at_random(ground *land, uint64_t *seed) {
    const bool cut = random_int(seed, 0, 3) == 0;
    const int columns = land->samples_x - cut;
    const karst_region region = random_region(seed, columns, land->samples_z - cut);
    const double level = random_between(seed, -300, 300);
    float heights[40 * 40];
    uint8_t holes[40 * 40];
    for (int i = 0; i < region.width * region.depth; i++) {
        const int at = (region.z + i / region.width) * columns + region.x + i % region.width;
        if (cut) {
            land->holes[at] = holes[i] = random_int(seed, 0, 1) * 255;
        } else {
            land->heights[at] = heights[i] = (float)(level + random_between(seed, 0, 1));
        }
    }
    karst_error error;
    assert_ok(cut ? karst_terrain_set_holes(land->terrain, region, holes, &error)
                  : karst_terrain_set_heights(land->terrain, region, heights, &error),
              &error);
}

static void assert_same_answers(const ground *land, const karst_terrain *edited, uint64_t *seed) {
    assert_int_equal(digest_terrain(edited), digest_terrain(land->terrain));
    const karst_terrain_info *info = karst_terrain_get_info(land->terrain);
    assert_memory_equal(&karst_terrain_get_info(edited)->heights, &info->heights, sizeof info->heights);
    assert_int_equal(karst_terrain_get_info(edited)->hole_count, info->hole_count);
    for (int i = 0; i < 400; i++) {
        const karst_region region = random_region(seed, land->samples_x, land->samples_z);
        assert_near(karst_sample_range(edited, region).low, karst_sample_range(land->terrain, region).low, 0);
        assert_near(karst_sample_range(edited, region).high, karst_sample_range(land->terrain, region).high, 0);
        const karst_vec3 near = ground_to_world(land, (karst_vec3){region.x - 0.5, 400, region.z + 0.5});
        assert_near(karst_slope_at(edited, near.x, near.z), karst_slope_at(land->terrain, near.x, near.z), 0);
        const karst_ray ray = {near, {random_between(seed, -0.1, 0.1), -1, 0.01}, INFINITY};
        karst_hit hits[2];
        karst_raycast(edited, &ray, &hits[0]);
        karst_raycast(land->terrain, &ray, &hits[1]);
        assert_near(hits[0].distance, hits[1].distance, 0);
    }
}

TEST(random_edits_give_the_bits_of_a_fresh_build) {
    uint64_t seed = 51;
    const int sizes[][2] = {{2, 2}, {257, 258}, {300, 259}, {1030, 50}, {513, 256}};
    for (size_t round = 0; round < COUNT(sizes); round++) {
        ground land = ground_make(&seed, GROUND_HILLS, sizes[round][0], sizes[round][1]);
        build_with_rules(&land, NULL);
        for (int i = 0; i < 60; i++) {
            edit_at_random(&land, &seed);
            if (i % 3 == 2) {
                assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
            }
        }
        karst_terrain *edited = land.terrain;
        land.terrain = NULL;
        build_with_rules(&land, NULL);
        assert_same_answers(&land, edited, &seed);
        karst_terrain_destroy(edited);
        ground_release(&land);
    }
}

/** What a host with its own renderer keeps. */
typedef struct host_copy {
    float heights[70 * 70], normals[70 * 70 * 3];
    uint8_t control[70 * 70 * 4], holes[70 * 70];
    karst_box bounds[3 * 3];
} host_copy;

static void copy_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    host_copy *copy = user;
    for (int i = 0; i < 70 * 70; i++) {
        const karst_region one = {i % 70, i / 70, 1, 1};
        if (!region_is_empty(region_intersect(one, change->heights))) {
            karst_read_heights(terrain, one, 1, &copy->heights[i]);
        }
        if (!region_is_empty(region_intersect(one, change->normals))) {
            karst_read_normals(terrain, one, 1, &copy->normals[3 * i]);
        }
        if (!region_is_empty(region_intersect(one, change->weights))) {
            karst_read_control(terrain, one, 1, 0, &copy->control[4 * i]);
        }
        if (!region_is_empty(region_intersect(one, change->holes))) {
            karst_read_holes(terrain, one, 1, &copy->holes[i]);
        }
        if (!region_is_empty(region_intersect(one, change->chunks))) {
            copy->bounds[one.z * 3 + one.x] = karst_chunk_bounds(terrain, one.x, one.z);
        }
    }
}

TEST(changes_keep_a_copy_current) {
    uint64_t seed = 52;
    static host_copy called_back;
    static host_copy polled;
    static host_copy fresh;
    ground land = ground_make(&seed, GROUND_HILLS, 70, 70);
    build_with_rules(&land, NULL);
    karst_terrain_changes(land.terrain, 0, copy_change, &called_back);
    karst_terrain_on_change(land.terrain, copy_change, &called_back);
    uint64_t revision = 0;
    for (int i = 0; i < 340; i++) {
        edit_at_random(&land, &seed);
        assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
        // The last wait is longer than the terrain remembers.
        if ((i < 40 && i % 3 == 0) || i == 339) {
            revision = karst_terrain_changes(land.terrain, revision, copy_change, &polled);
            karst_terrain_changes(land.terrain, 0, copy_change, &fresh);
            assert_memory_equal(&called_back, &fresh, sizeof fresh);
            assert_memory_equal(&polled, &fresh, sizeof fresh);
        }
    }
    assert_int_equal(revision, karst_terrain_get_info(land.terrain)->revision);
    ground_release(&land);
}

static void keep_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    *(karst_change *)user = *change;
    assert_near(karst_height_at(terrain, 0, 0), 999, 0);
}

TEST(an_edit_waits_for_its_commit_and_reports_only_its_region) {
    uint64_t seed = 53;
    ground land = ground_make(&seed, GROUND_HILLS, 129, 129);
    build_with_rules(&land, NULL);
    karst_change change = {0};
    karst_terrain_on_change(land.terrain, keep_change, &change);
    const karst_region middle = {64, 64, 1, 1};
    assert_ok(karst_terrain_set_heights(land.terrain, middle, &(float){-999}, NULL), NULL);
    karst_terrain_discard(land.terrain);
    assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    assert_ok(karst_terrain_set_heights(land.terrain, middle, &(float){999}, NULL), NULL);
    assert_near(karst_height_at(land.terrain, 0, 0), ground_sample(&land, 64, 64), 0);
    assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    const karst_change expected = {2, middle, {63, 63, 3, 3}, {62, 62, 4, 4}, {0, 0, 0, 0}, {1, 1, 2, 2}};
    assert_memory_equal(&change, &expected, offsetof(karst_change, max_step) + sizeof change.max_step);
    ground_release(&land);
}

TEST(edited_weights_share_the_rest_and_outlast_the_rules) {
    uint64_t seed = 54;
    ground land = ground_make(&seed, GROUND_FLAT, 9, 9);
    build_with_rules(&land, NULL);
    const karst_region texel = {4, 4, 1, 1};
    assert_ok(karst_terrain_set_weights(land.terrain, 1, texel, &(uint8_t){85}, NULL), NULL);
    assert_ok(karst_terrain_set_weights(land.terrain, 2, texel, &(uint8_t){105}, NULL), NULL);
    assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    assert_ok(karst_terrain_set_heights(land.terrain, texel, &(float){500}, NULL), NULL);
    assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    uint8_t control[8];
    karst_read_control(land.terrain, (karst_region){3, 4, 2, 1}, 1, 0, control);
    assert_memory_equal(control, ((uint8_t[]){255, 0, 0, 0, 100, 50, 105, 0}), 8);
    ground_release(&land);
}

TEST(bad_edits_are_refused_and_queue_nothing) {
    uint64_t seed = 55;
    ground land = ground_make(&seed, GROUND_FLAT, 9, 9);
    build_with_rules(&land, NULL);
    const karst_region bad[] = {{-1, 0, 1, 1}, {0, 0, 0, 1}, {8, 8, 2, 1}, {INT32_MAX, 0, INT32_MAX, 1}};
    karst_error error;
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(karst_terrain_set_heights(land.terrain, bad[i], land.heights, &error), KARST_INVALID);
        assert_string_equal(error.code, "IGX-1610");
    }
    const karst_region one = {2, 3, 1, 1};
    assert_int_equal(karst_terrain_set_holes(land.terrain, (karst_region){8, 0, 1, 1}, land.holes, &error),
                     KARST_INVALID);
    assert_int_equal(karst_terrain_set_weights(land.terrain, LAYERS, one, land.holes, &error), KARST_INVALID);
    assert_string_equal(error.code, "IGX-1611");
    assert_int_equal(karst_terrain_set_heights(land.terrain, one, &(float){INFINITY}, &error), KARST_INVALID);
    assert_contains(error.message, "(2, 3)");
    assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
    assert_int_equal(karst_terrain_get_info(land.terrain)->revision, 1);
    ground_release(&land);
}

TEST(a_commit_that_runs_out_of_memory_changes_nothing_and_can_be_repeated) {
    uint32_t digests[128];
    size_t attempts = 0;
    for (bool failed = true; failed; attempts++) {
        uint64_t seed = 56;
        watched_host watched;
        watch_host(&watched);
        ground land = ground_make(&seed, GROUND_HILLS, 270, 40);
        build_with_rules(&land, &watched.host);
        const uint32_t before = digest_terrain(land.terrain);
        const karst_region region = {250, 2, 10, 10};
        uint8_t full[100];
        memset(full, 255, sizeof full);
        assert_ok(karst_terrain_set_heights(land.terrain, region, land.heights, NULL), NULL);
        assert_ok(karst_terrain_set_holes(land.terrain, region, full, NULL), NULL);
        assert_ok(karst_terrain_set_weights(land.terrain, 2, region, full, NULL), NULL);
        watched.refuse = watched.allocations + 1 + (long)attempts;
        const karst_status status = karst_terrain_commit(land.terrain, NULL);
        failed = watched.allocations >= watched.refuse;
        assert_int_equal(digest_terrain(land.terrain) == before, status != KARST_OK);
        assert_ok(karst_terrain_commit(land.terrain, NULL), NULL);
        require(attempts < COUNT(digests), "a commit makes too many allocations");
        digests[attempts] = digest_terrain(land.terrain);
        assert_int_equal(digests[attempts], digests[0]);
        ground_release(&land);
        assert_int_equal(watched.live, 0);
    }
    assert_true(attempts > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_give_the_bits_of_a_fresh_build),
        cmocka_unit_test(changes_keep_a_copy_current),
        cmocka_unit_test(an_edit_waits_for_its_commit_and_reports_only_its_region),
        cmocka_unit_test(edited_weights_share_the_rest_and_outlast_the_rules),
        cmocka_unit_test(bad_edits_are_refused_and_queue_nothing),
        cmocka_unit_test(a_commit_that_runs_out_of_memory_changes_nothing_and_can_be_repeated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
