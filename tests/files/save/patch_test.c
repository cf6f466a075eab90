/** What docs/multiplayer.md promises of a saved game whose map is patched. */
#include "files/support/games.h"

static karst_terrain *open_on(const karst_terrain_desc *map) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(map, &terrain, &error), &error);
    assert_ok(karst_save_open(terrain, GAME, KARST_SAVE_WRITE, &error), &error);
    return terrain;
}

static void save_and_close(karst_terrain *terrain) {
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    save_game(terrain);
    karst_terrain_destroy(terrain);
}

static karst_terrain_desc level_map(void) {
    karst_terrain_desc map = game_map(129);
    map.noise = NULL;
    return map;
}

static void dab(karst_terrain *terrain, karst_tool tool, double x) {
    karst_dab_desc desc = karst_dab_desc_default();
    desc.tool = tool;
    desc.position.x = x;
    desc.radius = 3;
    desc.softness = 0;
    desc.layer = 1;
    assert_int_equal(karst_terrain_dab(terrain, &desc, NULL), KARST_OK);
}

static karst_brush_desc mesa(double x, double height, double radius) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_SET;
    brush.position = (karst_vec3){x, height, 0};
    brush.inner_radius = radius;
    return brush;
}

/** Before and after the save has been written again for the patched map. */
static void assert_heights(const karst_terrain_desc *map, const double (*places)[2], size_t count) {
    uint64_t first_hash = 0;
    for (int visit = 0; visit < 2; visit++) {
        karst_terrain *terrain = open_on(map);
        for (size_t i = 0; i < count; i++) {
            assert_near(karst_height_at(terrain, places[i][0], 0), places[i][1], 0.125);
        }
        first_hash = visit == 0 ? game_hash(terrain) : first_hash;
        assert_int_equal(game_hash(terrain), first_hash);
        save_and_close(terrain);
    }
}

TEST(heights_ride_on_new_ground_and_digs_stay) {
    karst_terrain_desc map = level_map();
    karst_terrain *terrain = open_on(&map);
    dab(terrain, KARST_TOOL_RAISE, -20);
    dab(terrain, KARST_TOOL_DIG, 20);
    save_and_close(terrain);
    const karst_brush_desc lowland = mesa(0, -1, 99);
    map.brushes = &lowland;
    map.brush_count = 1;
    assert_heights(&map, (const double[][2]){{0, -1}, {-20, 0}, {20, -3}}, 3);
}

TEST(a_players_version_of_a_brush_outlasts_the_authors_change) {
    karst_brush_desc brush = mesa(-40, 5, 4);
    karst_terrain_desc map = level_map();
    map.brushes = &brush;
    map.brush_count = 1;
    karst_terrain *terrain = open_on(&map);
    assert_int_equal(karst_terrain_move_brush(terrain, 1, (karst_vec3){0, 5, 0}, NULL), KARST_OK);
    save_and_close(terrain);
    assert_heights(&map, (const double[][2]){{-40, 0}, {0, 5}}, 2);
    brush = mesa(40, 9, 4);
    assert_heights(&map, (const double[][2]){{-40, 0}, {0, 5}, {40, 9}}, 3);
}

TEST(new_sculpting_shows_beside_the_players) {
    karst_terrain_desc map = level_map();
    karst_terrain *terrain = open_on(&map);
    dab(terrain, KARST_TOOL_RAISE, 5);
    dab(terrain, KARST_TOOL_DIG, -5);
    save_and_close(terrain);
    assert_int_equal(karst_terrain_create(&map, &terrain, NULL), KARST_OK);
    dab(terrain, KARST_TOOL_LOWER, 15); // In the same block as the player's.
    dab(terrain, KARST_TOOL_LOWER, 5);
    dab(terrain, KARST_TOOL_DIG, -12);
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    static uint8_t sculpt[1 << 16];
    map.sculpt = sculpt;
    map.sculpt_size = karst_sculpt_encode(terrain, sculpt, sizeof sculpt);
    karst_terrain_destroy(terrain);
    assert_heights(&map, (const double[][2]){{15, -1}, {-5, -3}, {-12, -3}, {5, 0}}, 4);
}

TEST(paint_finds_its_layer_by_name) {
    karst_terrain_desc map = level_map();
    map.layer_names = (const char *[]){"grass", "sand"};
    karst_terrain *terrain = open_on(&map);
    dab(terrain, KARST_TOOL_PAINT, 0);
    save_and_close(terrain);
    map.layer_names = (const char *[]){"grass", "snow", "sand"};
    map.layer_count = 3;
    terrain = open_on(&map);
    assert_int_equal(karst_layer_at(terrain, 0, 0), 2);
    save_and_close(terrain);
    map.layer_count = 2;
    terrain = open_on(&map);
    assert_int_equal(karst_layer_at(terrain, 0, 0), 0);
    karst_terrain_destroy(terrain);
}

TEST(a_save_that_drops_paint_keeps_the_old_file) {
    karst_terrain_desc map = level_map();
    karst_terrain *terrain = open_on(&map);
    dab(terrain, KARST_TOOL_PAINT, 0);
    save_and_close(terrain);
    map.layer_count = 3;
    save_and_close(open_on(&map));
    assert_false(file_exists(GAME ".1.bak"));
    map.layer_names = (const char *[]){"grass", "snow", "ice"};
    terrain = open_on(&map);
    save_game(terrain);
    dab(terrain, KARST_TOOL_DIG, 20);
    save_and_close(terrain);
    assert_false(file_exists(GAME ".2.bak"));
    map = level_map();
    karst_error error;
    assert_ok(karst_terrain_create(&map, &terrain, &error), &error);
    assert_ok(karst_save_open(terrain, GAME ".1.bak", KARST_SAVE_READ, &error), &error);
    assert_int_equal(karst_layer_at(terrain, 0, 0), 1);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(heights_ride_on_new_ground_and_digs_stay),
                                       scratch_test(a_players_version_of_a_brush_outlasts_the_authors_change),
                                       scratch_test(new_sculpting_shows_beside_the_players),
                                       scratch_test(paint_finds_its_layer_by_name),
                                       scratch_test(a_save_that_drops_paint_keeps_the_old_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
