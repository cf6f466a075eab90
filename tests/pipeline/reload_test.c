/** The events that follow changes on disk. */
#include "karst/dev.h"
#include "pipeline/support/projects.h"
#include "support/watched_host.h"

#include <sys/stat.h>

static karst_dev *dev;
static const char *heard;

/** Notes a change as "KIND ADDRESS; ", an error as its first code, and any other event as its name. */
static void on_event(void *user, const char *name, const char *data) {
    (void)user;
    karst_json *root;
    karst_error error;
    assert_ok(karst_json_parse(data, strlen(data), NULL, &root, &error), &error);
    if (strcmp(name, "ignifx:asset-changed") == 0) {
        name = text_of("%s %s", karst_json_member(root, "kind")->string, karst_json_member(root, "address")->string);
    } else if (strcmp(name, "error") == 0) {
        name = karst_json_member(karst_json_member(root, "problems")->items, "code")->string;
    }
    heard = text_of("%s%s; ", heard, name);
    karst_json_release(root, NULL);
}

static karst_status start_watching(const char *options, const karst_host *host, karst_error *error) {
    karst_project_desc project = karst_project_desc_default();
    project.options = options;
    project.host = host;
    karst_dev_desc desc = karst_dev_desc_default();
    desc.project = &project;
    desc.serve = false;
    desc.on_event = on_event;
    heard = "";
    return karst_dev_open(&desc, &dev, error);
}

static void watch(const char *options) {
    karst_error error;
    assert_ok(start_watching(options, NULL, &error), &error);
}

static const char *events(void) {
    karst_error error;
    heard = "";
    assert_ok(karst_dev_settle(dev, &error), &error);
    return heard;
}

static const char *current(karst_project_json what) {
    return json_from(karst_dev_get_project(dev), what);
}

TEST(files_are_announced_as_they_come_change_move_and_go) {
    watch(NULL);
    write_text("assets/a.txt", "");
    assert_string_equal(events(), "added a.txt; ");
    write_text("assets/a.txt", "abc");
    write_text("assets/.a.txt.swp", "");
    assert_string_equal(events(), "changed a.txt; ");
    assert_contains(current(KARST_PROJECT_DEVELOPMENT_MANIFEST), HASH_OF_ABC);
    assert_int_equal(rename("assets/a.txt", "assets/b.txt"), 0);
    assert_string_equal(events(), "removed a.txt; added b.txt; ");
    write_text("assets/new/deep/c.txt", "");
    assert_string_equal(events(), "added new/deep/c.txt; ");
    assert_int_equal(rename("assets/new", "assets/moved"), 0);
    assert_string_equal(events(), "removed new/deep/c.txt; added moved/deep/c.txt; ");
    remove_tree("assets");
    assert_string_equal(events(), "removed b.txt; removed moved/deep/c.txt; ");
    assert_string_equal(events(), "");
    karst_dev_close(dev);
}

TEST(an_editors_save_is_one_change) {
    write_text("assets/a.wgsl", GOOD_SHADER);
    watch(NULL);
    write_text("assets/a.wgsl.tmp123", GOOD_SHADER "\n");
    assert_int_equal(rename("assets/a.wgsl.tmp123", "assets/a.wgsl"), 0);
    assert_string_equal(events(), "changed a.wgsl; ");
    assert_int_equal(rename("assets/a.wgsl", "assets/a.wgsl~"), 0);
    write_text("assets/a.wgsl", GOOD_SHADER);
    assert_int_equal(remove("assets/a.wgsl~"), 0);
    heard = "";
    assert_int_equal(karst_dev_update(dev, 20000, NULL), KARST_OK);
    assert_string_equal(heard, "changed a.wgsl; ");
    karst_dev_close(dev);
}

TEST(an_invalid_asset_is_announced_and_then_its_error_until_it_is_mended) {
    write_text("assets/a.wgsl", GOOD_SHADER);
    watch(NULL);
    write_text("assets/a.wgsl", "fn (");
    assert_string_equal(events(), "changed a.wgsl; IGX-0654; ");
    assert_contains(current(KARST_PROJECT_DEVELOPMENT_MANIFEST), "a.wgsl");
    write_text("assets/b.txt", "");
    assert_string_equal(events(), "added b.txt; IGX-0654; ");
    write_text("assets/a.wgsl", GOOD_SHADER);
    assert_string_equal(events(), "changed a.wgsl; karst:errors-cleared; ");
    karst_dev_close(dev);
}

