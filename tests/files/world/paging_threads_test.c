/** Worlds at run time: stand-ins, the budget, background threads, a host that fetches, and damage. */
#include "core/paging/survey.h"
#include "files/support/worlds.h"

#include <stdatomic.h>
#include <unistd.h>
#include <zlib.h>

/** One world serves every test: 7 x 3 tiles, whose last cells are narrower at each coarser level. */
static karst_terrain *whole;

static int bake_world(void **state) {
    enter_scratch(state);
    const char *text = KARST_TERRAIN("size"
                                     : {"width" : 1603, "depth" : 521, "height" : 150}, "resolution"
                                     : [ 1604, 522 ], "noise"
                                     : {"type" : "gradient", "octaves" : 4}, "layers"
                                     : [ {"name" : "low"}, {"name" : "high"} ], "splatRules"
                                     : [ {"layer" : "high", "height" : [ 70, null ]} ], "brushes"
                                     : [
                                         {"mode" : "hole", "position" : [ 0, 0, 0 ], "innerRadius" : 20},
                                         {"mode" : "set", "position" : [ -290, 70, 0 ], "innerRadius" : 20},
                                         {"mode" : "carve", "position" : [ -290, 68, 0 ], "innerRadius" : 9}
                                     ]);
    whole = load_terrain(text);
    write_text("test.terrain.json", text);
    BAKE("world");
    return 0;
}

static int remove_world(void **state) {
    karst_terrain_destroy(whole);
    return leave_scratch(state);
}

static void focus_on(karst_world *world, double x, double z, double radius) {
    karst_error error;
    assert_ok(karst_world_set_focus(world, &(karst_focus){{x, 0, z}, radius}, 1, &error), &error);
}

static void settle(karst_world *world) {
    karst_error error;
    assert_ok(karst_world_wait(world, &error), &error);
    assert_int_equal(karst_world_get_info(world)->missing_count, 0);
}

