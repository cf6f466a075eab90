/**
 * Writes the files that frozen_formats_test.c opens, beside a played.terrain.json in the working folder. For a new
 * version of a format, copy that document to a new folder, run build/tests/freeze there, and add the folder to the
 * test.
 */
#include "karst/bake.h"
#include "karst/files.h"
#include "support/scratch.h"

#define MAP "played.terrain.json"

static karst_error error;

static void dab(karst_terrain *terrain, karst_tool tool, karst_vec3 position, double strength) {
    karst_dab_desc desc = karst_dab_desc_default();
    desc.tool = tool;
    desc.position = position;
    desc.radius = 3;
    desc.softness = 0;
    desc.strength = strength;
    desc.layer = 1;
    assert_ok(karst_terrain_dab(terrain, &desc, &error), &error);
}

/** An edit of each kind, 10 m apart along a line from west to east. */
static void sculpt_line(karst_terrain *terrain, const karst_scatter *scatter, double z) {
    const int32_t row = (int32_t)z + 32;
    dab(terrain, KARST_TOOL_RAISE, (karst_vec3){0, 10, z}, 2.5);
    dab(terrain, KARST_TOOL_PAINT, (karst_vec3){10, 10, z}, 1);
    dab(terrain, KARST_TOOL_DIG, (karst_vec3){20, 10, z}, 1);
    dab(terrain, KARST_TOOL_BUILD, (karst_vec3){30, 20, z}, 1);
    assert_ok(karst_terrain_set_heights(terrain, (karst_region){200, row, 1, 1}, &(float){7.25F}, &error), &error);
    assert_ok(karst_terrain_set_holes(terrain, (karst_region){210, row, 1, 1}, &(uint8_t){1}, &error), &error);
    assert_ok(karst_terrain_set_weights(terrain, 2, (karst_region){220, row, 1, 1}, &(uint8_t){255}, &error), &error);

    karst_instance trees[64];
    const uint64_t count =
        karst_scatter_query(scatter, 0, (karst_vec2){80, z - 8}, (karst_vec2){140, z + 8}, trees, 64);
    assert_in_range(count, 5, 64);
    for (uint64_t i = 0; i < count; i++) {
        assert_ok(karst_scatter_remove(scatter, terrain, NULL, 0, trees[i].id, &error), &error);
    }
    karst_instance_desc planted = karst_instance_desc_default();
    planted.position = (karst_vec3){100.5, 0, z};
    planted.yaw = 30;
    planted.scale = 1.5;
    assert_ok(karst_scatter_place(scatter, terrain, NULL, 0, &planted, NULL, &error), &error);
}

/** What only a game can do: it changes the author's sculpting and brushes, and digs into the volume and the lake. */
static void play(karst_terrain *terrain) {
    karst_brush_desc pad = karst_brush_desc_default();
    pad.mode = KARST_BRUSH_SET;
    pad.position = (karst_vec3){-20, 13, 0};
    pad.inner_radius = 3;
    pad.outer_radius = 1;
    assert_ok(karst_terrain_set_brush(terrain, 100, &pad, &error), &error);
    assert_ok(karst_terrain_remove_brush(terrain, 4, &error), &error);
    dab(terrain, KARST_TOOL_RAISE, (karst_vec3){0, 10, -16}, 1);
    dab(terrain, KARST_TOOL_DIG, (karst_vec3){-40, 30, 0}, 1);
    dab(terrain, KARST_TOOL_DIG, (karst_vec3){-110, 9, 0}, 1);
}

static void write_encoded(const char *path, size_t (*encode)(const karst_terrain *, void *, size_t),
                          const karst_terrain *terrain) {
    static uint8_t bytes[1 << 16];
    const size_t size = encode(terrain, bytes, sizeof bytes);
    assert_in_range(size, 1, sizeof bytes);
    assert_ok(karst_file_write(path, bytes, size, NULL, &error), &error);
}

/** The author sculpts the south, and then a player the north. */
static void run_session(bool is_author) {
    karst_document *document;
    karst_terrain *terrain;
    karst_scatter *scatter;
    assert_ok(karst_document_load(MAP, NULL, &document, &error), &error);
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    assert_ok(karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, &error), &error);
    sculpt_line(terrain, scatter, is_author ? -16 : 16);
    if (is_author) {
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        write_encoded("played.terrain.sculpt", karst_sculpt_encode, terrain);
    } else {
        play(terrain);
        write_encoded("played.edits", karst_terrain_encode_edits, terrain);
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        write_encoded("played.records", karst_terrain_encode_state, terrain);
        assert_ok(karst_save_open(terrain, "played.save", KARST_SAVE_WRITE, &error), &error);
        assert_ok(karst_save_set_value(terrain, "player", "Ada", 4, &error), &error);
        assert_ok(karst_save_write(terrain, &error), &error);
    }
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
}

TEST(the_files_are_written) {
    require(!file_exists("played.terrain.sculpt"), "the files here are frozen already");
    run_session(true);
    run_session(false);
    karst_bake_desc bake = karst_bake_desc_default();
    bake.document = MAP;
    bake.folder = "played.world";
    assert_ok(karst_bake(&bake, NULL, &error), &error);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_files_are_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
