#include "karst/manifest.h"
#include "pipeline/support/projects.h"
#include "support/watched_host.h"

#define FIXTURE KARST_SOURCE_DIR "/tests/files/data/version1.terrain"

TEST(a_sculpt_file_is_checked_and_published) {
    size_t size;
    const char *sculpt = read_file(FIXTURE ".sculpt", &size);
    write_text("assets/a.terrain.json", read_file(FIXTURE ".json", NULL));
    write_file("assets/a.terrain.sculpt", sculpt, size);
    assert_string_equal(codes_of(NULL), "");
    assert_string_equal(entries_of(NULL, "address"), "a.terrain.json a.terrain.sculpt ");

    write_text("assets/a.terrain.json", JSON({"format" : "karst.terrain", "formatVersion" : 1}));
    assert_string_equal(codes_of(NULL), "KST-0705? KST-0705? ");
    write_file("assets/a.terrain.sculpt", sculpt, size - 1);
    assert_contains(problems_of(NULL), "assets/a.terrain.sculpt: the sculpt file is cut short");
    assert_null(strstr(problems_of(NULL), "/assets/"));
}

static void write_sculpted_terrain(void) {
    size_t size;
    const char *sculpt = read_file(FIXTURE ".sculpt", &size);
    write_text("assets/a.terrain.json", read_file(FIXTURE ".json", NULL));
    write_file("assets/a.terrain.sculpt", sculpt, size);
}

static karst_status try_loading(const char *path, const karst_load_options *options, karst_error *error) {
    karst_document *document;
    const karst_status status = karst_document_load(path, options, &document, error);
    karst_document_destroy(document);
    return status;
}

TEST(a_sculpt_file_that_is_listed_or_linked_but_missing_is_an_error) {
    write_sculpted_terrain();
    assert_string_equal(build_into(".", JSON({"publicPath" : "built"})), "");
    const karst_manifest_desc desc = karst_manifest_desc_default();
    karst_manifest *manifest;
    karst_error error;
    assert_ok(karst_manifest_open(&desc, &manifest, &error), &error);
    karst_load_options options = karst_load_options_default();
    options.read = karst_manifest_read;
    options.user = manifest;
    assert_ok(try_loading("a.terrain.json", &options, &error), &error);
    assert_int_equal(unlink(karst_manifest_path(manifest, "a.terrain.sculpt")), 0);
    assert_int_equal(try_loading("a.terrain.json", &options, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0508");
    assert_string_equal(error.file, "a.terrain.sculpt");
    karst_manifest_close(manifest);

    write_link("assets/a.terrain.sculpt", "../unmounted/a.terrain.sculpt");
    assert_int_equal(try_loading("assets/a.terrain.json", NULL, &error), KARST_IO_FAILED);
    assert_string_equal(codes_of(NULL), "KST-0503 KST-0502? ");
}

TEST(a_build_neither_drops_sculpting_nor_publishes_its_backups) {
    write_sculpted_terrain();
    write_text("assets/a.terrain.sculpt.12.bak", "");
    write_text("assets/a.terrain.sculpt.unsaved-x1Yz2Q", "");
    write_text("assets/b.sculpt.bak", "");
    assert_string_equal(entries_of(NULL, "address"), "a.terrain.json a.terrain.sculpt b.sculpt.bak ");
    write_text("assets/a.terrain.sculpt.meta.json", JSON({"publish" : false}));
    assert_contains(build_into("dist", NULL), "would lose its sculpting");
    assert_false(file_exists("dist"));
}

TEST(sculpting_that_a_renamed_document_left_behind_is_mentioned) {
    write_sculpted_terrain();
    write_text("assets/plain.terrain.json", read_file(FIXTURE ".json", NULL));
    watched_host watched;
    watch_host(&watched);
    karst_load_options options = karst_load_options_default();
    options.host = &watched.host;
    karst_error error;
    assert_ok(try_loading("assets/plain.terrain.json", &options, &error), &error);
    assert_int_equal(watched.warning_count, 0);

    assert_int_equal(rename("assets/a.terrain.json", "assets/b.terrain.json"), 0);
    assert_ok(try_loading("assets/b.terrain.json", &options, &error), &error);
    assert_int_equal(watched.warning_count, 1);
    assert_string_equal(watched.warnings[0].file, "assets/a.terrain.sculpt");
    assert_contains(problems_of(NULL),
                    "assets/a.terrain.sculpt: this sculpting is not used, as there is no a.terrain.json");
    assert_string_equal(codes_of(NULL), "KST-0707? ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_sculpt_file_is_checked_and_published),
        scratch_test(a_sculpt_file_that_is_listed_or_linked_but_missing_is_an_error),
        scratch_test(a_build_neither_drops_sculpting_nor_publishes_its_backups),
        scratch_test(sculpting_that_a_renamed_document_left_behind_is_mentioned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
