/** The output folder. */
#include "files/disk/lock.h"
#include "karst/manifest.h"
#include "karst/query.h"
#include "pipeline/support/projects.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define BOOKKEEPING ".assets.manifest.json.built "

static const char *built_path(const char *address) {
    karst_manifest_desc desc = karst_manifest_desc_default();
    desc.folder = "dist";
    karst_manifest *manifest;
    karst_error error;
    assert_ok(karst_manifest_open(&desc, &manifest, &error), &error);
    const char *path = karst_manifest_path(manifest, address);
    path = text_of("%s", path ? path : "(not listed)");
    karst_manifest_close(manifest);
    return path;
}

TEST(assets_are_copied_unchanged_under_hashed_names) {
    write_text("assets/sprites/#1 hero.png", "abc");
    write_text("assets/sprites/#1 hero.png.meta.json", "{}");
    write_text("assets/empty.txt", "");
    write_text(".ignifx/mcp.json", "{}");
    assert_string_equal(build_into("dist", NULL), "");
    assert_string_equal(files_under("dist"), BOOKKEEPING
                        "assets/empty.e3b0c442.txt assets/sprites/#1 hero.ba7816bf.png assets.manifest.json ");
    assert_string_equal(read_file(built_path("sprites/#1 hero.png"), NULL), "abc");
    assert_string_equal(read_file("dist/assets.manifest.json", NULL), manifest_of(NULL));
    assert_string_equal(build_into("deep/er", JSON({"publicPath" : "s/t", "manifestFileName" : "m/list.json"})), "");
    assert_string_equal(files_under("deep/er"),
                        "m/.list.json.built m/list.json s/t/empty.e3b0c442.txt s/t/sprites/#1 hero.ba7816bf.png ");
}

TEST(a_second_build_leaves_whole_files_alone_and_mends_damaged_ones) {
    write_text("assets/a.txt", "abc");
    write_text("assets/b.txt", "abc");
    build_into("dist", NULL);
    struct stat before, after;
    assert_int_equal(stat("dist/assets/a.ba7816bf.txt", &before), 0);
    write_text("dist/assets/b.ba7816bf.txt", "abd");
    assert_string_equal(build_into("dist", NULL), "");
    assert_int_equal(stat("dist/assets/a.ba7816bf.txt", &after), 0);
    assert_int_equal(before.st_ino, after.st_ino);
    assert_string_equal(read_file("dist/assets/b.ba7816bf.txt", NULL), "abc");
}

TEST(a_build_removes_its_own_old_files_and_no_others) {
    write_text("dist/index.html", "mine");
    write_text("dist/assets/bundle.ba7816bf.js", "abc");
    write_text("dist/assets/was-here.ba7816bf.txt", "abc");
    write_text("assets/was-here.txt", "abc");
    write_text("assets/old/gone.txt", "abc");
    write_text("assets/edited.txt", "abc");
    build_into("dist", NULL);
    write_text("dist/assets/edited.ba7816bf.txt", "mine now");
    remove_tree("assets");
    write_text("assets/new.txt", "");
    assert_string_equal(build_into("dist", NULL), "");
    assert_string_equal(files_under("dist"), BOOKKEEPING
                        "assets/bundle.ba7816bf.js assets/edited.ba7816bf.txt "
                        "assets/new.e3b0c442.txt assets/was-here.ba7816bf.txt assets.manifest.json index.html ");
    assert_false(file_exists("dist/assets/old"));
}

TEST(a_build_without_its_asset_root_fails_and_removes_nothing) {
    write_text("assets/a.txt", "abc");
    build_into("dist", NULL);
    const char *files = files_under("dist"), *manifest = read_file("dist/assets.manifest.json", NULL);
    const char *problems = build_into("dist", JSON({"assetRoot" : "asets"}));
    assert_contains(problems, "(IGX-0550)");
    assert_lacks(problems, "warning");
    assert_string_equal(files_under("dist"), files);
    assert_string_equal(read_file("dist/assets.manifest.json", NULL), manifest);
    assert_contains(build_into("fresh", JSON({"assetRoot" : "asets", "allowMissingAssetRoot" : true})), "warning: ");
    assert_true(file_exists("fresh/assets.manifest.json"));
}

