/** scripts/check-folders, on trees of one file. */
#include "install/support/shell.h"

static run_result check(const char *path, const char *line) {
    output_of("rm -rf include src tests examples; mkdir -p include src tests bench examples web/terrain/wasm");
    write_text(path, text_of("\n%s\n", line));
    return run_shell("\"$SOURCE/scripts/check-folders\" .");
}

TEST(what_the_architecture_allows_passes) {
    assert_succeeds(check("src/geo/a.c", "#include \"files/disk/failure.h\"\n#include <gdal.h>"));
    assert_succeeds(check("src/cli/a.c", "#include \"cli/command.h\"\n#include \"karst/render.h\""));
    assert_succeeds(check("src/core/base/a.c", "#include <stdio.h>\nsnprintf(text, size, \"a\");"));
}

TEST(each_breach_is_named_with_its_line) {
    assert_fails_with(check("src/core/base/a.c", "#include \"karst/files.h\""),
                      "src/core/base/a.c:2: includes karst/files.h");
    assert_fails_with(check("src/render/a.h", "#  include <files/disk/failure.h>"), "render may not use files");
    assert_fails_with(check("src/files/a.c", "#include \"../geo/a.h\""), "name it from src/");
    assert_fails_with(check("src/core/base/a.c", "#include <jansson.h>"), "only the C library");
    assert_fails_with(check("src/core/base/a.c", "file = fopen(path, \"r\");"), "opens no files");
    assert_fails_with(check("src/wgsl/a.c", "#include \"karst/terrain.h\""), "wgsl may use only errors");
    assert_fails_with(check("src/cli/a.c", "#include \"core/base/error.h\""), "only public headers");
    assert_fails_with(check("examples/a.cpp", "#include \"core/base/error.h\""), "only public headers");
    assert_fails_with(check("include/karst/ray.h", "#include \"karst/render.h\""), "core may not use render");
    assert_fails_with(check("src/sound/a.c", ""), "does not know what sound may use");
}

TEST(a_folder_of_core_includes_only_the_floors_below_it) {
    assert_succeeds(
        check("src/core/tile/format/a.c", "#include \"core/edit/block.h\"\n#include \"core/tile/patch.h\""));
    assert_fails_with(
        check("src/core/edit/a.c", "#include \"core/tile/patch.h\""),
        "src/core/edit/a.c:2: includes core/tile/patch.h, but core/edit may use only the floors below it");
    assert_fails_with(check("src/core/query/caves/a.h", "#include \"core/voxel/columns.h\""), "floors below it");
    assert_fails_with(check("src/core/brush/a.c", "#include \"core/voxel/columns.h\""), "floors below it");
    assert_fails_with(check("src/core/document/a.c", "#include \"core/sound/a.h\""), "floors below it");
    assert_fails_with(check("src/core/sound/a.c", ""), "does not know what core/sound may use");
}

TEST(folders_in_a_circle_are_named) {
    assert_succeeds(check("src/render/a.h", "#include \"render/light/a.h\""));
    write_text("src/render/light/a.h", "#include \"render/gpu/a.h\"\n#include \"render/light/a.h\"\n");
    assert_succeeds(run_shell("\"$SOURCE/scripts/check-folders\" ."));
    write_text("src/render/gpu/a.h", "#include \"render/a.h\"\n");
    assert_fails_with(run_shell("\"$SOURCE/scripts/check-folders\" ."), "src/render/light");
}

TEST(two_types_of_one_name_are_refused) {
    static const char *const twins[] = {"typedef struct walk {", "enum walk {", "typedef float walk[4];",
                                        "typedef bool walk(void *user);", "typedef void (*walk)(int x);"};
    for (size_t i = 0; i < sizeof twins / sizeof *twins; i++) {
        assert_succeeds(check("src/geo/a.c", "typedef struct walk {"));
        write_text("tests/b.c", "typedef struct walk walk;\ntypedef struct walker {\n");
        assert_succeeds(run_shell("\"$SOURCE/scripts/check-folders\" ."));
        write_text("tests/b.c", twins[i]);
        assert_fails_with(run_shell("\"$SOURCE/scripts/check-folders\" ."),
                          "tests/b.c:1: the type walk is defined in src/geo/a.c too");
    }
}

TEST(typescript_is_held_to_the_same_two_rules) {
    assert_succeeds(check("web/terrain/src/index.ts", "export {load} from './load/a.js';"));
    write_text("web/terrain/src/load/a.ts", "import {a} from '../error.js';\nexport interface Walk {\n");
    write_text("web/terrain/src/wasm/a.ts", "import {\n    a,\n} from '../load/a.js';\ntype Walker = 1;\n");
    assert_succeeds(run_shell("\"$SOURCE/scripts/check-folders\" ."));
    write_text("web/terrain/src/error.ts", "const a = await import('./wasm/a.js');\n");
    assert_fails_with(run_shell("\"$SOURCE/scripts/check-folders\" ."), "web/terrain/src/load");
    write_text("web/terrain/src/error.ts", "class Walk {\n");
    assert_fails_with(run_shell("\"$SOURCE/scripts/check-folders\" ."), "the type Walk is defined in");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(what_the_architecture_allows_passes),
        scratch_test(each_breach_is_named_with_its_line),
        scratch_test(a_folder_of_core_includes_only_the_floors_below_it),
        scratch_test(folders_in_a_circle_are_named),
        scratch_test(two_types_of_one_name_are_refused),
        scratch_test(typescript_is_held_to_the_same_two_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
