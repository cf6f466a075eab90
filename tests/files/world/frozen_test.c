/** A world of format version 1, which every later version must open. Never bake it again. */
#include "files/support/worlds.h"

#define FROZEN KARST_SOURCE_DIR "/tests/files/data/version1_world"

TEST(the_first_format_still_opens) {
    karst_world *world = open_world(FROZEN, 16 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    assert_true(info->samples_x == 261 && info->samples_z == 9 && info->width == 520 && info->hole_count == 4);
    assert_true(karst_world_get_info(world)->precision == 1.0 / 128);
    load_everything(world);
    assert_int_equal(world_host.warning_count, 0);

    // As a separate reader, written from docs/world-format.md, finds them.
    assert_true(karst_height_at(terrain, -260, -8) == 29.859375);
    assert_true(karst_height_at(terrain, 140, 8) == 20.921875);
    // The rest follows from the brushes of version1_world.terrain.json.
    assert_true(karst_height_at(terrain, 260, 8) == 20);
    assert_near(karst_height_at(terrain, 252, 0), 16, 0.01);
    assert_near(karst_height_at(terrain, 0, 0), 80, 0.01);
    assert_true(karst_hole_at(terrain, -100, 0));
    assert_string_equal(karst_layer_name(terrain, karst_layer_at(terrain, 243, 6)), "road");
    assert_string_equal(karst_layer_name(terrain, karst_layer_at(terrain, 200, 6)), "grass");

    karst_document *document = NULL;
    karst_scatter *scatter = NULL;
    karst_error error;
    assert_ok(karst_world_load_document(world, FROZEN, NULL, &document, &error), &error);
    assert_true(karst_document_get_info(document)->material->layers->color[1] == 0.5);
    assert_ok(karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, &error), &error);
    assert_near(karst_scatter_visit(scatter, 0, (karst_vec2){20, -8}, (karst_vec2){220, 8}, NULL, NULL), 160, 16);
    assert_int_equal(karst_scatter_visit(scatter, 0, (karst_vec2){240, -8}, (karst_vec2){260, 8}, NULL, NULL), 0);
    karst_scatter_destroy(scatter);
    karst_document_destroy(document);
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_first_format_still_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
