/** Names and files that are hard on Windows. Every system runs these, and Windows some more. */
#include "files/disk/system.h"
#include "karst/files.h"
#include "support/scratch.h"

#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

static const char SLOPE[] = "{\"format\": \"karst.terrain\", \"resolution\": 2, \"size\": {\"width\": 8, \"depth\": 8, "
                            "\"height\": 6}, \"heightmap\": {\"source\": \"../Höhen/山.r16\"}}";

/** Through the library, as the C library's calls may not reach it. */
static void save(const char *path, const void *data, size_t size) {
    karst_file_path folder;
    karst_error error;
    assert_ok(karst_folder_create(karst_path_folder(&folder, path), &error), &error);
    assert_ok(karst_file_write(path, data, size, NULL, &error), &error);
}

static const char *load(const char *path) {
    karst_bytes bytes;
    karst_error error;
    assert_ok(karst_file_read(path, 100, NULL, &bytes, &error), &error);
    const char *text = text_of("%s", (const char *)bytes.data);
    karst_bytes_release(&bytes, NULL);
    return text;
}

static void save_slope(const char *folder) {
    save(text_of("%s/Höhen/山.r16", folder), (const uint16_t[]){0, 65535, 0, 65535}, 8);
    save(text_of("%s/Karten/𝔎.terrain.json", folder), SLOPE, strlen(SLOPE));
}

static void assert_loads_slope(const char *path) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_load(path, NULL, &terrain, &error), &error);
    assert_near(karst_height_at(terrain, 0, 0), 3, 1e-6);
    karst_terrain_destroy(terrain);
}

static const char *here(void) {
    char folder[PATH_SIZE];
    assert_non_null(getcwd(folder, sizeof folder));
    return text_of("%s", folder);
}

static bool keep_name(void *user, const char *name, bool is_file) {
    (void)is_file;
    *(const char **)user = text_of("%s%s", *(const char **)user, name);
    return true;
}

TEST(names_outside_any_one_code_page_are_written_listed_and_loaded) {
    save_slope("Mein Gelände");
    assert_true(file_exists("Mein Gelände/Höhen/山.r16"));
    const char *names = "";
    assert_int_equal(karst_folder_list("Mein Gelände/Karten", keep_name, (void *)&names), 0);
    assert_string_equal(names, "𝔎.terrain.json");
    assert_loads_slope("Mein Gelände/Karten/𝔎.terrain.json");
    assert_loads_slope(text_of("%s/Mein Gelände/Karten/𝔎.terrain.json", here()));
}

static bool remove_entry(void *user, const char *name, bool is_file) {
    char *path = text_of("%s/%s", (const char *)user, name);
    if (!is_file) {
        karst_folder_list(path, remove_entry, path);
    }
    assert_int_equal(karst_entry_remove(path, karst_entry_at(path, NULL)), 0);
    return true;
}

TEST(paths_of_any_length_around_260_and_far_past_it_work) {
    uint64_t seed = 18;
    for (const char *folder = "deep"; strlen(folder) < 800;) {
        folder = text_of("%s/%0*d", folder, random_int(&seed, 1, strlen(folder) < 300 ? 30 : 200), 0);
        save_slope(folder);
        save_slope(folder);
        assert_loads_slope(text_of("%s/Karten/𝔎.terrain.json", folder));
        karst_file_path real;
        assert_int_equal(karst_path_real(&real, folder), 0);
        assert_true(karst_path_ends_with(real.text, folder));
    }
    remove_entry(".", "deep", false);
    assert_int_equal(count_entries("."), 0);
}

TEST(a_file_is_replaced_while_it_is_read_and_the_reader_keeps_the_old_one) {
    save("a", "old", 3);
    const int reader = karst_stream_open("a", NULL);
    save("a", "newer", 5);
    save("a", "newest", 6);
    char text[8] = "";
    assert_int_equal(karst_stream_read(reader, 0, text, sizeof text), 3);
    assert_string_equal(text, "old");
    assert_string_equal(load("a"), "newest");
    karst_stream_close(reader);
    assert_int_equal(count_entries("."), 1);
}

TEST(small_and_large_writes_arrive_in_order) {
    static uint8_t expected[200000];
    uint64_t seed = 7;
    karst_output *output;
    assert_int_equal(karst_output_open("a", NULL, &output, NULL), KARST_OK);
    for (size_t done = 0, size; done < sizeof expected; done += size) {
        size = (size_t)random_int(&seed, 0, random_int(&seed, 0, 3) ? 900 : 9000);
        size = size < sizeof expected - done ? size : sizeof expected - done;
        memset(expected + done, random_int(&seed, 0, 255), size);
        assert_int_equal(karst_output_write(output, expected + done, size, NULL), KARST_OK);
    }
    assert_int_equal(karst_output_commit(output, NULL), KARST_OK);
    size_t size;
    assert_memory_equal(read_file("a", &size), expected, sizeof expected);
    assert_int_equal(size, sizeof expected);
}

