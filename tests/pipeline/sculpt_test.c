#include "pipeline/support/projects.h"

#define FIXTURE KARST_SOURCE_DIR "/tests/files/data/version1.terrain"

TEST(a_sculpt_file_is_checked_and_published) {
    size_t size;
    const char *sculpt = read_file(FIXTURE ".sculpt", &size);
    write_text("assets/a.terrain.json", read_file(FIXTURE ".json", NULL));
    write_file("assets/a.terrain.sculpt", sculpt, size);
    assert_string_equal(codes_of(NULL), "");
    assert_string_equal(entries_of(NULL, "address"), "a.terrain.json a.terrain.sculpt ");

    write_text("assets/a.terrain.json", JSON({"format" : "karst.terrain", "formatVersion" : 1}));
    assert_string_equal(codes_of(NULL), "KST-0705? KST-0705? ");
    write_file("assets/a.terrain.sculpt", sculpt, size - 1);
    assert_contains(problems_of(NULL), "assets/a.terrain.json: the sculpt file is cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_sculpt_file_is_checked_and_published)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
