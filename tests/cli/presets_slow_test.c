#include "cli/support/run.h"
#include "karst/files.h"
#include "karst/presets.h"

/** Up to 2,049 samples a side of a terrain of any size. */
static karst_terrain *load_overview(const char *path) {
    karst_world *world;
    karst_error error;
    assert_ok(karst_world_load(path, NULL, &world, &error), &error);
    const karst_terrain_info *info = karst_terrain_get_info(karst_world_get_terrain(world));
    const karst_region cells = {0, 0, info->samples_x - 1, info->samples_z - 1};
    int32_t level = 0;
    while (cells.width >> level > 2048) {
        level++;
    }
    karst_terrain *overview;
    assert_ok(karst_terrain_extract_level(karst_world_get_terrain(world), cells, level, &overview, &error), &error);
    karst_world_close(world);
    return overview;
}

/** Every layer shows somewhere, and none of the presets is flat. */
static void assert_varied(const char *path) {
    karst_terrain *terrain = load_overview(path);
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    assert_true(info->heights.high - info->heights.low > info->width / 50);
    int leads[KARST_MAX_LAYERS] = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        const karst_region texel = {random_int(&seed, 0, info->texels_x - 1), random_int(&seed, 0, info->texels_z - 1),
                                    1, 1};
        uint8_t layers[4], weights[4];
        karst_read_blend(terrain, texel, 1, layers, weights);
        leads[layers[0]]++;
    }
    for (uint32_t layer = 0; layer < info->layer_count; layer++) {
        require(leads[layer] > 20, "%s hardly shows its %s", path, karst_layer_name(terrain, layer));
    }
    karst_terrain_destroy(terrain);
}

TEST(every_preset_loads_with_its_textures_and_no_warning) {
    assert_succeeds(run_karst("new", "game"));
    assert_true(file_exists("game/assets/terrain/island.terrain.json"));
    for (uint32_t i = 0; karst_preset_name(i); i++) {
        const char *path = text_of(KARST_PRESET_PATH, "game", karst_preset_name(i));
        if (i > 0) {
            assert_succeeds(run_karst("new", "game", "--preset", karst_preset_name(i)));
        }
        const run_result info = assert_succeeds(run_karst("info", path, "--json"));
        assert_string_equal(info.errors, "");
        assert_true(strtod(strstr(info.output, "\"spacing\":[") + strlen("\"spacing\":["), NULL) <=
                    (i == 0 ? 0.75 : 1));
        assert_varied(path);
    }
    // A small map of the largest takes a level whose tiles are few, though each is very wide.
    assert_succeeds(
        run_karst("export", text_of(KARST_PRESET_PATH, "game", "alps"), "-o", "a.png", "--resolution", "513x513"));
}

/** How steep a terrain is, and how far it bends over 40, 160 and 640 m, in the 16 km around its middle. */
static void measure_character(const char *path, double character[4]) {
    karst_terrain *terrain = load_overview(path);
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&seed, -8000, 8000), z = random_between(&seed, -8000, 8000);
        const double here = karst_height_at(terrain, x, z);
        character[0] += fabs(karst_height_at(terrain, x + 40, z) - here);
        for (int k = 1, reach = 40; k < 4; k++, reach *= 4) {
            character[k] +=
                fabs(karst_height_at(terrain, x - reach, z) + karst_height_at(terrain, x + reach, z) - 2 * here);
        }
    }
    karst_terrain_destroy(terrain);
}

TEST(the_alps_are_as_steep_and_as_rough_as_the_pyrenees) {
    double real[4] = {0}, made[4] = {0};
    measure_character(test_data("scenes/pyrenees.terrain.json"), real);
    measure_character(KARST_SOURCE_DIR "/src/files/preset/alps.terrain.json", made);
    for (int k = 0; k < 4; k++) {
        assert_near(made[k] / real[k], 1, 0.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_preset_loads_with_its_textures_and_no_warning),
        scratch_test(the_alps_are_as_steep_and_as_rough_as_the_pyrenees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
