/** check, build, dev and schema, as a user and as the Vite plugin run them. */
#include "cli/support/run.h"
#include "karst/files.h"

#include <glob.h>
#include <signal.h>

static void assert_json(const char *text, const char *member) {
    karst_json *root;
    karst_error error;
    assert_ok(karst_json_parse(text, strlen(text), NULL, &root, &error), &error);
    assert_non_null(karst_json_member(root, member));
    karst_json_release(root, NULL);
}

TEST(check_lists_every_problem_and_fails_only_for_errors) {
    write_text("my game/assets/a.txt", "abc");
    write_text("my game/ignifx.config.ts", "");
    run_result result = assert_succeeds(run_karst("check", "my game"));
    assert_contains(result.output, "Checked 1 asset ");
    assert_contains(result.errors, "warning: my game/ignifx.config.ts: ");
    assert_string_equal(assert_succeeds(run_karst("check", "my game", "--no-config", "--json")).output,
                        "{\"problems\":[]}\n");

    write_text("my game/assets/b.json", "{\n\"format\": 1}");
    write_text("my game/assets/c.wgsl", "fn (");
    result = assert_fails_with(run_karst("check", "my game"), "my game/assets/b.json:2 /format: ");
    assert_contains(result.errors, "(IGX-0654)\n2 errors, 1 warning\n");
    assert_string_equal(result.output, "");
    result = assert_fails_with(run_karst("check", "my game", "--json"), "");
    assert_json(result.output, "problems");
    assert_contains(result.output, "{\"code\":\"IGX-0651\",\"severity\":\"error\",\"file\":\"my "
                                   "game/assets/b.json\",\"line\":2,\"pointer\":\"/format\",\"message\":\"");
    assert_succeeds(run_karst("check", "my game", "--no-validate"));
}

TEST(a_bad_project_or_option_has_its_code_in_json_too) {
    assert_fails_with(run_karst("check", "nowhere"), "(IGX-0550)");
    assert_fails_with(run_karst("dev", "nowhere"), "(IGX-0550)");
    assert_fails_with(run_karst("check", "--hash-length", "8.5"), "(IGX-0555)");
    assert_contains(assert_fails_with(run_karst("build", "-o", "dist", "--public-path", "..", "--report"), "").output,
                    "IGX-0555");
    assert_false(file_exists("dist"));
}

TEST(build_takes_every_option_and_reports_to_programs) {
    write_text("game/art/a.txt", "abc");
    write_text("game/data.json", "{\"a\": 1, \"b\": 1}");
    const run_result result = assert_succeeds(run_karst(
        "build", "game", "--out", "dist", "--asset-root", "art", "--base", "/g", "--public-path", "s", "--hash-length",
        "4", "--manifest-file-name", "m.json", "--settings-file", "data.json", "--config", "{\"b\": 2}", "--report"));
    assert_json(result.output, "manifest");
    assert_contains(result.output, "\"settings\":{\"a\":1,\"b\":2}");
    assert_contains(read_file("dist/m.json", NULL), "\"url\": \"/g/s/a.ba78.txt\"");
    assert_string_equal(read_file("dist/s/a.ba78.txt", NULL), "abc");
    assert_fails_with(run_karst("build", "game", "--asset-root", "art", "--out", "game/art/dist"), "(KST-0505)");
    assert_fails_with(run_karst("check", "game", "--schemas", "{\"settings\": false}", "--no-settings"), "(IGX-0554)");
}

TEST(dev_says_where_it_serves_and_what_changed_and_stops_on_ctrl_c) {
    write_text("assets/a.json", "{}");
    process dev = start_karst("dev", "--port", "0");
    assert_contains(wait_for_text(dev.output_path, "Ctrl-C"), "1 asset at http://127.0.0.1:");
    write_text("assets/a.json", "{");
    wait_for_text(dev.output_path, "changed a.json\n");
    wait_for_text(dev.errors_path, "(IGX-0650)");
    assert_int_equal(kill(dev.id, SIGINT), 0);
    assert_succeeds(finish_program(&dev));
}

TEST(over_stdio_a_report_follows_every_change_made_before_it_was_asked_for) {
    write_text("assets/a.txt", "");
    process dev = start_karst("dev", "--stdio", "--options", "{\"base\": \"/g/\"}");
    wait_for_text(dev.output_path, "}}\n");
    write_text("assets/b.txt", "abc");
    send_input(&dev, "\n");
    char *lines = text_of("%s", assert_succeeds(finish_program(&dev)).output);
    assert_contains(strtok(lines, "\n"), "{\"event\":\"karst:report\",\"data\":{\"problems\":[],");
    assert_string_equal(strtok(NULL, "\n"), "{\"event\":\"ignifx:asset-changed\",\"data\":{\"address\":\"b.txt\","
                                            "\"kind\":\"added\",\"url\":\"/g/assets/b.txt\"}}");
    const char *report = strtok(NULL, "\n");
    assert_json(report, "data");
    assert_contains(report, "\"url\": \"/g/assets/b.txt\"");
}

TEST(the_schema_is_printed_saved_and_left_by_the_build) {
    const char *printed = assert_succeeds(run_karst("schema")).output;
    assert_json(printed, "properties");
    assert_succeeds(run_karst("schema", "-o", "terrain.schema.json"));
    assert_string_equal(read_file("terrain.schema.json", NULL), printed);
    if (!ON_WINDOWS) { // That build is made on Linux, and does not run the command.
        assert_string_equal(read_file(KARST_BINARY_DIR "/karst.terrain.schema.json", NULL), printed);
    }
}

TEST(the_sample_shaders_pass_check) {
    glob_t found;
    assert_int_equal(glob(KARST_SOURCE_DIR "/examples/shaders/*.wgsl", 0, NULL, &found), 0);
    globfree(&found);
    const run_result result =
        assert_succeeds(run_karst("check", KARST_SOURCE_DIR, "--asset-root", "examples/shaders", "--json"));
    assert_string_equal(result.output, "{\"problems\":[]}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(check_lists_every_problem_and_fails_only_for_errors),
        scratch_test(a_bad_project_or_option_has_its_code_in_json_too),
        scratch_test(build_takes_every_option_and_reports_to_programs),
        scratch_test(dev_says_where_it_serves_and_what_changed_and_stops_on_ctrl_c),
        scratch_test(over_stdio_a_report_follows_every_change_made_before_it_was_asked_for),
        scratch_test(the_schema_is_printed_saved_and_left_by_the_build),
        scratch_test(the_sample_shaders_pass_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
