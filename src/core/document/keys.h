/**
 * The tables that define the document formats. The reader and the JSON Schema both come from them.
 *
 * To add a key, add one KEY line to its section's table in sections/. To add a section, give it a file there, declare
 * it in sections/sections.h, and add a KEY line for it to its parent. Keys are read in the order of their table, and
 * one that is absent leaves its field at the default.
 */
#ifndef KARST_CORE_DOCUMENT_KEYS_H
#define KARST_CORE_DOCUMENT_KEYS_H

#include "karst/document.h"

typedef struct document_slot document_slot;

/** A JSON value, and the way to it. */
typedef struct document_value {
    const karst_json *json; /**< NULL for a key that is absent. */
    const struct document_value *parent;
    const char *key; /**< NULL in an array, where `index` counts. */
    uint32_t index;
} document_value;

/** What a key holds, and the type of its field. */
typedef enum document_kind {
    KEY_BOOLEAN,   /**< bool */
    KEY_NUMBER,    /**< double, within `range` */
    KEY_INTEGER,   /**< uint32_t from 0, or int32_t where `range` reaches below that */
    KEY_SEED,      /**< uint32_t, from any whole number that is not negative */
    KEY_TEXT,      /**< const char * */
    KEY_CHOICE,    /**< An enum: the index of a word in `choices` */
    KEY_FIRST_ROW, /**< bool, which is true for "north" and false for "south" */
    KEY_COLOR,     /**< double[3] */
    KEY_VEC2,      /**< karst_vec2, each number within `range` */
    KEY_VEC3,      /**< karst_vec3, each number within `range` */
    KEY_RANGE,     /**< karst_range or karst_band, from [low, high]. Without a `range`, null leaves an end open */
    KEY_LAYER,     /**< uint32_t, the index of the layer that it names */
    KEY_IMAGE,     /**< const karst_image *, which has pixels once the file is given */
    KEY_FILE,      /**< Nothing is stored: `on_given` does that when the file comes */
    KEY_GROUP,     /**< The keys of `section`, with offsets that count from this key's */
    KEY_OBJECT,    /**< A pointer to a new struct, which holds the keys of `section` */
    KEY_LIST,      /**< A pointer to an array of `item`, and a uint32_t at `count_offset` */
    KEY_CUSTOM     /**< Whatever `read` stores; `schema` describes it */
} document_kind;

/** Reads or checks `value`, for the struct or field at `target`. */
typedef karst_status document_hook(karst_document *document, const document_value *value, void *target,
                                   karst_error *error);

typedef struct document_key {
    const char *name;
    const char *former_name; /**< Of the key that it replaces, for the error that a document with that one gets. */
    const char *description; /**< For editors: a sentence with the unit. */
    size_t offset;
    document_kind kind;
    karst_file_role role;
    karst_range range;          /**< Of numbers, or of a list's length; all zero for any. */
    bool positive;              /**< Numbers are above 0. */
    bool required;              /**< Present, and not the empty string. */
    bool ignifx;                /**< `ignifx.terrain` has the key too. */
    bool lenient;               /**< ignifx overlooks a value of the wrong type, so there it is only a warning. */
    bool automatic;             /**< Its default depends on other keys or on a file, so the schema gives none. */
    bool wraps;                 /**< A range of bearings, whose first end may be the greater. */
    const char *const *choices; /**< Ends with NULL. */
    const struct document_section *section;
    const struct document_key *item;
    size_t item_size, count_offset;
    /** Called when the file is given. Its error gets the address's place. */
    karst_status (*on_given)(karst_document *document, document_slot *slot, karst_error *error);
    document_hook *read; /**< Gets the field. On any kind it replaces the usual reading. */
    document_hook *then; /**< Gets the section's struct after this key's turn, also when it is absent. */
    const char *schema;  /**< Members of a JSON Schema object, in place of those that the kind gives. */
} document_key;

typedef struct document_section {
    const document_key *keys;
    size_t key_count;
    size_t size;                             /**< Of its struct, for a KEY_OBJECT. */
    void (*init)(void *target, size_t size); /**< Sets a new struct's defaults, as a desc's TYPE_init. May be NULL. */
    document_hook *finish;                   /**< Checks the keys together, once all are read. May be NULL. */
} document_section;

/** Goes before a description, which only the JSON Schema needs, and drops it where size counts. */
#ifdef KARST_WITHOUT_SCHEMA
#define FOR_EDITORS true ? NULL:
#else
#define FOR_EDITORS
#endif

/** `KEY("octaves", INTEGER, karst_noise_desc, octaves, "Layers of detail.", .range = {1, 16})` */
#define KEY(key, key_kind, type, field, ...)                                                                           \
    { .name = (key), .kind = KEY_##key_kind, .offset = offsetof(type, field), .description = FOR_EDITORS __VA_ARGS__ }

/** Which edge of the terrain a file's first row is. The field must start at document_starts_north(). */
#define FIRST_ROW(type, field) KEY("firstRow", FIRST_ROW, type, field, FIRST_ROW_FACTS)
#define FIRST_ROW_FACTS                                                                                                \
    "The edge that the file's first row is; north is as pictures are drawn.",                                          \
        .former_name = "flipRows", .schema = "\"enum\": [\"north\", \"south\"], \"default\": \"north\""

/** An object in the document whose keys go into the same struct as those around it. */
#define GROUP(key, keys_section, ...)                                                                                  \
    { .name = (key), .kind = KEY_GROUP, .section = &(keys_section), .description = FOR_EDITORS __VA_ARGS__ }

/** An array, read into the pointer `field` and the count `count`. Each item is read as the key `item_key` says. */
#define LIST(key, item_key, type, field, count, ...)                                                                   \
    KEY(key, LIST, type, field, __VA_ARGS__, .item = &(item_key), .item_size = sizeof(*((type *)0)->field),            \
        .count_offset = offsetof(type, count))

/** In a section's initialiser. */
#define KEYS(table) .keys = (table), .key_count = sizeof(table) / sizeof((table)[0])
#define DESC(type) .size = sizeof(type), .init = type##_init

/** The range of a length or a coordinate. */
#define METRES                                                                                                         \
    { -KARST_MAX_METRES, KARST_MAX_METRES }

static inline bool key_has_range(const document_key *key) {
    return key->range.low < key->range.high;
}

/** An image that lies over the terrain, and so may be named as {"source": ..., "firstRow": "south"}. */
static inline bool key_names_a_map(const document_key *key) {
    return key->role == KARST_FILE_CONTROL || key->role == KARST_FILE_MASK;
}

#endif