TEST(a_sidecar_changes_its_asset_and_a_broken_one_keeps_what_it_said) {
    write_text("assets/a.png", "abc");
    watch(NULL);
    write_text("assets/a.png.meta.json", JSON({"publish" : false}));
    assert_string_equal(events(), "changed a.png; ");
    for (int i = 0; i < 2; i++) {
        write_text("assets/a.png.meta.json", "{\"publish\": fa");
        assert_string_equal(events(), "changed a.png; IGX-0551; ");
        assert_lacks(current(KARST_PROJECT_DEVELOPMENT_MANIFEST), "a.png");
    }
    assert_int_equal(remove("assets/a.png.meta.json"), 0);
    assert_string_equal(events(), "changed a.png; karst:errors-cleared; ");
    assert_contains(current(KARST_PROJECT_DEVELOPMENT_MANIFEST), "a.png");
    karst_dev_close(dev);
}

TEST(a_terrain_is_checked_again_when_a_file_that_it_names_changes) {
    write_text(
        "assets/a.terrain.json",
        JSON({"format" : "karst.terrain", "formatVersion" : 1, "resolution" : 2, "heightmap" : {"source" : "h.r16"}}));
    watch(NULL);
    write_text("assets/h.r16", "12345678");
    assert_string_equal(events(), "added h.r16; karst:errors-cleared; ");
    write_text("assets/h.r16", "12");
    assert_string_equal(events(), "changed h.r16; IGX-1608; ");
    assert_int_equal(remove("assets/h.r16"), 0);
    assert_string_equal(events(), "removed h.r16; KST-0503; ");
    karst_dev_close(dev);
}

TEST(broken_settings_keep_the_previous_ones) {
    write_text("assets/a.txt", "");
    watch(JSON({"schemas" : {"settings" : {"properties" : {"time" : {"type" : "number"}}}}}));
    write_text("ignifx.settings.json", JSON({"time" : 1}));
    assert_string_equal(events(), "karst:settings-changed; ");
    static const char *const broken[] = {"{", JSON({"time" : "soon"})};
    for (size_t i = 0; i < COUNT(broken); i++) {
        write_text("ignifx.settings.json", broken[i]);
        assert_string_equal(events(), "IGX-0554; ");
        assert_string_equal(current(KARST_PROJECT_SETTINGS), "{\"time\":1}");
    }
    assert_int_equal(remove("ignifx.settings.json"), 0);
    assert_string_equal(events(), "karst:settings-changed; karst:errors-cleared; ");
    assert_string_equal(current(KARST_PROJECT_SETTINGS), "{}");
    write_text("ignifx.config.ts", "");
    events();
    assert_contains(current(KARST_PROJECT_PROBLEMS), "KST-0506");
    karst_dev_close(dev);
}

TEST(a_config_file_is_watched_too) {
    write_text("config.json", "{}");
    watch(JSON({"config" : "config.json"}));
    write_text("config.json", JSON({"a" : 1}));
    assert_string_equal(events(), "karst:settings-changed; ");
    karst_dev_close(dev);
    karst_error error;
    assert_int_equal(start_watching(JSON({"hashLength" : 1}), NULL, &error), KARST_INVALID);
    assert_string_equal(error.code, "IGX-0555");
}

TEST(changed_schemas_judge_the_assets_and_the_settings_again) {
    write_text("assets/a.scene.json", JSON({"format" : "ignifx.scene", "formatVersion" : 1}));
    write_text("ignifx.settings.json", JSON({"time" : 1}));
    write_text("made/schemas.json", "{}");
    watch(JSON({"schemas" : "made/schemas.json"}));
    static const char *const steps[][2] = {{JSON({"scene" : {"required" : ["entities"]}}), "IGX-0652; "},
                                           {JSON({"scene" : {"pattern" : "a"}}), "IGX-0653; "},
                                           {"{", "IGX-0555; "},
                                           {JSON({"settings" : {"required" : ["layers"]}}), "IGX-0554; "},
                                           {JSON({"scene" : true}), "karst:errors-cleared; "}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        write_text("made/schemas.json", steps[i][0]);
        assert_string_equal(events(), steps[i][1]);
    }
    karst_dev_close(dev);
}