TEST(a_wrong_asset_root_that_exists_replaces_nothing) {
    write_text("assets/a.txt", "abc");
    write_text("assets/b.txt", "abc");
    write_text("assets/logo.txt", "abc");
    write_text("other/logo.txt", "abc");
    karst_folder_create("empty", NULL);
    build_into("dist", NULL);
    const char *files = files_under("dist"), *manifest = read_file("dist/assets.manifest.json", NULL);
    assert_contains(build_into("dist", JSON({"assetRoot" : "empty"})), "(IGX-0550)");
    assert_contains(build_into("dist", JSON({"assetRoot" : "other"})), "(IGX-0550)");
    assert_string_equal(files_under("dist"), files);
    assert_string_equal(read_file("dist/assets.manifest.json", NULL), manifest);

    assert_int_equal(rename("assets", "art"), 0);
    write_text("art/a.txt", "");
    write_text("art/b.txt", "");
    assert_string_equal(build_into("dist", JSON({"assetRoot" : "art"})), "");
    assert_int_equal(unlink("dist/assets.manifest.json"), 0);
    assert_string_equal(build_into("dist", JSON({"assetRoot" : "other"})), "");
    assert_string_equal(files_under("dist/assets"), "logo." HASH_OF_ABC ".txt ");
}

TEST(a_built_manifest_holds_no_absolute_path) {
    char folder[4096];
    write_text("art/final/a.txt", "abc");
    const char *options = text_of("{\"assetRoot\": \"%s/art/final\"}", getcwd(folder, sizeof folder));
    assert_contains(manifest_of(options), "\"root\": \"art/final\"");
    write_text("game/readme", "");
    assert_int_equal(chdir("game"), 0);
    const char *from_outside = manifest_of(options);
    assert_int_equal(chdir(".."), 0);
    assert_contains(from_outside, "\"root\": \"final\"");
}

static const char *const SHARERS[] = {
    JSON({"assetRoot" : "p0", "manifestFileName" : "first.json"}),
    JSON({"assetRoot" : "p1", "manifestFileName" : ".lists/second", "base" : "https://cdn.example/game"}),
    JSON({"assetRoot" : "p2", "manifestFileName" : "assets/third.json", "base" : "./"})};

TEST(projects_that_share_an_output_keep_exactly_the_files_that_any_of_them_needs) {
    enum { PROJECTS = COUNT(SHARERS), FILES = 3 };
    bool needed[PROJECTS][FILES] = {0};
    uint64_t seed = 16;
    for (int round = 0; round < 30; round++) {
        const int project = random_int(&seed, 0, PROJECTS - 1);
        karst_folder_create(text_of("p%d", project), NULL);
        for (int file = 0; file < FILES; file++) {
            const char *path = text_of("p%d/#%d.txt", project, file);
            needed[project][file] = random_int(&seed, 0, 2) == 0;
            needed[project][file] ? write_text(path, "abc") : (void)unlink(path);
        }
        assert_string_equal(build_into("dist", SHARERS[project]), "");
        for (int file = 0; file < FILES; file++) {
            assert_int_equal(file_exists(text_of("dist/assets/#%d." HASH_OF_ABC ".txt", file)),
                             needed[0][file] || needed[1][file] || needed[2][file]);
        }
    }
}

TEST(another_manifest_protects_its_files_without_a_ledger_and_from_being_replaced) {
    write_text("p0/a.txt", "abc");
    write_text("p2/a.txt", "abc");
    write_text("node_modules/@ignifx/a/package.json", JSON({"ignifx" : {"assets" : {"public" : ["a.wasm"]}}}));
    write_text("node_modules/@ignifx/a/a.wasm", "abc");
    assert_string_equal(build_into("dist", SHARERS[0]), "");
    assert_string_equal(build_into("dist", SHARERS[2]), "");
    assert_int_equal(unlink("dist/assets/.third.json.built"), 0);
    write_text("p0/a.txt", "");
    assert_string_equal(build_into("dist", SHARERS[0]), "");
    assert_true(file_exists("dist/assets/a." HASH_OF_ABC ".txt"));

    write_text("node_modules/@ignifx/a/a.wasm", "a later version");
    assert_contains(build_into("dist", SHARERS[0]), "third.json lists this file with other contents");
    assert_string_equal(read_file("dist/assets/a.wasm", NULL), "abc");
    assert_int_equal(unlink("dist/assets/third.json"), 0);
    assert_string_equal(build_into("dist", SHARERS[0]), "");
}

