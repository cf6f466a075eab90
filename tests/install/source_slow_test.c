/** Building from source on a system that lacks some dependencies, or all. */
#include "install/support/shell.h"

/** Configures with every pkg-config module but `absent`, and returns the lines about what is left out. */
static const char *left_out_without(const char *absent) {
    return output_of(text_of("rm -rf modules build/CMakeCache.txt; mkdir modules; "
                             "for folder in $(pkg-config --variable pc_path pkg-config | tr : ' '); do "
                             "find $folder -name '*.pc' ! -name '%s.pc' -exec ln -sft modules {} + 2>/dev/null || :; "
                             "done; PKG_CONFIG_LIBDIR=$PWD/modules cmake -S \"$SOURCE\" -B build | "
                             "sed -n 's/^-- Leaving out //p'",
                             absent));
}

TEST(a_component_is_left_out_with_one_line_that_names_what_it_needs) {
    assert_string_equal(left_out_without("gdal"), "karst::geo: it needs GDAL 3.2 or later (libgdal-dev)\n");
    const char *targets = output_of("cmake --build build --target help");
    assert_contains(targets, "karst_render_shared");
    assert_null(strstr(targets, "karst_geo"));
    assert_fails_with(run_shell("PKG_CONFIG_LIBDIR=$PWD/modules cmake -B build -S \"$SOURCE\" -DKARST_REQUIRE_ALL=ON"),
                      "karst::geo needs GDAL");
}

TEST(a_fetched_core_needs_only_a_c_compiler) {
    output_of("mkdir origin; cp -r \"$SOURCE\"/{CMakeLists.txt,cmake,include,src} origin; cd origin; "
              "git init -q -b main; git add .; git -c user.name=test -c user.email= commit -qm Karst");
    const char *log = output_of("CMAKE_GENERATOR='Unix Makefiles' CXX=false KARST_DEPS=/none KARST_WGPU_DIR= cmake -S "
                                "\"$SOURCE/tests/install/game\" "
                                "-B game -DKARST_URL=\"file://$PWD/origin\" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON");
    assert_contains(log, "Leaving out karst::files: it needs jansson");
    // Compiling core again takes too long here; tests/cross does that as an including project.
    output_of("make -C game server.o");
    assert_contains(read_file("game/CMakeFiles/server.dir/link.txt", NULL), "libkarst_core.a");
    const char *plan = output_of("grep '^all:\\|^_deps/karst-build/all:' game/CMakeFiles/Makefile2");
    assert_null(strstr(plan, "wgsl"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_component_is_left_out_with_one_line_that_names_what_it_needs),
        scratch_test(a_fetched_core_needs_only_a_c_compiler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
