/** Exports of ground that has too many samples to hold. */
#include "cli/support/run.h"

#define DOCUMENT "big.terrain.json"

/** A strip of 300 x 2 cells of 64 m, which detail makes 19,200 cells long. */
static void write_strip(const char *more) {
    write_text(DOCUMENT, text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [301, 3],"
                                 "\"size\": {\"width\": 19200, \"depth\": 128, \"height\": 300},"
                                 "\"noise\": {\"type\": \"gradient\", \"frequency\": 0.003} %s}",
                                 more));
}

TEST(a_map_takes_the_level_that_its_resolution_needs) {
    write_strip("");
    assert_succeeds(run_karst("export", DOCUMENT, "-o", "source.r32"));
    write_strip(", \"detail\": {}");
    assert_contains(assert_succeeds(run_karst("export", DOCUMENT, "-o", "few.r32", "--resolution", "301x3")).output,
                    "one in 64, 64 m apart");
    assert_memory_equal(read_file("few.r32", NULL), read_file("source.r32", NULL), sizeof(float) * 301 * 3);

    assert_contains(assert_succeeds(run_karst("export", DOCUMENT, "-o", "usual.r32")).output, "2401 x 17");
    assert_contains(
        assert_succeeds(run_karst("export", DOCUMENT, "-o", "west.r32", "--bounds", "-9600,-64,-9344,64")).output,
        "257 x 129");
    const float *usual = (const float *)read_file("usual.r32", NULL),
                *west = (const float *)read_file("west.r32", NULL);
    for (size_t i = 0; i < (size_t)33 * 17; i++) {
        assert_true(usual[i / 33 * 2401 + i % 33] == west[(i / 33 * 257 + i % 33) * 8]);
    }
}

TEST(a_mesh_takes_the_level_that_its_error_needs_and_says_what_it_leaves_out) {
    write_strip(", \"detail\": {}, \"scatter\": [{\"mesh\": \"rock\", \"density\": 0.001}],"
                "\"brushes\": [{\"mode\": \"carve\", \"innerRadius\": 9}]");
    const run_result mesh =
        assert_succeeds(run_karst("export", DOCUMENT, "-o", "a.glb", "--max-error", "4", "--texture-size", "0"));
    assert_contains(mesh.output, "one in 16, 16 m apart"); // The first level with at most 2,049 samples a side.
    assert_contains(
        assert_succeeds(run_karst("export", DOCUMENT, "-o", "c.glb", "--max-error", "0.5", "--texture-size", "0"))
            .output,
        "one in 4, 4 m apart");
    assert_contains(mesh.output, "4 m from the samples taken");
    assert_contains(mesh.errors, "caves and volumes need every sample");
    assert_contains(mesh.errors, "scatter stands on the full-detail ground");
    assert_fails_with(run_karst("export", DOCUMENT, "-o", "b.glb", "--max-error", "0.1"), "allow 0.2 m");
}

TEST(a_side_that_does_not_halve_keeps_its_ends) {
    write_text(DOCUMENT, "{\"format\": \"karst.terrain\", \"resolution\": [20002, 4], \"size\": {\"width\": 20001, "
                         "\"depth\": 3}, \"noise\": {\"type\": \"gradient\", \"octaves\": 1, \"frequency\": 0.001}}");
    assert_contains(assert_succeeds(run_karst("export", DOCUMENT, "-o", "a.r32", "--first-row", "south")).output,
                    "2502 x 2");
    const float *heights = (const float *)read_file("a.r32", NULL);
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    noise.octaves = 1;
    noise.frequency = 0.001;
    static float expected[2502 * 2];
    assert_ok(karst_noise_heights(&noise, (karst_grid){2502, 2, 20001, 3}, (karst_region){0, 0, 2502, 2}, NULL,
                                  expected, NULL),
              NULL);
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_near(heights[i], expected[i], 0.02);
    }
}

TEST(an_import_gets_detail_or_a_spacing_that_fits) {
    write_strip("");
    assert_succeeds(run_karst("export", DOCUMENT, "-o", "source.r32"));
    assert_fails_with(
        run_karst("import", "terrain", "source.r32", "-o", "in/a.terrain.json", "--no-textures", "--detail", "0.5"),
        "a spacing of 1 fits");
    assert_false(file_exists("in/a.terrain.json"));
    assert_succeeds(
        run_karst("import", "terrain", "source.r32", "-o", "in/a.terrain.json", "--no-textures", "--detail", "20"));
    assert_contains(assert_succeeds(run_karst("info", "in/a.terrain.json", "--json")).output,
                    "\"resolution\":[1201,9]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_map_takes_the_level_that_its_resolution_needs),
        scratch_test(a_mesh_takes_the_level_that_its_error_needs_and_says_what_it_leaves_out),
        scratch_test(a_side_that_does_not_halve_keeps_its_ends),
        scratch_test(an_import_gets_detail_or_a_spacing_that_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
