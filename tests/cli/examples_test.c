#include "cli/support/run.h"

TEST(the_quickstart_answers_for_a_ramp) {
    write_file("ramp.r32", (float[]){0, 0, 400, 400}, 4 * sizeof(float));
    write_text("ramp.terrain.json",
               "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 2,"
               "\"size\": {\"width\": 800, \"depth\": 800}, \"heightmap\": {\"source\": \"ramp.r32\"}}");
    const run_result result =
        assert_succeeds(run_program(ARGUMENTS(KARST_BINARY_DIR "/examples/quickstart", "ramp.terrain.json"), ""));
    // The ray meets y = 200 + z / 2 after falling 450 / 1.3 metres.
    assert_string_equal(result.output, "height 200.00 m, ray 403.68 m\n");
}

TEST(the_readme_shows_the_quickstart) {
    const char *source = read_file(KARST_SOURCE_DIR "/examples/quickstart.c", NULL);
    assert_contains(read_file(KARST_SOURCE_DIR "/README.md", NULL), source);
}

TEST(bodies_dropped_in_bullet_rest_where_the_queries_say) {
    const run_result result = assert_succeeds(run_program(ARGUMENTS(KARST_BINARY_DIR "/examples/bullet_drop"), ""));
    assert_contains(result.output, "49 bodies rest within");
}

TEST(a_ball_in_jolt_follows_a_streamed_world_and_its_edits) {
    const run_result result = assert_succeeds(run_program(ARGUMENTS(KARST_BINARY_DIR "/examples/jolt_follow"), ""));
    assert_contains(result.output, "Dug:");
    assert_contains(result.output, "Moved:");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_quickstart_answers_for_a_ramp),
                                       scratch_test(the_readme_shows_the_quickstart),
                                       scratch_test(bodies_dropped_in_bullet_rest_where_the_queries_say),
                                       scratch_test(a_ball_in_jolt_follows_a_streamed_world_and_its_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
