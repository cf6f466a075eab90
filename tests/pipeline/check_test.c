/** What is checked in JSON assets, shaders, terrains, models and settings. */
#include "pipeline/support/projects.h"
#include "support/watched_host.h"

#define SCENE_SCHEMA JSON({"schemas" : {"scene" : {"properties" : {"entities" : {"items" : {"required" : ["uid"]}}}}}})

static const char *codes_for(const char *name, const char *text, const char *options) {
    write_text(text_of("assets/%s", name), text);
    const char *codes = codes_of(options);
    assert_int_equal(remove(text_of("assets/%s", name)), 0);
    return codes;
}

TEST(a_format_header_is_required_by_known_names_and_checked_wherever_it_is) {
    static const char *const table[][3] = {
        {"data.json", "[1, 2]", ""},
        {"data.json", "3", ""},
        {"data.json", JSON({"a" : {"format" : 1}}), ""},
        {"v1.2.json", "{}", ""},
        {"a.scene.JSON", "{}", ""},
        {"a.scene.json", JSON({"format" : "ignifx.scene", "formatVersion" : 7.0}), ""},
        {"a.scene.json", "{}", "IGX-0651 "},
        {"a.atlas.json", "[]", "IGX-0651 "},
        {"a.terrain.json", "{}", "IGX-0651 "},
        {"data.json", JSON({"format" : "x"}), "IGX-0651 "},
        {"data.json", JSON({"formatVersion" : 1}), "IGX-0651 "},
        {"data.json", JSON({"format" : "", "formatVersion" : 0}), "IGX-0651 "},
        {"data.json", JSON({"format" : "x", "formatVersion" : 0}), "IGX-0651 "},
        {"data.json", JSON({"format" : "x", "formatVersion" : 1.5}), "IGX-0651 "},
        {"data.json", JSON({"format" : "x", "formatVersion" : "1"}), "IGX-0651 "},
        {"data.JSON", "[1,]", "IGX-0650 "},
        {"data.json", "", "IGX-0650 "},
        {"data.json", "{} // note", "IGX-0650 "},
        {"a.terrain.json", "{", "IGX-0650 "},
        {"a.terrain.json", "", "IGX-0650 "}};
    for (size_t i = 0; i < COUNT(table); i++) {
        const char *codes = codes_for(table[i][0], table[i][1], NULL);
        require(strcmp(codes, table[i][2]) == 0, "%s in %s gave %s", table[i][1], table[i][0], codes);
    }
}

TEST(the_format_chooses_the_schema_and_a_misspelt_one_does_not_escape) {
    const char *scene = JSON({"format" : "ignifx.scene", "formatVersion" : 1, "entities" : [ {} ]});
    const char *misspelt = JSON({"format" : "ignifx.scen", "formatVersion" : 1, "entities" : [ {} ]});
    assert_string_equal(codes_for("any.json", scene, SCENE_SCHEMA), "IGX-0652 ");
    assert_string_equal(
        codes_for("a.scene.json", scene, JSON({"schemas" : {"scene" : false, "formats" : {"ignifx.scene" : true}}})),
        "");
    assert_string_equal(codes_for("a.prefab.json", misspelt, SCENE_SCHEMA), "IGX-0651 IGX-0652 ");
    assert_string_equal(codes_for("a.scene.json", misspelt, NULL), "IGX-0651? ");
    write_text("assets/levels/level1.scene.json", scene);
    assert_string_equal(
        problems_of(SCENE_SCHEMA),
        "assets/levels/level1.scene.json:1 /entities/0: missing required property \"uid\" (IGX-0652)\n");
}

