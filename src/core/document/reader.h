/** Reading values by their keys' tables, and saying what is wrong with them. */
#ifndef KARST_CORE_DOCUMENT_READER_H
#define KARST_CORE_DOCUMENT_READER_H

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/document/document.h"

#define KARST_CODE_DOCUMENT "IGX-1601"
#define KARST_CODE_RESOLUTION "IGX-1602"
#define KARST_CODE_EIGHT_BITS "IGX-1603"
#define KARST_CODE_LAYER_COUNT "IGX-1605"
#define KARST_CODE_CONTROL_MAP "IGX-1606"
#define KARST_CODE_SAMPLE_COUNT "IGX-1608"
#define KARST_CODE_UNKNOWN_LAYER "IGX-1611"
#define KARST_CODE_IGNORED "KST-0101"

/** Its `json` is NULL when there is no such key. */
static inline document_value document_member(const document_value *object, const char *key) {
    return (document_value){.json = karst_json_member(object->json, key), .parent = object, .key = key};
}

static inline document_value document_item(const document_value *array, uint32_t index) {
    return (document_value){.json = &array->json->items[index], .parent = array, .index = index};
}

static inline bool document_has(const document_value *object, const char *key) {
    const karst_json *member = karst_json_member(object->json, key);
    return member && member->type != KARST_JSON_NULL;
}

static inline bool document_format_has(const karst_document *document, const document_key *key) {
    return key->ignifx || !document_is_ignifx(document);
}

/** To ignifx, null is the same as absent, but for a colour or a band. */
static inline bool document_is_absent(const karst_document *document, const document_value *value,
                                      const document_key *key) {
    return !value->json || (value->json->type == KARST_JSON_NULL && document_is_ignifx(document) &&
                            key->kind != KEY_COLOR && key->kind != KEY_RANGE);
}

/** Default seeds come from it, so its bits are part of the format. */
static inline uint32_t document_text_hash(const char *text) {
    uint32_t hash = 0;
    for (; *text; text++) {
        hash = lattice_hash(hash, (unsigned char)*text, 0);
    }
    return hash;
}

karst_status karst_check_key_is_known(karst_document *document, const document_value *member,
                                      const document_section *section, karst_error *error);

/** Tells `source->on_error` of the errors beside `first`. Afterwards the document can only be destroyed. */
void karst_report_other_errors(karst_document *document, const document_value *root,
                               const karst_document_source *source, const karst_error *first);

/** Reads `value` into `field` as the key's kind says, leaving its `read` hook aside. */
karst_status karst_read_kind(karst_document *document, const document_value *value, const document_key *key,
                             void *field, karst_error *error);

/** The same, for the kinds that hold no other keys and name no file. */
karst_status karst_read_plain(karst_document *document, const document_value *value, const document_key *key,
                              void *field, karst_error *error);

/** The long form of the address of an image that lies over the terrain. */
extern const document_section karst_map_section;

karst_status karst_read_section(karst_document *document, const document_value *object, const document_section *section,
                                void *target, karst_error *error);

/**
 * The text "source". A member whose key is at this very address stands for a map that the user wrote as a plain path,
 * and so has the pointer of the object around it.
 */
extern const char karst_implied_source_key[];

/** Writes the value's JSON pointer, cut to fit. */
void karst_value_pointer(const document_value *value, char *pointer, size_t size);

/** Starts an error at a value. Its file and line are added when the reading ends. */
void karst_value_error(karst_error *error, const document_value *value, karst_status status, const char *code,
                       const char *format, ...) KARST_PRINTF(5, 6);

#define KARST_FAIL_AT(error, value, status, code, ...)                                                                 \
    (karst_value_error(error, value, status, code, __VA_ARGS__), (karst_status)(status))
#define KARST_FAIL_KEY(error, value, ...) KARST_FAIL_AT(error, value, KARST_INVALID, KARST_CODE_DOCUMENT, __VA_ARGS__)

/** Starts the error "must be EXPECTED, not" what the value is. */
void karst_value_mismatch(karst_error *error, const document_value *value, const char *expected);

#define KARST_FAIL_EXPECTED(error, value, expected)                                                                    \
    (karst_value_mismatch(error, value, expected), (karst_status)KARST_INVALID)

/** Gives the host a warning that has its pointer, and counts it. */
void karst_document_warn(karst_document *document, karst_error *warning);

void karst_value_warning(karst_document *document, const document_value *value, const char *format, ...)
    KARST_PRINTF(3, 4);

/** Advice on a word that is none of those known. Start from `{.word = word}`, and offer it each known word. */
typedef struct document_hint {
    const char *word, *nearest;
    size_t distance;
    char text[512];
} document_hint;

void karst_hint_offer(document_hint *hint, const char *known);

/** `did you mean "color"?` for a near miss, and otherwise the known words. */
const char *karst_hint_text(document_hint *hint);

/** Leaves the mask's value in the first channel of the slot's image. */
karst_status karst_document_normalise_mask(karst_document *document, document_slot *slot, karst_error *error);

/** Once a colour is painted in any control map given so far, drops each alpha channel that is opaque everywhere. */
karst_status karst_document_normalise_control_maps(karst_document *document, karst_error *error);

#endif
