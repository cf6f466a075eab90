#include "pipeline/json/node.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool karst_node_is(const karst_node *node, karst_json_type type) {
    return node && node->type == type;
}

const karst_node *karst_node_member(const karst_node *object, const char *key) {
    for (uint32_t i = 0; object && object->type == KARST_JSON_OBJECT && i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

bool karst_node_is_integer(const karst_node *node) {
    return karst_node_is(node, KARST_JSON_NUMBER) && isfinite(node->number) && floor(node->number) == node->number;
}

bool karst_node_is_string_list(const karst_node *node) {
    bool strings = karst_node_is(node, KARST_JSON_ARRAY);
    for (uint32_t i = 0; strings && i < node->count; i++) {
        strings = node->items[i].type == KARST_JSON_STRING;
    }
    return strings;
}

bool karst_nodes_equal(const karst_node *a, const karst_node *b) {
    if (!a || !b || a->type != b->type || a->count != b->count || a->is_unread || b->is_unread) {
        return false;
    }
    switch (a->type) {
    case KARST_JSON_BOOLEAN:
        return a->boolean == b->boolean;
    case KARST_JSON_NUMBER:
        return a->number == b->number;
    case KARST_JSON_STRING:
        return strcmp(a->string, b->string) == 0;
    default:
        break;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        const karst_node *item = &a->items[i];
        const bool has_moved = item->key && strcmp(item->key, b->items[i].key) != 0;
        if (!karst_nodes_equal(item, has_moved ? karst_node_member(b, item->key) : &b->items[i])) {
            return false;
        }
    }
    return true;
}

const char *karst_node_type_name(karst_json_type type) {
    static const char *const names[] = {"null", "boolean", "number", "string", "array", "object"};
    return names[type];
}

static int compare_keys(const void *first, const void *second) {
    const karst_node *a = first, *b = second;
    const int order = strcmp(a->key, b->key);
    return order != 0 ? order : a->order < b->order ? -1 : 1;
}

/** The key's value if it is an array index, and otherwise the member's place after all such. */
static uint64_t rank(const karst_node *member) {
    const size_t digits = strspn(member->key, "0123456789");
    const bool numeric = digits > 0 && digits <= 10 && !member->key[digits] && (digits == 1 || member->key[0] != '0');
    const uint64_t index = numeric ? strtoull(member->key, NULL, 10) : UINT32_MAX;
    return index < UINT32_MAX ? index : (uint64_t)UINT32_MAX + member->order;
}

static int compare_ranks(const void *a, const void *b) {
    return rank(a) < rank(b) ? -1 : 1;
}

uint32_t karst_node_order_members(karst_node *members, uint32_t count) {
    if (count < 2) {
        return count;
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i].order = i;
    }
    qsort(members, count, sizeof *members, compare_keys);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (strcmp(members[i].key, members[kept - 1].key) == 0) {
            members[i].order = members[--kept].order;
        }
        members[kept++] = members[i];
    }
    qsort(members, kept, sizeof *members, compare_ranks);
    return kept;
}

const char *karst_trail_pointer(const karst_trail *trail, karst_pointer *pointer) {
    if (!trail->above) {
        pointer->text[0] = '\0';
        return pointer->text;
    }
    size_t length = strlen(karst_trail_pointer(trail->above, pointer));
    char index[24];
    const char *part = trail->node->key;
    if (!part) {
        const karst_node *array = trail->above->node;
        snprintf(index, sizeof index, "%u",
                 array->is_unread ? (unsigned)trail->node->order : (unsigned)(trail->node - array->items));
        part = index;
    }
    const size_t room = sizeof pointer->text - 3;
    if (length < room) {
        pointer->text[length++] = '/';
    }
    for (; *part && length < room; part++) {
        const bool escaped = *part == '~' || *part == '/';
        pointer->text[length++] = (char)(escaped ? '~' : *part);
        if (escaped) {
            pointer->text[length++] = *part == '~' ? '0' : '1';
        }
    }
    pointer->text[length] = '\0';
    return pointer->text;
}
