/** Objects, lists and addresses: the values that hold others, or that name a file. */
#include "core/document/reader.h"

#include <stdio.h>
#include <string.h>

static const document_key *find_key(const document_section *section, const char *name) {
    for (size_t i = 0; i < section->key_count; i++) {
        const document_key *key = &section->keys[i];
        if (strcmp(key->name, name) == 0 || (key->former_name && strcmp(key->former_name, name) == 0)) {
            return key;
        }
    }
    return NULL;
}

karst_status karst_check_key_is_known(karst_document *document, const document_value *member,
                                      const document_section *section, karst_error *error) {
    const document_key *key = find_key(section, member->key);
    if (key) {
        if (!document_format_has(document, key)) {
            karst_value_warning(document, member, "is ignored; it needs \"format\": \"karst.terrain\" at the top");
        } else if (strcmp(key->name, member->key) != 0) {
            return KARST_FAIL_KEY(error, member, "is a key of \"formatVersion\": 1; \"%s\" has taken its place",
                                  key->name);
        }
        return KARST_OK;
    }
    document_hint hint = {.word = member->key};
    for (size_t i = 0; i < section->key_count && document_wants_warnings(document); i++) {
        if (document_format_has(document, &section->keys[i])) {
            karst_hint_offer(&hint, section->keys[i].name);
        }
    }
    if (!document_is_ignifx(document)) {
        return KARST_FAIL_KEY(error, member, "unknown key; %s", karst_hint_text(&hint));
    }
    karst_value_warning(document, member, "unknown key, which is ignored; %s", karst_hint_text(&hint));
    return KARST_OK;
}

static karst_status read_key(karst_document *document, const document_value *value, const document_key *key,
                             void *field, karst_error *error) {
    return key->read ? key->read(document, value, field, error) : karst_read_kind(document, value, key, field, error);
}

karst_status karst_read_section(karst_document *document, const document_value *object, const document_section *section,
                                void *target, karst_error *error) {
    for (uint32_t i = 0; i < object->json->count; i++) {
        const karst_json *json = &object->json->items[i];
        const document_value member = {.json = json, .parent = object, .key = json->key};
        KARST_TRY(karst_check_key_is_known(document, &member, section, error));
    }
    for (size_t i = 0; i < section->key_count; i++) {
        const document_key *key = &section->keys[i];
        const document_value value = document_member(object, key->name);
        if (!document_format_has(document, key)) {
            continue;
        }
        if (!document_is_absent(document, &value, key)) {
            KARST_TRY(read_key(document, &value, key, (char *)target + key->offset, error));
        } else if (key->required) {
            return KARST_FAIL_KEY(error, &value, "is missing; add \"%s\"", key->name);
        }
        if (key->then) {
            KARST_TRY(key->then(document, &value, target, error));
        }
    }
    return section->finish ? section->finish(document, object, target, error) : KARST_OK;
}

static karst_status read_object(karst_document *document, const document_value *value, const document_key *key,
                                void *field, karst_error *error) {
    const document_section *section = key->section;
    if (value->json->type != KARST_JSON_OBJECT) {
        char expected[96];
        snprintf(expected, sizeof expected, "an object, such as {\"%s\": ...}", section->keys[0].name);
        if (!key->lenient || !document_is_ignifx(document)) {
            return KARST_FAIL_EXPECTED(error, value, expected);
        }
        karst_value_warning(document, value, "should be %s, and is ignored", expected);
        return KARST_OK;
    }
    void *target = field;
    if (key->kind == KEY_OBJECT) {
        target = karst_arena_allocate(&document->arena, 1, section->size);
        if (!target) {
            return KARST_FAIL_MEMORY(error);
        }
        if (section->init) {
            section->init(target, section->size);
        }
        memcpy(field, (const void *)&target, sizeof target);
    }
    return karst_read_section(document, value, section, target, error);
}

