#include "cli/support/run.h"

TEST(new_adds_to_a_project_and_replaces_nothing) {
    const char *document = "my game é/assets/terrain/dunes.terrain.json";
    write_text("my game é/assets/terrain/textures/sand_normal.jpg", "mine");
    assert_contains(assert_succeeds(run_karst("new", "my game é", "--preset", "dunes")).output, document);
    assert_string_equal(read_file(document, NULL),
                        read_file(KARST_SOURCE_DIR "/src/files/preset/dunes.terrain.json", NULL));
    assert_string_equal(read_file("my game é/assets/terrain/textures/sand_normal.jpg", NULL), "mine");
    assert_memory_equal(read_file("my game é/assets/terrain/textures/sand_albedo.jpg", NULL), "\xff\xd8\xff", 3);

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

TEST(new_writes_the_schema_that_its_document_names) {
    assert_succeeds(run_karst("new", "game", "--preset", "dunes"));
    const char *named = "../../karst.terrain.schema.json";
    const char *document = "game/assets/terrain/dunes.terrain.json";
    assert_contains(read_file(document, NULL), text_of("\"$schema\": \"%s\"", named));
    const char *schema = text_of("game/assets/terrain/%s", named);
    assert_string_equal(read_file(schema, NULL), assert_succeeds(run_karst("schema")).output);

    write_text("game/karst.terrain.schema.json", "mine");
    assert_int_equal(remove(document), 0);
    assert_succeeds(run_karst("new", "game", "--preset", "dunes"));
    assert_string_equal(read_file(schema, NULL), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(new_adds_to_a_project_and_replaces_nothing),
        scratch_test(new_writes_the_schema_that_its_document_names),
        scratch_test(new_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
