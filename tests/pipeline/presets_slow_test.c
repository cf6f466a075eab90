/** Painting the presets' textures is too slow for a sanitizer. */
#include "karst/presets.h"
#include "pipeline/support/projects.h"

TEST(every_preset_checks_and_builds_without_a_warning) {
    uint32_t count = 0;
    for (; karst_preset_name(count); count++) {
        karst_error error;
        assert_ok(karst_preset_write(karst_preset_name(count), ".", NULL, &error), &error);
    }
    assert_true(count > 0);
    assert_string_equal(build_into("dist", NULL), "");
    assert_contains(files_under("dist"), ".terrain.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_preset_checks_and_builds_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
