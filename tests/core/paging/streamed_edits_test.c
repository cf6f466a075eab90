/** Edits on a world that is streamed from a description. */
#include "core/support/shaping.h"

/** 1,024 m square at 1 m a sample, with only its coarsest tile in memory. */
static karst_world *open_plain(karst_height_reader *read_heights, void *user) {
    karst_terrain_desc ground = plain_desc();
    ground.samples_x = ground.samples_z = 1025;
    ground.width = ground.depth = 1024;
    ground.read_heights = read_heights;
    ground.heights_user = user;
    karst_world_desc desc = karst_world_desc_default();
    desc.terrain = &ground;
    desc.thread_count = 0;
    karst_world *world = NULL;
    must(karst_world_open(&desc, &world, &error));
    return world;
}

static void paint(karst_terrain *terrain, double x, double z) {
    karst_dab_desc dab = dab_at(KARST_TOOL_PAINT, x, z, 30, 1);
    dab.layer = 1;
    apply_dab(terrain, dab);
}

TEST(the_hash_of_coarse_ground_sees_only_its_own_region) {
    karst_world *world = open_plain(NULL, NULL);
    karst_terrain *terrain = karst_world_get_terrain(world);
    const karst_region west = {0, 500, 256, 24};
    paint(terrain, 0, 400);
    const uint64_t before = karst_terrain_hash_region(terrain, west);
    paint(terrain, 300, 0);
    assert_int_equal(karst_terrain_hash_region(terrain, west), before);
    paint(terrain, -400, 0);
    assert_int_not_equal(karst_terrain_hash_region(terrain, west), before);
    karst_world_close(world);
}

/** Level ground at 0. Once `*is_damaged`, the full detail of its west half cannot be read. */
static karst_status read_level_ground(void *is_damaged, karst_region samples, int32_t level, float *heights,
                                      karst_error *error) {
    if (*(const bool *)is_damaged && level == 0 && samples.x < 500) {
        *error = (karst_error){.status = KARST_IO_FAILED, .code = "KST-0201", .message = "the disk is gone"};
        return KARST_IO_FAILED;
    }
    memset(heights, 0, (size_t)samples.width * (size_t)samples.depth * sizeof *heights);
    return KARST_OK;
}

TEST(an_edit_whose_tile_cannot_be_built_again_blocks_no_other) {
    bool is_damaged = false;
    karst_world *world = open_plain(read_level_ground, &is_damaged);
    karst_terrain *terrain = karst_world_get_terrain(world);
    must(karst_world_wait_for_area(world, (karst_vec2){-400, 0}, (karst_vec2){400, 0}, &error));
    is_damaged = true;

    const double places[] = {100, 200, -300, 300, 400};
    for (size_t i = 0; i < COUNT(places); i++) {
        karst_brush_desc hill = brush_at(KARST_BRUSH_RAISE, places[i], 5, 0);
        hill.inner_radius = 3;
        must(karst_terrain_add_brush(terrain, &hill, NULL, &error));
    }
    karst_error failure;
    assert_int_equal(karst_terrain_commit(terrain, &failure), KARST_IO_FAILED);
    assert_contains(failure.message, "the disk is gone");
    assert_near(karst_height_at(terrain, 100, 0), 0, 0);

    must(karst_terrain_commit(terrain, &error));
    for (size_t i = 0; i < COUNT(places); i++) {
        assert_near(karst_height_at(terrain, places[i], 0), places[i] > 0 ? 5 : 0, 0);
    }
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_of_coarse_ground_sees_only_its_own_region),
        cmocka_unit_test(an_edit_whose_tile_cannot_be_built_again_blocks_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