TEST(each_rule_for_shaders_reports_its_file_and_line) {
#define VERTEX "@vertex fn mainVertex() -> @builtin(position) vec4f { return "
#define FRAGMENT "; }\n@fragment fn mainFragment() -> @location(0) vec4f { return vec4f(1); }\n"
    static const char *const table[][3] = {
        {GOOD_SHADER "fn (", ":3: ", "IGX-0654"},
        {"fn mainFragment() {}", ":1: ", "IGX-0655"},
        {"// @ignifx shader\n" VERTEX "vec4f(shaderSystem.cameraPosition, 1)" FRAGMENT, ":2: ", "IGX-0655"},
        {"\n// @ignifx surface\nfn other() {}", ":2: ", "IGX-0655"},
        {GOOD_SHADER "@group(0) @binding(9) var<uniform> mine: f32;", ":3: ", "IGX-0655"},
        {"// @ignifx shader\n// @ignifx texture t\n" VERTEX "textureSample(t, tSampler, vec2f(0))" FRAGMENT,
         ":3: ", "IGX-0655"},
        {GOOD_SHADER "// @ignifx unifrom a: f32", ":3: ", "IGX-0719"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text("assets/a.post.wgsl", table[i][0]);
        assert_string_equal(codes_of(NULL), text_of("%s ", table[i][2]));
        assert_contains(problems_of(NULL), text_of("assets/a.post.wgsl%s", table[i][1]));
    }
    assert_string_equal(codes_for("a.post.wgsl",
                                  "\xEF\xBB\xBF// @ignifx surface\r\n// @ignifx uniform a: f32\r\n"
                                  "fn surface() { let b = surfaceUniforms.a; }\r\n",
                                  NULL),
                        "");
}

TEST(one_run_reports_everything_with_shaders_last_unless_validation_is_off) {
    write_text("assets/a.wgsl", "fn (");
    write_text("assets/b.png", "");
    write_text("assets/b.png.meta.json", "[]");
    write_text("assets/c.json", "{");
    write_text("assets/d.scene.json", "{}");
    write_text("ignifx.settings.json", "[]");
    assert_string_equal(codes_of(NULL), "IGX-0554 IGX-0551 IGX-0650 IGX-0651 IGX-0654 ");
    assert_string_equal(codes_of(JSON({"validate" : false})), "IGX-0554 IGX-0551 ");
}

TEST(a_file_with_endless_problems_lists_a_thousand) {
    char *items = text_of("%*s", 3 * 1500, "");
    for (size_t i = 0; i < 1500; i++) {
        memcpy(items + 3 * i, "{},", 4);
    }
    write_text("assets/a.scene.json",
               text_of("{\"format\": \"ignifx.scene\", \"formatVersion\": 1, \"entities\": [%s{}]}", items));
    karst_project *project = open_project(SCENE_SCHEMA);
    assert_int_equal(karst_project_get_info(project)->error_count, 1001);
    assert_string_equal(karst_project_get_problem(project, 1000)->error.code, "KST-0003");
    karst_project_close(project);
}

static void write_terrain(const char *format, const char *members) {
    write_text("assets/land/a.terrain.json",
               text_of("{\"format\": \"%s.terrain\", \"formatVersion\": 1, \"resolution\": 65,\n%s}", format, members));
}

TEST(a_terrain_is_read_in_full_and_may_hold_comments) {
    write_terrain("karst", "// a note\n\"noise\": {\"seed\": 2,},");
    assert_string_equal(codes_of(NULL), "");
    write_terrain("ignifx", "// a note\n\"noise\": {}");
    assert_contains(problems_of(NULL), "warning: assets/land/a.terrain.json:2");
    write_terrain("ignifx", "\"splatRules\": [{\"layer\": \"nowhere\"}]");
    assert_string_equal(codes_of(NULL), "IGX-1611 ");
    assert_contains(problems_of(NULL), "assets/land/a.terrain.json:2 /splatRules/0/layer: ");
    assert_string_equal(codes_of(JSON({"validate" : false})), "");
    write_terrain("other", "\"noise\": {}");
    assert_string_equal(
        codes_for("plain.json", JSON({"format" : "karst.terrain", "formatVersion" : 1, "sise" : 1}), NULL),
        "IGX-1601 IGX-1601 ");
}

TEST(every_key_that_is_wrong_in_itself_is_reported_in_one_run) {
    write_terrain("karst", "\"sise\": 1,\n\"noise\": {\"octaves\": 99, \"sead\": 1},\n"
                           "\"layers\": [{\"name\": \"a\", \"tiling\": \"8\"}],\n\"splatRules\": [{\"layer\": \"a\"}]");
    assert_string_equal(codes_of(NULL), "IGX-1601 IGX-1601 IGX-1601 IGX-1601 ");
    const char *problems = problems_of(NULL);
    assert_contains(problems, "a.terrain.json:2 /sise: unknown key");
    assert_contains(problems, "a.terrain.json:3 /noise/octaves: must be");
    assert_contains(problems, "a.terrain.json:3 /noise/sead: unknown key; did you mean \"seed\"?");
    assert_contains(problems, "a.terrain.json:4 /layers/0/tiling: must be");
    // Beside a heightmap, ignifx does not look at the noise.
    write_terrain("ignifx", "\"size\": {\"width\": -1, \"depth\": -1}, \"heightmap\": {\"source\": \"h.r16\"}, "
                            "\"noise\": {\"octaves\": -1}");
    assert_string_equal(codes_of(NULL), "IGX-1601 IGX-1601 ");
}

TEST(the_files_of_a_terrain_must_exist_and_be_published) {
    write_grey_png("assets/art/Grass.png", 4, 4);
    write_grey_png("assets/art/source.png", 4, 4);
    write_text("assets/art/source.png.meta.json", JSON({"publish" : false}));
    write_grey_png("assets/.hidden.png", 4, 4);
    write_grey_png("outside.png", 4, 4);
    write_terrain("karst",
                  "\"layers\": [{\"name\": \"a\", \"albedo\": \"../art/Grass.png\", \"normal\": \"gone.png\"},\n"
                  "{\"name\": \"b\", \"albedo\": \"../art/grass.png\", \"normal\": \"../art/source.png\"},\n"
                  "{\"name\": \"c\", \"albedo\": \"../.hidden.png\", \"normal\": \"../../outside.png\"}]");
    assert_string_equal(codes_of(NULL), "KST-0503 KST-0503 KST-0503 KST-0503 KST-0503 ");
    const char *problems = problems_of(NULL);
    assert_contains(problems, "a.terrain.json:2 /layers/0/normal: names land/gone.png, which does not exist");
    assert_contains(problems,
                    ":3 /layers/1/albedo: names art/grass.png, but the letter case of the file is art/Grass.png");
    assert_contains(problems, ":3 /layers/1/normal: names art/source.png, which its sidecar does not publish");
    assert_contains(problems, ":4 /layers/2/albedo: names .hidden.png, which is not an asset");
    assert_contains(problems, ":4 /layers/2/normal: names ../outside.png, which lies outside the asset root");
}

TEST(the_files_of_a_terrain_must_fit_it_unless_they_cannot_be_read_here) {
    write_file("assets/land/right.r16", text_of("%*s", 65 * 65 * 2, ""), 65 * 65 * 2);
    write_text("assets/land/short.r16", "ab");
    write_grey_png("assets/land/right.png", 65, 65);
    write_grey_png("assets/land/oblong.png", 8, 4);
    write_text("assets/land/broken.png", "<html>");
    write_text("assets/land/grass.ktx2", "not read");
    static const char *const table[][2] = {
        {"\"heightmap\": {\"source\": \"right.r16\"}", ""},
        {"\"heightmap\": {\"source\": \"right.png\"}", ""},
        {"\"heightmap\": {\"source\": \"short.r16\"}", "IGX-1608 "},
        {"\"heightmap\": {\"source\": \"oblong.png\"}", "IGX-1608 "},
        {"\"splat\": {\"control\": [\"oblong.png\"]}", "IGX-1606 "},
        {"\"heightmap\": {\"source\": \"short.r16\"}, \"layers\": [{\"name\": \"a\", \"albedo\": \"broken.png\"}]",
         "IGX-1608 IGX-1606 "},
        {"\"heightmap\": {\"source\": \"https://cdn.example/a.r16\"},"
         "\"layers\": [{\"name\": \"a\", \"albedo\": \"grass.ktx2\", \"normal\": \"/public/n.png\"}]",
         ""}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_terrain("ignifx", table[i][0]);
        require(strcmp(codes_of(NULL), table[i][1]) == 0, "%s gave %s", table[i][0], problems_of(NULL));
    }
}

TEST(a_karst_terrain_passes_only_with_files_that_can_be_loaded) {
    write_text("assets/land/a.dds", "DDS |");
    write_text("assets/land/a.ktx2", "\xABKTX 20\xBB");
    write_file("assets/land/a.tga", "\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0\377", 19);
    write_grey_png("public/there.png", 1, 1);
    static const char *const table[][2] = {
        {"a.dds", "IGX-1606 "}, {"a.ktx2", "IGX-1606 "},    {"a.tga", ""},
        {"/there.png", ""},     {"/gone.png", "KST-0201 "}, {"https://cdn.example/a.png", "KST-0503? "}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_terrain("karst", text_of("\"layers\": [{\"name\": \"a\", \"albedo\": \"%s\"}]", table[i][0]));
        require(strcmp(codes_of(NULL), table[i][1]) == 0, "%s gave %s", table[i][0], problems_of(NULL));
    }
}

/** 128 layers with two images each, and one more. */
static void write_many_layers(const char *last_image) {
    const char *layers = "";
    for (int i = 0; i < 128; i++) {
        layers = text_of("%s{\"name\": \"%d\", \"albedo\": \"%d.png\", \"wall\": {\"albedo\": \"%d.png\"}}, ", layers,
                         i, 2 * i, 2 * i + 1);
    }
    write_terrain("karst", text_of("\"layers\": [%s{\"name\": \"last\", \"albedo\": \"%s\"}]", layers, last_image));
}

TEST(a_karst_terrain_keeps_to_the_limits_of_drawing) {
    for (uint32_t i = 0; i < 257; i++) {
        write_grey_png(text_of("assets/land/%u.png", i), 1 + i % 16, 1 + i / 16);
    }
    write_grey_png("assets/land/copy.png", 1, 1);
    write_many_layers("copy.png");
    assert_string_equal(codes_of(NULL), "");
    write_many_layers("256.png");
    assert_contains(problems_of(NULL), "a.terrain.json:2 /layers/128: the layers use more than the limit of 256");

    write_terrain("karst", "\"scatter\": [{\"mesh\": \"pine\", \"density\": 1000}]");
    assert_contains(problems_of(NULL), "/scatter/0/density");
    static const char *const LIMITED =
        "\"scatter\": [{\"density\": 0.001, \"maxInstances\": 20, \"height\": [%d, null]}]";
    write_terrain("karst", text_of(LIMITED, 0));
    assert_contains(problems_of(NULL), "/scatter/0/maxInstances");
    write_terrain("karst", text_of(LIMITED, 1000));
    assert_string_equal(codes_of(NULL), "");
}

TEST(a_height_that_is_no_number_is_found) {
    float heights[65 * 65] = {0};
    write_terrain("karst", "\"heightmap\": {\"source\": \"h.r32\"}");
    write_file("assets/land/h.r32", heights, sizeof heights);
    assert_string_equal(codes_of(NULL), "");
    heights[65 * 65 - 1] = NAN;
    write_file("assets/land/h.r32", heights, sizeof heights);
    assert_contains(problems_of(NULL), "column 64 of row 64 is NaN");
}

TEST(a_terrain_and_its_shaders_must_suit_each_other) {
    write_text("assets/land/a.wgsl", "// @ignifx surface\n// @ignifx uniform snow: f32\nfn surface() {}");
    write_terrain("karst", "\"material\": {\"shader\": \"a.wgsl\", \"uniforms\": {\"snow\": 1}}");
    assert_string_equal(codes_of(NULL), "");
    write_terrain("karst", "\"material\": {\"shader\": \"a.wgsl\",\n\"uniforms\": {\"snwo\": 1}}");
    assert_contains(problems_of(NULL), "a.terrain.json:3 /material/uniforms/snwo: ");
    write_terrain("karst", "\"material\": {\"post\": [\"a.wgsl\"]}");
    assert_contains(problems_of(NULL), "a.terrain.json:2 /material: land/a.wgsl:1: ");
    write_text("assets/land/a.wgsl", "fn (");
    assert_string_equal(codes_of(NULL), "IGX-0654 ");
}

TEST(a_model_must_have_the_files_that_it_names) {
    write_text("assets/a.gltf", "{\"buffers\": [{\"uri\": \"data:,a\"}],\n\"images\": [{}, {\"uri\": \"gone.png\"}]}");
    write_text("assets/b.glb", "no model at all");
    assert_string_equal(problems_of(NULL),
                        "assets/a.gltf:2 /images/1/uri: names gone.png, which does not exist (KST-0503)\n");
    assert_string_equal(codes_of(JSON({"validate" : false})), "");
}

static const char *settings_of(const char *options) {
    return project_json(options, KARST_PROJECT_SETTINGS);
}

TEST(the_config_replaces_whole_sections_of_the_settings) {
    write_text("assets/a.png", "");
    assert_string_equal(settings_of(NULL), "{}");
    assert_string_equal(settings_of(JSON({"config" : {"a" : 1}})), "{\"a\":1}");
    write_text("ignifx.settings.json",
               "\xEF\xBB\xBF{\"time\": {\"a\": 1, \"b\": 2},\r\n\"audio\": {\"a\": 1}, \"input\": 3, \"own\": 4}");
    write_text("config.json", JSON({"extra" : 5, "audio" : {"b" : 2}, "time" : {"b" : 2, "a" : 1}, "input" : null}));
    const char *options = JSON({"config" : "config.json"});
    assert_string_equal(settings_of(options),
                        "{\"time\":{\"b\":2,\"a\":1},\"audio\":{\"b\":2},\"input\":null,\"own\":4,\"extra\":5}");
    assert_string_equal(codes_of(options), "IGX-0554? IGX-0554? ");
    assert_contains(problems_of(options), "ignifx.settings.json:2 /audio: the section \"audio\" has no effect");
    assert_string_equal(settings_of(JSON({"settingsFile" : false})), "{}");
    assert_contains(settings_of(JSON({"settingsFile" : "config.json"})), "{\"extra\":5,");
}

TEST(settings_that_cannot_be_loaded_are_an_error) {
    write_text("assets/a.png", "");
    write_text("list.json", "[]");
    write_text("broken.json", "{\n\"a\": }");
    static const char *const bad[] = {JSON({"settingsFile" : "missing.json"}),
                                      JSON({"config" : "missing.json"}),
                                      JSON({"settingsFile" : "list.json"}),
                                      JSON({"config" : "list.json"}),
                                      JSON({"config" : "{broken"}),
                                      JSON({"settingsFile" : "broken.json"})};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_string_equal(codes_of(bad[i]), "IGX-0554 ");
    }
    assert_contains(problems_of(bad[5]), "broken.json:2: ");
}

