/**
 * The other errors of a document that the reader has refused. Only what is wrong in itself counts: a key, a type or a
 * range. Rules that tie keys together would find faults that merely follow from the first.
 */
#include "core/document/reader.h"
#include "core/document/sections/sections.h"

#include <string.h>

/** Each error costs a pass over the text, to find its line. */
enum { MOST_ERRORS = 50 };

typedef struct error_survey {
    karst_document *document;
    const karst_document_source *source;
    const karst_error *first;
    uint32_t count;
    karst_error error;
} error_survey;

static void survey_value(error_survey *state, const document_value *value, const document_key *key);

static void report(error_survey *state, karst_status status) {
    if (status == KARST_INVALID && state->count < MOST_ERRORS &&
        strcmp(state->error.pointer, state->first->pointer) != 0) {
        state->count++;
        karst_document_locate(state->document, &state->error);
        state->source->on_error(state->source->user, &state->error);
    }
}

static bool is_skipped(const karst_document *document, const document_value *object, const document_key *key) {
    return !document_format_has(document, key) ||
           (key->read == karst_read_noise && document_is_ignifx(document) && document_has(object, "heightmap"));
}

static void survey_section(error_survey *state, const document_value *object, const document_section *section) {
    for (uint32_t i = 0; i < object->json->count && state->count < MOST_ERRORS; i++) {
        const karst_json *json = &object->json->items[i];
        const document_value member = {.json = json, .parent = object, .key = json->key};
        report(state, karst_check_key_is_known(state->document, &member, section, &state->error));
    }
    for (size_t i = 0; i < section->key_count; i++) {
        const document_key *key = &section->keys[i];
        const document_value value = document_member(object, key->name);
        if (!is_skipped(state->document, object, key) && !document_is_absent(state->document, &value, key)) {
            survey_value(state, &value, key);
        }
    }
}

static void survey_value(error_survey *state, const document_value *value, const document_key *key) {
    const karst_json *json = value->json;
    if (key->section && json->type == KARST_JSON_OBJECT) {
        survey_section(state, value, key->section);
    } else if (key->item && json->type == KARST_JSON_ARRAY) {
        for (uint32_t i = 0; i < json->count && state->count < MOST_ERRORS; i++) {
            const document_value item = document_item(value, i);
            survey_value(state, &item, key->item);
        }
    } else if (!key->read && key->kind != KEY_LAYER) {
        union {
            bool boolean;
            uint32_t integer;
            const char *text;
            double numbers[3];
        } unused;
        report(state, karst_read_plain(state->document, value, key, &unused, &state->error));
    }
}

void karst_report_other_errors(karst_document *document, const document_value *root,
                               const karst_document_source *source, const karst_error *first) {
    document->host.warn = NULL;
    document->warning_count = 0;
    error_survey state = {.document = document, .source = source, .first = first, .count = 1};
    survey_section(&state, root, &karst_root_section);
}