static karst_status check_list(karst_document *document, const document_value *value, const document_key *key,
                               uint32_t *count, karst_error *error) {
    const karst_json *json = value->json;
    if (json->type != KARST_JSON_ARRAY) {
        const bool has_text = json->type == KARST_JSON_STRING && json->string[0];
        if (!key->lenient || !document_is_ignifx(document) || has_text) {
            return KARST_FAIL_EXPECTED(error, value, "an array, in [ ]");
        }
        karst_value_warning(document, value, "should be an array, in [ ], and is ignored");
    }
    *count = json->type == KARST_JSON_ARRAY ? json->count : 0;
    if (key_has_range(key) && *count < key->range.low) {
        return KARST_FAIL_KEY(error, value, "has %u %s, and needs at least %.0f", *count,
                              *count == 1 ? "entry" : "entries", key->range.low);
    }
    if (key_has_range(key) && *count > key->range.high) {
        return KARST_FAIL_AT(error, value, KARST_OVER_LIMIT, KARST_CODE_LIMIT, "has %u entries, and the limit is %.0f",
                             *count, key->range.high);
    }
    return KARST_OK;
}

static karst_status read_list(karst_document *document, const document_value *value, const document_key *key,
                              void *field, karst_error *error) {
    uint32_t count = 0;
    KARST_TRY(check_list(document, value, key, &count, error));
    char *items = count ? karst_arena_allocate(&document->arena, count, key->item_size) : NULL;
    if (count && !items) {
        return KARST_FAIL_MEMORY(error);
    }
    memcpy(field, (const void *)&items, sizeof items);
    memcpy((char *)field - key->offset + key->count_offset, &count, sizeof count);
    for (uint32_t i = 0; i < count; i++) {
        const document_value item = document_item(value, i);
        void *target = items + i * key->item_size;
        if (key->item->kind == KEY_GROUP && key->item->section->init) {
            key->item->section->init(target, key->item_size);
        }
        KARST_TRY(read_key(document, &item, key->item, target, error));
    }
    return KARST_OK;
}

typedef struct document_map {
    const char *source;
    bool flip_rows;
} document_map;

static const document_key map_keys[] = {
    KEY("source", TEXT, document_map, source, "The path of the image.", .required = true),
    FIRST_ROW(document_map, flip_rows),
};

const document_section karst_map_section = {KEYS(map_keys)};

static karst_status read_address(karst_document *document, const document_value *value, const document_key *key,
                                 void *field, karst_error *error) {
    document_map map = {.flip_rows = key_names_a_map(key) && document_starts_north(document)};
    const bool is_map = key_names_a_map(key) && value->json->type == KARST_JSON_OBJECT && !document_is_ignifx(document);
    if (is_map) {
        KARST_TRY(karst_read_section(document, value, &karst_map_section, &map, error));
    }
    const document_value address = is_map ? document_member(value, "source") : *value;
    if (address.json->type != KARST_JSON_STRING || (key->required && !address.json->string[0])) {
        return KARST_FAIL_EXPECTED(error, &address, "the path of a file");
    }
    if (!address.json->string[0]) {
        return KARST_OK;
    }
    document_slot *slot = NULL;
    KARST_TRY(karst_document_add_slot(document, &address, key, field, &slot, error));
    slot->flip_rows = map.flip_rows;
    if (key->kind == KEY_IMAGE) {
        *(const karst_image **)field = &slot->file.image;
    }
    return KARST_OK;
}

karst_status karst_read_kind(karst_document *document, const document_value *value, const document_key *key,
                             void *field, karst_error *error) {
    switch (key->kind) {
    case KEY_GROUP:
    case KEY_OBJECT:
        return read_object(document, value, key, field, error);
    case KEY_LIST:
        return read_list(document, value, key, field, error);
    case KEY_IMAGE:
    case KEY_FILE:
        return read_address(document, value, key, field, error);
    default:
        return karst_read_plain(document, value, key, field, error);
    }
}
