/** The streaming JSON reader, the writer, and JSON Schema. */
#include "core/base/host.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/schema/schema.h"
#include "pipeline/support/projects.h"

static karst_host host;

static karst_arena new_arena(void) {
    karst_host_read(&host, NULL, NULL);
    return (karst_arena){.host = &host};
}

/** The source's JSON written again on one line, or its error. */
static const char *rewrite(const karst_node_source *source) {
    karst_arena arena = new_arena();
    karst_text text = {.host = &host};
    const karst_node *root;
    karst_error error;
    char line[KARST_ERROR_TEXT_SIZE];
    if (karst_node_read(source, "BAD", &arena, &root, &error) == KARST_OK) {
        karst_write_node(&text, root, ON_ONE_LINE);
    } else {
        karst_text_add(&text, karst_error_format(&error, line, sizeof line));
    }
    const char *result = text_of("%s", text.data);
    karst_text_release(&text);
    karst_arena_release(&arena);
    return result;
}

static const char *rewritten(const char *json) {
    return rewrite(&(karst_node_source){.text = json});
}

TEST(values_are_written_as_javascript_writes_them) {
    // Each right side is what Node gives for JSON.stringify(JSON.parse(left)).
    static const char *const table[][2] = {
        {"[1.0, -0, 0.0000001, 0.000001, 1e21, 1e20, 1e400, -1e-400, 0.1, -1.5E+3]",
         "[1,0,1e-7,0.000001,1e+21,100000000000000000000,null,0,0.1,-1500]"},
        {"[5e-324, 1.7976931348623157e308, 123456789012345678901234, 9007199254740993, 1.25e-7]",
         "[5e-324,1.7976931348623157e+308,1.2345678901234569e+23,9007199254740992,1.25e-7]"},
        {"[5.9604644775390625e-8, 0.30000000000000004, 1e23]", "[5.960464477539063e-8,0.30000000000000004,1e+23]"},
        {"{\"b\":1,\"10\":2,\"a\":3,\"2\":4,\"b\":5,\"01\":6,\"4294967295\":7,\"4294967294\":8}",
         "{\"2\":4,\"10\":2,\"4294967294\":8,\"b\":5,\"a\":3,\"01\":6,\"4294967295\":7}"},
        {"{\"\\u0000\":\"\\u00e9\\/\\ud83d\\ude00\\uD800x\\udc00\\u001f\\b\\u007f\"}",
         "{\"\\u0000\":\"é/😀\\ud800x\\udc00\\u001f\\b\x7F\"}"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        assert_string_equal(rewritten(table[i][0]), table[i][1]);
    }
    assert_string_equal(rewritten(text_of("9007199254740993.%0900d1", 0)), "9007199254740994");
}

TEST(any_double_reads_back_exactly) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        const double number = ldexp(random_between(&seed, -1, 1), random_int(&seed, -1070, 1020) / (i % 2 ? 1 : 15));
        const char *written = rewritten(text_of("%.17g", number));
        require(strtod(written, NULL) == number, "%.17g became %s", number, written);
    }
}

TEST(a_syntax_error_names_its_cause_and_line) {
    static const char *const table[][2] = {{"{\r\n\"a\": 1,\r\n}", "line 2: is not valid JSON: a trailing comma"},
                                           {"[1]\n// note", "line 2: is not valid JSON: comments"},
                                           {"{'a': 1}", "double quotes"},
                                           {"{\"a\": 1,5}", "decimals with a point"},
                                           {"[NaN]", "found 'N'"},
                                           {"[\"C:\\dir\"]", "backslash"},
                                           {"[\"a\tb\"]", "raw tab"},
                                           {"[\"caf\xE9\"]", "not UTF-8"},
                                           {"\xFF\xFE{", "UTF-16"},
                                           {"[“a”]", "curly quote"},
                                           {"[01]", "found '1'"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        assert_contains(rewritten(table[i][0]), table[i][1]);
    }
    char *deep = text_of("%514s", "");
    memset(deep, '[', 257);
    memset(deep + 257, ']', 257);
    assert_contains(rewritten(deep), "limit of 256");
    deep[513] = '\0';
    assert_string_equal(rewritten(deep + 1), deep + 1);
}

TEST(damaged_text_gets_the_same_verdict_as_from_jansson) {
    static const char sample[] =
        "{\"a\": [1, -2.5e1, 0, true, null], \"é\": {\"b\\n\\u00e9\": false, \"c\": \"😀\"}, \"d\": []}";
    static const char spare[] = "{}[],:\"\\ \t\n-+.01eEtu/\xC3\xA9\xFF";
    uint64_t seed = 2;
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int edits = random_int(&seed, 1, 2); edits > 0; edits--) {
            text[random_int(&seed, 0, sizeof text - 2)] = spare[random_int(&seed, 0, sizeof spare - 1)];
        }
        karst_json *root = NULL;
        const bool expected = karst_json_parse(text, strlen(text), NULL, &root, NULL) == KARST_OK;
        karst_json_release(root, NULL);
        const char *ours = rewritten(text);
        require(expected == !strstr(ours, "(BAD)") || strstr(text, "\\u0000"), "%s gave %s", text, ours);
        accepted += expected;
    }
    assert_in_range(accepted, 500, 19500);
}

