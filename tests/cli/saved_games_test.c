/** Edits through karst query, --save in each command, and documents that the commands stream. */
#include "cli/support/run.h"

#include <signal.h>

#define MAP "plain.terrain.json"
#define DIG "{\"dab\":{\"tool\":\"dig\",\"position\":[0,10,0],\"radius\":3}}\n"
#define MESA "{\"addBrush\":{\"mode\":\"set\",\"position\":[20,15,20],\"innerRadius\":4,\"clearScatter\":true}}\n"
#define OK "{\"ok\":true}\n"

/** A metre between samples, and level at 10 m within 200 m of the middle. */
static void write_map(const char *path, int samples, const char *more_brushes) {
    write_text(path,
               text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": %d, \"size\": "
                       "{\"width\": %d, \"depth\": %d}, \"layers\": [{\"name\": \"grass\"}, {\"name\": \"sand\"}],"
                       "\"scatter\": [{\"name\": \"tufts\", \"density\": 1}], \"brushes\": [{\"mode\": \"set\", "
                       "\"position\": [0, 10, 0], \"innerRadius\": 200}%s]}",
                       samples, samples - 1, samples - 1, more_brushes));
}

static double number_after(const char *text, const char *key) {
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

static double saved_height(const char *map, double x, double z) {
    const char *line = text_of("{\"at\":[%g,%g]}", x, z);
    return number_after(assert_succeeds(run_karst_with_input(line, "query", map, "--save", "game.save")).output,
                        "\"height\":");
}

static void play(const char *map, const char *lines, const char *answers) {
    assert_string_equal(assert_succeeds(run_karst_with_input(lines, "query", map, "--save", "game.save")).output,
                        answers);
}

static double height_after(const char *lines) {
    const char *input = text_of("%s\n{\"at\":[0,0]}\n", lines);
    const char *output = assert_succeeds(run_karst_with_input(input, "query", MAP)).output;
    assert_null(strstr(output, "error"));
    return number_after(output, "\"height\":");
}

#define DAB(keys) "{\"dab\":{\"position\":[0,10,0]," keys "}}"

TEST(each_tool_edits_for_the_run) {
    write_map(MAP, 65, "");
    assert_near(height_after(DAB("\"tool\":\"raise\",\"strength\":2.5")), 12.5, 1e-5);
    assert_near(height_after(DAB("\"tool\":\"lower\",\"softness\":0")), 9, 1e-5);
    assert_near(height_after(DAB("\"tool\":\"dig\",\"radius\":3")), 7, 0.125);
    assert_near(height_after(DAB("\"tool\":\"build\",\"radius\":3")), 13, 0.125);
    assert_near(height_after(DIG DAB("\"tool\":\"flatten\",\"softness\":0")), 10, 1e-3);
    assert_near(height_after(DIG DAB("\"tool\":\"erase\",\"softness\":0")), 10, 1e-3);
    assert_true(height_after(DAB("\"tool\":\"raise\",\"radius\":1") "\n" DAB("\"tool\":\"smooth\"")) < 10.9);
    const char *paint = DAB("\"tool\":\"paint\",\"softness\":0,\"layer\":\"sand\"") "\n{\"at\":[0,0]}";
    assert_contains(run_karst_with_input(paint, "query", MAP).output, "\"grass\":0,\"sand\":1}");
    assert_int_equal(count_entries("."), 1);
}

TEST(a_bad_edit_gets_an_error_line_and_blocks_nothing) {
    static const char *const BAD[][2] = {
        {"{\"dab\":3}", "needs a \\\"tool"},
        {DAB("\"tool\":\"melt\""), "needs a \\\"tool"},
        {"{\"dab\":{\"tool\":\"dig\"}}", "position"},
        {DAB("\"tool\":\"dig\",\"radius\":-1"), "radius"},
        {DAB("\"tool\":\"dig\",\"radius\":\"3\""), "radius"},
        {DAB("\"tool\":\"dig\",\"radious\":3"), "radious"},
        {DAB("\"tool\":\"paint\",\"layer\":\"snow\""), "layer"},
        {DAB("\"tool\":\"paint\",\"layer\":0.5"), "layer"},
        {"{\"addBrush\":[]}", "/addBrush: "},
        {"{\"addBrush\":{\"mode\":\"melt\"}}", "/addBrush/mode: "},
        {"{\"addBrush\":{\"mode\":\"stamp\",\"innerRadius\":4,\"stamp\":{\"source\":\"none.png\"}}}", "none.png"},
        {"{\"addBrush\":{},\"id\":3}", "no key \\\"id"},
    };
    write_map(MAP, 65, "");
    for (size_t i = 0; i < COUNT(BAD); i++) {
        const char *lines = text_of("%s\n" DAB("\"tool\":\"raise\""), BAD[i][0]);
        const char *output = assert_succeeds(run_karst_with_input(lines, "query", MAP, "--save", "game.save")).output;
        assert_contains(output, BAD[i][1]);
        assert_memory_equal(output, "{\"error\":", 9);
        assert_string_equal(strchr(output, '\n') + 1, OK);
    }
    assert_near(saved_height(MAP, 0, 0), 10 + (int)COUNT(BAD), 1e-4);
}

TEST(a_brush_is_read_in_its_documents_version_and_folder) {
    write_file("maps/ramp.r32", (float[]){0, 0, 8, 8}, 4 * sizeof(float));
    for (int version = 1; version <= 2; version++) {
        write_text("maps/" MAP, text_of("{\"format\": \"karst.terrain\", \"formatVersion\": %d, \"resolution\": 65, "
                                        "\"size\": {\"width\": 64, \"depth\": 64}, \"brushes\": [{\"mode\": \"set\", "
                                        "\"innerRadius\": 99}]}",
                                        version));
        const char *lines =
            "{\"addBrush\":{\"mode\":\"stamp\",\"halfSize\":[8,8],\"stamp\":{\"source\":\"ramp.r32\"}}}\n"
            "{\"at\":[0,4]}\n";
        const char *output = assert_succeeds(run_karst_with_input(lines, "query", "maps/" MAP)).output;
        assert_contains(output, "{\"ok\":true,\"id\":2}\n");
        assert_near(number_after(output, "\"height\":"), version == 1 ? 6 : 2,
                    0.7); // The first row is south, or north.
    }
}

TEST(what_was_answered_outlasts_a_kill_and_can_be_read_meanwhile) {
    write_map(MAP, 65, "");
    process query = start_karst("query", MAP, "--save", "game.save");
    send_input(&query, DIG MESA "{\"at\":"); // It is left waiting for the rest of a line.
    wait_for_text(query.output_path, OK "{\"ok\":true,\"id\":2}\n");
    assert_fails_with(run_karst("query", MAP, "--save", "game.save"), "game.save: another program has");
    assert_contains(assert_succeeds(run_karst("info", MAP, "--json", "--save", "game.save")).output,
                    "\"brushCount\":2");
    kill(query.id, SIGKILL);
    finish_program(&query);
    assert_near(saved_height(MAP, 0, 0), 7, 0.125);
    play(MAP, MESA, "{\"ok\":true,\"id\":3}\n");
    assert_int_equal(count_entries("."), 2);
}

static void assert_commands_see_the_game(const char *map) {
    play(map, DIG MESA, OK "{\"ok\":true,\"id\":2}\n");
    assert_near(saved_height(map, 0, 0), 7, 0.125);
    assert_near(saved_height(map, 20, 20), 15, 1e-4);
    assert_true(run_karst("scatter", map, "--bounds", "18,18,22,22").output[0]);
    assert_string_equal(
        assert_succeeds(run_karst("scatter", map, "--bounds", "18,18,22,22", "--save", "game.save")).output, "");
    assert_succeeds(run_karst("export", map, "-o", "mesa.r32", "--bounds", "19,19,21,21", "--save", "game.save"));
    float height;
    memcpy(&height, read_file("mesa.r32", NULL), sizeof height);
    assert_near(height, 15, 1e-4);
    assert_succeeds(run_karst("info", map, "--save", "game.save"));
    assert_int_equal(remove("game.save"), 0);
}

TEST(commands_see_a_game_on_a_map_that_is_whole_baked_or_streamed) {
    write_map(MAP, 65, "");
    assert_commands_see_the_game(MAP);
    assert_succeeds(run_karst("bake", MAP, "-o", "world"));
    assert_commands_see_the_game("world");
    write_map(MAP, 1048577, "");
    assert_commands_see_the_game(MAP);
    const char *about = assert_succeeds(run_karst("info", MAP, "--json")).output;
    assert_contains(about, "\"resolution\":[1048577,1048577]");
    assert_contains(about, "\"streamed\":true");
}

TEST(a_patched_map_keeps_its_authors_changes_and_its_players) {
    write_map(MAP, 65, "");
    play(MAP, DIG MESA, OK "{\"ok\":true,\"id\":2}\n");
    write_map(MAP, 65, ", {\"mode\": \"set\", \"position\": [-20, 4, -20], \"innerRadius\": 4}");
    play(MAP, "{\"dab\":{\"tool\":\"raise\",\"position\":[20,0,-20]}}", OK);
    assert_near(saved_height(MAP, -20, -20), 4, 1e-4);
    assert_near(saved_height(MAP, 20, 20), 15, 1e-4);
    assert_near(saved_height(MAP, 20, -20), 11, 1e-4);
    assert_near(saved_height(MAP, 0, 0), 7, 0.125);
    write_map(MAP, 129, "");
    assert_fails_with(run_karst("query", MAP, "--save", "game.save"), "game.save: the game was saved on 65 x 65");
}

TEST(what_is_streamed_to_start_sooner_matches_the_whole) {
    write_text(MAP, "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [16385, 257], \"size\": "
                    "{\"width\": 16384, \"depth\": 256}, \"noise\": {}}");
    const size_t first = 118 * 16385 + 8192 + 3001; // The sample at x 3001 and z 10, with the north row first.
    for (size_t width = 2; width <= 4; width += 2) {
        const char *whole = text_of("whole.r%zu", 8 * width), *part = text_of("part.r%zu", 8 * width);
        assert_succeeds(run_karst("export", MAP, "-o", whole));
        assert_succeeds(run_karst("export", MAP, "-o", part, "--bounds", "3001,0,3100,10"));
        assert_memory_equal(read_file(part, NULL), read_file(whole, NULL) + first * width, 100 * width);
    }
    float height;
    memcpy(&height, read_file("part.r32", NULL), sizeof height);
    assert_near(saved_height(MAP, 3001, 10), height, 0);
}

TEST(parts_of_a_vast_document_share_one_range_of_heights) {
    write_map(MAP, 65537, "");
    for (int part = 0; part < 2; part++) {
        assert_succeeds(
            run_karst("export", MAP, "-o", text_of("%d.r16", part), "--bounds", part ? "1,0,2,1" : "1,0,1100,1"));
    }
    const uint8_t *level = (const uint8_t *)read_file("0.r16", NULL);
    assert_memory_equal(read_file("1.r16", NULL), level, 4);
    assert_near(level[0] | level[1] << 8, 65535 * 10.0 / 80, 1); // 10 m of the default 80.
}

#ifndef _WIN32
TEST(with_a_full_disk_or_ctrl_c_each_ok_is_saved_and_no_other) {
    write_map(MAP, 257, "");
    const char *raise = DAB("\"tool\":\"raise\",\"radius\":100") "\n";
    process query = start_karst("query", MAP, "--save", "game.save");
    send_input(&query, DAB("\"tool\":\"raise\"") "\n");
    wait_for_text(query.output_path, OK);
    kill(query.id, SIGINT);
    assert_int_equal(finish_program(&query).status, 1);
    assert_int_equal(count_entries("."), 2);

    query = start_program(
        ARGUMENTS("sh", "-c", "ulimit -f 100 && exec \"$0\" query $1 --save game.save", KARST_PROGRAM, MAP));
    send_input(&query, DAB("\"tool\":\"raise\"") "\n");
    wait_for_text(query.output_path, OK);
    send_input(&query, raise);
    assert_string_equal(assert_fails_with(finish_program(&query), "game.save: cannot write it").output, OK);
    assert_near(saved_height(MAP, 0, 0), 12, 1e-5);
}
#endif

TEST(only_query_and_view_create_a_save) {
    write_map(MAP, 65, "");
    assert_fails_with(run_karst("info", MAP, "--save", "game.save"), "game.save: cannot read it");
    assert_fails_with(run_karst("query", "none.terrain.json", "--save", "game.save"), "(KST-0201)");
    assert_fails_with(run_karst_with_input(DIG, "query", MAP, "--save", MAP), "(KST-1301)");
    assert_int_equal(count_entries("."), 1);
}

TEST(check_takes_a_document_that_only_streams) {
    write_map("assets/" MAP, 262145, "");
    assert_succeeds(run_karst("check"));
    write_text("assets/" MAP, "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [32769, 2], "
                              "\"heightmap\": {\"source\": \"long.r16\"}}");
    write_text("assets/long.r16", text_of("%*s", 32769 * 4, ""));
    assert_succeeds(run_karst("check"));
    assert_succeeds(run_karst("info", "assets/" MAP));
    write_text("assets/long.r16", "short");
    assert_fails_with(run_karst("check"), "it has 5 bytes");
    assert_int_equal(remove("assets/long.r16"), 0);
    write_map("assets/" MAP, 16385, ""); // This one may be held whole, with all of its scatter.
    assert_fails_with(run_karst("check"), "50 million");
}

TEST(a_streamed_document_warns_once_and_has_its_sculpt_file_read) {
    write_map(MAP, 32769, ", {\"mode\": \"set\", \"position\": [90000, 4, 0]}");
    const char *errors = assert_succeeds(run_karst("info", MAP)).errors;
    assert_contains(errors, "KST-0701");
    assert_null(strstr(strstr(errors, "KST-0701") + 1, "KST-0701"));
    write_text("plain.terrain.sculpt", "not one");
    assert_fails_with(run_karst("info", MAP), "(KST-0704)");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_tool_edits_for_the_run),
                                       scratch_test(a_bad_edit_gets_an_error_line_and_blocks_nothing),
                                       scratch_test(a_brush_is_read_in_its_documents_version_and_folder),
                                       scratch_test(what_was_answered_outlasts_a_kill_and_can_be_read_meanwhile),
                                       scratch_test(commands_see_a_game_on_a_map_that_is_whole_baked_or_streamed),
                                       scratch_test(a_patched_map_keeps_its_authors_changes_and_its_players),
                                       scratch_test(what_is_streamed_to_start_sooner_matches_the_whole),
                                       scratch_test(parts_of_a_vast_document_share_one_range_of_heights),
#ifndef _WIN32
                                       scratch_test(with_a_full_disk_or_ctrl_c_each_ok_is_saved_and_no_other),
#endif
                                       scratch_test(only_query_and_view_create_a_save),
                                       scratch_test(check_takes_a_document_that_only_streams),
                                       scratch_test(a_streamed_document_warns_once_and_has_its_sculpt_file_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