static bool release_when_waited_for(void *user, const char *step, double fraction) {
    (void)fraction;
    if (strcmp(step, "waiting for another writer") == 0) {
        assert_string_equal(files_under("dist"), ".karst-lock ");
        karst_folder_lock_release(user);
    }
    return true;
}

TEST(a_build_waits_for_whoever_owns_the_folder) {
    write_text("assets/a.txt", "abc");
    karst_folder_lock lock = {0};
    karst_host host = karst_host_default();
    assert_int_equal(karst_folder_lock_take(&lock, "dist", LOCK_MODE_SHARED, &host, NULL), KARST_OK);
    host.user = &lock;
    host.progress = release_when_waited_for;
    karst_project_desc desc = karst_project_desc_default();
    desc.host = &host;
    karst_project *project;
    karst_error error;
    assert_ok(karst_project_open(&desc, &project, &error), &error);
    assert_ok(karst_project_build(project, "dist", &error), &error);
    karst_project_close(project);
    assert_false(lock.held);
    assert_string_equal(files_under("dist"), BOOKKEEPING "assets/a.ba7816bf.txt assets.manifest.json ");
}

TEST(a_doctored_ledger_reaches_nothing_outside_the_output) {
    const char *hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    write_text("assets/a.txt", "abc");
    write_text("precious.txt", "abc");
    write_link("dist/up", "..");
    write_text("dist/.assets.manifest.json.built",
               text_of("{\"files\": [\"%s ../precious.txt\", \"%s up/precious.txt\", \"short\"]}", hash, hash));
    assert_string_equal(build_into("dist", NULL), "");
    assert_true(file_exists("precious.txt"));
}

TEST(an_output_that_reaches_into_the_asset_root_is_refused) {
    write_text("assets/a.txt", "abc");
    write_link("shortcut", "assets");
    write_link("linked/assets", "../assets");
    static const char *const folders[] = {"assets", "assets/dist", "new/../assets/x/y", "shortcut/dist", ".", "linked"};
    for (size_t i = 0; i < COUNT(folders); i++) {
        assert_contains(build_into(folders[i], NULL), "(KST-0505)");
    }
    assert_contains(build_into(".", JSON({"publicPath" : "out", "manifestFileName" : "assets/m.json"})), "(KST-0505)");
    assert_string_equal(files_under("assets"), "a.txt ");
    assert_string_equal(build_into("assets-built", NULL), "");
}

TEST(a_failed_build_leaves_the_previous_output_as_it_was) {
    write_text("assets/a.txt", "abc");
    build_into("dist", NULL);
    const char *files = files_under("dist"), *manifest = read_file("dist/assets.manifest.json", NULL);
    write_text("assets/a.txt", "");
    write_text("assets/b.json", "{");
    assert_contains(build_into("dist", NULL), "(IGX-0650)");
    write_text("assets/b.json", "{}");

    karst_project *project = open_project(NULL);
    write_text("assets/b.json", "[]");
    karst_error error;
    assert_int_equal(karst_project_build(project, "dist", &error), KARST_IO_FAILED);
    assert_contains(error.message, "changed during the build");
    karst_project_close(project);

    assert_int_equal(mkdir("dist/assets/a.e3b0c442.txt", 0777), 0);
    assert_contains(build_into("dist", NULL), "(KST-0504)");
    assert_string_equal(files_under("dist"), files);
    assert_string_equal(read_file("dist/assets.manifest.json", NULL), manifest);
    assert_contains(build_into("assets.txt", JSON({"assetRoot" : "none"})), "IGX-0550");
    assert_contains(build_into("dist/assets.manifest.json", NULL), "cannot ");
}

static void *allocate_until_killed(void *user, size_t size) {
    if (--*(int *)user == 0) {
        raise(SIGKILL);
    }
    return malloc(size);
}

static void release_plainly(void *user, void *memory) {
    (void)user;
    free(memory);
}

