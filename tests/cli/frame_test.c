#include "cli/support/run.h"

TEST(every_listed_command_has_help_with_an_example) {
    const char *line = strstr(assert_succeeds(run_karst("--help")).output, "Commands:\n");
    require(line, "the help lists no commands");
    int count = 0;
    for (line = strchr(line, '\n') + 1; line[0] == ' '; line = strchr(line, '\n') + 1, count++) {
        char *name = text_of("%.*s", (int)(strstr(line + 2, "  ") - line - 2), line + 2);
        const char *usage = text_of("Usage: karst %s ", name), *example = text_of("karst %s", name);
        char *second_word = strchr(name, ' ');
        if (second_word) {
            *second_word++ = '\0';
        }
        const char *help =
            assert_succeeds(second_word ? run_karst(name, second_word, "--help") : run_karst(name, "--help")).output;
        assert_contains(help, usage);
        assert_contains(help, "Example:");
        assert_contains(strstr(help, "Example:"), example);
    }
    assert_true(count > 0);
}

TEST(wrong_commands_are_explained) {
    assert_string_equal(assert_succeeds(run_karst("--version")).output, "karst " KARST_VERSION "\n");
    assert_fails_with(run_program(ARGUMENTS(KARST_PROGRAM), ""), "Usage: karst COMMAND");
    assert_fails_with(run_karst("frobnicate"), "no command \"frobnicate\"");
    assert_fails_with(run_karst("import"), "karst import heightmap");
    assert_contains(assert_succeeds(run_karst("import", "--help")).output, "Usage: karst import heightmap");
    assert_contains(assert_succeeds(run_karst("help", "import", "heightmap")).output, "IN.png OUT.r16");
}

TEST(wrong_arguments_show_the_usage) {
    const run_result result = assert_fails_with(run_karst("import", "heightmap", "a.png"), "(IGX-1403)");
    assert_contains(result.errors, "Usage: karst import heightmap IN.png OUT.r16");
    assert_string_equal(result.output, "");
    assert_fails_with(run_karst("import", "heightmap", "a", "b", "c"), "\"c\" is one argument too many");
    assert_fails_with(run_karst("import", "heightmap", "a", "b", "--fast=1"), "no option --fast");
    assert_fails_with(run_karst("import", "heightmap", "--", "--help", "b"), "--help: cannot read it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_listed_command_has_help_with_an_example),
        scratch_test(wrong_commands_are_explained),
        scratch_test(wrong_arguments_show_the_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