TEST(a_token_may_straddle_two_reads) {
    const char *json = "{\"key\":[\"😀\\ud83d\\ude00\",-12.5e-1,false]}";
    for (int shift = 0; shift < 48; shift++) {
        write_text("a.json", text_of("%*s%s", 65536 - shift, "", json));
        assert_string_equal(rewrite(&(karst_node_source){.path = "a.json"}), "{\"key\":[\"😀😀\",-1.25,false]}");
    }
}

/** The subset, judged apart from the compiler: listed keywords only, and references within the document. */
static bool is_in_subset(const karst_node *schema) {
    bool within = true;
    for (uint32_t i = 0; i < schema->count; i++) {
        const karst_node *value = &schema->items[i];
        const char *word = text_of(" %s ", value->key);
        if (strstr(" properties $defs oneOf anyOf ", word)) {
            for (uint32_t j = 0; j < value->count; j++) {
                within &= is_in_subset(&value->items[j]);
            }
        } else if (strstr(" items additionalProperties ", word)) {
            within &= is_in_subset(value);
        } else if (strcmp(value->key, "$ref") == 0) {
            within &= strcmp(value->string, "#") == 0 || strncmp(value->string, "#/", 2) == 0;
        } else {
            within &= strstr(" type required enum const minimum maximum minItems maxItems $schema $id $comment title "
                             "description default ",
                             word) != NULL;
        }
    }
    return within;
}

/** Validates the value again from its file, keeping as little of it as can be. */
static void assert_same_in_pieces(const karst_schema *schema, const char *path, const karst_node *data,
                                  const karst_problems *expected) {
    const karst_node_source source = {
        .path = path, .offset = data->start, .size = data->end - data->start, .most_kept = 1};
    karst_problems found = {0};
    karst_error error;
    assert_ok(karst_schema_validate_source(schema, &source, "IGX-0652", &(karst_reporter){&host, &found, ""}, &error),
              &error);
    require(found.count == expected->count, "%s:%u", path, data->line);
    for (size_t i = 0; i < found.count; i++) {
        assert_string_equal(found.items[i].error.pointer, expected->items[i].error.pointer);
        assert_int_equal(found.items[i].error.line + data->line - 1, expected->items[i].error.line);
    }
    karst_problems_release(&host, &found);
}

/** Returns how many of the group's cases were within the subset. */
static uint32_t run_suite_group(const char *path, const karst_node *group, karst_arena *arena) {
    const karst_node *source = karst_node_member(group, "schema"), *cases = karst_node_member(group, "tests");
    const char *name = karst_node_member(group, "description")->string;
    karst_problems problems = {0};
    const karst_reporter reporter = {&host, &problems, ""};
    const karst_schema *schema = karst_schema_compile(&(karst_trail){.node = source}, arena, &reporter);
    require((schema != NULL) == is_in_subset(source), "%s", name);
    require(schema || (problems.count > 0 && strcmp(problems.items[0].error.code, "IGX-0653") == 0), "%s", name);
    for (uint32_t i = 0; schema && i < cases->count; i++) {
        problems.count = 0;
        karst_schema_validate(schema, karst_node_member(&cases->items[i], "data"), "IGX-0652", &reporter);
        require((problems.count == 0) == karst_node_member(&cases->items[i], "valid")->boolean, "%s, case %u", name, i);
        assert_same_in_pieces(schema, path, karst_node_member(&cases->items[i], "data"), &problems);
    }
    karst_problems_release(&host, &problems);
    return schema ? cases->count : 0;
}

