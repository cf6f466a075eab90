/** Documents that are valid, but cannot be what their authors meant. */
#include "files/support/documents.h"

/** The only warning, or "" when there is none. */
static const char *warning_of(const char *members) {
    karst_document_destroy(
        load_document(text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 2, %s}", members)));
    assert_in_range(document_host.warning_count, 0, 1);
    return document_host.warning_count ? warning_text(0) : "";
}

static const char *road_warning(const char *georeference, const char *path) {
    return warning_of(text_of("\"size\": {\"width\": 5000, \"depth\": 5000}, \"resolution\": 1025, %s"
                              "\"brushes\": [{\"mode\": \"set\", \"innerRadius\": 4, \"follow\": {}, \"path\": %s}]",
                              georeference, path));
}

TEST(a_path_in_map_coordinates_is_named_as_such) {
    const char *degrees = "\"georeference\": {\"west\": 8, \"south\": 46.5, \"east\": 8.05, \"north\": 46.54},";
    const char *const paths[] = {"[[8.01, 46.51], [8.03, 46.52]]", "[[46.51, 8.01], [46.52, 8.03]]",
                                 "[[8.01, 46.51, 900], [8.03, 46.52, 1100]]"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const char *warning = road_warning(degrees, paths[i]);
        assert_contains(warning, "/brushes/0: the path seems to be in degrees of longitude and latitude");
        assert_contains(warning, "X -1500.0, Z -1250.0 (KST-0710)");
    }
    assert_contains(road_warning("", paths[0]), "degrees of longitude and latitude");
    const char *utm = "\"georeference\": {\"west\": 4e5, \"south\": 4e6, \"east\": 405000, \"north\": 4005000},";
    assert_contains(road_warning(utm, "[[401000, 4002000], [404000, 4003000]]"), "X -1500.0, Z -500.0");
    const char *local = "\"georeference\": {\"west\": 0, \"south\": 0, \"east\": 5000, \"north\": 5000},";
    const char *const places[] = {"", degrees, utm, local};
    for (size_t i = 0; i < COUNT(places); i++) {
        assert_string_equal(road_warning(places[i], "[[0, 0], [60, 60]]"), "");
    }
}

/** Returns the share of the centre line that is painted more than half. */
static double painted_share(const char *text) {
    karst_terrain *terrain = load_terrain(text);
    int painted = 0;
    for (int x = -150; x < 150; x++) {
        float weights[2];
        karst_weights_at(terrain, x, x * 0.37, weights);
        painted += weights[1] > 0.5;
    }
    karst_terrain_destroy(terrain);
    return painted / 300.0;
}

TEST(a_road_on_a_coarse_grid_is_told_a_spacing_that_holds_it) {
    const char *road =
        "\"size\": {\"width\": 480, \"depth\": 480}, \"layers\": [{\"name\": \"a\"}, {\"name\": \"road\"}],"
        "\"brushes\": [{\"mode\": \"set\", \"path\": [[-200, -74], [200, 74]], \"follow\": {},"
        " \"innerRadius\": 3.5, \"outerRadius\": 8, \"paint\": {\"layer\": \"road\", \"outerRadius\": 1}}]";
    const char *warning = warning_of(text_of("\"resolution\": 17, %s", road));
    assert_contains(warning, "8 m wide, but samples are 30 m apart");
    assert_contains(warning, "set \"detail\": {\"spacing\": 4} (KST-0711)");
    assert_true(painted_share(text_of("{\"format\": \"karst.terrain\", \"resolution\": 17, %s}", road)) < 0.3);
    assert_near(painted_share(text_of(
                    "{\"format\": \"karst.terrain\", \"resolution\": 17, \"detail\": {\"spacing\": 4}, %s}", road)),
                1, 0);
    assert_int_equal(document_host.warning_count, 0);
    assert_contains(warning_of("\"resolution\": 17, \"brushes\": [{\"mode\": \"hole\", \"innerRadius\": 2}]"),
                    "KST-0711");
}

TEST(floats_from_0_to_1_are_told_the_key_that_scales_them) {
    write_file("unit.r32", (const float[]){0.25F, 0.5F, 0.75F, 1}, 16);
    write_file("metres.r32", (const float[]){0.25F, 0.5F, 0.75F, 1.5F}, 16);
    write_file("flat.r32", (const float[]){0, 0, 0, 0}, 16);
    const char *start = "\"resolution\": 2, \"size\": {\"height\": 300}, \"heightmap\": {\"offset\": 7, \"source\":";
    assert_contains(warning_of(text_of("%s \"unit.r32\"}", start)), "add \"scale\": 300 beside");
    assert_string_equal(warning_of(text_of("%s \"unit.r32\", \"scale\": 1}", start)), "");
    assert_string_equal(warning_of(text_of("%s \"metres.r32\"}", start)), "");
    assert_string_equal(warning_of(text_of("%s \"flat.r32\"}", start)), "");
    karst_terrain *terrain =
        load_terrain(text_of("{\"format\": \"karst.terrain\", %s \"unit.r32\", \"scale\": 300}}", start));
    assert_near(karst_terrain_get_info(terrain)->heights.low, 82, 0);
    assert_near(karst_terrain_get_info(terrain)->heights.high, 307, 0);
    karst_terrain_destroy(terrain);
}

TEST(a_stamp_of_floats_from_0_to_1_is_told_to_give_its_height) {
    write_file("unit.r32", (const float[]){0.25F, 0.5F, 0.75F, 1}, 16);
    const char *start = "\"resolution\": 9, \"brushes\": [{\"mode\": \"stamp\", \"halfSize\": [99, 99],"
                        " \"stamp\": {\"source\": \"unit.r32\"";
    assert_contains(warning_of(text_of("%s}}]", start)), "0.75 m of relief; give each stamp of it a \"height\"");
    assert_string_equal(warning_of(text_of("%s, \"height\": 1}}]", start)), "");
}

TEST(big_endian_heights_are_named_and_little_endian_ones_never_are) {
    uint64_t seed = 7;
    for (int round = 0; round < 40; round++) {
        // Hills of any height, some of them from 8 bits and some with grain.
        const double relief = round % 4 == 0 ? 30000 : random_between(&seed, 1, 30000),
                     grain = round % 3 * relief / 100;
        uint16_t levels[64 * 64], swapped[64 * 64];
        for (int i = 0; i < 64 * 64; i++) {
            const int x = i % 64, z = i / 64;
            levels[i] =
                (uint16_t)(relief * (1 + sin(x / 19.0 + round) * cos(z / 13.0)) + random_between(&seed, 0, 1) * grain);
            levels[i] &= round % 4 == 1 ? 0xFF00 : 0xFFFF;
            swapped[i] = (uint16_t)(levels[i] << 8 | levels[i] >> 8);
        }
        const char *members = "\"resolution\": 64, \"heightmap\": {\"source\": \"a.raw\"}";
        write_file("a.raw", levels, sizeof levels);
        assert_string_equal(warning_of(members), "");
        if (round % 4 == 0) {
            write_file("a.raw", swapped, sizeof swapped);
            assert_contains(warning_of(members), "--byte-order big (KST-0103)");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_path_in_map_coordinates_is_named_as_such),
        scratch_test(a_road_on_a_coarse_grid_is_told_a_spacing_that_holds_it),
        scratch_test(floats_from_0_to_1_are_told_the_key_that_scales_them),
        scratch_test(a_stamp_of_floats_from_0_to_1_is_told_to_give_its_height),
        scratch_test(big_endian_heights_are_named_and_little_endian_ones_never_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
