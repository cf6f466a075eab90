/**
 * JSON as core sees it, for karst_document_read(). Core has no parser: karst_json_parse() in files.h fills these
 * values, or you can fill them from a parser of your own.
 */
#ifndef KARST_JSON_H
#define KARST_JSON_H

#include "karst/base.h"

#define KARST_MAX_NESTING 256 /**< How deep arrays and objects may lie within each other. */

typedef enum karst_json_type {
    KARST_JSON_NULL = 0,
    KARST_JSON_BOOLEAN = 1,
    KARST_JSON_NUMBER = 2,
    KARST_JSON_STRING = 3,
    KARST_JSON_ARRAY = 4,
    KARST_JSON_OBJECT = 5
} karst_json_type;

typedef struct karst_json {
    karst_json_type type;
    uint32_t count;  /**< The length of `items`. */
    const char *key; /**< This value's name in the object around it, where no two may be the same. Otherwise NULL. */
    union {
        bool boolean;
        double number;
        const char *string;             /**< UTF-8. */
        const struct karst_json *items; /**< The members of an array or an object, in order. */
    };
} karst_json;

/** Returns the member with this key, or NULL when `object` is NULL, is not an object, or lacks the key. */
KARST_API const karst_json *karst_json_member(const karst_json *object, const char *key);

/** What karst_json_blank() found. Lines count from 1, and 0 is none. */
typedef struct karst_json_extras {
    uint32_t comment_line;        /**< Of the first comment. */
    uint32_t trailing_comma_line; /**< Of the first trailing comma. */
    uint32_t too_deep_line;       /**< Where nesting first passes KARST_MAX_NESTING. */
} karst_json_extras;

/** Overwrites a byte-order mark, comments and trailing commas with spaces, so that a strict parser reads the rest. */
KARST_API karst_json_extras karst_json_blank(char *text, size_t size);

/**
 * Returns the line, from 1, of the value at `pointer` (RFC 6901) in strict JSON text. For a member of an object it is
 * the line of its key, and of duplicate keys the last counts. When there is no such value, it is the line of the
 * nearest value around it.
 */
KARST_API uint32_t karst_json_line(const char *text, size_t size, const char *pointer);

#endif