TEST(an_answer_that_claims_full_detail_has_it) {
    karst_world *world = open_world("world", 64 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    focus_on(world, -200, 40, 100);
    settle(world);
    uint64_t seed = 1;
    int points[2] = {0}, rays[2] = {0};
    for (int i = 0; i < 3000; i++) {
        const karst_ray ray = random_ray(&seed, whole);
        const double x = i % 2 ? ray.origin.x : -801.5 + 256 * random_int(&seed, 1, 4) + random_between(&seed, -2, 2);
        const bool has_point = karst_world_has_point(world, x, ray.origin.z);
        assert_true(!has_point || answers_agree(terrain, whole, x, ray.origin.z));
        karst_hit hits[2];
        karst_raycast(terrain, &ray, &hits[0]);
        karst_raycast(whole, &ray, &hits[1]);
        const bool has_ray = karst_world_has_ray(world, &ray, &hits[0]);
        require(!has_ray || hits_agree(&hits[0], &hits[1]), "ray %d", i);
        points[has_point]++;
        rays[has_ray]++;
    }
    assert_true(points[0] > 300 && points[1] > 300 && rays[0] > 300 && rays[1] > 300);
    karst_world_close(world);
}

TEST(a_moved_turned_and_scaled_world_pages_in_the_right_ground) {
    karst_world *world = open_world("world", 12 * MIB);
    karst_terrain *terrain = karst_world_get_terrain(world);
    const karst_transform far_off = {{500000, -40, -300000}, {2, 0.5, 3}, 37}, home = {.scale = {1, 1, 1}};
    karst_error error;
    assert_ok(karst_terrain_set_transform(terrain, &far_off, &error), &error);
    assert_ok(karst_terrain_set_transform(whole, &far_off, &error), &error);
    const karst_vec3 player = karst_sample_to_world(whole, 256, 256), opposite = karst_sample_to_world(whole, 1600, 9);
    focus_on(world, player.x, player.z, 50);
    settle(world);
    assert_true(karst_world_has_point(world, player.x, player.z));
    assert_false(karst_world_has_point(world, opposite.x, opposite.z));
    uint64_t seed = 3;
    for (int i = 0; i < 20; i++) {
        const double column = random_between(&seed, 0, 1603);
        const karst_vec3 at = karst_sample_to_world(whole, column, random_between(&seed, 0, 521));
        assert_ok(karst_world_wait_for_area(world, (karst_vec2){at.x, at.z}, (karst_vec2){at.x, at.z}, &error), &error);
        assert_true(answers_agree(terrain, whole, at.x, at.z));
        const karst_ray ray = {.origin = {at.x + 300, 90, at.z}, .direction = {-3, -1, 0.5}, .max_distance = INFINITY};
        karst_hit hits[2];
        bool complete = false;
        assert_ok(karst_world_raycast(world, &ray, &hits[0], &complete, &error), &error);
        karst_raycast(whole, &ray, &hits[1]);
        require(complete && hits_agree(&hits[0], &hits[1]), "ray %d", i);
    }
    assert_ok(karst_terrain_set_transform(whole, &home, &error), &error);
    karst_world_close(world);
}

TEST(coarse_ground_is_one_surface_within_its_stated_error) {
    karst_world *world = open_world("world", 64 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    uint64_t seed = 2;
    for (int round = 0; round < 2; round++, focus_on(world, 700, -200, 60), settle(world)) {
        for (int i = 0; i < 1500; i++) {
            const karst_region cell = {random_int(&seed, 0, 1602), random_int(&seed, i % 9 ? 0 : 515, 520), 1, 1};
            const karst_world_survey survey = karst_world_survey_over(world, cell, 0);
            const karst_vec3 truth = karst_sample_to_world(whole, cell.x, cell.z);
            assert_int_equal(survey.level, karst_world_levels_over(world, cell).heights);
            assert_true(truth.y >= survey.heights.low && truth.y <= survey.heights.high);
            // The error is that of triangles, and a bilinear cell can lie as far from those again.
            assert_near(karst_sample_to_world(terrain, cell.x, cell.z).y, truth.y, 2 * survey.error + 1e-4);

            const karst_ray ray = random_ray(&seed, whole);
            karst_hit hit;
            if (karst_raycast(terrain, &ray, &hit) && !hit.inside) {
                assert_near(hit.point.y, karst_height_at(terrain, hit.point.x, hit.point.z), 1e-6);
            }
            karst_hit touch;
            if (i % 10 == 0 && hit.hit) {
                assert_true(karst_sweep_sphere(terrain, &ray, 1, &touch) && touch.distance <= hit.distance);
            }
            const double length = hit.hit ? hit.distance : 2000;
            const double scale = length * random_between(&seed, 0, 0.999) /
                                 sqrt(ray.direction.x * ray.direction.x + ray.direction.y * ray.direction.y +
                                      ray.direction.z * ray.direction.z);
            const karst_vec3 before = {ray.origin.x + ray.direction.x * scale, ray.origin.y + ray.direction.y * scale,
                                       ray.origin.z + ray.direction.z * scale};
            assert_true(length == 0 || !karst_solid_at(terrain, before));
        }
    }
    static float heights[2][70 * 210];
    const karst_region all = {-8, -8, 8 * 210, 8 * 70};
    karst_read_heights(terrain, all, 8, heights[0]);
    karst_read_heights(whole, all, 8, heights[1]);
    assert_memory_equal(heights[0], heights[1], sizeof heights[0]);
    karst_world_close(world);
}

TEST(batches_answer_as_single_rays_do_where_tiles_are_absent) {
    karst_world *world = open_world("world", 64 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    focus_on(world, 700, -200, 60);
    settle(world);
    enum { RAYS = 1000 };
    static karst_ray rays[RAYS];
    static karst_hit hits[RAYS];
    uint64_t seed = 4;
    for (int i = 0; i < RAYS; i++) {
        rays[i] = random_ray(&seed, whole);
        rays[i].direction = i % 3 ? rays[i].direction : (karst_vec3){0, -1, 0};
    }
    karst_raycast_batch(terrain, rays, RAYS, hits);
    int with_detail[2] = {0};
    for (int i = 0; i < RAYS; i++) {
        karst_hit alone;
        karst_raycast(terrain, &rays[i], &alone);
        require(hits_agree(&hits[i], &alone), "ray %d", i);
        with_detail[karst_world_has_point(world, alone.point.x, alone.point.z)] += alone.hit;
    }
    assert_true(with_detail[0] > 100 && with_detail[1] > 20);
    karst_world_close(world);
}

static atomic_size_t held_bytes, most_bytes;

static void *allocate_counted(void *user, size_t size) {
    (void)user;
    size_t *memory = malloc(size + 16);
    const size_t now = atomic_fetch_add(&held_bytes, *memory = size) + size;
    for (size_t most = most_bytes; now > most && !atomic_compare_exchange_weak(&most_bytes, &most, now);) {
    }
    return (char *)memory + 16;
}

static void release_counted(void *user, void *memory) {
    (void)user;
    size_t *start = (size_t *)((char *)memory - 16);
    atomic_fetch_sub(&held_bytes, *start);
    free(start);
}

TEST(the_budget_holds_while_threads_load_for_moving_focuses) {
    karst_host host = karst_host_default();
    host.allocate = allocate_counted;
    host.release = release_counted;
    karst_world_desc desc = karst_world_desc_default();
    desc.host = &host;
    desc.budget = 9 * MIB;
    desc.thread_count = 3;
    karst_world *world = NULL;
    karst_error error;
    assert_ok(karst_world_load("world", &desc, &world, &error), &error);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    const karst_world_info *info = karst_world_get_info(world);
    bool was_short = false;
    for (int step = 0; step < 160; step++) {
        const karst_focus players[] = {{{step * 10 - 800, 0, -130}, 200}, {{600, 0, step % 80 * 6 - 240}, 50}};
        assert_ok(karst_world_set_focus(world, players, 2, &error), &error);
        assert_ok(karst_world_update(world, &error), &error);
        if (step % 20 == 3) {
            settle(world);
            for (int i = 0; i < 2; i++) {
                assert_true(karst_world_has_point(world, players[i].position.x, players[i].position.z));
                assert_true(answers_agree(terrain, whole, players[i].position.x, players[i].position.z));
            }
        }
        was_short |= info->short_of_memory;
        assert_true(held_bytes <= info->memory && info->memory <= desc.budget);
    }
    assert_true(was_short);
    assert_in_range(most_bytes, desc.budget * 3 / 4, desc.budget);
    assert_int_equal(karst_world_wait_for_area(world, (karst_vec2){-800, -99}, (karst_vec2){800, 0}, &error),
                     KARST_OVER_LIMIT);
    assert_string_equal(error.code, "KST-1204");
    focus_on(world, -700, 200, 300);
    assert_ok(karst_world_update(world, &error), &error);
    karst_world_close(world);
    assert_int_equal(held_bytes, 0);
    desc.budget = 100000;
    assert_int_equal(karst_world_load("world", &desc, &world, &error), KARST_OVER_LIMIT);
}

TEST(a_ray_that_waits_is_right_whatever_the_budget) {
    for (int small = 0; small < 2; small++) {
        karst_world *world = open_world("world", small ? 7 * MIB / 2 : 64 * MIB);
        uint64_t seed = 3;
        for (int i = 0; i < (small ? 12 : 300); i++) {
            karst_ray ray = random_ray(&seed, whole);
            karst_hit hits[2];
            bool complete = false;
            karst_error error;
            assert_ok(karst_world_raycast(world, &ray, &hits[0], &complete, &error), &error);
            karst_raycast(whole, &ray, &hits[1]);
            assert_true(complete && hits[0].hit == hits[1].hit && (small || hits_agree(&hits[0], &hits[1])));
            assert_near(hits[0].distance, hits[1].distance, 1e-8);
        }
        karst_world_close(world);
    }
}

static size_t gunzip(const char *path, void *bytes, size_t capacity) {
    gzFile file = gzopen(path, "rb");
    require(file && !gzdirect(file), "%s is no gzip file", path);
    const int size = gzread(file, bytes, (unsigned)capacity);
    gzclose(file);
    return (size_t)size;
}

static uint8_t unpacked[2 << 20];

static karst_status open_unpacked(size_t size, karst_world **world, karst_error *error) {
    watch_host(&world_host);
    karst_world_desc desc = karst_world_desc_default();
    desc.index = unpacked;
    desc.index_size = size;
    desc.folder = "maps/";
    desc.host = &world_host.host;
    return karst_world_open(&desc, world, error);
}

static void reseal(size_t size) {
    const uint32_t sum = (uint32_t)crc32(0, unpacked, (unsigned)size - 4);
    memcpy(unpacked + size - 4, &sum, 4);
}

/** Answers as a browser would, with zlib in place of its DecompressionStream. `spoil` returns false for a 404. */
static void fetch_all(karst_world *world, bool (*spoil)(const char *name, size_t size)) {
    karst_error error;
    do {
        assert_ok(karst_world_update(world, &error), &error);
        for (karst_tile_request request; karst_world_next_request(world, &request);) {
            assert_int_equal(gunzip(text_of("world/%s", request.name), unpacked, sizeof unpacked), request.size);
            if (!spoil || spoil(request.name, request.size)) {
                karst_world_give_tile(world, request.ticket, unpacked, request.size);
            }
            karst_world_fail_tile(world, request.ticket, "404 Not Found");
        }
    } while (karst_world_get_info(world)->missing_count > 0);
}

static bool lose_one(const char *name, size_t size) {
    (void)size;
    return strncmp(name, "heights/0/0/0-", 14) != 0;
}

static void count_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    *(int *)user +=
        change->max_step == 1 && change->heights.x == 0 && change->heights.z == 0 && change->heights.width == 257;
}

TEST(a_host_can_fetch_the_tiles_itself) {
    karst_world *world = NULL;
    karst_error error;
    assert_ok(open_unpacked(gunzip("world/" KARST_WORLD_INDEX, unpacked, sizeof unpacked), &world, &error), &error);
    karst_terrain *terrain = karst_world_get_terrain(world);
    int arrivals = 0;
    karst_terrain_on_change(terrain, count_change, &arrivals);
    assert_int_equal(karst_world_wait(world, &error), KARST_INVALID);
    focus_on(world, -700, -200, 50);
    fetch_all(world, lose_one);
    assert_true(world_host.warning_count == 1 && karst_world_get_info(world)->failed_count == 1 && arrivals == 0);
    assert_contains(world_host.warnings[0].file, "maps/heights/0/0/0-");
    assert_contains(world_host.warnings[0].message, "404 Not Found");
    assert_int_equal(karst_world_levels_over(world, (karst_region){9, 9, 1, 1}).heights, 1);
    karst_world_retry(world);
    fetch_all(world, NULL);
    assert_true(arrivals == 1 && karst_world_has_point(world, -700, -200) && answers_agree(terrain, whole, -700, -200));

    // A commit asks for the baked tiles under its edits, and lands once they have come.
    assert_ok(karst_terrain_set_heights(terrain, (karst_region){0, 0, 1, 1}, (float[]){1}, &error), &error);
    int rounds = 0;
    for (; karst_terrain_commit(terrain, &error) == KARST_PENDING && rounds < 20; rounds++) {
        fetch_all(world, NULL);
    }
    assert_in_range(rounds, 1, 19);
    float corner;
    karst_read_heights(terrain, (karst_region){0, 0, 1, 1}, 1, &corner);
    assert_near(corner, 1, 0);
    assert_int_equal(karst_terrain_set_brush(terrain, 1, (karst_brush_desc[]){karst_brush_desc_default()}, &error),
                     KARST_INVALID);
    assert_string_equal(error.code, "KST-1203");
    karst_world_close(world);
    assert_int_equal(world_host.live, 0);
}

static uint64_t spoiling_seed = 4;

/** Under a good checksum, and mostly where the structure is: at the start and the end. */
static void scramble(size_t size) {
    const int32_t reach = random_int(&spoiling_seed, 0, 1) ? 150 : -(int32_t)fmin((double)size - 20, 30000);
    for (int i = 0; i < 2; i++) {
        const int32_t at =
            reach > 0 ? random_int(&spoiling_seed, 12, reach) : (int32_t)size + random_int(&spoiling_seed, reach, -5);
        unpacked[at] = (uint8_t)random_bits(&spoiling_seed);
    }
    reseal(size);
}

static bool scramble_heights(const char *name, size_t size) {
    if (name[0] == 'h' && random_int(&spoiling_seed, 0, 2) == 0) {
        scramble(size);
    }
    return name[0] == 'h';
}

TEST(made_up_bytes_are_refused_or_harmless) {
    int refused = 0;
    for (int round = 0; round < 24; round++) {
        const size_t size = gunzip("world/" KARST_WORLD_INDEX, unpacked, sizeof unpacked);
        if (round % 2) {
            scramble(size);
        }
        karst_world *world = NULL;
        if (open_unpacked(size, &world, NULL) != KARST_OK) {
            refused++;
            continue;
        }
        focus_on(world, -285, 9, 1);
        fetch_all(world, scramble_heights);
        for (int i = 0; i < 100; i++) {
            karst_ray ray = random_ray(&spoiling_seed, whole);
            ray.direction =
                i % 2 ? ray.direction : (karst_vec3){-285 - ray.origin.x, 65 - ray.origin.y, 5 - ray.origin.z};
            karst_raycast(karst_world_get_terrain(world), &ray, NULL);
        }
        karst_world_close(world);
        assert_int_equal(world_host.live, 0);
    }
    assert_in_range(refused, 1, 12);
}

TEST(a_newer_or_damaged_index_is_refused) {
    const size_t size = gunzip("world/" KARST_WORLD_INDEX, unpacked, sizeof unpacked);
    karst_world *world = NULL;
    karst_error error;
    unpacked[size / 2] ^= 1;
    assert_int_equal(open_unpacked(size, &world, &error), KARST_INVALID);
    assert_contains(error.message, "checksum");
    unpacked[8] = 3;
    reseal(size);
    assert_int_equal(open_unpacked(size, &world, &error), KARST_INVALID);
    assert_contains(error.message, "has version 3");
    assert_string_equal(error.file, "maps/" KARST_WORLD_INDEX);
    assert_string_equal(error.code, "KST-1201");
}

TEST(an_extract_is_the_same_ground_in_the_same_place) {
    karst_world *world = open_world("world", 12 * MIB);
    karst_region cells = {490, 200, 403, 101};
    karst_terrain *piece = NULL;
    karst_error error;
    assert_ok(karst_terrain_extract(karst_world_get_terrain(world), &cells, true, &piece, &error), &error);
    karst_world_close(world);
    assert_memory_equal(&cells, (&(karst_region){480, 192, 416, 112}), sizeof cells);
    assert_int_equal(karst_terrain_get_info(piece)->hole_count, karst_terrain_get_info(whole)->hole_count);
    assert_int_equal(karst_terrain_get_info(piece)->cave_triangle_count,
                     karst_terrain_get_info(whole)->cave_triangle_count);
    uint64_t seed = 6;
    for (int i = 0; i < 2000; i++) {
        const double x = random_between(&seed, -319, i % 2 ? -270 : 90), z = random_between(&seed, -30, 30);
        float weights[2][2];
        karst_weights_at(piece, x, z, weights[0]);
        karst_weights_at(whole, x, z, weights[1]);
        assert_near(karst_height_at(piece, x, z), karst_height_at(whole, x, z), 1e-6);
        assert_near(weights[0][1], weights[1][1], 1e-5);
    }
    karst_terrain_destroy(piece);
}

/** Last, as it spoils the world. */
TEST(a_bad_tile_is_named_and_its_parent_stands_in) {
    const char *const paths[] = {only_file("world/heights/0/0/0-*"), only_file("world/heights/0/0/2-*"),
                                 only_file("world/weights/0/0/4-*"), only_file("world/heights/0/0/6-*")};
    size_t size;
    char *bytes = read_file(paths[2], &size);
    bytes[size / 2] ^= 4;
    write_file(paths[2], bytes, size);
    assert_true(unlink(paths[0]) == 0 && truncate(paths[1], 5000) == 0 &&
                rename(only_file("world/heights/0/2/6-*"), paths[3]) == 0);
    karst_world *world = open_world("world", 64 * MIB);
    for (int i = 0; i < 4; i++) {
        const karst_vec3 at = karst_sample_to_world(whole, 512 * i + 20, 100);
        karst_error error;
        assert_ok(karst_world_wait_for_area(world, (karst_vec2){at.x, at.z}, (karst_vec2){at.x, at.z}, &error), &error);
        assert_int_equal(world_host.warning_count, i + 1);
        assert_string_equal(world_host.warnings[i].file, paths[i]);
        assert_string_equal(world_host.warnings[i].code, "KST-1202");
        assert_false(karst_world_has_point(world, at.x, at.z));
        assert_near(karst_height_at(karst_world_get_terrain(world), at.x, at.z), at.y, 1e-6);
        karst_hit hit;
        bool complete;
        assert_ok(
            karst_world_raycast(world, &(karst_ray){{at.x, 500, at.z}, {0, -1, 0}, INFINITY}, &hit, &complete, &error),
            &error);
        assert_true(hit.hit && complete == (i == 2));
    }
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_that_claims_full_detail_has_it),
        cmocka_unit_test(a_moved_turned_and_scaled_world_pages_in_the_right_ground),
        cmocka_unit_test(coarse_ground_is_one_surface_within_its_stated_error),
        cmocka_unit_test(batches_answer_as_single_rays_do_where_tiles_are_absent),
        cmocka_unit_test(the_budget_holds_while_threads_load_for_moving_focuses),
        cmocka_unit_test(a_ray_that_waits_is_right_whatever_the_budget),
        cmocka_unit_test(a_host_can_fetch_the_tiles_itself),
        cmocka_unit_test(made_up_bytes_are_refused_or_harmless),
        cmocka_unit_test(a_newer_or_damaged_index_is_refused),
        cmocka_unit_test(an_extract_is_the_same_ground_in_the_same_place),
        cmocka_unit_test(a_bad_tile_is_named_and_its_parent_stands_in),
    };
    return cmocka_run_group_tests(tests, bake_world, remove_world);
}