TEST(the_public_suite_passes_within_the_subset_and_is_refused_outside_it) {
    uint32_t passed = 0;
    for (char *name = strtok(text_of("additionalProperties anyOf boolean_schema const enum items maxItems maximum "
                                     "minItems minimum oneOf properties ref required type"),
                             " ");
         name; name = strtok(NULL, " ")) {
        const karst_node_source source = {.path = test_data(text_of("json-schema-suite/%s.json", name))};
        karst_arena arena = new_arena();
        const karst_node *groups;
        karst_error error;
        assert_ok(karst_node_read(&source, "BAD", &arena, &groups, &error), &error);
        for (uint32_t i = 0; i < groups->count; i++) {
            passed += run_suite_group(source.path, &groups->items[i], &arena);
        }
        karst_arena_release(&arena);
    }
    print_message("%u cases are within the subset\n", passed);
    assert_true(passed > 300);
}

/** The problems of a document whose member "v" has the given schema and value. */
static const char *problems_with(const char *schema, const char *value) {
    write_text("assets/a.json", text_of("{\"format\": \"f\", \"formatVersion\": 1,\n\"v\": %s}", value));
    return problems_of(text_of("{\"schemas\": {\"formats\": {\"f\": {\"properties\": {\"v\": %s}}}}}", schema));
}

TEST(each_keyword_reports_its_pointer_line_and_values) {
    static const char *const table[][3] = {
        {JSON({"type" : "string"}), "1", ":2 /v: expected type \"string\", but found \"number\""},
        {JSON({"type" : [ "integer", "null" ]}), "1.5",
         ":2 /v: expected type [\"integer\",\"null\"], but found \"number\""},
        {JSON({"const" : {"a" : 1}}), JSON({"a" : 2}), ":2 /v: expected {\"a\":1}, but found {\"a\":2}"},
        {JSON({"enum" : [ 1, "a" ]}), "true", ":2 /v: expected one of [1,\"a\"], but found true"},
        {JSON({"items" : {"required" : ["uid"]}}), "[\n{}]", ":3 /v/0: missing required property \"uid\""},
        {JSON({"additionalProperties" : false}), "{\n\n\"a/~\": 1}", ":4 /v/a~1~0: property \"a/~\" is not allowed"},
        {JSON({"items" : false}), "[1]", ":2 /v/0: no value is allowed here"},
        {JSON({"minItems" : 2}), "[1]", ":2 /v: needs at least 2 items, but has 1"},
        {JSON({"maxItems" : 0}), "[1]", ":2 /v: takes at most 0 items, but has 1"},
        {JSON({"minimum" : 0.5}), "0.25", ":2 /v: must be at least 0.5, but is 0.25"},
        {JSON({"$defs" : {"n" : {"type" : "number"}}, "$ref" : "#/properties/v/$defs/n", "maximum" : 1}), "2",
         ":2 /v: must be at most 1, but is 2"},
        {JSON({"oneOf" : [ true, {}, false ]}), "1",
         ":2 /v: matches 2 of its 3 oneOf branches, but must match exactly one"}};
    for (size_t i = 0; i < COUNT(table); i++) {
        assert_string_equal(problems_with(table[i][0], table[i][1]),
                            text_of("assets/a.json%s (IGX-0652)\n", table[i][2]));
    }
    assert_string_equal(
        problems_with(JSON({"type" : "integer", "minimum" : 1, "maximum" : 1, "anyOf" : [ false, true ]}), "1.0"), "");
    assert_contains(problems_with(JSON({"const" : 1}), text_of("\"%059d\"", 0)), text_of("found \"%056d… (", 0));
}

TEST(a_failed_choice_shows_its_nearest_branch) {
    const char *schema = JSON({
        "oneOf" : [
            {"type" : "string"}, {"properties" : {"kind" : {"const" : "camera"}}}, {
                "title" : "Light",
                "properties" : {"kind" : {"const" : "light"}, "power" : {"type" : "number"}},
                "required" : ["color"]
            }
        ]
    });
    assert_string_equal(problems_with(schema, "{\"kind\": \"light\",\n\"power\": \"high\"}"),
                        "assets/a.json:2 /v: matches none of its 3 branches; the nearest is \"Light\", whose problems "
                        "follow (IGX-0652)\n"
                        "assets/a.json:2 /v: missing required property \"color\" (IGX-0652)\n"
                        "assets/a.json:3 /v/power: expected type \"number\", but found \"string\" (IGX-0652)\n");
    assert_contains(problems_with(JSON({"anyOf" : [ {"required" : [ "a", "b" ]}, {"required" : ["c"]} ]}), "{}"),
                    "nearest is branch 2");
}

