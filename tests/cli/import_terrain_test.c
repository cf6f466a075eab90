#include "cli/support/run.h"

static void write_grid(void) {
    write_text("a.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n"
                        "1.5 2 3\n4 -9999 6\n7 8 -9\n");
}

TEST(it_says_what_it_made_and_assumed) {
    write_grid();
    const char *output = assert_succeeds(run_karst("import", "terrain", "a.asc", "-o", "a.terrain.json")).output;
    assert_contains(output,
                    "Size        20 x 20 m\nResolution  3 x 3 samples\nSpacing     10 x 10 m\nHeights     -9 to 8 m");
    assert_contains(output, "Missing     1 sample ");
    assert_contains(output, "taken as metres. --spacing changes that");
    assert_contains(read_file("a.terrain.json", NULL), "\"formatVersion\": 2");
    assert_contains(run_karst_with_input("{\"at\":[-10,10]}", "query", "a.terrain.json").output, "\"height\":1.5,");
    assert_fails_with(run_karst("import", "terrain", "a.asc", "-o", "a.terrain.json"), "--force");
    output = assert_succeeds(run_karst("import", "terrain", "a.asc", "--output=a.terrain.json", "--force", "--crop",
                                       "0,0,3,2", "--resolution", "5", "--spacing=2", "--nodata", "hole"))
                 .output;
    assert_contains(output, "Size        4 x 2 m\nResolution  5 x 5");
    assert_contains(output, "left as holes");
}

static void import_quickly(const char *input, const char *output) {
    assert_succeeds(run_karst("import", "terrain", input, "-o", output, "--no-textures", "--force"));
}

TEST(an_export_imports_again_in_its_place) {
    write_text("a.asc", "ncols 3\nnrows 2\nxllcorner 7\nyllcorner 46\ncellsize 0.001\n1.5 2 3\n7 8 -9\n");
    import_quickly("a.asc", "a.terrain.json");
    const char *size = strstr(read_file("a.terrain.json", NULL), "\"size\"");
    static const char *const exports[] = {"b.tif", "b.exr", "b.r32"};
    for (size_t i = 0; i < COUNT(exports); i++) {
        assert_succeeds(run_karst("export", "a.terrain.json", "-o", exports[i]));
        import_quickly(exports[i], "b.terrain.json");
        assert_memory_equal(read_file("b.heights.r32", NULL), read_file("a.heights.r32", NULL), 6 * sizeof(float));
        const char *document = read_file("b.terrain.json", NULL);
        assert_contains(document, text_of("%.*s", (int)strcspn(size, "\n"), size));
        assert_contains(document, "\"west\": 7.0005, \"south\": 46.0005, \"east\": 7.0025, \"north\": 46.0015");
        assert_contains(document, "EPSG:4326");
    }
}

TEST(an_export_without_a_place_keeps_its_metres_and_joins_its_tiles) {
    write_text("a.terrain.json", "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 257, "
                                 "\"size\": {\"width\": 10, \"depth\": 10, \"height\": 2}, \"noise\": {}}");
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.tif"));
    const run_result result = run_karst("import", "terrain", "a.tif", "-o", "b.terrain.json", "--no-textures");
    assert_contains(assert_succeeds(result).output, "Size        10 x 10 m");

    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "t.r32", "--tiles", "2x2"));
    assert_succeeds(run_karst("import", "terrain", "t_x0_z0.r32", "t_x0_z1.r32", "t_x1_z0.r32", "t_x1_z1.r32", "-o",
                              "c.terrain.json", "--no-textures"));
    assert_memory_equal(read_file("c.heights.r32", NULL), read_file("b.heights.r32", NULL), 257 * 257 * sizeof(float));
}

TEST(a_sidecar_that_no_longer_fits_is_ignored) {
    write_grid();
    import_quickly("a.asc", "a.terrain.json");
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "b.png"));
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "larger.png", "--resolution", "5"));
    assert_int_equal(rename("larger.png", "b.png"), 0);
    const run_result result = run_karst("import", "terrain", "b.png", "-o", "b.terrain.json", "--no-textures");
    assert_contains(assert_succeeds(result).errors, "it describes 3x3 samples, but the file has 5x5");
    assert_contains(result.output, "taken to be 1 m apart");
}

TEST(elevation_in_place_of_a_document_names_the_import) {
    write_grid();
    assert_fails_with(run_karst("info", "a.asc"), "a.asc: it is no terrain document; karst import terrain makes one");
}

TEST(options_are_checked) {
    static const char *const cases[][3] = {
        {"--spacing", "1,5", "with a point for decimals"},
        {"--spacing", "0", "must be above 0"},
        {"--spacing", "1e999", "in numbers"},
        {"--raw-size", "0x10", "must be from 1 to"},
        {"--raw-size", "3x", "takes WxH"},
        {"--crop", "1,2,3", "takes X,Y,W,H"},
        {"--resolution", "2.5", "must be whole"},
        {"--nodata", "holes", "takes fill|hole"},
        {"--force=yes", "a", "takes no value"},
        {"a", "--spacing", "needs a value"},
        {"a", "b", "needs --output OUT.terrain.json"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_fails_with(run_karst("import", "terrain", cases[i][0], cases[i][1]), cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_says_what_it_made_and_assumed),
        scratch_test(an_export_imports_again_in_its_place),
        scratch_test(an_export_without_a_place_keeps_its_metres_and_joins_its_tiles),
        scratch_test(a_sidecar_that_no_longer_fits_is_ignored),
        scratch_test(elevation_in_place_of_a_document_names_the_import),
        scratch_test(options_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
