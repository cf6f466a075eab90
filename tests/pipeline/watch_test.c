#include "karst/watch.h"
#include "pipeline/support/projects.h"
#include "support/watched_host.h"

#include <sys/stat.h>

static karst_watcher *watching(const char *file, const char *tree) {
    karst_watcher *watcher = NULL;
    karst_error error;
    assert_ok(karst_watcher_create(NULL, &watcher, &error), &error);
    assert_ok(file ? karst_watcher_add_file(watcher, file, &error) : KARST_OK, &error);
    assert_ok(tree ? karst_watcher_add_tree(watcher, tree, &error) : KARST_OK, &error);
    return watcher;
}

/** Everything that has changed by now, with a space after each path. */
static const char *changes(karst_watcher *watcher) {
    const char *list = "";
    const size_t count = karst_watcher_flush(watcher);
    for (size_t i = 0; i < count; i++) {
        list = text_of("%s%s ", list, karst_watcher_changed(watcher, i));
    }
    assert_null(karst_watcher_changed(watcher, count));
    return list;
}

TEST(a_burst_of_writes_is_reported_once_and_neighbours_never) {
    write_text("a.json", "0");
    karst_watcher *watcher = watching("a.json", NULL);
    assert_int_equal(karst_watcher_poll(watcher, 0), 0);
    write_text("b.json", "1");
    assert_int_equal(karst_watcher_poll(watcher, 20), 0);
    for (int i = 0; i < 50; i++) {
        write_text("a.json", "1");
    }
    assert_int_equal(karst_watcher_poll(watcher, 10000), 1);
    assert_string_equal(karst_watcher_changed(watcher, 0), "a.json");
    assert_string_equal(changes(watcher), "");
    karst_watcher_destroy(watcher);
}

TEST(polling_each_frame_sees_a_change) {
    karst_watcher *watcher = watching("a.json", NULL);
    write_text("a.json", "1");
    size_t count = 0;
    for (int frame = 0; frame < 5000 && count == 0; frame++) {
        count = karst_watcher_poll(watcher, 0);
        usleep(1000);
    }
    assert_int_equal(count, 1);
    karst_watcher_destroy(watcher);
}

TEST(saving_by_rename_is_seen_every_time) {
    write_text("doc/a.json", "0");
    karst_watcher *watcher = watching("doc/a.json", NULL);
    for (int i = 0; i < 3; i++) {
        write_text("doc/a.json.tmp", "1");
        assert_int_equal(rename("doc/a.json.tmp", "doc/a.json"), 0);
        assert_string_equal(changes(watcher), "doc/a.json ");
    }
    karst_watcher_destroy(watcher);
}

TEST(a_file_is_followed_as_its_folders_come_and_go) {
    karst_watcher *watcher = watching("one/two/a.json", NULL);
    for (int i = 0; i < 2; i++) {
        write_text("one/two/a.json", "1");
        assert_string_equal(changes(watcher), "one/two/a.json ");
        write_text("one/two/a.json", "2");
        assert_string_equal(changes(watcher), "one/two/a.json ");
        remove_tree("one");
        assert_string_equal(changes(watcher), "one/two/a.json ");
    }
    karst_watcher_destroy(watcher);
}

TEST(a_link_changes_with_its_target) {
    write_text("art/hero.png", "0");
    write_link("hero.png", "art/hero.png");
    write_link("tree/hero.png", "../art/hero.png");
    karst_watcher *watcher = watching("hero.png", "tree");
    write_text("art/hero.png", "1");
    assert_string_equal(changes(watcher), "hero.png tree/hero.png ");
    karst_watcher_destroy(watcher);
}

TEST(a_tree_takes_in_new_and_moved_folders_but_not_hidden_ones) {
    karst_watcher *watcher = watching(NULL, "tree");
    write_text("tree/a.txt", "0");
    assert_string_equal(changes(watcher), "tree ");
    write_text("tree/new/deep/b.txt", "0");
    write_text("tree/.hidden/c.txt", "0");
    assert_string_equal(changes(watcher), "tree/new ");
    write_text("tree/new/deep/b.txt", "1");
    assert_string_equal(changes(watcher), "tree/new/deep/b.txt ");
    assert_int_equal(rename("tree/new", "tree/moved"), 0);
    assert_contains(changes(watcher), "tree/moved tree/new ");
    write_text("tree/moved/deep/b.txt", "2");
    assert_string_equal(changes(watcher), "tree/moved/deep/b.txt ");
    karst_watcher_destroy(watcher);
}

TEST(a_flood_is_reported_as_the_whole_tree) {
    if (ON_WINDOWS) {
        skip(); // It joins such changes itself, so there is no flood.
    }
    write_text("tree/a", "0");
    write_text("tree/b", "0");
    karst_watcher *watcher = watching(NULL, "tree");
    for (int i = 0; i < 20000; i++) {
        chmod(i % 2 ? "tree/a" : "tree/b", 0600);
    }
    write_text("tree/last", "0");
    assert_string_equal(changes(watcher), "tree ");
    karst_watcher_destroy(watcher);
}

TEST(clearing_forgets_paths) {
    karst_watcher *watcher = watching("a.json", NULL);
    karst_watcher_clear(watcher);
    assert_int_equal(karst_watcher_add_file(watcher, "b.json", NULL), KARST_OK);
    assert_int_equal(karst_watcher_add_file(watcher, "", NULL), KARST_INVALID);
    write_text("a.json", "1");
    write_text("b.json", "1");
    assert_string_equal(changes(watcher), "b.json ");
    karst_watcher_destroy(watcher);
}

static karst_status watch_a_tree(const karst_host *host, void *user) {
    (void)user;
    karst_watcher *watcher = NULL;
    karst_status status = karst_watcher_create(host, &watcher, NULL);
    if (status == KARST_OK) {
        status = karst_watcher_add_tree(watcher, "tree", NULL);
        write_text("tree/folder/a.txt", "1");
        karst_watcher_flush(watcher);
    }
    karst_watcher_destroy(watcher);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    write_text("tree/folder/a.txt", "0");
    refuse_each_allocation(watch_a_tree, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_burst_of_writes_is_reported_once_and_neighbours_never),
        scratch_test(polling_each_frame_sees_a_change),
        scratch_test(saving_by_rename_is_seen_every_time),
        scratch_test(a_file_is_followed_as_its_folders_come_and_go),
        scratch_test(a_link_changes_with_its_target),
        scratch_test(a_tree_takes_in_new_and_moved_folders_but_not_hidden_ones),
        scratch_test(a_flood_is_reported_as_the_whole_tree),
        scratch_test(clearing_forgets_paths),
        scratch_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
