/** Karst as a user gets it: installed once, moved to karst/, and used from there. */
#include "install/support/shell.h"

#define CONFIGURE_GAME "cmake -S \"$SOURCE/tests/install/game\" -DCMAKE_PREFIX_PATH=\"$PWD/karst\" "
#define WITHOUT_HEADERS "PKG_CONFIG_LIBDIR=/none PKG_CONFIG_PATH= "

static const char SERVER_SAYS[] = "6 m\n", CLIENT_SAYS[] = "6 m, 0 errors, a GPU\n";

static int install(void **state) {
    return enter_scratch(state) ||
           run_shell("cmake --install \"$BUILD\" --prefix \"$PWD/first\"; mv first karst; mkdir assets").status;
}

TEST(nothing_installed_names_the_checkout_or_the_build) {
    const char *naming = output_of("grep -rlF -e \"$SOURCE/src\" -e \"$SOURCE/include\" -e \"$BUILD/\" -e \"$PWD\" "
                                   "-e /.cache/karst/wgpu karst/{bin,lib,include} || test $? = 1");
    assert_string_equal(naming, "");
    assert_contains(output_of("ldd karst/bin/karst"), "/karst/bin/../lib/karst/libwgpu_native.so");
}

TEST(neither_the_built_command_nor_the_installed_one_loads_a_library_from_the_current_folder) {
    assert_string_equal(output_of("mkdir project; cd project; echo 'no library' >libjansson.so.4; "
                                  "\"$BUILD/bin/karst\" --version; ../karst/bin/karst --version"),
                        "karst " KARST_VERSION "\nkarst " KARST_VERSION "\n");
}

TEST(the_command_makes_and_renders_an_island) {
    output_of("karst/bin/karst new island; "
              "karst/bin/karst render island/assets/terrain/island.terrain.json -o island.png --size 96x54");
    assert_contains(output_of("file island.png"), "PNG image data, 96 x 54");
}

TEST(one_shared_library_exports_the_public_api_and_no_more) {
    const char *declared =
        output_of("cat karst/include/karst/*.h | sed -nE 's/^KARST_DECLARE_DEFAULT\\((.*)\\)/\\1_init/p; "
                  "s/^KARST_(API|EXPERIMENTAL)[^(]*[ *](karst_[a-z0-9_]+)[(;].*/\\2/p' | sort | tee declared");
    assert_contains(declared, "karst_height_at\n");
    assert_string_equal(output_of("find karst/lib -type f -name 'libkarst*.so*'"),
                        "karst/lib/libkarst.so." KARST_VERSION "\n");
    assert_string_equal(output_of("basename $(realpath karst/lib/libkarst_files.so)"),
                        "libkarst.so." KARST_VERSION "\n");
    assert_string_equal(output_of("nm -D --defined-only -j karst/lib/libkarst.so | sort | comm -3 - declared"), "");
}

TEST(cmake_links_the_shared_libraries_without_their_dependencies_headers) {
    output_of(WITHOUT_HEADERS CONFIGURE_GAME "-B shared -DPARTS='core;render;geo;pipeline'; cmake --build shared");
    assert_string_equal(output_of("shared/server"), SERVER_SAYS);
    assert_string_equal(output_of("shared/client"), CLIENT_SAYS);
    assert_string_equal(output_of("ldd shared/server shared/client | grep -o '^\\s*libkarst[^ ]*'"),
                        "\tlibkarst.so.0\n\tlibkarst.so.0\n");
    assert_fails_with(run_shell(CONFIGURE_GAME "-B shared -DPARTS=sound"), "This Karst has no sound");
}

TEST(cmake_links_the_static_libraries) {
#define CONFIGURE_STATIC CONFIGURE_GAME "-B static -Dkarst_USE_STATIC_LIBS=ON "
    output_of(WITHOUT_HEADERS CONFIGURE_STATIC "-DPARTS=core");
    assert_fails_with(run_shell(WITHOUT_HEADERS CONFIGURE_STATIC "-DPARTS=geo"), "to find: jansson");
    output_of(CONFIGURE_STATIC "-DPARTS='core;render;geo;pipeline'; cmake --build static");
    assert_string_equal(output_of("static/server"), SERVER_SAYS);
    assert_string_equal(output_of("static/client"), CLIENT_SAYS);
    assert_null(strstr(output_of("ldd static/client"), "libkarst"));
    assert_null(strstr(output_of("ldd static/server"), "jansson"));
}

