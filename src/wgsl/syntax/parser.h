/** What the parts of the recursive-descent parser share. After a mistake it sees only TOKEN_END, and so unwinds. */
#ifndef KARST_WGSL_SYNTAX_PARSER_H
#define KARST_WGSL_SYNTAX_PARSER_H

#include "wgsl/syntax/tree.h"

typedef struct wgsl_parser {
    wgsl_tree *tree;
    karst_error *error;
    karst_status status;
    uint32_t at; /**< The next token. */
    uint32_t depth;
    bool in_function;
} wgsl_parser;

/** Each keeps only the first mistake. */
void karst_wgsl_refuse(wgsl_parser *parser, const char *complaint);
void karst_wgsl_expected(wgsl_parser *parser, const char *what);

/** Adds a node, whose descendants are those added since the tree had `first`. */
void karst_wgsl_add_node(wgsl_parser *parser, wgsl_node_kind kind, uint32_t token, uint32_t first);

/** Take a bracket, and count the nesting. Opening gives the token that closing wants. */
uint32_t karst_wgsl_open(wgsl_parser *parser, int bracket);
void karst_wgsl_close(wgsl_parser *parser, uint32_t opening);

void karst_wgsl_expression(wgsl_parser *parser);
/** What can be assigned to. */
void karst_wgsl_reference(wgsl_parser *parser);
/** A name, with its template list and arguments if it has them. */
void karst_wgsl_name_or_call(wgsl_parser *parser);
void karst_wgsl_type(wgsl_parser *parser);
/** Each takes nothing when none comes next. */
void karst_wgsl_template(wgsl_parser *parser);
void karst_wgsl_attributes(wgsl_parser *parser);

void karst_wgsl_block(wgsl_parser *parser);
/** A var, let, const or override, less its semicolon. `first` is where its attributes began. */
void karst_wgsl_variable(wgsl_parser *parser, uint32_t first);

static inline int next_kind(const wgsl_parser *parser) {
    return parser->tree->tokens[parser->at].kind;
}

/** Where the next node's descendants begin. */
static inline uint32_t mark(const wgsl_parser *parser) {
    return parser->tree->node_count;
}

/** Steps past the next token, and returns it. */
static inline uint32_t take(wgsl_parser *parser) {
    return next_kind(parser) == TOKEN_END ? parser->at : parser->at++;
}

static inline bool take_if(wgsl_parser *parser, int kind) {
    const bool found = next_kind(parser) == kind;
    parser->at += found;
    return found;
}

static inline uint32_t expect(wgsl_parser *parser, int kind, const char *what) {
    if (next_kind(parser) != kind) {
        karst_wgsl_expected(parser, what);
    }
    return take(parser);
}

#endif
