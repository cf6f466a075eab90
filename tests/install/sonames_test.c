/** The libraries that are loaded on demand must be found wherever another machine keeps them. */
#include "cli/support/run.h"

TEST(gdal_and_assimp_are_named_by_soname_and_not_by_path) {
    const char *const libraries[] = {"gdal", "assimp"};
    for (size_t i = 0; i < COUNT(libraries); i++) {
        const char *pattern = text_of("/?lib%s\\.so[.0-9]*", libraries[i]);
        const char *names = run_program(ARGUMENTS("grep", "-aoE", pattern, KARST_PROGRAM), "").output;
        require(names[0] && !strchr(names, '/'), "lib%s is named as: %s", libraries[i], names);
        require(strchr(names, '.') + 3 == strrchr(names, '.'), "this is no soname: %s", names);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(gdal_and_assimp_are_named_by_soname_and_not_by_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