TEST(a_config_that_is_code_says_what_it_takes) {
    write_text("assets/a.png", "");
    write_text("ignifx.config.mjs", "");
    write_text("ignifx.config.ts", "");
    assert_string_equal(codes_of(NULL), "KST-0506? ");
    assert_contains(problems_of(NULL), "ignifx.config.ts: ");
    assert_contains(problems_of(NULL), "the Vite plugin, or give its value as JSON with --config");
    assert_string_equal(codes_of(JSON({"config" : false})), "");
    assert_string_equal(codes_of(JSON({"config" : {}})), "");
    assert_contains(problems_of(JSON({"config" : "ignifx.config.ts"})), "--config (IGX-0554)");
}

TEST(the_merged_settings_are_checked_against_their_schema) {
    write_text("assets/a.png", "");
    write_text("schemas.json", JSON({
                   "settings" : {
                       "properties" : {
                           "layers" : {"type" : "array"},
                           "time" : {"properties" : {"fixedDeltaTime" : true}, "additionalProperties" : false}
                       }
                   }
               }));
    write_text("ignifx.settings.json", "{\"layers\": 1, \"unlisted\": 2,\n\"time\": {\"fixedDeltaTim\": 1}}");
    write_text("config.json", "{\n\n\"layers\": 1}");
    const char *options = JSON({"schemas" : "schemas.json", "config" : "config.json"});
    assert_string_equal(codes_of(options), "IGX-0554 IGX-0554 IGX-0554? ");
    assert_contains(problems_of(options), "config.json:3 /layers: expected type");
    assert_contains(problems_of(options),
                    "ignifx.settings.json:2 /time/fixedDeltaTim: property \"fixedDeltaTim\" is not allowed");
    assert_contains(problems_of(options), "warning: ignifx.settings.json:1 /unlisted: ");
    assert_string_equal(codes_of(JSON({"schemas" : "schemas.json", "validate" : false})), "");
    assert_string_equal(
        codes_of(JSON({
            "schemas" : {"settings" : {"properties" : {"layers" : true, "time" : true}, "additionalProperties" : false}}
        })),
        "IGX-0554 ");
}

