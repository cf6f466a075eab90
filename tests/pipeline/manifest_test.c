/** The manifest, sidecars, options and extensions. Expected texts follow ignifx's description of its plugin. */
#include "files/disk/system.h"
#include "pipeline/support/projects.h"

#include <sys/stat.h>

TEST(the_manifest_has_exactly_these_bytes) {
    write_text("assets/sprites/hero.png", "abc");
    write_text("assets/sprites/hero.png.meta.json",
               JSON({"groups" : ["boot"], "texture" : {"srgb" : true, "sizes" : []}}));
    write_text("assets/LICENSE", "");
    assert_string_equal(manifest_of(NULL), "{\n"
                                           "  \"format\": \"ignifx.manifest\",\n"
                                           "  \"formatVersion\": 1,\n"
                                           "  \"root\": \"assets\",\n"
                                           "  \"entries\": [\n"
                                           "    {\n"
                                           "      \"address\": \"LICENSE\",\n"
                                           "      \"url\": \"/assets/LICENSE.e3b0c442\",\n"
                                           "      \"bytes\": 0,\n"
                                           "      \"hash\": \"e3b0c442\",\n"
                                           "      \"type\": \"binary\",\n"
                                           "      \"groups\": []\n"
                                           "    },\n"
                                           "    {\n"
                                           "      \"address\": \"sprites/hero.png\",\n"
                                           "      \"url\": \"/assets/sprites/hero.ba7816bf.png\",\n"
                                           "      \"bytes\": 3,\n"
                                           "      \"hash\": \"ba7816bf\",\n"
                                           "      \"type\": \"texture\",\n"
                                           "      \"groups\": [\n"
                                           "        \"boot\"\n"
                                           "      ],\n"
                                           "      \"meta\": {\n"
                                           "        \"texture\": {\n"
                                           "          \"srgb\": true,\n"
                                           "          \"sizes\": []\n"
                                           "        }\n"
                                           "      }\n"
                                           "    }\n"
                                           "  ]\n"
                                           "}\n");
}

TEST(a_missing_asset_root_warns_and_gives_an_empty_manifest) {
    assert_string_equal(codes_of(NULL), "IGX-0550? ");
    assert_contains(manifest_of(NULL), "\"entries\": []\n}\n");
    write_text("assets", "a file");
    assert_string_equal(codes_of(NULL), "IGX-0550? ");
}

TEST(a_file_longer_than_the_buffer_is_hashed_whole) {
    enum { MILLION = 1000000 };
    write_file("assets/a.bin", memset(text_of("%*s", MILLION, ""), 'a', MILLION), MILLION);
    assert_string_equal(entries_of(JSON({"hashLength" : 64}), "hash"),
                        "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0 ");
}

TEST(entries_sort_by_utf16_code_unit) {
    const char *names[] = {"B", "a-b", "a.b", "a/b", "a10", "a2", "é", "😀", "\xEE\x80\x80", "ｚ"}, *expected = "";
    for (size_t i = 0; i < COUNT(names); i++) {
        write_text(text_of("assets/%s", names[COUNT(names) - 1 - i]), "");
        expected = text_of("%s%s ", expected, names[i]);
    }
    assert_string_equal(entries_of(NULL, "address"), expected);
}

