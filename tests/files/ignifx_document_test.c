/** `ignifx.terrain`. The files in data/ hold what ignifx itself makes of each document. */
#include "files/support/documents.h"

#include <jansson.h>

static json_t *load_cases(const char *name) {
    json_t *cases = json_load_file(text_of("%s/tests/files/data/%s", KARST_SOURCE_DIR, name), 0, NULL);
    require(cases, "cannot read %s", name);
    return cases;
}

static const char *document_of(const json_t *entry) {
    char *dumped = json_dumps(json_object_get(entry, "document"), 0);
    const char *text = text_of("%s", dumped);
    free(dumped);
    return text;
}

TEST(each_odd_document_gets_its_code) {
    static const uint16_t level_ground[513 * 513];
    write_file("a.r16", level_ground, sizeof level_ground);
    json_t *cases = load_cases("odd_documents.json");
    assert_int_equal(json_array_size(cases), 57);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        const char *code = json_string_value(json_object_get(entry, "code"));
        const char *expected = !code ? "" : strcmp(code, "TypeError") == 0 ? "IGX-1601" : code;
        karst_error error = {0};
        try_document(document_of(entry), &error);
        require(strcmp(error.code, expected) == 0, "%s: expected \"%s\", got \"%s\" %s",
                json_string_value(json_object_get(entry, "why")), expected, error.code, error.message);
        if (code) {
            assert_string_equal(error.file, "test.terrain.json");
            assert_int_equal(error.line, 1);
        } else {
            karst_terrain_destroy(load_terrain(document_of(entry)));
        }
    }
    json_decref(cases);
}

static uint32_t hash_words(const uint32_t *words, size_t count) {
    uint32_t hash = 0x811C9DC5U;
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ words[i]) * 0x01000193U;
    }
    return hash;
}

TEST(reference_documents_give_the_same_bits) {
    static union {
        float heights[257 * 257];
        uint32_t words[257 * 257];
    } grid;
    json_t *cases = load_cases("reference_documents.json");
    assert_int_equal(json_array_size(cases), 3);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i), *maps = json_object_get(entry, "controlHashes");
        karst_terrain *terrain = load_terrain(document_of(entry));
        assert_int_equal(document_host.warning_count, 0);
        assert_int_equal(karst_terrain_get_info(terrain)->surface, KARST_SURFACE_BILINEAR);
        const int32_t side = karst_terrain_get_info(terrain)->samples_x, cells = side - 1;
        karst_read_heights(terrain, (karst_region){0, 0, side, side}, 1, grid.heights);
        assert_int_equal(hash_words(grid.words, side * side),
                         json_integer_value(json_object_get(entry, "heightsHash")));
        for (uint32_t map = 0; map < json_array_size(maps); map++) {
            karst_read_control(terrain, (karst_region){0, 0, cells, cells}, 1, map, (uint8_t *)grid.words);
            assert_int_equal(hash_words(grid.words, cells * cells), json_integer_value(json_array_get(maps, map)));
        }
        karst_terrain_destroy(terrain);
    }
    json_decref(cases);
}

TEST(an_empty_document_has_the_defaults) {
    karst_document *document = load_document("{}");
    const karst_document_info *info = karst_document_get_info(document);
    const karst_terrain_desc *terrain = info->terrain;
    assert_string_equal(info->name, "test");
    assert_true(info->format == KARST_FORMAT_IGNIFX && terrain->ignifx_edges && !info->environment->sea);
    assert_true(terrain->samples_x == 513 && terrain->samples_z == 513 && terrain->width == 512);
    assert_true(terrain->noise->height == 80 && terrain->noise->seed == 1 && terrain->noise->octaves == 6);
    assert_string_equal(terrain->layer_names[0], "ground");
    assert_memory_equal(info->material->layers[0].color, ((double[]){0.45, 0.5, 0.4}), 3 * sizeof(double));
    karst_document_destroy(document);
}

TEST(comments_and_trailing_commas_load_with_warnings) {
    static uint16_t levels[513 * 513];
    levels[256 * 513 + 256] = 65535;
    write_file("island.r16", levels, sizeof levels);
    const uint8_t pixel[] = {10, 20, 30};
    karst_error error;
    assert_ok(karst_png_save("sand.png", &(karst_image){1, 1, 3, KARST_PIXEL_U8, pixel}, NULL, &error), &error);
    karst_terrain *terrain =
        load_terrain("\xEF\xBB\xBF{ \"format\": \"ignifx.terrain\",\r\n"
                     "  \"heightmap\": { \"source\": \"island.r16\" }, // beside this file\r\n"
                     "  \"layers\": [{ \"name\": \"a//b\", \"albedo\": \"sand.png\" }, /* , */ ],\r\n"
                     "}");
    assert_near(karst_height_at(terrain, 0, 0), 80, 0);
    assert_string_equal(karst_layer_name(terrain, 0), "a//b");
    assert_contains(warning_text(0), "test.terrain.json:2: ignifx itself refuses comments");
    assert_contains(warning_text(1), "test.terrain.json:3: ignifx itself refuses trailing commas");
    karst_terrain_destroy(terrain);
}

