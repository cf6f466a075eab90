/** A mosaic that is wider than a terrain in memory may be, from its tiles to a world. */
#include "geo/support/importing.h"
#include "karst/bake.h"

enum { TILE_WIDTH = 20, TALL = 8300 };

static double slope(int column, int row) {
    return 100 + column * 0.5 + row * 0.125;
}

/** The void crosses a border between the bands that are written. */
static double north_tile(int column, int row) {
    return column > 5 && column < 12 && row > 370 && row < 400 ? -1234 : slope(column, row);
}

static double south_tile(int column, int row) {
    return slope(column, TALL + row);
}

TEST(a_large_mosaic_is_imported_in_bands_and_baked) {
    write_ascii_grid("north.asc", TILE_WIDTH, TALL, 0, 10 * TALL, 10, north_tile);
    write_ascii_grid("south.asc", TILE_WIDTH, TALL, 0, 0, 10, south_tile);
    REFUSE("16385 a side with --nodata hole", INPUTS("north.asc", "south.asc"), .holes = true);
    karst_import_desc desc = {sizeof desc, INPUTS("north.asc", "south.asc"), .output = "land.terrain.json",
                              .height_offset = 7, .has_height_offset = true};
    karst_import_result result = karst_import_result_default();
    karst_error error;
    assert_ok(karst_import_terrain(&desc, &result, &error), &error);
    assert_true(result.samples_x == TILE_WIDTH && result.samples_z == 2 * TALL && result.missing_count == 6 * 29);
    assert_true(result.heights.low == 107 && result.heights.high == slope(TILE_WIDTH - 1, 2 * TALL - 1) + 7);

    const karst_bake_desc bake = {sizeof bake, "land.terrain.json", "world"};
    karst_world *world = NULL;
    assert_ok(karst_bake(&bake, NULL, &error), &error);
    assert_ok(karst_world_load("world", NULL, &world, &error), &error);
    assert_ok(karst_world_wait_for_area(world, (karst_vec2){-1e9, -1e9}, (karst_vec2){1e9, 1e9}, &error), &error);
    assert_true(karst_terrain_get_info(karst_world_get_terrain(world))->spacing_z == 10);
    for (int row = 0; row < 2 * TALL; row++) {
        float heights[TILE_WIDTH];
        karst_read_heights(karst_world_get_terrain(world), (karst_region){0, 2 * TALL - 1 - row, TILE_WIDTH, 1}, 1,
                           heights);
        for (int column = 0; column < TILE_WIDTH; column++) {
            assert_near(heights[column], slope(column, row) + 7, north_tile(column, row) < 0 ? 0.01 : 0);
        }
    }
    karst_world_close(world);
}

/** Ridges of 45 degrees, one sample wide, which an overview would average away. */
static double ridges(int column, int row) {
    return 100 + row % 2 * 10 + column * 0.01;
}

TEST(its_rules_are_fitted_to_the_slopes_at_full_detail) {
    write_ascii_grid("ridges.asc", 4, 2 * TALL, 0, 0, 10, ridges);
    const karst_import_desc desc = {sizeof desc, INPUTS("ridges.asc"), .output = "land.terrain.json"};
    karst_error error;
    assert_ok(karst_import_terrain(&desc, NULL, &error), &error);
    assert_contains(read_file("land.terrain.json", NULL), "\"rock\", \"slope\": [42, null]");
}

int main(void) {
    const struct CMUnitTest tests[] = {import_test(a_large_mosaic_is_imported_in_bands_and_baked),
                                       import_test(its_rules_are_fitted_to_the_slopes_at_full_detail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
