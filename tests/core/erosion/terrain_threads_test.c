/** Gradient noise, erosion and the rules that read it, together in a terrain. */
#include "core/erosion/simulate.h"
#include "support/testing.h"

enum { COLUMNS = 301, ROWS = 180, SAMPLES = COLUMNS * ROWS };
enum { DRY, WET, SILT };

typedef struct eroded_scene {
    karst_noise_desc noise;
    karst_erosion_desc erosion;
    karst_rule_desc rules[2];
    karst_terrain_desc desc;
} eroded_scene;

static void set_scene(eroded_scene *made) {
    *made = (eroded_scene){karst_noise_desc_default(),
                           karst_erosion_desc_default(),
                           {karst_rule_desc_default(), karst_rule_desc_default()},
                           karst_terrain_desc_default()};
    made->noise.type = KARST_NOISE_GRADIENT;
    made->noise.warp = 20;
    made->noise.island.radius = 400;
    made->noise.canyons = (karst_canyons){10, 100, 500};
    made->noise.dunes.height = 2;
    made->erosion.strata = 15;
    made->rules[0].layer = WET;
    made->rules[0].flow = (karst_band){0.5, INFINITY, 0};
    made->rules[1].layer = SILT;
    made->rules[1].sediment = (karst_band){0.5, INFINITY, 0};
    made->desc.samples_x = COLUMNS;
    made->desc.samples_z = ROWS;
    made->desc.depth = 320;
    made->desc.noise = &made->noise;
    made->desc.erosion = &made->erosion;
    made->desc.layer_count = 3;
    made->desc.rules = made->rules;
    made->desc.rule_count = 2;
}

static int corner_sum(const uint8_t *map, int i) {
    return map[i] + map[i + 1] + map[i + COLUMNS] + map[i + COLUMNS + 1];
}

/** The bits are the same for every compiler and machine. New ones need a new version, or caches would go stale. */
static void assert_known_bits(const float *heights) {
    uint32_t hash = 0x811C9DC5U;
    for (size_t i = 0; i < SAMPLES * sizeof *heights; i++) {
        hash = (hash ^ ((const uint8_t *)heights)[i]) * 0x01000193U;
    }
    assert_int_equal(KARST_EROSION_VERSION, 5);
    assert_int_equal(hash, 0x84A8FF68U);
}

TEST(any_threads_and_kernels_give_the_ground_and_paint_of_the_plain_calls) {
    static float expected[SAMPLES], heights[SAMPLES];
    static uint8_t flow[SAMPLES], sediment[SAMPLES], paint[SAMPLES * 4];
    const karst_grid grid = {COLUMNS, ROWS, 512, 320};
    const karst_region whole = {0, 0, COLUMNS, ROWS};
    eroded_scene land;
    set_scene(&land);
    karst_error error;
    karst_host host = karst_host_default();
    host.thread_count = 1;
    host.baseline_kernels = true;
    assert_ok(karst_noise_heights(&land.noise, grid, whole, &host, expected, &error), &error);
    assert_ok(karst_erode(&land.erosion, grid, &host, expected, flow, sediment, &error), &error);

    karst_terrain *terrain;
    host.thread_count = 3;
    host.baseline_kernels = false;
    land.desc.host = &host;
    assert_ok(karst_terrain_create(&land.desc, &terrain, &error), &error);
    karst_read_heights(terrain, whole, 1, heights);
    karst_read_control(terrain, whole, 1, 0, paint);
    karst_terrain_destroy(terrain);
    assert_memory_equal(heights, expected, sizeof heights);
    assert_known_bits(heights);
    int wet = 0, silted = 0;
    for (int i = 0; i < SAMPLES - COLUMNS; i++) {
        if (i % COLUMNS < COLUMNS - 1) {
            assert_int_equal(paint[4 * i + WET] > 0, corner_sum(flow, i) >= 510);
            assert_int_equal(paint[4 * i + SILT] > 0, corner_sum(sediment, i) >= 510);
            wet += paint[4 * i + WET] > 0;
            silted += paint[4 * i + SILT] > 0;
        }
    }
    assert_in_range(wet, SAMPLES / 100, SAMPLES / 2);
    assert_in_range(silted, SAMPLES / 100, SAMPLES / 2);
}

TEST(a_rule_about_flow_needs_erosion) {
    eroded_scene land;
    set_scene(&land);
    land.desc.erosion = NULL;
    karst_terrain *terrain;
    karst_error error;
    assert_int_equal(karst_terrain_create(&land.desc, &terrain, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0751");
    assert_string_equal(error.pointer, "/splatRules/0/flow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_threads_and_kernels_give_the_ground_and_paint_of_the_plain_calls),
        cmocka_unit_test(a_rule_about_flow_needs_erosion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
