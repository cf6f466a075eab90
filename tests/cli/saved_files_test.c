/** Files as editors, Windows and macOS save them give the clean file's result, or a message that names the cause. */
#include "cli/support/run.h"

#define FOLDER "Mön projét/assets/Île d'été"
#define ISLE (FOLDER "/ÎLE.TERRAIN.JSON")
#define HEADER "\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 9"
#define QUESTION "{\"at\": [20.5, -70]}"
#define SHADER "// @ignifx surface\r\n// @ignifx uniform snow: f32 = 0.25\r\nfn surface() {}\r\n"
#define BOM "\xEF\xBB\xBF"

static const char *answer_of(const char *path, const char *question) {
    return assert_succeeds(run_karst_with_input(question, "query", path)).output;
}

static void write_naming(const char *path, const char *address) {
    write_text(path, text_of("{" HEADER ", \"heightmap\": {\"source\": \"%s\"}}", address));
}

TEST(marks_line_ends_case_backslashes_spaces_and_accents_change_nothing) {
    static const char *const endings[][2] = {{"r16", "R16"}, {"r32", "R32"}, {"png", "PNG"}, {"exr", "EXR"}};
    write_text("source.terrain.json", "{" HEADER "}");
    write_text(FOLDER "/Ombre É.WGSL", BOM SHADER);
    for (size_t i = 0; i < COUNT(endings); i++) {
        const char *clean = text_of("h.%s", endings[i][0]), *saved = text_of("H É.%s", endings[i][1]);
        assert_succeeds(run_karst("export", "source.terrain.json", "-o", clean));
        assert_succeeds(run_karst("export", "source.terrain.json", "-o", text_of(FOLDER "/Cartes é/%s", saved)));
        write_naming("clean.terrain.json", clean);
        write_text(
            ISLE,
            text_of(BOM
                    "// Île\r\n{" HEADER ",\r\n\"heightmap\": {\"source\": \".\\\\Cartes é\\\\%s\"},\r\n"
                    "\"material\": {\"shader\": \"..\\\\Île d'été\\\\Ombre É.WGSL\", \"uniforms\": {\"snow\": 1}}}\r\n",
                    saved));
        assert_string_equal(answer_of(ISLE, BOM QUESTION "\r\n"), answer_of("clean.terrain.json", QUESTION "\n"));

        assert_succeeds(run_karst("import", "terrain", text_of(FOLDER "/Cartes é/%s", saved), "--no-textures",
                                  "--force", "-o", "Sortie é/Î.TERRAIN.JSON"));
        assert_succeeds(run_karst("import", "terrain", clean, "--no-textures", "--force", "-o", "out/i.terrain.json"));
        assert_string_equal(answer_of("Sortie é/Î.TERRAIN.JSON", QUESTION), answer_of("out/i.terrain.json", QUESTION));
    }
    assert_string_equal(assert_succeeds(run_karst("build", "Mön projét", "--out", "Bâti é")).errors, "");
    assert_succeeds(run_karst("bake", ISLE, "-o", "Monde é"));
    assert_string_equal(answer_of("Monde é", QUESTION), answer_of("clean.terrain.json", QUESTION));
    assert_succeeds(run_karst("info", "Monde é"));
}

TEST(a_backslash_that_cannot_count_as_a_slash_is_named) {
    write_naming("assets/a.terrain.json", "maps\\hill.r16");
    assert_fails_with(run_karst("info", "assets/a.terrain.json"), "write / in place of \\");
    write_naming("assets/a.terrain.json", "maps\\north.r16"); // Valid JSON, with a line feed in it.
    assert_fails_with(run_karst("info", "assets/a.terrain.json"), "write / in place of \\");
    assert_fails_with(run_karst("check"), "write / in place of \\");
    assert_fails_with(run_karst("info", "assets\\a.terrain.json"), "write / in place of \\");
    assert_contains(run_karst("check", "--asset-root", ".\\assets").errors, "write / in place of \\");
}

TEST(a_decimal_comma_is_named) {
    write_text("assets/a.terrain.json", "{" HEADER ", \"size\": {\"width\": 16,5}}");
    assert_fails_with(run_karst("info", "assets/a.terrain.json"), "write decimals with a point");
    assert_fails_with(run_karst("check"), "write decimals with a point");
    assert_fails_with(run_karst("export", "a.terrain.json", "-o", "a.glb", "--max-error", "0,5"),
                      "a point for decimals");
}

TEST(accents_that_are_stored_apart_are_named) {
    write_text("assets/e\xCC\x81.r16", text_of("%*s", 9 * 9 * 2, ""));
    write_naming("assets/a.terrain.json", "\xC3\xA9.r16");
    assert_fails_with(run_karst("check"), "encodes its accents another way");
    if (!file_exists("assets/\xC3\xA9.r16")) {
        assert_fails_with(run_karst("info", "assets/a.terrain.json"), "its accents");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(marks_line_ends_case_backslashes_spaces_and_accents_change_nothing),
        scratch_test(a_backslash_that_cannot_count_as_a_slash_is_named),
        scratch_test(a_decimal_comma_is_named),
        scratch_test(accents_that_are_stored_apart_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
