#include "cli/support/run.h"

TEST(new_adds_to_a_project_and_replaces_nothing) {
    const char *document = "my game é/assets/terrain/dunes.terrain.json";
    write_text("my game é/assets/terrain/textures/sand_normal.png", "mine");
    assert_contains(assert_succeeds(run_karst("new", "my game é", "--preset", "dunes")).output, document);
    assert_string_equal(read_file(document, NULL),
                        read_file(KARST_SOURCE_DIR "/src/files/preset/dunes.terrain.json", NULL));
    assert_string_equal(read_file("my game é/assets/terrain/textures/sand_normal.png", NULL), "mine");
    assert_memory_equal(read_file("my game é/assets/terrain/textures/sand_albedo.png", NULL), "\x89PNG", 4);

    write_text(document, "edited");
    assert_fails_with(run_karst("new", "my game é", "--preset", "dunes"), "KST-0760");
    assert_string_equal(read_file(document, NULL), "edited");
}

TEST(new_says_what_is_wrong) {
    assert_fails_with(run_karst("new", "game", "--preset", "moon"), "canyon");
    assert_false(file_exists("game"));
    write_text("game", "a file");
    assert_fails_with(run_karst("new", "game"), "KST-0202");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(new_adds_to_a_project_and_replaces_nothing),
        scratch_test(new_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
