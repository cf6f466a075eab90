/** `karst.terrain`, and the files that it names. */
#include "files/support/documents.h"

static void save_png(const char *path, karst_image image) {
    karst_error error;
    assert_ok(karst_png_save(path, &image, NULL, &error), &error);
}

static void assert_heights(const char *text, const float expected[6]) {
    karst_terrain *terrain = load_terrain(text);
    float heights[6];
    karst_read_heights(terrain, (karst_region){0, 0, 3, 2}, 1, heights);
    assert_memory_equal(heights, expected, sizeof heights);
    karst_terrain_destroy(terrain);
}

// clang-format off
TEST(heights_come_from_each_kind_of_file) {
    const float metres[] = {-1.5F, 0.1F, 2, 3, 4, 8848.86F};
    const uint16_t levels[] = {0, 1, 256, 1000, 32768, 65535};
    write_file("höhen karte/A.R32", metres, sizeof metres);
    write_file("a.r16", levels, sizeof levels);
    save_png("a.png", (karst_image){3, 2, 1, KARST_PIXEL_U16, levels});
    assert_heights(KARST_TERRAIN("resolution": [3, 2], "heightmap": {"source": "x/..\\höhen karte\\A.R32"}), metres);
    assert_heights(KARST_TERRAIN("resolution": [3, 2], "size": {"height": 65535},
                                 "heightmap": {"source": "a.r16", "offset": -100, "flipRows": true}),
                   (float[]){900, 32668, 65435, -100, -99, 156});
    assert_heights(KARST_TERRAIN("resolution": [3, 2], "size": {"height": 131070}, "heightmap": {"source": "a.png"}),
                   (float[]){0, 2, 512, 2000, 65536, 131070});
    assert_int_equal(document_host.warning_count, 0);

    const uint8_t colors[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 0, 0, 0, 1, 1, 1};
    save_png("a.png", (karst_image){3, 2, 3, KARST_PIXEL_U8, colors});
    assert_heights(KARST_TERRAIN("resolution": [3, 2], "size": {"height": 65535}, "heightmap": {"source": "a.png"}),
                   (float[]){13933, 46871, 4732, 65535, 0, 257});
    assert_contains(warning_text(0), "(IGX-1603)");
}

TEST(a_bad_heightmap_names_its_cause) {
    static float floats[65 * 65];
    const char *const raw = KARST_TERRAIN("resolution": 65, "heightmap": {"source": "a.r16"});
    assert_refused(raw, "test.terrain.json:1 /heightmap/source: a.r16: cannot read it: there is no such file");
    write_file("a.r16", floats, 33 * 33 * 2);
    assert_refused(raw, "it would fit \"resolution\": 33 (IGX-1608)");
    write_file("a.r16", floats, 65 * 40 * 2);
    assert_refused(raw, "\"resolution\": [65, 40]");
    write_file("a.r16", floats, 65 * 65 * 2 - 1);
    assert_refused(raw, "truncated");
    write_file("a.r16", floats, 0);
    assert_refused(raw, "it has 0 bytes");
    write_file("a.r16", floats, sizeof floats);
    assert_refused(raw, "need the ending .r32");
    save_png("a.r16", (karst_image){13, 325, 1, KARST_PIXEL_U16, floats});
    assert_refused(raw, "\"resolution\": [13, 325] (IGX-1608)");
    write_file("a.r16", read_file("a.r16", NULL), 50);
    assert_refused(raw, "a.r16: the PNG image is damaged or truncated");
    floats[2 * 65 + 7] = NAN;
    write_file("a.r32", floats, sizeof floats);
    assert_refused(KARST_TERRAIN("resolution": 65, "heightmap": {"source": "a.r32"}), "column 7 of row 2 is NaN");
    assert_refused(KARST_TERRAIN("heightmap": {"source": "."}), "it is a folder");
    assert_refused(KARST_TERRAIN("heightmap": {"source": "blob:a"}), "Karst fetches no URL");
}