typedef struct usage {
    size_t held, most;
} usage;

/** Each block starts with its size. */
enum { BLOCK_HEADER = 16 };

static void *allocate_counted(void *user, size_t size) {
    usage *bytes = user;
    bytes->held += size;
    bytes->most = bytes->held > bytes->most ? bytes->held : bytes->most;
    char *block = malloc(BLOCK_HEADER + size);
    assert_non_null(block);
    memcpy(block, &size, sizeof size);
    return block + BLOCK_HEADER;
}

static void release_counted(void *user, void *memory) {
    char *block = (char *)memory - BLOCK_HEADER;
    size_t size;
    memcpy(&size, block, sizeof size);
    ((usage *)user)->held -= size;
    free(block);
}

static size_t most_bytes_to_build(const char *options, const char *problems) {
    usage bytes = {0};
    karst_host host = karst_host_default();
    host.thread_count = 1;
    host.user = &bytes;
    host.allocate = allocate_counted;
    host.release = release_counted;
    karst_project_desc desc = karst_project_desc_default();
    desc.host = &host;
    desc.options = options;
    karst_project *project;
    karst_error error;
    assert_ok(karst_project_open(&desc, &project, &error), &error);
    assert_string_equal(problems_in(project), problems);
    assert_int_equal(karst_project_build(project, "dist", &error) == KARST_OK, !problems[0]);
    karst_project_close(project);
    return bytes.most;
}

