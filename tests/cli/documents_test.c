/** info, query and import heightmap. */
#include "cli/support/run.h"
#include "karst/files.h"

#include <signal.h>

/** A plane that rises 1 m for each metre east, from 0 to 4. */
static void write_ramp(void) {
    const float heights[] = {0, 2, 4, 0, 2, 4};
    write_file("maps/ramp.r32", heights, sizeof heights);
    write_text("maps/ramp.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": [3, 2], \"size\": {\"width\": 4, \"depth\": 0.1},\n"
               "\"heightmap\": {\"source\": \"ramp.r32\"}, \"layers\": [{\"name\": \"a \\\"b\\\"\\n\"}]}");
}

TEST(info_describes_a_terrain) {
    write_ramp();
    const char *json = assert_succeeds(run_karst("info", "--json", "maps/ramp.terrain.json")).output;
    assert_contains(json, "\"resolution\":[3,2],\"size\":{\"width\":4,\"depth\":0.1}");
    assert_contains(json, "\"heightRange\":[0,4]");
    karst_json *parsed = NULL;
    karst_error error;
    assert_ok(karst_json_parse(json, strlen(json), NULL, &parsed, &error), &error);
    assert_string_equal(karst_json_member(parsed, "layers")->items[0].string, "a \"b\"\n");
    karst_json_release(parsed, NULL);
    assert_contains(assert_succeeds(run_karst("info", "maps/ramp.terrain.json")).output, "Heights     0 to 4 m");

    remove("maps/ramp.r32");
    const run_result failed =
        assert_fails_with(run_karst("info", "maps/ramp.terrain.json"),
                          "maps/ramp.terrain.json:2 /heightmap/source: maps/ramp.r32: cannot read");
    assert_string_equal(failed.output, "");
}

TEST(query_answers_every_line) {
    write_ramp();
    char *output = text_of(
        "%s", assert_succeeds(run_karst_with_input("\xEF\xBB\xBF{\"at\":[0.5,0]}\r\n"
                                                   "nonsense \xFF\n"
                                                   "\n"
                                                   "{\"origin\":[0,9,0],\"direction\":[0,-2,0]}\n"
                                                   "{\"origin\":[0,9,0],\"direction\":[0,-1,0],\"maxDistance\":6}\n"
                                                   "{\"origin\":[0,9,0],\"direction\":[0,-1,0],\"maxdistance\":6}\n"
                                                   "{\"at\":[1]}\n"
                                                   "[]",
                                                   "query", "maps/ramp.terrain.json"))
                  .output);
    const char *const expected[] = {"{\"height\":2.5,\"normal\":[-0.7071067811865",
                                    "{\"error\":\"not valid JSON",
                                    "{\"error\":",
                                    "{\"hit\":true,\"distance\":7,\"point\":[0,2,0]",
                                    "{\"hit\":false}",
                                    "has no key \\\"maxdistance\\\"",
                                    "must be two numbers",
                                    "{\"error\":\"ask "};
    for (size_t i = 0; i < COUNT(expected); i++) {
        const char *line = strsep(&output, "\n");
        require(output, "answer %zu is missing", i);
        assert_contains(line, expected[i]);
        karst_json *parsed = NULL;
        assert_int_equal(karst_json_parse(line, strlen(line), NULL, &parsed, NULL), KARST_OK);
        karst_json_release(parsed, NULL);
    }
    assert_string_equal(output, "");
}

TEST(query_answers_at_once_and_stops_on_ctrl_c) {
    write_ramp();
    process query = start_karst("query", "maps/ramp.terrain.json");
    send_input(&query, "{\"at\":[2,0]}\n");
    wait_for_text(query.output_path, "\"hole\":false}\n");
    kill(query.id, SIGINT);
    assert_int_equal(finish_program(&query).status, 1);
}

TEST(import_heightmap_keeps_size_and_order) {
    const uint16_t levels[] = {0x0102, 0, 65535, 3, 4, 5};
    karst_error error;
    assert_ok(karst_png_save("a.png", &(karst_image){3, 2, 1, KARST_PIXEL_U16, levels}, NULL, &error), &error);
    const run_result result = assert_succeeds(run_karst("import", "heightmap", "a.png", "a.r16"));
    assert_string_equal(result.output, "Wrote a.r16 (3x2)\n");
    assert_string_equal(result.errors, "");
    size_t size;
    assert_memory_equal(read_file("a.r16", &size), "\2\1\0\0\xFF\xFF\3\0\4\0\5\0", 12);
    assert_int_equal(size, 12);

    assert_ok(karst_png_save("a.png", &(karst_image){2, 1, 1, KARST_PIXEL_U8, "\1\x80"}, NULL, &error), &error);
    assert_contains(assert_succeeds(run_karst("import", "heightmap", "a.png", "a.r16")).errors, "(IGX-1406)");
    write_file("cut.png", read_file("a.png", NULL), 40);
    assert_fails_with(run_karst("import", "heightmap", "cut.png", "a.r16"), "(IGX-1404)");
    assert_fails_with(run_karst("import", "heightmap", "none.png", "a.r16"), "(IGX-1405)");
    assert_fails_with(run_karst("import", "heightmap", "a.png", "none/a.r16"), "(IGX-1405)");
    assert_fails_with(run_karst("import", "heightmap", "a.png", "./a.png"), "would replace the input");
    assert_string_equal(read_file("a.r16", NULL), "\1\1\x80\x80");
    assert_int_equal(count_entries("."), 3);
}

TEST(an_exported_control_map_paints_the_same_places) {
    const char *start = "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": 17,"
                        " \"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}],";
    write_text("a.terrain.json", text_of("%s \"brushes\": [{\"mode\": \"paint\", \"position\": [100, 0, 150],"
                                         " \"innerRadius\": 80, \"paint\": {\"layer\": \"b\"}}]}",
                                         start));
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "map.png", "--map", "control"));
    write_text("b.terrain.json", text_of("%s \"splat\": {\"control\": [\"map.png\"]}}", start));
    assert_contains(run_karst_with_input("{\"at\": [100, 150]}\n", "query", "b.terrain.json").output, "\"b\":1");
    assert_contains(run_karst_with_input("{\"at\": [100, -150]}\n", "query", "b.terrain.json").output, "\"a\":1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_exported_control_map_paints_the_same_places),
        scratch_test(info_describes_a_terrain),
        scratch_test(query_answers_every_line),
        scratch_test(query_answers_at_once_and_stops_on_ctrl_c),
        scratch_test(import_heightmap_keeps_size_and_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