TEST(mistakes_say_where_and_what_to_do) {
    assert_refused("{\"format\": \"karst.terrain\",\n\"layers\": [\n{\"name\": \"a\"},\n{\"name\": \"b\",\n\"colour\": 1}]}",
                   "test.terrain.json:5 /layers/1/colour: unknown key; did you mean \"color\"? (IGX-1601)");
    assert_refused("{\n\"name\": \"a\"\n\"size\": {}}", "test.terrain.json:3: not valid JSON");
    assert_refused("", "empty or cut short");
    assert_refused("\xFF\xFE{", "UTF-16");
    assert_refused("{\"name\": \"h\xF6he\"}", "save the file as UTF-8");
    assert_refused("{\"name\": \"a\\x\"}", "write / in place of \\");
    assert_refused(KARST_TERRAIN("size": {"zzzzz": 1}), "choose from \"width\", \"depth\", \"height\"");
    assert_refused(KARST_TERRAIN("a/b~": 1), " /a~1b~0: unknown key");
    assert_refused(KARST_TERRAIN("heightmap": {"Source": "a"}), "did you mean \"source\"?");
    assert_refused(KARST_TERRAIN("heightmap": {}), "/heightmap/source: is missing");
    assert_refused(KARST_TERRAIN("size": 100), "/size: must be an object, such as {\"width\": ...}, not 100");
    assert_refused(KARST_TERRAIN("size": {"width": "5"}), "not the string \"5\"");
    assert_refused(KARST_TERRAIN("size": {"width": 1e-9}), "test.terrain.json:1 /size/width");
    assert_refused(KARST_TERRAIN("surface": "triangle"), "there is no surface \"triangle\"; did you mean \"triangles\"?");
    assert_refused(KARST_TERRAIN("material": {"fallback": "gruond"}), "did you mean \"ground\"? (IGX-1611)");
    assert_refused(KARST_TERRAIN("resolution": [5, 1]), "/resolution/1: must be a whole number");
    assert_refused(KARST_TERRAIN("resolution": 1e12), "(KST-0003)");
    assert_refused(KARST_TERRAIN("chunks": {"size": 6, "lodLevels": 3}), "need a multiple of 4");
    assert_refused(KARST_TERRAIN("layers": [{"name": "a", "triplanar": 1}]), "must be true or false");
    assert_refused(KARST_TERRAIN("layers": [{"name": "a", "color": {"r": 1, "g": 1, "b": 1, "x": 1}}]), "a colour");
    assert_refused(KARST_TERRAIN("georeference": {"west": 2, "east": 1, "south": 0, "north": 1}), "must be below");
}

TEST(keys_reach_their_fields) {
    karst_document *document = load_document(KARST_TERRAIN(
        "$schema": "s.json", "name": "", "resolution": [100, 7], "chunks": {"size": 6}, "surface": "bilinear",
        "layers": [{"name": "a", "albedo": "", "color": {"r": 1, "g": 0.5, "b": 0}}, {"name": "b", "tiling": 3}],
        "splatRules": [{"layer": "b", "height": [5, null], "slope": [null, 35], "aspect": [315, 45],
                        "feather": {"slope": 0}, "noise": 0.5, "noiseScale": 20}],
        "material": {"fallback": "b", "metallic": 1}, "environment": {"sea": {"level": -3}},
        "georeference": {"crs": "EPSG:4326", "west": -1, "south": 2, "east": 3, "north": 4}));
    const karst_document_info *info = karst_document_get_info(document);
    const karst_terrain_desc *terrain = info->terrain;
    const karst_rule_desc *rule = terrain->rules;
    assert_true(!info->name[0] && info->file_count == 0 && !terrain->ignifx_edges);
    assert_true(terrain->samples_x == 100 && terrain->samples_z == 7 && terrain->surface == KARST_SURFACE_BILINEAR);
    assert_true(terrain->chunking.lod_levels == 2 && terrain->fallback_layer == 1 && rule->layer == 1);
    assert_true(rule->height.low == 5 && rule->height.high == INFINITY && rule->height.feather < 0);
    assert_true(rule->slope.low == -INFINITY && rule->slope.high == 35 && rule->slope.feather == 0);
    assert_true(rule->aspect.low == 315 && rule->aspect.high == 45 && rule->noise == 0.5 && rule->noise_scale == 20);
    assert_true(info->material->layers[0].color[1] == 0.5 && info->material->layers[1].tiling == 3);
    assert_true(info->material->metallic == 1 && info->environment->sea && info->environment->sea_level == -3);
    assert_true(info->georeference->west == -1 && info->georeference->north == 4);
    assert_string_equal(info->georeference->crs, "EPSG:4326");
    karst_document_destroy(document);
}

static const char *const WITH_MAPS = KARST_TERRAIN(
    "resolution": 9, "size": {"width": 8, "depth": 8}, "holes": {"source": "half.png", "flipRows": true},
    "layers": [{"name": "a", "albedo": "t.png"}, {"name": "b", "albedo": "t.png"}],
    "splatRules": [{"layer": "b", "mask": "half.png"}]);
