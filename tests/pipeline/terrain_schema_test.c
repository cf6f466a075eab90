/** The published schema of `karst.terrain` against the reader. Keys are found in the schema, so new ones are covered.
 */
#include "core/base/host.h"
#include "karst/presets.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/schema/schema.h"
#include "pipeline/support/projects.h"

static karst_host host;
static karst_arena arena = {.host = &host};
static const karst_schema *schema;
static int key_count, refusal_count;

static const karst_node *parse(const char *json) {
    const karst_node *root;
    karst_error error;
    assert_ok(karst_node_read(&(karst_node_source){.text = json}, "BAD", &arena, &root, &error), &error);
    return root;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    return at ? text_of("%.*s%s%s", (int)(at - text), text, new, replaced(at + strlen(old), old, new)) : text;
}

/** Editors know two keywords that the pipeline does not. Each becomes what is the same for the values tried here. */
static void compile_schema(void) {
    karst_host_read(&host, NULL, NULL);
    const size_t size = karst_document_schema(NULL, 0) + 1;
    char *text = text_of("%*s", (int)size, "");
    karst_document_schema(text, size);
    const char *within_subset =
        replaced(replaced(text, "\"exclusiveMinimum\": 0", "\"minimum\": 5e-324"), "\"minLength\"", "\"x-minLength\"");
    karst_problems problems = {0};
    schema = karst_schema_compile(&(karst_trail){.node = parse(within_subset)}, &arena,
                                  &(karst_reporter){&host, &problems, ""});
    require(schema, "%s %s", problems.items[0].error.pointer, problems.items[0].error.message);
}

static bool schema_accepts(const char *document) {
    karst_problems problems = {0};
    karst_schema_validate(schema, parse(document), "BAD", &(karst_reporter){&host, &problems, ""});
    const bool accepted = problems.count == 0;
    karst_problems_release(&host, &problems);
    return accepted;
}