#ifdef _WIN32
static const char *with_backslashes(const char *path) {
    char *copy = text_of("%s", path);
    for (char *slash = copy; (slash = strchr(slash, '/'));) {
        *slash = '\\';
    }
    return copy;
}

TEST(drives_and_shares_are_roots) {
    static const char *const CASES[][4] = {
        // The path, its folder, its name, and it when tidy.
        {"C:\\a\\b", "C:/a", "b", "C:/a/b"},
        {"C:/a", "C:/", "a", "C:/a"},
        {"C:\\", "C:/", "", "C:/"},
        {"C:a", "C:.", "a", "C:a"},
        {"C:/a/../../b", "C:/a/../..", "b", "C:/b"},
        {"\\\\host\\share\\a", "//host/share/", "a", "//host/share/a"},
        {"//host/share/../a", "//host/share/..", "a", "//host/share/a"},
        {"\\\\?\\C:\\a", "//?/C:/", "a", "//?/C:/a"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        karst_file_path path;
        assert_string_equal(karst_path_folder(&path, CASES[i][0]), CASES[i][1]);
        assert_string_equal(karst_path_name(CASES[i][0]), CASES[i][2]);
        assert_string_equal(karst_path_tidy(&path, CASES[i][0]), CASES[i][3]);
        assert_string_equal(karst_path_join(&path, "D:/elsewhere", CASES[i][3]), CASES[i][3]);
    }
}

TEST(a_document_is_found_however_windows_lets_its_path_be_spelt) {
    save_slope(with_backslashes(text_of("%s/Mein Gelände", here())));
    const char *path = with_backslashes(text_of("%s/Mein Gelände/Karten/𝔎.terrain.json", here()));
    assert_loads_slope(path);
    assert_loads_slope(text_of("\\\\?\\%s", path));
    assert_loads_slope(path + strlen("C:"));
    assert_loads_slope(text_of("%.2sMein Gelände\\Karten\\𝔎.terrain.json", path));
    assert_loads_slope(".\\MEIN GELÄNDE\\karten\\𝔎.Terrain.JSON");
    assert_true(karst_paths_are_one_file(path, "mein gelände/KARTEN/𝔎.terrain.json"));
    assert_string_equal(karst_path_within("c:/MEIN GELÄNDE/A", "C:\\Mein Gelände"), "A");
    assert_null(karst_path_within("C:/Mein Gelände 2/a", "C:/Mein Gelände"));
}

TEST(a_file_that_another_program_holds_is_kept_and_the_cause_is_named) {
    save("a", "old", 3);
    HANDLE editor = CreateFileA("a", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    karst_error error;
    assert_int_equal(karst_file_write("a", "new", 3, NULL, &error), KARST_IO_FAILED);
    CloseHandle(editor);
    assert_contains(error.message, "another program has it open");
    assert_string_equal(load("a"), "old");
    assert_int_equal(count_entries("."), 1);
}

static DWORD WINAPI close_soon(void *file) {
    Sleep(100);
    return CloseHandle(file);
}

TEST(a_scanner_that_soon_lets_go_is_waited_for) {
    save("a", "old", 3);
    HANDLE scanner = CreateFileA("a", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    CloseHandle(CreateThread(NULL, 0, close_soon, scanner, 0, NULL));
    save("a", "new", 3);
    assert_string_equal(load("a"), "new");
}

TEST(names_that_windows_forbids_and_devices_are_refused) {
    save("one", "old", 3);
    static const char *const CASES[][2] = {
        {"one:stream", "does not allow the name"}, {"what?.png", "does not allow the name"}, {"NUL", "it is a device"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        karst_error error;
        assert_int_equal(karst_file_write(CASES[i][0], "new", 3, NULL, &error), KARST_IO_FAILED);
        assert_contains(error.message, CASES[i][1]);
        assert_int_equal(count_entries("."), 1);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(names_outside_any_one_code_page_are_written_listed_and_loaded),
        scratch_test(paths_of_any_length_around_260_and_far_past_it_work),
        scratch_test(a_file_is_replaced_while_it_is_read_and_the_reader_keeps_the_old_one),
        scratch_test(small_and_large_writes_arrive_in_order),
#ifdef _WIN32
        scratch_test(drives_and_shares_are_roots),
        scratch_test(a_document_is_found_however_windows_lets_its_path_be_spelt),
        scratch_test(a_file_that_another_program_holds_is_kept_and_the_cause_is_named),
        scratch_test(a_scanner_that_soon_lets_go_is_waited_for),
        scratch_test(names_that_windows_forbids_and_devices_are_refused),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
