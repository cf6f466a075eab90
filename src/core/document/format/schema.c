/** The JSON Schema of `karst.terrain`, from the reader's own tables. */
#include "core/base/error.h"
#include "core/document/document.h"
#include "core/document/sections/sections.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_STRUCT = 4096 };

typedef struct schema_writer {
    char *text;
    size_t size, length;
    int depth;
    bool has_members; /**< Of the object that is open. */
} schema_writer;

static void KARST_PRINTF(2, 3) put(schema_writer *writer, const char *format, ...) {
    const size_t room = writer->length < writer->size ? writer->size - writer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    writer->length += (size_t)vsnprintf(room ? writer->text + writer->length : NULL, room, format, arguments);
    va_end(arguments);
}

/** Starts a line in the open object, with the given text. */
static void put_members(schema_writer *writer, const char *members) {
    put(writer, "%s\n%*s%s", writer->has_members ? "," : "", 2 * writer->depth, "", members);
    writer->has_members = true;
}

static void put_key(schema_writer *writer, const char *key) {
    put_members(writer, "");
    put(writer, "\"%s\": ", key);
}

static void put_string(schema_writer *writer, const char *key, const char *text) {
    put_key(writer, key);
    put(writer, "\"");
    for (; *text; text++) {
        put(writer, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
    put(writer, "\"");
}

static void put_number(schema_writer *writer, const char *key, double number) {
    if (isfinite(number)) {
        char digits[40];
        snprintf(digits, sizeof digits, "%.15g", number);
        char *comma = strchr(digits, ','); // The host's locale may write one.
        if (comma) {
            *comma = '.';
        }
        put_key(writer, key);
        put(writer, "%s", digits);
    }
}

static void open_object(schema_writer *writer, const char *key) {
    if (key) {
        put_key(writer, key);
    }
    put(writer, "{");
    writer->depth++;
    writer->has_members = false;
}

static void close_object(schema_writer *writer) {
    put(writer, "\n%*s}", 2 * --writer->depth, "");
    writer->has_members = true;
}

static void put_bounds(schema_writer *writer, const document_key *key) {
    if (key->positive) {
        put_number(writer, "exclusiveMinimum", 0);
    } else if (key_has_range(key) || key->kind == KEY_INTEGER || key->kind == KEY_SEED) {
        put_number(writer, "minimum", key->range.low);
    }
    put_number(writer, "maximum", key_has_range(key) ? key->range.high : INFINITY);
}

static void put_numbers(schema_writer *writer, const document_key *key, int fewest, int most) {
    const bool may_be_open = key->kind == KEY_RANGE && !key_has_range(key) && !key->positive;
    put_number(writer, "minItems", fewest);
    put_number(writer, "maxItems", most);
    open_object(writer, "items");
    put_members(writer, may_be_open ? "\"type\": [\"number\", \"null\"]" : "\"type\": \"number\"");
    put_bounds(writer, key);
    close_object(writer);
}

static void put_color(schema_writer *writer, const document_key *key) {
    put_members(writer, "\"type\": [\"array\", \"object\"]");
    put_numbers(writer, key, 3, 4);
    open_object(writer, "properties");
    for (const char *channel = "rgba"; *channel; channel++) {
        open_object(writer, (const char[]){*channel, '\0'});
        put_string(writer, "type", "number");
        put_bounds(writer, key);
        close_object(writer);
    }
    close_object(writer);
    put_members(writer, "\"required\": [\"r\", \"g\", \"b\"], \"additionalProperties\": false");
}

static void put_choices(schema_writer *writer, const document_key *key, const uint32_t *initial) {
    put_key(writer, "enum");
    for (const char *const *choice = key->choices; *choice; choice++) {
        put(writer, "%s\"%s\"", choice == key->choices ? "[" : ", ", *choice);
    }
    put(writer, "]");
    if (initial) {
        put_string(writer, "default", key->choices[*initial]);
    }
}

static void put_value(schema_writer *writer, const document_key *key, const void *initial);

/** `initial` holds the defaults, or is NULL. */
static void put_section(schema_writer *writer, const document_section *section, const char *initial) {
    open_object(writer, "properties");
    for (const document_key *key = section->keys; key < section->keys + section->key_count; key++) {
        open_object(writer, key->name);
        put_string(writer, "description", key->description);
        put_value(writer, key, initial && !key->required && !key->automatic ? initial + key->offset : NULL);
        close_object(writer);
        if (key->former_name) {
            open_object(writer, key->former_name);
            put_string(writer, "description", "Only for \"formatVersion\": 1.");
            put_members(writer, "\"deprecated\": true, \"type\": \"boolean\"");
            close_object(writer);
        }
    }
    close_object(writer);
    put_key(writer, "required");
    put(writer, "[");
    const char *separator = "";
    for (const document_key *key = section->keys; key < section->keys + section->key_count; key++) {
        if (key->required) {
            put(writer, "%s\"%s\"", separator, key->name);
            separator = ", ";
        }
    }
    put(writer, "]");
    put_members(writer, "\"additionalProperties\": false");
}

static void put_object(schema_writer *writer, const document_section *section, const void *initial) {
    _Alignas(double) char fresh[LARGEST_STRUCT];
    if (!initial && section->init && section->size <= sizeof fresh) {
        section->init(fresh, section->size);
        initial = fresh;
    }
    put_string(writer, "type", "object");
    put_section(writer, section, initial);
}

static void put_list(schema_writer *writer, const document_key *key) {
    put_string(writer, "type", "array");
    if (key_has_range(key)) {
        put_number(writer, "minItems", key->range.low);
        put_number(writer, "maxItems", key->range.high);
    }
    open_object(writer, "items");
    put_value(writer, key->item, NULL);
    close_object(writer);
}

static void put_text(schema_writer *writer, const document_key *key) {
    if (key_names_a_map(key)) {
        put_members(writer, "\"type\": [\"string\", \"object\"]");
        put_section(writer, &karst_map_section, NULL);
    } else {
        put_string(writer, "type", "string");
    }
    if (key->required || key->kind == KEY_LAYER) {
        put_number(writer, "minLength", 1);
    }
}

/** A default that the key itself could not hold stands for "automatic", and is left out. */
static void put_scalar(schema_writer *writer, const document_key *key, const char *type, double initial) {
    put_string(writer, "type", type);
    put_bounds(writer, key);
    const bool is_in_range = !key_has_range(key) || (initial >= key->range.low && initial <= key->range.high);
    put_number(writer, "default", is_in_range && (initial > 0 || !key->positive) ? initial : NAN);
}

static void put_value(schema_writer *writer, const document_key *key, const void *initial) {
    switch (key->schema ? KEY_CUSTOM : key->kind) {
    case KEY_BOOLEAN:
        put_string(writer, "type", "boolean");
        if (initial) {
            put_members(writer, *(const bool *)initial ? "\"default\": true" : "\"default\": false");
        }
        break;
    case KEY_NUMBER:
        put_scalar(writer, key, "number", initial ? *(const double *)initial : NAN);
        break;
    case KEY_INTEGER:
    case KEY_SEED:
        put_scalar(writer, key, "integer", initial ? (double)*(const int32_t *)initial : NAN);
        break;
    case KEY_CHOICE:
        put_choices(writer, key, initial);
        break;
    case KEY_COLOR:
        put_color(writer, key);
        break;
    case KEY_VEC2:
    case KEY_VEC3:
    case KEY_RANGE:
        put_string(writer, "type", "array");
        put_numbers(writer, key, 2 + (key->kind == KEY_VEC3), 2 + (key->kind == KEY_VEC3));
        break;
    case KEY_GROUP:
    case KEY_OBJECT:
        put_object(writer, key->section, key->kind == KEY_GROUP ? initial : NULL);
        break;
    case KEY_LIST:
        put_list(writer, key);
        break;
    case KEY_CUSTOM:
        put_members(writer, key->schema ? key->schema : "\"$comment\": \"Any value.\"");
        break;
    default:
        put_text(writer, key);
    }
}

size_t karst_document_schema(char *text, size_t size) {
    karst_document defaults = {0};
    karst_document_set_defaults(&defaults);
    schema_writer writer = {.text = text, .size = size};
    open_object(&writer, NULL);
    put_string(&writer, "$schema", "https://json-schema.org/draft/2020-12/schema");
    put_string(&writer, "title", "karst.terrain");
    put_object(&writer, &karst_root_section, &defaults);
    close_object(&writer);
    put(&writer, "\n");
    return writer.length;
}