static const char *const PAINTED = KARST_TERRAIN(
    "resolution": 9, "splat": {"control": ["one.png", "two.png"]},
    "layers": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}, {"name": "e"}]);
// clang-format on

static void save_maps(void) {
    save_png("half.png", (karst_image){1, 2, 1, KARST_PIXEL_U8, (uint8_t[]){255, 0}});
    save_png("t.png", (karst_image){1, 1, 1, KARST_PIXEL_U8, (uint8_t[]){7}});
}

TEST(maps_lie_south_row_first_unless_flipped) {
    save_maps();
    karst_terrain *terrain = load_terrain(WITH_MAPS);
    assert_true(karst_hole_at(terrain, 0, 3) && !karst_hole_at(terrain, 0, -3));
    assert_true(karst_layer_at(terrain, 0, -3.5) == 1 && karst_layer_at(terrain, 0, 3.5) == 0);
    karst_terrain_destroy(terrain);
}

TEST(control_maps_are_painted_and_checked) {
    const uint8_t pixels[] = {0, 51, 0, 0, 51, 0};
    save_png("one.png", (karst_image){2, 1, 3, KARST_PIXEL_U8, pixels});
    save_png("two.png", (karst_image){2, 1, 1, KARST_PIXEL_U8, (uint8_t[]){204, 204}});
    karst_terrain *terrain = load_terrain(PAINTED);
    float weights[5];
    karst_weights_at(terrain, 0, 0, weights);
    assert_near(weights[1], 0.2, 1e-6);
    assert_near(weights[3], 0, 0);
    assert_near(weights[4], 0.8, 1e-6);
    karst_terrain_destroy(terrain);
    save_png("two.png", (karst_image){1, 2, 3, KARST_PIXEL_U8, pixels});
    assert_refused(PAINTED, "/splat/control/1: two.png: it is 1x2, but control map 0 is 2x1");
    assert_refused(JSON({"splat" : {"control" : ["one.png"]}}), "make it square");
}

static void note_path(void *user, const char *path) {
    const char **paths = user;
    *paths = text_of("%s%s;", *paths, path);
}

static bool wants_no_urls(void *user, const karst_document_file *file) {
    (void)user;
    return !strchr(file->address, ':');
}

TEST(dependencies_are_told_when_loading_fails) {
    write_text("a/b/t.terrain.json", JSON({
                   "heightmap" : {"source" : "../../../h.r16"},
                   "layers" : [ {"name" : "a", "albedo" : "/top.png", "normal" : "memory:n"} ]
               }));
    const char *paths = "";
    karst_load_options options = karst_load_options_default();
    options.user = (void *)&paths;
    options.depends_on = note_path;
    options.root = "assets";
    karst_document *document = NULL;
    assert_int_equal(karst_document_load("a/b/t.terrain.json", &options, &document, NULL), KARST_IO_FAILED);
    assert_string_equal(paths, "a/b/t.terrain.json;../h.r16;assets/top.png;memory:n;");
    assert_null(document);
}

TEST(textures_are_loaded_only_when_wanted) {
    write_text("t.terrain.json", JSON({"resolution" : 65, "layers" : [ {"name" : "a", "albedo" : "memory:a"} ]}));
    karst_terrain *terrain = NULL;
    karst_document *document = NULL;
    karst_error error;
    assert_ok(karst_terrain_load("t.terrain.json", NULL, &terrain, &error), &error);
    karst_terrain_destroy(terrain);
    assert_int_equal(karst_document_load("t.terrain.json", NULL, &document, &error), KARST_IO_FAILED);
    karst_load_options options = karst_load_options_default();
    options.wants = wants_no_urls;
    assert_ok(karst_document_load("t.terrain.json", &options, &document, &error), &error);
    assert_false(karst_document_get_file(document, 0)->given);
    karst_document_destroy(document);
}

static karst_status read_from_memory(void *user, const char *path, karst_bytes *bytes, karst_error *error) {
    (void)user, (void)error;
    const char *text = strcmp(path, "https://game.invalid/maps/a.terrain.json?v=1/2") == 0
                           ? KARST_TERRAIN("resolution" : 2, "heightmap"
                                           : {"source" : "../../a.r16"})
                       : strcmp(path, "https://game.invalid/a.r16") == 0 ? "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"
                                                                         : NULL;
    *bytes = text ? (karst_bytes){(uint8_t *)strdup(text), strlen(text)} : *bytes;
    return text ? KARST_OK : KARST_IO_FAILED;
}

