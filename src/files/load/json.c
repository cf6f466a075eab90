/** From text to a karst_json, through jansson. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "karst/files.h"

#include <jansson.h>
#include <string.h>

#define CODE_SYNTAX "IGX-1601"

/** A tree takes one allocation: its values, then its strings. The first pass only counts them. */
typedef struct tree_builder {
    karst_json *values;
    char *strings;
    size_t value_count, string_size;
} tree_builder;

static const char *copy_string(tree_builder *builder, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = builder->strings ? memcpy(builder->strings + builder->string_size, text, size) : NULL;
    builder->string_size += size;
    return copy;
}

/** jansson has bounded the depth. */
static void copy_value(tree_builder *builder, json_t *source, const char *key, size_t index) {
    karst_json value = {.key = key ? copy_string(builder, key) : NULL};
    if (json_is_array(source) || json_is_object(source)) {
        const size_t first = builder->value_count;
        value.type = json_is_array(source) ? KARST_JSON_ARRAY : KARST_JSON_OBJECT;
        value.count = (uint32_t)(json_array_size(source) + json_object_size(source));
        value.items = builder->values ? builder->values + first : NULL;
        builder->value_count += value.count;
        void *member = json_object_iter(source);
        for (size_t i = 0; i < value.count; i++, member = json_object_iter_next(source, member)) {
            copy_value(builder, member ? json_object_iter_value(member) : json_array_get(source, i),
                       json_object_iter_key(member), first + i);
        }
    } else if (json_is_string(source)) {
        value.type = KARST_JSON_STRING;
        value.string = copy_string(builder, json_string_value(source));
    } else if (json_is_number(source)) {
        value.type = KARST_JSON_NUMBER;
        value.number = json_number_value(source);
    } else if (json_is_boolean(source)) {
        value.type = KARST_JSON_BOOLEAN;
        value.boolean = json_is_true(source);
    }
    if (builder->values) {
        builder->values[index] = value;
    }
}

static karst_json *copy_tree(json_t *source, const karst_host *host) {
    tree_builder counter = {.value_count = 1};
    copy_value(&counter, source, NULL, 0);
    karst_json *values = karst_allocate(host, counter.value_count * sizeof *values + counter.string_size, 1);
    if (values) {
        tree_builder builder = {.values = values, .strings = (char *)(values + counter.value_count), .value_count = 1};
        copy_value(&builder, source, NULL, 0);
    }
    return values;
}

static const char *advice_for(const json_error_t *problem, const char *text, size_t size) {
    const bool is_wide = size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                                       text[0] == '\0' || text[1] == '\0');
    if (is_wide) {
        return "; the file looks like UTF-16, so save it as UTF-8";
    }
    if (json_error_code(problem) == json_error_invalid_utf8) {
        return "; save the file as UTF-8";
    }
    if (json_error_code(problem) == json_error_premature_end_of_input) {
        return "; the text is empty or cut short, or a bracket is not closed";
    }
    static const char no_key[] = "string or '}' expected near '";
    if (strncmp(problem->text, no_key, strlen(no_key)) == 0 && strspn(problem->text + strlen(no_key), "0123456789")) {
        return "; write decimals with a point";
    }
    return strstr(problem->text, "invalid escape") ? "; in a path, write / in place of \\" : "";
}

karst_status karst_json_parse(const char *text, size_t size, const karst_host *given_host, karst_json **root,
                              karst_error *error) {
    if (!text || !root) {
        return KARST_FAIL_ARGUMENT(error, "karst_json_parse needs text, and a place for the result");
    }
    *root = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    json_error_t problem;
    json_t *parsed = json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &problem);
    // Where an array or an object cannot grow, jansson gives no message.
    if (!parsed && (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (!parsed) {
        const bool has_zero = json_error_code(&problem) == json_error_null_character;
        return KARST_FAIL_IN_FILE(error, NULL, problem.line > 0 ? (uint32_t)problem.line : 0, KARST_INVALID,
                                  CODE_SYNTAX, "not valid JSON: %s%s",
                                  has_zero ? "a string holds \\u0000; remove it" : problem.text,
                                  advice_for(&problem, text, size));
    }
    *root = copy_tree(parsed, &host);
    json_decref(parsed);
    return *root ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_json_release(karst_json *root, const karst_host *given_host) {
    karst_host host;
    if (karst_host_read(&host, given_host, NULL) == KARST_OK) {
        karst_release(&host, root);
    }
}