/** The published text has lost its line breaks, so each comment gets its own back. */
TEST(the_published_example_loads) {
    const char *path = test_data("../spec/sources/heightmap-terrain.txt");
    if (!file_exists(path)) {
        skip();
    }
    char *text = strstr(read_file(path, NULL), "{ \"format\"");
    require(text, "the example has moved");
    strstr(text, ",}")[2] = '\0';
    for (char *comment = strstr(text, "//"); comment; comment = strstr(comment + 2, "//")) {
        strchr(comment, '"')[-1] = '\n';
    }
    static const uint16_t levels[513 * 513];
    write_file("island.r16", levels, sizeof levels);
    const char *const images[] = {"sand.png", "grass.png", "grass_n.png", "rock.png"};
    for (uint32_t i = 0; i < COUNT(images); i++) {
        karst_error error;
        assert_ok(karst_png_save(images[i], &(karst_image){i + 1, 2, 3, KARST_PIXEL_U8, levels}, NULL, &error), &error);
    }
    karst_terrain *terrain = load_terrain(text);
    assert_int_equal(karst_layer_find(terrain, "rock"), 2);
    assert_int_equal(document_host.warning_count, 2);
    karst_terrain_destroy(terrain);
}

TEST(what_ignifx_overlooks_is_a_warning) {
    static const struct {
        const char *text, *warning;
    } cases[] = {
        {JSON({"nosie" : {}}), "/nosie: unknown key, which is ignored; did you mean \"noise\"?"},
        {JSON({"surface" : "triangles"}), "/surface: is ignored; it needs \"format\": \"karst.terrain\""},
        {JSON({"size" : 100}), "/size: should be an object"},
        {JSON({"noise" : []}), "/noise: should be an object"},
        {JSON({"name" : 7}), "/name: should be a string"},
        {JSON({"splatRules" : true}), "/splatRules: should be an array"},
        {JSON({"layers" : [ {"name" : "a", "triplanar" : "no"} ]}), "this counts as true"},
        {JSON({"layers" : [ {"name" : "a", "triplanar" : 0} ]}), "this counts as false"},
        {JSON({"layers" : [ {"name" : "a", "color" : [ 1, 1, 1, "x" ]} ]}), "/layers/0/color: all but the numbers"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        karst_document_destroy(load_document(cases[i].text));
        assert_int_equal(document_host.warning_count, 1);
        assert_contains(warning_text(0), cases[i].warning);
    }
}

TEST(what_only_karst_allows_is_refused) {
    assert_refused(JSON({"layers" : {}}), "(IGX-1605)");
    assert_refused(JSON({"layers" : "ab"}), "(IGX-1601)");
    assert_refused(JSON({"resolution" : [ 513, 513 ]}), "(IGX-1602)");
    assert_refused(JSON({"resolution" : 32769}),
                   "the limit is 16385 samples a side in memory; stream a larger terrain as a world (KST-0003)");
    assert_refused(JSON({"splatRules" : [ {"layer" : "ground", "slope" : [ null, 3 ]} ]}),
                   "/splatRules/0/slope/0: must be");
    assert_refused(JSON({"layers" : [ {"name" : "a", "color" : null} ]}), "(IGX-1601)");
}

TEST(seeds_wrap_and_the_last_duplicate_key_wins) {
    karst_document *document = load_document(JSON({"noise" : {"seed" : 9, "seed" : 4294967301.0}}));
    assert_int_equal(karst_document_get_info(document)->terrain->noise->seed, 5);
    karst_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_odd_document_gets_its_code),    scratch_test(reference_documents_give_the_same_bits),
        scratch_test(an_empty_document_has_the_defaults), scratch_test(comments_and_trailing_commas_load_with_warnings),
        scratch_test(the_published_example_loads),        scratch_test(what_ignifx_overlooks_is_a_warning),
        scratch_test(what_only_karst_allows_is_refused),  scratch_test(seeds_wrap_and_the_last_duplicate_key_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
