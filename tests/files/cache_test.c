#include "karst/files.h"
#include "support/scratch.h"

#include <utime.h>

enum { SIZE = 1000 };

static karst_cache *open_cache(const char *folder, uint64_t max_bytes) {
    karst_cache *cache;
    karst_error error;
    assert_ok(karst_cache_open(folder, max_bytes, NULL, &cache, &error), &error);
    return cache;
}

/** An entry's key and all its bytes are `mark`. */
static void put(const karst_cache *cache, uint8_t mark) {
    uint8_t data[SIZE];
    cache->write(cache->user, &(karst_cache_key){{mark}}, memset(data, mark, SIZE), SIZE);
}

static bool has(const karst_cache *cache, uint8_t mark) {
    uint8_t data[SIZE], expected[SIZE];
    if (!cache->read(cache->user, &(karst_cache_key){{mark}}, data, SIZE)) {
        return false;
    }
    assert_memory_equal(data, memset(expected, mark, SIZE), SIZE);
    return true;
}

static const char *file_of(uint8_t mark) {
    return text_of("cache/.karst-result-%02x%030d", mark, 0);
}

TEST(a_damaged_entry_is_a_miss_and_can_be_written_again) {
    karst_cache *cache = open_cache("cache", 0);
    assert_false(has(cache, 1));
    put(cache, 1);
    assert_true(has(cache, 1));
    size_t size;
    char *stored = read_file(file_of(1), &size);
    write_file(file_of(2), stored, size);
    assert_false(has(cache, 2));
    write_file(file_of(1), stored, size - 1);
    assert_false(has(cache, 1));
    write_file(file_of(1), stored, size + 1);
    assert_false(has(cache, 1));
    stored[size / 2] ^= 4;
    write_file(file_of(1), stored, size);
    assert_false(has(cache, 1));
    put(cache, 1);
    assert_true(has(cache, 1));
    karst_cache_close(cache);
}

TEST(the_entries_used_longest_ago_make_room_and_other_files_stay) {
    karst_cache *cache = open_cache("cache", 3 * SIZE + 500);
    write_text("cache/notes.txt", "mine");
    utime("cache/notes.txt", &(struct utimbuf){1, 1});
    for (uint8_t mark = 1; mark <= 3; mark++) {
        put(cache, mark);
        assert_int_equal(utime(file_of(mark), &(struct utimbuf){100 * mark, 100 * mark}), 0);
    }
    assert_true(has(cache, 1));
    put(cache, 4);
    assert_true(has(cache, 1) && !has(cache, 2) && has(cache, 3) && has(cache, 4));
    assert_int_equal(count_entries("cache"), 4);
    karst_cache_close(cache);

    cache = open_cache("cache", SIZE / 2);
    put(cache, 5);
    assert_false(has(cache, 5));
    karst_cache_close(cache);
}

static bool count_erosion_reports(void *user, const char *step, double fraction) {
    (void)fraction;
    *(int *)user += strcmp(step, "erosion") == 0;
    return true;
}

/** Whether loading a document with these further keys had to erode. */
static bool erodes(const char *folder, const char *keys) {
    write_text("a.terrain.json", text_of("{\"format\": \"karst.terrain\", \"resolution\": 33, %s}", keys));
    int reports = 0;
    karst_cache *cache = open_cache(folder, 0);
    karst_host host = karst_host_default();
    host.user = &reports;
    host.progress = count_erosion_reports;
    host.cache = cache;
    karst_load_options options = karst_load_options_default();
    options.host = &host;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_load("a.terrain.json", &options, &terrain, &error), &error);
    karst_terrain_destroy(terrain);
    karst_cache_close(cache);
    return reports > 0;
}

TEST(only_a_change_to_the_source_or_the_erosion_erodes_again) {
    assert_true(erodes("cache", "\"erosion\": {}"));
    assert_false(erodes("cache", "\"erosion\": {}, \"splatRules\": [{\"layer\": \"ground\", \"flow\": [0.5, null]}]"));
    for (int x = 0; x <= 40; x += 40) {
        assert_false(erodes("cache", text_of("\"erosion\": {}, \"brushes\": [{\"position\": [%d, 99, 0]}, "
                                             "{\"path\": [[%d, 0], [90, 90]], \"follow\": {}}]",
                                             x, x)));
    }
    assert_true(erodes("cache", "\"erosion\": {\"talus\": 30}"));
    assert_true(erodes("cache", "\"erosion\": {}, \"noise\": {\"seed\": 2}"));
    assert_false(erodes("cache", "\"erosion\": {}"));
}

TEST(a_cache_that_cannot_be_written_only_costs_time) {
    write_text("file", "");
    assert_true(erodes("file/cache", "\"erosion\": {}"));
    assert_true(erodes("file/cache", "\"erosion\": {}"));
}

TEST(the_environment_chooses_the_folder) {
    static const char *const choices[][3] = {{"HOME", "home", "home/.cache/karst/results"},
                                             {"XDG_CACHE_HOME", "xdg", "xdg/karst/results"},
#ifdef _WIN32
                                             {"LOCALAPPDATA", "local", "local/karst/results"},
#endif
                                             {"KARST_CACHE", "own", "own"}};
    unsetenv("XDG_CACHE_HOME");
    unsetenv("KARST_CACHE");
    unsetenv("LOCALAPPDATA");
    for (size_t i = 0; i < COUNT(choices); i++) {
        setenv(choices[i][0], choices[i][1], 1);
        karst_cache *cache = open_cache(NULL, 0);
        put(cache, 1);
        assert_int_equal(count_entries(choices[i][2]), 1);
        karst_cache_close(cache);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_damaged_entry_is_a_miss_and_can_be_written_again),
        scratch_test(the_entries_used_longest_ago_make_room_and_other_files_stay),
        scratch_test(only_a_change_to_the_source_or_the_erosion_erodes_again),
        scratch_test(a_cache_that_cannot_be_written_only_costs_time),
        scratch_test(the_environment_chooses_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
