#include "pipeline/schema/schema.h"

#include "core/base/host.h"
#include "files/disk/paths.h"
#include "pipeline/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct compiled_schema {
    karst_schema *schema;
    const karst_node *resource; /**< What "#" means there: the nearest schema with an `$id`. */
    const char *pointer;        /**< Of its `$ref`, if it has one. */
} compiled_schema;

typedef struct compiler {
    karst_arena *arena;
    const karst_reporter *reporter;
    compiled_schema *all;
    size_t count, capacity;
    uint32_t longest_constant;
    bool failed;
} compiler;

static const karst_schema *compile(compiler *state, const karst_trail *trail, const karst_node *resource);

static const karst_node *expect(compiler *state, const karst_trail *trail, bool holds, const char *wanted) {
    if (!holds) {
        karst_pointer pointer;
        karst_report_error(state->reporter, CODE_SCHEMA, trail->node->line, karst_trail_pointer(trail, &pointer),
                           "in a schema, this must be %s", wanted);
        state->failed = true;
    }
    return holds ? trail->node : NULL;
}

static karst_schema_list compile_list(compiler *state, const karst_trail *trail, karst_json_type type,
                                      const karst_node *resource) {
    const karst_node *node = trail->node;
    const bool keyed = type == KARST_JSON_OBJECT;
    if (!expect(state, trail, node->type == type && (keyed || node->count > 0),
                keyed ? "an object of schemas" : "a list of one schema or more")) {
        return (karst_schema_list){0};
    }
    const karst_schema **items = karst_arena_allocate(state->arena, node->count, sizeof(const karst_schema *));
    state->failed |= !items;
    for (uint32_t i = 0; items && i < node->count; i++) {
        items[i] = compile(state, &(karst_trail){trail, &node->items[i]}, resource);
    }
    return (karst_schema_list){items, node->count};
}

static unsigned type_bit(const karst_node *name) {
    if (name->type != KARST_JSON_STRING) {
        return 0;
    }
    for (karst_json_type type = KARST_JSON_NULL; type <= KARST_JSON_OBJECT; type++) {
        if (strcmp(name->string, karst_node_type_name(type)) == 0) {
            return 1U << type;
        }
    }
    return strcmp(name->string, "integer") == 0 ? TYPE_INTEGER : 0;
}

/** 0 when a name is unknown. */
static unsigned type_bits(const karst_node *names) {
    unsigned bits = type_bit(names);
    for (uint32_t i = 0; names->type == KARST_JSON_ARRAY && i < names->count; i++) {
        if (type_bit(&names->items[i]) == 0) {
            return 0;
        }
        bits |= type_bit(&names->items[i]);
    }
    return bits;
}

static bool is_annotation(const char *keyword) {
    static const char *const annotations[] = {"$schema",     "$id",       "$comment", "title",
                                              "description", "default",   "examples", "deprecated",
                                              "readOnly",    "writeOnly", NULL};
    return karst_is_among(keyword, annotations) || karst_starts_with(keyword, "x-");
}

/** Says whether the keyword is one of those that hold no schema. */
static bool read_assertion(compiler *state, const karst_trail *trail, karst_schema *schema) {
    const karst_node *value = trail->node;
    const char *keyword = value->key;
    if ((strcmp(keyword, "const") == 0 || strcmp(keyword, "enum") == 0) &&
        value->end - value->start > state->longest_constant) {
        state->longest_constant = value->end - value->start;
    }
    if (strcmp(keyword, "type") == 0) {
        schema->types = type_bits(value);
        schema->type = expect(state, trail, schema->types != 0, "the name of a JSON type, or a list of such");
    } else if (strcmp(keyword, "const") == 0) {
        schema->constant = value;
    } else if (strcmp(keyword, "enum") == 0) {
        schema->choices = expect(state, trail, value->type == KARST_JSON_ARRAY, "a list");
    } else if (strcmp(keyword, "required") == 0) {
        schema->required = expect(state, trail, karst_node_is_string_list(value), "a list of names");
    } else if (strcmp(keyword, "minimum") == 0 || strcmp(keyword, "maximum") == 0) {
        *(keyword[1] == 'i' ? &schema->minimum : &schema->maximum) =
            expect(state, trail, value->type == KARST_JSON_NUMBER, "a number");
    } else if (strcmp(keyword, "minItems") == 0 || strcmp(keyword, "maxItems") == 0) {
        *(keyword[1] == 'i' ? &schema->min_items : &schema->max_items) =
            expect(state, trail, karst_node_is_integer(value) && value->number >= 0, "a whole number from 0");
    } else {
        return false;
    }
    return true;
}

