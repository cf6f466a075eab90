/** The public headers, and callers that were compiled against other versions of them. */
#include "cli/support/run.h"
#include "karst/import.h"

static const char *output_of(const char *command) {
    setenv("SOURCE", KARST_SOURCE_DIR, 1);
    setenv("BUILD", KARST_BINARY_DIR, 1);
    return assert_succeeds(run_program(ARGUMENTS("sh", "-ec", command), "")).output;
}

TEST(each_header_compiles_alone_as_c_and_as_cpp) {
    output_of("wgpu=$(sed -n 's/^KARST_WGPU_INCLUDE:PATH=//p' \"$BUILD/CMakeCache.txt\"); "
              "for header in \"$SOURCE\"/include/karst/*.h; do "
              "  printf '#include <karst/%s>\\nextern int unused;\\n' \"${header##*/}\" > \"${header##*/}.c\"; done; "
              "for compile in 'cc -std=c11' 'cc -std=c11 -DKARST_STABLE_ONLY' 'c++ -x c++ -std=c++11'; do "
              "  $compile -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror "
              "    -I \"$SOURCE/include\" -isystem \"$wgpu\" *.h.c; done");
}

TEST(stable_only_hides_exactly_the_functions_that_are_marked_experimental) {
    const char *marked = output_of("sed -nE 's/^KARST_EXPERIMENTAL[^(]*[ *](karst_[a-z0-9_]+)\\(.*/\\1/p' "
                                   "\"$SOURCE\"/include/karst/*.h | sort");
    assert_contains(marked, "karst_draw_list_update\n");
    assert_string_equal(
        marked, output_of("wgpu=$(sed -n 's/^KARST_WGPU_INCLUDE:PATH=//p' \"$BUILD/CMakeCache.txt\"); "
                          "for tier in ALL KARST_STABLE_ONLY; do "
                          "  printf '#include \"%s\"\\n' \"$SOURCE\"/include/karst/*.h | "
                          "  cc -E -P -D$tier -I \"$SOURCE/include\" -isystem \"$wgpu\" - | "
                          "  grep -oP '^extern .*?\\Kkarst_\\w+(?<!_init|_default)(?=\\()' | sort > $tier; done; "
                          "comm -3 ALL KARST_STABLE_ONLY"));
}

TEST(every_struct_with_a_size_has_a_default) {
    const char *sized = output_of("sed -sn '/^typedef struct/h; /uint32_t struct_size;/{g; s/.* \\(.*\\) {/\\1/p}' "
                                  "\"$SOURCE\"/include/karst/*.h");
    assert_contains(sized, "karst_terrain_desc\n");
    assert_string_equal(sized,
                        output_of("sed -n 's/^KARST_DECLARE_DEFAULT(\\(.*\\))/\\1/p' \"$SOURCE\"/include/karst/*.h"));
}

TEST(a_caller_with_shorter_structs_gets_defaults_and_is_not_overrun) {
    write_file("ramp.r32", (const float[]){0, 8, 0, 8}, 16);
    karst_import_desc desc;
    memset(&desc, 0xA5, sizeof desc);
    karst_import_desc_init(&desc, offsetof(karst_import_desc, host));
    desc.inputs = ARGUMENTS("ramp.r32");
    desc.input_count = 1;
    desc.output = "ramp.terrain.json";
    desc.spacing = 4;
    desc.textures = false;
    karst_import_result result = {.missing_count = 77};
    karst_import_result_init(&result, offsetof(karst_import_result, missing_count));
    karst_error error;
    assert_ok(karst_import_terrain(&desc, &result, &error), &error);
    assert_near(result.heights.high, 8, 0);
    assert_int_equal(result.missing_count, 77);
    assert_int_equal(result.struct_size, offsetof(karst_import_result, missing_count));

    assert_int_equal(karst_import_terrain(&desc, &(karst_import_result){0}, &error), KARST_INVALID);
    assert_contains(error.message, "start from karst_import_result_default()");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_header_compiles_alone_as_c_and_as_cpp),
        scratch_test(stable_only_hides_exactly_the_functions_that_are_marked_experimental),
        scratch_test(every_struct_with_a_size_has_a_default),
        scratch_test(a_caller_with_shorter_structs_gets_defaults_and_is_not_overrun)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
