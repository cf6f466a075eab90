/** Worlds of format version 1, which every later version must open. Never bake them again. */
#include "files/support/worlds.h"

#define FROZEN KARST_SOURCE_DIR "/tests/files/data/version1_world"
#define FROZEN_LOSSLESS KARST_SOURCE_DIR "/tests/files/data/version1_lossless_world"

TEST(the_first_format_still_opens) {
    karst_world *world = open_world(FROZEN, 16 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    assert_true(info->samples_x == 261 && info->samples_z == 9 && info->width == 520 && info->hole_count == 4);
    assert_true(karst_world_get_info(world)->precision == 1.0 / 128);
    load_everything(world);
    assert_int_equal(world_host.warning_count, 0);

    // As a separate reader, written from the layouts in src/core/tile/format, finds them.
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

static uint64_t count_between(const karst_scatter *scatter, double west, double east) {
    return karst_scatter_visit(scatter, 0, (karst_vec2){west, -4}, (karst_vec2){east, 4}, NULL, NULL);
}

/** What the first lacks. All values follow from version1_lossless_world.terrain.json. */
TEST(so_do_its_floats_many_layers_files_paths_and_stamps) {
    karst_world *world = open_world(FROZEN_LOSSLESS, 16 * MIB);
    const karst_terrain *terrain = karst_world_get_terrain(world);
    assert_true(karst_world_get_info(world)->precision == 0);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 17; column++) {
            assert_true(karst_height_at(terrain, 4 * column - 32, 4 * row - 4) == (float)((column - 7 * row) / 10.0));
        }
    }
    assert_string_equal(karst_layer_name(terrain, karst_layer_at(terrain, -20, 0)), "i");
    assert_string_equal(karst_layer_name(terrain, karst_layer_at(terrain, 0, 0)), "b");

    karst_document *document = NULL;
    karst_scatter *scatter = NULL;
    karst_error error;
    assert_ok(karst_world_load_document(world, FROZEN_LOSSLESS, NULL, &document, &error), &error);
    assert_int_equal(karst_document_get_info(document)->material->layers->albedo->width, 2);
    assert_ok(karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, &error), &error);
    assert_near(count_between(scatter, -10, 10), 160, 16);
    assert_int_equal(count_between(scatter, -25, -15), 0);
    assert_int_equal(count_between(scatter, 15, 25), 0);
    karst_scatter_destroy(scatter);
    karst_document_destroy(document);
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_first_format_still_opens),
                                       scratch_test(so_do_its_floats_many_layers_files_paths_and_stamps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
