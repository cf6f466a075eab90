#include "core/model/node_names.h"

#include <string.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_separator(char character) {
    return character != '\0' && strchr("_-.$ ", character) != NULL;
}

/** In any letter case; `word` is in lower case. */
static bool starts_with_word(const char *text, const char *word) {
    while (*word && (*text | ' ') == *word) {
        text++;
        word++;
    }
    return *word == '\0';
}

/** Editors number the copies of a node, as in "Tree-colonly.001". */
static bool is_only_numbering(const char *text) {
    while (is_digit(*text) || is_separator(*text)) {
        text++;
    }
    return *text == '\0';
}

/** KARST_NODE_AT_EVERY_LEVEL for a node that is drawn. */
static int32_t hidden_role(const char *name) {
    static const char *const PREFIXES[] = {"UCX_", "UBX_", "USP_", "UCP_"};
    static const char *const SUFFIXES[] = {"colonly", "convcolonly", "collider", "collision",
                                           "occonly", "navmesh",     "noimp"};
    enum { COLLIDER_SUFFIXES = 4 };
    for (size_t i = 0; i < sizeof PREFIXES / sizeof *PREFIXES; i++) {
        if (strncmp(name, PREFIXES[i], strlen(PREFIXES[i])) == 0) {
            return KARST_NODE_COLLIDER;
        }
    }
    for (const char *rest = name; *rest; rest++) {
        for (size_t i = 0; i < sizeof SUFFIXES / sizeof *SUFFIXES && is_separator(*rest); i++) {
            if (starts_with_word(rest + 1, SUFFIXES[i]) && is_only_numbering(rest + 1 + strlen(SUFFIXES[i]))) {
                return i < COLLIDER_SUFFIXES ? KARST_NODE_COLLIDER : KARST_NODE_NEVER_DRAWN;
            }
        }
    }
    return KARST_NODE_AT_EVERY_LEVEL;
}

int32_t karst_node_level(const char *name, int32_t inherited) {
    if (!name || inherited < KARST_NODE_AT_EVERY_LEVEL) {
        return inherited;
    }
    if (hidden_role(name) != KARST_NODE_AT_EVERY_LEVEL) {
        return hidden_role(name);
    }
    int32_t level = inherited;
    for (const char *rest = name; *rest; rest++) {
        const bool starts_a_word = rest == name || is_separator(rest[-1]) || strncmp(rest, "LOD", 3) == 0;
        if (starts_a_word && starts_with_word(rest, "lod")) {
            const char *number = rest + 3 + (rest[3] == '_' || rest[3] == ' ');
            if (is_digit(number[0])) {
                level = is_digit(number[1]) ? 10 * (number[0] - '0') + number[1] - '0' : number[0] - '0';
            }
        }
    }
    return level;
}
