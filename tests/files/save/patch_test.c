/** What docs/edits.md promises of a saved game whose map is patched. */
#include "files/support/games.h"
#include "karst/caves.h"
#include "karst/scatter.h"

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

static karst_brush_desc painted_mesa(double x, uint32_t layer) {
    karst_brush_desc brush = mesa(x, 5, 4);
    brush.paint.layer = layer;
    brush.paint.strength = 1;
    return brush;
}

TEST(brushes_find_their_layers_by_name) {
    karst_brush_desc authors = painted_mesa(-40, 1);
    karst_terrain_desc map = level_map();
    map.layer_names = (const char *[]){"grass", "sand"};
    map.brushes = &authors;
    map.brush_count = 1;
    karst_terrain *terrain = open_on(&map);
    const karst_brush_desc players = painted_mesa(40, 1);
    assert_int_equal(karst_terrain_add_brush(terrain, &players, NULL, NULL), KARST_OK);
    assert_int_equal(karst_terrain_remove_brush(terrain, 1, NULL), KARST_OK);
    save_and_close(terrain);

    map.layer_names = (const char *[]){"grass", "snow", "sand"};
    map.layer_count = 3;
    authors.paint.layer = 2;
    terrain = open_on(&map);
    assert_int_equal(karst_layer_at(terrain, 40, 0), 2);
    assert_near(karst_height_at(terrain, -40, 0), 0, 0);
    save_and_close(terrain);

    // Without its layer, the brush still shapes the ground.
    map.layer_count = 2;
    map.brush_count = 0;
    terrain = open_on(&map);
    assert_int_equal(karst_layer_at(terrain, 40, 0), 0);
    assert_near(karst_height_at(terrain, 40, 0), 5, 0);
    save_and_close(terrain);
    assert_true(file_exists(GAME ".1.bak"));
}

/** Gives the map a sculpt file with a pit at -40 and at -20, a tunnel under 0, a mound at 20, and paint at 40. */
static void sculpt_map(karst_terrain_desc *map) {
    static uint8_t sculpt[1 << 17];
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_create(map, &terrain, NULL), KARST_OK);
    dab(terrain, KARST_TOOL_DIG, -40);
    dab(terrain, KARST_TOOL_DIG, -20);
    karst_dab_desc tunnel = karst_dab_desc_default();
    tunnel.tool = KARST_TOOL_DIG;
    tunnel.radius = 2;
    for (int z = -14; z <= 14; z++) {
        tunnel.position = (karst_vec3){0, -12, z};
        assert_int_equal(karst_terrain_dab(terrain, &tunnel, NULL), KARST_OK);
    }
    dab(terrain, KARST_TOOL_RAISE, 20);
    dab(terrain, KARST_TOOL_PAINT, 40);
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    map->sculpt = sculpt;
    map->sculpt_size = karst_sculpt_encode(terrain, sculpt, sizeof sculpt);
    assert_in_range(map->sculpt_size, 1, sizeof sculpt);
    karst_terrain_destroy(terrain);
}

TEST(a_game_outlasts_a_finer_grid) {
    karst_terrain_desc map = level_map();
    sculpt_map(&map);
    karst_terrain *terrain = open_on(&map);
    karst_dab_desc eraser = karst_dab_desc_default();
    eraser.tool = KARST_TOOL_ERASE;
    eraser.softness = 0;
    for (int x = -20; x <= 40; x += 60) {
        eraser.position.x = x;
        assert_int_equal(karst_terrain_dab(terrain, &eraser, NULL), KARST_OK);
    }
    dab(terrain, KARST_TOOL_DIG, 0);
    dab(terrain, KARST_TOOL_RAISE, 20);
    dab(terrain, KARST_TOOL_PAINT, 55);
    const karst_brush_desc players = mesa(-56, 5, 2);
    assert_int_equal(karst_terrain_add_brush(terrain, &players, NULL, NULL), KARST_OK);
    save_and_close(terrain);

    karst_detail_desc detail = karst_detail_desc_default();
    detail.spacing = 0.5;
    detail.strength = 0;
    map.detail = &detail;
    assert_heights(&map, (const double[][2]){{-56, 5}, {-40, -3}, {-20, 0}, {0, -3}, {20, 2}}, 5);
    terrain = open_on(&map);
    assert_int_equal(karst_terrain_get_info(terrain)->samples_x, 257);
    assert_int_equal(karst_layer_at(terrain, 40, 0), 0);
    assert_int_equal(karst_layer_at(terrain, 55, 0), 1);
    assert_true(karst_line_of_sight(terrain, (karst_vec3){0, -12, -14}, (karst_vec3){0, -12, 14}));
    karst_terrain_destroy(terrain);
    assert_true(file_exists(GAME ".1.bak") && !file_exists(GAME ".2.bak"));
}

TEST(felled_and_restored_trees_outlast_another_grid) {
    karst_terrain_desc map = level_map();
    karst_scatter_entry pines = karst_scatter_entry_default();
    pines.density = 0.01;
    karst_scatter_desc wood = karst_scatter_desc_default();
    wood.entries = &pines;
    wood.entry_count = 1;
    karst_terrain *terrain;
    karst_scatter *scatter;
    karst_instance trees[3];
    assert_int_equal(karst_terrain_create(&map, &terrain, NULL), KARST_OK);
    assert_int_equal(karst_scatter_create(terrain, &wood, &scatter, NULL), KARST_OK);
    assert_true(karst_scatter_query(scatter, 0, (karst_vec2){0, 0}, (karst_vec2){30, 30}, trees, 3) >= 3);
    // The author fells the first two, and a player restores the second and fells the third.
    assert_int_equal(karst_scatter_remove(scatter, terrain, NULL, 0, trees[0].id, NULL), KARST_OK);
    assert_int_equal(karst_scatter_remove(scatter, terrain, NULL, 0, trees[1].id, NULL), KARST_OK);
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    uint8_t sculpt[1024];
    map.sculpt = sculpt;
    map.sculpt_size = karst_sculpt_encode(terrain, sculpt, sizeof sculpt);
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
    terrain = open_on(&map);
    assert_int_equal(karst_scatter_create(terrain, &wood, &scatter, NULL), KARST_OK);
    assert_int_equal(karst_scatter_restore(scatter, terrain, NULL, 0, trees[1].id, NULL), KARST_OK);
    assert_int_equal(karst_scatter_remove(scatter, terrain, NULL, 0, trees[2].id, NULL), KARST_OK);
    karst_scatter_destroy(scatter);
    save_and_close(terrain);

    map.samples_x = map.samples_z = 41;
    terrain = open_on(&map);
    assert_int_equal(karst_scatter_create(terrain, &wood, &scatter, NULL), KARST_OK);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(karst_scatter_find_instance(scatter, 0, trees[i].id, NULL), i == 1);
    }
    karst_scatter_destroy(scatter);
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
                                       scratch_test(brushes_find_their_layers_by_name),
                                       scratch_test(a_game_outlasts_a_finer_grid),
                                       scratch_test(felled_and_restored_trees_outlast_another_grid),
                                       scratch_test(a_save_that_drops_paint_keeps_the_old_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