static bool wants_none(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

static bool reader_accepts(const char *text, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.wants = wants_none;
    karst_document *document;
    const karst_status status =
        karst_document_load_text("a.terrain.json", text, strlen(text), &options, &document, error);
    karst_document_destroy(document);
    return status == KARST_OK;
}

static const char *json_of(const karst_node *node) {
    karst_text text = {.host = &host};
    karst_write_node(&text, node, ON_ONE_LINE);
    const char *json = text_of("%s", text.data);
    karst_text_release(&text);
    return json;
}

static const char *sample_of(const karst_schema *part);

/** The members that an object must have, but for `except`, each with a comma after it. */
static const char *required_members(const karst_schema *object, const char *except) {
    const char *members = "";
    for (uint32_t i = 0; object->required && i < object->required->count; i++) {
        const char *key = object->required->items[i].string;
        const ptrdiff_t index = karst_node_member(object->property_names, key) - object->property_names->items;
        if (strcmp(key, except) != 0) {
            members = text_of("%s\"%s\": %s,", members, key, sample_of(object->properties.items[index]));
        }
    }
    return members;
}

static const char *list_of(const karst_schema *array, const char *first, int count) {
    const char *items = count > 0 ? first : "";
    for (int i = 1; i < count; i++) {
        items = text_of("%s,%s", items, array->items ? sample_of(array->items) : "1");
    }
    return text_of("[%s]", items);
}

/** A value that the schema allows. "ground" is also the name of the layer that every terrain has. */
static const char *sample_of(const karst_schema *part) {
    const karst_node *given = part->constant  ? part->constant
                              : part->choices ? part->choices->items
                                              : karst_node_member(part->source, "default");
    if (given || part->one_of.count + part->any_of.count > 0) {
        return given ? json_of(given) : sample_of((part->one_of.count ? part->one_of : part->any_of).items[0]);
    }
    if (part->types & (1U << KARST_JSON_NUMBER | TYPE_INTEGER)) {
        const double lowest = part->minimum ? part->minimum->number : 1;
        return text_of("%.17g", fmin(fmax(lowest, 1), part->maximum ? part->maximum->number : INFINITY));
    }
    if (part->types & (1U << KARST_JSON_STRING | 1U << KARST_JSON_BOOLEAN)) {
        return part->types & 1U << KARST_JSON_STRING ? "\"ground\"" : "true";
    }
    if (part->types & 1U << KARST_JSON_ARRAY) {
        return list_of(part, part->items ? sample_of(part->items) : "1",
                       part->min_items ? (int)part->min_items->number : 1);
    }
    const char *members = required_members(part, "");
    return text_of("{%.*s}", members[0] ? (int)strlen(members) - 1 : 0, members);
}

/** A place in a document: the text around it, with "@" where the value goes. */
typedef struct document_place {
    const char *document, *pointer;
} document_place;

static void expect_no_more_lenient(document_place at, const char *value) {
    const char *document = replaced(at.document, "@", value);
    if (!schema_accepts(document)) {
        refusal_count++;
        require(!reader_accepts(document, NULL), "only the schema refuses %s", document);
    }
}

static void count_error(void *user, const karst_error *error) {
    (void)error;
    ++*(int *)user;
}

/** Looking for more errors must find none in what the reader accepts. */
static void expect_one_error_with_an_unknown_key(const char *accepted) {
    const char *text = text_of("{\"unknown\": 1, %s", strchr(accepted, '{') + 1);
    int count = 0;
    karst_load_options options = karst_load_options_default();
    options.user = &count;
    options.on_error = count_error;
    karst_document *document;
    karst_error error;
    karst_document_load_text("a.terrain.json", text, strlen(text), &options, &document, &error);
    karst_document_destroy(document);
    require(count == 1 || !strstr(text, "karst.terrain"), "%d errors in %s", count, text);
}

/** The reader also has rules that tie keys together, so it may object, but not to the key or to its type. */
static void expect_known(document_place at, const char *value) {
    const char *document = replaced(at.document, "@", value);
    karst_error error;
    require(schema_accepts(document), "the schema refuses its own sample, %s", document);
    if (reader_accepts(document, &error)) {
        expect_one_error_with_an_unknown_key(document);
    } else if (strcmp(error.pointer, at.pointer) == 0) {
        require(!strstr(error.message, "unknown key") &&
                    !(strstr(error.message, "must be a") && strstr(error.message, ", not ")),
                "only the reader refuses %s: %s", document, error.message);
    }
}

static void compare_at(const karst_schema *part, document_place at) {
    key_count++;
    expect_known(at, sample_of(part));
    static const char *const odd[] = {"true", "0",   "-1",    "0.5", "1e30",          "\"other\"",
                                      "[]",   "[1]", "[[1]]", "{}",  "{\"other\": 1}"};
    for (size_t i = 0; i < COUNT(odd); i++) {
        expect_no_more_lenient(at, odd[i]);
    }
    const karst_node *bounds[] = {part->minimum, part->maximum};
    for (int i = 0; i < 2; i++) {
        if (bounds[i]) {
            expect_no_more_lenient(at, text_of("%.17g", bounds[i]->number + (i ? 1 : -1)));
        }
    }
    for (uint32_t i = 0; part->choices && i < part->choices->count; i++) {
        expect_known(at, json_of(&part->choices->items[i]));
    }
    for (uint32_t i = 0; i < part->properties.count; i++) {
        const char *key = part->property_names->items[i].key;
        const char *object = text_of("{%s\"%s\": @}", required_members(part, key), key);
        compare_at(part->properties.items[i],
                   (document_place){replaced(at.document, "@", object), text_of("%s/%s", at.pointer, key)});
    }
    if (part->items) {
        const char *array = list_of(part, "@", part->min_items ? (int)fmax(part->min_items->number, 1) : 1);
        compare_at(part->items, (document_place){replaced(at.document, "@", array), text_of("%s/0", at.pointer)});
    }
}

TEST(the_schema_and_the_reader_agree_on_every_key) {
    compile_schema();
    for (uint32_t i = 0; i < schema->properties.count; i++) {
        const char *key = schema->property_names->items[i].key;
        if (strcmp(key, "format") != 0) {
            const char *document =
                text_of("{\"format\": \"karst.terrain\", %s\"%s\": @}", required_members(schema, key), key);
            compare_at(schema->properties.items[i], (document_place){document, text_of("/%s", key)});
        }
    }
    print_message("%d places, %d refusals\n", key_count, refusal_count);
    assert_true(key_count > 60 && refusal_count > 5 * key_count);
    karst_arena_release(&arena);
}

TEST(the_presets_fit_the_schema_and_a_misspelt_key_does_not) {
    compile_schema();
    for (uint32_t i = 0; karst_preset_name(i); i++) {
        char *text = text_of("%s", karst_preset_document(karst_preset_name(i)));
        karst_json_blank(text, strlen(text));
        assert_true(schema_accepts(text));
        const char *misspelt = replaced(text, "\"layers\"", "\"layres\"");
        assert_false(schema_accepts(misspelt));
        assert_false(reader_accepts(misspelt, NULL));
    }
    karst_arena_release(&arena);
}

static const karst_schema *property_of(const karst_schema *object, const char *key) {
    return object->properties.items[karst_node_member(object->property_names, key) - object->property_names->items];
}

/** Every default that the schema gives for an object's keys, each after a comma. */
static const char *defaults_of(const karst_schema *object) {
    const char *members = "";
    for (uint32_t i = 0; i < object->properties.count; i++) {
        const karst_node *value = karst_node_member(object->properties.items[i]->source, "default");
        members =
            value ? text_of("%s, \"%s\": %s", members, object->property_names->items[i].key, json_of(value)) : members;
    }
    return members;
}

static karst_scatter_entry entry_of(const char *mesh, const char *members) {
    const char *text = text_of(
        "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"scatter\": [{\"mesh\": \"%s\"%s}]}", mesh, members);
    karst_document *document;
    karst_error error;
    assert_ok(karst_document_load_text("", text, strlen(text), NULL, &document, &error), &error);
    karst_scatter_entry entry;
    memcpy(&entry, karst_document_get_info(document)->scatter->entries, sizeof entry);
    karst_document_destroy(document);
    entry.mesh = entry.name = NULL;
    return entry;
}

TEST(an_editor_that_fills_in_the_defaults_changes_nothing) {
    compile_schema();
    const char *defaults = defaults_of(property_of(schema, "scatter")->items);
    assert_contains(defaults, "randomYaw");
    for (uint32_t i = 0; karst_model_name(i); i++) {
        const karst_scatter_entry bare = entry_of(karst_model_name(i), ""),
                                  filled = entry_of(karst_model_name(i), defaults);
        assert_memory_equal(&bare, &filled, sizeof bare);
    }
    // The first follows a normal map's pixels, and the second the size of the chunks.
    assert_null(strstr(defaults_of(property_of(schema, "layers")->items), "greenDown"));
    assert_null(strstr(defaults_of(property_of(schema, "chunks")), "lodLevels"));
    karst_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_schema_and_the_reader_agree_on_every_key),
        scratch_test(an_editor_that_fills_in_the_defaults_changes_nothing),
        scratch_test(the_presets_fit_the_schema_and_a_misspelt_key_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
