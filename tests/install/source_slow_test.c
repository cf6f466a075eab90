/** Building from source on a system that lacks some dependencies, or all. */
#include "install/support/shell.h"
#include "karst/files.h"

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
    assert_contains(targets, "karst_render");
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

TEST(a_server_links_no_codec_but_png_and_is_told_which_one_a_file_needs) {
    // Only files is compiled again, as it alone differs.
    output_of("cmake -S \"$SOURCE\" --preset server -B build -G 'Unix Makefiles' -DCMAKE_C_FLAGS_RELEASE=-O0 "
              "-DKARST_WERROR=ON; make -C build karst_files/fast; "
              "cc -I \"$SOURCE/include\" \"$SOURCE/examples/quickstart.c\" -o server -Wl,--whole-archive "
              "build/lib/libkarst_files.a -Wl,--no-whole-archive \"$BUILD\"/lib/libkarst_{wgsl,core}.a "
              "$(pkg-config --libs jansson libpng zlib libdeflate libutf8proc sqlite3) -lm");
    const karst_image flat = {2, 2, 1, KARST_PIXEL_U16, (const uint16_t[]){65535, 65535, 65535, 65535}};
    assert_int_equal(karst_png_save("flat.png", &flat, NULL, NULL), KARST_OK);
    write_text("a.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 2, \"size\": {\"width\": 8, \"depth\": 8, "
               "\"height\": 6}, \"heightmap\": {\"source\": \"flat.png\"}}");
    assert_contains(output_of("./server a.terrain.json"), "height 6.00 m");
    write_text("flat.exr", "\x76\x2F\x31\x01 and so on");
    assert_fails_with(run_shell("sed -i s/flat.png/flat.exr/ a.terrain.json; ./server a.terrain.json"),
                      "EXR was left out of this build");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_component_is_left_out_with_one_line_that_names_what_it_needs),
        scratch_test(a_server_links_no_codec_but_png_and_is_told_which_one_a_file_needs),
        scratch_test(a_fetched_core_needs_only_a_c_compiler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
