/** What core does with documents alone, with no parser and no disk. */
#include "support/testing.h"

static uint32_t line_of(const char *text, const char *pointer) {
    return karst_json_line(text, strlen(text), pointer);
}

TEST(pointers_lead_to_their_lines) {
    const char *text = "\n{\"a\": [1,\n"                        // 2
                       "       {\"b\": \"],\\\"}\"},\n"         // 3
                       "       [], 7],\n"                       // 4
                       " \"x/y~\":\n"                           // 5
                       "   {\"twice\": 1,\n"                    // 6
                       "    \"twice\": 2},\n"                   // 7
                       " \"\\u00e9\\ud83d\\ude00\\n\\/\": 0,\n" // 8
                       " \"\": {\"\xC3\xA9\":\n 0, \"0\": 1}}"; // 9
    static const struct {
        const char *pointer;
        uint32_t line;
    } cases[] = {{"", 2},
                 {"/a/0", 2},
                 {"/a/1/b", 3},
                 {"/a/3", 4},
                 {"/a/2/0", 4},
                 {"/a/9", 2},
                 {"/x~1y~0", 5},
                 {"/x~1y~0/twice", 7},
                 {"/nothing", 2},
                 {"/x~1y~0/other", 5},
                 {"//\xC3\xA9", 9},
                 {"//0", 10},
                 {"/\xC3\xA9\xF0\x9F\x98\x80\n~1", 8}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(line_of(text, cases[i].pointer), cases[i].line);
    }
}

TEST(blanking_keeps_strings_lines_and_real_mistakes) {
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF[1,]", "   [1 ]"},
        {"[\"//\\\",]\", // \"\n/* , \n*/]", "[\"//\\\",]\"      \n     \n  ]"},
        {"[,]", "[,]"},
        {"[1,,]", "[1,,]"},
        {"1 /*/", "1 /*/"},
        {"1//\r2", "1  \r2"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[64];
        snprintf(text, sizeof text, "%s", cases[i][0]);
        karst_json_blank(text, strlen(text));
        assert_string_equal(text, cases[i][1]);
    }
}

/** Sanitizers watch the ends of each text. */
TEST(malformed_text_is_never_overrun) {
    static const char alphabet[] = "{}[]\"\"\\,:/*u0a\n";
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        const size_t size = (size_t)random_int(&seed, 1, 14);
        char *text = malloc(size);
        require(text, "out of memory");
        uint32_t lines = 1;
        for (size_t i = 0; i < size; i++) {
            text[i] = alphabet[random_bits(&seed) % (sizeof alphabet - 1)];
            lines += text[i] == '\n';
        }
        assert_in_range(karst_json_blank(text, size).comment_line, 0, lines);
        assert_in_range(karst_json_line(text, size, round % 2 ? "/a/0" : "/0/a"), 1, lines);
        free(text);
    }
}

TEST(a_host_gives_the_files_that_a_document_names) {
    const karst_json heightmap[] = {{.key = "source", .type = KARST_JSON_STRING, .string = "./h.r32"}};
    const karst_json members[] = {{.key = "format", .type = KARST_JSON_STRING, .string = "karst.terrain"},
                                  {.key = "resolution", .type = KARST_JSON_NUMBER, .number = 2},
                                  {.key = "heightmap", .type = KARST_JSON_OBJECT, .count = 1, .items = heightmap}};
    karst_document_source source = karst_document_source_default();
    source.root = &(karst_json){.type = KARST_JSON_OBJECT, .count = COUNT(members), .items = members};
    source.path = "/maps/Hill.Terrain.JSON";
    karst_document *document = NULL;
    karst_terrain *terrain = NULL;
    karst_error error;
    assert_ok(karst_document_read(&source, &document, &error), &error);
    assert_string_equal(karst_document_get_info(document)->name, "Hill");
    assert_string_equal(karst_document_get_file(document, 0)->path, "/maps/h.r32");
    assert_null(karst_document_get_file(document, 1));
    assert_int_equal(karst_document_build(document, &terrain, &error), KARST_INVALID);
    assert_string_equal(error.pointer, "/heightmap/source");

    const float heights[] = {1, 2, 3, 4};
    assert_int_equal(karst_document_give_bytes(document, 0, heights, 15, KARST_BORROWED, NULL), KARST_INVALID);
    assert_int_equal(karst_document_give_bytes(document, 1, heights, 16, KARST_BORROWED, NULL), KARST_INVALID);
    assert_ok(karst_document_give_bytes(document, 0, heights, 16, KARST_BORROWED, &error), &error);
    assert_int_equal(karst_document_give_bytes(document, 0, heights, 16, KARST_BORROWED, NULL), KARST_INVALID);
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    karst_document_destroy(document);
    assert_near(karst_height_at(terrain, -256, 256), 3, 0);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pointers_lead_to_their_lines),
        cmocka_unit_test(blanking_keeps_strings_lines_and_real_mistakes),
        cmocka_unit_test(malformed_text_is_never_overrun),
        cmocka_unit_test(a_host_gives_the_files_that_a_document_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
