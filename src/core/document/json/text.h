/** Stepping through JSON text, which may be malformed. No step passes `size`. */
#ifndef KARST_CORE_DOCUMENT_JSON_TEXT_H
#define KARST_CORE_DOCUMENT_JSON_TEXT_H

#include "karst/base.h"

static inline size_t json_skip_space(const char *text, size_t size, size_t at) {
    while (at < size && (text[at] == ' ' || text[at] == '\t' || text[at] == '\n' || text[at] == '\r')) {
        at++;
    }
    return at;
}

/** Steps over a whole string, or over one character of anything else. */
static inline size_t json_token_end(const char *text, size_t size, size_t at) {
    if (text[at] == '"') {
        for (at++; at < size && text[at] != '"'; at++) {
            at += text[at] == '\\';
        }
    }
    return at < size ? at + 1 : size;
}

/** 1 for a bracket that opens, -1 for one that closes. */
static inline int json_nesting(char token) {
    return (token == '[' || token == '{') - (token == ']' || token == '}');
}

static inline uint32_t json_line_at(const char *text, size_t at) {
    uint32_t line = 1;
    for (size_t i = 0; i < at; i++) {
        line += text[i] == '\n';
    }
    return line;
}

/* Finding a key that an object has twice, which a parser hides by keeping only the last value. */

/** A key with its quotes, as it is spelt in the text. */
typedef struct json_key {
    size_t start, length;
} json_key;

/** Finds the second place of such a key in valid JSON text. Only an object's first 64 keys are looked for again. */
bool karst_json_find_repeated_key(const char *text, size_t size, json_key *key);

#endif
