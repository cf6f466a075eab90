/** Numbers, words and short arrays. */
#include "core/document/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_whole_kind(const document_key *key) {
    return key->kind == KEY_INTEGER || key->kind == KEY_SEED;
}

static karst_range range_of(const document_key *key) {
    return key_has_range(key) ? key->range : (karst_range){is_whole_kind(key) ? 0 : -INFINITY, INFINITY};
}

static void describe_number(const document_key *key, char *text, size_t size) {
    const karst_range range = range_of(key);
    const char *noun = is_whole_kind(key) ? "a whole number" : "a number";
    if (isfinite(range.high)) {
        snprintf(text, size, key->positive ? "%s above %.10g, up to %.10g" : "%s from %.10g to %.10g", noun,
                 key->positive ? 0 : range.low, range.high);
    } else if (key->positive) {
        snprintf(text, size, "%s above 0", noun);
    } else if (isfinite(range.low)) {
        snprintf(text, size, "%s, %.10g or more", noun, range.low);
    } else {
        snprintf(text, size, "%s", noun);
    }
}

static karst_status read_number(const document_value *value, const document_key *key, double *number,
                                karst_error *error) {
    const karst_range range = range_of(key);
    const double given = value->json->type == KARST_JSON_NUMBER ? value->json->number : NAN;
    if (!isfinite(given) || given < range.low || given > range.high || (key->positive && given <= 0) ||
        (is_whole_kind(key) && given != floor(given))) {
        char expected[96];
        describe_number(key, expected, sizeof expected);
        return KARST_FAIL_EXPECTED(error, value, expected);
    }
    *number = given;
    return KARST_OK;
}

static karst_status read_integer(const document_value *value, const document_key *key, uint32_t *integer,
                                 karst_error *error) {
    double number = 0;
    KARST_TRY(read_number(value, key, &number, error));
    *integer = (uint32_t)(int64_t)(key->kind == KEY_SEED ? fmod(number, 0x1p32) : fmin(number, UINT32_MAX));
    return KARST_OK;
}

static karst_status read_boolean(karst_document *document, const document_value *value, const document_key *key,
                                 bool *boolean, karst_error *error) {
    const karst_json *json = value->json;
    if (json->type == KARST_JSON_BOOLEAN) {
        *boolean = json->boolean;
    } else if (key->lenient && document_is_ignifx(document)) {
        *boolean = json->type == KARST_JSON_NUMBER ? json->number != 0
                                                   : json->type != KARST_JSON_STRING || json->string[0] != '\0';
        karst_value_warning(document, value, "should be true or false; this counts as %s", *boolean ? "true" : "false");
    } else {
        return KARST_FAIL_EXPECTED(error, value, "true or false");
    }
    return KARST_OK;
}

