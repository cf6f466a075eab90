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

#endif