static void read_keyword(compiler *state, const karst_trail *trail, size_t index) {
    karst_schema *schema = state->all[index].schema;
    const karst_node *resource = state->all[index].resource;
    const char *keyword = trail->node->key;
    karst_pointer pointer;
    if (strcmp(keyword, "properties") == 0) {
        schema->property_names = trail->node;
        schema->properties = compile_list(state, trail, KARST_JSON_OBJECT, resource);
    } else if (strcmp(keyword, "additionalProperties") == 0) {
        schema->additional = compile(state, trail, resource);
    } else if (strcmp(keyword, "items") == 0) {
        schema->items = compile(state, trail, resource);
    } else if (strcmp(keyword, "oneOf") == 0) {
        schema->one_of = compile_list(state, trail, KARST_JSON_ARRAY, resource);
    } else if (strcmp(keyword, "anyOf") == 0) {
        schema->any_of = compile_list(state, trail, KARST_JSON_ARRAY, resource);
    } else if (strcmp(keyword, "$defs") == 0) {
        compile_list(state, trail, KARST_JSON_OBJECT, resource);
    } else if (strcmp(keyword, "$ref") == 0) {
        if (expect(state, trail, trail->node->type == KARST_JSON_STRING, "a string")) {
            karst_trail_pointer(trail, &pointer);
            state->all[index].pointer = karst_arena_text(state->arena, pointer.text, strlen(pointer.text));
            state->failed |= !state->all[index].pointer;
        }
    } else if (!read_assertion(state, trail, schema) && !is_annotation(keyword)) {
        karst_report_error(state->reporter, CODE_SCHEMA, trail->node->line, karst_trail_pointer(trail, &pointer),
                           "the schema keyword \"%s\" is not implemented; remove it, or start its name with \"x-\"",
                           keyword);
        state->failed = true;
    }
}

static const karst_schema *compile(compiler *state, const karst_trail *trail, const karst_node *resource) {
    const karst_node *node = trail->node;
    karst_schema *schema = karst_arena_allocate(state->arena, 1, sizeof *schema);
    if (!schema ||
        !karst_reserve(state->arena->host, &state->all, &state->capacity, state->count + 1, sizeof *state->all) ||
        !expect(state, trail, node->type == KARST_JSON_OBJECT || node->type == KARST_JSON_BOOLEAN,
                "an object, true or false")) {
        state->failed = true;
        return NULL;
    }
    *schema = (karst_schema){.source = node, .never = node->type == KARST_JSON_BOOLEAN && !node->boolean};
    const size_t index = state->count++;
    state->all[index] =
        (compiled_schema){.schema = schema, .resource = karst_node_member(node, "$id") ? node : resource};
    for (uint32_t i = 0; i < node->count; i++) {
        read_keyword(state, &(karst_trail){trail, &node->items[i]}, index);
    }
    return schema;
}

/** The value at a JSON pointer, which this overwrites. */
static const karst_node *follow_pointer(const karst_node *node, char *pointer) {
    for (bool more = *pointer == '/'; node && more;) {
        char *const part = ++pointer;
        char *end = part;
        for (; *pointer && *pointer != '/'; pointer++) {
            const bool escaped = pointer[0] == '~' && (pointer[1] == '0' || pointer[1] == '1');
            *end++ = (char)(!escaped ? *pointer : *++pointer == '0' ? '~' : '/');
        }
        more = *pointer == '/';
        *end = '\0';
        if (node->type == KARST_JSON_ARRAY) {
            const unsigned long index = strtoul(part, &end, 10);
            node = end > part && !*end && index < node->count ? &node->items[index] : NULL;
        } else {
            node = karst_node_member(node, part);
        }
    }
    return *pointer ? NULL : node;
}

static void resolve_reference(compiler *state, const compiled_schema *entry) {
    const karst_node *reference = karst_node_member(entry->schema->source, "$ref");
    karst_file_path address;
    karst_path_decoded(&address, reference->string);
    const karst_node *target = address.text[0] == '#' ? follow_pointer(entry->resource, address.text + 1) : NULL;
    for (size_t i = 0; i < state->count; i++) {
        if (state->all[i].schema->source == target) {
            entry->schema->reference = state->all[i].schema;
            return;
        }
    }
    karst_report_error(state->reporter, CODE_SCHEMA, reference->line, entry->pointer,
                       "\"%s\" leads to no schema in the same document; write it as \"#/$defs/NAME\"",
                       reference->string);
    state->failed = true;
}

const karst_schema *karst_schema_compile(const karst_trail *trail, karst_arena *arena, const karst_reporter *reporter) {
    compiler state = {.arena = arena, .reporter = reporter};
    const karst_schema *schema = compile(&state, trail, trail->node);
    for (size_t i = 0; i < state.count; i++) {
        if (state.all[i].pointer) {
            resolve_reference(&state, &state.all[i]);
        }
    }
    if (!state.failed) {
        state.all[0].schema->longest_constant = state.longest_constant;
    }
    karst_release(arena->host, state.all);
    return state.failed ? NULL : schema;
}
