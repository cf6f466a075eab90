#include "cli/support/run.h"

/** The last word is the one being typed. */
#define offers(...) assert_succeeds(run_karst("completion", "zsh", "--", __VA_ARGS__)).output

TEST(commands_are_offered_a_word_at_a_time) {
    assert_string_equal(offers("im"), "import\n");
    assert_contains(offers(""), "\nquery\tAnswer questions");
    assert_contains(offers("import", "h"), "heightmap\t");
    assert_contains(offers("help", "ren"), "render\t");
    assert_string_equal(offers("help", "render", ""), "");
    assert_string_equal(offers("frobnicate", ""), "");
    assert_string_equal(offers("--v"), "--version\tPrint the version\n");
}

TEST(options_and_their_values_are_offered) {
    assert_contains(offers("import", "terrain", "a.tif", "--spa"), "--spacing\tMetres");
    assert_string_equal(offers("import", "terrain", "--byte-order", ""), "little\nbig\n");
    assert_string_equal(offers("new", "--preset=a"), "--preset=alps\n");
    assert_string_equal(offers("new", "--preset", "=", "can"), "canyon\n");
    assert_string_equal(offers("render", "--fov", ""), "");
    assert_string_equal(offers("new", "--no-such="), "");
    assert_string_equal(offers("completion", "f"), "fish\n");
}

TEST(files_are_offered_while_one_may_follow) {
    assert_string_equal(offers("render", "a.json", "-o", ""), ":files\n");
    assert_string_equal(offers("render", "--fov", "40", ""), ":files\n");
    assert_string_equal(offers("info", "--json", ""), ":files\n");
    assert_string_equal(offers("info", "--", "-"), ":files\n");
    assert_contains(offers("info", "a.json", ""), "--json\t");
}

TEST(an_unknown_shell_is_refused) {
    assert_fails_with(run_karst("completion", "tcsh"), "bash, zsh and fish");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(commands_are_offered_a_word_at_a_time),
        scratch_test(options_and_their_values_are_offered),
        scratch_test(files_are_offered_while_one_may_follow),
        scratch_test(an_unknown_shell_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