TEST(a_host_can_replace_the_disk) {
    karst_load_options options = karst_load_options_default();
    options.read = read_from_memory;
    karst_terrain *terrain = NULL;
    karst_error error;
    assert_ok(karst_terrain_load("https://game.invalid/maps/a.terrain.json?v=1/2", &options, &terrain, &error), &error);
    assert_near(karst_height_at(terrain, 1, 1), 80, 0);
    karst_terrain_destroy(terrain);
    assert_int_equal(karst_terrain_load("other", &options, &terrain, &error), KARST_IO_FAILED);
    assert_string_equal(error.file, "other");
}

TEST(limits_are_named) {
    char *text = text_of("%*s", (16 << 20) + 1, "{}");
    assert_refused(text, "16 MiB");
    memset(text, '[', 257);
    text[257] = '\0';
    assert_refused(text, "deeper than the limit, 256");
    const char *layers = "{\"name\": \"first\"}";
    for (int i = 1; i < KARST_MAX_LAYERS; i++) {
        layers = text_of("%s, {\"name\": \"%d\"}", layers, i);
    }
    karst_document_destroy(load_document(text_of("{\"format\": \"karst.terrain\", \"layers\": [%s]}", layers)));
    assert_refused(text_of("{\"format\": \"karst.terrain\", \"layers\": [%s, {}]}", layers), "limit is 255 (IGX-1605)");
    save_png("wide.png", (karst_image){8193, 1, 1, KARST_PIXEL_U8, text});
    assert_refused(JSON({"layers" : [ {"name" : "a", "normal" : "wide.png"} ]}), "limit is 8192 pixels a side");
}

static karst_status load_with_maps(const karst_host *host, void *user) {
    karst_load_options options = karst_load_options_default();
    options.host = host;
    karst_document *document = NULL;
    const karst_status status = karst_document_load_text("a", user, strlen(user), &options, &document, NULL);
    karst_document_destroy(document);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    save_maps();
    refuse_each_allocation(load_with_maps, (void *)WITH_MAPS);
}

TEST(mangled_documents_load_or_fail_cleanly) {
    save_maps();
    uint64_t seed = 11;
    static const char replacements[] = "{}[]\",:/*\\0-e \n";
    int refusals = 0;
    for (int round = 0; round < 2000; round++) {
        char *text = text_of("%s", WITH_MAPS);
        text[random_bits(&seed) % strlen(text)] = replacements[random_bits(&seed) % sizeof replacements];
        karst_error error;
        if (try_document(text, &error) != KARST_OK) {
            assert_true(error.code[0] && error.message[0] && strcmp(error.file, "test.terrain.json") == 0);
            refusals++;
        }
    }
    assert_in_range(refusals, 1000, 1999);
}

TEST(the_schema_is_json_and_lists_the_keys) {
    const size_t length = karst_document_schema(NULL, 0);
    char *text = text_of("%*s", (int)length, ""), start[8];
    assert_int_equal(karst_document_schema(text, length + 1), length);
    assert_int_equal(karst_document_schema(start, sizeof start), length);
    assert_true(strlen(start) == 7 && strncmp(start, text, 7) == 0);
    karst_json *schema = NULL;
    karst_error error;
    assert_ok(karst_json_parse(text, length, NULL, &schema, &error), &error);
    const karst_json *noise = karst_json_member(karst_json_member(schema, "properties"), "noise");
    const karst_json *octaves = karst_json_member(karst_json_member(noise, "properties"), "octaves");
    assert_true(karst_json_member(octaves, "maximum")->number == 16);
    assert_true(karst_json_member(octaves, "default")->number == 6);
    karst_json_release(schema, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(heights_come_from_each_kind_of_file),
        scratch_test(a_bad_heightmap_names_its_cause),
        scratch_test(mistakes_say_where_and_what_to_do),
        scratch_test(keys_reach_their_fields),
        scratch_test(maps_lie_south_row_first_unless_flipped),
        scratch_test(control_maps_are_painted_and_checked),
        scratch_test(dependencies_are_told_when_loading_fails),
        scratch_test(textures_are_loaded_only_when_wanted),
        scratch_test(a_host_can_replace_the_disk),
        scratch_test(limits_are_named),
        scratch_test(running_out_of_memory_leaks_nothing),
        scratch_test(mangled_documents_load_or_fail_cleanly),
        scratch_test(the_schema_is_json_and_lists_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