TEST(each_ending_has_its_type) {
    static const char *const table[][2] = {{"scene.json prefab.json Scene.JSON", "scene"},
                                           {"material.json", "material"},
                                           {"mesh.json", "mesh"},
                                           {"probes.json", "lightprobes"},
                                           {"lightmap.json", "lightmap"},
                                           {"input.json", "inputactions"},
                                           {"audio.json", "audiobuses"},
                                           {"physicsmaterial.json", "physicsmaterial"},
                                           {"i18n.json", "i18n"},
                                           {"animator.json", "animator"},
                                           {"atlas.json", "spriteatlas"},
                                           {"spriteanim.json", "spriteanimation"},
                                           {"tilemap.json", "tilemap"},
                                           {"particles.json", "particles"},
                                           {"terrain.json", "terrain"},
                                           {"png PNG jpg jpeg webp ktx2 basis", "texture"},
                                           {"glb gltf", "model"},
                                           {"env hdr dds environment.json", "environment"},
                                           {"ttf otf", "font"},
                                           {"mp3 ogg wav", "audio"},
                                           {"wgsl surface.wgsl post.wgsl", "shader"},
                                           {"r16", "heightmap"},
                                           {"json other.json", "json"},
                                           {"txt md csv", "text"},
                                           {"bin wasm js woff2 svg xyz", "binary"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        for (char *ending = strtok(text_of("%s", table[i][0]), " "); ending; ending = strtok(NULL, " ")) {
            write_text(text_of("assets/a.%s", ending), "");
            assert_string_equal(entries_of(NULL, "type"), text_of("%s ", table[i][1]));
            remove_tree("assets");
        }
    }
}

TEST(the_hash_goes_before_the_extension_and_only_what_breaks_a_url_is_encoded) {
    static const char *const table[][2] = {{"v1.0/LICENSE", "v1.0/LICENSE.%s"},
                                           {"a.tar.gz", "a.tar.%s.gz"},
                                           {"scene.json", "scene.%s.json"},
                                           {"a.b.scene.json", "a.b.%s.scene.json"},
                                           {"v1.2.json", "v1.%s.2.json"},
                                           {"a.scene.JSON", "a.scene.%s.JSON"},
                                           {"snow.surface.wgsl", "snow.surface.%s.wgsl"},
                                           {"café au lait.png", "café au lait.%s.png"},
#ifndef _WIN32 // It does not allow these names.
                                           {"#1/what?100%.png", "%%231/what%%3F100%%25.%s.png"},
                                           {"a\\b\t\".png", "a%%5Cb%%09\".%s.png"},
#endif
                                           {"50%ab.png", "50%%25ab.%s.png"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text(text_of("assets/%s", table[i][0]), "abc");
        assert_string_equal(entries_of(NULL, "url"), text_of("/assets/%s ", text_of(table[i][1], HASH_OF_ABC)));
        remove_tree("assets");
    }
}

TEST(urls_follow_the_base_and_the_public_path) {
    write_text("art/a.png", "abc");
    static const char *const table[][2] = {
        {"\"base\": \"\"", "/assets/a.ba7816bf.png "},
        {"\"base\": \"/game\"", "/game/assets/a.ba7816bf.png "},
        {"\"base\": \"./\"", "./assets/a.ba7816bf.png "},
        {"\"base\": \"https://cdn.example/x/\"", "https://cdn.example/x/assets/a.ba7816bf.png "},
        {"\"publicPath\": \"//static\\\\v2\", \"hashLength\": 4, \"unknown\": 1", "/static/v2/a.ba78.png "}};
    for (size_t i = 0; i < COUNT(table); i++) {
        assert_string_equal(entries_of(text_of("{\"assetRoot\": \"./art\", %s}", table[i][0]), "url"), table[i][1]);
    }
    assert_contains(manifest_of(JSON({"assetRoot" : "./art"})), "\"root\": \"./art\"");
}

TEST(development_urls_lead_to_the_asset_root) {
    write_text("game/art/a.png", "abc");
    write_text("outside/b.png", "abc");
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    assert_int_equal(chdir("game"), 0);
    const char *inside =
        project_json(JSON({"assetRoot" : "./art/", "base" : "/g/"}), KARST_PROJECT_DEVELOPMENT_MANIFEST);
    assert_contains(inside, "\"root\": \"/g/art\"");
    assert_contains(inside, "\"url\": \"/g/art/a.png\"");
    assert_contains(project_json(JSON({"assetRoot" : "../outside"}), KARST_PROJECT_DEVELOPMENT_MANIFEST),
                    text_of("\"url\": \"/@fs/%s/outside/b.png\"", here + (here[0] == '/')));
}

TEST(an_option_outside_its_domain_is_refused) {
    write_text("assets/a.png", "abc");
    static const char *const bad[] = {JSON({"hashLength" : 3}),
                                      JSON({"hashLength" : 65}),
                                      JSON({"hashLength" : 8.5}),
                                      JSON({"hashLength" : "8"}),
                                      JSON({"assetRoot" : ""}),
                                      JSON({"publicPath" : "/"}),
                                      JSON({"publicPath" : "a\\..\\b"}),
                                      JSON({"publicPath" : ".ignifx"}),
                                      JSON({"manifestFileName" : ""}),
                                      JSON({"manifestFileName" : "../m.json"}),
                                      JSON({"scripts" : "./"}),
                                      JSON({"scripts" : "/"}),
                                      JSON({"scripts" : "../a.ts"}),
                                      JSON({"validate" : 0}),
                                      JSON({"decoders" : {"ktx2" : "no"}}),
                                      JSON({"config" : true}),
                                      JSON({"schemas" : "missing.json"}),
                                      "{",
                                      "missing.json"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        require(strcmp(codes_of(bad[i]), "IGX-0555 ") == 0, "%s gave %s", bad[i], problems_of(bad[i]));
    }
    assert_string_equal(codes_of(JSON({"hashLength" : 1, "assetRoot" : ""})), "IGX-0555 IGX-0555 ");
    assert_contains(project_json(JSON({"scripts" : "./code/*.ts"}), KARST_PROJECT_REPORT),
                    "\"scripts\":\"/code/*.ts\"");
}

TEST(sidecars_and_hidden_names_are_not_assets) {
    write_text("assets/a.png", "abc");
    write_text("assets/.DS_Store", "");
    write_text("assets/.cache/b.png", "");
    write_text("assets/orphan.png.meta.json", "not even JSON");
    write_text("assets/a.png.META.json", "{}");
    assert_string_equal(entries_of(NULL, "address"), "a.png a.png.META.json ");
    assert_string_equal(codes_of(NULL), "KST-0511? ");
}

TEST(the_editors_keys_stay_out_of_meta_but_are_reported) {
    write_text("assets/a.png", "abc");
    write_text("assets/a.png.meta.json", JSON({
                   "guid" : "g",
                   "importer" : 1,
                   "source" : 2,
                   "outputs" : 3,
                   "options" : 4,
                   "publish" : true,
                   "groups" : [ "b", "", "b" ]
               }));
    assert_lacks(manifest_of(NULL), "meta");
    assert_contains(
        project_json(NULL, KARST_PROJECT_REPORT),
        "\"publish\":true,\"groups\":[\"b\",\"\",\"b\"],\"meta\":null,\"editor\":{\"guid\": \"g\",\"importer\": 1,");
    write_text("assets/a.png.meta.json", JSON({"guid" : "outer", "audio" : {"guid" : "inner", "publish" : 1}}));
    assert_contains(manifest_of(NULL), "\"guid\": \"inner\",\n          \"publish\": 1");
    assert_lacks(manifest_of(NULL), "outer");
    assert_string_equal(entries_of(NULL, "hash"), HASH_OF_ABC " ");
}

TEST(an_unpublished_asset_is_not_listed_validated_or_copied) {
    write_text("assets/draft.scene.json", "{");
    write_text("assets/draft.scene.json.meta.json", JSON({"publish" : false}));
    assert_string_equal(entries_of(NULL, "address"), "");
    assert_string_equal(build_into("dist", NULL), "");
    assert_false(file_exists("dist/assets"));
    assert_contains(project_json(NULL, KARST_PROJECT_REPORT), "\"output\":null,\"extension\":false,\"publish\":false");
}

TEST(an_attempt_to_withhold_an_asset_never_ends_in_publishing_it) {
    write_text("assets/secret.png", "abc");
    static const char *const attempts[][3] = {
        {"secret.png.meta.json", JSON({"Publish" : false}), "/Publish: only \"publish\": false"},
        {"secret.png.meta.json", JSON({"published" : "No"}), "/published: "},
        {"secret.png.meta.json", JSON({"publish " : 0}), "/publish : "},
        {"old-name.png.meta.json", JSON({"publish" : false}), "rename this sidecar"},
        {"elsewhere/secret.png.meta.json", JSON({"PUBLISH" : false}), "rename this sidecar"},
        {"secret.meta.json", "\xEF\xBB\xBF" JSON({"publish" : false}), "rename this sidecar"},
        {"elsewhere.meta.json", JSON({"publish" : false}), "rename this sidecar"},
        {"secret.png.Meta.json", JSON({"publish" : false}), "(KST-0511)"},
        {"secret.png.meta.json.txt", JSON({"publish" : false}), "(KST-0511)"}};
    for (size_t i = 0; i < COUNT(attempts); i++) {
        const char *path = text_of("assets/%s", attempts[i][0]);
        write_text(path, attempts[i][1]);
        assert_contains(build_into("dist", JSON({"validate" : false})), attempts[i][2]);
        assert_false(file_exists("dist"));
        assert_int_equal(unlink(path), 0);
    }
    write_link("assets/secret.png.meta.json", "../not-checked-out.json");
    assert_string_equal(codes_of(NULL), "KST-0504 ");
    write_text(".ignifx/meta.json", JSON({"publish" : false}));
    write_link("assets/secret.png.meta.json", "../.ignifx/meta.json");
    assert_string_equal(entries_of(NULL, "address"), "");

    assert_int_equal(unlink("assets/secret.png.meta.json"), 0);
    write_text("assets/secret.png.meta.json", JSON({"publish" : true, "publicDomain" : false}));
    write_text("assets/gone.png.meta.json", JSON({"groups" : ["boot"], "published" : "2026-01-01"}));
    assert_string_equal(codes_of(NULL), "");
    assert_string_equal(entries_of(NULL, "address"), "secret.png ");
}

TEST(links_to_hidden_files_and_backups_are_skipped) {
    write_text(".env", "TOKEN=secret");
    write_text(".git/config", "secret");
    write_text(".git/annex/objects/ab/large.png", "abc");
    write_text("assets/.drafts/a.png", "secret");
    write_text("old/a.terrain.sculpt.1.bak", "secret");
    write_link("assets/a.txt", "../.env");
    write_link("assets/b.txt", "a.txt");
    write_link("assets/c.txt", "../.git/annex/objects/../../config");
    write_link("assets/d.png", ".drafts/a.png");
    write_link("assets/e.bin", "../old/a.terrain.sculpt.1.bak");
    write_link("assets/large.png", "../.git/annex/objects/ab/large.png");
    assert_string_equal(entries_of(NULL, "address"), "large.png ");
    assert_string_equal(codes_of(NULL), "IGX-0556? IGX-0556? IGX-0556? IGX-0556? IGX-0556? ");

    write_link("assets/.drafts/b.png", "a.png");
    assert_string_equal(entries_of(JSON({"assetRoot" : "assets/.drafts"}), "address"), "a.png b.png ");
}

TEST(a_malformed_sidecar_is_an_error_even_without_validation) {
    write_text("assets/a.png", "abc");
    static const char *const table[][2] = {{"", "the text ends"},
                                           {"\xEF\xBB\xBF{}", "byte-order mark"},
                                           {"[]", "JSON object"},
                                           {"{\n\"groups\": \"boot\"}", ".meta.json:2 /groups: "},
                                           {JSON({"groups" : [1]}), "/groups"},
                                           {JSON({"groups" : null, "publish" : false}), "/groups"},
                                           {JSON({"publish" : null}), "/publish"},
                                           {JSON({"publish" : "false"}), "/publish"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text("assets/a.png.meta.json", table[i][0]);
        assert_string_equal(codes_of(JSON({"validate" : false})), "IGX-0551 ");
        assert_contains(problems_of(NULL), table[i][1]);
    }
}

TEST(links_to_files_are_followed_and_other_oddities_are_skipped_with_a_code) {
    write_text("elsewhere/real.png", "abc");
    write_link("assets/a-file.png", "../elsewhere/real.png");
    write_link("assets/b-folder", "../elsewhere");
    write_link("assets/c-dangling", "nowhere");
    write_link("assets/d-loop", "d-loop");
    assert_int_equal(mkfifo("assets/e-pipe", 0600), 0);
    assert_int_equal(mkfifo("assets/a-file.png.meta.json", 0600), 0);
    write_text("assets/f-caf\xE9", "");
    assert_string_equal(entries_of(NULL, "url"), "/assets/a-file.ba7816bf.png ");
    assert_string_equal(codes_of(NULL), "KST-0504? KST-0502? KST-0502? IGX-0556? KST-0502? KST-0502 ");
    assert_contains(project_json(NULL, KARST_PROJECT_PROBLEMS), "f-caf\xEF\xBF\xBD");
}

TEST(a_baked_world_is_refused_and_not_read) {
    write_text("assets/a.png", "abc");
    write_text("assets/land/heights/0/0/0-0123456789abcdef.tile", "");
    write_text("assets/land/world.karst", "");
    assert_string_equal(entries_of(NULL, "url"), "/assets/a.ba7816bf.png ");
    assert_string_equal(codes_of(NULL), "KST-0510 ");
    assert_contains(problems_of(NULL), "land/world.karst");
}

TEST(folders_nested_past_the_limit_are_refused) {
    const char *path = "assets";
    for (int depth = 0; depth < 130; depth++) {
        path = text_of("%s/a", path);
    }
    assert_int_equal(karst_folder_create(path, NULL), KARST_OK);
    assert_contains(problems_of(NULL), "the limit, 128");
    for (karst_file_path folder; strchr(path, '/'); path = text_of("%s", karst_path_folder(&folder, path))) {
        assert_int_equal(karst_entry_remove(path, ENTRY_FOLDER), 0); // Too long for the C library of Windows.
    }
}

TEST(nothing_private_reaches_the_manifest) {
    write_text(".ignifx/mcp.json", JSON({"token" : "secret"}));
    write_text("assets/a.png", "abc");
    write_link("assets/a.png.meta.json", "../.ignifx/mcp.json");
    write_link("hop", ".ignifx");
    write_link("assets/b.json", "../hop/mcp.json");
    write_link("assets/c", "../.ignifx");
    write_text("assets/IGNIFX~1/mcp.json", "{}");
    write_text("assets/．ignifx/mcp.json", "{}");
    assert_string_equal(entries_of(NULL, "address"), "a.png ");
    assert_lacks(project_json(NULL, KARST_PROJECT_REPORT), "secret");
    assert_string_equal(codes_of(NULL), "IGX-0556? IGX-0556? IGX-0556? IGX-0556? IGX-0556? ");
    assert_string_equal(codes_of(JSON({"assetRoot" : "hop"})), "IGX-0556 ");
    assert_string_equal(entries_of(JSON({"assetRoot" : ".ignifx"}), "address"), "");
}

TEST(the_private_folder_may_be_a_link_and_may_hold_the_project) {
    write_text(".ignifx/game/state/mcp.json", "{}");
    assert_int_equal(chdir(".ignifx/game"), 0);
    write_link(".ignifx", "state");
    write_text("art/a.png", "abc");
    write_link("assets/a.png", "../art/a.png");
    write_link("assets/b.json", "../.ignifx/mcp.json");
    assert_string_equal(entries_of(NULL, "address"), "a.png ");
    assert_string_equal(codes_of(NULL), "IGX-0556? ");
}

static void write_package(const char *folder, const char *members, const char *public_files) {
    write_text(text_of("%s/package.json", folder),
               text_of("{%s \"ignifx\": {\"assets\": {\"public\": %s}}}", members, public_files));
}

TEST(extensions_publish_files_unhashed_under_their_bare_names) {
    write_package("node_modules/@ignifx/physics", "", JSON([ "./wasm/Havok.wasm", 7 ]));
    write_text("node_modules/@ignifx/physics/wasm/Havok.wasm", "abc");
    write_package("game/node_modules/fonts", "\"keywords\": [\"ignifx-extension\"],", JSON(["z.ttf"]));
    write_text("game/node_modules/fonts/z.ttf", "");
    write_package("game/node_modules/plain", "\"name\": \"@ignifx/plain\",", JSON(["missing"]));
    write_package("game/node_modules/.hidden", "\"keywords\": [\"ignifx-extension\"],", JSON(["missing"]));
    write_package("game/node_modules/fonts/node_modules/@ignifx/transitive", "", JSON(["missing"]));
    write_package("game/node_modules/@ignifx/odd", "", "\"missing\"");
    write_package("node_modules/@ignifx/shadowed", "", JSON(["missing"]));
    write_text("game/node_modules/@ignifx/shadowed/package.json", "not JSON");
    write_text("game/assets/a.png", "abc");
    assert_int_equal(chdir("game"), 0);
    assert_string_equal(entries_of(JSON({"base" : "/g/"}), "url"),
                        "/g/assets/Havok.wasm /g/assets/a.ba7816bf.png /g/assets/z.ttf ");
    assert_string_equal(entries_of(NULL, "type"), "binary texture font ");
    assert_string_equal(entries_of(NULL, "hash"), HASH_OF_ABC " " HASH_OF_ABC " " HASH_OF_NOTHING " ");
    assert_string_equal(build_into("dist", NULL), "");
    assert_string_equal(files_under("dist/assets"), "Havok.wasm a.ba7816bf.png z.ttf ");
}

TEST(an_extension_finds_its_dependency_as_pnpm_lays_it_out) {
    const char *store = "node_modules/.pnpm/physics/node_modules";
    write_package(text_of("%s/@ignifx/physics", store), "", JSON(["node_modules/@babylonjs/havok/lib/Havok.wasm"]));
    write_text("node_modules/.pnpm/havok/lib/Havok.wasm", "abc");
    write_link(text_of("%s/@babylonjs/havok", store), "../../../havok");
    write_link("node_modules/@ignifx/physics", "../.pnpm/physics/node_modules/@ignifx/physics");
    assert_string_equal(entries_of(NULL, "address"), "Havok.wasm ");
}

TEST(a_bad_entry_of_an_extension_is_an_error) {
    write_text("assets/a.png", "abc");
    write_text("secret.txt", "");
    write_text(".ignifx/mcp.json", "");
    write_text("node_modules/@ignifx/x/one/f.wasm", "");
    write_text("node_modules/@ignifx/x/two/f.wasm", "");
    write_link("node_modules/@ignifx/x/link.txt", "../../../secret.txt");
    static const char *const table[][2] = {{JSON(["missing"]), "IGX-0553 "},
                                           {JSON(["one"]), "IGX-0553 "},
                                           {JSON([ "one/f.wasm", "two/f.wasm" ]), "IGX-0553 "},
                                           {JSON(["../../../secret.txt"]), "IGX-0553 "},
                                           {JSON(["link.txt"]), "IGX-0553 "},
                                           {JSON(["node_modules/../secret.txt"]), "IGX-0553 "},
                                           {JSON(["node_modules/@ignifx/x/../../../secret.txt"]), "IGX-0553 "},
                                           {JSON(["node_modules/@ignifx/../../secret.txt"]), "IGX-0553 "},
                                           {JSON(["node_modules//../secret.txt"]), "IGX-0553 "},
                                           {JSON(["../../../.ignifx/mcp.json"]), "IGX-0556 "}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_package("node_modules/@ignifx/x", "", table[i][0]);
        require(strcmp(codes_of(NULL), table[i][1]) == 0, "%s gave %s", table[i][0], problems_of(NULL));
    }
    write_package("node_modules/@ignifx/x", "", JSON(["one/f.wasm"]));
    write_package("node_modules/@ignifx/y", "", JSON(["node_modules/@ignifx/x/two/f.wasm"]));
    assert_contains(problems_of(NULL), "node_modules/@ignifx/y/package.json:1 /ignifx/assets/public/0: ");
}

TEST(two_files_cannot_have_one_name) {
    write_package("node_modules/@ignifx/x", "", JSON([ "f.wasm", "g.ba7816bf.png" ]));
    write_text("node_modules/@ignifx/x/f.wasm", "");
    write_text("node_modules/@ignifx/x/g.ba7816bf.png", "");
    write_text("assets/deeper/f.wasm", "abc");
    assert_string_equal(codes_of(NULL), "");
    assert_string_equal(codes_of(JSON({"manifestFileName" : "assets/f.wasm"})), "IGX-0552 ");
    write_text("assets/f.wasm", "abc");
    write_text("assets/g.png", "abc");
    assert_string_equal(codes_of(NULL), "IGX-0552 IGX-0552 ");
}

TEST(cores_decoders_are_published_unless_withheld) {
    static const char *const files[] = {"babylon.ktx2Decoder.js",    "draco_decoder.wasm", "meshopt_decoder.js",
                                        "msc_basis_transcoder.wasm", "uastc_bc7.wasm",     "zstddec.wasm"};
    const char *list = "";
    for (size_t i = 0; i < COUNT(files); i++) {
        write_text(text_of("node_modules/@ignifx/core/%s", files[i]), "");
        list = text_of("%s%s\"%s\"", list, i ? "," : "", files[i]);
    }
    write_package("node_modules/@ignifx/core", "", text_of("[%s]", list));
    assert_string_equal(entries_of(NULL, "type"), "binary binary binary binary binary binary ");
    assert_string_equal(entries_of(JSON({"decoders" : {"ktx2" : false}}), "address"),
                        "draco_decoder.wasm meshopt_decoder.js ");
    assert_string_equal(
        entries_of(JSON({"decoders" : {"ktx2" : false, "draco" : false, "meshopt" : false}}), "address"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_manifest_has_exactly_these_bytes),
        scratch_test(a_missing_asset_root_warns_and_gives_an_empty_manifest),
        scratch_test(a_file_longer_than_the_buffer_is_hashed_whole),
        scratch_test(entries_sort_by_utf16_code_unit),
        scratch_test(each_ending_has_its_type),
        scratch_test(the_hash_goes_before_the_extension_and_only_what_breaks_a_url_is_encoded),
        scratch_test(urls_follow_the_base_and_the_public_path),
        scratch_test(development_urls_lead_to_the_asset_root),
        scratch_test(an_option_outside_its_domain_is_refused),
        scratch_test(sidecars_and_hidden_names_are_not_assets),
        scratch_test(the_editors_keys_stay_out_of_meta_but_are_reported),
        scratch_test(an_unpublished_asset_is_not_listed_validated_or_copied),
        scratch_test(an_attempt_to_withhold_an_asset_never_ends_in_publishing_it),
        scratch_test(links_to_hidden_files_and_backups_are_skipped),
        scratch_test(a_malformed_sidecar_is_an_error_even_without_validation),
        scratch_test(links_to_files_are_followed_and_other_oddities_are_skipped_with_a_code),
        scratch_test(a_baked_world_is_refused_and_not_read),
        scratch_test(folders_nested_past_the_limit_are_refused),
        scratch_test(nothing_private_reaches_the_manifest),
        scratch_test(the_private_folder_may_be_a_link_and_may_hold_the_project),
        scratch_test(extensions_publish_files_unhashed_under_their_bare_names),
        scratch_test(an_extension_finds_its_dependency_as_pnpm_lays_it_out),
        scratch_test(a_bad_entry_of_an_extension_is_an_error),
        scratch_test(two_files_cannot_have_one_name),
        scratch_test(cores_decoders_are_published_unless_withheld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
