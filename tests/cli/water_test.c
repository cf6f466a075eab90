/** Water through the commands: queries, edits, a bake and exports. */
#include "cli/support/run.h"
#include "karst/files.h"

#define DOCUMENT (KARST_SOURCE_DIR "/tests/compatibility/version2/water.terrain.json")

static const char *answers(const char *lines, const char *path) {
    return assert_succeeds(run_karst_with_input(lines, "query", path)).output;
}

TEST(query_answers_for_places_points_and_rays) {
    assert_contains(answers("{\"at\":[60,60]}\n", DOCUMENT),
                    "\"water\":{\"level\":28,\"depth\":4,\"flow\":[0,0],\"kind\":\"lake\"}");
    assert_contains(answers("{\"at\":[60,35]}\n", DOCUMENT), "\"water\":null");
    assert_contains(answers("{\"at\":[-40,-70]}\n", DOCUMENT), "\"kind\":\"river\"");
    assert_contains(answers("{\"point\":[60,27,60]}\n", DOCUMENT), "\"underWater\":true");
    assert_contains(answers("{\"origin\":[60,38,60],\"direction\":[0,-1,0]}\n", DOCUMENT), "\"distance\":14,");
    const char *stopped = answers("{\"origin\":[60,38,60],\"direction\":[0,-1,0],\"water\":true}\n", DOCUMENT);
    assert_contains(stopped, "\"distance\":10,");
    assert_contains(stopped, "\"kind\":\"lake\"");
}

TEST(a_bake_has_the_same_water_before_and_after_edits) {
    assert_succeeds(run_karst("bake", DOCUMENT, "-o", "world", "--precision", "0"));
    static char lines[1 << 17];
    size_t size = 0;
    for (int i = 0; i < 2 * 45 * 45; i++) {
        if (i == 45 * 45) {
            size += (size_t)sprintf(
                lines + size,
                "{\"addBrush\":{\"mode\":\"set\",\"path\":[[-70,15,-120],[-70,15,-40]],\"innerRadius\":4}}\n"
                "{\"addBrush\":{\"mode\":\"lower\",\"path\":[[60,9,-100],[110,5,-30]],\"water\":{\"depth\":1}}}\n"
                "{\"dab\":{\"tool\":\"lower\",\"position\":[-40,0,-70],\"radius\":12}}\n");
        }
        size += (size_t)sprintf(lines + size, "{\"at\":[%d,%d]}\n", i % 45 * 5 - 110, i / 45 % 45 * 5 - 110);
    }
    const char *whole = answers(lines, DOCUMENT);
    assert_contains(whole, "\"kind\":\"river\"");
    assert_true(strcmp(answers(lines, "world"), whole) == 0);
}

TEST(a_bake_keeps_a_flooded_cave_and_floods_on_from_it) {
    write_text("cave.terrain.json",
               "{\"format\":\"karst.terrain\",\"formatVersion\":2,\"size\":{\"width\":64,\"depth\":64,\"height\":20},"
               "\"resolution\":65,\"water\":{\"lakes\":[{\"at\":[-20,0],\"level\":-1}]},\"brushes\":["
               "{\"mode\":\"set\",\"position\":[0,0,0],\"innerRadius\":99},"
               "{\"mode\":\"lower\",\"position\":[-20,-6,0],\"innerRadius\":4},"
               "{\"mode\":\"carve\",\"path\":[[-20,-5,0],[20,-5,0]],\"innerRadius\":2}]}");
    assert_succeeds(run_karst("bake", "cave.terrain.json", "-o", "world", "--precision", "0"));
    const char *lines = "{\"point\":[18,-5,0]}\n{\"at\":[18,1]}\n"
                        "{\"dab\":{\"tool\":\"dig\",\"position\":[18,-1,0],\"radius\":4}}\n{\"at\":[18,1]}\n";
    const char *whole = answers(lines, "cave.terrain.json");
    assert_contains(whole, "\"underWater\":true,\"water\":{\"level\":-1,");
    assert_contains(strstr(whole, "\"water\":null"), "\"water\":{\"level\":-1,");
    assert_string_equal(answers(lines, "world"), whole);
}

TEST(exports_have_the_surface_and_a_flow_map) {
    assert_succeeds(run_karst("export", DOCUMENT, "-o", "all.obj", "--texture-size", "0"));
    assert_contains(read_file("all.obj", NULL), "lakes_and_rivers");
    assert_succeeds(run_karst("export", DOCUMENT, "-o", "pond.obj", "--mesh", "water", "--bounds", "40,40,80,80"));
    int count = 0;
    for (char *line = read_file("pond.obj", NULL); (line = strstr(line, "\nv ")) != NULL; count++) {
        const double x = strtod(line + 3, &line), y = strtod(line, &line), z = strtod(line, &line);
        assert_true(y == 28 && hypot(x, z) < 18);
    }
    assert_true(count > 20);
    assert_fails_with(run_karst("export", DOCUMENT, "-o", "dry.glb", "--mesh", "water", "--bounds", "90,-40,110,-20"),
                      "no lake or river");

    assert_succeeds(run_karst("export", DOCUMENT, "-o", "flow.png", "--map", "flow", "--first-row", "south"));
    karst_image map;
    karst_error error;
    assert_ok(karst_image_load("flow.png", 129, NULL, &map, &error), &error);
    const uint8_t(*pixels)[129][4] = map.pixels;
    assert_memory_equal(pixels[64 + 30][64 + 30], ((uint8_t[]){128, 128, 102, 255}), 4);
    assert_int_equal(pixels[64 + 17][64 + 30][3], 0);
    assert_true(pixels[64 - 35][64 - 20][0] > 128); // The river by hand runs east here.
    karst_image_release(&map, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(query_answers_for_places_points_and_rays),
                                       scratch_test(a_bake_has_the_same_water_before_and_after_edits),
                                       scratch_test(a_bake_keeps_a_flooded_cave_and_floods_on_from_it),
                                       scratch_test(exports_have_the_surface_and_a_flow_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