/** Builds in a child process that dies at one of the build's allocations. Says whether it got to the end. */
static bool build_until_killed(int allocations) {
    const pid_t child = fork();
    if (child == 0) {
        int left = -1;
        karst_host host = karst_host_default();
        host.thread_count = 1;
        host.user = &left;
        host.allocate = allocate_until_killed;
        host.release = release_plainly;
        karst_project_desc desc = karst_project_desc_default();
        desc.host = &host;
        karst_project *project;
        karst_project_open(&desc, &project, NULL);
        left = allocations;
        _exit(karst_project_build(project, "dist", NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) || WEXITSTATUS(status) == 0);
    return !WIFSIGNALED(status);
}

TEST(a_build_killed_at_any_point_leaves_one_whole_output) {
    bool finished = false;
    int point = 1;
    for (; !finished && point < 1000; point++) {
        write_text("assets/a.txt", "abc");
        write_text("assets/b/c.txt", "abc");
        assert_string_equal(build_into("dist", NULL), "");
        assert_string_equal(files_under("dist/assets"), "a.ba7816bf.txt b/c.ba7816bf.txt ");
        assert_false(file_exists("dist/.karst-staging"));
        write_text("assets/a.txt", "new");
        write_text("assets/b/c.txt", "new");
        finished = build_until_killed(point);
        const char *first = read_file(built_path("a.txt"), NULL);
        assert_string_equal(read_file(built_path("b/c.txt"), NULL), first);
        assert_true(strcmp(first, "new") == 0 || (strcmp(first, "abc") == 0 && !finished));
    }
    assert_in_range(point, 20, 999);
}

TEST(a_built_model_names_its_files_by_their_hashed_names) {
    write_text("assets/models/a.gltf",
               "{\"images\": [{\"uri\": \"../art/my%20skin.png\"}, {\"uri\": \"https://cdn.example/a.png\"}],\n"
               " \"buffers\": [{\"uri\": \"a.bin\"}], \"extras\": {\"uri\": \"a.bin\"}}");
    write_text("assets/models/a.bin", "");
    write_text("assets/art/my skin.png", "abc");
    assert_string_equal(build_into("dist", NULL), "");
    const char *first = built_path("models/a.gltf");
    assert_string_equal(
        read_file(first, NULL),
        "{\"images\": [{\"uri\": \"../art/my%20skin.ba7816bf.png\"}, {\"uri\": \"https://cdn.example/a.png\"}],\n"
        " \"buffers\": [{\"uri\": \"a.e3b0c442.bin\"}], \"extras\": {\"uri\": \"a.bin\"}}");
    write_text("assets/models/a.bin", "abc");
    build_into("dist", NULL);
    assert_string_not_equal(built_path("models/a.gltf"), first);
}

TEST(a_binary_model_keeps_its_lengths_and_alignment) {
    static const char before[] = "glTF\2\0\0\0\x3C\0\0\0"
                                 "\x1C\0\0\0JSON{\"images\":[{\"uri\":\"a.png\"}]}"
                                 "\4\0\0\0BIN\0data";
    static const char after[] = "glTF\2\0\0\0\x48\0\0\0"
                                "\x28\0\0\0JSON{\"images\":[{\"uri\":\"a.ba7816bf.png\"}]}   "
                                "\4\0\0\0BIN\0data";
    write_file("assets/a.glb", before, sizeof before - 1);
    write_text("assets/a.png", "abc");
    assert_string_equal(build_into("dist", NULL), "");
    size_t size;
    const char *built = read_file(built_path("a.glb"), &size);
    assert_int_equal(size, 0x48);
    assert_memory_equal(built, after, size);
    assert_contains(manifest_of(NULL), "\"bytes\": 72,");
}

TEST(a_native_game_loads_a_built_terrain_by_its_address) {
    const float heights[] = {7, 7, 7, 7};
    write_file("assets/maps/flat.r32", heights, sizeof heights);
    write_text("assets/land/a.terrain.json", JSON({
                   "format" : "karst.terrain",
                   "formatVersion" : 1,
                   "resolution" : 2,
                   "heightmap" : {"source" : "../maps/flat.r32"}
               }));
    assert_string_equal(build_into("dist", JSON({"base" : "/game"})), "");
    remove_tree("assets");
    karst_manifest_desc desc = karst_manifest_desc_default();
    karst_manifest *manifest;
    karst_error error;
    assert_int_equal(karst_manifest_open(&desc, &manifest, &error), KARST_IO_FAILED);
    desc.folder = "dist";
    desc.base = "/other/";
    assert_int_equal(karst_manifest_open(&desc, &manifest, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0508");
    desc.base = "/game";
    assert_ok(karst_manifest_open(&desc, &manifest, &error), &error);

    karst_load_options options = karst_load_options_default();
    options.read = karst_manifest_read;
    options.user = manifest;
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_load("land/b.terrain.json", &options, &terrain, &error), KARST_IO_FAILED);
    assert_ok(karst_terrain_load("land/a.terrain.json", &options, &terrain, &error), &error);
    assert_near(karst_height_at(terrain, 0, 0), 7, 0);
    karst_terrain_destroy(terrain);
    karst_manifest_close(manifest);
}

TEST(a_built_model_finds_the_files_beside_it_through_the_manifest) {
    write_file("assets/trees/a.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    write_grey_png("assets/bark.png", 3, 2);
    // clang-format off
    write_text("assets/trees/a.gltf", JSON({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
        "images": [{"uri": "../bark.png"}], "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}]}));
    write_text("assets/a.terrain.json", JSON({"format": "karst.terrain", "formatVersion": 2, "resolution": 9,
        "scatter": [{"mesh": "trees/a.gltf", "density": 0.001}]}));
    // clang-format on
    assert_string_equal(build_into("dist", NULL), "");
    remove_tree("assets");
    karst_manifest_desc desc = karst_manifest_desc_default();
    desc.folder = "dist";
    karst_manifest *manifest;
    karst_error error;
    assert_ok(karst_manifest_open(&desc, &manifest, &error), &error);
    karst_load_options options = karst_load_options_default();
    options.read = karst_manifest_read;
    options.user = manifest;
    karst_document *document;
    assert_ok(karst_document_load("a.terrain.json", &options, &document, &error), &error);
    assert_int_equal(karst_document_get_info(document)->scatter->entries[0].model->parts[0].image.width, 3);
    karst_document_destroy(document);
    karst_manifest_close(manifest);
}

TEST(a_change_of_letter_case_alone_reaches_the_output_on_any_file_system) {
    write_text("assets/Rocks/Granite.txt", "");
    assert_string_equal(build_into("dist", NULL), "");
    remove_tree("assets");
    write_text("assets/rocks/granite.txt", "");
    assert_string_equal(build_into("dist", NULL), "");
    assert_string_equal(files_under("dist/assets"), "rocks/granite.e3b0c442.txt ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_change_of_letter_case_alone_reaches_the_output_on_any_file_system),
        scratch_test(a_built_model_finds_the_files_beside_it_through_the_manifest),
        scratch_test(assets_are_copied_unchanged_under_hashed_names),
        scratch_test(a_second_build_leaves_whole_files_alone_and_mends_damaged_ones),
        scratch_test(a_build_removes_its_own_old_files_and_no_others),
        scratch_test(a_build_without_its_asset_root_fails_and_removes_nothing),
        scratch_test(a_wrong_asset_root_that_exists_replaces_nothing),
        scratch_test(a_built_manifest_holds_no_absolute_path),
        scratch_test(projects_that_share_an_output_keep_exactly_the_files_that_any_of_them_needs),
        scratch_test(another_manifest_protects_its_files_without_a_ledger_and_from_being_replaced),
        scratch_test(a_build_waits_for_whoever_owns_the_folder),
        scratch_test(a_doctored_ledger_reaches_nothing_outside_the_output),
        scratch_test(an_output_that_reaches_into_the_asset_root_is_refused),
        scratch_test(a_failed_build_leaves_the_previous_output_as_it_was),
        scratch_test(a_build_killed_at_any_point_leaves_one_whole_output),
        scratch_test(a_built_model_names_its_files_by_their_hashed_names),
        scratch_test(a_binary_model_keeps_its_lengths_and_alignment),
        scratch_test(a_native_game_loads_a_built_terrain_by_its_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