static const char *random_path(uint64_t *seed) {
    static const char *const names[] = {"a", "b", "a.json", "a.meta.json", "m.gltf", "a.sculpt"};
    const char *path = "assets";
    for (int depth = random_int(seed, 0, 2); depth > 0; depth--) {
        path = text_of("%s/%s", path, names[random_int(seed, 0, 1)]);
    }
    return text_of("%s/%s", path, names[random_int(seed, 0, COUNT(names) - 1)]);
}

/** Many of these fail, as on a real desk, and that is as good a step as any. */
static void change_something(uint64_t *seed) {
    static const char *const contents[] = {"{}", JSON({"publish" : false}), JSON({"groups" : ["g"]}),
                                           JSON({"images" : [ {"uri" : "a"} ]})};
    const char *path = random_path(seed);
    const int action = random_int(seed, 0, 9);
    if (action < 2) {
        karst_folder_create(path, NULL);
    } else if (action < 6) {
        const char *text = contents[random_int(seed, 0, COUNT(contents) - 1)];
        karst_file_write(path, text, strlen(text), NULL, NULL);
    } else if (action < 8) {
        rename(path, random_path(seed));
    } else {
        remove(path);
    }
}

TEST(after_any_changes_the_project_is_as_a_fresh_scan_finds_it) {
    write_text("assets/a.json", "{}");
    watch(NULL);
    uint64_t seed = 4;
    const int rounds = ON_WINDOWS ? 60 : 300; // There each round waits for the system to announce its changes.
    for (int round = 0; round < rounds; round++) {
        for (int burst = random_int(&seed, 1, 8); burst > 0; burst--) {
            change_something(&seed);
        }
        events();
        assert_string_equal(current(KARST_PROJECT_REPORT), project_json(NULL, KARST_PROJECT_REPORT));
    }
    karst_dev_close(dev);
}

TEST(a_burst_too_large_for_the_watcher_loses_nothing) {
    write_text("assets/kept.txt", "");
    watch(NULL);
    for (int i = 0; i < 20000; i++) {
        const char *path = text_of("assets/%d.txt", i % 100);
        if (chmod(path, 0600) != 0) {
            write_text(path, "abc");
        }
    }
    write_text("assets/last.txt", "");
    assert_contains(events(), "added 99.txt; added last.txt; ");
    assert_lacks(heard, "kept.txt");
    assert_int_equal(karst_project_get_info(karst_dev_get_project(dev))->asset_count, 102);
    karst_dev_close(dev);
}

static karst_status watch_one_change(const karst_host *host, void *user) {
    (void)user;
    write_text("assets/a.json", "{");
    karst_status status = start_watching(NULL, host, NULL);
    write_text("assets/a.json", "[");
    status = status == KARST_OK ? karst_dev_settle(dev, NULL) : status;
    karst_dev_close(dev);
    return status;
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    write_text("assets/b.txt", "");
    refuse_each_allocation(watch_one_change, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(files_are_announced_as_they_come_change_move_and_go),
        scratch_test(an_editors_save_is_one_change),
        scratch_test(an_invalid_asset_is_announced_and_then_its_error_until_it_is_mended),
        scratch_test(a_sidecar_changes_its_asset_and_a_broken_one_keeps_what_it_said),
        scratch_test(a_terrain_is_checked_again_when_a_file_that_it_names_changes),
        scratch_test(broken_settings_keep_the_previous_ones),
        scratch_test(a_config_file_is_watched_too),
        scratch_test(changed_schemas_judge_the_assets_and_the_settings_again),
        scratch_test(after_any_changes_the_project_is_as_a_fresh_scan_finds_it),
        scratch_test(a_burst_too_large_for_the_watcher_loses_nothing),
        scratch_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