TEST(a_container_too_large_to_keep_is_judged_like_any_other) {
    enum { ITEMS = 20000 };
    const size_t room = (size_t)ITEMS * 32;
    char *rows = text_of("%*s", (int)room, ""), *members = text_of("%*s", (int)room, "");
    for (size_t i = 0, in_rows = 0, in_members = 0; i < ITEMS; i++) {
        in_rows += (size_t)snprintf(rows + in_rows, room - in_rows, "[%zu],\n", i);
        in_members += (size_t)snprintf(members + in_members, room - in_members, "\"k%zu\": 0,\n", i);
    }
    const char *list = text_of("\n[%s[\"x\"]]", rows), *map = text_of("{%s\"kind\": \"b\"}", members);
    assert_string_equal(problems_with(JSON({"maxItems" : 5, "items" : {"items" : {"type" : "number"}}}), list),
                        "assets/a.json:2 /v: takes at most 5 items, but has 20001 (IGX-0652)\n"
                        "assets/a.json:20003 /v/20000/0: expected type \"number\", but found \"string\" (IGX-0652)\n");
    assert_contains(problems_with(JSON({"const" : []}), list), "expected [], but found […]");
    assert_string_equal(problems_with(text_of("{\"const\": %s}", list), list), "");
    const char *choice = JSON({
        "oneOf" : [
            {"properties" : {"kind" : {"const" : "a"}}},
            {"properties" : {"kind" : {"const" : "b"}}, "required" : [ "k19999", "z" ]}
        ]
    });
    assert_string_equal(problems_with(choice, map), "assets/a.json:2 /v: matches none of its 2 branches; the nearest "
                                                    "is branch 2, whose problems follow (IGX-0652)\n"
                                                    "assets/a.json:2 /v: missing required property \"z\" (IGX-0652)\n");
}

TEST(a_schema_outside_the_subset_is_never_ignored) {
    static const char *const bad[] = {JSON({"pattern" : "a"}),
                                      JSON({"allOf" : [true]}),
                                      JSON({"properties" : {"unreached" : {"minLength" : 1}}}),
                                      JSON({"$ref" : "other.json"}),
                                      JSON({"$ref" : "#/$defs/missing"}),
                                      JSON({"$ref" : "#/properties/v"}),
                                      JSON({"type" : "float"}),
                                      JSON({"items" : [true]}),
                                      JSON({"minItems" : -1}),
                                      JSON({"oneOf" : []}),
                                      "7",
                                      JSON({"anyOf" : [ {"$ref" : "#/properties/v"}, {"$ref" : "#/properties/v"} ]})};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_contains(problems_with(bad[i], "1"), "(IGX-0653)");
    }
    assert_contains(problems_with(bad[0], "1"), "/formats/f/properties/v/pattern: ");
    assert_string_equal(problems_with(JSON({
                                          "title" : "t",
                                          "description" : "d",
                                          "default" : 1,
                                          "examples" : [],
                                          "readOnly" : true,
                                          "deprecated" : true,
                                          "x-ignifx-step" : {"pattern" : 1}
                                      }),
                                      "1"),
                        "");
}

TEST(branches_within_branches_end_quickly) {
    const char *value = "1";
    for (int depth = 0; depth < 100; depth++) {
        value = text_of("{\"child\": %s, \"kind\": \"b\"}", value);
    }
    const char *tagged =
        "{\"oneOf\": [{\"properties\": {\"child\": {\"$ref\": \"#/properties/v\"}, \"kind\": {\"const\": \"a\"}}, "
        "\"type\": \"object\"},"
        "{\"properties\": {\"child\": {\"$ref\": \"#/properties/v\"}, \"kind\": {\"const\": \"b\"}}}]}";
    assert_string_equal(problems_with(tagged, value), "");
    const char *child = JSON({"properties" : {"child" : {"$ref" : "#/properties/v"}}});
    assert_contains(problems_with(text_of("{\"oneOf\": [%s, %s]}", child, child), value), "too many branches");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(values_are_written_as_javascript_writes_them),
        scratch_test(any_double_reads_back_exactly),
        scratch_test(a_syntax_error_names_its_cause_and_line),
        scratch_test(damaged_text_gets_the_same_verdict_as_from_jansson),
        scratch_test(a_token_may_straddle_two_reads),
        scratch_test(the_public_suite_passes_within_the_subset_and_is_refused_outside_it),
        scratch_test(each_keyword_reports_its_pointer_line_and_values),
        scratch_test(a_failed_choice_shows_its_nearest_branch),
        scratch_test(a_container_too_large_to_keep_is_judged_like_any_other),
        scratch_test(a_schema_outside_the_subset_is_never_ignored),
        scratch_test(branches_within_branches_end_quickly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
