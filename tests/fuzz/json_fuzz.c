/**
 * JSON for the pipeline's reader. What is read and written must read back to the same text. The first item of an array
 * is also compiled as a schema, against which the others are validated.
 */
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/schema/schema.h"
#include "support/fuzzing.h"

static void write_and_read_back(const karst_node *root, karst_arena *arena) {
    karst_text indented = {.host = arena->host}, again = {.host = arena->host};
    karst_write_node(&indented, root, 0);
    const karst_node *copy;
    karst_error error;
    if (!indented.failed &&
        had_room(karst_node_read(&(karst_node_source){.text = indented.data}, CODE_JSON, arena, &copy, &error),
                 &error)) {
        karst_write_node(&again, copy, 0);
        promise(karst_is_utf8(indented.data) && (again.failed || strcmp(again.data, indented.data) == 0));
    }
    karst_text_release(&indented);
    karst_text_release(&again);
}

/** Validation that gives up, as on a schema without end, may do so at different places. */
static bool gave_up(const karst_problems *problems) {
    return problems->count > 0 && strcmp(problems->items[problems->count - 1].error.code, CODE_SCHEMA) == 0;
}

static void validate_whole_and_in_pieces(const karst_schema *schema, const karst_node *value, const char *text) {
    const karst_host *host = frugal_host();
    karst_problems whole = {0}, pieces = {0};
    karst_schema_validate(schema, value, CODE_VIOLATION, &(karst_reporter){host, &whole, "a.json"});
    char *part = exact_copy(text + value->start, value->end - value->start, 1);
    karst_error error;
    if (had_room(karst_schema_validate_source(schema, &(karst_node_source){.text = part, .most_kept = 100},
                                              CODE_VIOLATION, &(karst_reporter){host, &pieces, "a.json"}, &error),
                 &error)) {
        promise(gave_up(&whole) || gave_up(&pieces) || (whole.count == 0) == (pieces.count == 0));
    }
    free(part);
    karst_problems_release(host, &whole);
    karst_problems_release(host, &pieces);
}

static void validate(const karst_node *list, const char *text, karst_arena *arena) {
    karst_problems problems = {0};
    const karst_schema *schema = karst_schema_compile(&(karst_trail){.node = list->items}, arena,
                                                      &(karst_reporter){arena->host, &problems, "a.json"});
    promise(schema || problems.count > 0);
    for (uint32_t i = 1; schema && i < list->count && i < 4; i++) {
        validate_whole_and_in_pieces(schema, &list->items[i], text);
    }
    karst_problems_release(arena->host, &problems);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = exact_copy(data, size, 1);
    karst_arena arena = {.host = frugal_host()};
    karst_node_source source = {.text = text, .allow_byte_order_mark = true};
    const karst_node *root, *header;
    karst_error error;
    const bool is_json = succeeded(karst_node_read(&source, CODE_JSON, &arena, &root, &error), &error);
    source.kept_keys = (const char *const[]){"format", "buffers", NULL};
    source.kept_depth = 3;
    promise(succeeded(karst_node_read(&source, CODE_JSON, &arena, &header, &error), &error) == is_json);
    if (is_json) {
        write_and_read_back(root, &arena);
    }
    if (is_json && root->type == KARST_JSON_ARRAY && root->count > 0) {
        validate(root, text, &arena);
    }
    karst_arena_release(&arena);
    free(text);
    promise_no_leak();
    return 0;
}