TEST(memory_does_not_grow_with_the_size_of_an_asset_that_has_a_schema) {
    enum { SIZE = 2 << 20 };
    char *numbers = text_of("%*s", SIZE, "");
    for (size_t i = 0; i < SIZE; i++) {
        numbers[i] = i % 2 ? ',' : '0';
    }
    write_text(
        "assets/a.json",
        text_of("{\"format\": \"f\", \"formatVersion\": 1, \"text\": \"%s\", \"data\":\n[%s\n-1]}", numbers, numbers));
    const char *options =
        JSON({"schemas" : {"formats" : {"f" : {"properties" : {"data" : {"items" : {"minimum" : 0}}}}}}});
    const char *problem = "assets/a.json:3 /data/1048576: must be at least 0, but is -1 (IGX-0652)\n";
    assert_in_range(most_bytes_to_build(options, problem), 1, SIZE);
}

TEST(memory_does_not_grow_with_the_size_of_an_asset) {
    enum { SIZE = 8 << 20 };
    char *numbers = text_of("%*s", SIZE, "");
    for (size_t i = 0; i < SIZE; i++) {
        numbers[i] = i % 2 ? ',' : '7';
    }
    write_text("assets/a.bin", numbers);
    write_text("assets/b.json", text_of("[%s0]", numbers));
    write_text("assets/c.mesh.json",
               text_of("{\"data\": [%s0], \"format\": \"ignifx.mesh\", \"formatVersion\": 1}", numbers));
    write_text("assets/d.gltf", text_of("{\"buffers\": [{\"uri\": \"data:,%s\"}, {\"uri\": \"a.bin\"}]}", numbers));
    write_text("assets/land/h.r32", "");
    assert_int_equal(truncate("assets/land/h.r32", 1025L * 1025 * 4), 0);
    write_text("assets/land/a.terrain.json", JSON({
                   "format" : "karst.terrain",
                   "formatVersion" : 1,
                   "resolution" : 1025,
                   "heightmap" : {"source" : "h.r32"}
               }));
    assert_in_range(most_bytes_to_build(NULL, ""), 1, 512 << 10);
}

