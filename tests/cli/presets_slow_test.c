#include "cli/support/run.h"
#include "karst/files.h"
#include "karst/presets.h"

/** Every layer shows somewhere, and none of the presets is flat. */
static void assert_varied(const char *path) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_load(path, NULL, &terrain, &error), &error);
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
        assert_string_equal(assert_succeeds(run_karst("info", path)).errors, "");
        assert_varied(path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_preset_loads_with_its_textures_and_no_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