TEST(pkg_config_links_either_kind) {
    output_of(
        "export PKG_CONFIG_LIBDIR=$PWD/karst/lib/pkgconfig; game=$SOURCE/tests/install/game; "
        "parts='karst-render karst-geo karst-pipeline'; "
        "cc \"$game/server.c\" -o server $(pkg-config --cflags --libs karst-core); "
        "c++ -c \"$game/client.cpp\" $(pkg-config --cflags $parts); "
        "c++ client.o -o client $(pkg-config --libs $parts); "
        "c++ client.o -o static-client $(pkg-config --static --libs $parts | sed -E 's/-l(karst_\\w+)/-l:lib\\1.a/g')");
    assert_string_equal(output_of("LD_LIBRARY_PATH=karst/lib ./server"), SERVER_SAYS);
    assert_string_equal(output_of("LD_LIBRARY_PATH=karst/lib ./client"), CLIENT_SAYS);
    assert_string_equal(output_of("./static-client"), CLIENT_SAYS);
}

TEST(the_man_page_has_every_command_with_its_options_and_example) {
    const run_result page = assert_succeeds(run_shell("MANWIDTH=200 man --warnings -M karst/share/man karst >page"));
    assert_string_equal(page.errors, "");
    output_of(
        "karst/bin/karst --help | sed -nE '/^Commands/,/^$/ s/^  (\\w+( \\w+)?)  .*/\\1/p' >names; "
        "while read -r name; do echo \"karst $name\"; "
        "karst/bin/karst $name --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\\2/p; $s/^  //p'; done <names >parts");
    assert_contains(read_file("parts", NULL), "\n--byte-order\n");
    assert_string_equal(output_of("while read -r part; do grep -qF -- \"$part\" page || echo \"$part\"; done <parts"),
                        "");
}

TEST(bash_and_fish_complete_from_the_installed_scripts) {
    assert_string_equal(output_of("source karst/share/bash-completion/completions/karst; "
                                  "COMP_WORDS=(karst new a --preset = d) COMP_CWORD=5; "
                                  "_karst karst/bin/karst d =; echo \"${COMPREPLY[*]}\""),
                        "dunes\n");
    assert_contains(output_of("HOME=$PWD PATH=$PWD/karst/bin:$PATH fish --no-config -c "
                              "'source karst/share/fish/*/karst.fish; complete -C \"karst import h\"'"),
                    "heightmap\tConvert");
    output_of("zsh -n karst/share/zsh/site-functions/_karst");
}

TEST(the_licences_are_installed) {
    assert_contains(read_file("karst/share/doc/karst/LICENSE", NULL), "Version 2.0, January 2004");
    assert_contains(read_file("karst/share/doc/karst/NOTICE", NULL), "Independent JPEG Group");
}

TEST(the_deb_holds_the_same_files_and_recommends_what_is_loaded_on_demand) {
    if (!file_exists("/etc/debian_version")) {
        skip();
    }
    // Without the slow steps. Told of Ninja, CPack does not build first, while other tests use the build.
    output_of("cpack --config \"$BUILD/CPackConfig.cmake\" -G DEB -B \"$PWD/packages\" -D CPACK_CMAKE_GENERATOR=Ninja "
              "-D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF -D CPACK_DEBIAN_COMPRESSION_TYPE=none; "
              "dpkg-deb --extract packages/karst_*.deb deb");
    assert_string_equal(output_of("cd deb/usr; find . ! -type d | sed s/vendor-completions/site-functions/ | sort"),
                        output_of("cd karst; find . ! -type d | sort"));
    assert_string_equal(output_of("deb/usr/bin/karst --version"), "karst " KARST_VERSION "\n");
    assert_contains(output_of("dpkg-deb --field packages/*.deb Recommends"), "libgdal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_installed_names_the_checkout_or_the_build),
        cmocka_unit_test(neither_the_built_command_nor_the_installed_one_loads_a_library_from_the_current_folder),
        cmocka_unit_test(the_command_makes_and_renders_an_island),
        cmocka_unit_test(one_shared_library_exports_the_public_api_and_no_more),
        cmocka_unit_test(cmake_links_the_shared_libraries_without_their_dependencies_headers),
        cmocka_unit_test(cmake_links_the_static_libraries),
        cmocka_unit_test(pkg_config_links_either_kind),
        cmocka_unit_test(the_man_page_has_every_command_with_its_options_and_example),
        cmocka_unit_test(bash_and_fish_complete_from_the_installed_scripts),
        cmocka_unit_test(the_licences_are_installed),
        cmocka_unit_test(the_deb_holds_the_same_files_and_recommends_what_is_loaded_on_demand),
    };
    return cmocka_run_group_tests(tests, install, leave_scratch);
}