TEST(a_file_past_its_limit_is_refused) {
    static const struct {
        const char *path;
        off_t size;
    } table[] = {{"assets/a.json", (256 << 20) + 1},
                 {"assets/b.terrain.json", (16 << 20) + 1},
                 {"assets/c.wgsl", (4 << 20) + 1}};
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text(table[i].path, "");
        assert_int_equal(truncate(table[i].path, table[i].size), 0);
    }
    assert_string_equal(codes_of(NULL), "KST-0003 KST-0003 KST-0003 ");
}

static karst_status open_and_build(const karst_host *host, void *user) {
    karst_project_desc desc = karst_project_desc_default();
    desc.host = host;
    desc.options = JSON({
        "config" : {"a" : 2},
        "schemas" : {"settings" : {}, "formats" : {"f" : {"anyOf" : [ {"$ref" : "#/anyOf/1"}, true ]}}}
    });
    karst_project *project;
    karst_status status = karst_project_open(&desc, &project, NULL);
    status = status == KARST_OK ? karst_project_build(project, "dist", NULL) : status;
    karst_project_close(project);
    if (status == KARST_OK) {
        assert_string_equal(read_file("dist/assets.manifest.json", NULL), user);
    }
    if (file_exists("dist")) {
        remove_tree("dist");
    }
    return status;
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    write_text("assets/a.json", JSON({"format" : "f", "formatVersion" : 1}));
    write_text("assets/a.json.meta.json", JSON({"groups" : ["g"], "guid" : 1, "other" : 2}));
    write_text("assets/b.wgsl", GOOD_SHADER);
    write_text("assets/c.gltf", JSON({"images" : [ {"uri" : "land/h.png"} ]}));
    write_grey_png("assets/land/h.png", 65, 65);
    write_terrain("karst", "\"heightmap\": {\"source\": \"h.png\"}");
    write_text("ignifx.settings.json", JSON({"a" : 1}));
    write_text("node_modules/@ignifx/x/package.json", JSON({"ignifx" : {"assets" : {"public" : ["package.json"]}}}));
    refuse_each_allocation(open_and_build, (void *)manifest_of(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_format_header_is_required_by_known_names_and_checked_wherever_it_is),
        scratch_test(the_format_chooses_the_schema_and_a_misspelt_one_does_not_escape),
        scratch_test(each_rule_for_shaders_reports_its_file_and_line),
        scratch_test(one_run_reports_everything_with_shaders_last_unless_validation_is_off),
        scratch_test(a_file_with_endless_problems_lists_a_thousand),
        scratch_test(a_terrain_is_read_in_full_and_may_hold_comments),
        scratch_test(every_key_that_is_wrong_in_itself_is_reported_in_one_run),
        scratch_test(the_files_of_a_terrain_must_exist_and_be_published),
        scratch_test(the_files_of_a_terrain_must_fit_it_unless_they_cannot_be_read_here),
        scratch_test(a_karst_terrain_passes_only_with_files_that_can_be_loaded),
        scratch_test(a_karst_terrain_keeps_to_the_limits_of_drawing),
        scratch_test(a_height_that_is_no_number_is_found),
        scratch_test(a_terrain_and_its_shaders_must_suit_each_other),
        scratch_test(a_model_must_have_the_files_that_it_names),
        scratch_test(the_config_replaces_whole_sections_of_the_settings),
        scratch_test(settings_that_cannot_be_loaded_are_an_error),
        scratch_test(a_config_that_is_code_says_what_it_takes),
        scratch_test(the_merged_settings_are_checked_against_their_schema),
        scratch_test(memory_does_not_grow_with_the_size_of_an_asset),
        scratch_test(memory_does_not_grow_with_the_size_of_an_asset_that_has_a_schema),
        scratch_test(a_file_past_its_limit_is_refused),
        scratch_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
