/**
 * A sculpt file, a packet, records, a saved game and a bake of version 2, which every later release must open. Never
 * write them again. Each value follows by hand from played.terrain.json and the edits in freeze.c.
 */
#include "karst/files.h"
#include "karst/water.h"
#include "support/scratch.h"
#include "support/watched_host.h"

#define FROZEN KARST_SOURCE_DIR "/tests/compatibility/version2/played"

/** A ball's surface is found from voxels of 1 m. */
static const double VOXEL_ERROR = 0.25;

static karst_error error;
static watched_host watched;
static karst_document *document;
static karst_world *world;
static karst_terrain *terrain;

static void open_map(const char *path, bool streams) {
    watch_host(&watched);
    karst_load_options options = karst_load_options_default();
    karst_world_desc desc = karst_world_desc_default();
    options.host = desc.host = &watched.host;
    world = NULL;
    if (streams) {
        assert_ok(karst_world_load_with_document(path, &desc, &options, &world, &document, &error), &error);
        terrain = karst_world_get_terrain(world);
    } else {
        assert_ok(karst_document_load(path, &options, &document, &error), &error);
        assert_ok(karst_document_build(document, &terrain, &error), &error);
    }
}

static void load_tiles(void) {
    const karst_vec2 corner = {-160, -32}, opposite = {160, 32};
    assert_ok(world ? karst_world_wait_for_area(world, corner, opposite, &error) : KARST_OK, &error);
}

/** Nothing may have been resampled or left out, which would be a warning. */
static void close_map(void) {
    karst_world_close(world);
    karst_terrain_destroy(world ? NULL : terrain);
    karst_document_destroy(document);
    assert_ok(watched.warning_count > 0 ? KARST_INVALID : KARST_OK, watched.warnings);
}

/** Where a ray from a point first meets rock, straight up or down. */
static double surface_from(double x, double y, double z, double direction) {
    karst_hit hit;
    assert_true(karst_raycast(terrain, &(karst_ray){{x, y, z}, {0, direction, 0}, 99}, &hit));
    return hit.point.y;
}

static const char *layer_at(double x, double z) {
    return karst_layer_name(terrain, karst_layer_at(terrain, x, z));
}

static void assert_has_line(double z, double raised) {
    assert_near(karst_height_at(terrain, 0, z), 10 + raised, 1e-5);
    assert_string_equal(layer_at(10, z), "road");
    assert_string_equal(layer_at(15, z), "grass");
    assert_near(surface_from(20, 50, z, -1), 7, VOXEL_ERROR);
    assert_near(surface_from(30, 50, z, -1), 23, VOXEL_ERROR);
    assert_near(surface_from(30, 12, z, 1), 17, VOXEL_ERROR);
    assert_true(karst_height_at(terrain, 40, z) == 7.25 && karst_height_at(terrain, 41, z) == 10);
    assert_true(karst_hole_at(terrain, 50.5, z + 0.5) && !karst_hole_at(terrain, 51.5, z + 0.5));
    assert_string_equal(layer_at(60.5, z + 0.5), "mud");

    karst_scatter *scatter;
    karst_instance tree;
    assert_ok(karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, &error), &error);
    assert_int_equal(karst_scatter_query(scatter, 0, (karst_vec2){80, z - 8}, (karst_vec2){140, z + 8}, &tree, 1), 1);
    assert_true(tree.position.x == 100.5 && tree.position.y == 10 && tree.position.z == z);
    assert_true(tree.yaw == 30 && tree.scale == 1.5);
    // Between the two lines nothing was felled.
    assert_near(karst_scatter_visit(scatter, 0, (karst_vec2){80, -8}, (karst_vec2){140, 8}, NULL, NULL), 19, 9);
    karst_scatter_destroy(scatter);
}

static void assert_water(double x, double z, karst_water_kind kind, double level, double depth) {
    karst_water water;
    karst_water_at(terrain, x, z, &water);
    assert_int_equal(water.kind, kind);
    assert_near(water.level, level, 1e-3);
    assert_near(water.depth, depth, VOXEL_ERROR);
}

static void assert_has_document(void) {
    load_tiles();
    assert_water(-120, 0, KARST_WATER_LAKE, 9, 3);
    assert_water(-125, 24, KARST_WATER_RIVER, 9, 1);
    assert_string_equal(layer_at(-120, 0), "mud");
    assert_near(surface_from(-60, 0, 0, -1), -4, VOXEL_ERROR);
    assert_true(karst_solid_at(terrain, (karst_vec3){-40, 25.5, 0}));
}

static void assert_is_as_authored(void) {
    assert_has_document();
    assert_has_line(-16, 2.5);
    assert_true(karst_height_at(terrain, -80, 0) == 14 && karst_height_at(terrain, 0, 16) == 10);
    assert_true(karst_solid_at(terrain, (karst_vec3){-40, 30, 0}));
    assert_water(-109, 0, KARST_WATER_NONE, 0, 0);
}

static void assert_is_as_played(void) {
    assert_has_document();
    assert_has_line(-16, 3.5);
    assert_has_line(16, 2.5);
    assert_true(karst_height_at(terrain, -80, 0) == 10 && karst_height_at(terrain, -20, 0) == 13);
    assert_near(surface_from(-40, 30, 0, -1), 27, VOXEL_ERROR);
    assert_water(-109, 0, KARST_WATER_LAKE, 9, sqrt(3 * 3 - 1));
}

TEST(the_sculpt_file_opens) {
    for (int streams = 0; streams < 2; streams++) {
        open_map(FROZEN ".terrain.json", streams);
        assert_is_as_authored();
        close_map();
    }
}

TEST(the_bake_opens_and_takes_edits) {
    open_map(FROZEN ".world", true);
    assert_is_as_authored();
    // This runs the rules and the water that the index holds.
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = KARST_TOOL_LOWER;
    dab.position = (karst_vec3){-110, 10, 0};
    dab.radius = 4;
    dab.softness = 0;
    dab.strength = 2;
    assert_ok(karst_terrain_dab(terrain, &dab, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_water(-108, 0, KARST_WATER_LAKE, 9, 1);
    close_map();
}

TEST(the_packet_and_the_records_apply) {
    for (int i = 0; i < 4; i++) {
        size_t size;
        const char *bytes = read_file(i / 2 ? FROZEN ".records" : FROZEN ".edits", &size);
        open_map(FROZEN ".terrain.json", i % 2);
        assert_ok(karst_terrain_decode_edits(terrain, bytes, size, &error), &error);
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        assert_is_as_played();
        close_map();
    }
}

/** The first session saves a value, which the second, that streams, must find with all the rest. */
TEST(the_saved_game_opens_and_goes_on) {
    size_t size;
    const char *bytes = read_file(FROZEN ".save", &size);
    write_file("game.save", bytes, size);
    for (int session = 0; session < 2; session++) {
        char name[4] = "";
        open_map(FROZEN ".terrain.json", session);
        assert_ok(karst_save_open(terrain, "game.save", KARST_SAVE_WRITE, &error), &error);
        assert_is_as_played();
        assert_ok(karst_save_get_value(terrain, "player", name, sizeof name, NULL, &error), &error);
        assert_string_equal(name, session == 0 ? "Ada" : "Bea");
        assert_ok(karst_save_set_value(terrain, "player", "Bea", 4, &error), &error);
        assert_ok(karst_save_write(terrain, &error), &error);
        close_map();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_sculpt_file_opens), scratch_test(the_bake_opens_and_takes_edits),
        scratch_test(the_packet_and_the_records_apply), scratch_test(the_saved_game_opens_and_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
