#include "core/base/host.h"
#include "core/document/reader.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 60, LONGEST_WORD = 48 };

/** Of the longest start of `text` that has at most `limit` bytes and ends between characters. */
static int quotable_length(const char *text, size_t limit) {
    size_t length = strlen(text);
    if (length > limit) {
        for (length = limit; length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U;) {
            length--;
        }
    }
    return (int)length;
}

const char karst_implied_source_key[] = "source";

void karst_value_pointer(const document_value *value, char *pointer, size_t size) {
    pointer[0] = '\0';
    if (!value->parent) {
        return;
    }
    karst_value_pointer(value->parent, pointer, size);
    if (value->json && value->json->key == karst_implied_source_key) {
        return;
    }
    size_t used = strlen(pointer);
    if (!value->key) {
        snprintf(pointer + used, size - used, "/%u", (unsigned)value->index);
    } else if (used + 2 < size) {
        pointer[used++] = '/';
        const int length = quotable_length(value->key, (size - used - 1) / 2);
        for (int i = 0; i < length; i++) {
            if (value->key[i] == '~' || value->key[i] == '/') {
                pointer[used++] = '~';
                pointer[used++] = value->key[i] == '~' ? '0' : '1';
            } else {
                pointer[used++] = value->key[i];
            }
        }
        pointer[used] = '\0';
    }
}

void karst_value_error(karst_error *error, const document_value *value, karst_status status, const char *code,
                       const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        karst_error_set_list(error, status, code, format, arguments);
        va_end(arguments);
        karst_value_pointer(value, error->pointer, sizeof error->pointer);
    }
}

static const char *describe(const karst_json *json, char *text, size_t size) {
    switch (json->type) {
    case KARST_JSON_BOOLEAN:
        return json->boolean ? "true" : "false";
    case KARST_JSON_NUMBER:
        snprintf(text, size, "%.15g", json->number);
        return text;
    case KARST_JSON_STRING:
        snprintf(text, size, "the string \"%.*s\"", quotable_length(json->string, LONGEST_QUOTE), json->string);
        return text;
    case KARST_JSON_ARRAY:
        snprintf(text, size, "an array of %u", (unsigned)json->count);
        return text;
    case KARST_JSON_OBJECT:
        return "an object";
    default:
        return "null";
    }
}

void karst_value_mismatch(karst_error *error, const document_value *value, const char *expected) {
    char text[2 * LONGEST_QUOTE];
    karst_value_error(error, value, KARST_INVALID, KARST_CODE_DOCUMENT, "must be %s, not %s", expected,
                      describe(value->json, text, sizeof text));
}

void karst_document_warn(karst_document *document, karst_error *warning) {
    document->warning_count++;
    karst_document_locate(document, warning);
    karst_warn(&document->host, warning);
}

void karst_value_warning(karst_document *document, const document_value *value, const char *format, ...) {
    if (!document_wants_warnings(document)) {
        return;
    }
    karst_error warning;
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(&warning, KARST_OK, KARST_CODE_IGNORED, format, arguments);
    va_end(arguments);
    karst_value_pointer(value, warning.pointer, sizeof warning.pointer);
    karst_document_warn(document, &warning);
}

static size_t min_size(size_t one, size_t other) {
    return one < other ? one : other;
}

static bool same_letter(char one, char other) {
    return one == other || ((one ^ other) == 0x20 && (one | 0x20) >= 'a' && (one | 0x20) <= 'z');
}

/** Damerau-Levenshtein, blind to letter case, over the first LONGEST_WORD bytes. */
static size_t edit_distance(const char *one, const char *other) {
    const size_t rows = min_size(strlen(one), LONGEST_WORD), columns = min_size(strlen(other), LONGEST_WORD);
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = min_size(min_size(cost[i - 1][j], cost[i][j - 1]) + 1,
                                (size_t)cost[i - 1][j - 1] + !same_letter(one[i - 1], other[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(one[i - 1], other[j - 2]) && same_letter(one[i - 2], other[j - 1])) {
                best = min_size(best, (size_t)cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void karst_hint_offer(document_hint *hint, const char *known) {
    const size_t distance = edit_distance(hint->word, known);
    if (!hint->nearest || distance < hint->distance) {
        hint->nearest = known;
        hint->distance = distance;
    }
    static const char ellipsis[] = ", ...";
    const size_t used = strlen(hint->text);
    if (used + strlen(known) + LONGEST_QUOTE < sizeof hint->text) {
        snprintf(hint->text + used, sizeof hint->text - used, "%s\"%s\"", used ? ", " : "choose from ", known);
    } else if (!strstr(hint->text, ellipsis) && used > 0) {
        snprintf(hint->text + used, sizeof hint->text - used, "%s", ellipsis);
    }
}

const char *karst_hint_text(document_hint *hint) {
    const size_t length = min_size(strlen(hint->word), LONGEST_WORD);
    if (hint->nearest && (hint->distance <= (length + 1) / 2 || !hint->text[0])) {
        snprintf(hint->text, sizeof hint->text, "did you mean \"%.*s\"?", quotable_length(hint->nearest, LONGEST_QUOTE),
                 hint->nearest);
    }
    return hint->text;
}