static karst_status read_text(karst_document *document, const document_value *value, const document_key *key,
                              const char **text, karst_error *error) {
    if (value->json->type != KARST_JSON_STRING && key->lenient && document_is_ignifx(document)) {
        karst_value_warning(document, value, "should be a string, and is ignored");
        return KARST_OK;
    }
    if (value->json->type != KARST_JSON_STRING || (key->required && !value->json->string[0])) {
        return KARST_FAIL_EXPECTED(error, value, key->required ? "a string that is not empty" : "a string");
    }
    *text = karst_arena_text(&document->arena, value->json->string, strlen(value->json->string));
    return *text ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** Finds the value among `words`, which end at `count` or with NULL. */
static karst_status read_word(const document_value *value, const char *const *words, uint32_t count, const char *noun,
                              const char *code, uint32_t *index, karst_error *error) {
    if (value->json->type != KARST_JSON_STRING) {
        char expected[96];
        snprintf(expected, sizeof expected, "a string that names a %s", noun);
        return KARST_FAIL_EXPECTED(error, value, expected);
    }
    for (uint32_t i = 0; i < count && words[i]; i++) {
        if (strcmp(words[i], value->json->string) == 0) {
            *index = i;
            return KARST_OK;
        }
    }
    document_hint hint = {.word = value->json->string};
    for (uint32_t i = 0; i < count && words[i]; i++) {
        karst_hint_offer(&hint, words[i]);
    }
    return KARST_FAIL_AT(error, value, KARST_INVALID, code, "there is no %s \"%s\"; %s", noun, hint.word,
                         karst_hint_text(&hint));
}

static karst_status read_vector(const document_value *value, const document_key *key, uint32_t count, double *numbers,
                                karst_error *error) {
    if (value->json->type != KARST_JSON_ARRAY || value->json->count != count) {
        return KARST_FAIL_EXPECTED(error, value, count == 2 ? "two numbers, as [x, z]" : "three numbers, as [x, y, z]");
    }
    for (uint32_t i = 0; i < count; i++) {
        const document_value item = document_item(value, i);
        KARST_TRY(read_number(&item, key, &numbers[i], error));
    }
    return KARST_OK;
}

static karst_status read_color(karst_document *document, const document_value *value, const document_key *key,
                               double *color, karst_error *error) {
    static const char *const channels[] = {"r", "g", "b", "a"};
    const karst_json *json = value->json;
    const bool is_array = json->type == KARST_JSON_ARRAY;
    bool is_complete = is_array ? json->count >= 3 : json->type == KARST_JSON_OBJECT;
    uint32_t known = 0;
    for (uint32_t i = 0; i < 4 && is_complete; i++) {
        const document_value channel =
            is_array && i < json->count ? document_item(value, i) : document_member(value, channels[i]);
        double alpha = 1;
        if (!channel.json) {
            is_complete = i == 3;
        } else if (i < 3 || !document_is_ignifx(document) || channel.json->type == KARST_JSON_NUMBER) {
            KARST_TRY(read_number(&channel, key, i < 3 ? &color[i] : &alpha, error));
            known++;
        }
    }
    if (!is_complete || (json->count > known && !document_is_ignifx(document))) {
        return KARST_FAIL_EXPECTED(error, value, "a colour, as [r, g, b] with each from 0 to 1");
    }
    if (json->count > known) {
        karst_value_warning(document, value, "all but the numbers r, g, b and a is ignored");
    }
    return KARST_OK;
}

static karst_status read_range(const karst_document *document, const document_value *value, const document_key *key,
                               double *ends, karst_error *error) {
    const bool may_be_open = !key_has_range(key) && !key->positive && !document_is_ignifx(document);
    if (value->json->type != KARST_JSON_ARRAY || value->json->count != 2) {
        return KARST_FAIL_EXPECTED(error, value,
                                   may_be_open ? "[low, high], with null for an open end" : "[low, high]");
    }
    for (uint32_t i = 0; i < 2; i++) {
        const document_value end = document_item(value, i);
        if (may_be_open && end.json->type == KARST_JSON_NULL) {
            ends[i] = i == 0 ? -INFINITY : INFINITY;
        } else {
            KARST_TRY(read_number(&end, key, &ends[i], error));
        }
    }
    if (ends[0] > ends[1] && !key->wraps) {
        return KARST_FAIL_KEY(error, value, "runs from %.10g down to %.10g; put the lower end first", ends[0], ends[1]);
    }
    return KARST_OK;
}

static karst_status read_first_row(const document_value *value, bool *is_north, karst_error *error) {
    static const char *const edges[] = {"south", "north", NULL};
    uint32_t edge = 0;
    KARST_TRY(read_word(value, edges, UINT32_MAX, "edge", KARST_CODE_DOCUMENT, &edge, error));
    *is_north = edge == 1;
    return KARST_OK;
}

karst_status karst_read_plain(karst_document *document, const document_value *value, const document_key *key,
                              void *field, karst_error *error) {
    switch (key->kind) {
    case KEY_BOOLEAN:
        return read_boolean(document, value, key, field, error);
    case KEY_NUMBER:
        return read_number(value, key, field, error);
    case KEY_INTEGER:
    case KEY_SEED:
        return read_integer(value, key, field, error);
    case KEY_TEXT:
        return read_text(document, value, key, (const char **)field, error);
    case KEY_CHOICE:
        return read_word(value, key->choices, UINT32_MAX, key->name ? key->name : "choice", KARST_CODE_DOCUMENT, field,
                         error);
    case KEY_FIRST_ROW:
        return read_first_row(value, field, error);
    case KEY_LAYER:
        return read_word(value, document->terrain.layer_names, document->terrain.layer_count, "layer",
                         KARST_CODE_UNKNOWN_LAYER, field, error);
    case KEY_COLOR:
        return read_color(document, value, key, field, error);
    case KEY_VEC2:
        return read_vector(value, key, 2, field, error);
    case KEY_VEC3:
        return read_vector(value, key, 3, field, error);
    case KEY_RANGE:
        return read_range(document, value, key, field, error);
    default:
        return KARST_OK;
    }
}
