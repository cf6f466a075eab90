/** JSON values as a browser holds them, with their places in the file. */
#ifndef KARST_PIPELINE_JSON_NODE_H
#define KARST_PIPELINE_JSON_NODE_H

#include "karst/json.h"

/** Strings and keys are UTF-8, except that U+0000 is the bytes C0 80, and a lone surrogate is encoded like a character.
 */
typedef struct karst_node {
    karst_json_type type;
    uint32_t count;      /**< Of `items`. */
    uint32_t line;       /**< Of the value, or of its key. */
    uint32_t start, end; /**< The value's bytes, counted from where reading began. */
    uint32_t order;      /**< For karst_node_order_members(); of an item of an unread array, its index. */
    bool is_unread;      /**< A container too large to keep. Its `count` is 0; karst_node_visit() reads its items. */
    const char *key;
    union {
        bool boolean;
        double number;
        const char *string;
        const struct karst_node *items;
        struct {
            uint32_t count, opening_line;
        } unread;
    };
} karst_node;

/** Each takes a NULL node too. */
bool karst_node_is(const karst_node *node, karst_json_type type);
const karst_node *karst_node_member(const karst_node *object, const char *key);
bool karst_node_is_integer(const karst_node *node);
bool karst_node_is_string_list(const karst_node *node);

/** Deeply, and whatever the order of keys. An unread container equals nothing. */
bool karst_nodes_equal(const karst_node *a, const karst_node *b);

/** As JSON Schema names it. */
const char *karst_node_type_name(karst_json_type type);

/**
 * Orders an object's members as JavaScript does, and returns how many remain: array indices first, ascending, and
 * then the rest as written. A repeated key has its first place and its last value.
 */
uint32_t karst_node_order_members(karst_node *members, uint32_t count);

/** The way from the root down to a value, kept on the stack. The root's `above` is NULL. */
typedef struct karst_trail {
    const struct karst_trail *above;
    const karst_node *node;
} karst_trail;

typedef struct karst_pointer {
    char text[256];
} karst_pointer;

/** The JSON pointer (RFC 6901) of a trail's end, cut to fit. Returns `pointer->text`. */
const char *karst_trail_pointer(const karst_trail *trail, karst_pointer *pointer);

#endif
